#!/usr/bin/env python3
"""Takes tests/course/generator.py through `perftwise course`, and holds each checklist against the truth.

It is written in several orders and asked in several ways, and makes a beginner's bugs on the way.
Without `--full`, it has a fixed seed and takes one step in three.
"""

import json
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

GENERATOR = Path(__file__).resolve().parents[1] / "tests/course/generator.py"
LESSONS = ["knight", "king", "sliders", "pawns", "legality", "castling", "en-passant", "promotion", "make", "perft"]
ORDERS = {
    "argument": LESSONS[:9],
    "go-perft": ["pawns", "promotion", "make", "perft", "en-passant", "legality", "sliders", "castling", "king"],
    "script": ["sliders", "legality", "castling", "make", "knight", "perft", "king", "pawns", "en-passant"],
}
# Each lesson's bugs. They are made both when that lesson is the newest, and in a finished generator.
BUGS = {
    "knight": "seven-jumps knight-wraps knight-leaves-board knight-takes-own knight-index-error",
    "king": "king-step-twice king-never-captures king-takes-own",
    "sliders": "no-queen slider-stops-short slider-passes-capture",
    "pawns": "pawn-captures-ahead double-push-jumps pawn-captures-nothing",
    "legality": "pawns-attack-backwards kings-touch queen-attacks-only-diagonally attack-sees-through "
    "only-king-moves-tested wrong-king-tested old-king-square attack-wraps",
    "castling": "b-file-may-be-taken b-file-must-be-safe castles-out-of-check white-rights-for-both",
    "en-passant": "en-passant-one-way en-passant-at-any-time",
    "promotion": "queen-only no-capturing-promotion letters-not-printed",
    "make": "letters-in-capitals promotion-leaves-pawn en-passant-not-set stale-en-passant rook-stays "
    "rights-after-rook-move rights-after-rook-capture rights-after-king-move turn-not-passed",
    "perft": "leaves-count-0 mates-count-1 move-not-made plies-summed one-ply-deep",
}
# These spoil every piece that is written, and only those.
MISREADINGS = ["upside-down", "digit-is-one-square", "ranks-from-0", "always-white", "both-sides-move"]


@dataclass(frozen=True)
class Step:
    written: tuple[str, ...]
    style: str
    bug: str = "none"
    fails: tuple[str, ...] = ()

    def command(self) -> str:
        words = [sys.executable, "-S", str(GENERATOR), ",".join(self.written) or "nothing", self.bug]
        return shlex.join(words) + " " + self.style

    def wrong(self, lesson: dict[str, object]) -> str:
        """What is untrue about one line of the checklist, if anything."""
        name, status = str(lesson["id"]), lesson["status"]
        truth = "failed" if name in self.fails else "passed" if name in self.written else "not-started"
        is_excused = lesson["waits_for"] in self.fails and truth != "failed"
        return "" if status == truth or is_excused else f"{name} is {status}, not {truth}: {lesson['fault']}"


def steps(is_full: bool) -> list[Step]:
    everything = tuple(LESSONS)
    found = [Step(tuple(order[:size]), style) for style, order in ORDERS.items() for size in range(len(order) + 1)]
    found += [Step(("knight", "king", "pawns", "raises"), "argument"), Step(("king", "sliders"), "input")]
    found += [Step(("knight", "make", "perft"), style) for style in ("divide", "totals", "script {depth} {fen}")]
    found += [Step(everything, style) for style in ("go-perft", "divide", "totals", "script {depth} {fen}")]
    found += [Step(("knight", "pawns"), "argument", bug, ("knight", "pawns")) for bug in MISREADINGS]
    found += [Step(everything, "go-perft", "field-not-read", ("en-passant",))]
    found += [Step(everything, "go-perft", "en-passant-pawn-stays", ("en-passant", "make"))]
    found += [Step(everything, "go-perft", "black-pawns-go-up", ("pawns", "en-passant"))]
    found += [Step(everything, "go-perft", "promotes-to-black", ("promotion", "make"))]
    found += [Step(("sliders", "castling", "make"), "argument", "rook-stays", ("make",))]
    found += [Step(everything[:5], "argument", "test-inverted", ("legality",))]
    found += [Step(everything, "script", "total-not-summed", ("perft",))]
    for size, lesson in enumerate(LESSONS, start=1):
        for bug in BUGS[lesson].split():
            found.append(Step(everything, "go-perft", bug, (lesson,)))
            if is_full:
                found.append(Step(everything[:size], "script", bug, (lesson,)))
    # These hinge on which boards a lesson picks, so they are never left out.
    narrow = [Step(("knight", "king"), "argument", bug, ("king",)) for bug in ("index-0-is-off", "king-on-0-is-none")]
    narrow += [Step(everything[:5], "argument", "own-knights-attack", ("legality",))]
    narrow += [Step(("king", "sliders", "pawns", "legality", "en-passant"), "argument", "rays-swapped", ("legality",))]
    written = ("king", "sliders", "pawns", "legality", "promotion")
    narrow += [Step(written, "argument", f"only-{side}-promotes", ("promotion",)) for side in ("white", "black")]
    for bug in "any-piece-takes-en-passant", "any-piece-double-pushes", "rights-of-one-corner":
        narrow += [Step(everything[:9], "argument", bug, ("make",))]
    narrow += [Step(("king", "sliders", "legality", "make", "perft"), "script", "mates-count-1", ("perft",))]
    narrow += [Step(("king", "pawns", "make"), "argument", "white-captures-nothing", ("pawns",))]
    narrow += [Step(everything[:9], "argument", "three-rights-read", ("castling",))]
    return (found if is_full else found[::3]) + narrow


def course(commands: list[str], flags: list[str], status: int) -> Any:
    engines = [word for command in commands for word in ("--engine", command)]
    words = ["perftwise", "course", "--json", *flags, *engines]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode == status, done
    return json.loads(done.stdout)


def beginner() -> None:
    is_full = "--full" in sys.argv
    chosen = steps(is_full)
    result = course([step.command() for step in chosen], [] if is_full else ["--seed", "1"], status=1)
    complaints = []
    for step, row in zip(chosen, result["engines"], strict=True):
        problems = [row["error"], *map(step.wrong, row["lessons"])]
        complaints += [f"{step}: {problem}" for problem in problems if problem]
    assert not complaints, "\n".join([f"--seed {result['seed']}", *complaints])
    print(f"{len(chosen)} checklists are true")


def real_engines() -> None:
    """Finished engines pass all, and one with no perft gets no checklist."""
    commands = ["stockfish", "ethereal-chess", "polyglot perft -fen {fen} -max-depth {depth}", "toga2"]
    if missing := [command for command in commands if not shutil.which(command.split()[0])]:
        print(f"SKIPPED: the course on {', '.join(missing)}")
        return
    rows = course(commands, ["--seed", "1"], status=3)["engines"]
    assert [row["passed"] for row in rows] == [10, 10, 10, 0] and "search" in rows[3]["error"], rows
    print("three real engines pass every lesson")


if __name__ == "__main__":
    beginner()
    real_engines()
