"""Work that falls due later. It is stored with the commit that causes it."""

from fulda.store.documents import Document
from fulda.store.transaction import Transaction

from .people import Workspace

SLOW = "slow"
"""The detail of a task in which the staff thinks at length."""


class Task(Document):
    """Its handler may run late or twice, so that checks that the work is still wanted."""

    kind: str
    subject: str
    """The game or event that it is about."""
    detail: str = ""


def _key(workspace: Workspace, task: Task) -> str:
    return f"{workspace.platform}:{task.kind}:{task.subject}:{task.detail}"


def schedule(tx: Transaction, workspace: Workspace, task: Task, due: float) -> None:
    """Replaces the same task, if it is already waiting."""
    tx.schedule(_key(workspace, task), due, task)


def cancel(tx: Transaction, workspace: Workspace, task: Task) -> None:
    tx.cancel(_key(workspace, task))
