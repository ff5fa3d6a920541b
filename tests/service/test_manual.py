"""The examples in docs/service.md, against the real service."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import openpyxl
from serving import chromium

ROOT = Path(__file__).parents[2]


def examples(language, server):
    manual = (ROOT / "docs/service.md").read_text("utf-8").replace("http://127.0.0.1:8000", server.url)
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", manual, re.M | re.S))


def test_the_curl_examples(server, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    command = ["bash", "-e", "-o", "pipefail", "-c", examples("sh", server)]
    printed = subprocess.run(
        command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout
    assert 'North,"12,480.50"' in printed
    assert len(json.loads((tmp_path / "sample.json").read_bytes())["tables"]) == 2
    assert len(openpyxl.load_workbook(tmp_path / "sample.xlsx").sheetnames) == 2


def test_the_fetch_examples(server):
    script = f"""async (bytes) => {{
        const file = new File([new Uint8Array(bytes)], "sample.pdf");
        const logged = [], console = {{ log: (value) => logged.push(value) }};
        {examples("js", server)}
        return logged;
    }}"""
    with chromium() as browser:
        page = browser.new_page()
        page.goto(server.url)
        captions, is_corrected = page.evaluate(script, list((ROOT / "examples/sample.pdf").read_bytes()))
    assert captions[0] == "Table 1. Results by region" and is_corrected
