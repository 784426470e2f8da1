"""Give the package its public names when one is first asked for.

Loading the lessons, and dataclasses with them, would add a fifth to a small fit's time.
"""

import sys
from importlib import import_module


def _namespace() -> dict[str, object]:
    names, public = vars(sys.modules["logreg_ref"]), import_module("logreg_ref.public")
    for name in ["__all__", *public.__all__]:
        names.setdefault(name, getattr(public, name))
    return names


def list_names() -> list[str]:
    return list(_namespace())


def look_up(name: str) -> object:
    if name not in (names := _namespace()):
        raise AttributeError(f"module 'logreg_ref' has no attribute {name!r}")
    return names[name]
