"""Work that falls due later. It is stored with the commit that causes it."""

from collections.abc import Callable

from fulda.store.documents import Document
from fulda.store.transaction import Transaction

from .people import Workspace
from .services import Services


class Task(Document):
    kind: str
    subject: str
    """The game or event that it is about."""
    detail: str = ""


Handler = Callable[[Transaction, Services, Task], None]
HANDLERS: dict[str, Handler] = {}


def handles(kind: str) -> Callable[[Handler], Handler]:
    """A handler may run late or twice, so it checks that the work is still wanted."""

    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register


def _key(workspace: Workspace, task: Task) -> str:
    return f"{workspace.platform}:{task.kind}:{task.subject}:{task.detail}"


def schedule(tx: Transaction, workspace: Workspace, task: Task, due: float) -> None:
    """Replaces the same task, if it is already waiting."""
    tx.schedule(_key(workspace, task), due, task)


def cancel(tx: Transaction, workspace: Workspace, task: Task) -> None:
    tx.cancel(_key(workspace, task))
