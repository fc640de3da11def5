"""Everything in a store, to one zip file and back into either kind of store."""

import os
import secrets
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from .base import Commit, Conflict, Inventory, Job, Post, Store, platform_of
from .sqlite import SqliteStore
from .transaction import Transaction, commit_surely

FORMAT = 1
_MANIFEST = "manifest.json"
_MAX_PASSES = 50
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


class BackupError(Exception):
    """The text names the cause. Neither the store nor any earlier backup was changed."""


class Empty(BackupError):
    """An empty copy would pass for a backup, and might replace a good one."""


class Tally(NamedTuple):
    documents: int
    jobs: int
    posts: int

    def __str__(self) -> str:
        return f"documents: {self.documents}, jobs: {self.jobs}, unsent posts: {self.posts}"


class _Header(BaseModel):
    fulda_backup: int


class _Manifest(_Header):
    """Names the zip entry that holds each thing's bytes."""

    documents: dict[str, str]
    jobs: dict[str, tuple[float, str]]
    posts: list[tuple[str, str]]


def backup(store: Store, path: Path, disposable: Sequence[str] = ()) -> Tally:
    """Write the store as it was at one instant, even while games go on."""
    try:
        # Owner-only, since it holds dice secrets, and in place only once it is whole.
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".fulda-") as folder:
            draft = Path(folder) / "backup"
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with zipfile.ZipFile(file, "w") as archive:
                    inventory = _write(store, archive)
                file.flush()
                os.fsync(file.fileno())
            if path.exists() and not _is_backup(path):
                raise BackupError(f"{path} exists and is not a backup. Choose another name.")
            if _is_empty(inventory, disposable):
                raise Empty("The store is empty.")
            draft.replace(path)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
    return _tally(inventory)


def _is_empty(inventory: Inventory, disposable: Sequence[str]) -> bool:
    """Documents whose keys start with one of `disposable` do not count."""
    kept = (key for key in inventory.revisions if not key.startswith(tuple(disposable)))
    return not (inventory.jobs or inventory.posts or any(kept))


def _is_backup(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()


def _write(store: Store, archive: zipfile.ZipFile) -> Inventory:
    def add(data: bytes) -> str:
        entry = str(len(archive.filelist))
        archive.writestr(entry, data)
        return entry

    # Each pass copies only what changed during the one before, so the passes shrink fast.
    copied: dict[tuple[str, int], str] = {}
    for _ in range(_MAX_PASSES):
        inventory = store.inventory()
        for key, revision in inventory.revisions.items():
            if (key, revision) not in copied and (stored := store.get(key)):
                copied[key, stored.revision] = add(stored.data)
        if all(version in copied for version in inventory.revisions.items()):
            break
    else:
        raise BackupError("The store changes too fast to copy. Stop the bot and try again.")
    manifest = _Manifest(
        fulda_backup=FORMAT,
        documents={key: copied[key, revision] for key, revision in inventory.revisions.items()},
        jobs={key: (job.due, add(job.data)) for key, job in inventory.jobs.items()},
        posts=[(post.queue, add(post.data)) for post in inventory.posts],
    )
    archive.writestr(_MANIFEST, manifest.model_dump_json(), zipfile.ZIP_DEFLATED)
    return inventory


def restore(
    store: Store,
    path: Path,
    now: float,
    on_document: Callable[[str, Transaction], None] | None = None,
    disposable: Sequence[str] = (),
) -> Tally:
    """Fill an empty store in one commit, which includes whatever `on_document` changes."""
    if not _is_empty(present := store.inventory(), disposable):
        raise _not_empty(present)
    commit = _read(path)
    tally = Tally(len(commit.documents), len(commit.jobs), len(commit.posts))
    if on_document:
        commit = _rehearse(commit, now, on_document)
    commit.expect = {key: 0 for key in commit.documents if not key.startswith(tuple(disposable))}
    commit.receipt = secrets.token_hex(10)
    commit.command = f"restore:{commit.receipt}"
    try:
        commit_surely(store, commit, now)
    except Conflict:
        raise _not_empty(store.inventory()) from None
    return tally


def _tally(inventory: Inventory) -> Tally:
    return Tally(len(inventory.revisions), len(inventory.jobs), len(inventory.posts))


def _not_empty(present: Inventory) -> BackupError:
    return BackupError(f"The store is not empty ({_tally(present)}). Restore into a new one.")


def _read(path: Path) -> Commit:
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            text = archive.read(_MANIFEST)
            if _Header.model_validate_json(text).fulda_backup > FORMAT:
                raise BackupError(f"{path} comes from a newer Fulda. Upgrade this one.")
            manifest = _Manifest.model_validate_json(text)
            for key in (*manifest.jobs, *(queue for queue, _ in manifest.posts)):
                platform_of(key)
            return Commit(
                documents={key: archive.read(entry) for key, entry in manifest.documents.items()},
                jobs={
                    key: Job(due, archive.read(entry))
                    for key, (due, entry) in manifest.jobs.items()
                },
                posts=[Post(queue, archive.read(entry)) for queue, entry in manifest.posts],
            )
    except _DAMAGE as error:
        raise BackupError(f"{path} is damaged, or is not a Fulda backup.") from error


def _rehearse(
    commit: Commit, now: float, on_document: Callable[[str, Transaction], None]
) -> Commit:
    """Run the hook on a scratch store, so that no game is ever live with its old dice."""
    with tempfile.TemporaryDirectory(prefix="fulda-") as folder:
        scratch = SqliteStore(Path(folder) / "scratch")
        try:
            scratch.commit(commit, now)
            for key in commit.documents:
                tx = Transaction(scratch, now)
                on_document(key, tx)
                tx.commit()
            return Commit(
                documents={
                    key: stored.data for key in scratch.keys("") if (stored := scratch.get(key))
                },
                jobs=dict(scratch.jobs()),
                posts=list(scratch.posts()),
            )
        finally:
            scratch.close()
