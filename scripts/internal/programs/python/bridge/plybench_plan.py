"""What must be known of a search to count it cheaply. plybench_scout finds it out, and plybench_tally follows it."""

import ast

MYPY = False
if MYPY:
    from typing import Dict, List, Tuple  # noqa: F401

    from plybench_record import Site  # noqa: F401
    from plybench_rewrite import Lines  # noqa: F401
    from plybench_snapshot import Slot  # noqa: F401

# OUTSIDE is the caller of a call that no watched function has made.
OUTSIDE = ""
# A parent may look at a successor BEFORE it searches it, INSTEAD of that, or in a loop of its own at the FRONTIER.
BEFORE, INSTEAD, FRONTIER = "before", "instead", "frontier"


class Unseen(Exception):
    """Says why a search cannot be counted."""


class Plan(object):
    """Functions go by their keys."""

    def __init__(self):
        # type: () -> None
        # steps says, for a caller and a callee, whether the call visits a node or stays at the caller's.
        self.steps = {}  # type: Dict[Tuple[str, str], bool]
        # looks has the lines from which a function outside the recursion is given a successor, and how.
        self.looks = {}  # type: Dict[str, Dict[Site, str]]
        # slots hold each function's position. has_boards says that this is the board of the node itself.
        self.slots = {}  # type: Dict[str, List[Slot]]
        self.has_boards = False
        # These are by file, as mark_loops takes them.
        self.visits = {}  # type: Dict[str, Lines]
        self.leads = {}  # type: Dict[str, Lines]
        self.keeps_tree = self.prunes = self.revisits = self.moves_late = False

    def write(self):
        # type: () -> str
        return repr(vars(self))

    @staticmethod
    def read(text):
        # type: (str) -> Plan
        plan = Plan()
        vars(plan).update(ast.literal_eval(text))
        return plan
