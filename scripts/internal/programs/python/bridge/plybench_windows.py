"""Stands in for the libraries that open windows, so that none opens and none need be installed."""

import ast
import sys

from plybench_source import Source
from plybench_unwind import abandon

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, Dict, List, Optional, Tuple  # noqa: F401

    from plybench_import import Fill  # noqa: F401

LIBRARIES = """pygame pygame_gui pygame_menu pgzrun tkinter Tkinter tkMessageBox tkFont ttk customtkinter turtle
pyglet arcade kivy wx PyQt4 PyQt5 PyQt6 PySide2 PySide6 PySimpleGUI easygui""".split()
# A game's loop calls one of these to wait for its user. Any other loop is known by its many calls.
WAITS = ("event.get", "event.wait", "event.poll", "mainloop", "exec_", "exitonclick")
MOST_CALLS = 2000
OPERATORS = "add sub mul div truediv floordiv mod or and radd rsub rmul rdiv rtruediv rfloordiv rmod ror rand neg getitem enter".split()
CONSTANT_ANSWERS = dict(int=0, index=0, float=0.0, bool=False, nonzero=False, lt=False, le=False, gt=False, ge=False, setitem=None, exit=None)


class Windows(object):
    def __init__(self):
        # type: () -> None
        # calls are those of the statement that is being imported, or None during a search.
        self.calls = None  # type: Optional[int]
        self.used = False

    def locate(self, name, path):
        # type: (str, Any) -> Optional[Fill]
        return self.fill if name.split(".")[0] in LIBRARIES else None

    def fill(self, module):
        # type: (types.ModuleType) -> None
        stand_in = self.stand_in(module.__name__)
        vars(stand_in).update(vars(module), __path__=[])
        sys.modules[module.__name__], self.used = stand_in, True

    def stand_in(self, name):
        # type: (str) -> Any
        made = StandIn()
        vars(made).update(_windows=self, _name=name)
        return made

    def note_call(self, name):
        # type: (str) -> None
        if self.calls is not None:
            self.calls += 1
            if name.endswith(WAITS) or self.calls > MOST_CALLS:
                abandon()


class StandIn(object):
    """Has every attribute, takes every call and does nothing."""

    def __init__(self, *given, **named):
        # type: (Any, Any) -> None
        """Takes anything, as a subclass calls it by way of the stand-in for its base."""

    def __getattr__(self, name):
        # type: (str) -> Any
        if name == "__all__":
            importer = sys._getframe(1)
            while importer.f_back is not None and importer.f_code.co_filename.startswith("<"):  # Python's own importlib
                importer = importer.f_back
            return unbound_names(importer)
        if name.startswith("_"):
            raise AttributeError(name)
        return self._windows.stand_in(self._name + "." + name)

    def __call__(self, *arguments, **keywords):
        # type: (Any, Any) -> StandIn
        self._windows.note_call(self._name)
        return self

    def __iter__(self):
        # type: () -> Any
        return iter(())

    def __mro_entries__(self, bases):
        # type: (Any) -> Tuple[type]
        members = {"__init__": lambda *given, **named: None, "__getattr__": lambda _, name: getattr(self, name)}  # type: Dict[str, Any]
        return (type("Widget", (object,), members),)


def answering(constant):
    # type: (Any) -> Any
    return lambda self, *others: constant


for operator in OPERATORS:
    setattr(StandIn, "__%s__" % operator, lambda self, *others: self)
for operator, answer in CONSTANT_ANSWERS.items():
    setattr(StandIn, "__%s__" % operator, answering(answer))


def unbound_names(frame):
    # type: (types.FrameType) -> List[str]
    """Returns the names that a file can only have from an "import *"."""
    used = set(node.id for node in ast.walk(Source(frame.f_code.co_filename).parse()) if isinstance(node, ast.Name))
    return sorted(used - set(frame.f_globals) - set(frame.f_builtins))
