//! Finds what an engine does in its own way, so that none of it is taken for a fault.
//!
//! The positions have plain moves only, which even a young generator gets right. Where it does
//! not, its answers are held against each other.

use super::dialect::Moves;
use super::link::Board;
use super::{Cause, Dialect, Engine, Greeting, Maturity, Profile, Spec};
use crate::chess::Position;
use crate::count::lock;
use crate::debug::{Query, Reset, position};
use crate::perft::perft;
use crate::text::output::Answer;
use std::time::Duration;

/// The positions by which an engine's ways are found.
struct Probes {
    first: &'static str,
    /// As plain, but with other counts.
    second: &'static str,
    /// Games from the first. Any one will do, since it may have a fault in making the others.
    lines: &'static [&'static str],
}

impl Probes {
    const KINGS_AND_PAWNS: Probes = Probes {
        first: "6k1/6p1/8/8/8/8/1P6/1K6 w - - 0 1",
        second: "8/1p6/2k5/8/8/5K2/6P1/8 w - - 0 1",
        lines: &["b1c2 g8f7 c2d3", "b2b3 g7g6 b3b4 g8g7"],
    };
    /// For a generator that may know only one kind of piece.
    const EVERY_PIECE: Probes = Probes {
        first: "k1b4n/1p6/8/5p2/2P5/8/6P1/N4B1K w - - 0 1",
        second: "1r1n2k1/1p6/8/8/8/8/P5P1/1K1N2R1 w - - 0 1",
        lines: &["h1h2 a8a7 h2g3", "a1b3 h8g6 b3d2", "g2g3 b7b6 g3g4", "f1e2 c8d7 e2f3"],
    };
}

/// Castling here is possible only in Chess960.
const CHESS960_PROBES: [&str; 2] =
    ["6k1/8/8/8/8/8/8/1R3K2 w B - 0 1", "k7/8/8/8/8/8/8/2K3R1 w G - 0 1"];
/// How long an answer to one of these small questions may take, beyond starting.
const PATIENCE: Duration = Duration::from_secs(3);

fn right_total(query: &Query) -> i128 {
    perft(&query.target(), query.depth) as i128
}

impl Profile {
    fn probes(&self) -> Probes {
        match self.spec.maturity {
            Maturity::Finished => Probes::KINGS_AND_PAWNS,
            Maturity::Unfinished => Probes::EVERY_PIECE,
        }
    }

    /// The position of the probe's first question.
    pub(super) fn probe_root(&self) -> Position {
        if self.abilities.takes_fen { position(self.probes().first) } else { Position::start() }
    }

    fn count(&self, query: &Query, patience: Duration) -> Result<i128, Cause> {
        let reply = Engine::with_patience(self, patience).count(query, 0).map_err(|it| it.cause)?;
        Ok(reply.answer.sum().filter(|_| self.has_wrong_total).unwrap_or(reply.answer.total))
    }

    fn total(&self, query: &Query) -> Option<i128> {
        self.count(query, if self.answers_at_exit() { 3 * PATIENCE } else { PATIENCE }).ok()
    }

    /// In a process that has counted nothing else.
    fn total_alone(&mut self, query: &Query, patience: Duration) -> Option<i128> {
        let usual = std::mem::replace(&mut self.reset, Reset::NewProcess);
        let total = self.count(query, patience).ok();
        self.reset = usual;
        total
    }

    /// Decides what a wrong total that is not the sum of the lines means: a counter that is left over
    /// from the last query, a number that is no total, or a fault. Returns the count to go on with.
    pub(super) fn settle_total(
        &mut self,
        query: &Query,
        answer: &Answer,
        patience: Duration,
    ) -> i128 {
        let is_settled = answer.adds_up() || answer.total == right_total(query);
        let Some(sum) = answer.sum().filter(|_| !is_settled) else { return answer.total };
        let again = self.total_alone(query, patience);
        if again != Some(sum) {
            // A time is not the same twice, and a setting is the same at every depth.
            self.has_wrong_total = self.layout.names_its_total()
                || (again == Some(answer.total)
                    && self.total_alone(&query.at_depth(query.depth - 1), patience) != again);
            if !self.has_wrong_total {
                self.layout.forget_total();
            }
        }
        sum
    }

    /// Makes sure that `total`, its answer to `first`, is a count, and can be had again. A time, or
    /// a number in a banner, can look like a wrong one. Returns whether it counts rightly.
    pub(super) fn verify(
        &mut self,
        first: &Query,
        total: i128,
        patience: Duration,
    ) -> Result<bool, Cause> {
        let second = match self.abilities.takes_fen {
            true => Query::by_fen(&position(self.probes().second), first.depth),
            false => first.at_depth(2),
        };
        let is_deeper = total == right_total(&first.at_depth(first.depth + 1));
        // `perft N` has only one meaning, and there a ply too many is a mistake.
        let is_divide = matches!(self.template.dialect(), Dialect::Divide | Dialect::XboardDivide);
        self.counts_below_moves = is_deeper && (is_divide || !self.template.is_usual());
        let first = first.at_depth(first.depth + u32::from(self.counts_below_moves));
        let is_right = total == right_total(&first);
        if is_right && self.template.is_one_shot() {
            return Ok(true);
        }
        let (shallow, steadiness) =
            (first.at_depth(first.depth - 1), self.find_reset((&first, total), &second, patience));
        // If it has the right number of moves, the number is a count, however bad its loop is.
        let list = first.at_depth(1);
        let is_count = || self.count(&list, patience).ok() == Some(right_total(&list));
        match steadiness {
            Err(Cause::SameNumber(_)) if is_count() => {}
            other => other?,
        }
        // An engine may take a wrong guess for its own command, and count to a depth of its own.
        let shallower = || self.count(&shallow, patience).ok();
        let is_fixed = !is_right && (total <= 1 || shallower() == Some(total));
        if is_fixed && (total == right_total(&list) || !is_count()) {
            return Err(Cause::IgnoresDepth);
        }
        Ok(is_right)
    }

    /// Finds what must come between two queries for the first to get its total again.
    fn find_reset(
        &mut self,
        (first, total): (&Query, i128),
        second: &Query,
        patience: Duration,
    ) -> Result<(), Cause> {
        // An answer with no total at its end is ended by `isready` or `quit`. An engine that counts
        // on another thread obeys those too early, and would seem to have lost moves.
        let is_open = !self.layout.ends_with_total && !self.template.is_one_shot();
        let has_games = matches!(self.template.greeting, Greeting::Uci | Greeting::Xboard);
        let mut failure = Cause::Unsteady;
        for reset in [Reset::Position, Reset::NewGame, Reset::NewProcess] {
            if reset == Reset::NewGame && !has_games {
                continue;
            }
            self.reset = reset;
            // An engine with a wrong count here may have a crash there, and still be worth asking.
            let other = self.count(second, patience);
            match (self.count(first, patience), other) {
                (Ok(again), Ok(other)) if again == total && other == total => {
                    return Err(Cause::SameNumber(total));
                }
                (Ok(again), Ok(other)) if again == total => {
                    let is_alone = other == right_total(second)
                        || reset == Reset::NewProcess
                        || self.answers_at_exit();
                    if is_alone || self.total_alone(second, patience) == Some(other) {
                        return Ok(());
                    }
                }
                (Ok(again), Err(_))
                    if again == total
                        && (total == right_total(first) || self.abilities.lists_moves) =>
                {
                    return Ok(());
                }
                (Ok(again), _) if is_open && again < total => return Err(Cause::OpenEnd),
                (Err(Cause::Gibberish), _) if is_open => return Err(Cause::OpenEnd),
                (Err(cause @ Cause::Hang(_)), Err(_))
                    if reset == Reset::Position && !self.manner.flushes =>
                {
                    return Err(cause);
                }
                (Err(cause), _) => failure = cause,
                _ => {}
            }
            if self.answers_at_exit() {
                break;
            }
        }
        Err(failure)
    }

    /// `unmoved` is its total for the first question of the probe.
    pub(super) fn learn_abilities(&mut self, unmoved: i128, offers_chess960: bool) {
        let query = Query::by_fen(&self.probe_root(), 2);
        if self.manner.needs_pauses {
            // The first round may have failed only because the machine was busy.
            let paced = self.total(&query);
            if self.total_after_decoy(&query) == paced {
                self.manner.needs_pauses = false;
                self.manner.needs_pauses = (0..3).any(|_| self.total(&query) != paced);
            }
        }
        self.abilities.restarts_each_time =
            self.answers_at_exit() || self.reset == Reset::NewProcess;

        // Many a divide is written for depth 2 and more, and below that prints nothing, or depth 2.
        let shallow = (!self.counts_below_moves).then(|| self.total(&query.at_depth(1))).flatten();
        // But a total of 0 that it prints is a count like any other.
        let is_stated = |total: i128| total != 0 || self.layout.has_total();
        self.abilities.counts_depth_one = shallow == Some(right_total(&query.at_depth(1)))
            || shallow.is_some_and(|total| is_stated(total) && Some(total) != self.total(&query));

        self.abilities.takes_moves = self.find_way_to_play_moves(unmoved);
        if self.template.setup.starts_with("position ") {
            let game = Query::of_line(&Position::start(), "e2e3 d7d6", 2);
            self.template.says_startpos = true;
            self.template.says_startpos = self.total(&game) == Some(right_total(&game));
        }
        self.abilities.takes_games = self.abilities.takes_moves || self.template.says_startpos;
        self.abilities.takes_moves &= self.abilities.takes_fen;
        self.abilities.plays_chess960 =
            self.abilities.takes_fen && self.plays_chess960(offers_chess960);
        self.look_for_board();
    }

    /// The same engine, with a command for its board that it has not been sent so far.
    pub fn showing(&self, command: &str) -> Profile {
        let mut profile = Profile {
            spec: Spec { show: Some(command.to_owned()), ..self.spec.clone() },
            program: self.program.clone(),
            name: self.name.clone(),
            banner: self.banner.clone(),
            layout: self.layout.clone(),
            idle: lock(&self.idle).take().into(),
            ..*self
        };
        profile.look_for_board();
        profile
    }

    fn look_for_board(&mut self) {
        if !self.abilities.restarts_each_time {
            let query = Query::by_fen(&self.probe_root(), 2);
            let shown = Engine::with_patience(self, PATIENCE).shown(&query, Board::OfQuery);
            self.shows_board = shown.is_some_and(|it| it.fen.is_some() || it.key.is_some());
        }
    }

    /// An engine that reads only the first of two lines counts the decoy. They go in one write, since
    /// it may be quick enough to read between two.
    fn total_after_decoy(&self, query: &Query) -> Option<i128> {
        let decoy = Query::by_fen(&position(self.probes().second), query.depth);
        let both = [&decoy, query].map(|it| self.template.setup_lines(it)).concat().join("\n");
        let mut engine = Engine::with_patience(self, 3 * PATIENCE);
        engine.count(&decoy, 0).ok();
        let reply =
            engine.exchange(query, Board::AsItIs, Some(&*both).filter(|it| !it.is_empty()), 0);
        reply.ok().map(|reply| reply.answer.total)
    }

    fn find_way_to_play_moves(&mut self, unmoved: i128) -> bool {
        let ways = match self.template.setup {
            "" if !self.has_placeholder("{moves") => return false,
            setup if setup.is_empty() || setup.starts_with("position") => &Moves::ALL[..1],
            _ if self.template.greeting == Greeting::Xboard => &Moves::ALL[1..3],
            _ => &Moves::ALL,
        };
        let lines = match self.abilities.takes_fen {
            true => self.probes().lines,
            false => &["e2e3 d7d6 d1f3", "g1f3 b8c6 f3e5"],
        };
        // With a fault in every plain move, all that shows is that the moves change its answer.
        let is_faulty = self.template.setup.starts_with("position")
            && unmoved != right_total(&Query::by_fen(&self.probe_root(), 3));
        ways.iter().any(|&way| {
            self.template.moves = way;
            lines.iter().any(|line| {
                let moved = Query::of_line(&self.probe_root(), line, 3);
                let total = self.total(&moved).filter(|&total| total != unmoved);
                total.is_some_and(|total| {
                    let by_fen = Query::by_fen(&moved.target(), 3);
                    is_faulty
                        || total == right_total(&moved)
                        || (self.abilities.takes_fen && Some(total) == self.total(&by_fen))
                })
            })
        })
    }

    /// An engine that offers the option is held to it. Any other must show by right counts that it
    /// knows the right to castle.
    fn plays_chess960(&self, has_offered: bool) -> bool {
        let castles = |fen: &&str| {
            let query = Query::by_fen(&position(fen), 2);
            self.total(&query) == Some(right_total(&query))
        };
        match self.template.greeting {
            Greeting::Uci if self.manner.mark.is_some() || has_offered => has_offered,
            Greeting::Xboard => false,
            _ => CHESS960_PROBES.iter().all(castles),
        }
    }
}
