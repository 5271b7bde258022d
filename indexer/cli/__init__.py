"""The commands that need no web server. `webapp.commands` adds `serve` and `up`."""

import gc

import click

from indexer.cli.assistants import mcp
from indexer.cli.backups import backup, restore
from indexer.cli.common import MessageGroup
from indexer.cli.configuring import configure
from indexer.cli.deleting import delete
from indexer.cli.editing import edit
from indexer.cli.engine import engine
from indexer.cli.enriching import enrich
from indexer.cli.fetching import fetch
from indexer.cli.importing import convert, index
from indexer.cli.maintenance import rebuild, rollback, status
from indexer.cli.papers import papers
from indexer.cli.people import people
from indexer.cli.searching import export, search


@click.group(cls=MessageGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="paperfacet")
def main() -> None:
    """Turn files of papers into a faceted search site. Start with: paperfacet up PATH"""
    # Imports and pages make many objects and few cycles, so looking for them often is wasted.
    gc.set_threshold(50_000)


for command in (
    index,
    convert,
    configure,
    enrich,
    fetch,
    search,
    export,
    mcp,
    edit,
    papers,
    people,
    status,
    delete,
    backup,
    restore,
    rebuild,
    rollback,
    engine,
):
    main.add_command(command)
