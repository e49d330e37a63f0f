"""Imports a user's files without letting them play a game or wait for input.

Each top-level statement is run by itself. One that starts a game, reads the keyboard
or exits is abandoned, and the file goes on with the next.
"""

import __future__

import ast
import os
import sys
import types

from plybench_files import Reads, own_modules, reloadable_modules

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, NoReturn, Optional, Tuple  # noqa: F401

builtins = sys.modules.get("builtins") or sys.modules["__builtin__"]

GAME_FUNCTIONS = ("getMove", "playOneGame", "playNGames")
PYTHON2_NAMES = set(["xrange", "maxint", "has_key", "iteritems", "itervalues", "iterkeys"])
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)
FUTURE_FLAGS = sum(set(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names))


class Abandoned(BaseException):
    """Ends a statement. It is no Exception, so that the usual handlers let it pass."""


def unwind(error):
    # type: (BaseException) -> NoReturn
    """Raises error, and raises it again from within a bare "except:" that catches it."""

    def again(frame, event, argument):
        # type: (types.FrameType, str, Any) -> Any
        if event == "line":
            raise error
        return again

    frame = sys._getframe()  # type: Optional[types.FrameType]
    while frame is not None:
        if not is_ours(frame.f_code):
            frame.f_trace = again
        frame = frame.f_back
    sys.settrace(lambda frame, event, argument: None)
    raise error


def is_ours(code):
    # type: (types.CodeType) -> bool
    return code.co_filename.startswith("<plybench_")


def abandon(*arguments):
    # type: (Any) -> NoReturn
    unwind(Abandoned())


def abandon_games(frame, event, argument):
    # type: (types.FrameType, str, Any) -> None
    if event == "call" and frame.f_code.co_name in GAME_FUNCTIONS:
        abandon()


class Keyboard(object):
    """Stands for sys.stdin while files are imported."""

    read = readline = readlines = __iter__ = abandon

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(sys.__stdin__, name)


def statements_of(path):
    # type: (str) -> List[Tuple[ast.stmt, types.CodeType]]
    with open(path, "rb") as file:
        source = file.read()
    flags = compile(source, path, "exec", 0, True).co_flags & FUTURE_FLAGS
    tree = ast.parse(source, path)
    statements = []
    for statement in list(tree.body):
        tree.body = [statement]
        statements.append((statement, compile(tree, path, "exec", flags, True)))
    return statements


class Loader(object):
    """Imports a file, and the user's other files that it imports."""

    def __init__(self, path, folders):
        # type: (str, List[str]) -> None
        self.path, self.folders = path, folders
        self.compiled = {}  # type: Dict[str, List[Tuple[ast.stmt, types.CodeType]]]
        self.modules = []  # type: List[types.ModuleType]
        self.abandoned = []  # type: List[str]
        self.usual_import = builtins.__import__
        self.reads = Reads(builtins)
        self.preloaded = set(sys.modules)

    @property
    def imported(self):
        # type: () -> List[str]
        """Names all of the user's modules that are loaded, among them those that Python found by itself."""
        return reloadable_modules(self.preloaded)

    def files(self):
        # type: () -> List[str]
        """Lists the user's files that loading has taken in, the player's own first."""
        return [str(module.__file__) for module in self.modules] + [path for _, path in own_modules(self.preloaded)] + sorted(self.reads.paths)

    def load(self):
        # type: () -> types.ModuleType
        """Imports everything anew, so that no table or cache is left from before."""
        for name in [module.__name__ for module in self.modules] + self.imported:
            sys.modules.pop(name, None)
        self.modules, self.abandoned = [], []
        stand_ins = {"__import__": self.import_neighbour, "input": abandon, "raw_input": abandon}
        usual = dict((name, getattr(builtins, name)) for name in stand_ins if hasattr(builtins, name))
        keyboard, sys.stdin = sys.stdin, Keyboard()
        vars(builtins).update(stand_ins)
        try:
            name = os.path.splitext(os.path.basename(self.path))[0]
            with self.reads:
                return self.run("player_" + name if name in sys.modules else name, self.path)
        finally:
            vars(builtins).pop("raw_input")
            vars(builtins).update(usual)
            sys.stdin = keyboard

    def needs_python2(self):
        # type: () -> bool
        """Tells whether a search would fail here for a name that Python 3 has dropped."""
        codes = [code for statements in self.compiled.values() for _, code in statements]
        for code in codes:
            codes.extend(inner for inner in code.co_consts if isinstance(inner, types.CodeType))
        names = set(name for code in codes for name in code.co_names)
        defined = set(name for module in self.modules for name in vars(module))
        return sys.version_info[0] > 2 and bool(names & PYTHON2_NAMES - defined)

    def import_neighbour(self, name, *arguments, **keywords):
        # type: (str, Any, Any) -> Any
        if name not in sys.modules and name not in sys.builtin_module_names:
            paths = [os.path.join(folder, name + ".py") for folder in self.folders]
            for path in [path for path in paths if os.path.isfile(path)][:1]:
                self.run(name, path)
        return self.usual_import(name, *arguments, **keywords)

    def run(self, name, path):
        # type: (str, str) -> types.ModuleType
        if path not in self.compiled:
            self.compiled[path] = statements_of(path)
        module = sys.modules[name] = types.ModuleType(name)
        module.__file__ = path
        self.modules.append(module)
        abandoned_any = False
        for statement, code in self.compiled[path]:
            try:
                execute(code, module, watched=not isinstance(statement, DEFINITIONS))
                continue
            except (Abandoned, SystemExit):
                pass
            except Exception:
                # What follows from a game that was not played, or from arguments that were
                # not given, may well fail. A definition must not.
                if isinstance(statement, DEFINITIONS) or not (abandoned_any or "argv" in ast.dump(statement)):
                    raise
            abandoned_any = True
            self.abandoned.append("%s:%d" % (os.path.basename(path), statement.lineno))
        return module


def execute(code, module, watched):
    # type: (types.CodeType, types.ModuleType, bool) -> None
    outer = sys.getprofile()
    sys.setprofile(abandon_games if watched else outer)
    try:
        eval(code, vars(module))
    finally:
        sys.settrace(None)
        sys.setprofile(outer)
