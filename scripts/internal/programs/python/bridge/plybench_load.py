"""Imports a user's files without letting them play a game, open a window or wait for input.

Each top-level statement is run by itself. One that starts a game or a search, reads the
keyboard, sleeps or exits is abandoned, and the file goes on with the next.
"""

import ast
import functools
import importlib
import os
import re
import sys
import time
import types

from plybench_files import Reads, is_own, own_modules, reloadable_modules
from plybench_import import add_hook, machinery
from plybench_notebook import is_notebook
from plybench_source import Source, is_named_as_search, leads_to_recursion
from plybench_unwind import Abandoned, abandon, contained
from plybench_windows import Windows

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional, Set, Tuple  # noqa: F401

    from plybench_import import Fill  # noqa: F401
    from plybench_rewrite import Watcher  # noqa: F401
    from plybench_source import Function  # noqa: F401

    Statements = List[Tuple[ast.stmt, types.CodeType]]

builtins = sys.modules.get("builtins") or sys.modules["__builtin__"]
finding = importlib.import_module("importlib.util" if machinery else "imp")  # type: Any

GAME_FUNCTIONS = ("getMove", "next_move", "playOneGame", "playNGames")
PYTHON2_NAMES = set(["xrange", "maxint", "has_key", "iteritems", "itervalues", "iterkeys"])
NOTEBOOK_HOSTS = re.compile(r"^Import.*'(google\.colab|IPython|ipywidgets)")
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)

if not hasattr(time, "clock"):  # which Python 3.8 dropped
    vars(time)["clock"] = time.perf_counter


class Keyboard(object):
    """Stands for sys.stdin while files are imported."""

    read = readline = readlines = __iter__ = abandon

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(sys.__stdin__, name)


def find_file(name, folders):
    # type: (str, Any) -> Tuple[str, Dict[str, Any]]
    """Returns the file that Python would import, or "", and what it would put in the module first."""
    if machinery:
        spec = machinery.PathFinder.find_spec(name, folders)
        is_source = spec and isinstance(spec.loader, machinery.SourceFileLoader)
        return (spec.origin, vars(finding.module_from_spec(spec))) if is_source else ("", {})
    try:
        _, path, (_, _, kind) = finding.find_module(name.split(".")[-1], folders)
    except ImportError:
        return "", {}
    if kind == finding.PKG_DIRECTORY:
        return os.path.join(path, "__init__.py"), {"__path__": [path]}
    return path if kind == finding.PY_SOURCE else "", {}


def package_of(path):
    # type: (str) -> Tuple[str, str]
    """Returns the name of the package that a file is in, or "", and the folder that holds that."""
    folder, names = os.path.dirname(path), []  # type: str, List[str]
    while os.path.isfile(os.path.join(folder, "__init__.py")) and os.path.basename(folder):
        folder, name = os.path.split(folder)
        names.insert(0, name)
    return ".".join(names), folder


class Loader(object):
    """Imports a file, and the user's other files that it imports."""

    def __init__(self, path, folders):
        # type: (str, List[str]) -> None
        self.path, self.folders = path, folders
        self.sources = {}  # type: Dict[str, Source]
        self.compiled = {}  # type: Dict[Tuple[str, str], Statements]
        self.watcher = None  # type: Optional[Watcher]
        # modules has the player's own first.
        self.modules = []  # type: List[types.ModuleType]
        self.abandoned = []  # type: List[str]
        # A statement that plays may be abandoned with a move still on its board, so it is not begun again.
        self.plays = set()  # type: Set[Tuple[str, int]]
        self.is_search = {}  # type: Dict[Tuple[str, str], bool]
        self.reads, self.windows = Reads(builtins), Windows()
        self.preloaded = set(sys.modules)
        add_hook(self.locate)
        add_hook(self.windows.locate)

    def files(self):
        # type: () -> List[str]
        """Lists the user's files that loading has taken in, the player's own first."""
        beside = [str(module.__file__) for module in self.modules if os.path.dirname(str(module.__file__)) in self.folders]
        return beside + [path for _, path in own_modules(self.preloaded)] + sorted(self.reads.paths)

    def functions(self):
        # type: () -> List[Function]
        return [function for module in self.modules for function in self.sources[str(module.__file__)].functions]

    def load(self, watcher=None):
        # type: (Optional[Watcher]) -> None
        """Imports everything anew, so that no table or cache is left from before."""
        self.watcher = watcher
        stand_ins = {"input": abandon, "raw_input": abandon}
        usual = dict((name, getattr(builtins, name)) for name in stand_ins if hasattr(builtins, name))
        keyboard, sys.stdin = sys.stdin, Keyboard()
        vars(builtins).update(stand_ins)
        try:
            known = -1
            while known < len(self.plays):
                known = len(self.plays)
                self.import_all()
        finally:
            vars(builtins).pop("raw_input")
            vars(builtins).update(usual)
            sys.stdin = keyboard

    def forget(self):
        # type: () -> None
        for name in [module.__name__ for module in self.modules[:1]] + reloadable_modules(self.preloaded):
            sys.modules.pop(name, None)
        self.modules, self.abandoned = [], []

    def import_all(self):
        # type: () -> None
        self.forget()
        name = os.path.splitext(os.path.basename(self.path))[0]
        name = "player_" + name if name in sys.modules else name
        module = sys.modules[name] = types.ModuleType(name)
        with self.reads:
            self.run(self.path, {"__package__": package_of(self.path)[0] or None} if machinery else {}, module)

    def needs_python2(self):
        # type: () -> bool
        """Tells whether a search would fail here for a name that Python 3 has dropped."""
        codes = [code for statements in self.compiled.values() for _, code in statements]
        for code in codes:
            codes.extend(inner for inner in code.co_consts if isinstance(inner, types.CodeType))
        names = set(name for code in codes for name in code.co_names)
        defined = set(name for module in self.modules for name in vars(module))
        return sys.version_info[0] > 2 and bool(names & PYTHON2_NAMES - defined)

    def locate(self, name, folders):
        # type: (str, Any) -> Optional[Fill]
        path, names = find_file(name, folders)
        if path and os.path.isfile(path) and (is_own(path) or os.path.dirname(path) == self.folders[0]):
            return functools.partial(self.run, os.path.abspath(path), names)
        return None

    def statements_of(self, path):
        # type: (str) -> Statements
        key = (path, self.watcher.purpose if self.watcher else "")
        if key not in self.compiled:
            source = self.sources[path] = self.sources.get(path) or Source(path)
            tree, flags, statements = source.parse(), source.future_flags(), []
            if self.watcher:
                self.watcher.rewrite(tree, path)
            for statement in list(tree.body):
                tree.body = [statement]
                statements.append((statement, compile(tree, path, "exec", flags, True)))
            self.compiled[key] = statements
        return self.compiled[key]

    def run(self, path, names, module):
        # type: (str, Dict[str, Any], types.ModuleType) -> None
        vars(module).update(names, __file__=path, **(self.watcher.hooks() if self.watcher else {}))
        statements = self.statements_of(path)
        self.modules.append(module)
        abandoned_any = False
        for number, (statement, code) in enumerate(statements):
            try:
                if (path, number) not in self.plays:
                    self.execute(code, module, None if isinstance(statement, DEFINITIONS) else (path, number))
                    continue
            except (Abandoned, SystemExit):
                pass
            except Exception:
                # What follows from a game that was not played, from a window that was not opened, or
                # from arguments that were not given, may well fail. A definition must not. A notebook
                # has experiments in any order, and imports of what only its own host has.
                is_excused = abandoned_any or self.windows.used or is_notebook(path) or "argv" in ast.dump(statement)
                if not is_excused or isinstance(statement, DEFINITIONS) and not NOTEBOOK_HOSTS.search(ast.dump(statement)[:100]):
                    raise
            abandoned_any = True
            self.abandoned.append("%s:%d" % (os.path.basename(path), statement.lineno))

    def execute(self, code, module, place):
        # type: (types.CodeType, types.ModuleType, Optional[Tuple[str, int]]) -> None
        """Runs a statement, and looks out for a game if it is given the statement's place."""
        outer, outer_calls = sys.getprofile(), self.windows.calls
        self.windows.calls = 0
        sys.setprofile(functools.partial(self.abandon_games, place) if place else None)
        try:
            contained(code, vars(module))
        finally:
            sys.setprofile(outer)
            self.windows.calls = outer_calls

    def abandon_games(self, place, frame, event, argument):
        # type: (Tuple[str, int], types.FrameType, str, Any) -> None
        if event == "call" and self.is_play(frame.f_code):
            self.plays.add(place)
            abandon()
        if event == "c_call" and argument is time.sleep:
            abandon()

    def is_play(self, code):
        # type: (types.CodeType) -> bool
        key = (code.co_filename, code.co_name)
        if key not in self.is_search:
            likely = code.co_filename in self.sources and is_named_as_search(code.co_name, code.co_varnames[: code.co_argcount])
            self.is_search[key] = likely and leads_to_recursion(code.co_name, self.sources[code.co_filename].functions)
        return self.is_search[key] or code.co_name in GAME_FUNCTIONS
