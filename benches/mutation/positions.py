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

# What a bug that changes no count has to show in. These are not the positions of `trace --positions`.
REVEALING: list[Question] = [
    # Counters that are not at their start, wherever no pawn has just moved.
    *((fen.replace("- 0 1", "- 13 27"), 1) for fen, _ in RICH),
    # One position by two paths.
    ("4k3/8/8/8/1p6/7p/P7/7K w - - 0 1", 3),
    ("7k/8/8/8/8/p6p/P6P/4K2R w K - 4 60", 3),
    ("r3k3/1P6/8/8/8/8/8/7K w q - 98 112", 2),
    # Positions that are read here, and reached by a move from one above.
    ("4k3/8/8/8/Pp6/7p/8/7K b - a3 0 1", 1),
    ("7k/8/8/8/8/p6p/P6P/5RK1 b - - 5 60", 1),
    ("r3k2r/8/8/8/8/8/8/R3K1R1 b q - 1 1", 1),
    ("Q3k3/8/8/8/8/8/8/7K b - - 0 112", 1),
    # Positions that differ from another only in the side, a right or the en-passant square.
    *((f"r3k2r/p6p/8/8/8/8/P6P/R3K2R w {rights} - 0 1", 1) for rights in ("KQkq", "KQk", "Kkq", "KQ", "K", "Q", "-")),
    ("4k3/8/8/8/Pp6/7p/8/7K b - - 0 1", 1),
    *((f"4k3/8/8/2pPp3/8/8/8/4K3 w - {square} 0 1", 1) for square in ("c6", "e6", "-")),
    # Check by castling, by promotion, and by a capture en passant that opens a rank or a diagonal.
    ("3k4/8/8/8/8/8/8/R3K3 w Q - 2 9", 1),
    ("8/2P1k3/8/8/8/8/8/K7 w - - 2 9", 1),
    ("8/8/8/R2pP2k/8/8/8/K7 w - d6 0 9", 1),
    ("6k1/8/8/3pP3/8/8/B7/K7 w - d6 0 9", 1),
    # In check from one piece and from two.
    ("4k3/8/8/b7/8/3B4/1PP1N2R/4K3 w - - 1 9", 1),
    ("4r1k1/8/8/8/8/3n4/2B4R/4K3 w - - 1 9", 1),
]

TRACED = [(either, depth) for fen, depth in REVEALING for either in (fen, with_colours_swapped(fen))]
