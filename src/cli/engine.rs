//! The flags that go with `--engine`.

use super::console::Console;
use super::counting::{parse_seconds, parse_threads};
use super::failure::{Failure, Result, Status};
use super::kind::Kind;
use super::style::{Style, wrap};
use crate::debug::Reset;
use crate::engine::shell::command_line;
use crate::engine::{Dialect, Greeting, Log, Maturity, Profile, Spec, words_of};
use serde::Serialize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct EngineOptions {
    /// How to ask for perft [default: found by a probe]
    #[arg(long, requires = "engine", help_heading = "Engine")]
    dialect: Option<Dialect>,
    /// Set a UCI option; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", requires = "engine", value_parser = parse_option, help_heading = "Engine")]
    options: Vec<(String, String)>,
    /// Longest wait for one answer [default: 10, and 1 more for each 10,000 nodes]
    #[arg(long, value_name = "SECONDS", requires = "engine", value_parser = parse_seconds, help_heading = "Engine")]
    timeout: Option<Duration>,
    /// Most engine processes at a time; only `suite` and `course` use several [default: one for each core]
    #[arg(long, value_name = "N", requires = "engine", value_parser = parse_threads, help_heading = "Engine")]
    pub jobs: Option<usize>,
    /// Write everything said to and by the engine to this file
    #[arg(long, value_name = "FILE", requires = "engine", help_heading = "Engine")]
    pub log: Option<PathBuf>,
    /// Ask about positions with impossible checks or material too
    #[arg(long, help_heading = "Engine")]
    pub unreachable: bool,
}

fn parse_option(text: &str) -> std::result::Result<(String, String), String> {
    let pair = text
        .split_once('=')
        .filter(|(name, _)| !name.is_empty() && !text.contains(char::is_control));
    pair.map(|(name, value)| (name.to_owned(), value.to_owned()))
        .ok_or("write it like Hash=16, on one line".to_owned())
}

impl EngineOptions {
    /// An engine reads its program, its script and any file that an option names.
    pub fn protect_files<'a>(
        &self,
        commands: impl IntoIterator<Item = &'a String>,
        console: &Console,
    ) {
        let words = commands.into_iter().filter_map(|command| words_of(command)).flatten();
        let values = self.options.iter().map(|option| option.1.clone());
        let path = std::env::var_os("PATH").unwrap_or_default();
        for word in words.chain(values) {
            // As in `--config=FILE` and `sh -c "PROGRAM FILE"`.
            word.split(['=', ' ']).chain([&*word]).for_each(|it| console.files.protect(it));
            std::env::split_paths(&path).for_each(|it| console.files.protect(it.join(&word)));
        }
    }

    pub fn open_log(&self, console: &Console) -> Result<Log> {
        let Some(path) = &self.log else { return Ok(Log::default()) };
        let destination = console.files.destination(path, &Kind::LOG)?;
        if destination.is_file() {
            console.files.protect(path);
        }
        destination.open().map(Log::to)
    }

    /// Finds the engine's dialect, and says what was found. `show` is its command for its board.
    pub fn connect(
        &self,
        command: &str,
        show: Option<&str>,
        log: &Log,
        console: &Console,
    ) -> Result<Profile> {
        let spec = self.spec(command, show, log)?;
        if spec.is_template() && !command.contains("{depth}") {
            return Err(Failure::input("an --engine template needs both {fen} and {depth}"));
        }
        let profile = spec.probe().map_err(|error| Failure::from(&error))?;
        tell_profile(&profile, console);
        Ok(profile)
    }

    pub fn spec(&self, command: &str, show: Option<&str>, log: &Log) -> Result<Spec> {
        let words = words_of(command).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| {
            Failure::input("the --engine command is empty, or has a quote that is not closed")
        })?;
        let has = |placeholder| command.contains(placeholder);
        let is_template =
            self.dialect == Some(Dialect::Template) || has("{depth}") || has("{moves}");
        if is_template && !has("{fen}") {
            return Err(Failure::input("an --engine template needs both {fen} and {depth}"));
        }
        Ok(Spec {
            words,
            dialect: self.dialect,
            options: self.options.clone(),
            show: show.map(str::to_owned),
            timeout: self.timeout,
            log: log.clone(),
            maturity: Maturity::Finished,
        })
    }
}

pub const NEEDS_NEW_GAME: &str = "the engine counts wrongly after another position unless a new game is started, so each count starts one";

pub fn tell_profile(profile: &Profile, console: &Console) {
    let Profile { spec, program, template, abilities, .. } = profile;
    let note = |text: &str| console.remark(wrap(Style::Accent.paint("note:") + " " + text, ""));
    if *program != spec.words {
        note(&format!("running {}", command_line(program)));
    }
    if profile.list.is_some() {
        if !spec.is_template() {
            note(&format!("each query starts a new process, which is asked by {template}"));
        }
        return;
    }
    let prints = if abilities.lists_moves { "a count for each move" } else { "totals only" };
    let words = if template.is_usual() { String::new() } else { format!(" ({template})") };
    note(&format!(
        "{} speaks the {} dialect{words} and prints {prints}",
        name(profile),
        template.dialect()
    ));
    let quirks = [
        (
            !abilities.takes_fen,
            "no command was found that sets up a FEN, so the engine is asked only about the start position",
        ),
        (
            profile.counts_below_moves,
            "the engine's divide counts N plies below each move, so it is asked for one less",
        ),
        (
            !abilities.counts_depth_one,
            "the engine gives no count for depth 1, so it is asked for depth 2 and more",
        ),
        (profile.reset == Reset::NewGame, NEEDS_NEW_GAME),
        (
            profile.reset == Reset::NewProcess,
            "the engine's second count depends on its first, so it is started anew for each",
        ),
    ];
    quirks.into_iter().filter(|quirk| quirk.0).for_each(|(_, words)| note(words));
    if !spec.options.is_empty() && template.greeting != Greeting::Uci {
        console.warn("--option sets UCI options, and this dialect has none");
    }
}

pub fn name(profile: &Profile) -> &str {
    profile.name.as_deref().unwrap_or("the engine")
}

/// The engine that answered.
#[derive(Serialize)]
pub struct EngineUsed<'a> {
    command: &'a [String],
    name: Option<&'a str>,
    dialect: &'static str,
}

impl<'a> EngineUsed<'a> {
    pub fn of(profile: &'a Profile) -> EngineUsed<'a> {
        EngineUsed {
            command: &profile.spec.words,
            name: profile.name.as_deref(),
            dialect: profile.template.dialect().title().0,
        }
    }
}

/// A log that broke off is worth a warning, but not the loss of a verdict.
pub fn check_log(log: &Log, console: &Console) {
    if let Some(error) = log.error() {
        console.set_status(Status::BadInput);
        console.error(format!("the log is incomplete: {error}"));
    }
}
