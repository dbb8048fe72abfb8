"""The `gridsweep` command."""

import os
import signal
import sys
import sysconfig

from . import _core


def main() -> int:
    # The command handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.run_command([os.path.abspath(sys.argv[0]), *sys.argv[1:]])


if __name__ == "__main__":
    # `gridsweep slurm` writes the command's path into its scripts.
    sys.argv[0] = os.path.join(sysconfig.get_path("scripts"), "gridsweep")
    sys.exit(main())
