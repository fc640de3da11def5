"""A server's packs. A game copies its pack's files to the library, so the shelf can change."""

from pydantic import BaseModel, Field

from fulda.engine import registry
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.text import fold

from ..chat import Workspace
from ..store.documents import Document, Unreadable
from ..store.transaction import Transaction
from .library import StoredFiles


class Pack(BaseModel):
    name: str
    base: str
    """The built-in scenario that it changes."""
    scenario_name: str
    turns: int
    data: str
    """The digest of its files."""
    changes: str
    """In a few words."""
    whole: list[str] = Field(default_factory=list)
    """The files that keep only the rows which are sent, when one is sent again."""


class Shelf(Document):
    packs: dict[str, Pack] = Field(default_factory=dict)
    """By folded name."""


def _key(workspace: Workspace, name: str = "") -> str:
    return f"packs:{workspace.key}" + f":{fold(name)}" * bool(name)


def _shelf(tx: Transaction, workspace: Workspace) -> Shelf:
    return tx.load(Shelf, _key(workspace)) or Shelf()


def packs(tx: Transaction, workspace: Workspace) -> list[Pack]:
    return [pack for _, pack in sorted(_shelf(tx, workspace).packs.items())]


def find(tx: Transaction, workspace: Workspace, name: str) -> Pack | None:
    return _shelf(tx, workspace).packs.get(fold(name))


def files(tx: Transaction, workspace: Workspace, pack: Pack) -> DataFiles:
    if not (stored := tx.load(StoredFiles, _key(workspace, pack.name))):
        raise Unreadable(f"The files of the pack {pack.name} are missing from the store.")
    return DataFiles(stored.texts)


def scenario(tx: Transaction, workspace: Workspace, pack: Pack) -> Scenario:
    return registry.load(files(tx, workspace, pack))


def put(tx: Transaction, workspace: Workspace, pack: Pack, data: DataFiles) -> None:
    shelf = _shelf(tx, workspace)
    shelf.packs[fold(pack.name)] = pack
    tx.save(_key(workspace), shelf)
    tx.save(_key(workspace, pack.name), StoredFiles(texts=data.texts))


def remove(tx: Transaction, workspace: Workspace, pack: Pack) -> None:
    shelf = _shelf(tx, workspace)
    del shelf.packs[fold(pack.name)]
    tx.save(_key(workspace), shelf)
    tx.delete(_key(workspace, pack.name))
