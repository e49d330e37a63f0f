"""Counts the boards that a search makes, by wrapping every nextBoard."""

import functools
import inspect
import itertools
import os
import sys
import threading

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, Callable, List, Optional  # noqa: F401


class ThreadState(threading.local):
    # A subclass's nextBoard may call that of its base, which makes no second board.
    inside = False


class Counter(object):
    def __init__(self):
        # type: () -> None
        self.reset()
        # watcher is given the arguments and the result of each call.
        self.watcher = None  # type: Optional[Callable[[List[Any], Any], None]]

    def reset(self):
        # type: () -> None
        # Unlike "+= 1", the step of a count cannot be lost between two threads.
        self.tally, self.thread = itertools.count(), ThreadState()

    def boards(self):
        # type: () -> int
        """Returns how many were made since the reset. It takes a step of the count, so ask only once."""
        return next(self.tally)

    def wrap_all(self, modules):
        # type: (List[types.ModuleType]) -> None
        holders = set(modules)  # type: Any
        for module in modules:
            for cls in filter(inspect.isclass, list(vars(module).values())):
                holders.update(inspect.getmro(cls))
        for holder in holders:
            function = vars(holder).get("nextBoard")
            # A class from a package outlives the user's modules, and is wrapped already.
            if inspect.isfunction(function) and not hasattr(function, "counted"):
                setattr(holder, "nextBoard", self.wrap(function))  # noqa: B010

    def wrap(self, function):
        # type: (Callable[..., Any]) -> Callable[..., Any]
        def nextBoard(*arguments, **keywords):
            # type: (Any, Any) -> Any
            thread = self.thread
            if thread.inside:
                return function(*arguments, **keywords)
            thread.inside = True
            try:
                board = function(*arguments, **keywords)
            finally:
                thread.inside = False
            next(self.tally)
            if self.watcher is not None:
                self.watcher(list(arguments) + list(keywords.values()), board)
            return board

        nextBoard.counted = function  # type: ignore[attr-defined]
        return nextBoard


# Every way to start a process comes down to one of these, by module.
PROCESS_STARTERS = {
    "os": ("fork", "forkpty", "system", "popen", "posix_spawn", "posix_spawnp", "spawnv", "spawnve"),
    "_posixsubprocess": ("fork_exec",),
    "_winapi": ("CreateProcess",),
    "subprocess": ("_fork_exec",),
}


class Processes(object):
    """Notices that a search may have made boards in another process, where they are not counted."""

    def __init__(self):
        # type: () -> None
        self.ever_started, self.at_work = False, False
        for module_name, names in PROCESS_STARTERS.items():
            # If subprocess is not loaded yet, it will take what is wrapped here.
            if module_name != "subprocess":
                try:
                    __import__(module_name)
                except ImportError:
                    continue
            module = sys.modules.get(module_name)
            for name in names:
                if callable(getattr(module, name, None)):
                    setattr(module, name, self.wrap(getattr(module, name)))

    def wrap(self, start):
        # type: (Callable[..., Any]) -> Callable[..., Any]
        def noted(*arguments, **keywords):
            # type: (Any, Any) -> Any
            self.ever_started = self.at_work = True
            return start(*arguments, **keywords)

        # A partial, like the built-in function, does not turn into a method in a class that holds it.
        return functools.partial(noted)

    def reset(self):
        # type: () -> None
        """Begins a search. A pool that was made before it is still there to be given work."""
        self.at_work = self.ever_started and has_children()


def has_children():
    # type: () -> bool
    """Tells whether this process may have any. It waits for none, as that is for the user's code to do."""
    if not hasattr(os, "waitid"):
        return "multiprocessing" in sys.modules or "subprocess" in sys.modules
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except OSError:
        return False
    return True
