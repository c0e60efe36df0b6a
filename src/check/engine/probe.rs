//! Finds out how an engine wants to be asked.
//!
//! A wrong guess may start a search or be met with silence. So each dialect gets a process of its
//! own, and they are tried side by side.

use super::output::{Layout, Line};
use super::process::{Heard, Process};
use super::{
    BASE_TIMEOUT, Dialect, Engine, Fault, Oracle, Profile, Query, Spec, Trouble, is_ready,
};
use crate::chess::Position;
use crate::perft::perft;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

/// Plain moves only, so that even a young generator gets the count right.
const PROBE: &str = "6k1/6p1/8/8/8/8/1P6/1K6 w - - 0 1";
const PROBE_DEPTH: u32 = 3;
/// Depth 3 gives a few hundred there, and from the start position 8,902, give or take some bugs.
const LIKE_THE_START: std::ops::Range<i128> = 6_000..30_000;
/// Castling here is possible only in Chess960.
const CHESS960_PROBE: &str = "6k1/8/8/8/8/8/8/1R1K4 w B - 0 1";

/// How long the commonest dialect is tried alone, and how long a better one may lag the first.
const HEAD_START: Duration = Duration::from_millis(400);
/// The silence that ends an answer.
const SETTLE: Duration = Duration::from_millis(100);
/// The silence that ends hope, once the engine has said that it is ready again. It may be counting
/// on another thread.
const GRACE: Duration = Duration::from_millis(1500);

fn position(fen: &str) -> Position {
    fen.parse().expect("a valid FEN")
}

impl Spec {
    /// Tries the dialects, and then asks the best one what else it can do.
    pub fn probe(&self) -> Result<Profile, Trouble> {
        let has = |placeholder| self.words.iter().any(|word| word.contains(placeholder));
        let dialects = match self.dialect {
            Some(dialect) => vec![dialect],
            None if has("{fen}") => vec![Dialect::Template],
            None => Dialect::GUESSES.to_vec(),
        };
        let mut profile = self.best_of(&dialects)?;

        let mut engine = Engine::new(&profile);
        let mut total = |query: &Query| engine.ask(query, 0).ok().map(|answer| answer.total);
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

    fn best_of(&self, dialects: &[Dialect]) -> Result<Profile, Trouble> {
        let (enough, start) = (AtomicBool::new(false), Instant::now());
        let (sender, results) = channel();
        let (mut found, mut failed): (Vec<Profile>, Vec<(Dialect, Trouble)>) = Default::default();
        std::thread::scope(|scope| {
            let launch = |&dialect: &Dialect| {
                let (sender, enough) = (sender.clone(), &enough);
                scope.spawn(move || {
                    sender
                        .send(self.attempt(dialect, enough).map_err(|trouble| (dialect, trouble)))
                        .ok()
                });
            };
            launch(&dialects[0]);
            let mut next = results.recv_timeout(HEAD_START).ok();
            if !matches!(&next, Some(Ok(profile)) if profile.layout.lists_moves) {
                dialects[1..].iter().for_each(launch);
            }
            drop(sender);
            let mut patience = Duration::MAX;
            while let Some(result) = next.take().or_else(|| results.recv_timeout(patience).ok()) {
                match result {
                    Ok(profile) => {
                        patience = if profile.layout.lists_moves {
                            Duration::ZERO
                        } else {
                            HEAD_START + start.elapsed() / 2
                        };
                        found.push(profile);
                    }
                    Err(failure) => failed.push(failure),
                }
            }
            enough.store(true, Relaxed);
        });
        let best = found
            .into_iter()
            .min_by_key(|profile| (!profile.layout.lists_moves, profile.dialect as u8));
        best.ok_or_else(|| summarise(failed))
    }

    fn attempt(&self, dialect: Dialect, enough: &AtomicBool) -> Result<Profile, Trouble> {
        let query = Query::by_fen(&position(PROBE), PROBE_DEPTH);
        let mut process = Process::start(&dialect.command(&self.words, &query), &self.log)?;
        self.greet(dialect, &mut process);
        dialect.lines(&query).iter().for_each(|line| process.send(line));
        if dialect.is_one_shot() {
            process.close_input()
        } else {
            process.send("isready")
        }
        let profile = self.overhear(dialect, &query, &mut process, enough);
        profile
            .map_err(|fault| Trouble { query: Some(query.to_string()), ..process.trouble(fault) })
    }

    fn overhear(
        &self,
        dialect: Dialect,
        query: &Query,
        process: &mut Process,
        enough: &AtomicBool,
    ) -> Result<Profile, Fault> {
        let (timeout, start) = (self.timeout.unwrap_or(BASE_TIMEOUT), Instant::now());
        let expected = perft(&query.position, query.depth) as i128;
        let (mut lines, mut name, mut plays_chess960) = (Vec::<Line>::new(), None, false);
        let (mut ready_at, mut answered_at, mut refused_at) = (None, None, None);
        let mut is_sure = false;
        let fault = loop {
            let text = match process.listen(Instant::now() + SETTLE / 4)? {
                Heard::Line(text) => Some(text),
                Heard::Exit(status) if status.success() => break Fault::Gibberish,
                Heard::Exit(status) => break Fault::Crash(status),
                Heard::Nothing => None,
            };
            if let Some(text) = text {
                let (lower, line) = (text.to_lowercase(), Line::parse(&text, &query.position));
                if lower.starts_with("bestmove")
                    || (lower.starts_with("info") && lower.contains(" pv "))
                {
                    return Err(Fault::Search);
                }
                let complains = ["unknown", "illegal", "invalid", "error", "unrecogni"]
                    .iter()
                    .any(|word| lower.contains(word));
                if complains && !dialect.is_one_shot() && lower.contains(dialect.verb()) {
                    refused_at = refused_at.or(Some(Instant::now()));
                    continue;
                }
                name = name
                    .or(text.split_once("id name ").map(|(_prompt, name)| name.trim().to_owned()));
                plays_chess960 |= lower.contains("option name uci_chess960");
                ready_at = ready_at.or(is_ready(&text).then(Instant::now));
                // A banner may look like a total, so only the right count or a move is proof.
                is_sure |= line.is_move() || line.mentions(expected);
                if is_sure
                    || (line.looks_like_answer()
                        && !lower
                            .trim_end()
                            .ends_with(&format!("{} {PROBE_DEPTH}", dialect.verb())))
                {
                    answered_at = Some(Instant::now());
                }
                lines.push(line);
                if lower.trim_end().ends_with("uciok") {
                    (lines, answered_at) = (Vec::new(), None);
                }
            }
            let has_passed =
                |since: Option<Instant>, wait| since.is_some_and(|since| since.elapsed() > wait);
            if answered_at.is_none() && has_passed(refused_at, HEAD_START) {
                break Fault::Refusal;
            }
            let wait = if is_sure || ready_at.is_some() { SETTLE } else { GRACE };
            if (!dialect.is_one_shot() && has_passed(answered_at, wait))
                || has_passed(ready_at, GRACE)
            {
                break if lines.len() > 1 { Fault::Gibberish } else { Fault::Refusal };
            }
            if start.elapsed() > timeout || enough.load(Relaxed) {
                break Fault::Hang(timeout);
            }
        };

        let layout = Layout::learn(&lines, query.depth, expected);
        let is_cut_short = |layout: &Layout| {
            matches!(fault, Fault::Crash(_) | Fault::Hang(_)) && !layout.ends_with_total
        };
        let Some(layout) = layout.filter(|layout| !is_cut_short(layout)) else { return Err(fault) };
        if layout.read(&lines).is_some_and(|answer| LIKE_THE_START.contains(&answer.total)) {
            return Err(Fault::IgnoresPosition);
        }
        let synchronises = ready_at.is_some();
        Ok(Profile {
            spec: self.clone(),
            name,
            dialect,
            layout,
            plays_chess960,
            takes_moves: false,
            synchronises,
        })
    }
}

/// One trouble for all the failed attempts, with the evidence of the first.
fn summarise(mut failed: Vec<(Dialect, Trouble)>) -> Trouble {
    failed.sort_by_key(|(dialect, _)| *dialect as u8);
    let reasons: Vec<_> = failed
        .iter()
        .map(|(dialect, trouble)| format!("  {dialect:13}  {}", trouble.fault))
        .collect();
    let (_, first) = failed.swap_remove(0);
    if reasons.len() == 1 || matches!(first.fault, Fault::CannotStart(..)) {
        return first;
    }
    Trouble { fault: Fault::NoDialect(reasons.join("\n")), ..first }
}
