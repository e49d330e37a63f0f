"""Counts a search by its plan, at the cost of a wrapper around each function of its recursion."""

import sys
import threading
import timeit

from plybench_branches import Branches
from plybench_plan import BEFORE, FRONTIER, INSTEAD, OUTSIDE, Plan
from plybench_rewrite import EXPRESSION, Watcher, mark_deepening, mark_loops
from plybench_snapshot import cells_of, fetch
from plybench_successors import successors

MYPY = False
if MYPY:
    import ast  # noqa: F401
    from typing import Any, Callable, Dict, List, Optional, Tuple  # noqa: F401

    from plybench_source import Function  # noqa: F401

    # A Rules gives the number of successors of a board at a ply, if it can. At the root it needs no board.
    Rules = Callable[[Any, int], Optional[int]]

clock = timeit.default_timer
# These stand for a number of successors: no loop has said it, or one has that may stop before it can say.
UNSAID, UNSURE = -1, -2


class Node(object):
    """One that is being searched. It has no __init__, as that would cost as much as all the rest."""

    function, ply, width = OUTSIDE, -1, UNSAID
    # children were visited by a call. The next two are leaves that it looked at itself, in its loop or at the frontier.
    children = looked = frontier = 0
    # last is the successor that it last looked at, and pending how many children it had then, if it may yet search that one.
    last = None  # type: Any
    pending = sys.maxsize
    # These are of the tree below it, and leave out its own children.
    nodes = expanded = held = height = 0


ELSEWHERE = Node()
ELSEWHERE.function = "another thread"


class Searching(threading.local):
    node = ELSEWHERE


class Tally(Watcher):
    def __init__(self, plan, purpose):
        # type: (Plan, str) -> None
        self.plan, self.purpose = plan, purpose
        self.searching, self.lock = Searching(), threading.Lock()
        self.in_first_thread = vars(self.searching)
        self.start(lambda board, ply: None)

    def start(self, rules):
        # type: (Rules) -> None
        self.rules, self.top = rules, Node()
        self.searching.node = self.top
        # These say why there are no counts, or no peak.
        self.unseen = self.no_peak = ""
        # The work of counting, besides that for each node: calls of other wrappers, and seconds.
        self.other_calls, self.spent = 0, 0.0

    def watches(self, function):
        # type: (Function) -> bool
        return function.key in self.plan.looks or any(callee == function.key for _, callee in self.plan.steps)

    def hooks(self):
        # type: () -> Dict[str, Any]
        return dict(Watcher.hooks(self), _plybench_loop=self.loop, _plybench_leaf=self.leaf, _plybench_skip=self.skip, _plybench_again=self.again)

    def rewrite(self, tree, path):
        # type: (ast.Module, str) -> None
        if path in self.plan.visits and not self.plan.moves_late:
            looks = set(line for sites in self.plan.looks.values() for file, line in sites if file == path)
            Branches(self.plan.visits[path], looks).mark(tree)
        if self.plan.revisits:
            mark_deepening(tree, set(self.plan.visits.get(path, ())) | set(self.plan.leads.get(path, ())))
        if path in self.plan.visits or path in self.plan.leads:
            mark_loops(tree, self.plan.visits.get(path, {}), self.plan.leads.get(path, {}))
        Watcher.rewrite(self, tree, path)

    def wrap(self, function, inner):
        # type: (Function, Callable[..., Any]) -> Callable[..., Any]
        self.other_calls += 20  # a nested function is wrapped during the search
        if function.key in self.plan.looks:
            return self.wrap_look(function, inner)
        key, searching = function.key, self.searching
        steppers = frozenset(caller for (caller, callee), is_step in self.plan.steps.items() if callee == key and is_step)

        def counted(*arguments, **keywords):
            # type: (Any, Any) -> Any
            parent = searching.node
            if parent.function not in steppers:
                return self.stay(key, counted if parent is ELSEWHERE else inner, arguments, keywords)
            node = searching.node = Node()
            node.function, node.ply = key, parent.ply + 1
            try:
                return inner(*arguments, **keywords)
            finally:
                searching.node = parent
                parent.children += 1
                if node.children or node.last:
                    self.close(node, parent, (function, inner, arguments, keywords))

        return counted

    def stay(self, key, inner, arguments, keywords):
        # type: (str, Callable[..., Any], Tuple[Any, ...], Dict[str, Any]) -> Any
        """Makes a call that is no step."""
        node = self.searching.node
        if node is ELSEWHERE:
            return self.in_new_thread(inner, arguments, keywords)
        caller, node.function = node.function, key
        self.other_calls += 1
        if (caller, key) not in self.plan.steps:
            self.unseen = "it called its search in a way that it had not when it was first watched"
        try:
            return inner(*arguments, **keywords)
        finally:
            node.function = caller

    def in_new_thread(self, counted, arguments, keywords):
        # type: (Callable[..., Any], Tuple[Any, ...], Dict[str, Any]) -> Any
        """Counts apart, and then adds that to the node at which the first thread waits."""
        waiting, own = self.in_first_thread["node"], Node()
        own.function, own.ply, self.searching.node = waiting.function, waiting.ply, own
        if waiting.ply > 0:  # the first thread is searching too, so it is not known whose child this is
            self.unseen = "it searches in several threads at once"
        elif waiting.ply == 0:
            self.no_peak = "it searches in several threads at once"
        try:
            return counted(*arguments, **keywords)
        finally:
            self.searching.node = ELSEWHERE
            with self.lock:
                for name in ("children", "nodes", "expanded"):
                    setattr(waiting, name, getattr(waiting, name) + getattr(own, name))
                waiting.held, waiting.height = max(waiting.held, own.held), max(waiting.height, own.height)

    def wrap_look(self, function, inner):
        # type: (Function, Callable[..., Any]) -> Callable[..., Any]
        sites, slots = self.plan.looks[function.key], self.plan.slots[function.key]

        def looked(*arguments, **keywords):
            # type: (Any, Any) -> Any
            began, frame, node = clock(), sys._getframe(1), self.searching.node
            how = sites.get((frame.f_code.co_filename, frame.f_lineno))
            if how and node.ply >= 0:
                named = dict(zip(function.parameters, arguments), **keywords)
                note_look(node, [cells_of(fetch(slot, named, inner)) for slot in slots], how)
            self.other_calls, self.spent = self.other_calls + 1, self.spent + clock() - began
            return inner(*arguments, **keywords)

        return looked

    def loop(self, items, each_is_successor, may_stop):
        # type: (Any, bool, bool) -> Any
        node = self.searching.node
        if node.width != UNSAID or node.children:
            node.width = UNSURE
        elif each_is_successor and hasattr(items, "__len__"):
            node.width = len(items)
        elif may_stop:
            node.width = UNSURE
        return items

    def leaf(self, value):
        # type: (Any) -> Any
        node = self.searching.node
        if node.ply >= 0:
            note_look(node, object(), INSTEAD)
        return value

    def skip(self):
        # type: () -> None
        """Takes back the look at a successor that is not to be valued after all."""
        node = self.searching.node
        if node.children == node.pending:
            node.looked, node.pending, node.last = node.looked - 1, sys.maxsize, node.looked > 1

    def again(self):
        # type: () -> None
        """Each iteration has a root of its own, even where one call makes them all."""
        node = self.searching.node
        if node.ply == 0 and (node.children or node.last):
            self.close(node, self.top, (None,) * 4)
            self.top.children += 1
            node.__dict__ = {"function": node.function, "ply": 0}

    def close(self, node, parent, call):
        # type: (Node, Node, Any) -> None
        """Adds a node that was expanded to its parent."""
        children = node.children + node.looked - (node.children > node.pending) or node.frontier
        parent.nodes += node.nodes + children
        parent.expanded += node.expanded + 1
        if self.plan.keeps_tree:
            held = node.nodes + children
        else:
            held = node.held + (node.width if node.width >= 0 else self.width_of(node, children, *call))
        if held > parent.held:
            parent.held = held
        if node.height >= parent.height:
            parent.height = node.height + 1

    def width_of(self, node, children, function, inner, arguments, keywords):
        # type: (Node, int, Function, Any, Tuple[Any, ...], Dict[str, Any]) -> int
        """Returns the successors of a node whose loop did not say, the pruned ones too."""
        if self.no_peak:
            return 0
        began, board = clock(), None
        if self.plan.has_boards and node.ply > 0:
            board = fetch(self.plan.slots[function.key][0], dict(zip(function.parameters, arguments), **keywords), inner)
        width = self.rules(board, node.ply)
        self.spent += clock() - began
        if width is not None and (width >= children or self.plan.revisits):
            return width
        if node.width == UNSURE or self.plan.revisits or self.plan.prunes and node.ply > 0:
            self.no_peak = "it may stop short of a node's last move without having listed them all"
        return children

    def counts(self):
        # type: () -> Dict[str, Any]
        top = self.top
        nodes = top.nodes + top.children
        # A node costs one wrapper. Closing one and marking its loop cost about two more.
        overhead = (nodes + 2 * top.expanded + self.other_calls) * wrapper_seconds() + self.spent
        found = {"nodes": nodes, "expanded": top.expanded, "peak": 1 + top.held, "deepest": top.height}
        return dict(found, unseen=self.unseen, no_peak=self.no_peak, overhead=overhead)


def note_look(node, position, how):
    # type: (Node, Any, str) -> None
    if position == node.last:
        return
    node.last = position
    if how == FRONTIER:
        node.frontier += 1
        return
    node.looked += 1 - (node.children > node.pending)  # the last was searched after all, and is among the children
    node.pending = node.children if how == BEFORE else sys.maxsize


def rules_for(game, stones, turn):
    # type: (str, Any, Any) -> Rules
    movers = "BW" if turn.side == "B" else "WB"
    return lambda board, ply: turn.moves or None if ply == 0 else successors(game, board, stones, turn.width, movers[ply % 2])


WRAPPER_SECONDS = []  # type: List[float]


def wrapper_seconds():
    # type: () -> float
    """Measures what a wrapper costs here, and allows half as much again, as it runs less warm within a search."""
    if not WRAPPER_SECONDS:
        plan, calls = Plan(), 100
        plan.steps[OUTSIDE, EXPRESSION.key] = True
        counted = Tally(plan, "").wrap(EXPRESSION, lambda *arguments: None)
        WRAPPER_SECONDS.append(1.5 * min(timeit.repeat(lambda: counted(0, 0, 0), number=calls, repeat=4)) / calls)
    return WRAPPER_SECONDS[0]
