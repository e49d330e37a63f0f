"""Players for the course module konane.py: Class(size, depth), initialize(side) and getMove(board)."""

import inspect

from plybench_parameters import Signature
from plybench_search import Player, classes_with, member
from plybench_unwind import Abandoned, abandon

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Optional, Sequence  # noqa: F401

    from plybench_load import Loader  # noqa: F401
    from plybench_search import Search, Turn  # noqa: F401


def find(loader):
    # type: (Loader) -> List[Search]
    return [CoursePlayer(name, cls, loader) for name, cls in classes_with("getMove", loader.modules[:1]) if member(cls, "selectInitialX") is None]


class CoursePlayer(Player):
    game, method, usual, known = "konane", "getMove", ("size", "depth"), ("game",)

    def rules(self, size):
        # type: (int) -> Any
        """Returns an instance of the course's class Konane, whatever this copy calls it, or None."""
        bases = [base for base in inspect.getmro(self.holder)[::-1] if "generateMoves" in vars(base)]
        for cls in bases or [cls for _, cls in classes_with("generateMoves", self.loader.modules) if member(cls, "getMove") is None]:
            return Signature(member(cls, "__init__"), 1, ["size"]).bind(cls, {"size": size})()
        return None

    def values(self, turn):
        # type: (Turn) -> Dict[str, Any]
        wanted = "game" in [signature.roles[name] for signature in (self.making, self.asking) for name in signature.required]
        return dict(Player.values(self, turn), game=self.rules(turn.width) if wanted else None)

    def make(self, turn):
        # type: (Turn) -> Any
        try:
            self.stones = stones_of(self.rules(8))
        except Exception:  # rules that cannot say have the usual ones
            pass
        player = Player.make(self, turn)
        if hasattr(player, "initialize"):
            Signature(player.initialize, 1, ["side"]).bind(player.initialize, self.values(turn))()
        return player

    def move_of(self, returned, turn):
        # type: (Any, Turn) -> Optional[str]
        return "" if returned is None or isinstance(returned, (list, tuple)) and not returned else turn.jump(returned)

    def traits(self):
        # type: () -> Dict[str, Any]
        return {"square": True, "takes_finished": self.is_asked_when_lost()}

    def is_asked_when_lost(self):
        # type: () -> bool
        """Has the course's own loop play a game, to see whether it asks a player that has no move."""
        sides = [FirstMover(self), FirstMover(self)]
        try:
            play = self.rules(4).playOneGame
            play(*sides + [False] * (len(Signature(play, 1, []).required) - 2))
        except (Exception, Abandoned, SystemExit):
            pass
        return any(side.had_no_move for side in sides)


def stones_of(rules):
    # type: (Any) -> Sequence[Any]
    dark, light = rules.board[0][:2]
    try:
        after = rules.nextBoard(rules.board, dark, rules.generateMoves(rules.board, dark)[0])
        (empty,) = set(cell for row in after for cell in row) - set([dark, light])
    except Exception:
        empty = "."
    return dark, light, empty


class FirstMover(object):
    name, had_no_move = "First", False

    def __init__(self, like):
        # type: (CoursePlayer) -> None
        self.like, self.moves_made = like, 0

    def initialize(self, side):
        # type: (Any) -> None
        self.side = side

    def getMove(self, board):
        # type: (Any) -> Any
        moves = self.like.rules(len(board)).generateMoves(board, self.side)
        self.had_no_move, self.moves_made = not moves, self.moves_made + 1
        if not moves or self.moves_made > len(board) ** 2:
            abandon()
        return moves[0]
