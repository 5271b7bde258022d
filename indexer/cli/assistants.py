"""`paperfacet mcp`."""

import os
import re
import shlex
import sys
from pathlib import Path

import click

from indexer.cli.terminal import Terminal
from indexer.errors import SettingsError
from indexer.mcp.connection import Connection, Options
from indexer.settings import load_settings

_SITE_URL = re.compile(r"https?://[^\s/?#@]{1,100}[^\s?#@]{0,100}")


@click.command()
@click.option("--site-url", metavar="URL", help="The site's address, for links to its pages.")
@click.option(
    "--directory",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Run in this folder, and so read its .env.",
)
@click.option(
    "--pdf-pages", is_flag=True, help="Give whole pages of PDFs, even if the site serves none."
)
def mcp(site_url: str | None, directory: Path | None, pdf_pages: bool) -> None:
    """Let an AI assistant search the collection.

    This is a read-only Model Context Protocol server on standard input and output. The assistant's
    client starts it.
    """
    if site_url and not _SITE_URL.fullmatch(site_url):
        problem = "Give an address such as https://papers.example.org, with no query or password."
        raise click.BadParameter(problem, param_hint="--site-url")
    try:
        from indexer.mcp.server import serve
    except ImportError as error:
        raise SettingsError(
            f"This command needs the extra [mcp] ({error}). "
            f"In Paperfacet's folder, run: {shlex.quote(sys.executable)} -m pip install '.[mcp]'"
        ) from error
    if directory:
        os.chdir(directory)
    options = Options((site_url or "").rstrip("/"), pdf_pages)
    with Terminal() as terminal:
        serve(Connection(load_settings(), options, terminal))
