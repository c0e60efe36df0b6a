//! The catalogue itself. `rules` and `census` play the mistakes out.

use super::Stage;

macro_rules! catalogue {
    ($($stage:ident { $($mistake:ident $id:literal $what:literal $fix:literal)* })*) => {
        /// One classic mistake.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mistake { $($(#[doc = $what] $mistake,)*)* }

        impl Mistake {
            /// The whole catalogue.
            pub const ALL: &[Mistake] = &[$($(Mistake::$mistake,)*)*];

            /// Its name on the command line and in JSON. These never change.
            pub fn id(self) -> &'static str {
                match self { $($(Mistake::$mistake => $id,)*)* }
            }

            /// What the engine does wrong.
            pub fn description(self) -> &'static str {
                match self { $($(Mistake::$mistake => $what,)*)* }
            }

            /// What to change.
            pub fn fix(self) -> &'static str {
                match self { $($(Mistake::$mistake => $fix,)*)* }
            }

            /// Where in the engine it lies.
            pub fn stage(self) -> Stage {
                match self { $($(Mistake::$mistake => Stage::$stage,)*)* }
            }
        }
    };
}

catalogue! {
    Generation {
        NoEnPassant "no-en-passant" "En passant is never generated."
            "Let a pawn capture onto the square that an enemy pawn has just skipped."
        EnPassantRankPin "en-passant-rank-pin" "En passant may clear the rank between the king and a rook or queen."
            "Test for check with both pawns off the rank; neither is pinned on its own."
        EnPassantDiagonalPin "en-passant-diagonal-pin" "En passant may open a diagonal from a bishop or queen to the king."
            "Test for check on the board as it is afterwards, with both pawns gone."
        EnPassantFilePin "en-passant-file-pin" "A pawn that is pinned on its file may take en passant."
            "Apply pins to en passant too."
        EnPassantAlongPin "en-passant-along-pin" "A pinned pawn may not take en passant, even along its pin."
            "Allow it when the target square lies on the line of the pin."
        EnPassantEvasion "en-passant-evasion" "En passant is not offered against a pawn that gives check."
            "The capture lands behind the checker, so test the captured pawn against the check mask."
        EnPassantIgnoresCheck "en-passant-ignores-check" "En passant is allowed although another piece gives check."
            "Apply the check mask to en passant too."
        EnPassantWraps "en-passant-wraps" "En passant on an edge file is offered to a pawn on the other edge."
            "Check the file before looking 7 or 9 squares away."
        CastleOutOfCheck "castle-out-of-check" "The king may castle out of check."
            "Test the king's own square for attacks."
        CastleThroughCheck "castle-through-check" "The king may castle across an attacked square."
            "Test the square that the king crosses for attacks."
        CastleIntoCheck "castle-into-check" "The king may castle onto an attacked square."
            "Test the king's destination for attacks."
        CastleB1Safe "castle-b1-safe" "Queenside castling wrongly requires b1 or b8 to be safe."
            "Only the rook crosses that square: it must be empty, but may be attacked."
        CastleB1Occupied "castle-b1-occupied" "Queenside castling does not require b1 or b8 to be empty."
            "Three squares must be empty on that side, though the king touches only two."
        CastleRookSafe "castle-rook-safe" "Castling is refused when the rook is attacked."
            "Test only the squares that the king touches."
        NoCastling "no-castling" "Castling is never generated."
            "Generate it, and check that the FEN's rights are read."
        QueenOnlyPromotion "queen-only-promotion" "A pawn promotes only to a queen."
            "Generate four moves: queen, rook, bishop and knight."
        CapturePromotesToQueen "capture-promotes-to-queen" "A pawn that captures onto the last rank gives one move, not four."
            "Generate all four promotions for captures as well as pushes."
        DoublePushJumps "double-push-jumps" "A pawn may make a double push over a piece."
            "Require the first square to be empty too."
        DoublePushAnywhere "double-push-anywhere" "A pawn may make a double push after leaving its starting rank."
            "Allow it only from the second rank, or the seventh for Black."
        PawnCaptureWraps "pawn-capture-wraps" "A pawn on an edge file captures round the edge."
            "Mask out the edge file before shifting by 7 or 9."
        KnightWraps "knight-wraps" "A knight near an edge jumps round it."
            "Refuse a jump that changes the file by more than two."
        PinsIgnored "pins-ignored" "A pinned piece may leave the line of its pin."
            "Keep a pinned piece on the line through its king, or test for check after the move."
        PinsTooStrict "pins-too-strict" "A pinned piece may not move at all."
            "Let it move along the pin, and capture the pinner."
        DoubleCheckAsSingle "double-check-as-single" "Blocking or capturing one of two checkers counts as an answer."
            "In double check, generate king moves only."
        KingsTouch "kings-touch" "A king may step next to the other king."
            "Include the enemy king's attacks in the attacked squares."
        KingHidesBehindItself "king-hides-behind-itself" "A king in check may step back along the checking ray."
            "Take the king off the board before working out the attacked squares."
        KingTakesDefended "king-takes-defended" "A king may capture a defended piece."
            "Count a square as attacked even if the attacker's own piece stands on it."
        PseudoLegal "pseudo-legal" "Pseudo-legal moves are counted: those that leave the king in check are not left out."
            "Test each move for legality before you count it, at the last ply too."
    }
    Make {
        EnPassantNotSet "en-passant-not-set" "A double push does not set the en-passant square."
            "Set it in make, as the FEN reader does."
        StaleEnPassant "stale-en-passant" "The en-passant square stays set after the next move."
            "Clear it at the start of every make."
        EnPassantPawnStays "en-passant-pawn-stays" "En passant leaves the captured pawn on the board."
            "Remove the pawn beside the capturer, not whatever is on the target square."
        RightsAfterRookMove "rights-after-rook-move" "A castling right survives its rook's move."
            "Clear the right when a move starts on the rook's square."
        RightsAfterRookCapture "rights-after-rook-capture" "A castling right survives its rook's capture."
            "Clear the right when a move ends on the rook's square."
        RightsAfterKingMove "rights-after-king-move" "Castling rights survive a move of the king."
            "Clear both rights when the king moves."
    }
    Count {
        SummedDepths "summed-depths" "The nodes of every depth are added up."
            "Perft counts only the leaves: add 1 at depth 0 and nowhere else."
        RootCounted "root-counted" "The root is counted as a node."
            "Start the counter at 0."
        MatesAsLeaves "mates-as-leaves" "A checkmate before the last ply is counted as a leaf."
            "A line that ends early adds 0."
        StalematesAsLeaves "stalemates-as-leaves" "A stalemate before the last ply is counted as a leaf."
            "A line that ends early adds 0."
        OnePlyShort "one-ply-short" "The count stops one ply early."
            "Return 1 at depth 0, or the number of moves at depth 1."
        OnePlyDeep "one-ply-deep" "The count goes one ply too deep."
            "After making a root move, recurse with depth - 1."
        Overflow "overflow" "The count overflows a 32-bit integer."
            "Count in 64 bits."
    }
}

impl Mistake {
    /// The mistake with this id.
    pub fn from_id(id: &str) -> Option<Mistake> {
        Mistake::ALL.iter().copied().find(|mistake| mistake.id() == id)
    }
}
