"""Tells which of the user's own files Python has imported or read."""

import functools
import io
import os
import sys

MYPY = False
if MYPY:
    from typing import Any, Callable, List, Set, Tuple  # noqa: F401

LIBRARY = os.path.dirname(os.path.abspath(os.__file__))
# The standard library, with what lies beside it on Windows, and the system's own files.
NOT_OWN = tuple(folder + os.sep for folder in (LIBRARY, os.path.join(os.path.dirname(LIBRARY), "DLLs"), "/dev/fd", "/proc", "/sys", "/etc", "/usr/share"))


def is_own(path):
    # type: (str) -> bool
    """Tells the user's files and folders from those of Python and of installed packages, which differ between machines."""
    path = os.path.abspath(path) + os.sep
    return not path.startswith(NOT_OWN) and not set(path.split(os.sep)) & set(["site-packages", "dist-packages"])


def own_modules(preloaded):
    # type: (Set[str]) -> List[Tuple[str, str]]
    """Returns the name and the source of each of the user's modules."""
    found = []
    for name in sorted(set(sys.modules) - preloaded):
        path = getattr(sys.modules[name], "__dict__", {}).get("__file__")  # a lazy module would load itself for getattr
        if isinstance(path, str) and is_own(path):
            found.append((name, os.path.abspath(path[:-1] if path.endswith(".pyc") and os.path.exists(path[:-1]) else path)))
    return found


def reloadable_modules(preloaded):
    # type: (Set[str]) -> List[str]
    """Names the modules of the user's packages, but for a package with compiled code, which can be imported only once."""
    own = [(name.split(".")[0], path) for name, path in own_modules(preloaded)]
    packages = set(top for top, _ in own) - set(top for top, path in own if not path.endswith(".py"))
    return [name for name, module in list(sys.modules.items()) if name.split(".")[0] in packages and module is not None and name not in preloaded]


class Reads(object):
    """Notes the files that are opened to be read, within a "with". An audit hook would slow every later search."""

    def __init__(self, builtins):
        # type: (Any) -> None
        self.paths = set()  # type: Set[str]
        self.usual = [(holder, holder.open) for holder in (builtins, io)]  # type: List[Tuple[Any, Any]]

    def __enter__(self):
        # type: () -> None
        for holder, usual in self.usual:
            holder.open = functools.partial(self.open, usual)

    def __exit__(self, *exception):
        # type: (Any) -> None
        for holder, usual in self.usual:
            holder.open = usual

    def open(self, usual, *arguments, **keywords):
        # type: (Callable[..., Any], Any, Any) -> Any
        file = usual(*arguments, **keywords)
        path = getattr(file, "name", None)
        path = path.__fspath__() if hasattr(path, "__fspath__") else path  # type: ignore[union-attr]
        if isinstance(path, str) and str(getattr(file, "mode", "")) in ("r", "rb", "rt") and is_own(path):
            self.paths.add(os.path.abspath(path))
        return file
