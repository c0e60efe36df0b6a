//! A position in all the ways that people write or paste it.

use super::clean;
use super::spot::QUOTES;
use super::wrapping::{OtherGame, Unwrapped, without_counts};
use crate::chess::start::STANDARD_SIX;
use crate::chess::text::San;
use crate::chess::{Color, FenError, FenNote, Move, Position, Variant};
use crate::reasons::why_refused;

/// A FEN, a name, a FEN tag or a Lichess address, and any moves after it.
pub struct Pasted {
    /// As it was written, or that of the name.
    pub fen: String,
    pub start: Position,
    /// What was dropped or assumed in order to accept `start`.
    pub notes: Vec<FenNote>,
    pub moves: Vec<Move>,
    /// Where the moves lead.
    pub end: Position,
}

#[derive(Debug, thiserror::Error)]
pub enum PasteError {
    #[error("{error}")]
    Fen { fen: String, error: FenError },
    #[error("move {number} of the list, `{text}`: {reason}")]
    Move { number: usize, text: String, reason: String, position: Box<Position> },
    #[error("the position is empty; give a FEN or a name")]
    Empty,
    #[error(transparent)]
    OtherGame(#[from] OtherGame),
    #[error("`{0}` is no Chess960 start; write 960:N or 960:N,M with numbers from 0 to 959")]
    Chess960(String),
    #[error("`{name}` is not a position; {}", advice(name, *nearest))]
    Name { name: String, nearest: Option<&'static str> },
}

impl Pasted {
    /// What a person gives as a position, which may be a whole line of a suite.
    pub fn read(text: &str, variant: Option<Variant>) -> Result<Pasted, PasteError> {
        Pasted::read_exact(without_counts(clean(text).trim()), variant)
    }

    /// Where counts beside the position would be lost, they are refused.
    pub fn read_exact(text: &str, variant: Option<Variant>) -> Result<Pasted, PasteError> {
        let Unwrapped { text, variant: named_variant, ply } =
            Unwrapped::of(text.trim().trim_matches(QUOTES))?;
        let variant = variant.or(named_variant);
        let words: Vec<&str> = text.split_whitespace().collect();
        let is = |word: &str, keyword: &str| word.eq_ignore_ascii_case(keyword);
        let (board, trailing) = match words.iter().position(|word| is(word, "moves")) {
            Some(at) => (&words[..at], &words[at + 1..]),
            None => (&words[..], &[][..]),
        };
        let keywords = board
            .iter()
            .take_while(|word| ["position", "fen", "fen:"].iter().any(|key| is(word, key)));
        let fen = match board[keywords.count()..].join(" ") {
            // An unset shell variable must not quietly become the start position.
            rest if rest.is_empty() && trailing.is_empty() => {
                return Err(PasteError::Empty);
            }
            rest if rest.is_empty() => STANDARD_SIX[0].1.to_owned(),
            rest if rest.contains('/') => rest,
            name => named(&name)?.to_string(),
        };
        let (start, notes) = Position::from_fen_with_notes(&fen, variant)
            .map_err(|error| PasteError::Fen { fen: fen.clone(), error })?;
        let mut pasted = Pasted { fen, end: start.clone(), start, notes, moves: Vec::new() };
        pasted.play(&trailing.join(" "))?;
        if let Some(ply) = ply {
            let is_black = pasted.start.side_to_move() == Color::Black;
            let first = 2 * (pasted.start.fullmove_number() as usize - 1) + usize::from(is_black);
            pasted.moves.truncate(ply.saturating_sub(first));
            pasted.end = pasted.moves.iter().fold(pasted.start.clone(), |it, &mv| it.after(mv));
        }
        Ok(pasted)
    }

    /// Adds a list of UCI or SAN moves.
    pub fn play(&mut self, list: &str) -> Result<(), PasteError> {
        let words = list.split(|sign: char| sign.is_whitespace() || sign == ',');
        for text in words.map(without_move_number).filter(|text| !text.is_empty()) {
            let mv = self.end.parse_move(text).map_err(|_| PasteError::Move {
                number: self.moves.len() + 1,
                text: text.to_owned(),
                reason: why_refused(&self.end, text),
                position: Box::new(self.end.clone()),
            })?;
            self.moves.push(mv);
            self.end = self.end.after(mv);
        }
        Ok(())
    }
}

/// `1.e4` and `1...e5` without their numbers.
fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { text }
}

fn named(name: &str) -> Result<Position, PasteError> {
    if let Some(numbers) = name.strip_prefix("960:") {
        let (white, black) = numbers.split_once(',').unwrap_or((numbers, numbers));
        let numbers = white.trim().parse().ok().zip(black.trim().parse().ok());
        let start = numbers.and_then(|(white, black)| Position::double_chess960(white, black));
        return start.ok_or_else(|| PasteError::Chess960(name.to_owned()));
    }
    Position::named(name)
        .ok_or_else(|| PasteError::Name { name: name.to_owned(), nearest: nearest_position(name) })
}

/// The standard position that `5`, `pos5` or `kiwipte` stands for.
fn nearest_position(wrong: &str) -> Option<&'static str> {
    let Some(at) = wrong.find(|sign: char| sign.is_ascii_digit()) else {
        return nearest(wrong, ["startpos", "kiwipete"]);
    };
    let names = STANDARD_SIX.iter().map(|known| known.0);
    let mut numbered = names.filter(|name| name.strip_prefix("position") == Some(&wrong[at..]));
    numbered.next().filter(|_| at == 0 || wrong.starts_with(['p', 'P']))
}

fn advice(wrong: &str, nearest: Option<&str>) -> String {
    match nearest {
        _ if San::parse(wrong).is_some() => "moves go after the word `moves`".to_owned(),
        Some(name) => format!("did you mean `{name}`?"),
        None => "use a FEN, startpos, kiwipete, position3 to position6 or 960:N".to_owned(),
    }
}

/// The known name that a misspelt one was probably meant to be.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored =
        known.into_iter().map(|name| (strsim::jaro_winkler(&word.to_lowercase(), name), name));
    scored
        .filter(|&(score, _)| score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}
