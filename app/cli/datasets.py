"""`thalweg datasets`: the operator's view of the store. It works whether or not a server is running."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import Refusal
from .failures import explain, read_settings

if TYPE_CHECKING:
    from ..store.datasets import Datasets


@click.group()
def datasets() -> None:
    """List, delete, export and import uploaded datasets."""


@datasets.command("list")
def list_all() -> None:
    """Show the kept datasets and the drafts, oldest first."""
    found = _open_store().list()
    line = "{:22}  {:>9}  {:>11}  {:16}  {:16}  {}".format
    click.echo(line("ID", "ROWS", "BYTES", "CREATED (UTC)", "EXPIRES (UTC)", "COLUMNS"))
    for info in found:
        # Names are visitors' text: repr() spells out the characters that a terminal would obey.
        names = ", ".join(map(repr, info.names))
        click.echo(line(info.id, info.rows, info.bytes, _date(info.created), _date(info.expires), names))


@datasets.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def delete(ids: tuple[str, ...]) -> None:
    """Delete datasets and their sessions, for good."""
    store = _open_store()
    for id in _known(store, ids):
        store.delete_as_operator(id)
        click.echo(f"{id}  deleted")


@datasets.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("ids", metavar="[ID]...", nargs=-1)
def export(file: Path, ids: tuple[str, ...]) -> None:
    """Write the given datasets to FILE, or else all the kept ones."""
    from ..store import archive

    store = _open_store()
    chosen = _known(store, ids) or [info.id for info in store.list() if info.expires is None]
    archive.export(store, chosen, file)
    for id in chosen:
        click.echo(f"{id}  exported")


@datasets.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def import_all(file: Path) -> None:
    """Keep the datasets of an export, with their ids and delete keys."""
    from ..store import archive

    store, refused = _open_store(), False
    for item, dataset in archive.read(file, read_settings().max_rows):
        try:
            click.echo(f"{item.id}  {'imported' if archive.adopt(store, item, dataset) else 'already here'}")
        except Refusal as refusal:
            click.echo(f"{item.id}  refused: {explain(refusal)}", err=True)
            refused = True
    if refused:
        raise SystemExit(1)


def _open_store() -> "Datasets":
    from ..settings import MEGABYTE
    from ..store.database import Database
    from ..store.datasets import Datasets

    settings = read_settings()
    database = click.get_current_context().with_resource(closing(Database(settings.database_url)))
    return Datasets(database, settings.session_hours * 3600, settings.quota_mb * MEGABYTE)


def _known(store: "Datasets", ids: tuple[str, ...]) -> list[str]:
    """The ids, each once. All are checked before any is acted on."""
    for id in ids:
        try:
            store.info(id)
        except Refusal as refusal:
            raise click.ClickException(f"{id!r}: {explain(refusal)}") from None
    return list(dict.fromkeys(ids))


def _date(seconds: float | None) -> str:
    return "never" if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M}"
