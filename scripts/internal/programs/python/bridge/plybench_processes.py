"""Notices that a search may do some of its work in other processes, where it cannot be watched."""

import functools
import os
import sys

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401

# Every way to start a process comes down to one of these, by module.
PROCESS_STARTERS = {
    "os": ("fork", "forkpty", "system", "popen", "posix_spawn", "posix_spawnp", "spawnv", "spawnve"),
    "_posixsubprocess": ("fork_exec",),
    "_winapi": ("CreateProcess",),
    "subprocess": ("_fork_exec",),
}


class Processes(object):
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
