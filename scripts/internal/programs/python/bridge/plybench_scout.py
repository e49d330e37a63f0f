"""Watches a few short searches closely, to make the plan by which long ones are counted.

First it sees which functions recur. Then it records what each of those recursions is given,
and takes the outermost that goes from position to position.
"""

import collections

from plybench_leaves import Leaves, look_of
from plybench_plan import Plan, Unseen
from plybench_positions import Positions
from plybench_record import CloseRecorder, Recorder
from plybench_source import graph_by_names, reached, recursions
from plybench_steps import NoSearch, Tree

MYPY = False
if MYPY:
    from typing import Callable, Dict, FrozenSet, List, Set  # noqa: F401

    from plybench_record import Call  # noqa: F401
    from plybench_rewrite import Lines  # noqa: F401
    from plybench_search import Turn  # noqa: F401
    from plybench_source import Graph, Source  # noqa: F401

# The cutoffs for each side's turn. At 4 even a pair of functions recurs, and each cutoff may have code of its own.
CUTOFFS = ((4, 3, 2, 1), (3, 1))
# A recursion with less than this share of the calls is not the search.
LEAST_SHARE = 0.02
BOUNDS = (("alpha", "beta"), ("a", "b"))


class Scout(object):
    def __init__(self, play, turns, takes_depth, sources):
        # type: (Callable[[Recorder], None], List[Turn], bool, Dict[str, Source]) -> None
        """play imports the program for a recorder, and searches the recorder's turn."""
        self.play, self.takes_depth, self.sources = play, takes_depth, sources
        self.turns = [turn.at_depth(depth) for turn, depths in zip(turns, CUTOFFS) for depth in (depths if takes_depth else depths[:1])]
        self.graph = collections.defaultdict(set)  # type: Graph
        self.calls = []  # type: List[Call]
        for turn, depths in zip(turns, CUTOFFS):
            recorder = Recorder(turn.at_depth(depths[0]))
            play(recorder)
            self.calls.extend(recorder.top.below())
        for call in self.calls:
            self.graph[call.caller.key if call.caller else ""].add(call.key)

    def plan(self):
        # type: () -> Plan
        for candidates in self.candidates():
            trees = []
            for recursion in candidates:
                try:
                    trees.append(self.tree_of(recursion, 1))
                except NoSearch:
                    continue
                if trees[0].is_kept():  # whatever comes next only walks this tree
                    break
            trees = [tree for tree in trees if tree.positions.size] or trees
            if len(trees) > 1:
                raise Unseen("it has more than one recursion that searches")
            if trees:
                return self.plan_of(trees[0])
        raise Unseen("no function of it was seen to call itself on another position")

    def candidates(self):
        # type: () -> List[List[FrozenSet[str]]]
        """Groups the recursions, the outermost first. Last come those that the code has, and that stopped too soon to show."""
        seen = recursions(self.graph)
        written = recursions(graph_by_names(list(dict((call.key, call.function) for call in self.calls).values()))) - seen
        first = dict((call.key, number) for number, call in reversed(list(enumerate(self.calls))))
        # The root's moves alone may take all the calls that are recorded, before its partner is ever called.
        every = recursions(graph_by_names([function for source in self.sources.values() for function in source.functions]))
        written.update([keys for keys in every if keys.intersection(first) and not any(keys & other for other in seen | written)])
        ranks = collections.defaultdict(list)  # type: Dict[int, List[FrozenSet[str]]]
        for recursion in sorted(seen | written, key=lambda keys: min(first[key] for key in keys if key in first)):
            if self.work_of(recursion) >= LEAST_SHARE * len(self.calls):
                outer = [other for other in seen | written if not other & recursion and any(recursion & reached(self.graph, key) for key in other)]
                ranks[2 * len(outer) + (recursion in written)].append(recursion)
        return [ranks[rank] for rank in sorted(ranks)]

    def work_of(self, recursion):
        # type: (FrozenSet[str]) -> int
        within = set()  # type: Set[Call]
        for call in self.calls:
            if call.key in recursion or call.caller in within:
                within.add(call)
        return len(within)

    def tree_of(self, recursion, reach):
        # type: (FrozenSet[str], int) -> Tree
        callers = set(key for key in self.graph if recursion & reached(self.graph, key))
        runs = [CloseRecorder(turn, recursion, callers, reach) for turn in self.turns]
        for run in runs:
            self.play(run)
        return Tree(runs, Positions(runs))

    def plan_of(self, tree):
        # type: (Tree) -> Plan
        plan = Plan()
        plan.keeps_tree = tree.is_kept()
        leaves = Leaves(tree, self.sources, plan.keeps_tree)
        looks = leaves.find(self.takes_depth)
        if self.takes_depth and not looks and any(node.ply > 0 for node in leaves.frontier()):  # a helper may search the last ply
            tree = self.tree_of(tree.recursion, 2)
            leaves = Leaves(tree, self.sources, plan.keeps_tree)
            looks = leaves.find(True)
            if not looks and any(map(leaves.makes_successors, leaves.frontier())):
                raise Unseen("plybench cannot tell whether it visits the boards that it makes at its last ply")
        for (key, site), how in looks.items():
            plan.looks.setdefault(key, {})[site] = how
        plan.steps, plan.slots = tree.steps, dict(item for item in tree.positions.slots.items() if item[0] in tree.visitors or item[0] in plan.looks)
        plan.has_boards, plan.revisits = bool(tree.positions.size) and not tree.moves_late, tree.revisits()
        plan.moves_late = tree.moves_late
        plan.prunes = any(set(pair) <= set(node.call.function.parameters) for node in tree.nodes for pair in BOUNDS)
        for node in tree.nodes:
            note_lines(plan.visits, [child.call for child in node.children] + [call for call in node.made if look_of(call) in looks])
            note_lines(plan.leads, node.stays)
        return plan


def note_lines(files, calls):
    # type: (Dict[str, Lines], List[Call]) -> None
    for call in calls:
        names = files.setdefault(call.site[0], {}).setdefault(call.site[1], [])
        if call.function.called_as not in names:
            names.append(call.function.called_as)
