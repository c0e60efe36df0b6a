//! What an engine takes a position for, if not for what it is.
//!
//! Such a board may break any rule, so it is played out on the 0x88 generator, which checks none.

use crate::chess::{Bitboard, Color, File, Move, Piece, PieceKind, Position, Rank, Square};
use crate::mailbox::{self, Board, Castling};
use crate::reasons::the;
use crate::text::order::Order;

/// One wrong idea about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Belief {
    /// It does not know that these pieces give check.
    NoCheckFrom(Bitboard),
    /// It takes the position for a double check, so only the king may move.
    OnlyKingMoves,
    ToMove(Color),
    /// Whether it has the right to castle with the rook on this square.
    Right(Square, bool),
    EnPassant(Option<Square>),
    /// What a square holds. With nothing, the piece there is invisible.
    Holds(Square, Option<Piece>),
    /// The piece of the first square stands on the second.
    Stands(Square, Square),
    /// The king has moved, but is still tested for check on this square.
    KingWas(Color, Square),
    /// What every piece of one kind and colour is taken for.
    Reads(Piece, Option<Piece>),
    ColoursSwapped,
    Turned(Turning),
    /// It has not taken the FEN at all.
    StartPosition,
}

/// A way to get every square wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    UpsideDown,
    Mirrored,
    TurnedRound,
    Transposed,
    RankTooHigh,
    RankTooLow,
    FileTooHigh,
    FileTooLow,
}

impl Turning {
    pub const ALL: [Turning; 8] = {
        use Turning::*;
        [
            UpsideDown,
            Mirrored,
            TurnedRound,
            Transposed,
            RankTooHigh,
            RankTooLow,
            FileTooHigh,
            FileTooLow,
        ]
    };

    /// Where a piece of this square ends up.
    pub fn apply(self, square: Square) -> Option<Square> {
        let index = square.index();
        Square::from_index(match self {
            Turning::UpsideDown => index ^ 56,
            Turning::Mirrored => index ^ 7,
            Turning::TurnedRound => index ^ 63,
            Turning::Transposed => index % 8 * 8 + index / 8,
            Turning::RankTooHigh => index + 8,
            Turning::RankTooLow => index.wrapping_sub(8),
            Turning::FileTooHigh => square.offset(1, 0)?.index(),
            Turning::FileTooLow => square.offset(-1, 0)?.index(),
        })
    }

    /// What follows "the board".
    pub fn words(self) -> &'static str {
        match self {
            Turning::UpsideDown => "upside down, though a FEN starts with rank 8",
            Turning::Mirrored => "mirrored, though each rank of a FEN starts on the a-file",
            Turning::TurnedRound => "turned round, though a FEN starts at a8 and ends at h1",
            Turning::Transposed => "with files for ranks",
            Turning::RankTooHigh => "one rank too high",
            Turning::RankTooLow => "one rank too low",
            Turning::FileTooHigh => "one file too far towards the h-file",
            Turning::FileTooLow => "one file too far towards the a-file",
        }
    }
}

const CORNERS: [Square; 4] = [Square::A1, Square::H1, Square::A8, Square::H8];

/// Nothing, and each piece but a king.
fn contents() -> impl Iterator<Item = Option<Piece>> + Clone {
    let of = |color| PieceKind::ALL[..5].iter().map(move |kind| Some(kind.of(color)));
    [None].into_iter().chain(Color::ALL.into_iter().flat_map(of))
}

impl Belief {
    /// Those that a FEN reader would have about every FEN alike.
    pub fn about_any_fen() -> Vec<Belief> {
        let reads = contents().flatten().flat_map(|piece| {
            contents().filter(move |&it| it != Some(piece)).map(move |it| Belief::Reads(piece, it))
        });
        let whole = [Belief::StartPosition, Belief::ColoursSwapped].into_iter();
        let sides = Color::ALL.map(Belief::ToMove);
        whole.chain(sides).chain(Turning::ALL.map(Belief::Turned)).chain(reads).collect()
    }

    /// Those about the state beside the pieces, and about some squares. The plainest come first.
    pub fn about(position: &Position, squares: Bitboard) -> Vec<Belief> {
        let (checkers, rights) = (position.checkers(), position.castling_rooks());
        let mut beliefs = Vec::new();
        beliefs.extend(position.is_check().then_some(Belief::NoCheckFrom(checkers)));
        let singly = checkers.into_iter().filter(|_| checkers.has_several());
        beliefs.extend(singly.map(|it| Belief::NoCheckFrom(it.into())));
        beliefs.push(Belief::ToMove(!position.side_to_move()));
        let rooks =
            rights.into_iter().chain(CORNERS.into_iter().filter(|&it| !rights.contains(it)));
        beliefs.extend(rooks.map(|rook| Belief::Right(rook, !rights.contains(rook))));
        let skipped = Bitboard::from(Rank::Third) | Rank::Sixth;
        let en_passant = [None].into_iter().chain(skipped.into_iter().map(Some));
        beliefs.extend(en_passant.filter(|&it| it != position.en_passant()).map(Belief::EnPassant));
        let (pieces, kings) = (squares & position.occupied(), position.by_kind(PieceKind::King));
        for on in squares - kings {
            let others = contents().filter(|&it| it != position.piece_at(on));
            beliefs.extend(others.map(|it| Belief::Holds(on, it)));
        }
        for from in pieces {
            beliefs.extend((!position.occupied()).into_iter().map(|to| Belief::Stands(from, to)));
        }
        beliefs
    }

    /// Those about the position after a move: first what the move has to change, then the rest.
    pub fn after_move(before: &Position, mv: Move) -> Vec<Belief> {
        let (after, us) = (before.after(mv), before.side_to_move());
        let touched = before.changed_squares(&after);
        let mut beliefs = Belief::about(&after, touched);
        if mv.piece() == PieceKind::King {
            let king = Some(PieceKind::King.of(us));
            beliefs.extend([Belief::KingWas(us, mv.from()), Belief::Holds(mv.from(), king)]);
        }
        let mut others = Belief::about(&after, !touched);
        // A pawn that is gone counts like one that is blocked, and is the likelier.
        others.order_by_key(|it| !matches!(it, Belief::Holds(_, None)));
        beliefs.extend(others);
        beliefs
    }

    /// What a board has that the position has not.
    pub fn between(position: &Position, board: &Board) -> Vec<Belief> {
        let mut beliefs = Belief::about(position, Bitboard::FULL);
        let right = Board::from(position);
        let has_right = |rook: Square| {
            board.state.castling_rights.iter().flatten().any(|it| it.rook == rook.into())
        };
        beliefs.retain(|&it| match it {
            Belief::ToMove(_) => board.state.turn != right.state.turn,
            Belief::Right(rook, is_held) => has_right(rook) == is_held,
            Belief::EnPassant(square) => board.state.en_passant == square.map(Into::into),
            Belief::Holds(on, piece) => board[on.into()] == code(piece),
            _ => false,
        });
        beliefs
    }

    /// Whether it is about something that this move has to change.
    pub fn concerns(self, before: &Position, mv: Move) -> bool {
        let after = before.after(mv);
        match self {
            Belief::Holds(on, _) | Belief::Stands(on, _) => {
                before.changed_squares(&after).contains(on)
            }
            Belief::Right(rook, _) => {
                (before.castling_rooks() - after.castling_rooks()).contains(rook)
            }
            Belief::EnPassant(_) => before.en_passant() != after.en_passant(),
            _ => true,
        }
    }

    /// Changes the board to what the engine believes.
    pub fn apply(self, board: &mut Board) {
        match self {
            Belief::NoCheckFrom(_) | Belief::OnlyKingMoves => {}
            Belief::ToMove(color) => board.state.turn = color.into(),
            Belief::Right(rook, is_held) => {
                let king = Square::new(File::E, rook.rank()).into();
                let (castling, rights) =
                    (Castling { king, rook: rook.into() }, &mut board.state.castling_rights);
                *rights = rights.map(|right| right.filter(|it| it.rook != castling.rook));
                if let Some(free) = rights.iter_mut().find(|it| it.is_none()).filter(|_| is_held) {
                    *free = Some(castling);
                }
            }
            Belief::EnPassant(square) => board.state.en_passant = square.map(Into::into),
            Belief::Holds(on, piece) => board[on.into()] = code(piece),
            Belief::Stands(from, to) => {
                rearrange(board, |on, piece| Some((if on == from { to } else { on }, piece)));
            }
            Belief::KingWas(Color::White, on) => board.state.white_king = on.into(),
            Belief::KingWas(Color::Black, on) => board.state.black_king = on.into(),
            Belief::Reads(piece, other) => rearrange(board, |on, it| {
                Some((on, if it == piece.into() { code(other) } else { it }))
            }),
            Belief::ColoursSwapped => rearrange(board, |on, piece| {
                Some((on, mailbox::Piece(piece.0 ^ mailbox::piece::COLOR_MASK)))
            }),
            Belief::Turned(turning) => rearrange(board, |on, it| Some((turning.apply(on)?, it))),
            Belief::StartPosition => *board = Board::from(&Position::start()),
        }
    }

    /// What follows "your engine". `position` is the true one.
    pub fn words(self, position: &Position) -> String {
        let piece_on = |on: Square| the(position, on.into());
        match self {
            Belief::NoCheckFrom(all) if all == position.checkers() => {
                format!("does not know that it is in check from {}", the(position, all))
            }
            Belief::NoCheckFrom(one) => {
                format!("sees one checker of two, and misses {}", the(position, one))
            }
            Belief::OnlyKingMoves => {
                "thinks that it is in a check that only the king can escape".into()
            }
            Belief::ToMove(color) => format!("has {color} to move"),
            Belief::Right(rook, true) => {
                let owner = if rook.rank() == Rank::First { Color::White } else { Color::Black };
                format!("still lets {owner} castle with {rook}")
            }
            Belief::Right(rook, false) => {
                format!("has dropped the right to castle with the rook on {rook}")
            }
            Belief::EnPassant(None) => "has no en-passant square".into(),
            Belief::EnPassant(Some(square)) => format!("has {square} as its en-passant square"),
            Belief::Holds(on, None) => format!("does not see {}", piece_on(on)),
            Belief::Holds(on, Some(piece)) => match position.piece_at(on) {
                Some(right) => format!("has a {piece} on {on}, where a {right} must stand"),
                None => format!("has a {piece} on {on}, which must be empty"),
            },
            Belief::Stands(from, to) => {
                format!("has the {} on {to}, not on {from}", position.kind_at(from))
            }
            Belief::KingWas(_, on) => format!("still looks for checks on {on}, where the king was"),
            Belief::Reads(piece, None) => format!("sees no {piece}"),
            Belief::Reads(piece, Some(other)) => format!("takes each {piece} for a {other}"),
            Belief::ColoursSwapped => "has the colours swapped, though capitals are White's".into(),
            Belief::Turned(turning) => format!("has the board {}", turning.words()),
            Belief::StartPosition => {
                "does not take this FEN, and counts from the start position".into()
            }
        }
    }
}

fn code(piece: Option<Piece>) -> mailbox::Piece {
    piece.map_or(mailbox::Piece::NONE, Into::into)
}

/// Puts each piece where `place` says, and keeps track of the kings.
fn rearrange(
    board: &mut Board,
    place: impl Fn(Square, mailbox::Piece) -> Option<(Square, mailbox::Piece)>,
) {
    let cells = std::mem::replace(&mut board.cells, [mailbox::Piece::NONE; 128]);
    let pieces = mailbox::Square::all().map(|on| (on, cells[usize::from(on.0)]));
    for (on, piece) in pieces.filter(|it| !it.1.is_none()).filter_map(|it| place(it.0.into(), it.1))
    {
        board[on.into()] = piece;
        if piece == PieceKind::King.of(Color::White).into() {
            board.state.white_king = on.into();
        } else if piece == PieceKind::King.of(Color::Black).into() {
            board.state.black_king = on.into();
        }
    }
}
