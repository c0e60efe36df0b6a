"""Splits a source file into tokens, grouped by the function or table that holds them."""

import ast
import json
import subprocess
import tokenize
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

Place = tuple[int, int]  # A line from 1, and a column from 0.
Span = tuple[Place, Place]


class Token(NamedTuple):
    place: Place
    text: str


def by_definition(library: Path, file: str, spared_calls: tuple[str, ...]) -> dict[str, list[Token]]:
    """The tokens of each body, by a name such as `Board.push`. A nested function is part of the outer one."""
    tokens, spans = python(library / file, spared_calls) if file.endswith(".py") else javascript(library, file)
    return {name: [token for token in tokens if start <= token.place < end] for name, (start, end) in spans.items()}


def javascript(library: Path, file: str) -> tuple[list[Token], dict[str, Span]]:
    script = Path(__file__).with_suffix(".mjs")
    parsed = json.loads(subprocess.check_output(["node", script, library, library / file]))
    tokens = [Token(tuple(place), text) for place, text in parsed["tokens"]]
    return tokens, {name: (tuple(start), tuple(end)) for name, start, end in parsed["definitions"]}


def python(path: Path, spared_calls: tuple[str, ...]) -> tuple[list[Token], dict[str, Span]]:
    tree = ast.parse(path.read_bytes())
    # A change in an assertion or a message can only crash.
    spared = [
        span(node)
        for node in ast.walk(tree)
        if isinstance(node, ast.Assert | ast.Raise)
        or (isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in spared_calls)
    ]
    with path.open("rb") as file:
        tokens = [Token(token.start, token.string) for token in tokenize.tokenize(file.readline)]
    kept = [token for token in tokens if not any(start <= token.place < end for start, end in spared)]
    return kept, dict(definitions(tree.body))


def definitions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, Span]]:
    for node in body:
        match node:
            case ast.ClassDef():
                yield from definitions(node.body, f"{node.name}.")
            case ast.FunctionDef():
                yield prefix + node.name, (span(node.body[0])[0], span(node)[1])
            case ast.Assign(targets=[ast.Name(name)], value=value):
                yield prefix + name, span(value)
            case ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value):
                yield prefix + name, span(value)


def span(node: ast.stmt | ast.expr) -> Span:
    assert node.end_lineno is not None and node.end_col_offset is not None
    return (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
