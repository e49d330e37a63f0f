"""Finds which recorded calls visit a node, and so makes a game tree of a call tree."""

import collections
import gc

from plybench_plan import OUTSIDE, Unseen
from plybench_positions import census
from plybench_snapshot import SCALARS, is_data

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional, Set, Tuple  # noqa: F401

    from plybench_positions import Positions  # noqa: F401
    from plybench_record import Call, CloseRecorder  # noqa: F401

UNCLEAR = "plybench cannot tell which of its calls visit a position"
# A step may now and then leave the board as it was, as a pass does.
LEAST_SHARE_OF_MOVES = 0.7


class NoSearch(Unseen):
    """The recursion goes through no positions, as that of a move generator does not."""


class Node(object):
    def __init__(self, call, parent, run):
        # type: (Call, Optional[Node], CloseRecorder) -> None
        self.call, self.run = call, run
        self.ply = parent.ply + 1 if parent else 0  # type: int
        self.children = []  # type: List[Node]
        # made are the calls that were made for this node, in order, and stays those of them that are watched and are no step.
        self.made = []  # type: List[Call]
        self.stays = []  # type: List[Call]
        if parent:
            parent.children.append(self)

    def branches(self):
        # type: () -> bool
        return len(self.children) > 1 or any(call in self.run.skipped for call in [self.call] + self.stays)


class Tree(object):
    """The nodes of some recorded runs, and the steps that Plan.steps is to have."""

    def __init__(self, runs, positions):
        # type: (List[CloseRecorder], Positions) -> None
        self.runs, self.positions, self.recursion = runs, positions, runs[0].recursion
        pairs = [(call.above(self.recursion), call) for run in runs for call in run.top.below() if call.key in self.recursion]
        self.pairs = [(caller, call) for caller, call in pairs if caller]
        self.steps = self.inner_steps()
        self.visitors = set(callee for (_, callee), is_step in self.steps.items() if is_step)
        self.moves_late = self.is_given_its_move()
        self.add_root_steps()
        self.watched = set(callee for _, callee in self.steps)
        self.nodes = []  # type: List[Node]
        for run in runs:
            self.grow(run)
        self.verify()
        for caller in set(caller for caller, _ in self.steps):  # a branch that was not taken is like those that were
            if all(is_step and callee in self.visitors for (other, callee), is_step in self.steps.items() if other == caller):
                self.steps.update(((caller, callee), True) for callee in self.visitors)

    def inner_steps(self):
        # type: () -> Dict[Tuple[str, str], bool]
        moved = collections.defaultdict(list)  # type: Dict[Tuple[str, str], List[bool]]
        for caller, call in self.pairs:
            if self.positions.of(caller) is None or self.positions.of(call) is None:
                raise NoSearch(UNCLEAR)
            moved[caller.key, call.key].append(self.positions.of(caller) != self.positions.of(call))
        if not any(map(any, moved.values())):
            raise NoSearch(UNCLEAR)
        if any(0 < sum(moves) < LEAST_SHARE_OF_MOVES * len(moves) for moves in moved.values()):
            raise Unseen(UNCLEAR)
        return dict((edge, any(moves)) for edge, moves in moved.items())

    def is_given_its_move(self):
        # type: () -> bool
        """Tells a search that is given its parent's board and a move, by siblings that all have the same board."""
        siblings = collections.defaultdict(list)  # type: Dict[Call, List[Any]]
        for caller, call in self.pairs:
            if caller.key in self.visitors and call.key in self.visitors:
                siblings[caller].append(self.positions.of(call))
        alike = [len(set(group)) == 1 for group in siblings.values() if len(group) > 1]
        return 2 * sum(alike) > len(alike)

    def add_root_steps(self):
        # type: () -> None
        """Finds whether the recursion is entered at the root, or from a loop over the root's moves."""
        loops = self.root_loops()
        watched = self.recursion | loops
        for run in self.runs:
            for call in run.top.below():
                caller = call.above(watched)
                if call.key in watched and caller is None:
                    self.steps[OUTSIDE, call.key] = bool(loops) or call.key in self.visitors
                elif call.key in watched and caller and caller.key not in self.recursion:
                    self.steps[caller.key, call.key] = call.key in self.visitors

    def root_loops(self):
        # type: () -> Set[str]
        """Returns the innermost functions under which the recursion is entered on several positions."""
        entries = [call for run in self.runs for call in run.top.below() if call.key in self.visitors and not call.above(self.visitors)]
        under = collections.defaultdict(set)  # type: Dict[Call, Set[Any]]
        for entry in entries:
            for caller in callers_of(entry):
                under[caller].add(entry if self.moves_late else self.positions.of(entry))
        loops = [call for call in under if len(under[call]) > 1]
        if not loops:  # there may be only one move
            loops = [entry.caller for entry in entries if entry.caller and self.has_moved(entry)]
        return set(call.key for call in loops) - set(caller.key for call in loops for caller in callers_of(call))

    def has_moved(self, entry):
        # type: (Call) -> bool
        caller = entry.caller
        # A board that it can merely see, such as a global blank one, is not the root unless it loops.
        has_root = caller and caller.key and (caller.function.calls_in_a_loop(entry.function) or self.positions.is_passed_a_board(caller))
        given = [census(position) for position in self.positions.given(caller)] if caller and has_root else []
        return bool(self.positions.size and given) and census(self.positions.given(entry)[0]) not in given

    def grow(self, run):
        # type: (CloseRecorder) -> None
        at = {run.top: None}  # type: Dict[Optional[Call], Optional[Node]]
        for call in run.top.below():
            node = at[call] = at[call.caller]
            caller = call.above(self.watched)
            if node:
                node.made.append(call)
            if call.key in self.watched and self.steps.get((caller.key if caller else OUTSIDE, call.key)):
                self.nodes.append(Node(call, node, run))
                at[call] = self.nodes[-1]
            elif call.key in run.own and node:
                node.stays.append(call)

    def verify(self):
        # type: () -> None
        roots = [node for node in self.nodes if node.ply == 0]
        for root in roots:
            repeated = [child for child in root.children if self.positions.of(child.call) == self.positions.of(root.call)]
            if repeated and not self.moves_late:
                raise Unseen(UNCLEAR)
        # A function that always has one successor only hands a position on, in another shape, unless it leaves a loop over moves too soon.
        for key in self.visitors:
            expanded = [node for node in self.nodes if node.call.key == key and node.children]
            if len(expanded) > 8 and not any(node.branches() or self.moves_in_a_loop(node) for node in expanded):
                raise Unseen(UNCLEAR)
        # The root's moves do not grow in number with the cutoff. If they seem to, the search is a loop, and this is its helper.
        first = [root for root in roots if root.run.turn.rows == self.runs[0].turn.rows and root.call.key not in self.recursion and root.children]
        widths = [len(set(self.positions.of(child.call) for child in root.children)) for root in first]
        if widths and max(widths) > 2 * max(width for root, width in zip(first, widths) if root.run is first[-1].run):
            raise NoSearch(UNCLEAR)

    def moves_in_a_loop(self, node):
        # type: (Node) -> bool
        child = node.children[0].call
        return child.caller is node.call and node.call.function.calls_in_a_loop(child.function) and self.has_moved(child)

    def revisits(self):
        # type: () -> bool
        """Tells whether a node may search one successor twice."""
        return not self.moves_late and any(len(set(self.positions.of(child.call) for child in node.children)) < len(node.children) for node in self.nodes)

    def is_kept(self):
        # type: () -> bool
        """Tells whether each node still holds its children, now that the search is over."""
        widest = 0
        for node in self.nodes:
            shared = set(id(value) for child in node.children for value in child.call.arguments.values())
            held = held_by([value for value in node.call.arguments.values() if id(value) not in shared] + [node.call.result])
            children = [objects for objects in (self.objects_of(child, node) for child in node.children) if objects]
            if node.ply > 0 and node.call.after is not None:
                if not all(held & objects for objects in children):
                    return False
                widest = max(widest, len(children))
        return widest > 1

    def objects_of(self, child, parent):
        # type: (Node, Node) -> Set[int]
        """Returns the ids of what may stand for a node in a tree."""
        call = child.call
        names = [slot[0] for slot in self.positions.slots[call.key]] + ["self"]
        things = [call.arguments.get(name) for name in names] + [call.result]
        return set(id(thing) for thing in things if type(thing) not in SCALARS) - set(map(id, parent.call.arguments.values()))

    def height(self, run):
        # type: (CloseRecorder) -> int
        return max([0] + [node.ply for node in self.nodes if node.run is run])


def callers_of(call):
    # type: (Call) -> List[Call]
    found = []
    while call.caller and call.caller.key:
        call = call.caller
        found.append(call)
    return found


def held_by(things):
    # type: (List[Any]) -> Set[int]
    """Returns the ids of what some things lead to in a few steps, as from a node by way of its list of children."""
    found = set()  # type: Set[int]
    for _ in range(4):
        things = [thing for thing in gc.get_referents(*things[:1000]) if type(thing) not in SCALARS and is_data(thing)]
        found.update(map(id, things))
    return found
