//! The catalogue itself. `generation`, `make` and `census` play the mistakes out.

use super::Stage;
use super::reach::Aspect;

/// How often people make a mistake, as a weight. It is a judgement and no measurement, and it only
/// decides the order of explanations that all fit.
#[derive(Clone, Copy)]
pub enum Frequency {
    Common = 8,
    Usual = 4,
    Rare = 1,
}

/// What a mistake does to a count. One that only adds lines of play adds fewer when its reach is
/// narrower, and likewise for one that only removes them.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Adds = 1,
    Removes = -1,
    Either = 0,
}

macro_rules! catalogue {
    ($($stage:ident { $(
        $mistake:ident $id:literal $frequency:ident $effect:ident [$($aspect:ident)*]
        $what:literal $fix:literal
    )* })*) => {
        /// One classic mistake.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

            /// The ways in which its reach can be narrower.
            pub fn aspects(self) -> &'static [Aspect] {
                match self { $($(Mistake::$mistake => &[$(Aspect::$aspect),*],)*)* }
            }

            pub(super) fn frequency(self) -> Frequency {
                match self { $($(Mistake::$mistake => Frequency::$frequency,)*)* }
            }

            pub(super) fn effect(self) -> Effect {
                match self { $($(Mistake::$mistake => Effect::$effect,)*)* }
            }
        }
    };
}

catalogue! {
    Generation {
        NoEnPassant "no-en-passant" Common Removes [Side Wing Edge Heading Ply]
            "En passant is never generated."
            "Let a pawn capture onto the square that an enemy pawn has just skipped."
        EnPassantRankPin "en-passant-rank-pin" Common Adds [Side Heading Attacker Ply]
            "En passant may clear the rank between the king and a rook or queen."
            "Test for check with both pawns off the rank; neither is pinned on its own."
        EnPassantDiagonalPin "en-passant-diagonal-pin" Usual Adds [Side Heading Attacker Ply]
            "En passant may open a diagonal from a bishop or queen to the king."
            "Test for check on the board as it is afterwards, with both pawns gone."
        EnPassantFilePin "en-passant-file-pin" Usual Adds [Side Heading Attacker Ply]
            "A pawn that is pinned on its file may take en passant."
            "Apply pins to en passant too."
        EnPassantAlongPin "en-passant-along-pin" Usual Removes [Side Heading Ply]
            "A pinned pawn may not take en passant, even along its pin."
            "Allow it when the target square lies on the line of the pin."
        EnPassantEvasion "en-passant-evasion" Common Removes [Side Heading Ply]
            "En passant is not offered against a pawn that gives check."
            "The capture lands behind the checker, so test the captured pawn against the check mask."
        EnPassantIgnoresCheck "en-passant-ignores-check" Usual Adds [Side Heading Ply]
            "En passant is allowed although another piece gives check."
            "Apply the check mask to en passant too."
        EnPassantWraps "en-passant-wraps" Common Adds [Side Wing Ply]
            "En passant on an edge file is offered to a pawn on the other edge."
            "Check the file before looking 7 or 9 squares away."
        CastleOutOfCheck "castle-out-of-check" Common Adds [Side Wing Attacker Ply]
            "The king may castle out of check."
            "Test the king's own square for attacks."
        CastleThroughCheck "castle-through-check" Common Adds [Side Wing Attacker Ply]
            "The king may castle across an attacked square."
            "Test the square that the king crosses for attacks."
        CastleIntoCheck "castle-into-check" Usual Adds [Side Wing Attacker Ply]
            "The king may castle onto an attacked square."
            "Test the king's destination for attacks."
        CastleB1Safe "castle-b1-safe" Common Removes [Side Ply]
            "Queenside castling wrongly requires b1 or b8 to be safe."
            "Only the rook crosses that square: it must be empty, but may be attacked."
        CastleB1Occupied "castle-b1-occupied" Common Adds [Side Ply]
            "Queenside castling does not require b1 or b8 to be empty."
            "Three squares must be empty on that side, though the king touches only two."
        CastleRookSafe "castle-rook-safe" Usual Removes [Side Wing Ply]
            "Castling is refused when the rook is attacked."
            "Test only the squares that the king touches."
        NoCastling "no-castling" Common Removes [Side Wing Ply]
            "Castling is never generated."
            "Generate it, and check that the FEN's rights are read."
        QueenOnlyPromotion "queen-only-promotion" Common Removes [Side Edge Heading Capture Ply]
            "A pawn promotes only to a queen."
            "Generate four moves: queen, rook, bishop and knight."
        CapturePromotesToQueen "capture-promotes-to-queen" Usual Removes [Side Heading Ply]
            "A pawn that captures onto the last rank gives one move, not four."
            "Generate all four promotions for captures as well as pushes."
        DoublePushJumps "double-push-jumps" Common Adds [Side Ply]
            "A pawn may make a double push over a piece."
            "Require the first square to be empty too."
        DoublePushAnywhere "double-push-anywhere" Usual Adds [Side Ply]
            "A pawn may make a double push after leaving its starting rank."
            "Allow it only from the second rank, or the seventh for Black."
        PawnCaptureWraps "pawn-capture-wraps" Common Adds [Side Wing Ply]
            "A pawn on an edge file captures round the edge."
            "Mask out the edge file before shifting by 7 or 9."
        KnightWraps "knight-wraps" Usual Adds [Side Wing Edge Ply]
            "A knight near an edge jumps round it."
            "Refuse a jump that changes the file by more than two."
        PinsIgnored "pins-ignored" Common Adds [Side Mover Capture Special Attacker Line Check Ply]
            "A pinned piece may leave the line of its pin."
            "Keep a pinned piece on the line through its king, or test for check after the move."
        PinsTooStrict "pins-too-strict" Usual Removes [Side Mover Capture Special Line Ply]
            "A pinned piece may not move at all."
            "Let it move along the pin, and capture the pinner."
        DoubleCheckAsSingle "double-check-as-single" Usual Adds [Side Mover Capture Ply]
            "Blocking or capturing one of two checkers counts as an answer."
            "In double check, generate king moves only."
        KingsTouch "kings-touch" Usual Adds [Side Ply]
            "A king may step next to the other king."
            "Include the enemy king's attacks in the attacked squares."
        KingHidesBehindItself "king-hides-behind-itself" Common Adds [Side Capture Attacker Line Ply]
            "A king in check may step back along the checking ray."
            "Take the king off the board before working out the attacked squares."
        KingTakesDefended "king-takes-defended" Common Adds [Side Attacker Check Ply]
            "A king may capture a defended piece."
            "Count a square as attacked even if the attacker's own piece stands on it."
        PseudoLegal "pseudo-legal" Common Adds [Side Mover Capture Special Attacker Check Ply]
            "Pseudo-legal moves are counted: those that leave the king in check are not left out."
            "Test each move for legality before you count it, at the last ply too."
        MissingPromotion "missing-promotion" Usual Removes [Promotion Side Edge Heading Capture Check Ply]
            "A promotion is left out."
            "Generate four moves for each push or capture onto the last rank."
        PromotionTwice "promotion-twice" Usual Adds [Promotion Side Capture Ply]
            "A promotion is listed twice."
            "List queen, rook, bishop and knight once each, and no plain pawn move beside them."
        IllegalUnderpromotion "illegal-underpromotion" Usual Adds [Side Capture Check Ply]
            "An underpromotion is counted even if it leaves the king in check."
            "Add the rook, the bishop and the knight only if the promotion to a queen is legal."
        EnPassantTwice "en-passant-twice" Rare Adds [Side Heading Ply]
            "En passant is listed twice."
            "Generate it with the captures or on its own, but not in both places."
        MissingEvasion "missing-evasion" Rare Removes [Side Mover Capture Special Ply]
            "In check, a block or a capture of the checker is left out."
            "Let any piece that is not pinned land on the checker or in its way, also by a double push."
        PawnMovesAsAttacks "pawn-moves-as-attacks" Usual Either [Side Special Ply]
            "A pawn's moves are taken for its attacks, so it guards the square ahead and no empty one beside that."
            "A pawn attacks its two diagonal squares, whatever stands on them, and no other."
        KingWraps "king-wraps" Rare Adds [Side Wing Ply]
            "A king on an edge file steps round the edge."
            "Refuse a step that changes the file by more than one."
        NoDoublePush "no-double-push" Usual Removes [Side Wing Edge]
            "A pawn has no double push."
            "Allow it from the second rank, or the seventh for Black, if both squares are empty."
        MissingPawnCapture "missing-pawn-capture" Usual Removes [Side Wing Edge Heading]
            "A pawn's capture is left out."
            "Check both diagonals for both colours, and the masks for the edge files."
        MissingMoves "missing-moves" Usual Removes [Side Mover Capture]
            "Moves are left out."
            "Generate every piece, onto empty squares and onto enemy pieces."
        PawnCapturesNothing "pawn-captures-nothing" Usual Adds [Side]
            "A pawn may step diagonally onto an empty square."
            "Mask its attacks with the enemy pieces."
        PawnCapturesAhead "pawn-captures-ahead" Usual Adds [Side Special]
            "A pawn may push onto an enemy piece."
            "Require the square that a push ends on to be empty."
        SliderPassesCapture "slider-passes-capture" Usual Adds [Side Mover Check]
            "A bishop, rook or queen slides on past an enemy piece."
            "End the ray at the first piece, whether or not the capture is wanted."
        CastleOverPieces "castle-over-pieces" Usual Adds [Side Wing]
            "Castling does not require the squares between king and rook to be empty."
            "Test each of them for a piece of either colour."
    }
    Make {
        EnPassantNotSet "en-passant-not-set" Usual Removes [Side Wing Edge]
            "A double push does not set the en-passant square."
            "Set it in make, as the FEN reader does."
        StaleEnPassant "stale-en-passant" Common Adds [Side Mover Capture Special]
            "The en-passant square stays set after the next move."
            "Clear it at the start of every make."
        EnPassantPawnStays "en-passant-pawn-stays" Common Either [Side Heading]
            "En passant leaves the captured pawn on the board."
            "Remove the pawn beside the capturer, not whatever is on the target square."
        RightsAfterRookMove "rights-after-rook-move" Common Adds [Side Wing Capture]
            "A castling right survives its rook's move."
            "Clear the right when a move starts on the rook's square."
        RightsAfterRookCapture "rights-after-rook-capture" Common Adds [Side Wing Mover Heir]
            "A castling right survives its rook's capture."
            "Clear the right when a move ends on the rook's square."
        RightsAfterKingMove "rights-after-king-move" Usual Adds [Side Wing Capture]
            "Castling rights survive a move of the king."
            "Clear both rights when the king moves."
        RightsLostOnBothWings "rights-lost-on-both-wings" Rare Removes [Side Wing Capture]
            "A rook that leaves its corner takes the other rook's castling right with it."
            "Clear only the right of the rook that moves."
        CastleRookStays "castle-rook-stays" Usual Either [Side Wing]
            "Castling leaves the rook in its corner."
            "Move the rook to the square that the king has crossed."
        PromotionMakesQueen "promotion-makes-queen" Usual Either [Side Capture]
            "An underpromotion puts a queen on the board."
            "Place the piece that the move names."
        EnPassantByAnyPiece "en-passant-by-any-piece" Usual Either [Side Mover]
            "Any piece that lands on the en-passant square removes the pawn."
            "Only a pawn captures en passant."
        CastleRookLost "castle-rook-lost" Usual Either [Side Wing]
            "Castling takes the rook off the board."
            "Put the rook on the square that the king has crossed, and not where the king lands."
        PromotionLeavesPawn "promotion-leaves-pawn" Usual Either [Side Capture]
            "A promotion leaves a pawn on the last rank."
            "Place the piece that the move names."
        SideNotSwitched "side-not-switched" Usual Either []
            "The same side moves again."
            "Change the side to move in make, and change it back in unmake."
    }
    Unmake {
        RightsNotRestored "rights-not-restored" Common Removes []
            "Unmake does not give back a castling right that the move has ended."
            "Save the rights in make, and put them back in unmake."
    }
    Count {
        SummedDepths "summed-depths" Common Adds []
            "The nodes of every depth are added up."
            "Perft counts only the leaves: add 1 at depth 0 and nowhere else."
        RootCounted "root-counted" Usual Adds []
            "The root is counted as a node."
            "Start the counter at 0."
        MatesAsLeaves "mates-as-leaves" Common Adds []
            "A checkmate before the last ply is counted as a leaf."
            "A line that ends early adds 0."
        StalematesAsLeaves "stalemates-as-leaves" Usual Adds []
            "A stalemate before the last ply is counted as a leaf."
            "A line that ends early adds 0."
        OnePlyShort "one-ply-short" Usual Either []
            "The count stops one ply early."
            "Return 1 at depth 0, or the number of moves at depth 1."
        OnePlyDeep "one-ply-deep" Usual Either []
            "The count goes one ply too deep."
            "After making a root move, recurse with depth - 1."
        Overflow "overflow" Common Either []
            "The count overflows a 32-bit integer."
            "Count in 64 bits."
        MoveNotMade "move-not-made" Rare Either []
            "Each ply counts the moves of the root again."
            "Recurse on the position after the move. If make returns a new one, use it."
        SharedMoveList "shared-move-list" Usual Adds []
            "One move list or counter is shared between plies and never cleared, so each first move also gets the count of those before it."
            "Give each call of perft a list and a counter of its own."
        HashIgnoresDepth "hash-ignores-depth" Usual Either []
            "The hash table gives the count of a position for another depth."
            "Store the depth with each count, and use an entry only if its depth is the same."
        SummedStatistics "summed-statistics" Common Either [Column]
            "The statistics are summed over all plies."
            "Like the nodes, count captures, checks and the rest for the moves of the last ply only."
        StatisticsOnePlyShort "statistics-one-ply-short" Usual Either [Column]
            "The statistics are those of the ply before the last."
            "Make each move of the last ply, and then test for check and mate."
        EnPassantNotCapture "en-passant-not-capture" Common Either []
            "The captures leave out en passant."
            "Count it as a capture too, though its target square is empty."
        MatesNotChecks "mates-not-checks" Usual Either []
            "The checks leave out the mates."
            "The published tables count a mate as a check too."
    }
    Position {
        ImpossibleRights "impossible-rights" Common Either [Origin]
            "The engine castles with a right that the FEN gives, though that king or rook is off its square."
            "Correct the FEN, and let your FEN reader drop such a right."
        FenEnPassantLost "fen-en-passant-lost" Usual Removes []
            "The FEN's en-passant square is lost."
            "Read the fourth field, and keep it until the first move is made."
    }
    Key {
        KeyLacksEnPassant "key-lacks-en-passant" Usual Either []
            "The key of the hash table leaves out the en-passant square."
            "Add a term for its file after a double push, and take it out at the next move."
        KeyLacksCastling "key-lacks-castling" Usual Either []
            "The key of the hash table leaves out the castling rights."
            "Add a term for each right, and take it out when the right ends."
    }
}

impl Mistake {
    /// The mistake with this id.
    pub fn from_id(id: &str) -> Option<Mistake> {
        Mistake::ALL.iter().copied().find(|mistake| mistake.id() == id)
    }

    /// Whether it changes which moves are generated, or the board after one.
    pub fn breaks_rules(self) -> bool {
        matches!(self.stage(), Stage::Generation | Stage::Make)
    }

    /// Whether it shows only in the columns beside the nodes.
    pub fn is_in_statistics(self) -> bool {
        use Mistake::*;
        matches!(
            self,
            SummedStatistics | StatisticsOnePlyShort | EnPassantNotCapture | MatesNotChecks
        )
    }

    /// Whether it has an opening on nearly every board, so that it shows in the smallest counts.
    pub fn is_gross(self) -> bool {
        matches!(
            self,
            Mistake::MissingMoves | Mistake::PawnCapturesNothing | Mistake::SideNotSwitched
        )
    }

    /// Whether its count depends on the order of the moves at every ply.
    pub fn depends_on_order(self) -> bool {
        matches!(self.stage(), Stage::Unmake | Stage::Key) || self == Mistake::HashIgnoresDepth
    }

    /// Whether it changes the nodes counted from a sound FEN, in the rules or in the perft loop.
    pub fn is_in_counting(self) -> bool {
        !self.is_in_statistics() && self.stage() != Stage::Position
    }

    /// Those of them that it takes a chosen position to expose, or to tell from another fault. Their
    /// counts are the same in every engine.
    pub fn subtle() -> impl Iterator<Item = Mistake> {
        let is_subtle = |it: &Mistake| it.is_in_counting() && !it.is_gross();
        Mistake::ALL.iter().copied().filter(move |it| is_subtle(it) && !it.depends_on_order())
    }
}
