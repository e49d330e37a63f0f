"""The same two textbook searches of 6x6 Konane, written in many ways.

Each function that takes a board, a side and a depth is one. Those whose names end in _ab prune.
"""

import functools
from concurrent.futures import ThreadPoolExecutor

from konane import Konane

RULES, OTHER, INF = Konane(6), {"B": "W", "W": "B"}, float("inf")
moves, play = RULES.generateMoves, RULES.nextBoard


def score(board, side, left):
    own = moves(board, side)
    return len(own) - len(moves(board, OTHER[side])) if own else -30000 - left


def is_leaf(board, side, left):
    return left == 0 or not moves(board, side)


def children(board, side):
    for move in moves(board, side):
        yield play(board, side, move)


def negamax(board, side, left, alpha=-INF, beta=INF, evaluate=score):
    if is_leaf(board, side, left):
        return evaluate(board, side, left)
    for move in moves(board, side):
        alpha = max(alpha, -negamax(play(board, side, move), OTHER[side], left - 1, -beta, -alpha, evaluate))
        if alpha >= beta:
            break
    return alpha


def root_inside_ab(board, side, depth):
    negamax(board, side, depth)


def root_loop_ab(board, side, depth):
    best = -INF
    for child in children(board, side):
        best = max(best, -negamax(child, OTHER[side], depth - 1, -INF, -best))


def deepening_ab(board, side, depth):
    for cutoff in range(1, depth + 1):
        root_loop_ab(board, side, cutoff)


def evaluation_makes_boards_ab(board, side, depth):
    def stones(rows):
        return rows[0].count(".") + stones(rows[1:]) if rows else 0

    def evaluate(board, side, left):
        return score(board, side, left) + 0 * sum(stones(child) for child in children(board, side))

    negamax(board, side, depth, evaluate=evaluate)


def dispatcher(board, side, depth):
    def value(board, mover, left):
        if is_leaf(board, mover, left):
            return score(board, side, left)
        return (highest if mover == side else lowest)(board, left)

    def highest(board, left):
        return max([value(child, OTHER[side], left - 1) for child in children(board, side)])

    def lowest(board, left):
        return min(value(child, side, left - 1) for child in children(board, OTHER[side]))

    highest(board, depth)


def helper_in_the_cycle_ab(board, side, depth):
    def try_move(board, side, move, left, alpha, beta):
        return -search(play(board, side, move), OTHER[side], left - 1, -beta, -alpha)

    def search(board, side, left, alpha, beta):
        if is_leaf(board, side, left):
            return score(board, side, left)
        waiting = moves(board, side)
        while waiting and alpha < beta:
            alpha = max(alpha, try_move(board, side, waiting.pop(0), left, alpha, beta))
        return alpha

    best = -INF
    for move in moves(board, side):
        best = max(best, try_move(board, side, move, depth, best, INF))


def generator_ab(board, side, depth, alpha=-INF, beta=INF):
    if is_leaf(board, side, depth):
        return score(board, side, depth)
    for child in children(board, side):
        alpha = max(alpha, -generator_ab(child, OTHER[side], depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def logged(function):
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


@functools.lru_cache(maxsize=0)
@logged
def cached(rows, side, left):
    board = [list(row) for row in rows]
    if is_leaf(board, side, left):
        return score(board, side, left)
    return max(map(lambda child: -cached(tuple(map("".join, child)), OTHER[side], left - 1), children(board, side)))


def decorated(board, side, depth):
    cached.cache_clear()
    cached(tuple(map("".join, board)), side, depth)


walk = lambda board, side, left: [walk(child, OTHER[side], left - 1) for child in children(board, side)] and 0 if left else 0  # noqa: E731


def by_lambda(board, side, depth):
    max(children(board, side), key=lambda child: walk(child, OTHER[side], depth - 1) or 0)


class Game:
    def __init__(self, board, side):
        self.board, self.side, self.nodes = board, side, 0

    def search(self, left, alpha, beta):
        self.nodes += 1
        if is_leaf(self.board, self.side, left):
            return score(self.board, self.side, left)
        for move in moves(self.board, self.side):
            saved = self.board[:]
            self.board[:], self.side = play(self.board, self.side, move), OTHER[self.side]
            alpha = max(alpha, -self.search(left - 1, -beta, -alpha))
            self.board[:], self.side = saved, OTHER[self.side]
            if alpha >= beta:
                break
        return alpha


def make_and_unmake_ab(board, side, depth):
    Game(board, side).search(depth, -INF, INF)


class Node:
    def __init__(self, board, side, parent=None):
        self.board, self.side, self.parent, self.children = board, side, parent, []

    def successors(self):
        return [Node(child, OTHER[self.side], self) for child in children(self.board, self.side)]

    def search(self, left, alpha, beta):
        made = self.successors() if left else []
        if not made:
            return score(self.board, self.side, left)
        sorted(made, key=lambda child: score(child.board, child.side, 0))
        for _, child in enumerate(made):
            alpha = max(alpha, -child.search(left - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    def build(self, left):
        self.children = self.successors() if left else []
        for child in self.children:
            child.build(left - 1)

    def back_up(self):
        return max(-child.back_up() for child in self.children) if self.children else score(self.board, self.side, 0)


def children_first_ab(board, side, depth):
    Node(board, side).search(depth, -INF, INF)


def whole_tree(board, side, depth):
    root = Node(board, side)
    root.build(depth)
    root.back_up()


def leaves_in_the_loop_ab(board, side, depth, alpha=-INF, beta=INF):
    for move in moves(board, side):
        child = play(board, side, move)
        if is_leaf(child, OTHER[side], depth - 1):
            value = score(child, OTHER[side], depth - 1)
        else:
            value = leaves_in_the_loop_ab(child, OTHER[side], depth - 1, -beta, -alpha)
        alpha = max(alpha, -value)
        if alpha >= beta:
            break
    return alpha


def leaves_at_the_frontier(board, side, depth):
    if depth == 1:
        return max([-score(child, OTHER[side], 0) for child in children(board, side)] or [-30000])
    return max([-leaves_at_the_frontier(child, OTHER[side], depth - 1) for child in children(board, side)] or [-30000])


def best_leaf(board, side):
    return max([-score(child, OTHER[side], 0) for child in children(board, side)] or [-30000])


def leaves_in_a_helper(board, side, depth):
    if depth == 1:
        return best_leaf(board, side)
    return max([-leaves_in_a_helper(child, OTHER[side], depth - 1) for child in children(board, side)] or [-30000])


def given_its_move(board, side, depth):
    def search(board, side, move, left):
        board = play(board, side, move)
        return [search(board, OTHER[side], reply, left - 1) for reply in (moves(board, OTHER[side]) if left else [])] and 0

    for move in moves(board, side):
        search(board, side, move, depth - 1)


def bits_of(board, stone):
    return sum(1 << i for i, cell in enumerate(sum(board, [])) if cell == stone)


def bitboards(board, side, depth):
    def search(dark, light, side, left):
        board = [[".BW"[(dark >> 6 * r + c & 1) + 2 * (light >> 6 * r + c & 1)] for c in range(6)] for r in range(6)]
        for child in list(children(board, side)) if left else []:
            search(bits_of(child, "B"), bits_of(child, "W"), OTHER[side], left - 1)

    search(bits_of(board, "B"), bits_of(board, "W"), side, depth)


def threads(board, side, depth):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda child: walk(child, OTHER[side], depth - 1), children(board, side)))


def no_recursion(board, side, depth):
    def stones(rows):
        return rows[0].count(".") + stones(rows[1:]) if rows else 0

    waiting = [(board, side, depth)]
    while waiting:
        board, side, left = waiting.pop()
        stones(board)
        waiting += [(child, OTHER[side], left - 1) for child in children(board, side) if left]


def step(board, side, move):
    """Moves in place, and says whether that has won."""
    board[:] = play(board, side, move)
    return not moves(board, OTHER[side])


def wins_in_a_branch(board, side, depth):
    for move in moves(board, side) if depth else []:
        child = board[:]
        has_won = step(child, side, move)
        if has_won:
            value = 1
        else:
            value = wins_in_a_branch(child, OTHER[side], depth - 1)
        assert value != 0


def wins_in_an_expression(board, side, depth):
    values = []
    for move in moves(board, side) if depth else []:
        child = board[:]
        has_won = step(child, side, move)
        values.append(1 if has_won else wins_in_an_expression(child, OTHER[side], depth - 1))


def values_what_is_no_move(board, side, depth):
    for move in moves(board, side) + [None] if depth else []:
        if move is None:
            value = -1
        else:
            value = values_what_is_no_move(play(board, side, move), OTHER[side], depth - 1)
        assert value != 0


BLANK = [["."] * 6] * 6
SEEN = {str(BLANK)}


def key_of(board):
    return str(board)


def skips_what_it_has_seen(board, side, depth):
    for child in [BLANK, *children(board, side)] if depth else []:
        key = key_of(child)
        if key in SEEN:
            continue
        skips_what_it_has_seen(child, OTHER[side], depth - 1)


def slow_to_move(board, side, depth):
    def highest(board, left):
        for _ in range(25000 if left == depth else 0):
            idle()
        return [lowest(child, left - 1) for child in children(board, side)] and 0 if left else 0

    def lowest(board, left):
        return [highest(child, left - 1) for child in children(board, OTHER[side])] and 0 if left else 0

    def idle():
        pass

    highest(board, depth)


def first_reply_only(board, side, depth):
    def line(board, side, left):
        for move in moves(board, side) if left else []:
            return line(play(board, side, move), OTHER[side], left - 1)

    for child in children(board, side):
        line(child, OTHER[side], depth - 1)


def deepening_at_the_root_ab(board, side, depth):
    for cutoff in range(1, depth + 1):
        best = -INF
        for child in children(board, side):
            best = max(best, -negamax(child, OTHER[side], cutoff - 1, -INF, -best))


def searches_in_a_rare_branch(board, side, depth):
    for child in children(board, side) if depth else []:
        if sum(board, []).count(".") > 20:
            value = searches_in_a_rare_branch(child, OTHER[side], depth - 1)
        else:
            value = searches_in_a_rare_branch(child, OTHER[side], depth=depth - 1)
        assert value != 0


def returns_after_so_many(board, side, depth):
    made = list(children(board, side)) if depth else []
    for i, child in enumerate([*made, BLANK]):
        if i == len(made):
            return
        returns_after_so_many(child, OTHER[side], depth - 1)
