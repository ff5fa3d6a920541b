"""Tasks that misbehave on purpose. Workers import them from here."""

import os
import time


def process_id(report):
    print("noise on standard output", flush=True)
    return os.getpid()


def count(total, report):
    for done in range(1, total + 1):
        time.sleep(0.1)
        report(done, total)
    return "counted"


def fail(error, report):
    raise error


def crash(report):
    os._exit(11)


def hang(report):
    report(0, 1)
    time.sleep(600)


def hoard(report):
    held = b"x" * 300_000_000
    time.sleep(600)
    return held
