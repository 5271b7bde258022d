"""`paperfacet configure`."""

from functools import partial
from pathlib import Path

import click

from indexer.cli.common import open_engine, open_writer, print_bytes
from indexer.engine.generations import Generations
from indexer.formats.input_file import InputFile
from indexer.ingest import host_fields
from indexer.ingest.write.configuration import read_configuration
from indexer.manage.configuration_file import MAX_LENGTH, configuration_text, parse_configuration
from indexer.schema.configuration import Configuration
from indexer.schema.configuration_checks import MAX_LOGO_BYTES, refuse


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True))
def configure(file: str | None) -> None:
    """Store the TOML in FILE (- is standard input) with the collection, or print the present."""
    if file is None:
        print_bytes([configuration_text(_present()).encode()])
        return
    text = ""
    with click.open_file(file, "rb") as stream:
        for piece in InputFile(stream).text():  # type: ignore[arg-type]
            if len(text := text + piece) > MAX_LENGTH:
                break
    configuration = parse_configuration(text, partial(_logo, Path(file).parent))
    with open_writer("paperfacet configure") as writer:
        host_fields.configure(writer, configuration)
    click.echo("The configuration is in force.", err=True)


def _present() -> Configuration:
    engine, collection = open_engine()
    current = Generations(engine, collection).checked_current(rebuilding=True)
    return read_configuration(engine, collection, current)


def _logo(folder: Path, name: str) -> bytes:
    """Read the image. A printed configuration names a logo whose file need not be here."""
    try:
        with (folder / name).expanduser().open("rb") as image:
            return image.read(MAX_LOGO_BYTES + 1)
    except (OSError, ValueError, RuntimeError):
        if (present := _present()).site.logo == name:
            return present.logo
        refuse(
            f"site.logo: cannot read the file '{name[:200]}'. It must be a file, not an address."
        )
