//! A game that is being read, and where it ends.
//!
//! Tags, moves and result may each be missing, so the end shows only when the next game begins.

use super::token::{Token, is_annotation, is_null_move, is_part_of_move, split_number};
use super::write::ROSTER;
use super::{Record, result};
use crate::files::encoding::decode;
use crate::play::Game;
use crate::reasons::why_refused;
use crate::text::LineMessage;
use crate::text::pasted::Pasted;
use crate::text::wrapping::variant_named;
use std::mem;

/// Real games have some twenty.
const MAX_TAGS: usize = 1000;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

type Ended = Option<Result<Record, LineMessage>>;

#[derive(Default)]
pub struct Draft {
    raw: Vec<u8>,
    tags: Vec<(String, String)>,
    /// Set at the first move.
    game: Option<Game>,
    result: Option<&'static str>,
    /// The tokens of the movetext so far, and the moves among them.
    words: usize,
    plies: usize,
    has_numbers: bool,
    /// Those since anything else but spaces.
    line_ends: usize,
    gap: Option<Gap>,
    pub in_comment: bool,
    /// Variations are only counted and passed over, so they may nest without limit.
    open_variations: usize,
    /// The first of all, and the first since the gap.
    fault: Option<LineMessage>,
    late_fault: Option<LineMessage>,
    warnings: Vec<LineMessage>,
}

/// How far the draft was at a blank line. If a game begins after it, all that follows is that game's.
#[derive(Clone, Copy)]
struct Gap {
    raw: usize,
    tags: usize,
    words: usize,
    has_fault: bool,
}

impl Draft {
    pub fn bytes(&self) -> usize {
        self.raw.len()
    }

    /// Whether only spaces are on the line so far. A byte-order mark is one.
    pub fn is_line_blank(&self) -> bool {
        self.line_ends > 0 || self.raw.is_empty()
    }

    /// Whether the text starts with the tag that games start with in this file.
    pub fn is_opening_tag(&self, text: &[u8]) -> bool {
        let opens = |name: &str| text.starts_with(format!("[{name} \"").as_bytes());
        text[0] == b'[' && (opens("Event") || self.tags.first().is_some_and(|tag| opens(&tag.0)))
    }

    /// The game, if this token is another's.
    pub fn end_before(&mut self, token: &Token, bytes: &[u8], line: usize) -> Ended {
        let mut gap = self.gap_since_movetext();
        let ends = match token {
            Token::Space | Token::LineEnd | Token::Comment { .. } => false,
            Token::Tag(name, _) => {
                let earlier = self.tags.iter().position(|tag| tag.0 == *name);
                gap = gap.filter(|gap| self.words > 0 || gap.tags > earlier.unwrap_or(0));
                // Some games have a tag like `ECO` twice, and some have blank lines among their tags.
                let is_single =
                    ROSTER.iter().any(|tag| tag.0 == name) || name == "FEN" || name == "Result";
                let is_again = |at: usize| {
                    at == 0
                        || name == "Event"
                        || (gap.is_some() && (is_single || at + 1 < self.tags.len()))
                };
                earlier.is_some_and(is_again) || self.in_comment || self.is_past_tags()
            }
            _ if self.words == 0 => false,
            Token::BrokenTag => gap.is_some() || (self.result.is_some() && self.line_ends > 0),
            _ => self.open_variations == 0 && self.starts_over(&decode(bytes), gap.is_some()),
        };
        ends.then(|| self.end(gap, line))?
    }

    /// A tag that runs over two lines looks like bad moves, but no blank line comes before them.
    fn is_past_tags(&self) -> bool {
        let is_broken_tag = self.fault.is_some() && !self.tags.is_empty() && self.gap.is_none();
        self.words > 0 && (self.result.is_some() || !is_broken_tag)
    }

    /// Whether a word begins a game that has no tags.
    fn starts_over(&self, word: &str, is_after_gap: bool) -> bool {
        match self.result {
            Some(_) => is_after_gap || self.line_ends > 0 || word.starts_with("1."),
            // Only a blank line parts games that have no numbers either.
            None if !self.has_numbers && self.tags.is_empty() => {
                is_after_gap && result(word).is_none()
            }
            // What came before was not the game's moves, which are still to come.
            None if !self.has_numbers && self.fault.is_some() => false,
            None if is_after_gap => {
                self.plies > 0
                    && split_number(word).0 == "1"
                    && !word.contains("..")
                    && !word.contains('…')
            }
            None => self.tags.is_empty() && self.is_move_one_again(word),
        }
    }

    /// After one ply, the number may be that of Black's move.
    fn is_move_one_again(&self, word: &str) -> bool {
        self.plies > 1 && self.has_numbers && word.starts_with("1.")
    }

    /// The last game, and then any fault after it.
    pub fn end_with_file(&mut self, line: usize) -> Ended {
        self.end(self.gap_since_movetext().filter(|_| self.in_comment), line)
    }

    fn gap_since_movetext(&self) -> Option<Gap> {
        self.gap.filter(|gap| gap.words == self.words)
    }

    /// Ends the game here or at a gap, and begins the next with what is left.
    fn end(&mut self, gap: Option<Gap>, line: usize) -> Ended {
        let mut next = Draft::default();
        // A comment that is never closed spoils the game above it, unless that has its result.
        if let Some(gap) = gap.filter(|_| !self.in_comment || self.result.is_some()) {
            next.raw = self.raw.split_off(gap.raw).trim_ascii_start().to_vec();
            next.tags = self.tags.split_off(gap.tags);
            self.fault.take_if(|_| !gap.has_fault);
            next.fault = self.late_fault.take();
            next.in_comment = mem::take(&mut self.in_comment);
            // Only now is it known which tag is the first, and that one never comes twice in a game.
            if let [(first, _), others @ ..] = &next.tags[..]
                && others.iter().any(|tag| tag.0 == *first)
            {
                let advice = "if that is another game, put a blank line before it";
                next.fail(line, format!("the tag `{first}` comes again above this line; {advice}"));
            }
        }
        if self.in_comment || self.open_variations > 0 {
            let what = if self.in_comment { "a comment" } else { "a variation" };
            self.fail(line, format!("{what} before this line is never closed"));
        }
        mem::replace(self, next).finish(line)
    }

    fn fail(&mut self, line: usize, message: impl ToString) {
        for fault in [&mut self.fault, &mut self.late_fault] {
            fault.get_or_insert_with(|| LineMessage::new(line, message.to_string()));
        }
    }

    pub fn take(&mut self, token: Token, bytes: &[u8], line: usize) {
        let is_space = matches!(token, Token::Space | Token::LineEnd);
        if !is_space || !(self.raw.is_empty() || bytes == BYTE_ORDER_MARK) {
            self.raw.extend_from_slice(bytes);
        }
        self.line_ends = if is_space { self.line_ends } else { 0 };
        match token {
            Token::Space => {}
            Token::LineEnd => {
                self.line_ends += 1;
                let gap = Gap {
                    raw: self.raw.len(),
                    tags: self.tags.len(),
                    words: self.words,
                    has_fault: self.fault.is_some(),
                };
                let earlier = self.gap.map_or((0, 0), |gap| (gap.tags, gap.words));
                if self.line_ends == 2 && earlier != (gap.tags, gap.words) {
                    (self.gap, self.late_fault) = (Some(gap), None);
                }
            }
            Token::Comment { is_closed } => self.in_comment = !is_closed,
            Token::Tag(..) if self.tags.len() == MAX_TAGS => {
                self.fail(line, format!("the game has more than the limit of {MAX_TAGS} tags"));
            }
            Token::Tag(name, value) => self.tags.push((name, value)),
            Token::BrokenTag => {
                self.fail(line, format!("`{}` is not a tag like [Name \"value\"]", decode(bytes)));
                self.tags.extend((self.tags.is_empty() && self.words == 0).then(Default::default));
            }
            Token::Bracket('(') => {
                (self.open_variations, self.words) = (self.open_variations + 1, self.words + 1)
            }
            Token::Bracket(')') if self.open_variations > 0 => {
                (self.open_variations, self.words) = (self.open_variations - 1, self.words + 1);
            }
            Token::Bracket(sign) => self.fail(line, format!("`{sign}` closes nothing")),
            Token::Word => {
                self.words += 1;
                if self.open_variations == 0 {
                    self.take_word(&decode(bytes), line);
                }
            }
        }
    }

    fn take_word(&mut self, word: &str, line: usize) {
        let (number, text) = split_number(word);
        let is_late = self.plies == 0 && number.parse().is_ok_and(|number: u32| number > 1);
        if self.is_move_one_again(word) {
            self.fail(
                line,
                "the moves start again at 1; if that is another game, put a blank line before it",
            );
        } else if is_late && super::tag(&self.tags, "FEN").is_none() {
            self.fail(line, format!("the game starts at move {number}, and has no FEN tag"));
        }
        self.has_numbers |= !number.is_empty();
        // A result may follow a mate without a blank.
        let (text, ending) = text.split_at(text.find('#').map_or(0, |at| at + 1));
        let (text, ending) = match result(ending) {
            Some(ending) => (text, Some(ending)),
            None => (split_number(word).1, None),
        };
        if !is_annotation(text) {
            self.plies += 1;
            match self.result {
                Some(result) => {
                    self.fail(line, format!("`{word}` comes after the result {result}"))
                }
                None => self.play(text, line),
            }
        }
        self.result = self.result.or(ending);
    }

    fn play(&mut self, text: &str, line: usize) {
        self.start(line);
        let (Some(game), None) = (&mut self.game, &self.fault) else { return };
        // An annotation like `+-` or `±` may cling to the move.
        let bare = text.trim_end_matches(|sign: char| !is_part_of_move(sign));
        let cause = match game.position().parse_move(bare) {
            Ok(mv) => return game.play(mv),
            Err(_) if is_null_move(text) => {
                "a null move passes the turn, which chess does not allow".into()
            }
            Err(_) => why_refused(game.position(), if bare.is_empty() { text } else { bare }),
        };
        let number = game.position().fullmove_number();
        self.fail(line, format!("move {number}, `{text}`: {cause}"));
    }

    /// Sets the board up from the tags, once.
    fn start(&mut self, line: usize) {
        if self.game.is_some() || self.fault.is_some() {
            return;
        }
        match self.start_position() {
            Ok(pasted) => {
                for note in pasted.notes.iter().filter(|note| note.is_warning()) {
                    self.warnings.push(LineMessage::new(line, format!("the FEN tag: {note}")));
                }
                self.game = Some(Game::new(pasted.end));
            }
            Err(message) => self.fail(line, message),
        }
    }

    fn start_position(&self) -> Result<Pasted, String> {
        let tag = |name| super::tag(&self.tags, name);
        let variant =
            variant_named(tag("Variant").unwrap_or_default()).map_err(|it| it.to_string())?;
        Pasted::read_exact(tag("FEN").unwrap_or("startpos"), variant)
            .map_err(|error| format!("the FEN tag: {error}"))
    }

    /// `None` if there were only comments.
    fn finish(mut self, line: usize) -> Ended {
        if self.words > 0 || !self.tags.is_empty() {
            self.start(line);
        }
        if let Some(fault) = self.fault {
            return Some(Err(fault));
        }
        let tagged = || super::tag(&self.tags, "Result").and_then(result);
        let result = self.result.filter(|&it| it != "*").or_else(tagged).unwrap_or("*");
        while self.raw.pop_if(|byte| *byte <= b' ').is_some() {}
        let Draft { raw, tags, game, warnings, .. } = self;
        Some(Ok(Record { raw, tags, game: game?, result, warnings }))
    }
}
