"""The counts that a bug has to change. They are not the rules suite, so `debug` is not sure to meet them."""

Question = tuple[str, int]  # A FEN and a depth.

# A copy that crashes or hangs on these is no use as an engine, and its author needs no debugger to see that.
SIMPLEST: list[Question] = [
    ("4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1", 3),
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 2),
]

# Each is also asked with the colours swapped, and at every smaller depth.
RICH: list[Question] = [
    # Castling: rights that are lost, paths that are blocked or attacked, and the rook afterwards.
    ("4k3/8/8/8/8/p6p/P6P/R3K2R w KQ - 0 1", 3),
    ("r3k2r/8/1N4N1/8/8/8/8/4K3 w kq - 0 1", 2),
    ("r3k2r/8/8/8/8/8/8/R3K2R w Kq - 0 1", 2),
    ("rn2k1nr/8/8/8/8/8/8/R1B1KB1R w KQkq - 0 1", 2),
    ("r3k2r/8/8/8/8/8/R7/1K6 w kq - 0 1", 2),
    ("4k3/8/8/8/8/8/8/R2NK2R w KQ - 0 1", 1),
    # En passant: on the edges, out of check, and pinned along each kind of line.
    ("4k3/8/8/8/1p1p3p/8/P1P1P1P1/4K3 w - - 0 1", 3),
    ("7k/8/8/8/p5p1/8/1P5P/K7 w - - 0 1", 3),
    ("8/8/8/KPp4r/8/8/8/4k3 w - c6 0 1", 2),
    ("8/8/8/2pP4/1K6/8/8/4k3 w - c6 0 1", 3),
    ("4k3/6b1/8/3pP3/8/8/1K6/8 w - d6 0 1", 1),
    ("1q2k3/8/8/3pP3/8/8/7K/8 w - d6 0 1", 2),
    ("k3r3/8/8/2PpP3/8/8/8/4K3 w - d6 0 1", 2),
    # Promotions.
    ("1n2k3/P6P/8/8/8/8/8/7K w - - 0 1", 3),
    ("r3k2r/1P4P1/8/8/8/8/8/4K3 w kq - 0 1", 2),
    # Pins, checks and long lines.
    ("3r2k1/b7/8/2B5/q1RK1N1r/3Q4/5P2/3r2b1 w - - 0 1", 2),
    ("4k3/8/8/8/4N3/8/2B5/K3R3 w - - 0 1", 2),
    ("7q/8/2k5/8/8/5K2/8/1Q6 w - - 0 1", 2),
    # All at once.
    ("r3k2r/1pp2pb1/1n2qnp1/pP1Pp2p/6b1/2N2N1P/PBPQBPp1/R3K2R w KQkq a6 0 14", 2),
]


def with_colours_swapped(fen: str) -> str:
    board, side, rights, passant, *counters = fen.split()
    board = "/".join(reversed(board.swapcase().split("/")))
    side = "b" if side == "w" else "w"
    return " ".join(
        [board, side, "".join(sorted(rights.swapcase())), passant.translate(str.maketrans("36", "63")), *counters]
    )


# Shallow counts come first: they are cheap, and a bug often gives a wrong one a ply before it crashes.
QUESTIONS = SIMPLEST + [
    (either, depth)
    for depth in (1, 2, 3)
    for fen, deepest in RICH
    if depth <= deepest
    for either in (fen, with_colours_swapped(fen))
]
