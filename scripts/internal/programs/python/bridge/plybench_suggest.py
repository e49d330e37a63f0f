"""Words the error for a file that is in no form, with a --call line to start from."""

import inspect
import os
import re

from plybench_parameters import Signature, constructor_of, role_of
from plybench_source import is_named_as_search, lines_of, recursive

MYPY = False
if MYPY:
    from typing import Any, Dict, List  # noqa: F401

    from plybench_load import Loader  # noqa: F401
    from plybench_source import Function  # noqa: F401

ARGUMENTS = {"depth": "depth", "size": "size", "alpha": '-float("inf")', "beta": 'float("inf")', "maximising": "True", "pruning": "True", "verbose": "False"}
# What is likely to give the starting position, the likeliest first.
STARTS = ("(initial|start|empty|new|create|make|init)_?(state|board|position|grid)?$", "(game_?)?(board|state|position|grid)$", "game$")


def no_form_fits(loader, shown, name):
    # type: (Loader, str, str) -> str
    found = recursive(loader.functions())
    found.sort(key=lambda f: (name not in (f.name, f.owner), not is_named_as_search(f.name, f.parameters), "depth" not in f.parameters))
    text = "%s has no player%s in a form that plybench knows" % (shown, ' "%s"' % name if name else "")
    if not found:
        return text + ", such as a class with getMove(board), or search(board, side, depth), and no recursive function; to time any other, use --call"
    listed = ", ".join("%s (%s:%d)" % ((f.owner + "." + f.name).lstrip("."), os.path.basename(f.path), f.line) for f in found[:8])
    path = shown if re.match(r"[\w./:\\-]+$", shown) else "'%s'" % shown.replace("'", "'\\''")
    line = "plybench search --player %s --call '%s' --depth 3" % (path, call_of(outermost(found[0], loader), vars(loader.modules[0])))
    return "%s. Its recursive functions are %s. To measure one, start from this line, in which ... is yours to fill in: %s" % (text, listed, line)


def outermost(function, loader):
    # type: (Function, Loader) -> Function
    """Returns the function itself, or the one that it is defined in, as only that can be called."""
    return next(other for other in loader.sources[function.path].functions if other is function or function.line in lines_of(other.node))


def call_of(function, names):
    # type: (Function, Dict[str, Any]) -> str
    parameters = function.required
    callee = function.called_as
    if function.owner and parameters[:1] in (["self"], ["cls"]):
        parameters = parameters[1:]
    if function.owner and function.name != "__init__":
        callee = "%s.%s" % (made(function.owner, names), function.name)
    optional_depth = [name + "=depth" for name in function.parameters[len(function.required) :] if role_of(name) == "depth"]
    return "%s(%s)" % (callee, ", ".join([argument(name, names) for name in parameters] + optional_depth[:1]))


def argument(parameter, names):
    # type: (str, Dict[str, Any]) -> str
    if role_of(parameter) in ("board", "game"):
        able = [name for name in sorted(names) if not inspect.ismodule(names[name]) and not isinstance(names[name], (int, float, type(None)))]
        starts = [name for pattern in STARTS for name in able if re.match(pattern, name, re.IGNORECASE)]
        return made(starts[0], names) if starts else "..."
    return ARGUMENTS.get(role_of(parameter), "...")


def made(name, names):
    # type: (str, Dict[str, Any]) -> str
    """Writes a variable, or a call of a class or a function."""
    thing = names.get(name)
    if not callable(thing):
        return name
    signature = Signature(constructor_of(thing), 1, []) if inspect.isclass(thing) else Signature(thing, 0, [])
    return "%s(%s)" % (name, ", ".join(ARGUMENTS.get(signature.roles[parameter], "...") for parameter in signature.required))
