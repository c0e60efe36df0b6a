//! Finds the command template of a generator that may do no more than list the moves of a FEN.

use super::dialect::{CommandTemplate, LISTINGS, POSITION_FEN};
use super::manner::is_uciok;
use super::process::GRACE;
use super::reply::{divide, moves, parse};
use super::unfinished::excuse;
use super::{Cause, Dialect, Engine, EngineError, Greeting, Maturity, Profile, Spec, program};
use crate::debug::{Abilities, Query, position};
use crate::text::output::{Layout, List, Notation};

/// Whichever piece was written first has a move in the first of these. The others are for a
/// generator that fails on some piece.
const SAMPLES: [&str; 4] = [
    "8/1k6/8/8/8/2P1N3/1K1RBQ2/8 w - - 0 1",
    "8/6k1/8/8/8/2K5/8/8 w - - 0 1",
    "8/6k1/8/8/4N3/2K5/8/8 w - - 0 1",
    "8/6k1/8/8/8/2K1P3/8/8 w - - 0 1",
];

/// All that it printed for one query.
type Output = Result<Vec<String>, EngineError>;

/// What the search for a template came to.
enum Search {
    Found(Profile),
    /// Nothing printed a move. If the program was silent too, it may have no moves yet.
    Silent(Profile),
    Failed(EngineError),
}

fn sample(index: usize) -> Query {
    Query::by_fen(&position(SAMPLES[index]), 1)
}

impl Spec {
    /// As [`Spec::probe`], but it begins at depth 1, which may be all that there is.
    pub fn probe_unfinished(&self) -> Result<Profile, EngineError> {
        let spec = Spec { maturity: Maturity::Unfinished, ..self.clone() };
        let mut profile = match search(&spec)? {
            Search::Found(lister) => lister.as_command_loop().unwrap_or(lister),
            Search::Silent(lister) => spec.probe_counts(Ok(lister))?,
            Search::Failed(error) => spec.probe_counts(Err(error))?,
        };
        // The probe takes a faulty make for a quirk. Here the lesson on make decides.
        profile.abilities.takes_moves |= profile.template.greeting == Greeting::Uci;
        Ok(profile)
    }

    /// It may print only totals, or know rarer words.
    fn probe_counts(
        &self,
        otherwise: Result<Profile, EngineError>,
    ) -> Result<Profile, EngineError> {
        let may_count = !self.is_template() || self.words.iter().any(|it| it.contains("{depth}"));
        match may_count.then(|| self.probe()) {
            Some(Ok(profile)) if profile.abilities.takes_fen => Ok(profile),
            Some(Ok(_)) => Err(Cause::IgnoresPosition.into()),
            _ => otherwise,
        }
    }
}

/// Tries each usual template.
fn search(spec: &Spec) -> Result<Search, EngineError> {
    let program = program::resolve(&spec.words)?;
    let is_wanted = |it: &CommandTemplate| spec.dialect.is_none_or(|wanted| wanted == it.dialect());
    let wanted = match spec.is_template() {
        true => vec![CommandTemplate::USERS_OWN],
        false => LISTINGS.into_iter().filter(is_wanted).collect(),
    };
    let (mut tried, mut makeshift) = (Vec::<(Profile, Output)>::new(), None);
    for template in wanted {
        // A program that neither speaks nor ends when its input does will not for other words.
        let is_deaf = tried.first().is_some_and(|it| it.1.as_ref().is_err_and(is_silent_hang));
        if (makeshift.is_some() || is_deaf) && !template.is_one_shot() {
            break;
        }
        let mut lister = Profile::lister(spec, &program, template);
        match lister.output(&sample(0)) {
            Err(error) if error.cause.is_bad_command() => return Err(error),
            // With commands and with arguments, and each time for the whole timeout.
            Err(error) if is_deaf && tried.len() == 1 && is_silent_hang(&error) => {
                return Err(error);
            }
            Ok(lines) if lister.learn_list(&sample(0), &lines) => {
                if !lister.ignores_depth(&lines) {
                    return Ok(Search::Found(lister));
                }
                makeshift.get_or_insert(lister);
            }
            output => tried.push((lister, output)),
        }
    }
    Ok(makeshift.map_or_else(|| search_failures(tried), Search::Found))
}

impl Profile {
    fn lister(spec: &Spec, program: &[String], template: CommandTemplate) -> Profile {
        let mut lister = Profile::new(spec, program, template);
        let takes_moves = template.setup == POSITION_FEN || lister.has_placeholder("{moves");
        lister.list = Some(Notation::Squares);
        lister.abilities = Abilities {
            takes_moves,
            takes_games: takes_moves,
            plays_chess960: false,
            restarts_each_time: true,
            ..Abilities::ALL
        };
        lister
    }

    fn output(&self, query: &Query) -> Output {
        Engine::with_patience(self, 2 * GRACE).count(query, 0).map(|reply| reply.lines)
    }

    /// Whether these lines are a list of moves which follows the position, and can be had again.
    fn learn_list(&mut self, query: &Query, lines: &[String]) -> bool {
        self.list = Some(Notation::of(lines, &query.position));
        let (list, parsed) = (moves(self, query, lines), parse(query, lines));
        let ones: Vec<_> = list.moves.iter().map(|&mv| (mv, 1)).collect();
        let has_counts = |it: &Layout| it.read(&parsed).is_some_and(|it| it.sum() > Some(0));
        let layout = Layout::learn(&parsed, 1, &ones);
        self.layout = layout.filter(|it| self.takes_depth() && has_counts(it)).unwrap_or_default();

        let size = |list: &List| list.moves.len() + list.garbled.len();
        let again = |query: &Query| self.output(query).map(|lines| moves(self, query, &lines));
        let kings = Query::by_fen(&position("8/8/5k2/8/8/8/3K4/8 w - - 0 1"), 1);
        !list.is_empty()
            && !is_search(lines)
            && again(query).is_ok_and(|again| size(&again) == size(&list))
            && !again(&kings).is_ok_and(|other| other == list)
    }

    /// Whether it only puts up with the depth as one more argument. `lines` are those of depth 1.
    fn ignores_depth(&self, lines: &[String]) -> bool {
        let is_given = self.template.is_one_shot() && self.takes_depth();
        (is_given && self.layout == Layout::default())
            && self.output(&sample(0).at_depth(2)).is_ok_and(|deeper| deeper == lines)
    }

    /// A command loop that can count is kept running, which is much quicker for a large engine.
    fn as_command_loop(&self) -> Option<Profile> {
        if self.template.is_one_shot() || !self.takes_depth() {
            return None;
        }
        let query = Query::by_fen(&self.probe_root(), 2);
        let deeper = Engine::new(self).count(&query, 0).ok()?;
        let probed = if deeper.answer.total > moves(self, &query, &deeper.lines).moves.len() as i128
        {
            self.spec.probe_one(self.template)
        } else if self.template.dialect() != Dialect::GoPerft {
            // It ignores the depth, but may not if that is given in other words.
            self.spec.probe()
        } else {
            return None;
        };
        probed.ok().filter(|profile| profile.abilities.lists_moves)
    }
}

/// Looks among the templates that printed no list for one that it understands all the same.
fn search_failures(mut tried: Vec<(Profile, Output)>) -> Search {
    let mut understood = None;
    for index in 0..tried.len() {
        let (lister, output) = &mut tried[index];
        let mut is_understood = match output {
            // It may know the words, and have no move to count.
            Ok(lines) => has_no_nodes(lines) && speaks_uci(lines),
            Err(error) => excuse(error).is_some(),
        };
        // It may work with fewer pieces.
        let may_work = |error| lister.template.is_one_shot() || !is_silent_hang(error);
        let samples = if output.as_ref().is_err_and(may_work) { 1..SAMPLES.len() } else { 0..0 };
        for query in samples.map(sample) {
            let Ok(lines) = lister.output(&query) else { break };
            if lister.learn_list(&query, &lines) {
                return Search::Found(tried.swap_remove(index).0);
            }
            is_understood |= is_blank(&lines);
        }
        understood = understood.or(is_understood.then_some(index));
    }
    // The evidence that is worth showing is that of the template which it most likely expects.
    let unlikeliness = |&index: &usize| {
        let (lister, output) = &tried[index];
        let lines = output.as_ref().unwrap_or_else(|error| &error.exchange);
        let has_total = output.as_ref().is_ok_and(|lines| has_no_nodes(lines));
        let is_refused = output.as_ref().is_err_and(is_about_arguments);
        let is_loop = !lister.template.is_one_shot();
        (!speaks_uci(lines), !has_total, is_refused, is_loop, lister.takes_depth())
    };
    let Some(likeliest) = (0..tried.len()).min_by_key(unlikeliness) else {
        return Search::Failed(Cause::NoMoves.into());
    };
    if let Some(index) = understood {
        // A depth that is taken for a move can lead to a part that is not written, too.
        let (lister, output) = &tried[likeliest];
        let is_better = tried[index].0.template.is_one_shot()
            && !lister.takes_depth()
            && output.as_ref().is_ok_and(|lines| is_blank(lines));
        return Search::Found(tried.swap_remove(if is_better { likeliest } else { index }).0);
    }
    match tried.swap_remove(likeliest) {
        (_, Ok(lines)) if is_search(&lines) => Search::Failed(Cause::Search.into()),
        (lister, Ok(lines)) if is_blank(&lines) => Search::Silent(lister),
        (lister, Ok(lines)) => Search::Failed(EngineError {
            query: Some(format!("{}, for {}", lister.template, SAMPLES[0])),
            exchange: lines.iter().take(8).map(|it| format!("< {it:.200}")).collect(),
            ..Cause::NoMoves.into()
        }),
        (_, Err(error)) => Search::Failed(error),
    }
}

/// Whether it failed at the very place where it takes its arguments or its input.
fn is_about_arguments(error: &EngineError) -> bool {
    let last = error.stderr[error.stderr.len().saturating_sub(3)..].join(" ").to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| last.contains(word));
    has(&["usage", "eoferror", "invalid literal", "numberformat"])
        || (has(&["argv"]) && has(&["indexerror", "valueerror"]))
}

/// An engine that has no perft takes `go perft` for `go`, and names the moves that it thinks about.
fn is_search(lines: &[String]) -> bool {
    let is_thought = |line: &String| line.starts_with("info") && line.contains(" pv ");
    let has_counts = || divide(&sample(0), lines).is_some_and(|answer| answer.moves.is_some());
    lines.iter().any(is_thought)
        || (lines.iter().any(|it| it.starts_with("bestmove")) && !has_counts())
}

fn speaks_uci(lines: &[String]) -> bool {
    lines.iter().any(|line| is_uciok(line))
}

/// Whether it says that there are no moves, or says nothing.
fn is_blank(lines: &[String]) -> bool {
    !lines.iter().any(|line| line.contains(char::is_alphanumeric)) || has_no_nodes(lines)
}

fn has_no_nodes(lines: &[String]) -> bool {
    divide(&sample(0), lines).is_some_and(|answer| answer.total == 0)
}

/// Whether it never printed a line, nor ended.
fn is_silent_hang(error: &EngineError) -> bool {
    matches!(error.cause, Cause::Hang(_)) && !error.exchange.iter().any(|it| it.starts_with('<'))
}
