"""Records the calls of a short search, for plybench_scout to make sense of."""

import sys
import threading

from plybench_rewrite import Watcher
from plybench_snapshot import snapshot, surroundings
from plybench_unwind import abandon

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, FrozenSet, Iterator, List, Optional, Set, Tuple  # noqa: F401

    from plybench_search import Turn  # noqa: F401
    from plybench_snapshot import Snapshot  # noqa: F401
    from plybench_source import Function  # noqa: F401

    # A Site is a file and a line.
    Site = Tuple[str, int]


class Call(object):
    """One call, with those that it made. The top of a run is a Call of no function."""

    # before and after are snapshots. after is None if it did not return.
    before = {}  # type: Snapshot
    after = None  # type: Optional[Snapshot]
    arguments = {}  # type: Dict[str, Any]
    result = None  # type: Any
    site = ("", 0)  # type: Site
    # distance is how many calls it is below the search's own functions.
    distance = 0

    def __init__(self, function, caller):
        # type: (Any, Optional[Call]) -> None
        self.function, self.caller = function, caller  # type: Function, Optional[Call]
        self.key = function.key if function else ""  # type: str
        self.calls = []  # type: List[Call]
        if caller:
            caller.calls.append(self)

    def below(self):
        # type: () -> Iterator[Call]
        """Yields every call under this one, in the order in which they began."""
        waiting = self.calls[::-1]
        while waiting:
            call = waiting.pop()
            waiting.extend(call.calls[::-1])
            yield call

    def above(self, keys):
        # type: (Any) -> Optional[Call]
        """Returns the nearest caller whose function is among keys."""
        call = self.caller
        while call and call.key not in keys:
            call = call.caller
        return call


class Running(threading.local):
    call = None  # type: Optional[Call]


class Recorder(Watcher):
    """Records which function calls which, until it has seen enough."""

    purpose, most_calls = "record", 20000

    def __init__(self, turn):
        # type: (Turn) -> None
        self.turn, self.top, self.count = turn, Call(None, None), 0
        self.running = Running()
        self.in_first_thread = vars(self.running)

    def start(self):
        # type: () -> None
        self.running.call = self.top

    def watches(self, function):
        # type: (Function) -> bool
        return True

    def wrap(self, function, inner):
        # type: (Function, Callable[..., Any]) -> Callable[..., Any]
        running = self.running

        def recorded(*arguments, **keywords):
            # type: (Any, Any) -> Any
            own = running.call
            caller = own or self.in_first_thread.get("call")  # a new thread works for the first
            if caller is None:
                return inner(*arguments, **keywords)
            try:
                return self.record(function, inner, caller, arguments, keywords)
            finally:
                running.call = own

        return recorded

    def begin(self, function, caller):
        # type: (Function, Call) -> Call
        self.count += 1
        if self.count > self.most_calls:
            abandon()
        call = self.running.call = Call(function, caller)
        return call

    def record(self, function, inner, caller, arguments, keywords):
        # type: (Function, Callable[..., Any], Call, Tuple[Any, ...], Dict[str, Any]) -> Any
        self.begin(function, caller)
        return inner(*arguments, **keywords)


# UNRECORDED stands for any call that is too far from the search to matter.
UNRECORDED = Call(None, None)
UNRECORDED.distance = sys.maxsize


class CloseRecorder(Recorder):
    """Records what one recursion, its callers and its nearest helpers are given.

    To come quickly to the end of even a large search, it follows only the first few recursive
    calls of each call. The others get the result of the last that was followed.
    """

    most_calls, most_helpers = 4000, 60

    def __init__(self, turn, recursion, callers, reach):
        # type: (Turn, FrozenSet[str], Set[str], int) -> None
        Recorder.__init__(self, turn)
        self.recursion, self.own, self.reach = recursion, callers | recursion, reach
        self.followed = 0
        # skipped are the calls of which some recursive calls were not followed.
        self.skipped = set()  # type: Set[Call]

    def record(self, function, inner, caller, arguments, keywords):
        # type: (Function, Callable[..., Any], Call, Tuple[Any, ...], Dict[str, Any]) -> Any
        is_own = function.key in self.own
        if caller is UNRECORDED or not is_own and (caller.distance >= self.reach or len(caller.calls) > self.most_helpers):
            self.running.call = UNRECORDED
            return inner(*arguments, **keywords)
        if function.key in self.recursion and caller.key in self.recursion:
            earlier = [call for call in caller.calls if call.key == function.key and call.after is not None]
            if len(earlier) >= (3 if self.followed < 40 else 1):
                self.skipped.add(caller)
                return earlier[-1].result
            self.followed += 1
        call, frame = self.begin(function, caller), sys._getframe(2)
        call.site, call.distance = (frame.f_code.co_filename, frame.f_lineno), 0 if is_own else caller.distance + 1
        call.arguments = dict(zip(function.parameters, arguments), **keywords)
        call.before = self.look(call, inner)
        call.result = inner(*arguments, **keywords)
        call.after = self.look(call, inner) if function.key in self.recursion else {}
        return call.result

    def look(self, call, inner):
        # type: (Call, Any) -> Snapshot
        self.running.call = UNRECORDED  # as a snapshot may run the user's __hash__
        try:
            return snapshot(call.arguments, surroundings(inner))
        finally:
            self.running.call = call
