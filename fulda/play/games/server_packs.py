"""A server's packs. A game copies its pack's files to the library, so the pack can change."""

from pydantic import BaseModel, Field

from fulda.engine import registry
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.text import fold
from fulda.store.documents import Document, Unreadable
from fulda.store.transaction import Transaction

from ..people import Workspace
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


class PackList(Document):
    packs: dict[str, Pack] = Field(default_factory=dict)
    """By folded name."""


def _key(workspace: Workspace, name: str = "") -> str:
    return f"packs:{workspace.key}:{fold(name)}" if name else f"packs:{workspace.key}"


def _pack_list(tx: Transaction, workspace: Workspace) -> PackList:
    return tx.load(PackList, _key(workspace)) or PackList()


def packs(tx: Transaction, workspace: Workspace) -> list[Pack]:
    return [pack for _, pack in sorted(_pack_list(tx, workspace).packs.items())]


def find(tx: Transaction, workspace: Workspace, name: str) -> Pack | None:
    return _pack_list(tx, workspace).packs.get(fold(name))


def files(tx: Transaction, workspace: Workspace, pack: Pack) -> DataFiles:
    if not (stored := tx.load(StoredFiles, _key(workspace, pack.name))):
        raise Unreadable(f"The files of the pack {pack.name} are missing from the store.")
    return DataFiles(stored.texts)


def scenario(tx: Transaction, workspace: Workspace, pack: Pack) -> Scenario:
    return registry.load(files(tx, workspace, pack))


def put(tx: Transaction, workspace: Workspace, pack: Pack, data: DataFiles) -> None:
    listing = _pack_list(tx, workspace)
    listing.packs[fold(pack.name)] = pack
    tx.save(_key(workspace), listing)
    tx.save(_key(workspace, pack.name), StoredFiles(texts=data.texts))


def remove(tx: Transaction, workspace: Workspace, pack: Pack) -> None:
    listing = _pack_list(tx, workspace)
    del listing.packs[fold(pack.name)]
    tx.save(_key(workspace), listing)
    tx.delete(_key(workspace, pack.name))
