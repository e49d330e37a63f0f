"""Import hooks for Python 2.7 and 3. The first finds the bridge's own modules, which are on no disk."""

import importlib
import sys
import types

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, Optional  # noqa: F401

    # A Fill gives an empty module its content. A Locate takes a module's name and its package's path.
    Fill = Callable[[types.ModuleType], None]
    Locate = Callable[[str, Any], Optional[Fill]]

machinery = importlib.import_module("importlib.machinery") if sys.version_info[0] > 2 else None  # type: Any

# SOURCES has the text of each module of the bridge, by name.
SOURCES = {}  # type: Dict[str, str]


class Filler(object):
    """Is what Python calls a loader."""

    def __init__(self, fill):
        # type: (Fill) -> None
        self.exec_module = fill

    def create_module(self, spec):
        # type: (Any) -> None
        return None

    def load_module(self, name):
        # type: (str) -> types.ModuleType
        module = sys.modules[name] = types.ModuleType(name)
        try:
            self.exec_module(module)
        except BaseException:
            sys.modules.pop(name, None)
            raise
        return sys.modules[name]


class Finder(object):
    def __init__(self, locate):
        # type: (Locate) -> None
        self.locate = locate

    def find_module(self, name, path=None):
        # type: (str, Any) -> Optional[Filler]
        fill = self.locate(name, path)
        return Filler(fill) if fill else None

    def find_spec(self, name, path=None, target=None):
        # type: (str, Any, Any) -> Any
        filler = self.find_module(name, path)
        return machinery.ModuleSpec(name, filler) if filler else None


def add_hook(locate):
    # type: (Locate) -> None
    """Has locate asked after the earlier hooks, and before Python looks along sys.path."""
    sys.meta_path.insert(sys.meta_path.index(machinery.PathFinder) if machinery else len(sys.meta_path), Finder(locate))


def locate_ours(name, path):
    # type: (str, Any) -> Optional[Fill]
    if name not in SOURCES:
        return None
    return lambda module: eval(compile(SOURCES[name], "<%s>" % name, "exec"), vars(module))


def main(sources):
    # type: (Dict[str, str]) -> None
    SOURCES.update(sources)
    add_hook(locate_ours)
    importlib.import_module("plybench_serve").main()
