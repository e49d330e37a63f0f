"""Reads a user's file: its functions, which of them may recur, and its loops."""

import __future__

import ast
import re

from plybench_notebook import code_of, is_notebook

MYPY = False
if MYPY:
    from typing import Any, Dict, FrozenSet, Iterable, Iterator, List, Optional, Set, Tuple  # noqa: F401

    # A Graph has the keys of the functions that each function calls.
    Graph = Dict[str, Set[str]]

FUTURE_FLAGS = sum(set(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names))
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.While) + COMPREHENSIONS
SEARCH_NAME = re.compile("mini?_?max|nega_?(max|scout)|alpha_?beta|^_*(max|min)_?val", re.IGNORECASE)


def name_of(node):
    # type: (Any) -> str
    """Returns the last name in an expression such as self.search, or that of a parameter."""
    return str(getattr(node, "attr", None) or getattr(node, "id", None) or getattr(node, "arg", ""))


def lines_of(node):
    # type: (ast.AST) -> Set[int]
    return set(getattr(inner, "lineno", 0) for inner in ast.walk(node)) - set([0])


def walk_own(node):
    # type: (ast.AST) -> Iterator[ast.AST]
    """Walks below a node, but into no function or class that is defined there."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (ast.FunctionDef, ast.ClassDef)):
            for inner in walk_own(child):
                yield inner


class Function(object):
    """A def, or a lambda that is given a name. Its key is the same in every process."""

    def __init__(self, path, name, owner, node):
        # type: (str, str, str, Any) -> None
        self.path, self.name, self.owner, self.line, self.node = path, name, owner, node.lineno, node
        self.key = "%s:%d:%s" % (path, node.lineno, name)
        self.parameters = [name_of(parameter) for parameter in getattr(node.args, "posonlyargs", []) + node.args.args]
        self.required = self.parameters[: len(self.parameters) - len(node.args.defaults)]
        inside = list(walk_own(node))
        # A generator returns before its work begins, and the wrapper of a decorator serves many functions.
        generates = any(type(inner).__name__ in ("Yield", "YieldFrom") for inner in inside)
        self.can_be_watched = not generates and not (node.args.vararg and len(self.parameters) < 2)
        calls = [inner for inner in inside if isinstance(inner, ast.Call)]
        self.mentions = set(name_of(call.func) for call in calls if not self.calls_base(call))
        self.mentions.update(name_of(keyword.value) for call in calls for keyword in call.keywords if keyword.arg == "key")

    def calls_base(self, call):
        # type: (ast.Call) -> bool
        holder = getattr(call.func, "value", None)
        is_class = name_of(holder)[:1].isupper() and name_of(holder) != self.owner
        return name_of(call.func) == self.name and (is_class or name_of(getattr(holder, "func", None)) == "super")

    def calls_in_a_loop(self, callee):
        # type: (Function) -> bool
        loops = [inner for inner in walk_own(self.node) if isinstance(inner, LOOPS + (ast.Lambda,))]
        return any(name_of(inner) == callee.called_as for loop in loops for inner in ast.walk(loop))

    @property
    def called_as(self):
        # type: () -> str
        return self.owner if self.name == "__init__" else self.name


def is_named_as_search(name, parameters):
    # type: (str, Iterable[str]) -> bool
    return bool(SEARCH_NAME.search(name)) or "alpha" in parameters


def functions_in(node, path, owner=""):
    # type: (ast.AST, str, str) -> Iterator[Tuple[Function, Any]]
    """Yields each function with its def or its assignment."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield Function(path, child.name, owner, child), child
        elif isinstance(child, ast.Assign) and isinstance(child.value, ast.Lambda):
            yield Function(path, name_of(child.targets[0]), owner, child.value), child
        if not isinstance(child, ast.expr):
            for found in functions_in(child, path, child.name if isinstance(child, ast.ClassDef) else ""):
                yield found


class Source(object):
    def __init__(self, path):
        # type: (str) -> None
        with open(path, "rb") as file:
            self.path, self.text = path, file.read()
        if is_notebook(path):
            self.text = code_of(path, self.text)
        self._functions = None  # type: Optional[List[Function]]
        self._loops = None  # type: Optional[List[Set[int]]]

    def parse(self):
        # type: () -> ast.Module
        return ast.parse(self.text, self.path)

    def future_flags(self):
        # type: () -> int
        return int(compile(self.text, self.path, "exec", 0, True).co_flags & FUTURE_FLAGS) if b"__future__" in self.text else 0

    @property
    def functions(self):
        # type: () -> List[Function]
        if self._functions is None:
            self._functions = [function for function, _ in functions_in(self.parse(), self.path)]
        return self._functions

    def share_a_loop(self, line, others):
        # type: (int, Set[int]) -> bool
        if self._loops is None:
            self._loops = [lines_of(node) for node in ast.walk(self.parse()) if isinstance(node, LOOPS)]
        return any(line in loop and loop & others for loop in self._loops)


def graph_by_names(functions):
    # type: (List[Function]) -> Graph
    """Takes a call of a name for one of the caller's own class if there is one, and else for any of that name."""
    named = {}  # type: Dict[str, List[Function]]
    for function in functions:
        named.setdefault(function.called_as, []).append(function)
    graph = {}  # type: Graph
    for caller in functions:
        graph[caller.key] = set()
        for callees in (named.get(name, []) for name in caller.mentions):
            near = [callee for callee in callees if (callee.path, callee.owner) == (caller.path, caller.owner)]
            graph[caller.key].update(callee.key for callee in near or callees)
    return graph


def reached(graph, start):
    # type: (Graph, str) -> Set[str]
    """Returns what a function calls, directly or not."""
    found, waiting = set(), [start]  # type: Set[str], List[str]
    while waiting:
        new = graph.get(waiting.pop(), set()) - found
        found.update(new)
        waiting.extend(new)
    return found


def recursions(graph):
    # type: (Graph) -> Set[FrozenSet[str]]
    """Returns each group of functions that call one another."""
    below = dict((key, reached(graph, key)) for key in graph)
    return set(frozenset(other for other in below[key] if key in below.get(other, ())) for key in graph if key in below[key])


def recursive(functions):
    # type: (List[Function]) -> List[Function]
    keys = set(key for group in recursions(graph_by_names(functions)) for key in group)
    return [function for function in functions if function.key in keys]


def leads_to_recursion(name, functions):
    # type: (str, List[Function]) -> bool
    graph = graph_by_names(functions)
    return any(group & reached(graph, function.key) for group in recursions(graph) for function in functions if function.name == name)
