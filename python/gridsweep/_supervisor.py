"""The command under which outside programs run."""

import os
import sysconfig
from pathlib import Path

_LOCALE = "LC_CTYPE"


def command() -> list[str]:
    name = "gridsweep-supervisor" + sysconfig.get_config_var("EXE")
    return [*_undoing_locale_coercion(), os.path.join(os.path.dirname(__file__), name)]


def _undoing_locale_coercion() -> list[str]:
    """In the C locale, Python sets LC_CTYPE as it starts (PEP 538). Programs must not get that."""
    if os.environ.get(_LOCALE) not in ("C.UTF-8", "C.utf8", "UTF-8"):
        return []
    try:
        at_start = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
    except OSError:
        return []
    given = [entry for entry in at_start if entry.startswith(f"{_LOCALE}=")]
    return ["/usr/bin/env", "-u", _LOCALE, *given]
