"""Measure the service on this machine, over loopback. Needs the `test` extra.

python benchmarks/service.py latency      one page: POST /api/extract against gridlift.extract
python benchmarks/service.py kill         200 uploads from 16 clients, with a kill -9 in the middle
python benchmarks/service.py long-table   the review page on 20,000 rows, in Chromium
python benchmarks/service.py screenshot   redraw docs/review.png
"""

import json
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import httpx2

import gridlift

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from handmade import gridlift_command, make_statement  # noqa: E402
from serving import Server, chromium  # noqa: E402

UPLOADS, CLIENTS = 200, 16


def milliseconds(action):
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def latency(folder):
    """The two alternate, so that both meet the same load on the machine."""
    path = make_statement(folder / "page.pdf", rows=36)
    with Server(folder / "data") as server:
        ways = partial(gridlift.extract, path), lambda: server.send(path, "/api/extract").raise_for_status()
        rounds = [list(map(milliseconds, ways)) for _ in range(210)][10:]
    in_python, over_http = map(median, zip(*rounds))
    print(f"median of {len(rounds)}: Python {in_python:.1f} ms, HTTP {over_http:.1f} ms")


def kill(folder):
    """A client whose upload gets no answer sends it again once the service is back."""
    paths = [
        make_statement(folder / "in" / f"{n}.pdf", pages=1 + n % 4, rows=30, seed=n) for n in range(UPLOADS)
    ]
    gridlift_command("extract", folder / "in", "--out", folder / "out", "--format", "json").check_returncode()
    accepted, halfway, restarted = {}, threading.Event(), threading.Event()

    def upload(path):
        try:
            response = first.send(path)
        except httpx2.TransportError:
            restarted.wait(60)
            response = second.send(path)
        accepted[path] = response.raise_for_status().headers["location"]
        if len(accepted) >= UPLOADS // 2:
            halfway.set()

    with Server(folder / "data") as first, ThreadPoolExecutor(CLIENTS) as clients:
        uploads = clients.map(upload, paths)
        halfway.wait(60)
        unread = sum(state["status"] != "done" for state in first.get("/api/documents", limit=1000))
        first.process.kill()
        with Server(folder / "data") as second:
            before = len(accepted)
            restarted.set()
            list(uploads)
            done = sum(second.wait_for(document)["status"] == "done" for document in accepted.values())
            equal = sum(
                second.get(document)["result"]
                == json.loads((folder / "out" / f"{path.stem}.json").read_bytes())
                for path, document in accepted.items()
            )
    print(f"killed with {before} accepted, about {unread} of them unread")
    print(f"{len(accepted)} accepted, {done} done, {equal} equal to the command's result")


def review_page(server, browser, path, **looks):
    page = browser.new_page(viewport={"width": 1360, "height": 720}, **looks)
    return page, f"{server.url}/review?document={server.upload(path).rpartition('/')[2]}"


def long_table(folder):
    path = make_statement(folder / "long.pdf", pages=556, rows=36)
    with Server(folder / "data") as server, chromium() as browser:
        page, address = review_page(server, browser, path)

        def timed(name, action, outcome):
            taken = milliseconds(lambda: (action(), page.wait_for_function(f"() => {outcome}")))
            print(f"{name}: {taken:,.0f} ms")

        def keys(*pressed):
            return lambda: [page.keyboard.press(key) for key in pressed]

        active = "document.getElementById('active-cell')?.textContent"
        saved = "document.body.ariaBusy === 'false'"
        timed("open, first time", lambda: page.goto(address), active)
        timed("open again", page.reload, active)
        print(page.inner_text("#about p"))
        timed("jump to the last row", keys("Control+ArrowDown"), f"{active} === 'A20015'")
        timed("move up a row", keys("ArrowUp"), f"{active} === 'A20014'")
        timed("type into a cell, until it shows", keys("x", "Enter", "ArrowUp"), f"{active} === 'x'")
        page.wait_for_function(f"() => {saved}")
        timed("type into a cell, until it is saved and checked", keys("y", "Enter"), saved)
        timed("merge two cells", keys("Shift+ArrowRight", "Alt+m"), saved)
        timed("remove a column border on every page", keys("Alt+c", "Delete"), saved)
        timed("undo", keys("Control+z"), saved)


def screenshot(folder):
    """A digit of the sample is mistyped, to show a check at work."""
    with Server(folder / "data") as server, chromium() as browser:
        page, address = review_page(server, browser, ROOT / "examples/sample.pdf", device_scale_factor=1.5)
        page.goto(address)
        page.click('[data-cell="4,1"]')
        page.keyboard.type("15,092.00\n")
        page.wait_for_selector("#grid .flagged")
        page.click('[data-cell="4,1"]')
        page.wait_for_selector("image[href]")
        page.wait_for_timeout(1000)
        page.screenshot(path=ROOT / "docs/review.png")


if __name__ == "__main__":
    measures = {"latency": latency, "kill": kill, "long-table": long_table, "screenshot": screenshot}
    if sys.argv[1:] not in ([name] for name in measures):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        measures[sys.argv[1]](Path(scratch))
