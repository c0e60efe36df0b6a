"""The trace lines that the adapters in Python print if PERFTWISE_TRACE is set."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Protocol

ENABLED = bool(os.environ.get("PERFTWISE_TRACE"))

# The last ply at which each dear field is printed.
LAST_PLY = {"accepted": 0, "captures": 1, "tactical": 1, "quiets": 1}

# A key, a flag or the names of moves.
Fields = Mapping[str, Callable[[], int | bool | Iterable[str]]]


class State(Protocol):
    def fen(self) -> str:
        """The state as it is stored. Nothing is generated, made or put right."""

    def fields(self) -> Fields: ...


def root(state: State, depth: int) -> None:
    print(f"trace 0 root {state.fen()} depth={depth}{written(state.fields(), 0)}", flush=True)


def made(state: State, ply: int, move: str) -> None:
    print(f"trace {ply} {move} {state.fen()}{written(state.fields(), ply)}", flush=True)


def tried(state: State, ply: int, move: str) -> None:
    print(f"trace {ply} {move} {state.fen()} tried=1", flush=True)


def undone(state: State, ply: int) -> None:
    key = {name: field for name, field in state.fields().items() if name == "key"}
    print(f"trace {ply} undo {state.fen()}{written(key, ply)}", flush=True)


def written(fields: Fields, ply: int) -> str:
    text = ""
    for name, field in fields.items():
        if ply > LAST_PLY.get(name, ply):
            continue
        # The count would have gone on, so a field that fails on a damaged board is left out.
        with suppress(Exception):
            match field():
                case bool(flag):
                    text += f" {name}={flag:d}"
                case int(key):
                    text += f" {name}={key:016x}"
                case moves:
                    text += f" {name}={','.join(moves)}"
    return text


def fen(letters: Sequence[str], white: bool, rights: Iterable[object], passant: int | None, *counters: int) -> str:
    """Squares go from a1 to h8, with `1` for an empty one, and the rights are in the order KQkq."""
    squares = "".join(letters)
    board = "/".join(squares[first : first + 8] for first in range(56, -1, -8))
    for run in range(8, 1, -1):
        board = board.replace("1" * run, str(run))
    castling = "".join(letter for letter, held in zip("KQkq", rights, strict=True) if held) or "-"
    target = "-" if passant is None else f"{'abcdefgh'[passant % 8]}{passant // 8 + 1}"
    return " ".join([board, "w" if white else "b", castling, target, *map(str, counters)])
