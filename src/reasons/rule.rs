//! The rules of movement, cut finely enough to name a bug by.

use crate::chess::{Bitboard, Square};

/// A rule, and how it applies to the squares at hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The rule at stake.
    pub rule: Rule,
    /// A clause that follows "e2e4 is illegal: " or "e2e4 is legal: ".
    pub text: String,
    /// The pieces whose attack forbids the move, and the square that they attack.
    pub attack: Option<(Bitboard, Square)>,
}

impl Reason {
    pub(super) fn with_attack(self, attackers: Bitboard, target: Square) -> Reason {
        Reason { attack: Some((attackers, target)), ..self }
    }
}

macro_rules! rules {
    ($($rule:ident $id:literal $statement:literal)*) => {
        /// One rule of movement.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule { $(#[doc = $statement] $rule),* }

        impl Rule {
            /// Its name in JSON. These never change.
            pub fn id(self) -> &'static str {
                match self { $(Rule::$rule => $id),* }
            }

            /// The rule as a sentence.
            pub fn statement(self) -> &'static str {
                match self { $(Rule::$rule => $statement),* }
            }
        }
    };
}

rules! {
    OwnPiece "own-piece" "A move takes a piece of the side to move to a square that holds none of that side's."
    Movement "movement" "Each piece moves in its own pattern, never round an edge, and only the knight jumps."
    PawnPush "pawn-push" "A pawn moves one square straight ahead, if that square is empty."
    DoublePush "double-push" "From its starting rank a pawn may move two squares, if both are empty."
    PawnCapture "pawn-capture" "A pawn captures one square diagonally ahead, and moves that way only to capture."
    Promotion "promotion" "A pawn that reaches the last rank becomes a queen, rook, bishop or knight."
    EnPassant "en-passant" "A pawn that has just moved two squares may be taken by a pawn beside it, on the next move only."
    EnPassantPin "en-passant-pin" "En passant is legal if the king is safe once both pawns have left their squares."
    EnPassantCapture "en-passant-capture" "En passant removes the pawn that was passed, which is not on the target square."
    Pin "pin" "A pinned piece may move along the line of its pin, and nowhere else."
    Check "check" "A check must be answered: move the king, capture the checker or block it."
    DoubleCheck "double-check" "Only a move of the king answers a double check."
    KingSafety "king-safety" "The king may step to any square that is not attacked once it stands there."
    KingsApart "kings-apart" "The kings never stand next to each other."
    Castling "castling" "Castling needs the right, an empty path, and no attack on a square that the king touches."
    CastlingRights "castling-rights" "A castling right is lost when the king or that rook moves, or that rook is captured."
    CastlingPath "castling-path" "Every square that the castling king or rook crosses or lands on must be empty."
    CastlingOutOfCheck "castling-out-of-check" "A king in check may not castle."
    CastlingThroughCheck "castling-through-check" "The castling king may not cross an attacked square."
    CastlingIntoCheck "castling-into-check" "The castling king may not land on an attacked square."
    CastlingRook "castling-rook" "Castling also moves the rook, to the d-file or the f-file."
}

impl Rule {
    /// This rule as the reason, in these words.
    pub(crate) fn because(self, text: impl Into<String>) -> Reason {
        Reason { rule: self, text: text.into(), attack: None }
    }
}
