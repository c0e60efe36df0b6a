//! How far a mistake reaches. A real bug is often a classic one that only one colour has, or only
//! one wing, because the code for the other is a copy that was edited by hand.

use crate::mailbox::{Board, Color, Kind, Move, Special, Square};
use std::ops::{BitAnd, BitOr};

macro_rules! limits {
    ($($(#[$doc:meta])* $aspect:ident { $($limit:ident $id:literal $words:literal)* })*) => {
        /// A question about a move, such as whose it is. Its answers are limits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Aspect { $($(#[$doc])* $aspect,)* }

        /// One thing that a mistake can be confined to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Limit { $($($limit,)*)* }

        impl Aspect {
            const ALL: &[Aspect] = &[$(Aspect::$aspect,)*];

            pub fn limits(self) -> &'static [Limit] {
                match self { $(Aspect::$aspect => &[$(Limit::$limit,)*],)* }
            }

            fn bits(self) -> u64 {
                match self { $(Aspect::$aspect => 0 $(| 1 << Limit::$limit as u32)*,)* }
            }
        }

        impl Limit {
            /// Its name on the command line and in JSON. These never change.
            pub fn id(self) -> &'static str {
                match self { $($(Limit::$limit => $id,)*)* }
            }

            /// What follows the word "only".
            fn words(self) -> &'static str {
                match self { $($(Limit::$limit => $words,)*)* }
            }
        }
    };
}

limits! {
    Promotion {
        ToQueen "to-queen" "for a queen"
        ToRook "to-rook" "for a rook"
        ToBishop "to-bishop" "for a bishop"
        ToKnight "to-knight" "for a knight"
    }
    /// The side that moves.
    Side {
        White "white" "when White moves"
        Black "black" "when Black moves"
    }
    /// That of the castling rook, or else of the piece that moves.
    Wing {
        Kingside "kingside" "on the kingside"
        Queenside "queenside" "on the queenside"
    }
    Edge {
        FromEdge "from-edge" "from an edge file"
        OntoEdge "onto-edge" "onto an edge file"
    }
    Heading {
        TowardsA "towards-a" "towards the a-file"
        TowardsH "towards-h" "towards the h-file"
    }
    Mover {
        Pawn "pawn" "for a pawn's move"
        Knight "knight" "for a knight's move"
        Bishop "bishop" "for a bishop's move"
        Rook "rook" "for a rook's move"
        Queen "queen" "for a queen's move"
        King "king" "for a king's move"
        NotKing "not-king" "for pieces other than the king"
    }
    Capture {
        Captures "captures" "for captures"
        Quiet "quiet" "for moves that capture nothing"
    }
    Special {
        Castling "castling" "for castling"
        DoublePush "double-push" "for a double push"
        EnPassant "en-passant" "for en passant"
        Promotes "promotion" "for a promotion"
    }
    /// The enemy piece that attacks or pins.
    Attacker {
        ByPawn "by-pawn" "if the attacker is a pawn"
        ByKnight "by-knight" "if the attacker is a knight"
        ByBishop "by-bishop" "if the attacker is a bishop"
        ByRook "by-rook" "if the attacker is a rook"
        ByQueen "by-queen" "if the attacker is a queen"
        ByKing "by-king" "if the attacker is the king"
    }
    /// The line from that piece to the king.
    Line {
        OnRank "on-rank" "along a rank"
        OnFile "on-file" "along a file"
        OnDiagonal "on-diagonal" "along a diagonal"
    }
    Check {
        InCheck "in-check" "in check"
        NotInCheck "not-in-check" "when not in check"
    }
    /// Many engines count the last ply with code of its own.
    Ply {
        LastPly "last-ply" "at the last ply"
    }
    /// Of the statistics.
    Column {
        Moves "move-columns" "in the columns up to the promotions"
        Checks "check-columns" "in the checks"
        Mates "mate-column" "in the mates"
    }
    /// Where a king that has left home castles from.
    Origin {
        FromHome "from-home" "as if the king stood on the e-file"
    }
    /// Many engines test that a rook stands in the corner before they castle.
    Heir {
        Inherited "inherited" "once another rook stands on that square"
    }
}

/// The limits that hold where a mistake could be made. The union of several tells what holds for
/// at least one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context(u64);

impl From<Limit> for Context {
    fn from(limit: Limit) -> Context {
        Context(1 << limit as u32)
    }
}

impl<T: Into<Context>> BitOr<T> for Context {
    type Output = Context;

    fn bitor(self, other: T) -> Context {
        Context(self.0 | other.into().0)
    }
}

/// What holds in both.
impl BitAnd for Context {
    type Output = Context;

    fn bitand(self, other: Context) -> Context {
        Context(self.0 & other.0)
    }
}

impl Context {
    /// The first limit of an aspect that holds.
    pub fn limit(self, aspect: Aspect) -> Option<Limit> {
        Reach(self.0).limits_in(aspect).next()
    }

    /// A move that is about to be made. `wing` is the square that decides its wing.
    pub fn of(board: &Board, mv: Move, wing: Square) -> Context {
        use Limit::*;
        let (us, mover) = (board.state.turn, board[mv.from].kind());
        let is_edge = |square: Square| matches!(square.file(), 0 | 7);
        let captures = board[mv.to].belongs_to(us.other()) || mv.special == Special::EnPassant;
        let special = match mv.special {
            Special::No => Context::default(),
            Special::DoublePush => DoublePush.into(),
            Special::EnPassant => EnPassant.into(),
            Special::Castle(_) => Castling.into(),
            Special::Promotion(Kind::Queen) => Context::from(Promotes) | ToQueen,
            Special::Promotion(Kind::Rook) => Context::from(Promotes) | ToRook,
            Special::Promotion(Kind::Bishop) => Context::from(Promotes) | ToBishop,
            Special::Promotion(_) => Context::from(Promotes) | ToKnight,
        };
        (special | Context::by_kind(Aspect::Mover, mover))
            .with(NotKing, mover != Some(Kind::King))
            .with(FromEdge, is_edge(mv.from))
            .with(OntoEdge, is_edge(mv.to))
            .with(TowardsA, mv.to.file() < mv.from.file())
            .with(TowardsH, mv.to.file() > mv.from.file())
            | if us == Color::White { White } else { Black }
            | if wing.file() < 4 { Queenside } else { Kingside }
            | if captures { Captures } else { Quiet }
    }

    /// The same with the enemy piece that the mistake is about.
    pub fn against(self, board: &Board, attacker: Square) -> Context {
        let king = board.king(board.state.turn);
        let (files, ranks) =
            (attacker.file().abs_diff(king.file()), attacker.rank().abs_diff(king.rank()));
        (self | Context::by_kind(Aspect::Attacker, board[attacker].kind()))
            .with(Limit::OnRank, ranks == 0)
            .with(Limit::OnFile, files == 0)
            .with(Limit::OnDiagonal, files == ranks)
    }

    pub fn with(self, limit: Limit, holds: bool) -> Context {
        if holds { self | limit } else { self }
    }

    /// For an aspect whose limits begin with the six kinds of piece.
    fn by_kind(aspect: Aspect, kind: Option<Kind>) -> Context {
        kind.map(|kind| aspect.limits()[kind as usize - 1].into()).unwrap_or_default()
    }
}

/// A set of limits. Within one aspect any of them will do, and every aspect must be met. With no
/// limit, the mistake is made wherever it can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reach(u64);

impl Reach {
    pub const FULL: Reach = Reach(0);

    pub fn with(self, limit: Limit) -> Reach {
        Reach(self.0 | 1 << limit as u32)
    }

    pub fn covers(self, context: Context) -> bool {
        self == Reach::FULL || self.aspects().all(|it| self.0 & it.bits() & context.0 != 0)
    }

    /// Whether it covers all that the other does.
    pub fn includes(self, other: Reach) -> bool {
        self.aspects().all(|it| other.0 & it.bits() != 0 && other.0 & it.bits() & !self.0 == 0)
    }

    /// Those in which it has a limit.
    pub fn aspects(self) -> impl Iterator<Item = Aspect> {
        Aspect::ALL.iter().copied().filter(move |it| self.0 & it.bits() != 0)
    }

    pub fn limits(self) -> impl Iterator<Item = Limit> {
        self.aspects().flat_map(move |it| self.limits_in(it))
    }

    fn limits_in(self, aspect: Aspect) -> impl Iterator<Item = Limit> {
        aspect.limits().iter().copied().filter(move |&it| self.0 >> it as u32 & 1 != 0)
    }

    /// The same with no limit in this aspect.
    pub fn without(self, aspect: Aspect) -> Reach {
        Reach(self.0 & !aspect.bits())
    }

    /// The ways to limit it in one more aspect: to one limit, or to any subset of the promotions
    /// or the columns.
    pub fn narrowed(self, aspect: Aspect) -> impl Iterator<Item = Reach> {
        let (first, size) = (aspect.bits().trailing_zeros(), aspect.bits().count_ones());
        let is_offered = move |subset: &u64| {
            subset.is_power_of_two()
                || (matches!(aspect, Aspect::Promotion | Aspect::Column)
                    && subset.count_ones() < size)
        };
        (1..1 << size).filter(is_offered).map(move |subset| Reach(self.0 | subset << first))
    }

    /// `for a rook or for a bishop, when White moves`.
    pub fn words(self) -> String {
        let either = |it| self.limits_in(it).map(Limit::words).collect::<Vec<_>>().join(" or ");
        self.aspects().map(either).collect::<Vec<_>>().join(", ")
    }
}
