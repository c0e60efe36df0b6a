"""What an author might type in place of a token."""

import re
from collections.abc import Iterator

# The empty string drops the token.
OPERATORS = {
    "==": ["!="],
    "!=": ["=="],
    "===": ["!=="],
    "!==": ["==="],
    "<": ["<=", ">"],
    "<=": ["<", ">="],
    ">": [">=", "<"],
    ">=": [">", "<="],
    "+": ["-"],
    "-": ["+"],
    "*": ["+"],
    "+=": ["-=", "="],
    "++": ["--"],
    "<<": [">>"],
    ">>": ["<<"],
    "&": ["|", "^"],
    "|": ["&", "^"],
    "^": ["&", "|"],
    "&=": ["|=", "^="],
    "|=": ["&=", "="],
    "^=": ["|=", "&="],
    "&&": ["||"],
    "||": ["&&"],
    "and": ["or"],
    "or": ["and"],
    "not": [""],
    "!": [""],
    "~": [""],
    "any": ["all"],
    "all": ["any"],
    "break": ["continue"],
    "continue": ["break"],
    "True": ["False"],
    "False": ["True"],
    "true": ["false"],
    "false": ["true"],
}

# Each of these may stand for another of its line, alone or as a word of a name.
FAMILIES = [
    line.split()
    for line in """
    white black
    w b
    us them
    from to
    source target
    old new
    this old
    self board
    rank file
    first last
    single double
    second seventh
    lsb msb
    pawn knight bishop rook queen king
    pawns knights bishops rooks queens kings
    kingside queenside
    kside qside
    normal capture big_pawn ep_capture promotion
    a b c d e f g h
    1 2 3 4 5 6 7 8
    """.strip().splitlines()
]
LETTERS = ["KQkq", "wb", "pnbrqk", "PNBRQK"]
WORD = re.compile(r"[A-Za-z]\d|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d")


def literals(text: str) -> list[str]:
    """For an operator, a keyword, a number or a string."""
    if re.fullmatch(r"\d+", text):
        return [str(number) for number in (int(text) - 1, int(text) + 1) if number >= 0]
    if re.fullmatch(r"0x[\da-f]+", text):
        return [hex(int(text, 16) >> 1), hex(int(text, 16) << 1)]
    if re.fullmatch(r"""['"]\w['"]""", text):
        quote, letter = text[0], text[1]
        letters = {other for family in LETTERS if letter in family for other in family} - {letter}
        return [quote + other + quote for other in sorted(letters)]
    if re.fullmatch(r"""['"]\w+['"]""", text):
        return [text[0] + name + text[0] for name in siblings(text[1:-1])]
    return OPERATORS.get(text, [])


def names(text: str) -> list[str]:
    """For a name: those that differ in one word, whether or not they exist."""
    if not text.isidentifier():
        return []
    one_word = (
        text[: word.start()] + new + text[word.end() :] for word in WORD.finditer(text) for new in siblings(word[0])
    )
    return sorted({*siblings(text), *one_word})


def siblings(word: str) -> Iterator[str]:
    lower = word.lower()
    if re.fullmatch(r"[a-h][1-8]", lower):
        # A square beside it, or the other side's.
        file, rank = ord(lower[0]), int(lower[1])
        others = [f"{chr(file - 1)}{rank}", f"{chr(file + 1)}{rank}", f"{chr(file)}{9 - rank}"]
    else:
        others = [other for family in FAMILIES if lower in family for other in family if other != lower]
    for other in others:
        yield other.upper() if word.isupper() else other.title() if word.istitle() else other
