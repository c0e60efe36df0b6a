//! An engine's own help text names its commands and flags, which makes better guesses than any list.

use super::process::{Process, Streams};
use super::{Cause, Log};
use crate::text::order::Order;
use std::time::Duration;

/// How many words of each kind are tried.
const MAX_WORDS: usize = 4;
const MAX_LINES: usize = 500;
/// A command with one of these in its name may run for long, or write a file.
const AVOIDED: [&str; 11] =
    ["test", "suite", "bench", "file", "save", "write", "json", "print", "book", "pgn", "tactic"];

#[derive(Default)]
pub struct Help {
    /// Each word once, in order.
    words: Vec<String>,
    /// The word that opens its console, from a line like "For console mode type 'name'".
    console: Option<String>,
}

impl Help {
    /// Asks both ways at once: as a flag after `words`, and as a command.
    pub fn ask(&mut self, words: &[String], wait: Duration, log: &Log) -> Result<(), Cause> {
        let mut process =
            Process::start(&[words, &["--help".to_owned()]].concat(), Streams::Joined, log)?;
        process.send("help");
        process.dismiss();
        process.read_to_end(wait, wait).0.iter().take(MAX_LINES).for_each(|line| self.read(line));
        Ok(())
    }

    pub fn read(&mut self, line: &str) {
        let line = anstream::adapter::strip_str(line).to_string();
        let is_part = |sign: char| sign.is_ascii_alphanumeric() || "-_".contains(sign);
        for word in line.split(|sign| !is_part(sign)) {
            if word.len() <= 20
                && word == word.to_lowercase()
                && !self.words.iter().any(|it| it == word)
            {
                self.words.push(word.to_owned());
            }
        }
        let quoted = line.split(['\'', '"']).nth(1).filter(|word| word.chars().all(is_part));
        if line.to_lowercase().contains("console") && self.console.is_none() {
            self.console = quoted
                .filter(|word| !["", "uci", "quit", "exit"].contains(word))
                .map(str::to_owned);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The flags, or else the other words, that have one of these parts. Earlier parts come first.
    fn with(&self, are_flags: bool, parts: &[&str]) -> Vec<&str> {
        let is_fit = |word: &&str| {
            word.starts_with('-') == are_flags && !AVOIDED.iter().any(|it| word.contains(it))
        };
        let rank = |word: &str| parts.iter().position(|part| word.contains(part));
        let mut words: Vec<&str> = self
            .words
            .iter()
            .map(String::as_str)
            .filter(is_fit)
            .filter(|it| rank(it).is_some())
            .collect();
        words.order_by_key(|word| (rank(word), word.len()));
        words.truncate(MAX_WORDS);
        words
    }

    /// Commands or subcommands that may count, those that list moves first.
    pub fn verbs(&self) -> Vec<&str> {
        self.with(false, &["div", "split", "perft"])
    }

    pub fn console(&self) -> Option<&'static str> {
        self.console.clone().map(kept)
    }

    pub fn counts(&self) -> Vec<&'static str> {
        self.verbs().into_iter().map(|verb| kept(format!("{verb} {{depth}}"))).collect()
    }

    pub fn setups(&self) -> Vec<&'static str> {
        let words = self.with(false, &["fen", "setboard", "setpos", "load"]);
        words.into_iter().map(|word| kept(format!("{word} {{fen}}"))).collect()
    }

    pub fn divide_flags(&self) -> Vec<&'static str> {
        self.with(true, &["div", "split"]).into_iter().map(|flag| kept(flag.to_owned())).collect()
    }

    pub fn arguments(&self) -> Vec<&'static str> {
        let first = |parts: &[&str]| self.with(true, parts).first().copied();
        let switch = self
            .words
            .iter()
            .find(|word| word.starts_with('-') && word.trim_start_matches('-') == "perft");
        let mut forms = Vec::new();
        if let Some(fen) = first(&["fen", "position"]) {
            let depth = first(&["perftdepth", "perft-depth", "depth", "plies", "ply"])
                .map(|flag| format!("{flag} "));
            let modes = self.verbs().into_iter().chain(switch.map(String::as_str)).chain([""]);
            forms.extend(modes.map(|mode| {
                format!("{mode} {}{{depth}} {fen} {{fen}}", depth.as_deref().unwrap_or(""))
            }));
        }
        let switches = self.with(true, &["perft"]).into_iter().rev();
        for verb in self.verbs().into_iter().chain(switches.filter(|_| first(&["fen"]).is_none())) {
            let orders = ["{depth} {fen} {moves?}", "{depth} {fen} {moves}", "{fen} {depth}"];
            forms.extend(orders.map(|order| format!("{verb} {order}")));
        }
        forms.into_iter().map(|form| kept(form.trim_start().to_owned())).collect()
    }
}

/// These few words live as long as the run, like the built-in ones beside them.
fn kept(text: String) -> &'static str {
    text.leak()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn help(text: &str) -> Help {
        let mut help = Help::default();
        text.lines().for_each(|line| help.read(line));
        help
    }

    #[test]
    fn flags_are_put_together_into_arguments() {
        let help = help(
            "  -fen string\n  -perft\n  -perftdepth uint\n  -perftdivide\n  -tacticsfen string",
        );
        assert_eq!(help.arguments()[0], "-perft -perftdepth {depth} -fen {fen}");
        assert_eq!(help.divide_flags(), ["-perftdivide"]);
    }

    #[test]
    fn a_flag_may_stand_before_the_depth_and_the_fen() {
        let forms = help("  -perft\n  -perft-tree\n  -slow").arguments();
        assert_eq!(forms[0], "-perft-tree {depth} {fen} {moves?}");
    }

    #[test]
    fn commands_that_run_long_or_write_files_are_not_tried() {
        let help = help(
            "perftsuite  Run all\nsavefen FILE\nputfen FEN\nperft N\nperft-div N\nType 'zed' for the console",
        );
        assert_eq!(help.counts(), ["perft-div {depth}", "perft {depth}"]);
        assert_eq!((help.setups(), help.console()), (vec!["putfen {fen}"], Some("zed")));
    }
}
