//! Colour, kept apart from text until the last moment.
//!
//! A style travels inside a string as a Unicode noncharacter, which no real text holds. On the way
//! out, [`render`] turns those into escape codes and defuses every control character. So nothing
//! from a file or an engine can reach the terminal raw, wherever it was put into a message.

use crate::chess::Color;
use anstyle::{Ansi256Color, AnsiColor};
use std::fmt::{Display, Write};

const FIRST_MARK: u32 = 0xfdd0;
const RESET: char = '\u{fdef}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Strong,
    Faint,
    Good,
    Bad,
    Caution,
    Accent,
    /// A square of the board to play on, and the colour of the piece on it.
    Square(Shade, Color),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Light,
    Dark,
    LastMove,
    Check,
    Target,
}

impl Style {
    /// A style's mark is its place in this list.
    fn all() -> impl Iterator<Item = Style> {
        let shades = [Shade::Light, Shade::Dark, Shade::LastMove, Shade::Check, Shade::Target];
        let squares = shades
            .into_iter()
            .flat_map(|shade| Color::ALL.map(|color| Style::Square(shade, color)));
        [Style::Strong, Style::Faint, Style::Good, Style::Bad, Style::Caution, Style::Accent]
            .into_iter()
            .chain(squares)
    }

    /// The text in this style. Styles do not nest.
    pub fn paint(self, text: impl Display) -> String {
        let mark = Style::all()
            .zip(FIRST_MARK..)
            .find(|entry| entry.0 == self)
            .and_then(|entry| char::from_u32(entry.1))
            .unwrap_or(RESET);
        format!("{mark}{text}{RESET}")
    }

    fn ansi(self) -> anstyle::Style {
        match self {
            Style::Strong => anstyle::Style::new().bold(),
            Style::Faint => anstyle::Style::new().dimmed(),
            Style::Good => AnsiColor::Green.on_default().bold(),
            Style::Bad => AnsiColor::Red.on_default().bold(),
            Style::Caution => AnsiColor::Yellow.on_default().bold(),
            Style::Accent => AnsiColor::Cyan.on_default(),
            // Middle tones, on which both white and black ink stand out.
            Style::Square(shade, color) => Ansi256Color([231, 16][color.index()])
                .on(Ansi256Color([137, 94, 100, 160, 31][shade as usize])),
        }
    }
}

fn is_mark(sign: char) -> bool {
    (FIRST_MARK..=RESET.into()).contains(&sign.into())
}

/// Control characters, and those that reverse the direction of the text after them.
fn is_dangerous(sign: char) -> bool {
    (sign.is_control() && sign != '\n')
        || matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text as it goes to a terminal or a file.
pub fn render(text: &str, colored: bool) -> String {
    let mut out = String::with_capacity(text.len());
    for sign in text.chars() {
        match sign {
            RESET if colored => out.push_str("\x1b[0m"),
            _ if is_mark(sign) => {
                if let Some(style) =
                    Style::all().nth((u32::from(sign) - FIRST_MARK) as usize).filter(|_| colored)
                {
                    let _ = write!(out, "{}", style.ansi());
                }
            }
            '\t' => out.push(' '),
            _ if is_dangerous(sign) => out.extend(sign.escape_default()),
            _ => out.push(sign),
        }
    }
    out
}

/// The columns that the text takes up.
pub fn width(text: &str) -> usize {
    render(text, false).chars().count()
}

/// The text as one word of a shell command.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| format!("{text:?}"), |quoted| quoted.into_owned())
}

/// Prose, broken into lines that fit 80 columns after `indent`.
pub fn wrap(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) < 80 => *line += &format!(" {word}"),
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}
