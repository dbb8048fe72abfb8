"""The process under which an outside program runs. As a script, it need not load NumPy."""

import importlib
import os
import sys

if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(__file__))
    sys.exit(importlib.import_module("_core").run_command(sys.argv))
