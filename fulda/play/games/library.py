"""Scenario data, stored once for each content hash, so that retuning never alters a game."""

import threading

from cachetools import LRUCache, cached

from fulda.engine import registry
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.scenario import Scenario
from fulda.store.documents import Document, Unreadable
from fulda.store.transaction import Transaction

_held: LRUCache[object, DataFiles] = LRUCache(16)
_holding = threading.Lock()


class StoredFiles(Document):
    texts: dict[str, str]


def keep(tx: Transaction, scenario: Scenario) -> str:
    files = scenario.files
    if not tx.peek(StoredFiles, f"data:{files.digest}"):
        tx.save(f"data:{files.digest}", StoredFiles(texts=files.texts))
    return files.digest


def lend(files: DataFiles) -> None:
    """Hold files in this process for a while: enough to draw a reply about a pack."""
    with _holding:
        _held[files.digest] = files


@cached(_held, key=lambda tx, digest: digest, lock=_holding)
def _files(tx: Transaction, digest: str) -> DataFiles:
    if not (stored := tx.peek(StoredFiles, f"data:{digest}")):
        raise Unreadable(f"The scenario data {digest} is missing from the store.")
    return DataFiles(stored.texts)


def scenario(tx: Transaction, digest: str) -> Scenario:
    return registry.load(_files(tx, digest))
