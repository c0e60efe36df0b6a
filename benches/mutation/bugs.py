"""Chooses one-token bugs by a seed, and keeps a copy of the library for each that its sieve lets through."""

import hashlib
import itertools
import math
import random
import re
import shlex
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import slips
import tokens
from generators import Generator
from positions import QUESTIONS, TRACED
from sieve import Sieve
from trace_sieve import TraceSieve

# The stages take turns, so any number of bugs is a fair mix, and fewer bugs are the first of more.
TURNS = [
    *("generation", "make", "unmake", "position"),
    *("generation", "make", "unmake", "count"),
    *("generation", "make", "generation"),
]
TURNS_BEYOND_COUNTS = [
    *("key", "counters", "check", "partial-list", "validation"),
    *("key", "unmake", "position", "partial-list", "validation"),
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


Site = tuple[tokens.Token, list[str]]  # A token, and what may stand in its place.
Target = tuple[str, str, str, list[Site]]  # A stage, a definition, its file, and the sites in it.


def candidates(targets: Iterable[Target], seed: int) -> dict[str, list[Bug]]:
    """For each stage, one bug for each token that can take one, in a random order."""
    rng = random.Random(seed)
    drawn: dict[str, list[tuple[float, Bug]]] = defaultdict(list)
    for stage, name, file, sites in targets:
        for token, options in sites:
            bug = Bug(stage, name, file, *token.place, token.text, rng.choice(options))
            # A body four times as long gets twice the bugs, or one large table would get most.
            drawn[stage].append((rng.expovariate(1) * math.sqrt(len(sites)), bug))
    return {stage: [bug for _, bug in sorted(bugs, key=lambda pair: pair[0])] for stage, bugs in drawn.items()}


def targets(generator: Generator) -> Iterator[Target]:
    files, known = parse(generator, generator.stages)
    for file, stages in generator.stages.items():
        lines = (generator.library / file).read_text("utf-8").split("\n")
        for stage, names in stages.items():
            for name in names.split():
                spared = generator.spared_lines.get(name, ())
                body = [token for token in files[file][name] if lines[token.place[0] - 1].strip() not in spared]
                yield stage, name, file, list(replacements(body, known))


def targets_beyond_counts(generator: Generator) -> Iterator[Target]:
    files, known = parse(generator, {code.file for code in generator.beyond_counts})
    for code in generator.beyond_counts:
        lines = matching_lines(code.lines, (generator.library / code.file).read_text("utf-8"))
        for name in code.names.split():
            sites = replacements(files[code.file][name], known)
            yield code.stage, name, code.file, [site for site in sites if site[0].place[0] in lines]


def matching_lines(pattern: str, text: str) -> set[int]:
    found: set[int] = set()
    for match in re.finditer(pattern, text):
        first = text.count("\n", 0, match.start()) + 1
        found.update(range(first, first + match[0].count("\n") + 1))
    return found


def parse(generator: Generator, paths: Iterable[str]) -> tuple[dict[str, dict[str, list[tokens.Token]]], set[str]]:
    """The tokens of each file by definition, and the text of them all."""
    files = {file: tokens.by_definition(generator.library, file, generator.spared_calls) for file in paths}
    return files, {token.text for definitions in files.values() for body in definitions.values() for token in body}


def replacements(body: list[tokens.Token], known: set[str]) -> Iterator[Site]:
    """Offers only names that exist: a variable in this body, and a field or constant anywhere."""
    local = {token.text for token in body}
    for before, token in zip(["", *(token.text for token in body)], body, strict=False):
        scope = known if before == "." or token.text.isupper() else local
        if options := slips.literals(token.text) or [name for name in slips.names(token.text) if name in scope]:
            yield token, options


class Copies:
    """The copies of one library. A bug that was kept is a folder, and one that was dropped is an empty file."""

    turns = TURNS
    questions = QUESTIONS

    def __init__(self, generator: Generator) -> None:
        generator.install()
        self.generator = generator
        self.folder = generator.home / digest(self.questions)
        self.folder.mkdir(exist_ok=True)

    def choose(self, seed: int, count: int) -> list[Bug]:
        """Returns fewer only if every stage has run out."""
        queues = {stage: filter(self.keeps, bugs) for stage, bugs in candidates(self.targets(), seed).items()}
        chosen: list[Bug] = []
        for stage in itertools.cycle(self.turns):
            if len(chosen) == count or not queues:
                break
            if stage in queues and (bug := next(queues[stage], None)):
                chosen.append(bug)
            else:
                queues.pop(stage, None)
        return chosen

    def targets(self) -> Iterator[Target]:
        return targets(self.generator)

    def path(self, bug: Bug) -> Path:
        return self.folder / digest((bug.file, bug.line, bug.column, bug.new))

    def engine(self, bug: Bug | None) -> str:
        return shlex.join(self.generator.command(self.path(bug) if bug else self.generator.library))

    @cached_property
    def sieve(self) -> Sieve:
        return Sieve(self.generator.command(self.generator.library))

    def shows(self, bug: Bug, command: list[str]) -> bool:
        return self.sieve.keeps(command)

    def keeps(self, bug: Bug) -> bool:
        path = self.path(bug)
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                copy = Path(scratch, "copy")
                shutil.copytree(self.generator.library, copy, ignore=shutil.ignore_patterns("__pycache__", "*.map"))
                bug.plant(copy)
                if self.shows(bug, self.generator.command(copy)):
                    copy.rename(path)
                else:
                    path.touch()
        return path.is_dir()


class CopiesBeyondCounts(Copies):
    """The copies whose bugs change no count, in a folder of their own."""

    turns = TURNS_BEYOND_COUNTS
    questions = QUESTIONS + TRACED

    def targets(self) -> Iterator[Target]:
        return targets_beyond_counts(self.generator)

    @cached_property
    def trace_sieve(self) -> TraceSieve:
        return TraceSieve(self.generator.command(self.generator.library))

    def shows(self, bug: Bug, command: list[str]) -> bool:
        return self.trace_sieve.keeps(command, bug.stage)


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:10]
