//! Which wrong board an engine has in mind: one on which its answers would be right.
//!
//! Such a board may break any rule, so it is played out on the 0x88 generator, which checks none.

use super::{Comparison, Debugger, Query};
use crate::chess::text::Uci;
use crate::chess::{self, Position, Variant};
use crate::mailbox::{Board, Kind, Laws, Move, Piece, Special, Square};
use crate::reasons::Rule;

/// A way to get a FEN wrong as a whole.
#[derive(Clone, Copy)]
pub enum Misreading {
    UpsideDown,
    TurnedRound,
    ColoursSwapped,
    AlwaysWhite,
    AlwaysBlack,
    OtherSide,
}

impl Misreading {
    pub const ALL: [Misreading; 6] = {
        use Misreading::*;
        [UpsideDown, TurnedRound, ColoursSwapped, AlwaysWhite, AlwaysBlack, OtherSide]
    };

    /// What follows "Your engine".
    pub fn words(self) -> &'static str {
        match self {
            Misreading::UpsideDown => {
                "reads a FEN upside down. Its first row is rank 8, not rank 1"
            }
            Misreading::TurnedRound => {
                "reads a FEN upside down and backwards. It starts at a8, not at h1"
            }
            Misreading::ColoursSwapped => {
                "reads a FEN with the colours swapped. Capital letters are White's"
            }
            Misreading::AlwaysWhite => {
                "ignores the side to move in a FEN, and always lets White move"
            }
            Misreading::AlwaysBlack => {
                "ignores the side to move in a FEN, and always lets Black move"
            }
            Misreading::OtherSide => "reads the side to move in a FEN the wrong way round",
        }
    }

    /// For a position with no rights.
    fn board(self, position: &Position) -> Board {
        use crate::mailbox::Color::{Black, White};
        let mut board = Board::from(position);
        board.cells = [Piece::NONE; 128];
        for square in position.occupied() {
            let (on, mut piece) =
                (Square::from(square), position.piece_at(square).expect("it is occupied"));
            let on = match self {
                Misreading::UpsideDown => Square::new(on.file(), 7 - on.rank()),
                Misreading::TurnedRound => Square::new(7 - on.file(), 7 - on.rank()),
                _ => on,
            };
            if matches!(self, Misreading::ColoursSwapped) {
                piece.color = !piece.color;
            }
            put(&mut board, on, piece.into());
        }
        board.state.turn = match self {
            Misreading::AlwaysWhite => White,
            Misreading::AlwaysBlack => Black,
            Misreading::OtherSide => board.state.turn.other(),
            _ => board.state.turn,
        };
        board
    }

    pub fn fits(self, heard: &Comparison) -> bool {
        fits(&self.board(&heard.position), None, heard)
    }
}

/// A way to get one move wrong, when it is made or read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    PawnStays,
    RookStays,
    RookCopied,
    RookLost,
    KingSquareStays,
    WrongColour,
    Becomes(Kind),
    RightsKept,
    RightsLost,
    EnPassantNotSet,
    EnPassantKept,
    TurnKept,
}

impl Slip {
    pub fn all() -> impl Iterator<Item = Slip> {
        use Slip::*;
        let promotions =
            [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight, Kind::Pawn].map(Becomes);
        let others = [RightsKept, RightsLost, EnPassantNotSet, EnPassantKept, TurnKept];
        [PawnStays, RookStays, RookCopied, RookLost, KingSquareStays, WrongColour]
            .into_iter()
            .chain(promotions)
            .chain(others)
    }

    /// The board after the move. It is the right one if the slip has nothing to do with the move.
    fn after(self, before: &Board, mv: Move) -> Board {
        let (mut board, us) = (before.after(mv, &Laws), before.state.turn);
        match (self, mv.special) {
            (Slip::PawnStays, Special::EnPassant) => {
                board[Square::new(mv.to.file(), mv.from.rank())] =
                    Piece::new(us.other(), Kind::Pawn);
            }
            (Slip::RookStays | Slip::RookCopied | Slip::RookLost, Special::Castle(castling)) => {
                let rook = |is_there: bool| {
                    if is_there { Piece::new(us, Kind::Rook) } else { Piece::NONE }
                };
                board[castling.rook] = rook(self != Slip::RookLost);
                board[castling.rook_to()] = rook(self == Slip::RookCopied);
            }
            (Slip::KingSquareStays, Special::Castle(_)) => {
                (board.state.white_king, board.state.black_king) =
                    (before.state.white_king, before.state.black_king);
            }
            (Slip::WrongColour, Special::Promotion(kind)) => {
                board[mv.to] = Piece::new(us.other(), kind)
            }
            (Slip::Becomes(kind), Special::Promotion(_)) => board[mv.to] = Piece::new(us, kind),
            (Slip::RightsKept, _) => board.state.castling_rights = before.state.castling_rights,
            (Slip::RightsLost, _)
                if board.state.castling_rights != before.state.castling_rights =>
            {
                board.state.castling_rights = [None; 4];
            }
            (Slip::EnPassantNotSet, _) => board.state.en_passant = None,
            (Slip::EnPassantKept, _) => {
                board.state.en_passant = board.state.en_passant.or(before.state.en_passant)
            }
            (Slip::TurnKept, _) => board.state.turn = us,
            _ => {}
        }
        board
    }

    /// Whether it has anything to do with this move.
    pub fn changes(self, position: &Position, mv: chess::Move) -> bool {
        let query = Query::new(position, &[mv], 1);
        play(&query, |_, board, mv| self.after(board, mv))
            != play(&query, |_, board, mv| board.after(mv, &Laws))
    }

    /// The rule that it breaks, and what follows "After this move your engine".
    pub fn words(self, position: &Position, mv: chess::Move) -> (Option<Rule>, String) {
        let (us, to) = (position.side_to_move(), mv.to());
        let (corner, beside) = mv.castling_rook().unwrap_or((to, to));
        let chosen = mv.promotion().unwrap_or(mv.piece());
        let rook = format!("the rook must go from {corner} to {beside}");
        let (rule, words) = match self {
            Slip::PawnStays => (
                Rule::EnPassantCapture,
                format!("still has the pawn on {}, which must be removed", mv.capture_square()),
            ),
            Slip::RookStays => (Rule::CastlingRook, format!("has not moved the rook; {rook}")),
            Slip::RookCopied => (Rule::CastlingRook, format!("has a rook on both squares; {rook}")),
            Slip::RookLost => (Rule::CastlingRook, format!("has lost the rook; {rook}")),
            Slip::KingSquareStays => (
                Rule::Castling,
                format!("still looks for checks on {}, where the king was", mv.from()),
            ),
            Slip::WrongColour => (
                Rule::Promotion,
                format!(
                    "has promoted to the wrong colour: a {} stands on {to}, not a {}",
                    chosen.of(!us),
                    chosen.of(us)
                ),
            ),
            Slip::Becomes(kind) => {
                let kind = chess::PieceKind::ALL[kind as usize - 1];
                (Rule::Promotion, format!("has a {kind} there, but a {chosen} must stand on {to}"))
            }
            Slip::RightsKept => {
                let lost = position.castling_rooks() - position.after(mv).castling_rooks();
                let loser = if lost.intersects(position.by_color(us)) { us } else { !us };
                (Rule::CastlingRights, format!("still lets {loser} castle"))
            }
            Slip::RightsLost => (
                Rule::CastlingRights,
                "has dropped castling rights that the move does not touch".to_owned(),
            ),
            Slip::EnPassantNotSet => (Rule::EnPassant, "does not allow en passant".to_owned()),
            Slip::EnPassantKept => {
                (Rule::EnPassant, "still has the en-passant square of the move before".to_owned())
            }
            Slip::TurnKept => return (None, format!("still has {us} to move")),
        };
        (Some(rule), words)
    }

    /// Whether an engine that slips so on the move after the first `made` of the query, or on every move in its
    /// tree as well, would answer this.
    fn fits(self, heard: &Comparison, made: usize) -> bool {
        let query = heard.query.suffix(made);
        let always = play(&query, |_, board, mv| self.after(board, mv));
        let once =
            play(
                &query,
                |is_first, board, mv| {
                    if is_first { self.after(board, mv) } else { board.after(mv, &Laws) }
                },
            );
        always.is_some_and(|board| fits(&board, Some(self), heard))
            || once.is_some_and(|board| !query.moves.is_empty() && fits(&board, None, heard))
    }
}

impl Debugger<'_> {
    /// The slip that gives this answer, and then also the answer one ply deeper.
    pub(super) fn slip(&mut self, heard: &Comparison, made: usize) -> Option<Slip> {
        let is_small = heard.expected < 20_000 && !self.abilities.is_person;
        let fitting: Vec<Slip> =
            Slip::all().filter(|slip| is_small && slip.fits(heard, made)).collect();
        let deeper = fitting
            .first()
            .and_then(|_| self.try_compare(&heard.query.at_depth(heard.query.depth + 1)))?;
        fitting.into_iter().find(|slip| slip.fits(&deeper, made))
    }

    /// The one square whose content, if it were other, would give the engine's moves after
    /// that same move, and its counts one ply deeper. With it come the words for that.
    pub(super) fn wrong_square(
        &mut self,
        heard: &Comparison,
        made: usize,
    ) -> Option<(chess::Square, String)> {
        heard
            .answer
            .moves
            .as_ref()
            .filter(|_| heard.query.depth == 1 && !self.abilities.is_person)?;
        let deeper = self.try_compare(&heard.query.at_depth(2))?;
        let kinds = &chess::PieceKind::ALL[..5];
        let pieces = chess::Color::ALL
            .into_iter()
            .flat_map(|color| kinds.iter().map(move |it| Some(it.of(color))));
        let contents: Vec<Option<chess::Piece>> = pieces.chain([None]).collect();
        let mut fitting = Vec::new();
        for square in !heard.position.by_kind(chess::PieceKind::King) {
            for &content in &contents {
                let edited = play(&heard.query.suffix(made), |is_first, board, mv| {
                    let mut board = board.after(mv, &Laws);
                    if is_first {
                        board[square.into()] = content.map_or(Piece::NONE, Piece::from);
                    }
                    board
                });
                if edited.is_some_and(|it| fits(&it, None, heard) && fits(&it, None, &deeper)) {
                    fitting.push((square, content));
                }
            }
        }
        let &(square, content) =
            fitting.first().filter(|first| fitting.iter().all(|it| it.0 == first.0))?;
        let words = match content {
            _ if fitting.len() > 1 => format!("acts as if {square} held something else"),
            Some(piece) => format!("acts as if a {piece} stood on {square}"),
            None => format!("acts as if {square} were empty"),
        };
        Some((square, words))
    }
}

fn put(board: &mut Board, on: Square, piece: Piece) {
    use crate::mailbox::Color::White;
    board[on] = piece;
    if piece.kind() == Some(Kind::King) {
        *(if piece.belongs_to(White) {
            &mut board.state.white_king
        } else {
            &mut board.state.black_king
        }) = on;
    }
}

/// The board after the moves of a query, which `make` plays. It is told which is the first.
fn play(query: &Query, make: impl Fn(bool, &Board, Move) -> Board) -> Option<Board> {
    let (mut board, variant) = (Board::from(&query.position), query.position.variant());
    for (index, &mv) in query.moves.iter().enumerate() {
        let found = board
            .pseudo_legal_moves(&Laws)
            .into_iter()
            .find(|it| it.to_uci(variant) == mv.into())?;
        board = make(index == 0, &board, found);
    }
    Some(board)
}

/// Whether the engine's answer is right for this board, with `slip` in every move made below it.
fn fits(board: &Board, slip: Option<Slip>, heard: &Comparison) -> bool {
    let shares = divide(board, slip, heard.query.depth, heard.position.variant());
    let is_listed = |&(text, count): &(Uci, i128)| {
        let lines = heard.answer.moves.as_ref().filter(|_| count > 0 && !heard.respells_castling);
        lines.is_none_or(|lines| {
            lines.iter().any(|line| (line.0.from, line.0.to, line.1) == (text.from, text.to, count))
        })
    };
    shares.iter().map(|share| share.1).sum::<i128>() == heard.answer.total
        && shares.iter().all(is_listed)
}

fn divide(board: &Board, slip: Option<Slip>, depth: u32, variant: Variant) -> Vec<(Uci, i128)> {
    let share = |mv: Move| {
        let below = || {
            let after = slip.map_or_else(|| board.after(mv, &Laws), |slip| slip.after(board, mv));
            divide(&after, slip, depth - 1, variant).iter().map(|share| share.1).sum()
        };
        (mv.to_uci(variant), if depth == 1 { 1 } else { below() })
    };
    board.clone().legal_moves(&Laws).into_iter().map(share).collect()
}
