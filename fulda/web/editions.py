"""Names that change with the code, so that a browser may keep what they name for good."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def edition_of(files: Iterable[Path], *more: str) -> str:
    digest = hashlib.sha256(" ".join(more).encode())
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def headers(asked: str, edition: str) -> dict[str, str]:
    """A page that outlives an upgrade is still served, but keeps nothing under the old name."""
    keeping = "private, max-age=31536000, immutable" if asked == edition else "no-store"
    return {
        "Cache-Control": keeping,
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
