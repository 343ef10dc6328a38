"""What every child process does as it starts."""

import multiprocessing
import os
import sys
import threading
from contextlib import suppress


def prepare(niceness: int, memory: int) -> None:
    """Runs once, when the process starts."""
    # Each further BLAS thread reserves memory that counts against the cap, and nothing here uses them.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        with suppress(ValueError, OSError):  # The host's own limit is lower, or the system has none.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _exit_with_parent() -> None:
    """A bot that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
