"""Tells which part of what a recorded call was given is its position."""

import collections
import re

from plybench_snapshot import snapshot

MYPY = False
if MYPY:
    from typing import Dict, List, Optional, Set, Tuple  # noqa: F401

    from plybench_record import Call, CloseRecorder  # noqa: F401
    from plybench_snapshot import Cells, Slot  # noqa: F401

    Position = Tuple[Cells, ...]

# A board has at least the cells of noughts and crosses, and few kinds of thing in them.
FEWEST_CELLS, MOST_KINDS = 9, 16
NO_PART_OF_A_POSITION = re.compile("alpha|beta|^[ab]$|best|score|value|bound|time", re.IGNORECASE)


class Positions(object):
    """Takes the board that varies most. Without one, as with bitboards, it takes all that tells a call from its cousins."""

    def __init__(self, runs):
        # type: (List[CloseRecorder]) -> None
        self.recursion = runs[0].recursion
        self.calls = collections.defaultdict(list)  # type: Dict[str, List[Call]]
        seen = collections.defaultdict(set)  # type: Dict[Tuple[str, Slot], Set[Tuple[int, Cells]]]
        for number, run in enumerate(runs):
            for call in run.top.below():
                self.calls[call.key].append(call)
                for slot, cells in call.before.items():
                    seen[call.key, slot].add((number, cells))
        boards = []  # type: List[Tuple[int, int, int, str, Slot]]
        for (key, slot), values in seen.items():
            variety, sizes = len(values) - len(set(number for number, _ in values)), set(len(cells) for _, cells in values)
            if variety and len(sizes) == 1 and min(sizes) >= FEWEST_CELLS and len(set(cell for _, cells in values for cell in cells)) <= MOST_KINDS:
                boards.append((variety, -len(slot), min(sizes), key, slot))
        boards.sort(key=lambda board: (board[:3], board[4][0] in self.calls[board[3]][0].arguments, board[4]))
        # size is that of a board, or 0 if there is none. slots hold the position of each function that has one.
        self.size = ([0] + [size for _, _, size, key, _ in boards if key in self.recursion])[-1]
        self.slots = dict((key, [slot]) for _, _, size, key, slot in boards if size == self.size)
        if not self.size:
            self.slots = self.slots_by_name(self.telling_names())

    def telling_names(self):
        # type: () -> Set[str]
        """Names what differs between calls at the same level, and is put back by each, as a counter or a table is not."""
        varied, common = set(), []  # type: Set[str], List[Set[str]]
        for key in self.recursion:
            calls = self.calls[key]
            changed = set(slot for call in calls if call.after is not None for slot in call.before if call.before[slot] != call.after.get(slot))
            first = {}  # type: Dict[Optional[Call], Call]
            for call in calls:
                level = call.above([key])
                cousin = first.setdefault(level, call)
                varied.update(slot[-1] for slot, cells in call.before.items() if level and slot not in changed and cells != cousin.before.get(slot))
            common.append(set(slot[-1] for call in calls for slot in call.before if slot not in changed))
        return set(name for name in varied.intersection(*common) if not NO_PART_OF_A_POSITION.search(name))

    def slots_by_name(self, names):
        # type: (Set[str]) -> Dict[str, List[Slot]]
        found = {}
        for key, calls in self.calls.items():
            slots = sorted(set(slot for call in calls for slot in call.before), key=lambda slot: (slot[0] in calls[0].arguments, -len(slot), slot))
            nearest = dict((slot[-1], slot) for slot in slots)
            if names and names <= set(nearest):
                found[key] = [nearest[name] for name in sorted(names)]
        return found

    def of(self, call):
        # type: (Call) -> Optional[Position]
        return tuple(call.before.get(slot, ()) for slot in self.slots[call.key]) if call.key in self.slots else None

    def given(self, call):
        # type: (Call) -> List[Position]
        """Returns all that may be the position of a call, such as the root's, whose position never varies."""
        own = self.of(call)
        return [own] if own else [(cells,) for cells in call.before.values() if self.size and len(cells) == self.size]

    def is_passed_a_board(self, call):
        # type: (Call) -> bool
        return any(slot[0] in call.arguments and len(cells) == self.size for slot, cells in call.before.items())

    def returned(self, call):
        # type: (Call) -> List[Position]
        """Returns the boards that a call gave back, alone or in a list."""
        things = [call.result] + (list(call.result[:3]) if isinstance(call.result, (list, tuple)) else [])
        found = [cells for thing in things for cells in snapshot({"": thing}, {}).values()]
        return [(cells,) for cells in found if self.size and len(cells) == self.size]


def census(position):
    # type: (Position) -> List[int]
    """Returns how many cells hold each thing. A move changes that, and renaming or turning a board does not."""
    return sorted(collections.Counter(position[0]).values())
