"""The expression of --call, which stands for a search of any game."""

import ast
import re

from plybench_rewrite import EXPRESSION
from plybench_search import Misuse, Search, member, names_in
from plybench_source import name_of

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional  # noqa: F401

    from plybench_load import Loader  # noqa: F401
    from plybench_search import Turn  # noqa: F401


def expressions(loader, texts):
    # type: (Loader, List[str]) -> List[Search]
    """Names each after the function that it calls, with a number if an earlier one has that name."""
    found = []  # type: List[Search]
    for text in texts:
        found.append(Expression(loader, text.strip()))
        if found[-1].name in [earlier.name for earlier in found[:-1]]:
            found[-1].name += str(len(found))
    return found


class Expression(Search):
    def __init__(self, loader, text):
        # type: (Loader, str) -> None
        try:
            tree = ast.parse(text, mode="eval")
            function = eval("lambda depth, size: (%s\n)" % text, vars(loader.modules[0]))
        except SyntaxError as error:
            raise Misuse("--call is not a Python expression: %s" % error.msg)  # noqa: B904
        self.loader, self.names = loader, set(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
        called = [name_of(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)]
        # The search is most likely the call that is given the depth, or else the outermost.
        with_depth = [name_of(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call) and "depth" in map(name_of, node.args)]
        own = set(defined.called_as for defined in loader.functions())
        name = next((name for name in with_depth + called if name in own), "call")
        Search.__init__(self, re.sub("[^A-Za-z0-9_]", "_", name), None, function)
        self.takes_depth = "depth" in self.names

    def functions(self):
        # type: () -> List[Any]
        """Looks among the methods of a class that the expression names too."""
        classes = [vars(self.loader.modules[0]).get(name) for name in sorted(self.names)]
        self.holder = next((cls for cls in classes if any(member(cls, name) for name in names_in(self.entry.__code__))), None)
        return Search.functions(self)

    def prepare(self, turn):
        # type: (Turn) -> Callable[[], Any]
        watcher = self.loader.watcher  # the expression may hold the root's loop itself
        function = watcher.wrap(EXPRESSION, self.entry) if watcher and watcher.watches(EXPRESSION) else self.entry
        size = turn.width if turn.width == turn.height else (turn.width, turn.height)
        return lambda: function(turn.depth, size)

    def move_of(self, returned, turn):
        # type: (Any, Turn) -> Optional[str]
        return ""

    def traits(self):
        # type: () -> Dict[str, Any]
        return {"uses_size": "size" in self.names}
