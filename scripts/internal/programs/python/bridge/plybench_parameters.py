"""Calls a function or a constructor by what its parameters are named, in whatever order they come."""

import inspect
import re

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Sequence, Tuple  # noqa: F401

# A parameter has the first role that its name matches.
ROLES = [
    ("allowance", "time|sec|(max|limit).*node|node.*(max|limit)"),
    ("counter", "count|nodes|evals|evaluations|cutoffs|calls|total"),
    ("size", "size|^n$|dim|width|rows|cols"),
    ("depth", "depth|limit|ply|plies|cutoff|level|ahead|horizon|^d$"),
    ("alpha", "^alpha$"),
    ("beta", "^beta$"),
    ("pruning", "prun|alpha_?beta|^(use_?)?ab$"),
    ("maximising", "max"),
    ("name", "name"),
    ("side", "side|colou?r|player|symbol|checker|piece|turn|mark"),
    ("tiebreak", "tie"),
    ("board", "board|state|grid|pos|node"),
    ("game", "game|rules"),
    ("verbose", "verbose|debug|show|print"),
    ("weight", "weight|factor"),
    ("other", "seed|eval|heur"),
]
# These are given to a parameter that must have a value, where the form has none for it. Any other gets 0.
GUESSES = {"allowance": 10**6, "pruning": True, "weight": 1}  # type: Dict[str, Any]
# Of several names for a depth, the one that is most surely the cutoff.
SUREST_DEPTHS = ("(max|limit).*depth|depth.*(max|limit)", "limit|max", "depth", "")


def role_of(name):
    # type: (str) -> str
    return next((role for role, pattern in ROLES if re.search(pattern, name, re.IGNORECASE)), "")


def plain_function(thing):
    # type: (Any) -> Any
    """Returns the function within a method or a decorator."""
    thing = getattr(thing, "__func__", thing)
    while hasattr(thing, "__wrapped__"):
        thing = thing.__wrapped__
    return thing


def parameters_of(function, skipped):
    # type: (Any, int) -> Tuple[List[str], List[str], List[str]]
    """Returns the names after the first few: those that have a position, those that have none, and those that need a value."""
    function = plain_function(function)
    if not inspect.isfunction(function):
        return [], [], []
    code = function.__code__
    in_order = list(code.co_varnames[skipped : code.co_argcount])
    by_name = list(code.co_varnames[code.co_argcount :][: getattr(code, "co_kwonlyargcount", 0)])
    required = in_order[: max(len(in_order) - len(function.__defaults__ or ()), 0)]
    return in_order, by_name, required + [name for name in by_name if name not in (getattr(function, "__kwdefaults__", None) or {})]


def constructor_of(cls):
    # type: (Any) -> Any
    """Passes over one that only hands *args or **kwargs on to its base."""
    for base in inspect.getmro(cls):
        function = plain_function(vars(base).get("__init__"))
        if inspect.isfunction(function):
            passes_on = function.__code__.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
            if not passes_on or any(parameters_of(function, 1)):
                return function
    return None


class Signature(object):
    """The roles of a function's parameters. usual are those that its form has, which go in order to the names that tell nothing."""

    def __init__(self, function, skipped, usual):
        # type: (Any, int, Sequence[str]) -> None
        self.usual = usual
        self.in_order, by_name, self.required = parameters_of(function, skipped)
        names = self.in_order + by_name
        self.roles = dict((name, role_of(name)) for name in names)
        depths = [name for pattern in SUREST_DEPTHS for name in names if self.roles[name] == "depth" and re.search(pattern, name, re.IGNORECASE)]
        self.roles.update((name, "other") for name in depths if name != depths[0])
        missing = [role for role in usual if not self.takes(role)]
        self.roles.update(zip([name for name in names if not self.roles[name]], missing))

    def takes(self, role):
        # type: (str) -> bool
        return role in self.roles.values()

    def guesses(self, roles):
        # type: (Sequence[str]) -> Dict[str, Any]
        """Returns a value for each parameter that needs one, and has none of the given roles."""
        return dict((name, GUESSES.get(self.roles[name], 0)) for name in self.required if self.roles[name] not in roles)

    def bind(self, function, values):
        # type: (Callable[..., Any], Dict[str, Any]) -> Callable[[], Any]
        """Returns the call of function with values, which are by role. An unusual parameter keeps its default."""
        named = self.guesses(list(values))
        for name, role in self.roles.items():
            if role in values and (name in self.required or role in self.usual or role == "depth"):
                named[name] = values[role]
        in_order = []
        for name in self.in_order:  # by position as far as may be, as a subclass may pass on *args alone
            if name not in named:
                break
            in_order.append(named.pop(name))
        return lambda: function(*in_order, **named)
