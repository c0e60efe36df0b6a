"""The command loop and the perft that the adapters in Python share."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

import tracing

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

Move = TypeVar("Move")
Count = tuple[str, int]  # The name of a move, and the nodes below it.


class Board(tracing.State, Protocol[Move]):
    def moves(self) -> Sequence[Move]: ...
    def name(self, move: Move) -> str: ...
    def make(self, move: Move) -> None: ...
    def unmake(self) -> None: ...


def perft(board: Board[Move], depth: int, ply: int) -> int:
    if depth == 0:
        return 1
    moves = board.moves()
    if depth == 1 and not tracing.ENABLED:
        return len(moves)
    return sum(count_below(board, move, depth, ply) for move in moves)


def count_below(board: Board[Move], move: Move, depth: int, ply: int) -> int:
    board.make(move)
    if tracing.ENABLED:
        tracing.made(board, ply + 1, board.name(move))
    nodes = perft(board, depth - 1, ply + 1)
    board.unmake()
    if tracing.ENABLED:
        tracing.undone(board, ply)
    return nodes


def divide(board: Board[Move], depth: int) -> Iterator[Count]:
    for move in board.moves():
        nodes = count_below(board, move, depth, 0)
        yield board.name(move), nodes


def report(counts: Iterable[Count]) -> None:
    total = 0
    # The whole trace comes before the divide.
    for name, nodes in list(counts) if tracing.ENABLED else counts:
        print(f"{name}: {nodes}")
        total += nodes
    print(f"\nNodes searched: {total}")


def play(board: Board[Move], names: list[str]) -> None:
    """Stops at a move that the generator does not list, as Stockfish does."""
    for name in names:
        move = next((move for move in board.moves() if board.name(move) == name), None)
        if move is None:
            return
        board.make(move)


AnyBoard = TypeVar("AnyBoard", bound=Board[Any])


def serve(read_fen: Callable[[str], AnyBoard], divide: Callable[[AnyBoard, int], Iterable[Count]] = divide) -> None:
    board = read_fen(START)
    for line in sys.stdin:
        command, _, moves = line.partition(" moves ")
        match command.split():
            case ["uci"]:
                print("uciok")
            case ["isready"]:
                print("readyok")
            case ["position", kind, *fields]:
                board = read_fen(" ".join(fields) if kind == "fen" else START)
                play(board, moves.split())
            case ["go", "perft", depth]:
                if tracing.ENABLED:
                    tracing.root(board, int(depth))
                report(divide(board, int(depth)))
            case ["quit"]:
                return
        sys.stdout.flush()
