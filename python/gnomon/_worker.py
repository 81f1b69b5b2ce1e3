"""Tells the engine how to start the process in which it runs kernels that a user wrote or edited."""

import sys

from gnomon import _core

# It loads the engine alone, from the same file, since importing the package and NumPy would only take time.
_SERVE = """
import sys
sys.path[:] = filter(None, sys.path)
from importlib.util import module_from_spec, spec_from_file_location
module_from_spec(spec_from_file_location("gnomon._core", sys.argv[1])).serve_as_worker()
"""


def enable_workers() -> None:
    # A frozen program's executable is not an interpreter.
    if sys.executable and not getattr(sys, "frozen", False):
        _core.set_worker_command([sys.executable, "-S", "-c", _SERVE, _core.__file__])
