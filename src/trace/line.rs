//! Reading one line of a trace. It works on bytes and seldom allocates, as a log has millions.
//!
//! ```text
//! 12:00:01 DEBUG trace 2 e7e5 rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e6 0 2 check=0
//! `-- prefix --'     ply event `------------------------- FEN -------------------------' fields
//! ```

use super::snapshot::{Placement, Rights, Snapshot};
use crate::chess::text::Uci;
use crate::chess::{Color, File, Position, Rank, Square};

/// The longest possible game has fewer plies.
pub const MAX_PLY: usize = 20_000;
const WORD: &[u8] = b"trace";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Root,
    Move(Uci),
    Null,
    Undo,
    /// The moves have been generated, which must leave the position as it was.
    Listed,
}

impl Event {
    /// Whether it shows a node again, and no new one.
    #[inline(always)]
    pub fn is_back(self) -> bool {
        matches!(self, Event::Undo | Event::Listed)
    }
}

/// A list of moves that an engine makes or prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Captures,
    Tactical,
    Quiets,
    Checks,
    /// What its test for a hash move lets through.
    Accepted,
    /// All the moves that it makes at a node.
    Legal,
}

impl List {
    /// Those that are fields of a line.
    pub const FIELDS: [List; 5] =
        [List::Captures, List::Tactical, List::Quiets, List::Checks, List::Accepted];

    pub fn name(self) -> &'static str {
        ["captures", "tactical", "quiets", "checks", "accepted", "legal"][self as usize]
    }
}

pub struct Line {
    pub ply: usize,
    pub event: Event,
    pub shown: Snapshot,
    pub depth: Option<usize>,
    pub key: Option<u64>,
    pub check: Option<bool>,
    /// Whether the move is made only to see if it is legal.
    pub is_tried: bool,
    /// Few lines have any, and the others should be small.
    pub extras: Option<Box<Extras>>,
}

#[derive(Default)]
pub struct Extras {
    /// One for each of [`List::FIELDS`].
    pub lists: [Option<Vec<Uci>>; 5],
    /// The names of the fields that mean nothing to us.
    pub unknown: Vec<String>,
}

/// Why a trace line cannot be read.
pub struct Unreadable {
    pub cause: String,
    /// Whether more text could have mended it.
    pub may_be_cut: bool,
}

/// What follows the word `trace`, if this is a trace line.
///
/// A logger's prefix may have the word too, and so may "stack trace". So it counts only before a
/// ply, or where the ply is wrong or left out, before a FEN.
#[inline(always)]
pub fn find(text: &[u8]) -> Option<&[u8]> {
    if let [b't', b'r', b'a', b'c', b'e', b' ', rest @ ..] = text
        && let [b'0'..=b'9', b' ', b'a'..=b'z', ..] | [b'0'..=b'9', _, b' ', b'a'..=b'z', ..] = rest
    {
        return Some(rest);
    }
    let has_board = |rest: &&[u8]| {
        Words(rest).take(3).any(|word| word.iter().filter(|&&it| it == b'/').count() > 3)
    };
    let has_ply = |rest: &&[u8]| Words(rest).next().is_some_and(|it| integer(it).is_some());
    let rests = || after_each_word(text);
    let whole = rests().find(|(_, it)| has_ply(it) && has_board(it));
    whole
        .or_else(|| rests().find(|(is_word, it)| *is_word && (has_ply(it) || has_board(it))))
        .map(|it| it.1)
}

/// With whether it is a word of its own, and not the end of a longer one.
fn after_each_word(text: &[u8]) -> impl Iterator<Item = (bool, &[u8])> {
    // A colour code such as `ESC[0m` ends in a letter.
    let starts_word = move |at: usize| match text[..at] {
        [.., b'0'..=b'9' | b'[', b'm'] => true,
        [.., last] => !last.is_ascii_alphabetic() && last != b'_',
        [] => true,
    };
    let places = (0..text.len()).filter(move |&at| text[at..].starts_with(WORD));
    let rests = places.map(move |at| (starts_word(at), &text[at + WORD.len()..]));
    rests.filter(|(_, rest)| rest.first().is_some_and(u8::is_ascii_whitespace))
}

/// The words of a line. A quote or a colour code ends them, as a logger may put those after its message.
#[derive(Clone)]
struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    #[inline(always)]
    fn is_end(byte: u8) -> bool {
        byte <= b'"'
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        while let [b' ' | b'\t', rest @ ..] = self.0 {
            self.0 = rest;
        }
    }

    #[inline(always)]
    fn expect(&mut self, what: &str) -> Result<&'a [u8], Unreadable> {
        self.next().ok_or_else(|| self.error(format!("the line ends before {what}")))
    }

    #[cold]
    fn error(&self, cause: String) -> Unreadable {
        Unreadable { cause, may_be_cut: self.0.is_empty() }
    }

    /// The next word as `read` understands it. `form` says what it should look like.
    #[inline(always)]
    fn read<T>(
        &mut self,
        what: &str,
        form: &str,
        read: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T, Unreadable> {
        let word = self.expect(what)?;
        read(word).ok_or_else(|| self.error(format!("{what} is {form}, not `{}`", text(word))))
    }

    /// The next word, if it is a number.
    #[inline(always)]
    fn counter(&mut self) -> Option<i64> {
        let mut ahead = self.clone();
        integer(ahead.next()?).inspect(|_| *self = ahead)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.skip_spaces();
        let mut length = 0;
        while length < self.0.len() && !Words::is_end(self.0[length]) {
            length += 1;
        }
        let word;
        (word, self.0) = self.0.split_at(length);
        (length > 0).then_some(word)
    }
}

impl Line {
    pub fn list(&self, list: List) -> Option<&[Uci]> {
        self.extras.as_ref()?.lists[list as usize].as_deref()
    }

    /// `rest` is what [`find`] has found.
    #[inline(always)]
    pub fn read(rest: &[u8]) -> Result<Line, Unreadable> {
        let mut words = Words(rest);
        let ply = words.read("the ply", "a number from 0 to 20000", plies)?;
        let event = words.read(
            "the event",
            "`root`, `null`, `undo`, `listed` or a move like `e7e8q`",
            event,
        )?;
        let shown = Snapshot {
            placement: placement(&mut words)?,
            side_to_move: words.read("the side to move", "`w` or `b`", side)?,
            rights: words.read("the castling field", "`KQkq`, rook files or `-`", rights)?,
            en_passant: words.read("the en-passant field", "a square or `-`", en_passant)?,
            halfmove_clock: words.counter(),
            fullmove_number: words.counter(),
        };
        let (depth, key, check, is_tried, extras) = Default::default();
        let mut line = Line { ply, event, shown, depth, key, check, is_tried, extras };
        while let Some(word) = words.next() {
            line.read_field(word).map_err(|cause| words.error(cause))?;
        }
        Ok(line)
    }

    #[inline(always)]
    fn read_field(&mut self, word: &[u8]) -> Result<(), String> {
        if let [b'k', b'e', b'y', b'=', digits @ ..] = word
            && let Some(key) = key(digits)
        {
            self.key = Some(key);
            return Ok(());
        }
        self.read_other_field(word)
    }

    fn read_other_field(&mut self, word: &[u8]) -> Result<(), String> {
        let Some(at) = word.iter().position(|&it| it == b'=') else {
            return Err(format!(
                "`{}` is neither a move counter nor a field like `captures=e4d5,f3e5`, with no spaces",
                text(word)
            ));
        };
        let (name, value) = (&word[..at], &word[at + 1..]);
        let wrong = |form: &str| format!("`{}=` takes {form}, not `{}`", text(name), text(value));
        match name {
            b"key" => return Err(wrong("up to 32 hex digits")),
            b"check" => self.check = Some(flag(value).ok_or_else(|| wrong("0 or 1"))?),
            b"tried" => self.is_tried = flag(value).ok_or_else(|| wrong("0 or 1"))?,
            b"depth" if self.event == Event::Root => {
                self.depth = Some(plies(value).ok_or_else(|| wrong("a number from 0 to 20000"))?);
            }
            _ => match List::FIELDS.iter().position(|it| it.name().as_bytes() == name) {
                Some(list) => {
                    let items =
                        value.split(|&it| it == b',').filter(|item| !matches!(item, [] | [b'-']));
                    let moves = items
                        .map(uci)
                        .collect::<Option<_>>()
                        .ok_or_else(|| wrong("moves like `e2e4,e7e8q`"))?;
                    self.extras.get_or_insert_default().lists[list] = Some(moves);
                }
                None => self.extras.get_or_insert_default().unknown.push(text(name)),
            },
        }
        Ok(())
    }
}

/// The start of a word, for a message.
fn text(word: &[u8]) -> String {
    String::from_utf8_lossy(word).chars().take(80).collect()
}

#[inline(always)]
fn integer(word: &[u8]) -> Option<i64> {
    let (sign, digits) = if let [b'-', digits @ ..] = word { (-1, digits) } else { (1, word) };
    let mut size = 0_i64;
    for &byte in digits {
        let digit = char::from(byte).to_digit(10)?;
        size = size.saturating_mul(10).saturating_add(digit.into());
    }
    (!digits.is_empty()).then_some(sign * size)
}

#[inline(always)]
fn plies(word: &[u8]) -> Option<usize> {
    usize::try_from(integer(word)?).ok().filter(|&it| it <= MAX_PLY)
}

#[inline(always)]
fn square(file: u8, rank: u8) -> Option<Square> {
    let (file, rank) = (file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
    Some(Square::new(File::from_index(file.into())?, Rank::from_index(rank.into())?))
}

#[inline(always)]
fn uci(word: &[u8]) -> Option<Uci> {
    match *word {
        [a, b, c, d] => Some(Uci { from: square(a, b)?, to: square(c, d)?, promotion: None }),
        _ => Uci::parse(str::from_utf8(word).ok()?),
    }
}

#[inline(always)]
fn event(word: &[u8]) -> Option<Event> {
    match word {
        b"undo" => Some(Event::Undo),
        b"listed" => Some(Event::Listed),
        b"root" => Some(Event::Root),
        b"null" | b"0000" => Some(Event::Null),
        _ => uci(word).map(Event::Move),
    }
}

const SLASH: u8 = 1 << 7;

/// For each byte of a board, the [cell](Placement::of_cells) that it fills, and how many squares it
/// stands for. What does not belong there stands for too many.
static LETTERS: [(u8, u8); 256] = {
    let (mut table, mut at) = ([(0, 100); 256], 0);
    while at < 8 {
        table[b'1' as usize + at] = (0, at as u8 + 1);
        let (letter, kind) = (b"pnbrqk"[at % 6], 1 << (at % 6));
        table[letter as usize] = (kind, 1);
        table[letter.to_ascii_uppercase() as usize] = (kind | 1 << 6, 1);
        at += 1;
    }
    table[b'/' as usize] = (SLASH, 1);
    table
};

/// No branch depends on a letter, as no CPU could predict it.
#[inline(always)]
fn placement(words: &mut Words<'_>) -> Result<Placement, Unreadable> {
    words.skip_spaces();
    // Eight ranks of eight cells, with a slash between each two.
    let (mut cells, mut filled, mut length) = ([0; 128], 0, 0);
    while let Some(&byte) = words.0.get(length)
        && !Words::is_end(byte)
    {
        let (cell, width) = LETTERS[usize::from(byte)];
        cells[filled % 128] = cell;
        filled += usize::from(width);
        length += 1;
    }
    let (mut ranks, mut slashes, mut strays) = ([0; 8], SLASH, 0);
    cells[71] = SLASH;
    for (at, rank) in ranks.iter_mut().enumerate() {
        *rank = u64::from_le_bytes(*cells[9 * at..].first_chunk().expect("128 cells"));
        (slashes, strays) = (slashes & cells[9 * at + 8], strays | *rank);
    }
    if filled == 71 && slashes != 0 && strays & u64::from_le_bytes([SLASH; 8]) == 0 {
        words.0 = &words.0[length..];
        return Ok(Placement::of_cells(ranks));
    }
    // The careful reader of FENs has the words for what is wrong.
    let board = text(words.expect("the FEN")?);
    let cause = Position::from_fen(&format!("{board} w - -")).err().map(|it| it.to_string());
    let error = words.error(cause.unwrap_or(format!("`{board}` is no board of a FEN")));
    Err(Unreadable { may_be_cut: error.may_be_cut && filled < 71, ..error })
}

#[inline(always)]
fn side(word: &[u8]) -> Option<Color> {
    match word {
        b"w" | b"W" => Some(Color::White),
        b"b" | b"B" => Some(Color::Black),
        _ => None,
    }
}

#[inline(always)]
fn rights(word: &[u8]) -> Option<Rights> {
    let mut rights = Rights::default();
    for letter in word {
        let home = if letter.is_ascii_uppercase() { b'1' } else { b'8' };
        match letter.to_ascii_lowercase() {
            b'k' => rights.wings |= square(b'h', home)?,
            b'q' => rights.wings |= square(b'a', home)?,
            // A dash means none, and some engines keep one in the place of each right that is lost.
            b'-' => {}
            file => rights.rooks |= square(file, home)?,
        }
    }
    Some(rights)
}

#[inline(always)]
fn en_passant(word: &[u8]) -> Option<Option<Square>> {
    match *word {
        [b'-'] => Some(None),
        [file, rank] => square(file, rank).map(Some),
        _ => None,
    }
}

fn flag(word: &[u8]) -> Option<bool> {
    match word {
        b"0" | b"false" | b"False" => Some(false),
        b"1" | b"true" | b"True" => Some(true),
        _ => None,
    }
}

/// The value of each byte as a hex digit, or 16.
static DIGITS: [u8; 256] = {
    let (mut table, mut byte) = ([16; 256], 0);
    while byte < 256 {
        if let Some(digit) = (byte as u8 as char).to_digit(16) {
            table[byte] = digit as u8;
        }
        byte += 1;
    }
    table
};

/// A language with signed integers may print a minus. A key of 128 bits is folded by XOR, which
/// keeps it the XOR of its terms.
#[inline(always)]
fn key(word: &[u8]) -> Option<u64> {
    let unsigned = if let [b'-', unsigned @ ..] = word { unsigned } else { word };
    let digits = if let [b'0', b'x' | b'X', digits @ ..] = unsigned { digits } else { unsigned };
    let (mut key, mut all) = (0_u64, 0);
    for digit in digits.iter().map(|&it| DIGITS[usize::from(it)]) {
        (key, all) = (key.rotate_left(4) ^ u64::from(digit), all | digit);
    }
    let key = if unsigned.len() < word.len() { key.wrapping_neg() } else { key };
    (all < 16 && (1..=32).contains(&digits.len())).then_some(key)
}
