"""Tells whether a copy of a library prints something wrong, though its counts are right. It never asks perftwise."""

import math
from collections import defaultdict
from collections.abc import Generator, Hashable, Iterable
from contextlib import closing
from dataclasses import dataclass

from positions import QUESTIONS, TRACED
from sieve import Sieve, cpu_of_children, output, totals

LISTS = ("captures", "tactical", "quiets")
# What a bug of each stage may change in a line.
FIELDS = {
    "key": ("key",),
    "counters": ("counters",),
    "unmake": ("counters",),
    "position": ("counters",),
    "check": ("check",),
    "partial-list": LISTS,
    "validation": ("accepted",),
}


@dataclass(frozen=True)
class Line:
    ply: int
    move: str
    # The first four fields of the FEN.
    position: tuple[str, ...]
    fields: dict[str, object]

    @staticmethod
    def read(text: str) -> "Line":
        _, ply, move, *words = text.split()
        fen = [word for word in words if "=" not in word]
        fields: dict[str, object] = {"counters": fen[4:]}
        for name, _, value in (word.partition("=") for word in words if "=" in word):
            moves = sorted(filter(None, value.split(",")))
            # Authors differ on which list an underpromotion belongs in.
            fields[name] = [move for move in moves if move[4:] in ("", "q")] if name in LISTS else moves
        return Line(int(ply), move, tuple(fen[:4]), fields)

    def apart_from(self, names: tuple[str, ...]) -> object:
        fields = {name: None if name in names else value for name, value in self.fields.items()}
        return self.ply, self.move, self.position, fields


class TraceSieve:
    def __init__(self, sound_command: list[str]) -> None:
        self.counts = Sieve(sound_command)
        before = cpu_of_children()
        self.expected = list(trace(sound_command, cpu_seconds=600))
        self.cpu_seconds = math.ceil(3 * (cpu_of_children() - before)) + 1
        self.passant = positions_with_a_capture_en_passant(self.expected)
        if sum(line.move == "root" for line in self.expected) < len(TRACED) or self.has_wrong_keys(self.expected):
            raise SystemExit(f"its trace fails with no bug in it: {' '.join(sound_command)}")

    def keeps(self, command: list[str], stage: str) -> bool:
        """Whether a field of that stage is wrong, while the rest of the trace and every total are as they were."""
        lines = []
        with closing(trace(command, self.cpu_seconds)) as printed:
            for expected, line in zip(self.expected, printed, strict=False):
                if line.apart_from(FIELDS[stage]) != expected.apart_from(FIELDS[stage]):
                    return False
                lines.append(line)
        if len(lines) < len(self.expected):
            return False
        wrong = self.has_wrong_keys(lines) if stage == "key" else lines != self.expected
        return wrong and list(totals(command, QUESTIONS, self.counts.cpu_seconds)) == self.counts.expected

    def has_wrong_keys(self, lines: list[Line]) -> bool:
        """Whether one position has two keys, or two have one. An en-passant square of no use may count or not."""
        keys = [(line.position, str(line.fields["key"])) for line in lines if "key" in line.fields]
        return is_ambiguous(keys) or is_ambiguous(
            (key, position if position in self.passant else position[:3]) for position, key in keys
        )


def trace(command: list[str], cpu_seconds: int) -> Generator[Line, None, None]:
    with closing(output(["env", "PERFTWISE_TRACE=1", *command], TRACED, cpu_seconds)) as lines:
        yield from (Line.read(line) for line in lines if line.startswith("trace ") and line.endswith("\n"))


def is_ambiguous(pairs: Iterable[tuple[Hashable, Hashable]]) -> bool:
    seen = defaultdict(set)
    for first, second in pairs:
        seen[first].add(second)
    return any(len(seconds) > 1 for seconds in seen.values())


def positions_with_a_capture_en_passant(lines: list[Line]) -> set[tuple[str, ...]]:
    found = set()
    path: dict[int, tuple[str, ...]] = {}
    for line in lines:
        path[line.ply] = line.position
        parent = path.get(line.ply - 1)
        # The square is empty, so no other move to it takes a piece.
        if parent and line.move[2:4] == parent[3] and pieces(line.position) < pieces(parent):
            found.add(parent)
    return found


def pieces(position: tuple[str, ...]) -> int:
    return sum(letter.isalpha() for letter in position[0])
