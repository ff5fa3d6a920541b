"""The commands and their flags. Each imports its work when it runs, so that `--help` is instant."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from gridlift.cli.messages import say
from gridlift.lab.commands import app as lab
from gridlift.model.errors import GridliftError, OptionsError

# Rich's help would double the start-up, and its tracebacks can show a password among the locals.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
models = typer.Typer(no_args_is_help=True, help="Manage the weights that --engine tatr and careful use.")
app.add_typer(models, name="models")
app.add_typer(lab, name="lab")

FAILED, WRONG_USAGE = 1, 2


def _flag(name: str, value: str, help: str, **more: Any) -> Any:
    return typer.Option(*name.split(), metavar=value or None, help=help, show_default=False, **more)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"gridlift {version('gridlift')}")
        raise typer.Exit


@app.callback()
def gridlift(
    version: Annotated[bool, _flag("--version", "", "Print the version.", callback=_print_version)] = False,
) -> None:
    """Turn the tables in PDFs and scans into data you can trust."""


@app.command(no_args_is_help=True)
def extract(
    inputs: Annotated[
        list[str], typer.Argument(metavar="INPUT", help="PDFs, images or folders of them, here or at s3://.")
    ],
    out: Annotated[
        str | None, _flag("--out -o", "DIR", "Write files here, or at s3://. Without it, tables are printed.")
    ] = None,
    format: Annotated[
        list[str] | None,
        _flag("--format -f", "LIST", "Of json, csv, html, xlsx, markdown and parquet. [default: json,csv]"),
    ] = None,
    pages: Annotated[str | None, _flag("--pages", "RANGES", "Read only these, such as 1-3,7,10-.")] = None,
    engine: Annotated[
        str | None, _flag("--engine", "NAME", "auto, geometry, tatr, careful or vlm. [default: auto]")
    ] = None,
    regions: Annotated[
        Path | None, _flag("--regions", "FILE", "Read only the regions that this JSON file lists.")
    ] = None,
    region: Annotated[
        list[str] | None, _flag("--region", "PAGE:L,T,R,B", "Read only this region. May be repeated.")
    ] = None,
    layout: Annotated[
        Path | None, _flag("--layout", "FILE", "Take blocks from this JSON file, or a folder of STEM.json.")
    ] = None,
    template: Annotated[
        Path | None, _flag("--template", "FILE", "Read only the table that this saved template describes.")
    ] = None,
    config: Annotated[
        Path | None, _flag("--config", "FILE", "Take options from a YAML file; flags override it.")
    ] = None,
    join: Annotated[
        bool | None, _flag("--join/--no-join", "", "Join tables over pages and columns. [default: join]")
    ] = None,
    password: Annotated[
        str | None,
        _flag(
            "--password",
            "TEXT",
            "Opens locked PDFs. Or set GRIDLIFT_PASSWORD.",
            envvar="GRIDLIFT_PASSWORD",
            show_envvar=False,
        ),
    ] = None,
    locale: Annotated[
        str | None, _flag("--locale", "TAG", "Read numbers and dates as there, such as de-DE.")
    ] = None,
    model: Annotated[Path | None, _flag("--model", "DIR", "A folder of Table Transformer weights.")] = None,
    vlm_url: Annotated[
        str | None, _flag("--vlm-url", "URL", "The OpenAI-compatible endpoint for --engine vlm.")
    ] = None,
    vlm_model: Annotated[str | None, _flag("--vlm-model", "NAME", "The model to ask for there.")] = None,
    tidy: Annotated[
        bool | None, _flag("--tidy", "", "One header row, typed values, row labels filled down.")
    ] = None,
    stack: Annotated[
        bool | None, _flag("--stack", "", "Stack tables with the same header, with file and page.")
    ] = None,
    overlay: Annotated[
        bool | None, _flag("--overlay", "", "Also draw what was found on each page, as a PNG.")
    ] = None,
    jobs: Annotated[int | None, _flag("--jobs -j", "N", "Worker processes. [default: one a core]")] = None,
    ray: Annotated[
        str | None, _flag("--ray", "ADDRESS", "Read on this Ray cluster: auto, or HOST:PORT.")
    ] = None,
    timeout: Annotated[
        float | None,
        _flag("--timeout", "SECONDS", "Give up on a file when a page takes longer. [default: 120]"),
    ] = None,
    memory: Annotated[
        int | None, _flag("--memory", "MB", "Give up on a file that needs more. [default: 4096]")
    ] = None,
    force: Annotated[
        bool | None, _flag("--force", "", "Read again even what is up to date in --out.")
    ] = None,
    verbose: Annotated[
        bool, _flag("--verbose -v", "", "Log each decision, and the traceback of a fault.")
    ] = False,
) -> None:
    """Extract the tables of documents."""
    flags = {name: value for name, value in locals().items() if value is not None}
    from gridlift.cli.extract import extract_command

    if not extract_command(**flags):
        raise typer.Exit(FAILED)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a result."""
    import json

    from gridlift.export.json import schema

    print(json.dumps(schema(), indent=1))


@app.command()
def serve(
    port: Annotated[
        int, _flag("--port", "N", "0 picks a free one. [default: 8000]", min=0, max=65535)
    ] = 8000,
    data: Annotated[
        Path, _flag("--data", "DIR", "Keep documents and corrections here. [default: gridlift-data]")
    ] = Path("gridlift-data"),
    host: Annotated[
        str, _flag("--host", "ADDRESS", "Any but loopback needs a token. [default: 127.0.0.1]")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        _flag("--token", "TEXT", "A secret that every request must carry.", envvar="GRIDLIFT_TOKEN"),
    ] = None,
    allow_host: Annotated[
        list[str] | None, _flag("--allow-host", "NAME", "A name by which it is reached. May be repeated.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _flag("--allow-origin", "ORIGIN", "A site whose pages may call. May be repeated.")
    ] = None,
    config: Annotated[
        Path | None, _flag("--config", "FILE", "Take default options from a YAML file.")
    ] = None,
    jobs: Annotated[
        int | None, _flag("--jobs -j", "N", "Documents read at once. [default: one a core]")
    ] = None,
    timeout: Annotated[
        float | None, _flag("--timeout", "SECONDS", "Fail a file when a page takes longer. [default: 120]")
    ] = None,
    memory: Annotated[
        int | None, _flag("--memory", "MB", "Fail a file that needs more. [default: 4096]")
    ] = None,
    max_upload: Annotated[int, _flag("--max-upload", "MB", "Refuse more. [default: 500]", min=1)] = 500,
    max_queue: Annotated[
        int, _flag("--max-queue", "N", "Refuse uploads while so many wait. [default: 1000]", min=1)
    ] = 1000,
    verbose: Annotated[bool, _flag("--verbose -v", "", "Log the traceback of a fault.")] = False,
) -> None:
    """Run the HTTP service and its review page."""
    flags = dict(locals())
    from gridlift.cli.serve import serve_command

    serve_command(**flags)


@models.command()
def fetch(
    folder: Annotated[
        Path | None,
        typer.Argument(help="Copy this folder to an offline machine, and name it with --model."),
    ] = None,
) -> None:
    """Download the Table Transformer weights, to a folder or to the cache."""
    from gridlift.structure.tatr import fetch_models

    for path in fetch_models(folder):
        say(f"Ready: {path}")


def main() -> None:
    try:
        app(prog_name="gridlift")
    except GridliftError as error:
        say(f"error: {error}")
        sys.exit(WRONG_USAGE if isinstance(error, OptionsError) else FAILED)
    except OSError as error:  # such as a full disk
        say(f"error: {error}")
        sys.exit(FAILED)
