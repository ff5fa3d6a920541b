"""The real service in a process of its own, and a real browser."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx2

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


class Server:
    def __init__(self, data, *flags, token=None):
        self.data = data
        command = [sys.executable, "-m", "gridlift", "serve", "--port", "0", "--data", str(data), *flags]
        environment = {**os.environ, "GRIDLIFT_TOKEN": token or ""}
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment)
        first_line = self.process.stderr.readline()
        assert first_line.startswith("Serving on"), first_line + self.process.stderr.read()
        self.url = re.search(r"http://[^,]+", first_line)[0]
        headers = {"authorization": f"Bearer {token}"} if token else {}
        self.client = httpx2.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False)
        self.log = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.process.terminate()
        self.log = self.process.communicate(timeout=30)[1]

    def send(self, path, to="/api/documents", name=None, **fields):
        return self.client.post(to, files={"file": (name or path.name, path.read_bytes())}, data=fields)

    def upload(self, path, **fields):
        """The document's address, once it has been read or has failed."""
        response = self.send(path, **fields)
        assert response.status_code == 202, response.text
        self.wait_for(response.headers["location"])
        return response.headers["location"]

    def wait_for(self, document, statuses=("done", "failed")):
        for _ in range(6000):
            if (state := self.get(document, result=False))["status"] in statuses:
                return state
            time.sleep(0.02)
        raise AssertionError(f"{document} is still {state['status']}")

    def get(self, path, **query):
        return self.client.get(path, params=query).raise_for_status().json()

    def correct(self, document, table, **change):
        return self.client.post(f"{document}/tables/{table}/corrections", json=change)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert found, "these tests need Chromium on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=QUIET_BROWSER)
        yield browser
        browser.close()
