"""Finds the leaves that a parent looks at itself, with no recursive call.

They are known by the lines that hand a successor to a function outside the recursion. A line that
does so only to put the moves in order is not one, and nor is any in the evaluation.
"""

import collections

from plybench_plan import BEFORE, FRONTIER, INSTEAD, Unseen

MYPY = False
if MYPY:
    from typing import Dict, List, Set, Tuple  # noqa: F401

    from plybench_record import Call, Site  # noqa: F401
    from plybench_source import Source  # noqa: F401
    from plybench_steps import Node, Tree  # noqa: F401

    # A Look is a function and a line that calls it.
    Look = Tuple[str, Site]


def look_of(call):
    # type: (Call) -> Look
    return call.key, call.site


class Leaves(object):
    def __init__(self, tree, sources, keeps_tree):
        # type: (Tree, Dict[str, Source], bool) -> None
        self.tree, self.sources, self.keeps_tree = tree, sources, keeps_tree
        self.stepping = collections.defaultdict(set)  # type: Dict[str, Set[int]]
        for node in tree.nodes:
            for path, line in (child.call.site for child in node.children):
                self.stepping[path].add(line)

    def find(self, knows_cutoff):
        # type: (bool) -> Dict[Look, str]
        if self.tree.moves_late:
            return {}
        found = self.within_loops()
        if not knows_cutoff and set(self.at_frontier([node for node in self.tree.nodes if not node.children], 1)) - set(found):
            raise Unseen("without a depth, plybench cannot tell its leaves from the boards that its evaluation makes")
        for distance in (1, 2):
            unexplained = [node for node in self.frontier() if knows_cutoff and not set(map(look_of, node.made)) & set(found)]
            found.update((look, FRONTIER) for look in self.at_frontier(unexplained, distance))
        return found

    def frontier(self):
        # type: () -> List[Node]
        """Returns the nodes one ply short of the cutoff, of the runs whose recursion goes no further."""
        short = [run for run in self.tree.runs if self.tree.height(run) == run.turn.depth - 1]
        return [node for node in self.tree.nodes if node.run in short and node.ply == node.run.turn.depth - 1]

    def makes_successors(self, node):
        # type: (Node) -> bool
        positions = self.tree.positions
        seen = [position for call in node.made for position in [positions.of(call)] + positions.returned(call) if position]
        return len(set(seen) - set(positions.given(node.call))) > 1

    def visits(self, node, distance):
        # type: (Node, int) -> Tuple[List[List[Call]], Set[Look]]
        """Groups the calls that were given the same successor in a row, and also returns the looks that visit none."""
        positions, steps = self.tree.positions, set(child.call for child in node.children)
        groups, false = [], set()  # type: List[List[Call]], Set[Look]
        for call in node.made:
            makes_node = call.function.name == "__init__" and not self.keeps_tree
            only_compares = call.function.name in ("__hash__", "__eq__")
            if call not in steps and (call.distance != distance or makes_node or only_compares or positions.of(call) is None):
                continue
            if positions.of(call) in positions.given(node.call):
                false.add(look_of(call))
            elif groups and positions.of(groups[-1][0]) == positions.of(call):
                if steps.intersection(groups[-1]):  # it takes the move back, or stores its value
                    false.add(look_of(call))
                groups[-1].append(call)
            else:
                groups.append([call])
        last = dict((positions.of(group[0]), group) for group in groups)
        false.update(look_of(call) for group in groups if last[positions.of(group[0])] is not group for call in group)
        return groups, false

    def within_loops(self):
        # type: () -> Dict[Look, str]
        """Finds the looks in a loop that also searches, as for a successor that has won or is at the cutoff."""
        found, false = {}, set()  # type: Dict[Look, str], Set[Look]
        for node in self.tree.nodes:
            groups, not_visits = self.visits(node, 1)
            false.update(not_visits)
            for group in groups:
                searched = any(call.distance == 0 for call in group)
                for call in group:
                    path, line = call.site
                    if call.distance and path in self.sources and self.sources[path].share_a_loop(line, self.stepping[path]):
                        found[look_of(call)] = BEFORE if searched else found.get(look_of(call), INSTEAD)
        return dict((look, how) for look, how in found.items() if look not in false)

    def at_frontier(self, nodes, distance):
        # type: (List[Node], int) -> Set[Look]
        found, false = set(), set()  # type: Set[Look], Set[Look]
        for node in nodes:
            groups, not_visits = self.visits(node, distance)
            false.update(not_visits)
            times = collections.Counter(look for group in groups for look in set(map(look_of, group)))
            found.update(look for look in times if times[look] > 1)
        return found - false
