"""Marks the branches, in a loop over successors, that deal with one without searching it.

A short search seldom comes to a win, and a branch such as "value = 1000" calls nothing that
could be watched. So these are found in the source.
"""

import ast

from plybench_rewrite import around, begin_with
from plybench_source import lines_of, name_of

MYPY = False
if MYPY:
    from typing import Any, List, Set  # noqa: F401

    from plybench_rewrite import Lines  # noqa: F401

EXITS = (ast.Continue, ast.Break, ast.Return)


def lines_in(block):
    # type: (List[Any]) -> Set[int]
    return set(line for statement in block for line in lines_of(statement))


def names_in(nodes):
    # type: (List[Any]) -> Set[str]
    return set(name_of(inner) for node in nodes for inner in ast.walk(node)) - set(["", "_", "self"])


def targets_of(statement):
    # type: (Any) -> Set[str]
    """Names where a statement puts a value."""
    method = getattr(getattr(statement, "value", None), "func", None)
    return names_in([method.value] if isinstance(method, ast.Attribute) and method.attr == "append" else getattr(statement, "targets", []))


class Branches(object):
    """Puts _plybench_leaf where a successor that has been made gets a value, and _plybench_skip where it is passed over as seen."""

    def __init__(self, visits, looks):
        # type: (Lines, Set[int]) -> None
        self.steps, self.looks = set(visits) - looks, looks
        self.searches = set(name for line in self.steps for name in visits[line])

    def mark(self, tree):
        # type: (ast.AST) -> None
        for loop in [node for node in ast.walk(tree) if isinstance(node, ast.For)]:
            is_numbered = name_of(getattr(loop.iter, "func", None)) == "enumerate"
            self.mark_block(loop.body, names_in(getattr(loop.target, "elts", [])[1:] if is_numbered else [loop.target]), False)

    def mark_block(self, block, move, looked):
        # type: (List[Any], Set[str], bool) -> None
        """move has the names whose values come from the loop's. looked says that a look has counted the successor by now."""
        for i, statement in enumerate(block):
            if not lines_in(block[i:]) & self.steps:
                return
            looked = looked or bool(lines_of(statement.test if isinstance(statement, ast.If) else statement) & self.looks)
            if isinstance(statement, ast.If):
                self.mark_if(statement, block[i + 1 :], move, looked)
            elif lines_of(statement) & self.steps:
                if not looked and self.is_made([statement], move):
                    self.mark_choice(statement)
                return
            elif names_in([statement]) & move:
                move = move | targets_of(statement)

    def mark_if(self, statement, rest, move, looked):
        # type: (ast.If, List[Any], Set[str], bool) -> None
        asks_if_in = isinstance(statement.test, ast.Compare) and isinstance(statement.test.ops[0], ast.In)
        if looked and asks_if_in and isinstance(statement.body[0], ast.Continue):
            begin_with("_plybench_skip()", statement.body)
        for branch, other in ((statement.body, statement.orelse), (statement.orelse, statement.body)):
            if lines_in(branch) & self.steps:
                self.mark_block(branch, move, looked)
            elif branch and not looked and (isinstance(branch[-1], EXITS) or not lines_in(rest) & self.steps):
                way = self.way_to_step(other + rest)
                if way and self.is_made(way, move):
                    self.mark_leaf(branch, targets_of(way[-1]) - move, bool(names_in([statement.test]) & move))

    def mark_leaf(self, branch, targets, tests_move):
        # type: (List[Any], Set[str], bool) -> None
        """It is one if it puts a value where the search's would go, or returns one on account of the move."""
        if len(branch) == 1 and isinstance(branch[0], ast.If):
            for inner in filter(None, (branch[0].body, branch[0].orelse)):
                self.mark_leaf(inner, targets, tests_move)
        elif any(targets_of(statement) & targets for statement in branch) or tests_move and isinstance(branch[-1], ast.Return):
            if not lines_in(branch) & self.looks and not names_in(branch) & self.searches:  # the short searches may have missed a step
                begin_with("_plybench_leaf(0)", branch)

    def mark_choice(self, step):
        # type: (ast.stmt) -> None
        for choice in [node for node in ast.walk(step) if isinstance(node, ast.IfExp) and names_in([node]) & self.searches]:
            for arm in ("body", "orelse"):
                if not names_in([getattr(choice, arm), choice.test]) & self.searches:
                    setattr(choice, arm, around("_plybench_leaf(0)", getattr(choice, arm)))

    def way_to_step(self, block):
        # type: (List[Any]) -> List[Any]
        """Returns the statements that lead to the first that searches, and that one."""
        way = []  # type: List[Any]
        for statement in block:
            if lines_of(statement) & self.steps:
                last = self.way_to_step(statement.body) or self.way_to_step(statement.orelse) if isinstance(statement, ast.If) else [statement]
                return way + last if last else []
            if not any(isinstance(inner, EXITS) for inner in ast.walk(statement)):
                way.append(statement)
        return []

    def is_made(self, way, move):
        # type: (List[Any], Set[str]) -> bool
        """Tells whether the successor is there already, as nothing more is done with the move on the way to the search."""
        calls = [node for node in ast.walk(way[-1]) if isinstance(node, ast.Call) and name_of(node.func) in self.searches]
        given = [part for call in calls for part in [call.func] + call.args + [keyword.value for keyword in call.keywords]]
        worked_out = [inner for part in given for inner in ast.walk(part) if isinstance(inner, (ast.Call, ast.BinOp))]
        return bool(calls) and not hasattr(way[-1], "body") and not names_in(way[:-1] + worked_out) & move
