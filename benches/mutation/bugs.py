"""Chooses one-token bugs by a seed, and keeps a copy of the library for each that changes a count."""

import hashlib
import itertools
import math
import random
import shlex
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import slips
import tokens
from generators import Generator
from positions import QUESTIONS
from sieve import Sieve

# The stages take turns, so any number of bugs is a fair mix, and fewer bugs are the first of more.
TURNS = [
    *("generation", "make", "unmake", "position"),
    *("generation", "make", "unmake", "count"),
    *("generation", "make", "generation"),
]


@dataclass(frozen=True)
class Bug:
    stage: str
    definition: str
    file: str
    line: int
    column: int
    old: str
    new: str

    def plant(self, copy: Path) -> None:
        path = copy / self.file
        lines = path.read_text("utf-8").split("\n")
        line = lines[self.line - 1]
        assert line.startswith(self.old, self.column)
        lines[self.line - 1] = line[: self.column] + self.new + line[self.column + len(self.old) :]
        path.write_text("\n".join(lines), "utf-8")


def candidates(generator: Generator, seed: int) -> dict[str, list[Bug]]:
    """For each stage, one bug for each token that can take one, in a random order."""
    rng = random.Random(seed)
    files = {file: tokens.by_definition(generator.library, file, generator.spared_calls) for file in generator.stages}
    known = {token.text for definitions in files.values() for body in definitions.values() for token in body}
    drawn: dict[str, list[tuple[float, Bug]]] = defaultdict(list)
    for file, stages in generator.stages.items():
        lines = (generator.library / file).read_text("utf-8").split("\n")
        for stage, names in stages.items():
            for name in names.split():
                spared = generator.spared_lines.get(name, ())
                body = [token for token in files[file][name] if lines[token.place[0] - 1].strip() not in spared]
                sites = list(replacements(body, known))
                for token, options in sites:
                    bug = Bug(stage, name, file, *token.place, token.text, rng.choice(options))
                    # A body four times as long gets twice the bugs, or one large table would get most.
                    drawn[stage].append((rng.expovariate(1) * math.sqrt(len(sites)), bug))
    return {stage: [bug for _, bug in sorted(bugs, key=lambda pair: pair[0])] for stage, bugs in drawn.items()}


def replacements(body: list[tokens.Token], known: set[str]) -> Iterator[tuple[tokens.Token, list[str]]]:
    """Offers only names that exist: a variable in this body, and a field or constant anywhere."""
    local = {token.text for token in body}
    for before, token in zip(["", *(token.text for token in body)], body, strict=False):
        scope = known if before == "." or token.text.isupper() else local
        if options := slips.literals(token.text) or [name for name in slips.names(token.text) if name in scope]:
            yield token, options


class Copies:
    """The copies of one library. A bug that was kept is a folder, and one that was dropped is an empty file."""

    def __init__(self, generator: Generator) -> None:
        generator.install()
        self.generator = generator
        self.folder = generator.home / digest(QUESTIONS)
        self.folder.mkdir(exist_ok=True)

    def choose(self, seed: int, count: int) -> list[Bug]:
        """Returns fewer only if every stage has run out."""
        queues = {stage: filter(self.keeps, bugs) for stage, bugs in candidates(self.generator, seed).items()}
        chosen: list[Bug] = []
        for stage in itertools.cycle(TURNS):
            if len(chosen) == count or not queues:
                break
            if stage in queues and (bug := next(queues[stage], None)):
                chosen.append(bug)
            else:
                queues.pop(stage, None)
        return chosen

    def path(self, bug: Bug) -> Path:
        return self.folder / digest((bug.file, bug.line, bug.column, bug.new))

    def engine(self, bug: Bug | None) -> str:
        return shlex.join(self.generator.command(self.path(bug) if bug else self.generator.library))

    @cached_property
    def sieve(self) -> Sieve:
        return Sieve(self.generator.command(self.generator.library))

    def keeps(self, bug: Bug) -> bool:
        path = self.path(bug)
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                copy = Path(scratch, "copy")
                shutil.copytree(self.generator.library, copy, ignore=shutil.ignore_patterns("__pycache__", "*.map"))
                bug.plant(copy)
                if self.sieve.keeps(self.generator.command(copy)):
                    copy.rename(path)
                else:
                    path.touch()
        return path.is_dir()


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:10]
