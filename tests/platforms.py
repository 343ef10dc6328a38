"""Marks for tests of what only some systems have."""

import sys

import pytest

WINDOWS = sys.platform == "win32"
unix_only = pytest.mark.skipif(WINDOWS, reason="needs Unix's signals, terminals, shell or paths")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a worker's memory")
