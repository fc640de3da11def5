"""Scenario data, stored once for each content hash, so that retuning never alters a game."""

from fulda.engine import registry
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.scenario import Scenario

from ..store.documents import Document, Unreadable
from ..store.transaction import Transaction

_KEPT = 32
_files: dict[str, DataFiles] = {}


class StoredFiles(Document):
    texts: dict[str, str]


def keep(tx: Transaction, scenario: Scenario) -> str:
    files = scenario.files
    if not tx.peek(StoredFiles, f"data:{files.digest}"):
        tx.save(f"data:{files.digest}", StoredFiles(texts=files.texts))
    return files.digest


def scenario(tx: Transaction, digest: str) -> Scenario:
    if not (files := _files.get(digest)):
        if not (stored := tx.peek(StoredFiles, f"data:{digest}")):
            raise Unreadable(f"The scenario data {digest} is missing from the store.")
        if len(_files) >= _KEPT:
            _files.clear()
        files = _files[digest] = DataFiles(stored.texts)
    return registry.load(files)
