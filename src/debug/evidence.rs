//! The sentence for each fact.

use super::fact::{Fact, Formula, Term};
use super::words::{after, name};
use super::{Finding, Query};
use crate::text::list;
use crate::text::number::plural;

impl Term {
    fn words(self) -> String {
        match self {
            Term::Depth => "the depth".to_owned(),
            Term::Side => "the side to move".to_owned(),
            Term::EnPassant => "the en-passant square".to_owned(),
            Term::Right(rook) => format!("the right to castle with the rook on {rook}"),
            Term::Colour(on) => format!("the colour of the piece on {on}"),
        }
    }
}

impl Formula {
    fn words(self) -> String {
        let (size, side) = (self.plus.unsigned_abs(), if self.plus > 0 { "more" } else { "less" });
        match (self.times, self.plus) {
            (0, plus) => plus.to_string(),
            (1, _) => format!("{size} {side} than the right one"),
            (times, 0) => format!("{times} times the right one"),
            (times, _) => format!("{size} {side} than {times} times the right one"),
        }
    }
}

impl Finding {
    /// What each experiment has shown, in their order.
    pub fn evidence(&self) -> Vec<String> {
        let mut sentences: Vec<_> = self.facts.iter().map(|it| self.sentence(it)).collect();
        if sentences.is_empty() {
            sentences.push("No experiment has shown anything so far.".into());
        }
        if self.known.iter().next().is_some() {
            sentences.push(format!("Here an answer counts as right if {} gives it.", self.known));
        }
        if self.is_in_doubt {
            sentences.push(
                "Another fault may be at work on this board, so none of this settles the stage."
                    .into(),
            );
        }
        sentences.extend(self.narrower.map(|it| {
            format!("The mistake may be made only in some cases: {it} fits all your pastes too.")
        }));
        sentences
    }

    pub(super) fn sentence(&self, fact: &Fact) -> String {
        let (small, total) = (&self.small, self.small.answer.total);
        let played = self.culprit.as_ref().map_or("the move".to_owned(), |it| name(&it.0, it.1));
        let route = Query::position_text;
        let some = |moves: &[_]| {
            list(moves.iter().take(4)) + if moves.len() > 4 { " and others" } else { "" }
        };
        match fact {
            Fact::Crashed(query, failure) => format!("The first sign was at {query}: {failure}."),
            Fact::Repeats => "A new process gives the same answer.".into(),

            Fact::WrongSum(sum) => format!("Its total is {total}, but its own lines add up to {sum}."),
            Fact::WrongLines(sum) => format!("Its total of {total} is right, but its lines add up to {sum}."),
            Fact::Miscounts(depth) => format!("At depth {depth} it counts wrongly, so the fault is not just in its printing."),
            Fact::RightCounts(depth) => format!("To depth {depth} every count is right, though not the move beside it."),
            Fact::Follows(formula, boards) => format!("On {boards} unrelated boards, each count of that depth is {}.", formula.words()),
            Fact::EachMoveTimes(times) => format!("With the kings alone too, it counts each move {times} times at each ply."),
            Fact::OtherDepth(depth) => format!("On unrelated boards too, its count is the right one for depth {depth}."),
            Fact::Overflows(bits) => format!("The total is too low by a multiple of 2^{bits}, as an overflow of {bits} bits gives."),
            Fact::StopsAtFiftyMoves => "With a halfmove clock of 0 it is right, so it stops at the fifty-move rule. Perft knows no draws.".into(),
            Fact::NeedsCounters => "With the counters `0 1` at the end of the FEN it is right.".into(),

            Fact::AtDepthOne => "It is wrong at depth 1 of a FEN, where no move is read and no table is used.".into(),
            Fact::RightByRoute(query) => format!("It is right when moves lead to the same position, as in {}.", route(query)),
            Fact::WrongByRoute(query) => format!("It is just as wrong when moves bring that about, as in {}.", route(query)),
            Fact::HoldsRight(_, Some(query)) => format!("With the same castling rights, it is right about {}.", route(query)),
            Fact::HoldsRight(rook, None) => format!("The FEN that it shows has the right to castle with the rook on {rook}."),
            Fact::CastlesElsewhere(query) => format!("It does list that castling, wrongly, in {}, so it has read the right.", route(query)),
            Fact::RightInGame(query) => format!("It is right about {}, but wrong about the FEN of that position.", route(query)),
            Fact::NeedsOwnLetter(query) => format!("It castles in {}, but not when the FEN has the other rights too.", route(query)),
            Fact::WrongWhenPromoted(piece) => format!("A {piece} that comes by a promotion moves just as wrongly."),
            Fact::Misreads(answers) | Fact::WrongBoard(answers) | Fact::Fits(answers) => {
                format!("That board gives {} exactly.", plural(*answers, "answer"))
            }
            Fact::NoMisreading => "No misread board that was tried gives its answers.".into(),
            Fact::RightBelow(query) => format!("Inside the tree of {}, it counts this position rightly.", query.position),
            Fact::WrongBelow(query) => format!("It is wrong inside the tree of {} too.", query.position),
            Fact::NoSuchMove => "Making a move and then testing the king has no part in such a wrong move.".into(),
            Fact::MadeRightly(moves) => format!("After {} it answers as it does for the FEN, so it makes such moves rightly.", some(moves)),
            Fact::NoAttacker => "No piece on the board could give check, so no test for check drops the move.".into(),
            Fact::TwoAnswers(query) => format!("It has one answer for {}, and another for the FEN of that position.", route(query)),
            Fact::Cancelling => "Its total at depth 1 goes wrong when a piece blocks one of these moves.".into(),

            Fact::RightByFen => "Given the same position as a FEN, it is right.".into(),
            Fact::RightInTree => format!("It is right when perft makes {played} itself."),
            Fact::WrongInTree => format!("The count below {played} is wrong inside a tree too, where no move is read."),
            Fact::Refuses => format!("Its answer after {played} is that of the position before it."),
            Fact::WrongFromEarlierFen(0) => "It is right about the position before that move.".into(),
            Fact::WrongFromEarlierFen(routes) => format!("It is also wrong from each earlier FEN that was tried, {routes} in all."),

            Fact::Drifts(query) => format!("After {query}, with no new position sent, its next count differs."),
            Fact::KeepsBoard => "Listing the moves leaves its board as it was.".into(),
            Fact::SpoilersMadeRightly(moves) => format!("Trying {} changes its board, but playing that gives the right position.", some(moves)),
            Fact::LeavesVictim(query, mv) => format!("It lists {mv} in {}, which is legal only if a pawn stays on the rank.", route(query)),
            Fact::DoesItsPart(mv) => format!("Playing {mv} changes all that it should, and the board is wrong elsewhere."),
            Fact::OnlyThatMove(mv, other) => format!("It goes wrong after {mv}, but not after {other}."),
            Fact::FailsItsPart(mv) => format!("The board is wrong only in what {mv} has to change."),
            Fact::WrongAfter(mv) => format!("Its lines are right up to {mv}, and then wrong for several pieces."),

            Fact::FromFen => "It is wrong for a FEN, where no move is read.".into(),
            Fact::RightAlone(Some(mv)) => format!("Asked for the subtree of {mv} alone, it is right."),
            Fact::RightAlone(None) => "Asked for each subtree alone, it is right.".into(),
            Fact::RightAfterMove(mv) => format!("It is right when it is given {} as a move.", mv.map_or("each".into(), |it| it.to_string())),
            Fact::RightOnPlainBoard => "With the kings alone it is right at the same depth.".into(),
            Fact::WrongOnPlainBoards(boards) => format!("It is wrong at that depth on each of {boards} unrelated boards."),
            Fact::StopsEarly => "Each wrong line counts 0 or 1, as if the game had ended there.".into(),
            Fact::NoTransposition => "No two lines of so shallow a tree meet, so a hash table has no part in it.".into(),
            Fact::OnlyAtLastPly(mv) => format!("One ply deeper, its count below {mv} is that of the subtree alone."),
            Fact::AboveLastPly(Some(mv)) => format!("One ply deeper too, its count below {mv} is not that of the subtree alone."),
            Fact::AboveLastPly(None) => "Each subtree has the same last ply alone, and is right there.".into(),

            Fact::Varies => "A new process answers otherwise, so something is kept from one count to the next.".into(),
            Fact::ListSpoiltBy(query) => format!("It goes wrong again right after {}, so setting up a position leaves something of the last one.", route(query)),
            Fact::CountSpoiltBy(query, None) => format!("It goes wrong again right after {query}."),
            Fact::CountSpoiltBy(query, Some(term)) => format!("It goes wrong right after {query}, whose subtrees differ from these only in {}.", term.words()),

            Fact::ShowsFen(shown, direct) => format!("After {played} it shows {shown}, but given the right FEN it shows {direct}."),
            Fact::ShowsKey(shown, direct) => format!("After {played} the key is {shown}, but the same position has {direct} when it is given as a FEN.{}", after(self)),
            Fact::ShowsClock(shown) => format!("After {played} it shows a halfmove clock of {shown}, not {}. A capture or a pawn's move sets it to 0, and any other move adds 1.", small.position.halfmove_clock()),
            Fact::SameKey(other, term) => format!("The key leaves out {}: it is the same here and for {}, though both are counted rightly.", term.words(), other.position),
            Fact::KeyDrifts(before, after) => format!("The key is {before} before a count and {after} after it, though the position is as it was."),

            Fact::Predicted { bugs, answers, .. } => {
                let names: Vec<_> = bugs.iter().map(ToString::to_string).collect();
                let how = if bugs.iter().any(|it| it.mistake.depends_on_order()) { "can give" } else { "gives exactly" };
                format!("The mistake {} {how} {answers} of its wrong answers, and spoils no right one.", names.join(" or "))
            }
            Fact::Inferred => "The wrong moves are worked out from its counts.".into(),
            Fact::WrongStatistics => "The nodes are right, and the columns beside them are not.".into(),
        }
    }
}
