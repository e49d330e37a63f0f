"""Puts a watcher's hooks into a user's code as it is compiled: around functions, and on the loops over successors."""

import ast
import functools

from plybench_parameters import role_of
from plybench_source import COMPREHENSIONS, LOOPS, Function, functions_in, lines_of, name_of, walk_own

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Set  # noqa: F401

    # Lines has the names of the functions that are called on each line of a file.
    Lines = Dict[int, List[str]]

# FUNCTIONS are those that have been given a hook, which names one by its index.
FUNCTIONS = []  # type: List[Function]
EXPRESSION = Function("", "call", "", ast.parse("lambda: 0", mode="eval").body)
SAME_LENGTH = ("enumerate", "reversed", "zip", "iter")
READ_TO_THE_END = ("max", "min", "sum", "list", "tuple", "sorted")


class Watcher(object):
    # Watchers of the same purpose can share compiled code.
    purpose = ""

    def watches(self, function):
        # type: (Function) -> bool
        raise NotImplementedError

    def wrap(self, function, inner):
        # type: (Function, Callable[..., Any]) -> Callable[..., Any]
        raise NotImplementedError

    def hooks(self):
        # type: () -> Dict[str, Any]
        """Returns the names that rewritten code needs."""
        return {"_plybench_watch": lambda index: functools.partial(self.decorate, FUNCTIONS[index])}

    def rewrite(self, tree, path):
        # type: (ast.Module, str) -> None
        for function, node in list(functions_in(tree, path)):
            if function.can_be_watched and self.watches(function):
                FUNCTIONS.append(function)
                hook = "_plybench_watch(%d)" % (len(FUNCTIONS) - 1)
                if isinstance(node, ast.FunctionDef):  # outermost, so that a call which a cache answers is seen
                    node.decorator_list.insert(0, expression(hook, (node.decorator_list + [node])[0]))
                else:
                    node.value = around(hook + "(0)", node.value)

    def decorate(self, function, inner):
        # type: (Function, Any) -> Any
        if isinstance(inner, (staticmethod, classmethod)):
            return type(inner)(self.decorate(function, inner.__func__))
        if not callable(inner):  # a property
            return inner
        outer = self.wrap(function, inner)  # type: Any
        functools.update_wrapper(outer, inner, [name for name in functools.WRAPPER_ASSIGNMENTS if hasattr(inner, name)])
        vars(outer).update((name, getattr(inner, name)) for name in ("cache_clear", "cache_info") if hasattr(inner, name))
        outer.__wrapped__ = inner
        return outer


def expression(text, place):
    # type: (str, ast.AST) -> Any
    tree = ast.parse(text, mode="eval").body
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree


def around(call, first):
    # type: (str, ast.AST) -> Any
    """Returns a call with its first argument replaced."""
    tree = expression(call, first)
    tree.args[0] = first
    return tree


def begin_with(hook, block):
    # type: (str, List[Any]) -> None
    block.insert(0, ast.copy_location(ast.Expr(expression(hook, block[0])), block[0]))


def mark_deepening(tree, lines):
    # type: (ast.AST, Set[int]) -> None
    """Has a loop that sets a depth, and holds another over the moves, call _plybench_again at each pass."""
    for loop in [node for node in ast.walk(tree) if isinstance(node, (ast.For, ast.While))]:
        moves = [inner for statement in loop.body for inner in ast.walk(statement) if isinstance(inner, LOOPS + (ast.Lambda,)) and lines_of(inner) & lines]
        counters = [getattr(node, "target", None) for node in [loop] + loop.body]  # of a for, or of a +=
        if moves and any(role_of(name_of(counter)) == "depth" for counter in counters):
            begin_with("_plybench_again()", loop.body)


def mark_loops(node, visits, leads):
    # type: (ast.AST, Lines, Lines) -> None
    """Has each loop over successors call _plybench_loop(what it goes through, whether each is a successor, whether it may stop early).

    visits are the lines that visit a successor, and leads those that call a helper which may.
    """
    either = dict(list(leads.items()) + list(visits.items()))
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.For, ast.While)) and any(lines_of(statement) & set(either) for statement in child.body):
            stops = any(type(inner).__name__ in ("Break", "Return", "Raise", "Yield") for inner in walk_own(child))
            if isinstance(child, ast.While):
                child.test = around("_plybench_loop(0, False, True)", child.test)
            else:
                mark(child, always_visits(child.body, set(visits)), stops)
        elif isinstance(child, COMPREHENSIONS) and calls_any(child, either):
            first = child.generators[0]
            stops = isinstance(child, ast.GeneratorExp) and name_of(getattr(node, "func", None)) not in READ_TO_THE_END
            mark(first, len(child.generators) == 1 and not first.ifs and calls_any(child, visits), stops)
        else:
            mark_loops(child, visits, leads)


def mark(loop, regular, stops):
    # type: (Any, bool, bool) -> None
    hook = "_plybench_loop(0, %r, %r)" % (regular, stops)
    arguments = getattr(loop.iter, "args", None)
    if isinstance(loop.iter, ast.Call) and name_of(loop.iter.func) in SAME_LENGTH and arguments and type(arguments[0]).__name__ != "Starred":
        arguments[0] = around(hook, arguments[0])
    elif regular or stops:
        loop.iter = around(hook, loop.iter)


def calls_any(comprehension, lines):
    # type: (Any, Lines) -> bool
    """Goes by names too, since a comprehension may only be an argument of the call on its line."""
    names = set(name for line in lines_of(comprehension) for name in lines.get(line, ()))
    made = [getattr(comprehension, part) for part in ("elt", "key", "value") if hasattr(comprehension, part)]
    return any(isinstance(inner, ast.Call) and name_of(inner.func) in names for part in made for inner in ast.walk(part))


def always_visits(block, lines):
    # type: (List[ast.stmt], Set[int]) -> bool
    """Tells whether every pass through a loop's body comes to one of the lines, or else leaves the loop."""
    for statement in block:
        if isinstance(statement, (ast.Break, ast.Return, ast.Raise)):
            return True
        if isinstance(statement, ast.If):
            if lines_of(statement.test) & lines or always_visits(statement.body, lines) and always_visits(statement.orelse, lines):
                return True
        elif lines_of(statement) & lines:
            if isinstance(statement, (ast.For, ast.While)) or getattr(statement, "handlers", None):
                return False
            return always_visits(getattr(statement, "body"), lines) if hasattr(statement, "body") else True  # noqa: B009
        if not isinstance(statement, (ast.For, ast.While)) and any(isinstance(inner, ast.Continue) for inner in ast.walk(statement)):
            return False
    return False
