class Failure(Exception):
    """A command failed for a cause that one line explains. No traceback is shown."""
