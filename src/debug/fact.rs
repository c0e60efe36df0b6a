//! What an experiment has shown, and which parts of the engine that leaves under suspicion.

use super::Query;
use super::part::{Part, Parts};
use crate::chess::text::Uci;
use crate::chess::{Move, Piece, Square};
use crate::mistakes::{Bug, Mistake};

/// Unless it says otherwise, a fact is about the smallest query that fails. `evidence` has the
/// sentence for each.
#[derive(Clone, Debug)]
pub enum Fact {
    /// A larger query crashed or hung, with this message.
    Crashed(Query, String),
    /// It answers the same in a new process, or in a second paste.
    Repeats,

    // The numbers
    /// The total is not this sum of the lines.
    WrongSum(i128),
    /// The total is right, and the lines add up to this.
    WrongLines(i128),
    /// A count is wrong at this depth, and not just the moves beside the counts.
    Miscounts(u32),
    /// Every count is right to this depth, and on a full board.
    RightCounts(u32),
    /// On so many unrelated boards, its counts follow from the right ones.
    Follows(Formula, usize),
    /// Each ply multiplies its count by this number.
    EachMoveTimes(i128),
    /// On unrelated boards, it is the right count for this depth.
    OtherDepth(u32),
    /// The error is a multiple of 2 to this power.
    Overflows(u32),
    /// With the counters `0 1` it is right. With the FEN's, it counts nothing.
    StopsAtFiftyMoves,
    /// With the counters `0 1` it is right.
    NeedsCounters,

    // A list of moves that is wrong for a FEN
    AtDepthOne,
    /// The same position is right when it is reached so,
    RightByRoute(Query),
    /// or just as wrong.
    WrongByRoute(Query),
    /// It holds this castling right: it uses it on a barer board, or shows it in its FEN.
    HoldsRight(Square, Option<Query>),
    /// It lists that castling here, where it is illegal, so it holds the right.
    CastlesElsewhere(Query),
    /// It is right about this game, and wrong about the FEN of its last position.
    RightInGame(Query),
    /// It castles with this one right in the FEN, and not with all four.
    NeedsOwnLetter(Query),
    /// A piece that came by a promotion moves just as wrongly.
    WrongWhenPromoted(Piece),
    /// Its answers for so many queries are right for the board that the finding describes.
    Misreads(usize),
    /// No misread board gives its answers.
    NoMisreading,
    /// Below this move of a parent's tree, the count is right,
    RightBelow(Query),
    /// or wrong too.
    WrongBelow(Query),
    /// No test for check would let the wrong move through, or list it twice.
    NoSuchMove,
    /// After each of these moves, it answers as it does for the FEN of that position.
    MadeRightly(Vec<Move>),
    /// The board has no piece that could give check.
    NoAttacker,
    /// It has two answers for one position: after this move, and for the FEN.
    TwoAnswers(Query),
    /// Its total at depth 1 is right only because wrong moves cancel.
    Cancelling,

    // A position that is wrong only after moves
    RightByFen,
    /// Perft makes the same move rightly in a tree,
    RightInTree,
    /// or wrongly.
    WrongInTree,
    /// It answers as it does before the last move.
    Refuses,
    /// No earlier FEN mends it, so the FEN is read as well as a move would leave it.
    WrongFromEarlierFen(usize),
    /// Its answers for so many queries are right for the board that the finding describes.
    WrongBoard(usize),

    // Make against unmake
    /// After this count, with no new position sent, the next one differs,
    Drifts(Query),
    /// or is the same.
    KeepsBoard,
    /// Of the moves that change the board when they are tried, these are made rightly.
    SpoilersMadeRightly(Vec<Move>),
    /// Its test for check lets this en-passant capture through, as it would if a pawn stayed.
    LeavesVictim(Query, Uci),
    /// This move does all that it has to, and the board is wrong elsewhere.
    DoesItsPart(Move),
    /// This move goes wrong, and this other one does not.
    OnlyThatMove(Move, Move),
    /// The board is wrong only in what this move has to change.
    FailsItsPart(Move),
    /// The lines are right up to this move, and then wrong for moves of several pieces.
    WrongAfter(Move),

    // A count that is wrong only inside a tree
    FromFen,
    /// The subtree of this move, or else each, is right when it is asked for by its FEN,
    RightAlone(Option<Move>),
    /// and after the move.
    RightAfterMove(Option<Move>),
    /// The same depth is right on a plain board, and no game ends in the tree.
    RightOnPlainBoard,
    /// It is wrong on each of so many plain boards.
    WrongOnPlainBoards(usize),
    /// Each wrong line counts 0 or 1.
    StopsEarly,
    /// No two lines of the tree meet, and no wrong count is a copy of an earlier one.
    NoTransposition,
    /// One ply deeper, the count below this move is that of its subtree alone,
    OnlyAtLastPly(Move),
    /// or it is not. With no move, each subtree alone has had the same last ply already.
    AboveLastPly(Option<Move>),

    // From one count to the next
    /// A new process answers otherwise,
    Varies,
    /// and its list of moves goes wrong again after this query,
    ListSpoiltBy(Query),
    /// or a count below the root does.
    CountSpoiltBy(Query, Option<Term>),

    // What it shows of its position
    /// After the last move it shows the first FEN, and for the same position set up directly the second.
    ShowsFen(String, String),
    /// The same for the key.
    ShowsKey(String, String),
    /// After the last move it shows this halfmove clock.
    ShowsClock(u32),
    /// This position, which differs in one term, has the same key.
    SameKey(Query, Term),
    /// The key before a count, and after it.
    KeyDrifts(String, String),

    // Hypotheses
    /// These mistakes give so many of its wrong answers exactly. They are `complete` if they give
    /// each of this case, trees among them, in which every stage has a part.
    Predicted {
        bugs: Vec<Bug>,
        answers: usize,
        is_complete: bool,
    },
    /// The board that the finding describes gives so many answers. That rules nothing out.
    Fits(usize),
    /// The wrong moves were worked out from totals.
    Inferred,
    /// The nodes are right, and the columns beside them are not.
    WrongStatistics,
}

/// A count as a function of the right one: `times * right + plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formula {
    pub times: i128,
    pub plus: i128,
}

/// What a hash table has to tell two subtrees apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Depth,
    Side,
    EnPassant,
    Right(Square),
    /// That of the piece on this square.
    Colour(Square),
}

impl Fact {
    /// The parts that could give this fact.
    pub fn leaves(&self) -> Parts {
        use Part::*;
        let (only, all_but) = (Parts::only, Parts::all_but);
        match self {
            Fact::Crashed(..) | Fact::Repeats | Fact::Refuses => Parts::ALL,
            Fact::Fits(_) | Fact::Inferred => Parts::ALL,
            Fact::WrongSum(_) | Fact::Follows(..) | Fact::Overflows(_) => only(&[Loop]),
            Fact::StopsAtFiftyMoves | Fact::OtherDepth(_) => only(&[Loop]),
            Fact::EachMoveTimes(_) => only(&[Generator, Loop]),
            Fact::WrongLines(_) | Fact::RightCounts(_) => only(&[Printer]),
            Fact::Miscounts(_) => all_but(&[Printer, Clock]),

            Fact::AtDepthOne => all_but(&[MoveReader, LastPly, HashTable, Key]),
            Fact::NeedsCounters | Fact::RightByRoute(_) | Fact::RightInGame(_) => {
                only(&[FenReader])
            }
            Fact::NeedsOwnLetter(_) => only(&[FenReader]),
            Fact::Misreads(_) | Fact::ListSpoiltBy(_) => only(&[FenReader]),
            Fact::WrongByRoute(_) | Fact::HoldsRight(..) | Fact::WrongWhenPromoted(_) => {
                all_but(&[FenReader])
            }
            Fact::CastlesElsewhere(_) | Fact::NoMisreading | Fact::WrongFromEarlierFen(_) => {
                all_but(&[FenReader])
            }
            Fact::RightBelow(_) => all_but(&[Generator, Make]),
            Fact::WrongBelow(_) => all_but(&[Loop]),
            Fact::NoSuchMove => all_but(&[Make, Unmake, Loop]),
            Fact::MadeRightly(_) | Fact::NoAttacker => all_but(&[Make, Unmake]),
            Fact::TwoAnswers(_) => all_but(&[Generator, Loop]),

            Fact::Cancelling => only(&[Generator]),

            Fact::RightByFen => all_but(&[Generator, LastPly, Loop, HashTable, Key]),
            Fact::RightInTree => only(&[MoveReader]),
            Fact::WrongInTree | Fact::FromFen => all_but(&[MoveReader]),
            Fact::WrongBoard(_) => all_but(&[LastPly, Loop, HashTable, Key]),

            Fact::Drifts(_) => only(&[Make, Unmake, FenReader]),
            Fact::LeavesVictim(..) => only(&[Make]),
            Fact::KeepsBoard | Fact::OnlyThatMove(..) | Fact::FailsItsPart(_) => all_but(&[Unmake]),
            Fact::SpoilersMadeRightly(_) | Fact::DoesItsPart(_) => all_but(&[Make]),

            Fact::WrongAfter(_) | Fact::RightAfterMove(_) => all_but(&[Make]),

            Fact::RightAlone(_) => all_but(&[Generator, FenReader]),
            Fact::RightOnPlainBoard => all_but(&[Loop]),
            Fact::StopsEarly => only(&[Loop, Make]),
            Fact::NoTransposition => all_but(&[HashTable, Key]),
            Fact::AboveLastPly(_) | Fact::WrongOnPlainBoards(_) => all_but(&[LastPly]),
            Fact::OnlyAtLastPly(_) => only(&[LastPly, Loop]),

            Fact::Varies => only(&[Make, Unmake, Loop, HashTable, Key, FenReader]),
            // Make, too, may keep something outside the position, such as a stack of captures.
            Fact::CountSpoiltBy(_, None) => Parts::ALL,
            Fact::CountSpoiltBy(_, Some(Term::Depth)) => only(&[HashTable]),
            Fact::CountSpoiltBy(..) | Fact::ShowsKey(..) | Fact::SameKey(..) => only(&[Key]),
            Fact::KeyDrifts(..) => only(&[Key]),
            Fact::ShowsFen(..) => only(&[Make, Unmake, MoveReader]),
            Fact::ShowsClock(_) => only(&[Clock]),

            Fact::Predicted { is_complete: false, .. } => Parts::ALL,
            Fact::Predicted { bugs, .. } => {
                // No count tells castling that is never generated from a right that is never read,
                // or from castling that is made into a check.
                let gives = |part: Part, bug: &Bug| {
                    part.stage() == bug.mistake.stage()
                        || (matches!(part, FenReader | Make) && bug.mistake == Mistake::NoCastling)
                };
                Parts::ALL.iter().filter(|&part| bugs.iter().any(|bug| gives(part, bug))).collect()
            }
            Fact::WrongStatistics => only(&[Loop, Make]),
        }
    }
}
