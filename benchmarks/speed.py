"""Time every feature through Python, the command and HTTP, beside the peers. Run it on an idle machine.

    python benchmarks/speed.py YARDSTICK CORPUS PEERS_PYTHON [--only start features models peers cores scale]

PEERS_PYTHON is of an environment that holds pymupdf-layout, pdfplumber and tablers. Times are wall time, the
best of a few runs. Inputs are generated statements, but for two from the corpus under `cores`.
"""

import compileall
import io
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import chdir, contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pypdfium2
from yardstick import parser_for, time_a_page

import gridlift
from gridlift.export.formats import write_format
from gridlift.export.overlay import draw_overlay, found_by_page
from gridlift.model.options import SUFFIXES
from gridlift.reading import open_document
from gridlift.service.downloads import MEDIA_TYPES

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from handmade import COMMAND, HEADER, make_statement, statement_rows
from serving import Server

ROWS = 37
PEERS = "pymupdf-layout", "pdfplumber", "tablers"
WITH_PDFPLUMBER = "import pdfplumber, sys; print(pdfplumber.open(sys.argv[1]).pages[0].extract_tables())"


def seconds(action, runs=3, patience=2.0):
    """Runs stop early once they have taken `patience` seconds in all."""
    times = []
    while len(times) < runs and sum(times) < patience:
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def run(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def statement(pages, name=None):
    return make_statement(Path(name or f"statement-{pages}.pdf"), pages, ROWS)


def extraction(path, *flags):
    return [*COMMAND, "extract", str(path), "--out", f"out/{path.stem}", "--force", *map(str, flags)]


def start(arguments):
    page = statement(1)
    commands = {
        "gridlift --help": [*COMMAND, "--help"],
        "one page, printed": [*COMMAND, "extract", page],
        "one page, to files": extraction(page),
        "one page, with pdfplumber": [arguments.peers_python, "-c", WITH_PDFPLUMBER, page],
    }
    for name, command in commands.items():
        print(f"{name:28}{seconds(partial(run, *command), runs=7, patience=5):.3f} s")


def extracting(path, server, format="json", join=True, engine="auto"):
    """From the file to the output, through Python, the command and HTTP."""
    flags = ["--format", format, "--engine", engine, "--jobs", 1, *["--no-join"] * (not join)]
    fields = {"engine": engine, "join": str(join).lower()}
    ways = (
        lambda: write_format(gridlift.extract(path, engine=engine, join=join), format, io.BytesIO()),
        lambda: run(*extraction(path, *flags)),
        lambda: server.send(path, f"/api/extract?format={format}", **fields).raise_for_status(),
    )
    return ways if format in MEDIA_TYPES else ways[:2]


def loading(path, server):
    """The command loads a result to stack it."""
    stack = [*COMMAND, "extract", path, "--out", f"stacked/{path.stem}", "--stack", "--format", "csv"]
    run(*stack)
    document = server.upload(path)
    return (
        lambda: gridlift.load(f"stacked/{path.stem}/{path.stem}.json"),
        lambda: run(*stack),
        lambda: server.client.get(document).raise_for_status(),
    )


def overlaying(path, server):
    def in_python():
        with open_document(path) as reader:
            for number, found in found_by_page(gridlift.extract(path)).items():
                draw_overlay(reader.page(number), found).save(io.BytesIO(), "PNG", compress_level=1)

    def over_http():
        pages = f"{server.upload(path)}/pages"
        for page in server.get(pages):
            server.client.get(f"{pages}/{page['number']}?overlay=true").raise_for_status()

    return in_python, lambda: run(*extraction(path, "--format", "json", "--overlay", "--jobs", 1)), over_http


def print_features(cases):
    """A case is a name, the ways to run it, what makes its input, and the pages of its large input."""
    print(
        f"{'ms':18}{'Python':>9}{'command':>9}{'HTTP':>9}{'pages':>9}{'Python':>9}{'command':>9}{'HTTP':>9}"
    )
    with Server(Path(tempfile.mkdtemp(dir=".")), "--jobs", "1") as server:
        for name, ways_for, make, pages in cases:
            small, large = ways_for(make(1), server), ways_for(make(pages), server)
            for way in small[::2]:  # so that no time below includes loading a model
                way()
            one, many = ("".join(f"{1000 * seconds(way):9.1f}" for way in ways) for ways in (small, large))
            print(f"{name:18}{one:27}{pages:9}{many}", flush=True)


def features(_):
    print_features(
        [
            ("geometry, no join", partial(extracting, engine="geometry", join=False), statement, 100),
            *((f"joined, {each}", partial(extracting, format=each), statement, 100) for each in SUFFIXES),
            ("loading", loading, statement, 100),
            ("overlay", overlaying, statement, 10),
        ]
    )


def repeated(pages):
    pdf, path = pypdfium2.PdfDocument.new(), Path(f"repeated-{pages}.pdf")
    pdf.import_pages(pypdfium2.PdfDocument(make_statement(Path("page.pdf"), rows=20)), [0] * pages)
    pdf.save(path)
    return path


def scanned(pages):
    first, *rest = (page.render(200 / 72).to_pil() for page in pypdfium2.PdfDocument(repeated(pages)))
    first.save(path := Path(f"scanned-{pages}.pdf"), resolution=200, save_all=True, append_images=rest)
    return path


class Answers(BaseHTTPRequestHandler):
    """A vision model that knows the table and takes no time, so that only gridlift's part is timed."""

    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        rows = (f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in [HEADER, *statement_rows(rows=20)])
        choice = {"message": {"content": f"<table>{''.join(rows)}</table>"}, "finish_reason": "stop"}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_):
        pass


@contextmanager
def instant_model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Answers) as endpoint:
        threading.Thread(target=endpoint.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{endpoint.server_port}/v1"
        os.environ.update(GRIDLIFT_VLM_URL=url, GRIDLIFT_VLM_MODEL="instant", GRIDLIFT_VLM_API_KEY="")
        yield
        endpoint.shutdown()


def models(_):
    with instant_model():
        print_features(
            [
                ("tatr", partial(extracting, engine="tatr"), repeated, 5),
                ("careful", partial(extracting, engine="careful"), repeated, 5),
                ("vlm, less model", partial(extracting, engine="vlm"), repeated, 20),
                ("OCR", extracting, scanned, 5),
            ]
        )


def peers(arguments):
    print(f"{'ms a page':18}{'1 page':>9}{'20 pages':>9}")
    paths = {pages: statement(pages, f"peers-{pages}/statement.pdf") for pages in (1, 20)}
    own = (time_a_page(partial(gridlift.extract, path), pages)[0] for pages, path in paths.items())
    print(f"{'gridlift':18}", *(f"{each:9.1f}" for each in own), sep="")
    for peer in PEERS:
        run_peer = partial(arguments.yardstick.run_peer, arguments.peers_python, peer)
        times = (run_peer(path.parent, "found")["wall_ms_per_page"] for path in paths.values())
        print(f"{peer:18}", *(f"{each:9.1f}" for each in times), sep="", flush=True)


def cores(arguments):
    for number in range(200):
        statement(5, f"200-statements/{number}.pdf")
    for path in (
        Path("200-statements"),
        arguments.corpus / "icdar2013",
        arguments.corpus / "wild/uber-10k.pdf",
    ):
        one, two = (seconds(partial(run, *extraction(path, "--jobs", n)), patience=8) for n in (1, 2))
        print(f"{path.name:18}one job {one:.2f} s, two {two:.2f} s: {one / two:.2f} times", flush=True)


def watched(command):
    """Seconds, and the most megabytes that the command and its workers held together."""
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                held = [each.memory_full_info() for each in (process, *process.children())]
                # Where it is known, memory that processes share counts once.
                peak = max(peak, sum(getattr(each, "pss", each.rss) for each in held))
            time.sleep(0.05)
    assert not process.returncode
    return time.perf_counter() - began, peak / 2**20


def scale(_):
    paths = statement(300), statement(3000)
    for jobs in (1, 2):
        (short, _), (long, peak) = (watched(extraction(path, "--jobs", jobs)) for path in paths)
        times = f"300 pages {short:.2f} s, 3,000 pages {long:.2f} s: {long / short:.1f} times"
        print(
            f"--jobs {jobs}: {times}; peak {peak:.0f} MB for {3000 * ROWS * len(HEADER):,} cells", flush=True
        )


def main():
    parts = {part.__name__: part for part in (start, features, models, peers, cores, scale)}
    parser = parser_for(__doc__)
    parser.add_argument("corpus", type=lambda path: Path(path).absolute())
    parser.add_argument("peers_python", type=lambda path: Path(path).absolute())
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    compileall.compile_dir(Path(gridlift.__file__).parent, quiet=1)  # an editable install may lack it
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name in arguments.only:
            print(f"\n== {name}", flush=True)
            parts[name](arguments)


if __name__ == "__main__":
    main()
