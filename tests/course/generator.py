"""A beginner's move generator, after the guide's first five chapters, at any step of the way.

    generator.py WRITTEN BUGS STYLE [ARGUMENTS]

WRITTEN is a list with commas of the lessons that it has, or `all`. BUGS is one of the slips that it
makes, or `none`. STYLE is how it is asked, as `main` shows. It uses nothing of perftwise.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator

WRITTEN, BUGS = (word.split(",") for word in sys.argv[1:3])
Square = tuple[int, int]
Move = tuple[Square, Square, str]

JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
STRAIGHT = [(1, 0), (0, 1), (-1, 0), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
DIRECTIONS = {"r": STRAIGHT, "b": DIAGONAL, "q": STRAIGHT + DIAGONAL}
CORNERS = {(7, 0): "K", (0, 0): "Q", (7, 7): "k", (0, 7): "q"}


def has(lesson: str) -> bool:
    return lesson in WRITTEN or "all" in WRITTEN


def bug(name: str) -> bool:
    return name in BUGS


class Position:
    def __init__(self, board: dict[Square, str], white: bool, rights: str, en_passant: Square | None) -> None:
        self.board, self.white, self.rights, self.en_passant = board, white, rights, en_passant

    def is_own(self, square: Square) -> bool:
        return square in self.board and self.board[square].isupper() == self.white

    def is_enemy(self, square: Square) -> bool:
        return square in self.board and not self.is_own(square)


def read_fen(fen: str) -> Position:
    ranks, side, rights, skipped = fen.split()[:4]
    board = {}
    for row, text in enumerate(ranks.split("/")):
        file = 0
        for sign in text:
            if sign.isdigit():
                file += 1 if bug("digit-is-one-square") else int(sign)
            else:
                board[file, row if bug("upside-down") else 7 - row] = sign
                file += 1
    is_read = skipped != "-" and not bug("field-not-read")
    en_passant = (ord(skipped[0]) - ord("a"), int(skipped[1]) - 1) if is_read else None
    rights = rights[:3] if bug("three-rights-read") else rights
    return Position(board, side == "w" or bug("always-white"), rights, en_passant)


def name(square: Square) -> str:
    return chr(ord("a") + square[0]) + str(square[1] + (0 if bug("ranks-from-0") else 1))


def text(move: Move) -> str:
    letter = "" if bug("letters-not-printed") else move[2].upper() if bug("letters-in-capitals") else move[2]
    return name(move[0]) + name(move[1]) + letter


def on_board(square: Square) -> bool:
    return 0 <= square[0] < 8 and 0 <= square[1] < 8


def add(square: Square, step: Square) -> Square:
    return square[0] + step[0], square[1] + step[1]


def knight_moves(position: Position, start: Square) -> Iterator[Move]:
    for jump in JUMPS[:7] if bug("seven-jumps") else JUMPS:
        to = add(start, jump)
        if bug("knight-wraps") and 0 <= to[1] * 8 + to[0] < 64:
            to = to[0] % 8, to[1] + to[0] // 8
        if bug("knight-index-error") and to[1] > 7:
            raise IndexError("list index out of range")
        if (on_board(to) or bug("knight-leaves-board")) and (not position.is_own(to) or bug("knight-takes-own")):
            yield start, to, ""


def king_moves(position: Position, start: Square) -> Iterator[Move]:
    for step in STRAIGHT + DIAGONAL + (STRAIGHT[:1] if bug("king-step-twice") else []):
        to = add(start, step)
        is_free = to not in position.board if bug("king-never-captures") else not position.is_own(to)
        is_square = on_board(to) and not (bug("index-0-is-off") and to == (0, 0))
        if is_square and (is_free or bug("king-takes-own")):
            yield start, to, ""


def slider_moves(position: Position, start: Square, kind: str) -> Iterator[Move]:
    for step in [] if kind == "q" and bug("no-queen") else DIRECTIONS[kind]:
        to = add(start, step)
        while on_board(to) and not position.is_own(to):
            if position.is_enemy(to) and bug("slider-stops-short"):
                break
            yield start, to, ""
            if position.is_enemy(to) and not bug("slider-passes-capture"):
                break
            while bug("slider-never-ends"):
                pass
            to = add(to, step)


def pawn_moves(position: Position, start: Square) -> Iterator[Move]:
    forward = 1 if position.white or bug("black-pawns-go-up") else -1
    ahead, twice = add(start, (0, forward)), add(start, (0, 2 * forward))
    targets = [ahead] if ahead not in position.board or bug("pawn-captures-ahead") else []
    is_at_home = start[1] == (1 if position.white else 6)
    if is_at_home and twice not in position.board and (ahead not in position.board or bug("double-push-jumps")):
        targets.append(twice)
    for to in add(ahead, (-1, 0)), add(ahead, (1, 0)):
        is_lax = bug("pawn-captures-nothing") or (bug("white-captures-nothing") and position.white)
        if position.is_enemy(to) or (is_lax and to not in position.board):
            targets.append(to)
        elif has("en-passant") and to == position.en_passant:
            targets += [] if bug("en-passant-one-way") and to[0] < start[0] else [to]
        elif has("en-passant") and bug("en-passant-at-any-time") and start[1] == (4 if position.white else 3):
            is_passed = position.board.get((to[0], start[1])) == ("p" if position.white else "P")
            targets += [to] if is_passed and to not in position.board else []
    for to in filter(on_board, targets):
        is_last = to[1] in (0, 7) and not bug("only-black-promotes" if position.white else "only-white-promotes")
        promotes = has("promotion") and is_last and not (bug("no-capturing-promotion") and to != ahead)
        for letter in ("q" if bug("queen-only") else "qrbn") if promotes else [""]:
            yield start, to, letter


def castlings(position: Position) -> Iterator[Move]:
    rank = 0 if position.white else 7
    for right, empty, crossed in ("k", [5, 6], [4, 5, 6]), ("q", [1, 2, 3], [4, 3, 2]):
        to = crossed[2]
        empty = empty[1:] if right == "q" and bug("b-file-may-be-taken") else empty
        crossed = [4, *empty] if bug("b-file-must-be-safe") else crossed
        crossed = crossed[1:] if bug("castles-out-of-check") else crossed
        has_right = (right.upper() if position.white or bug("white-rights-for-both") else right) in position.rights
        is_safe = not has("legality") or not any(attacked(position, (f, rank), not position.white) for f in crossed)
        is_home = position.board.get((4, rank), "").lower() == "k"
        if has_right and is_home and is_safe and all((file, rank) not in position.board for file in empty):
            yield (4, rank), (to, rank), ""


def pseudo_legal_moves(position: Position) -> Iterator[Move]:
    for start, piece in position.board.items():
        kind = piece.lower()
        if start == (0, 0) and kind == "k" and bug("king-on-0-is-none"):
            continue
        if not position.is_own(start) and not bug("both-sides-move"):
            continue
        if kind == "n" and has("knight"):
            yield from knight_moves(position, start)
        elif kind == "k" and has("king"):
            yield from king_moves(position, start)
        elif kind in DIRECTIONS and has("sliders"):
            yield from slider_moves(position, start, kind)
        elif kind == "p" and has("pawns"):
            yield from pawn_moves(position, start)
        elif kind != "k" and "raises" in WRITTEN:
            raise NotImplementedError(kind)
    if has("castling"):
        yield from castlings(position)


def attacked(position: Position, square: Square, by_white: bool) -> bool:
    def holds(where: Square, kinds: str) -> bool:
        piece = position.board.get((where[0] % 8, where[1]) if bug("attack-wraps") else where, " ")
        is_hostile = piece.isupper() == by_white or (kinds == "n" and bug("own-knights-attack"))
        return piece.lower() in kinds and is_hostile

    back = -1 if by_white != bug("pawns-attack-backwards") else 1
    leaps = [("n", JUMPS), ("p", [(-1, back), (1, back)]), ("" if bug("kings-touch") else "k", DIRECTIONS["q"])]
    if any(holds(add(square, step), kind) for kind, steps in leaps for step in steps):
        return True
    straight, diagonal = (DIAGONAL, STRAIGHT) if bug("rays-swapped") else (STRAIGHT, DIAGONAL)
    for kinds, steps in ("r" if bug("queen-attacks-only-diagonally") else "rq", straight), ("bq", diagonal):
        for step in steps:
            where = add(square, step)
            while on_board(where) and not holds(where, kinds):
                if where in position.board and not bug("attack-sees-through"):
                    break
                where = add(where, step)
            if holds(where, kinds):
                return True
    return False


def is_legal(position: Position, move: Move) -> bool:
    if bug("only-king-moves-tested") and position.board[move[0]].lower() != "k":
        return True
    after = make(position, move)
    white = position.white != bug("wrong-king-tested")
    board = position.board if bug("old-king-square") else after.board
    kings = [square for square, piece in board.items() if piece == ("K" if white else "k")]
    return any(attacked(after, king, not white) for king in kings) == bug("test-inverted")


def legal_moves(position: Position) -> list[Move]:
    return [move for move in pseudo_legal_moves(position) if not has("legality") or is_legal(position, move)]


def make(position: Position, move: Move) -> Position:
    start, to, letter = move
    board = dict(position.board)
    piece = board.pop(start)
    kind, rights, en_passant = piece.lower(), position.rights, None
    board[to] = piece
    if letter and not bug("promotion-leaves-pawn"):
        board[to] = letter.upper() if position.white and not bug("promotes-to-black") else letter
    is_en_passant = to == position.en_passant and (kind == "p" or bug("any-piece-takes-en-passant"))
    if is_en_passant and not bug("en-passant-pawn-stays"):
        board.pop((to[0], start[1]), None)
    if (kind == "p" or bug("any-piece-double-pushes")) and abs(to[1] - start[1]) == 2 and not bug("en-passant-not-set"):
        en_passant = start[0], (start[1] + to[1]) // 2
    elif bug("stale-en-passant"):
        en_passant = position.en_passant
    corner = (7 if to[0] == 6 else 0, to[1])
    if kind == "k" and abs(to[0] - start[0]) == 2 and corner in board and not bug("rook-stays"):
        board[(start[0] + to[0]) // 2, to[1]] = board.pop(corner)
    lost = "" if bug("rights-after-rook-move") else CORNERS.get(start, "")
    is_skipped = bug("rights-of-one-corner") and start in CORNERS
    lost += "" if bug("rights-after-rook-capture") or is_skipped else CORNERS.get(to, "")
    lost += "" if kind != "k" or bug("rights-after-king-move") else "KQ" if position.white else "kq"
    rights = "".join(right for right in rights if right not in lost)
    return Position(board, position.white == bug("turn-not-passed"), rights, en_passant)


def perft(position: Position, depth: int) -> int:
    if depth == 0:
        return 0 if bug("leaves-count-0") else 1
    moves = legal_moves(position)
    if not moves and bug("mates-count-1"):
        return 1
    return sum(share(position, move, depth) for move in moves)


def share(position: Position, move: Move, depth: int) -> int:
    if depth == 1 and not bug("leaves-count-0"):
        return 1
    if not (has("make") and has("perft")):
        raise NotImplementedError("perft")
    return perft(position if bug("move-not-made") else make(position, move), depth - 1) + bug("plies-summed")


def play(fen: str, moves: list[str]) -> Position:
    position = read_fen(fen)
    for word in moves:
        if not has("make"):
            raise NotImplementedError("make")
        position = make(position, next(move for move in legal_moves(position) if text(move) == word))
    return position


def divide(position: Position, depth: int, with_lines: bool = True) -> None:
    shares = [(text(move), share(position, move, depth + bug("one-ply-deep"))) for move in legal_moves(position)]
    for move, nodes in shares if with_lines else []:
        print(f"{move}: {nodes}")
    counted = shares[-1:] if bug("total-not-summed") else shares
    print(f"\nNodes searched: {sum(nodes for _, nodes in counted)}", flush=True)


def command_loop(count: str, with_lines: bool) -> None:
    position = read_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
    for line in map(str.strip, sys.stdin):
        if line in ("uci", "isready") and count != "divide":
            print("uciok" if line == "uci" else "readyok", flush=True)
        elif line.startswith(("position fen ", "setboard ")):
            fen, _, moves = line.removeprefix("position fen ").removeprefix("setboard ").partition(" moves ")
            position = play(fen, moves.split())
        elif line.rpartition(" ")[0] == count:
            divide(position, int(line.split()[-1]), with_lines)
        elif line == "quit":
            break


def main(style: str, *arguments: str) -> None:
    if style == "argument":  # FEN [MOVES]
        print(*map(text, legal_moves(play(arguments[0], " ".join(arguments[1:]).split()))))
    elif style == "input":  # The FEN on standard input.
        print([text(move) for move in legal_moves(read_fen(input("FEN: ")))])
    elif style == "script":  # DEPTH FEN [MOVES]
        divide(play(arguments[1], " ".join(arguments[2:]).split()), int(arguments[0]))
    else:
        command_loop({"go-perft": "go perft", "divide": "divide", "totals": "perft"}[style], style != "totals")


if __name__ == "__main__":
    main(*sys.argv[3:])
