//! A generator that is still being written. It may lack any piece, make and perft.

use super::dialect::CommandTemplate;
use super::lister::{Lister, excuse};
use super::lister_probe::Search;
use super::quirks::Probes;
use super::{Cause, Dialect, Engine, EngineError, Profile, Spec};
use crate::count::{lock, map_on_threads};
use crate::debug::{Abilities, NoAnswer, PerftSource, Query, Reset, position};
use crate::perft::perft;
use crate::text::output::{Answer, List, Notation};
use std::collections::HashMap;

/// How it is asked.
pub enum Contact {
    /// By a new process for each query.
    Lister(Box<Lister>),
    /// As any engine, since it can count.
    Engine(Box<Profile>),
}

impl Contact {
    pub fn find(spec: &Spec) -> Result<Contact, EngineError> {
        let spec = &Spec { probes: Probes::EVERY_PIECE, ..spec.clone() };
        let otherwise = match Lister::search(spec)? {
            Search::Found(lister) => return Ok(Contact::best_for(lister)),
            Search::Silent(lister) => Ok(Contact::Lister(lister.into())),
            Search::Failed(error) => Err(error),
        };
        // It may print only totals, or know rarer words.
        let may_count = !spec.is_template() || spec.words.iter().any(|it| it.contains("{depth}"));
        match may_count.then(|| spec.probe()) {
            Some(Ok(profile)) if profile.abilities.takes_fen => Ok(Contact::Engine(profile.into())),
            Some(Ok(_)) => Err(Cause::IgnoresPosition.into()),
            _ => otherwise,
        }
    }

    /// A command loop that can count is kept running, which is much quicker for a large engine.
    fn best_for(lister: Lister) -> Contact {
        let query = Query::by_fen(&position(lister.spec.probes.first), 2);
        let is_loop = !lister.template.is_one_shot() && lister.takes_depth();
        let deeper = is_loop.then(|| lister.ask(&query, lister.spec.base_timeout()).ok()).flatten();
        let probed = deeper.map(|(answer, list)| match answer.total > list.moves.len() as i128 {
            true => lister.spec.probe_one(lister.template),
            // It ignores the depth, but may not if that is given in other words.
            false if lister.template.dialect() != Dialect::GoPerft => lister.spec.probe(),
            false => Err(Cause::IgnoresDepth.into()),
        });
        match probed {
            Some(Ok(profile)) if profile.abilities.lists_moves => Contact::Engine(profile.into()),
            _ => Contact::Lister(lister.into()),
        }
    }

    /// Ends the process that was kept for the next query, so that a class does not fill the memory.
    pub fn end(&self) {
        if let Contact::Engine(profile) = self {
            lock(&profile.running).take();
        }
    }

    /// `None` if it is given only a FEN.
    pub fn dialect(&self) -> Option<Dialect> {
        match self {
            Contact::Lister(lister) => lister.dialect(),
            Contact::Engine(profile) => Some(profile.template.dialect()),
        }
    }
}

enum Link<'a> {
    Lister(&'a Lister),
    Engine(Box<Engine<'a>>),
}

type Reply = Result<(Answer, List), EngineError>;

pub struct Learner<'a> {
    link: Link<'a>,
    /// How many processes may run at a time.
    jobs: usize,
    /// The answers to queries that were put ahead of their turn.
    early: HashMap<String, Reply>,
    garbled: HashMap<String, Vec<String>>,
    /// Whether it has ever answered a query with moves in it.
    has_taken_moves: bool,
    /// What it said when it first stopped at a part that is not written.
    pub excuse: Option<String>,
}

impl<'a> Learner<'a> {
    pub fn new(contact: &'a Contact, jobs: usize) -> Learner<'a> {
        let link = match contact {
            Contact::Lister(lister) => Link::Lister(lister),
            Contact::Engine(profile) => Link::Engine(Box::new(Engine::new(profile))),
        };
        let (early, garbled) = Default::default();
        Learner { link, jobs, early, garbled, has_taken_moves: false, excuse: None }
    }

    fn answer(&mut self, query: &Query, nodes: u128) -> Reply {
        if let Some(outcome) = self.early.remove(&query.to_string()) {
            return outcome;
        }
        let engine = match &mut self.link {
            Link::Lister(lister) => return lister.ask(query, lister.spec.timeout_for(nodes)),
            Link::Engine(engine) => engine,
        };
        let (answer, lines) = engine.count_with_lines(query, nodes)?;
        if answer.moves.is_some() || query.depth > 1 {
            return Ok((answer, List::default()));
        }
        // One move off the board, or a wrong total, must not hide the other moves.
        let list = List::read(&lines, &query.target(), Notation::of(&lines, &query.target()));
        let is_list = !list.is_empty() || answer.total == 0;
        Ok((Answer { moves: list.to_answer().moves.filter(|_| is_list), ..answer }, list))
    }

    /// Whether a crash may only mean that we gave it more than it was written to take.
    fn is_guess(&self, query: &Query, error: &EngineError) -> bool {
        let Link::Lister(lister) = self.link else { return false };
        let is_refusal = |word: &str| error.stderr.iter().any(|line| line.contains(word));
        let is_fault = ["Error", "Exception", "panicked"].into_iter().any(is_refusal)
            && !is_refusal("Assertion");
        match error.cause {
            Cause::Crash(_) if !query.moves.is_empty() => {
                let is_ours =
                    lister.template.is_one_shot() && lister.template != CommandTemplate::USERS_OWN;
                is_ours && !self.has_taken_moves
            }
            Cause::Crash(status) => query.depth > 1 && status.code().is_some() && !is_fault,
            _ => false,
        }
    }
}

impl PerftSource for Learner<'_> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer> {
        if let Link::Lister(lister) = self.link {
            // Read as moves of the later position, its SAN would seem to have changed.
            let is_untried = !query.moves.is_empty() && !self.has_taken_moves;
            if (query.depth > 1 && !lister.takes_depth())
                || (is_untried && lister.ignores_moves(query))
            {
                return Err(NoAnswer::Skipped);
            }
        }
        match self.answer(query, nodes) {
            Ok((answer, list)) => {
                self.has_taken_moves |= !query.moves.is_empty();
                self.garbled.insert(query.to_string(), list.garbled);
                Ok(answer)
            }
            Err(error) if excuse(&error).is_some() => {
                self.excuse = self.excuse.take().or(excuse(&error).map(str::to_owned));
                Err(NoAnswer::Skipped)
            }
            Err(error) if self.is_guess(query, &error) => Err(NoAnswer::Skipped),
            Err(error) => Err(error.into_no_answer(query)),
        }
    }

    fn abilities(&self) -> Abilities {
        match &self.link {
            // The probe takes a faulty make for a quirk. Here the lesson on make decides.
            Link::Engine(engine) => {
                let abilities = engine.abilities();
                Abilities { takes_moves: abilities.takes_moves || engine.speaks_uci(), ..abilities }
            }
            Link::Lister(lister) => Abilities {
                takes_moves: lister.takes_moves(),
                takes_games: lister.takes_moves(),
                plays_chess960: false,
                restarts_each_time: true,
                ..Abilities::ALL
            },
        }
    }

    /// Starting a process is most of what a query costs, and several can start side by side.
    fn expect(&mut self, queries: &[Query]) {
        let Link::Lister(lister) = self.link else { return };
        let batch = &queries[..queries.len().min(self.jobs)];
        if batch.len() > 1 && !self.early.contains_key(&batch[0].to_string()) {
            let ask = |query: &Query| {
                let timeout = lister.spec.timeout_for(perft(&query.target(), query.depth));
                (query.to_string(), lister.ask(query, timeout))
            };
            self.early.extend(map_on_threads(batch, self.jobs, ask));
        }
    }

    fn garbled(&self, query: &Query) -> &[String] {
        self.garbled.get(&query.to_string()).map_or(&[], Vec::as_slice)
    }

    fn count_again(&mut self, depth: u32) -> Option<Answer> {
        if let Link::Engine(engine) = &mut self.link { engine.count_again(depth) } else { None }
    }

    fn set_reset(&mut self, reset: Reset) -> Reset {
        match &mut self.link {
            Link::Engine(engine) => engine.set_reset(reset),
            Link::Lister(_) => Reset::NewProcess,
        }
    }
}
