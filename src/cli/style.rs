//! Text in spans, each with a style.
//!
//! Only [`Styled::render`] makes escape codes, and it defuses every control character in the spans.
//! So nothing from a file or an engine can reach the terminal raw, wherever it stands in a message.

use crate::chess::{Bitboard, Color, Square};
use crate::text::is_control;
use anstyle::{Ansi256Color, AnsiColor};
use std::fmt::{Display, Write};
use std::ops::Add;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Strong,
    Faint,
    Good,
    Bad,
    Caution,
    Accent,
    /// A square of a board, and the colour of the piece on it.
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

impl Shade {
    /// That of a square on which nothing is pointed out.
    pub fn of(square: Square) -> Shade {
        if Bitboard::DARK_SQUARES.contains(square) { Shade::Dark } else { Shade::Light }
    }
}

impl Style {
    pub fn paint(self, text: impl Display) -> Styled {
        Styled::span(Some(self), &text)
    }

    fn ansi(self) -> anstyle::Style {
        match self {
            Style::Strong => anstyle::Style::new().bold(),
            Style::Faint => anstyle::Style::new().dimmed(),
            Style::Good => AnsiColor::Green.on_default().bold(),
            Style::Bad => AnsiColor::Red.on_default().bold(),
            // Orange, since yellow can hardly be read on white.
            Style::Caution => Ansi256Color(166).on_default().bold(),
            Style::Accent => AnsiColor::Cyan.on_default(),
            // Middle tones, on which both white and black ink stand out.
            Style::Square(shade, color) => Ansi256Color([231, 16][color.index()])
                .on(Ansi256Color([137, 94, 100, 160, 31][shade as usize]))
                .bold(),
        }
    }
}

#[derive(Clone, Debug)]
struct Span {
    style: Option<Style>,
    text: String,
}

/// Text for a terminal. Whatever can be displayed converts into it, and `+` joins.
#[derive(Clone, Debug, Default)]
pub struct Styled(Vec<Span>);

impl<T: Display> From<T> for Styled {
    fn from(text: T) -> Styled {
        Styled::span(None, &text)
    }
}

impl<T: Into<Styled>> Add<T> for Styled {
    type Output = Styled;

    fn add(self, other: T) -> Styled {
        self.then(other.into())
    }
}

impl Styled {
    // These two are called from hundreds of places, each of which would compile a copy.
    #[inline(never)]
    fn span(style: Option<Style>, text: &dyn Display) -> Styled {
        Styled(vec![Span { style, text: text.to_string() }])
    }

    #[inline(never)]
    fn then(mut self, mut other: Styled) -> Styled {
        self.0.append(&mut other.0);
        self
    }

    pub fn join(parts: impl IntoIterator<Item = Styled>, separator: &str) -> Styled {
        parts.into_iter().reduce(|all, part| all + separator + part).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|span| span.text.is_empty())
    }

    pub fn is_indented(&self) -> bool {
        self.render(false).starts_with(' ')
    }

    /// The columns that it takes up.
    pub fn width(&self) -> usize {
        self.0.iter().map(|span| defused(&span.text).width()).sum()
    }

    /// Without the padding at its end. A blank with a style is no padding: it may be a square.
    pub fn trim_end(mut self) -> Styled {
        for span in self.0.iter_mut().rev().take_while(|span| span.style.is_none()) {
            span.text.truncate(span.text.trim_end().len());
            if !span.text.is_empty() {
                break;
            }
        }
        self
    }

    /// As it goes to a terminal or a file.
    pub fn render(&self, colored: bool) -> String {
        let mut out = String::new();
        let mut spans = self.0.iter().filter(|span| !span.text.is_empty()).peekable();
        while let Some(Span { style, text }) = spans.next() {
            let ansi = style.filter(|_| colored).map(Style::ansi).unwrap_or_default();
            // Without its background, the end of a rank's last square is only padding.
            let ends_line = spans.peek().is_none_or(|next| next.text.starts_with('\n'));
            let is_bare_square = !colored && matches!(style, Some(Style::Square(..)));
            let text = if is_bare_square && ends_line { text.trim_end() } else { text };
            let _ = write!(out, "{ansi}{}{ansi:#}", defused(text));
        }
        out
    }

    pub fn split(self, separator: char) -> Vec<Styled> {
        let (mut parts, mut part) = (Vec::new(), Styled::default());
        for Span { style, text } in self.0 {
            for (index, piece) in text.split(separator).enumerate() {
                if index > 0 {
                    parts.push(std::mem::take(&mut part));
                }
                part = part + Styled::span(style, &piece);
            }
        }
        parts.push(part);
        parts
    }

    fn wrapped(self, indent: &str) -> Styled {
        let mut lines: Vec<Styled> = Vec::new();
        for word in self.split(' ') {
            let line = match lines.pop_if(|line| line.width() + 1 + word.width() < 80) {
                Some(line) => line + " ",
                None => indent.into(),
            };
            lines.push(line + word);
        }
        Styled::join(lines, "\n")
    }
}

/// Prose, broken into lines that fit 80 columns after `indent`.
pub fn wrap(text: impl Into<Styled>, indent: &str) -> Styled {
    text.into().wrapped(indent)
}

/// The text with nothing in it that a terminal would obey.
pub fn defused(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for sign in text.chars() {
        match sign {
            '\t' => out.push(' '),
            _ if is_control(sign) && sign != '\n' => out.extend(sign.escape_default()),
            _ => out.push(sign),
        }
    }
    out
}

pub fn one_line(text: &str) -> String {
    defused(text).replace('\n', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_of_a_text_can_choose_a_style() {
        let every: String = ('\0'..='\u{ffff}').collect();
        assert!(!Styled::from(every).render(true).contains('\x1b'));
        assert_eq!((Style::Strong.paint("a") + "b").render(true), "\x1b[1ma\x1b[0mb");
    }

    /// By Unicode's East Asian Width, and its combining marks.
    #[test]
    fn width_is_in_columns() {
        let widths =
            ["\u{68cb}\u{8b5c}", "e\u{301}", "\x07"].map(|it| Style::Bad.paint(it).width());
        assert_eq!(widths, [4, 1, "\\u{7}".len()]);
    }
}
