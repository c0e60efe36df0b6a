//! Finds out how an engine wants to be asked.
//!
//! A wrong guess may start a search or be met with silence. So each dialect gets a process of its
//! own, and they are tried side by side.

use super::process::Process;
use super::transcript::{GRACE, Transcript};
use super::{BASE_TIMEOUT, Cause, Dialect, Engine, EngineError, Profile, Spec};
use crate::chess::Position;
use crate::debug::Query;
use crate::perft::perft;
use crate::text::output::Layout;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

/// Plain moves only, so that even a young generator gets the count right.
const PROBE: &str = "6k1/6p1/8/8/8/8/1P6/1K6 w - - 0 1";
/// As plain, but with another count.
const SECOND_PROBE: &str = "8/1p6/2k5/8/8/5K2/6P1/8 w - - 0 1";
const PROBE_DEPTH: u32 = 3;
/// Depth 3 gives a few hundred there, and from the start position 8,902, give or take some bugs.
const LIKE_THE_START: std::ops::Range<i128> = 6_000..30_000;
/// Castling here is possible only in Chess960.
const CHESS960_PROBE: &str = "6k1/8/8/8/8/8/8/1R1K4 w B - 0 1";

/// How long the commonest dialect is tried alone, and how long a better one may lag the first.
const HEAD_START: Duration = Duration::from_millis(400);

/// A dialect that got something like an answer.
struct Candidate {
    profile: Profile,
    transcript: Transcript,
    total: i128,
}

impl Candidate {
    /// How long a better one is worth waiting for.
    fn patience(&self, so_far: Duration) -> Duration {
        match (self.transcript.is_proof(), self.profile.layout.lists_moves) {
            (true, true) => Duration::ZERO,
            (true, false) => HEAD_START + so_far / 2,
            // It has been heard twice, so the others have had their time.
            (false, _) => GRACE,
        }
    }

    /// Lower is better.
    fn rank(&self) -> (bool, bool, u8) {
        (!self.transcript.is_proof(), !self.profile.layout.lists_moves, self.profile.dialect as u8)
    }

    /// An answer with no total at its end is ended by `isready` or `quit`. An engine that counts
    /// on another thread obeys those too early, and would seem to have lost moves.
    fn check_ending(&self) -> Result<(), EngineError> {
        if self.profile.layout.ends_with_total || self.profile.dialect.is_one_shot() {
            return Ok(());
        }
        match Engine::new(&self.profile).count(&self.transcript.query, 0) {
            Ok(answer) if answer.total == self.total => Ok(()),
            Ok(_) | Err(EngineError { cause: Cause::Gibberish, .. }) => Err(Cause::OpenEnd.into()),
            Err(error) => Err(error),
        }
    }
}

fn position(fen: &str) -> Position {
    fen.parse().expect("a valid FEN")
}

impl Spec {
    /// Tries the dialects, and then asks the best one what else it can do.
    pub fn probe(&self) -> Result<Profile, EngineError> {
        let has = |placeholder| self.words.iter().any(|word| word.contains(placeholder));
        let dialects = match self.dialect {
            Some(dialect) => vec![dialect],
            None if has("{fen}") => vec![Dialect::Template],
            None => Dialect::GUESSES.to_vec(),
        };
        let best = self.best_of(&dialects)?;
        best.check_ending()?;
        let mut profile = best.profile;

        let mut engine = Engine::new(&profile);
        let mut total = |query: &Query| engine.count(query, 0).ok().map(|answer| answer.total);
        let start = Query::by_fen(&position(PROBE), 2);
        let moved = start.then(start.position.parse_uci("b1c2").expect("a legal move").into(), 2);
        let takes_moves = (profile.dialect != Dialect::Template || has("{moves}"))
            && total(&moved)
                .is_some_and(|count| Some(count) == total(&Query::by_fen(&moved.target(), 2)));
        // A UCI engine has listed its options. Any other has to be tried.
        let castles = Query::by_fen(&position(CHESS960_PROBE), 2);
        let is_unknown = !profile.synchronises
            && !matches!(profile.dialect, Dialect::Xboard | Dialect::XboardDivide);
        let plays_chess960 =
            is_unknown && total(&castles) == Some(perft(&castles.position, 2) as i128);
        drop(engine);
        profile.takes_moves = takes_moves;
        profile.plays_chess960 |= plays_chess960;
        Ok(profile)
    }

    fn best_of(&self, dialects: &[Dialect]) -> Result<Candidate, EngineError> {
        let (enough, start) = (AtomicBool::new(false), Instant::now());
        let (sender, results) = channel();
        let (mut found, mut failed): (Vec<Candidate>, Vec<(Dialect, EngineError)>) =
            Default::default();
        std::thread::scope(|scope| {
            let launch = |&dialect: &Dialect| {
                let (sender, enough) = (sender.clone(), &enough);
                scope.spawn(move || {
                    sender
                        .send(self.attempt(dialect, enough).map_err(|error| (dialect, error)))
                        .ok()
                });
            };
            launch(&dialects[0]);
            let mut next = results.recv_timeout(HEAD_START).ok();
            if !matches!(&next, Some(Ok(first)) if first.patience(start.elapsed()).is_zero()) {
                dialects[1..].iter().for_each(launch);
            }
            drop(sender);
            let mut patience = Duration::MAX;
            while let Some(result) = next.take().or_else(|| results.recv_timeout(patience).ok()) {
                match result {
                    Ok(candidate) => {
                        patience = patience.min(candidate.patience(start.elapsed()));
                        found.push(candidate);
                    }
                    Err(failure) => failed.push(failure),
                }
            }
            enough.store(true, Relaxed);
        });
        found.into_iter().min_by_key(Candidate::rank).ok_or_else(|| summarise(failed))
    }

    /// A number in a banner looks like a wrong count, but does not change with the position.
    fn attempt(&self, dialect: Dialect, enough: &AtomicBool) -> Result<Candidate, EngineError> {
        let first = self.ask_once(dialect, PROBE, None, enough)?;
        if first.transcript.is_proof() {
            return Ok(first);
        }
        self.ask_once(dialect, SECOND_PROBE, Some(first), enough)
    }

    /// Asks a new process about one position.
    fn ask_once(
        &self,
        dialect: Dialect,
        fen: &str,
        earlier: Option<Candidate>,
        enough: &AtomicBool,
    ) -> Result<Candidate, EngineError> {
        let query = Query::by_fen(&position(fen), PROBE_DEPTH);
        let mut process = Process::start(&dialect.command(&self.words, &query), &self.log)?;
        self.greet(dialect, &mut process);
        dialect.lines(&query).iter().for_each(|line| process.send(line));
        if dialect.is_one_shot() {
            process.close_input()
        } else {
            process.send("isready")
        }
        let (earlier_total, noise) =
            earlier.map(|first| (first.total, first.transcript.lines)).unzip();
        let mut transcript = Transcript::new(dialect, &query, noise.unwrap_or_default());
        transcript
            .listen(&mut process, self.timeout.unwrap_or(BASE_TIMEOUT), enough)
            .and_then(|ending| self.interpret(dialect, transcript, ending))
            .and_then(|candidate| match candidate.total {
                total if LIKE_THE_START.contains(&total) => Err(Cause::IgnoresPosition),
                total if Some(total) == earlier_total && !candidate.transcript.is_proof() => {
                    Err(Cause::SameNumber(total))
                }
                _ => Ok(candidate),
            })
            .map_err(|cause| EngineError { query: Some(query.to_string()), ..process.error(cause) })
    }

    fn interpret(
        &self,
        dialect: Dialect,
        transcript: Transcript,
        ending: Cause,
    ) -> Result<Candidate, Cause> {
        let is_cut_short = matches!(ending, Cause::Crash(_) | Cause::Hang(_));
        let layout = Layout::learn(&transcript.lines, PROBE_DEPTH, transcript.expected)
            .filter(|layout| layout.ends_with_total || !is_cut_short)
            .ok_or(ending)?;
        let total = layout.read(&transcript.lines).ok_or(Cause::Gibberish)?.total;
        let profile = Profile {
            spec: self.clone(),
            name: transcript.name.clone(),
            dialect,
            layout,
            plays_chess960: transcript.has_chess960_option,
            takes_moves: false,
            synchronises: transcript.synchronises(),
        };
        Ok(Candidate { profile, transcript, total })
    }
}

/// One error for all the failed attempts, with the evidence of the first.
fn summarise(mut failed: Vec<(Dialect, EngineError)>) -> EngineError {
    failed.sort_by_cached_key(|(dialect, _)| *dialect as usize);
    let (dialect, first) = failed.remove(0);
    if failed.is_empty() || matches!(first.cause, Cause::CannotStart(..)) {
        return first;
    }
    let others = failed.into_iter().map(|(dialect, error)| (dialect, error.cause));
    let causes = [(dialect, first.cause)].into_iter().chain(others).collect();
    EngineError { cause: Cause::NoDialect(causes), ..first }
}
