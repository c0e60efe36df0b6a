"""Tells whether a copy of a library changes a count. It never asks perftwise."""

import math
import resource
import subprocess
from collections.abc import Generator
from contextlib import closing, suppress

from positions import QUESTIONS, SIMPLEST, Question

MAX_CRASHES = 3
TOTAL = "Nodes searched:"


class Sieve:
    def __init__(self, sound_command: list[str]) -> None:
        before = cpu_of_children()
        self.expected = list(totals(sound_command, QUESTIONS, cpu_seconds=600))
        if len(self.expected) < len(QUESTIONS):
            raise SystemExit(f"it fails with no bug in it: {' '.join(sound_command)}")
        # A hang is told by CPU time, so that a busy machine keeps the same bugs.
        self.cpu_seconds = math.ceil(3 * (cpu_of_children() - before)) + 1

    def keeps(self, command: list[str]) -> bool:
        """Whether it answers the simplest questions, and then gives a wrong total before its third crash or hang."""
        asked, wrong = 0, False
        for _ in range(MAX_CRASHES):
            with closing(totals(command, QUESTIONS[asked:], self.cpu_seconds)) as answers:
                for total in answers:
                    wrong |= total != self.expected[asked]
                    asked += 1
                    if wrong and asked >= len(SIMPLEST):
                        return True
            if asked < len(SIMPLEST) or asked >= len(QUESTIONS) - 1:
                break
            asked += 1  # Past the question that ended it.
        return False


def totals(command: list[str], questions: list[Question], cpu_seconds: int) -> Generator[str, None, None]:
    with closing(output(command, questions, cpu_seconds)) as lines:
        yield from (line for line in lines if line.startswith(TOTAL))


def output(command: list[str], questions: list[Question], cpu_seconds: int) -> Generator[str, None, None]:
    """The lines of one process, for as long as it lives."""
    limited = ["sh", "-c", f'ulimit -c 0 && ulimit -t {cpu_seconds} && exec "$@"', "sh", *command]
    pipe = subprocess.PIPE
    with subprocess.Popen(limited, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as engine:
        assert engine.stdin and engine.stdout
        try:
            # The questions fit in a pipe, so this cannot block.
            with suppress(BrokenPipeError), engine.stdin:
                engine.stdin.writelines(f"position fen {fen}\ngo perft {depth}\n" for fen, depth in questions)
            yield from engine.stdout
        finally:
            engine.kill()


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
