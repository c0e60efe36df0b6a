"""The six libraries: how each is installed and run, and the stage that each of its functions belongs to.

A function or table is listed only if every use of it during a count serves one stage. Helpers that several stages
share are left alone, and so is the record that make keeps for unmake. So each bug has exactly one true stage.

The same goes for the code that no count depends on, where a label may also cover just some lines of a function.
"""

import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


@dataclass(frozen=True)
class Code:
    """Functions and tables in which a bug shows only in a trace."""

    stage: str
    file: str
    names: str
    # Only the lines that a match of this pattern touches. It may span several.
    lines: str = ".+"


@dataclass(frozen=True)
class Generator:
    name: str
    packages: tuple[str, ...]
    adapter: str
    # For each file and stage, the names of its functions and tables.
    stages: dict[str, dict[str, str]]
    # Calls inside those functions whose arguments are left alone.
    spared_calls: tuple[str, ...] = ()
    # For a function, the lines of it that serve another stage and are left alone.
    spared_lines: dict[str, tuple[str, ...]] = field(default_factory=dict)
    beyond_counts: tuple[Code, ...] = ()
    python_flags: tuple[str, ...] = ()
    # Large files that no count reads. They are deleted, or every copy would have them.
    unused_files: tuple[str, ...] = ()

    @property
    def home(self) -> Path:
        return ROOT / "target/mutation" / self.packages[0].replace("==", "@")

    @property
    def library(self) -> Path:
        return self.home / "library"

    def command(self, copy: Path) -> list[str]:
        adapter = str(HERE / "engines" / self.adapter)
        if adapter.endswith(".py"):
            return ["env", f"PYTHONPATH={copy}", sys.executable, *self.python_flags, adapter]
        # A loop that never ends may also never stop adding moves.
        return ["node", "--max-old-space-size=256", adapter, str(copy)]

    def install(self) -> None:
        if self.library.exists():
            return
        partial = self.home / "partial"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        if self.adapter.endswith(".py"):
            client = [sys.executable, "-m", "pip"]
            flags = "--quiet --disable-pip-version-check --no-compile --no-deps --target"
        else:
            client = ["npm"]
            flags = "--loglevel error --no-audit --no-fund --ignore-scripts --save-exact --prefix"
        subprocess.run([*client, "install", *flags.split(), partial, *self.packages], check=True, stdout=sys.stderr)
        for file in self.unused_files:
            (partial / file).unlink()
        partial.rename(self.library)


# Bitboards. It finds legal moves from pins and checkers, and unmakes by restoring a snapshot.
PYTHON_CHESS = Generator(
    name="python-chess",
    packages=("chess==1.11.2",),
    adapter="on_python_chess.py",
    stages={
        "chess/__init__.py": {
            "generation": """
                _sliding_attacks _edges _attack_table _rays between BB_KNIGHT_ATTACKS BB_KING_ATTACKS BB_PAWN_ATTACKS
                BaseBoard.attacks_mask BaseBoard.attackers_mask BaseBoard.pin_mask
                Board.generate_legal_moves Board.generate_pseudo_legal_moves Board.generate_pseudo_legal_ep
                Board.generate_castling_moves Board._generate_evasions Board._attacked_for_king Board._is_safe
                Board._slider_blockers Board._ep_skewered Board.is_en_passant Board.is_castling
            """,
            "make": "Board.push Board._to_chess960",
            "unmake": "Board.pop _BoardState.restore",
            "position": "Board.set_fen Board._set_castling_fen BaseBoard._set_board_fen Piece.from_symbol",
        }
    },
    beyond_counts=(
        Code(
            "key",
            "chess/polyglot.py",
            """
            ZobristHasher.hash_board ZobristHasher.hash_castling ZobristHasher.hash_ep_square
            ZobristHasher.hash_turn ZobristHasher.__call__
            """,
        ),
        Code("counters", "chess/__init__.py", "Board.push", r"(if .*\n.*)?(halfmove_clock|fullmove_number)"),
        Code("counters", "chess/__init__.py", "Board.is_zeroing"),
        Code("unmake", "chess/__init__.py", "_BoardState.restore", "halfmove|fullmove"),
        Code("position", "chess/__init__.py", "Board.set_fen", "halfmove|fullmove"),
        Code("check", "chess/__init__.py", "Board.is_check Board.checkers_mask"),
        Code("partial-list", "chess/__init__.py", "Board.generate_legal_captures Board.generate_legal_ep"),
        Code("validation", "chess/__init__.py", "Board.is_legal Board.is_pseudo_legal"),
    ),
)

CHESS_JS_FILE = "node_modules/chess.js/dist/cjs/chess.js"

# 0x88. It tests legality by make and unmake, its moves carry flags, and it has a perft of its own.
CHESS_JS = Generator(
    name="chess.js",
    packages=("chess.js@1.4.0", "acorn@8.15.0"),
    adapter="on_chess_js.mjs",
    stages={
        CHESS_JS_FILE: {
            "generation": """
                Chess._moves Chess._attacked Chess._isKingAttacked addMove
                PAWN_OFFSETS PIECE_OFFSETS ATTACKS RAYS PIECE_MASKS PROMOTIONS SECOND_RANK
            """,
            "make": "Chess._makeMove ROOKS",
            "unmake": "Chess._undoMove",
            "position": "Chess.load Chess.clear Chess._put",
            "count": "Chess.perft",
        }
    },
    beyond_counts=(
        Code("key", CHESS_JS_FILE, "Chess._pieceKey Chess._epKey Chess._castlingKey Chess._computeHash"),
        Code(
            "key",
            CHESS_JS_FILE,
            "Chess._makeMove Chess._undoMove Chess._movePiece Chess._set Chess._clear",
            r"(if .*\n.*)?this\._hash",
        ),
        Code("counters", CHESS_JS_FILE, "Chess._makeMove", r"(if .*\n.*)?this\._(halfMoves|moveNumber)"),
        Code("unmake", CHESS_JS_FILE, "Chess._undoMove", "halfMoves|moveNumber"),
        Code("position", CHESS_JS_FILE, "Chess.load", "halfMoves|moveNumber"),
    ),
)

# A list of 64 squares. It tests legality by make and unmake, and make works out what kind of move it has.
CHESSY = Generator(
    name="chessy",
    packages=("chessy==0.2.3",),
    adapter="on_chessy.py",
    stages={
        "chessy/core/__init__.py": {
            "make": "CastlingAvailability.disable_for_color CastlingAvailability.disable_for_square",
            "position": "Piece.from_letter",
        },
        "chessy/core/atkgen.py": {
            "generation": """
                generate_attacks _apply_directional_add _generate_pawn_attacks_precalc _generate_rook_attacks
                _generate_bishop_attacks _generate_queen_attacks _A _H _A_B _H_G
                _AttackTables.pawn_tables _AttackTables._generate_pawn_attacks
                _AttackTables._generate_knight_attacks _AttackTables._generate_king_attacks
            """
        },
        "chessy/core/movegen.py": {
            "generation": """
                generate_legal_moves _generate_pseudolegal_moves _generate_pawns_pseudolegal_moves
                _generate_nonpawn_pseudolegal_standard_moves _generate_castling_moves
            """
        },
        "chessy/core/board.py": {
            "generation": "Board.is_in_check Board._get_king_position_by_color",
            "make": """
                Board.make_move Board._move_is_castling Board._move_is_en_passant Board._make_move__state_update
                Board._make_move__state_target_update_by_promotion Board._make_move__state_target_update_by_en_passant
                Board._make_move__state_target_and_rook_update_by_castling
                Board._update_castling_availability_after_move Board._update_en_passant_target_after_move
            """,
            "unmake": """
                Board.unmake_move Board._unmake_move__state_source_update Board._unmake_move__state_target_update
            """,
        },
        "chessy/core/fen_parser.py": {
            "position": """
                _parse_piece_placement _parse_active_color _parse_castling_availability _parse_en_passant_target
            """
        },
    },
    beyond_counts=(
        Code("counters", "chessy/core/board.py", "Board._update_board_clocks_after_move"),
        Code("counters", "chessy/core/board.py", "Board.make_move", "is_capture"),
        Code("position", "chessy/core/fen_parser.py", "_parse_halfmove_clock _parse_fullmove_number"),
    ),
    spared_calls=("_RollbackableMove", "_MoveResult", "_fen_validation_assert"),
    # Its assertions would turn nearly every bug in unmake into a crash.
    python_flags=("-O",),
)

KOKOPU_MOVES = "node_modules/kokopu/dist/lib/private_position/move_generation.js"

# 0x88, with copy-make. Generation tests legality by moving the piece and putting it back, with no call to make.
# What it works out from a FEN on first use (the kings' squares, the rights that hold) has no one stage.
KOKOPU = Generator(
    name="kokopu",
    packages=("kokopu@4.13.4", "acorn@8.15.0"),
    adapter="on_kokopu.mjs",
    stages={
        "node_modules/kokopu/dist/lib/private_position/attacks.js": {
            "generation": "isAttacked isAttackedByNonSliding isAttackedBySliding ATTACK_DIRECTIONS"
        },
        "node_modules/kokopu/dist/lib/private_position/legality.js": {
            "generation": "isKingSafeAfterMove refreshEffectiveEnPassant"
        },
        KOKOPU_MOVES: {
            "generation": "generateMoves generateRegularPawnMoveOrPromotion isCastlingLegal",
            "make": "play",
        },
        "node_modules/kokopu/dist/lib/private_position/move_descriptor_impl.js": {
            "generation": """
                MoveDescriptorImpl.make MoveDescriptorImpl.makeCastling MoveDescriptorImpl.makeEnPassant
                MoveDescriptorImpl.makePromotion
            """,
            "make": "MoveDescriptorImpl.isEnPassant",
        },
        "node_modules/kokopu/dist/lib/private_position/fen.js": {"position": "parseFEN castlingFromStringFEN"},
        "node_modules/kokopu/dist/lib/private_position/impl.js": {"position": "makeEmpty"},
    },
    beyond_counts=(
        Code("check", KOKOPU_MOVES, "isCheck isKingToMoveAttacked"),
        Code("validation", KOKOPU_MOVES, "isMoveLegal isCastlingMoveLegal DISPLACEMENT_LOOKUP SLIDING_DIRECTION"),
    ),
)

# 10x12, with piece lists. Its moves carry flags, make takes back a move that leaves the king in check, and it has a
# perft of its own.
PYCHESS_ENGINE = Generator(
    name="pychess-engine",
    packages=("pychess-engine==1.1.0",),
    adapter="on_pychess_engine.py",
    stages={
        "pychess_engine/attack.py": {
            "generation": "is_sqaure_attacked knight_direction rook_direction bishop_direction king_direction"
        },
        "pychess_engine/globals.py": {
            "generation": "LoopSlidePce LoopNonSlidePce LoopSlideIndex LoopNonSlideIndex PceDir NumDir",
            "make": "CastlePerm PiecePawn",
        },
        "pychess_engine/move.py": {
            "generation": """
                SQOFFBOARD MOVE.__init__ MOVELIST.generate_all_moves
                MOVELIST._add_quite_move MOVELIST._add_capture_move MOVELIST._add_enpas_move
                MOVELIST._add_white_pawn_move MOVELIST._add_white_pawn_cap_move
                MOVELIST._add_black_pawn_move MOVELIST._add_black_pawn_cap_move
            """
        },
        "pychess_engine/board.py": {
            "make": "Board.make_move",
            "unmake": "Board.take_move",
            "position": "Board.parse_fen Board.reset_board Board._update_list_material",
        },
        "pychess_engine/perft.py": {"count": "Perft"},
    },
    beyond_counts=(
        Code(
            "key",
            "pychess_engine/hashkeys.py",
            """
            PositionKey._hash_piece PositionKey._hash_castle PositionKey._hash_side PositionKey._hash_enPas
            PositionKey._generate_key
            """,
        ),
        Code(
            "key",
            "pychess_engine/board.py",
            "Board.make_move Board.take_move Board._move_piece",
            r"(if\(self\.enPas.*\n.*)?posKey\._hash",
        ),
        Code("counters", "pychess_engine/board.py", "Board.make_move", r"self\.fiftyMove \+?="),
        Code("partial-list", "pychess_engine/move.py", "MOVELIST._generate_capture_moves"),
        Code("validation", "pychess_engine/move.py", "MOVE.move_exists"),
    ),
    spared_calls=("_assert_condition",),
    # The index of the record for unmake, and the answer to whether the move is legal.
    spared_lines={"Board.make_move": ("self.hisPly += 1", "return False", "return True")},
)

# Bitboards, with copy-make. It finds legal moves from pins and checkers, and it has a perft of its own.
# Make and the FEN reader work out those pins and checkers, so that code and the attack tables have no one stage.
CHESSIDLE = Generator(
    name="chessidle",
    packages=("chessidle==1.3.0",),
    adapter="on_chessidle.py",
    stages={
        "chessidle/bitboard.py": {"generation": "shifted"},
        "chessidle/move.py": {"generation": "Move.normal Move.castle Move.en_passant Move.promotion"},
        "chessidle/move_generation.py": {"generation": "generate", "count": "perft"},
        "chessidle/position.py": {
            "generation": """
                Position.legal_moves Position.is_legal Position.pseudolegal_moves
                Position.captures_promotions Position.non_captures_promotions
            """,
            "make": "Position.do Position._next_position Position._remove",
            "position": "Position._parse_fen",
        },
        "chessidle/square.py": {"position": "make_square"},
    },
    beyond_counts=(
        Code("key", "chessidle/polyglot.py", "_keys_for CASTLE_KEYS EN_PASSANT_KEYS TURN_KEY"),
        Code("key", "chessidle/position.py", "Position._hash Position._hash_castle Position._hash_en_passant"),
        Code(
            "key",
            "chessidle/position.py",
            "Position.do Position._next_position Position._place Position._remove",
            r"\.key \^?=",
        ),
        Code("counters", "chessidle/position.py", "Position.do", "irreversible =|half_move|full_move"),
        Code("position", "chessidle/position.py", "Position._parse_fen", "half_move|full_move"),
        Code("check", "chessidle/position.py", "Position.gives_check Position._set_check_squares"),
        Code("validation", "chessidle/position.py", "Position.is_pseudolegal"),
    ),
    unused_files=("chessidle/nnue_weights.py",),
)

GENERATORS = {
    generator.name: generator for generator in (PYTHON_CHESS, CHESS_JS, CHESSY, KOKOPU, PYCHESS_ENGINE, CHESSIDLE)
}
