"""A sampling profiler. Unlike cProfile, it does not make small functions look slow."""

import inspect
import random
import sys
import threading

from plybench_unwind import is_ours

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, Callable, Dict, List, Optional, Tuple  # noqa: F401

PERIOD = 0.002


def method_names(modules):
    # type: (List[types.ModuleType]) -> Dict[types.CodeType, str]
    names = {}
    for module in modules:
        for cls in filter(inspect.isclass, list(vars(module).values())):
            for name, member in vars(cls).items():
                code = getattr(member, "__code__", None)
                if code is not None:
                    names[code] = cls.__name__ + "." + name
    return names


class Sampler(object):
    """Looks at the stack of the thread that made it, while a search is running there."""

    def __init__(self, modules, is_searching):
        # type: (List[types.ModuleType], Callable[[], bool]) -> None
        self.names, self.is_searching = method_names(modules), is_searching
        self.counts = {}  # type: Dict[Tuple[Tuple[str, str, int, int], ...], int]
        self.searcher, self.stopped = threading.current_thread().ident, threading.Event()
        self.thread = threading.Thread(target=self.run)
        # This thread would otherwise wait 5 ms for each turn.
        getattr(sys, "setswitchinterval", lambda seconds: None)(PERIOD / 100)
        self.thread.start()

    def run(self):
        # type: () -> None
        # The first look comes at any time within a period, or a shorter search would never be seen.
        pause = random.Random().uniform(0, PERIOD)  # the shared generator is the player's
        while not self.stopped.wait(pause):
            pause, calls = PERIOD, []
            frame = sys._current_frames().get(self.searcher or 0) if self.is_searching() else None
            while frame is not None and not (is_ours(frame.f_code) and frame.f_code.co_name == "time_call"):
                if not is_ours(frame.f_code):
                    calls.append((self.name_of(frame), frame.f_code.co_filename, frame.f_code.co_firstlineno, frame.f_lineno or 0))
                frame = frame.f_back
            if frame is not None and calls:
                self.counts[tuple(calls)] = self.counts.get(tuple(calls), 0) + 1

    def name_of(self, frame):
        # type: (types.FrameType) -> str
        code = frame.f_code
        if code not in self.names:
            within = getattr(code, "co_qualname", code.co_name).replace(".<locals>", "")
            self.names[code] = within if "." in within else "%s.%s" % (frame.f_globals.get("__name__"), within)
        return self.names[code]

    def stop(self):
        # type: () -> List[Dict[str, Any]]
        """Returns each stack that was seen, the innermost call first, with how often."""
        self.stopped.set()
        self.thread.join()
        fields = ("function", "file", "start", "line")
        return [{"count": count, "calls": [dict(zip(fields, call)) for call in calls[:200]]} for calls, count in self.counts.items()]
