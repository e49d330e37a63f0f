"""Sees how far a search looks, from the boards that it makes.

An evaluation may make boards too. So a board past the cutoff is put down to the search
only if the lines of code that made it also made one of its ancestors within the cutoff.
"""

import sys

from plybench_load import is_ours

MYPY = False
if MYPY:
    import types  # noqa: F401
    from typing import Any, Dict, List, Optional, Tuple  # noqa: F401

    from plybench_count import Counter  # noqa: F401

    Calls = Tuple[Tuple[types.CodeType, int], ...]

# These functions of konane.py are called far too often to look at.
CELL_TESTS = ("contains", "check", "valid", "opponent")


def text_of(thing, size):
    # type: (Any, int) -> Optional[str]
    """Returns the cells of a board, and None for anything else."""
    if not isinstance(thing, (list, tuple)) or len(thing) != size:
        return None
    try:
        text = "".join(["".join(row) for row in thing])
    except TypeError:
        return None
    return text if len(text) == size * size else None


def calls_so_far():
    # type: () -> Calls
    """Returns the lines of the user's that are being run, the innermost first."""
    calls = []
    frame = sys._getframe()  # type: Optional[types.FrameType]
    while frame is not None:
        if not is_ours(frame.f_code):
            calls.append((frame.f_code, frame.f_lineno))
        frame = frame.f_back
    return tuple(calls)


def last_ply_of(calls):
    # type: (Calls) -> Optional[Calls]
    """Returns the calls within the innermost turn of a recursion, or None if there is none."""
    codes = [code for code, _ in calls]
    for i, code in enumerate(codes):
        if code in codes[i + 1 :]:
            return calls[: i + 1]
    return None


class Node(object):
    __slots__ = ("calls", "parent", "ply", "text")

    def __init__(self, text, parent, calls):
        # type: (Optional[str], Optional[Node], Calls) -> None
        self.text, self.parent, self.calls = text, parent, calls
        self.ply = parent.ply + 1 if parent else 0  # type: int

    def repeats_an_ancestor(self):
        # type: () -> bool
        own, ancestor = last_ply_of(self.calls), self.parent
        while own and ancestor:
            if ancestor.calls[: len(own)] == own:
                return True
            ancestor = ancestor.parent
        return False


class Tracer(object):
    def __init__(self, board, cutoff, counter):
        # type: (List[List[str]], int, Counter) -> None
        self.size, self.cutoff, self.counter = len(board), cutoff, counter
        root = Node(text_of(board, self.size), None, ())
        # A board that is a copy is taken for the latest one like it.
        self.by_id, self.by_text = {id(board): root}, {root.text: root}
        self.shared = {}  # type: Dict[Calls, Calls]
        self.deepest, self.unseen = 0, False
        self.past, self.past_by_search = 0, 0

    def find(self, things):
        # type: (List[Any]) -> Optional[Node]
        """Returns the node of the first board among things."""
        for thing in things:
            text = text_of(thing, self.size)
            if text is not None:
                node = self.by_id.get(id(thing))
                node = node if node and node.text == text else self.by_text.get(text)
                self.unseen = self.unseen or node is None
                return node
        return None

    def made(self, arguments, board):
        # type: (List[Any], Any) -> None
        parent, text = self.find(arguments), text_of(board, self.size)
        if parent is None or text is None:
            self.unseen = True
            return
        calls = calls_so_far()
        node = self.by_id[id(board)] = self.by_text[text] = Node(text, parent, self.shared.setdefault(calls, calls))
        self.deepest = max(self.deepest, node.ply)
        if node.ply == self.cutoff + 1:
            self.past += 1
            self.past_by_search += node.repeats_an_ancestor()

    def look_for_unseen(self, frame, event, argument):
        # type: (types.FrameType, str, Any) -> None
        """Is for sys.setprofile. It notes a function that is given a board which nextBoard did not make."""
        code = frame.f_code
        if event != "call" or self.counter.thread.inside or self.unseen or code.co_name in CELL_TESTS or is_ours(code):
            return
        if frame.f_back is not None and not is_ours(frame.f_back.f_code):
            self.find([frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]])

    def reach(self):
        # type: () -> Dict[str, Any]
        # A share is asked for, since a copy may now and then be taken for the wrong board.
        return {"deepest": self.deepest, "unseen": self.unseen, "past_cutoff": 4 * self.past_by_search > self.past}
