//! Reading games one at a time, so that memory does not grow with the file.

use super::{Record, result};
use crate::chess::Variant;
use crate::files::encoding::decode;
use crate::play::Game;
use crate::reasons::why_refused;
use crate::text::LineMessage;
use crate::text::pasted::Pasted;
use std::io::{self, BufRead, Read};

/// The limit for a line and for a game. A heavily annotated game is some 100 KB.
const MAX_BYTES: usize = 16 << 20;
/// Real games have some twenty.
const MAX_TAGS: usize = 1000;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Reader<R> {
    input: R,
    line: Vec<u8>,
    line_number: usize,
    /// How much of the line has been read.
    at: usize,
}

/// A game that is being read.
#[derive(Default)]
struct Draft {
    raw: Vec<u8>,
    tags: Vec<(String, String)>,
    /// Set at the first move.
    game: Option<Game>,
    result: Option<&'static str>,
    has_movetext: bool,
    in_comment: bool,
    /// Variations are only counted and passed over, so they may nest without limit.
    open_variations: usize,
    fault: Option<LineMessage>,
    warnings: Vec<LineMessage>,
}

fn too_large(line: usize) -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        format!("at line {line}, a line or a game passes the limit of {} MiB", MAX_BYTES >> 20),
    )
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Reader<R> {
        Reader { input, line: Vec::new(), line_number: 0, at: 0 }
    }

    /// The next game, good or bad, or `None` at the end.
    pub fn next_game(&mut self) -> io::Result<Option<Result<Record, LineMessage>>> {
        let mut draft = Draft::default();
        while draft.result.is_none() && (self.at < self.line.len() || self.next_line()?) {
            let rest = &self.line[self.at..];
            let is_new_event = rest.starts_with(b"[Event ") && (self.at == 0 || !draft.in_comment);
            let is_tag = rest[0] == b'[' && !draft.in_comment;
            if (is_tag && draft.has_movetext)
                || (is_new_event
                    && (draft.has_movetext || draft.tags.iter().any(|tag| tag.0 == "Event")))
            {
                break;
            }
            let length = draft.take(rest, self.at == 0, self.line_number);
            if draft.has_begun() {
                draft.raw.extend_from_slice(&rest[..length]);
            }
            self.at += length;
            if draft.raw.len() > MAX_BYTES {
                return Err(too_large(self.line_number));
            }
        }
        if draft.in_comment || draft.open_variations > 0 {
            let what = if draft.in_comment { "a comment" } else { "a variation" };
            draft.fail(self.line_number, format!("{what} before this line is never closed"));
        }
        Ok((draft.has_begun() || draft.fault.is_some()).then(|| draft.finish(self.line_number)))
    }

    fn next_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        let length =
            self.input.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut self.line)?;
        (self.at, self.line_number) = (0, self.line_number + usize::from(length > 0));
        if length > MAX_BYTES {
            return Err(too_large(self.line_number));
        }
        Ok(length > 0)
    }
}

impl Draft {
    fn has_begun(&self) -> bool {
        self.has_movetext || !self.tags.is_empty()
    }

    fn fail(&mut self, line: usize, message: String) {
        self.fault.get_or_insert(LineMessage::new(line, message));
    }

    /// Takes in whatever `rest` starts with, and returns its length.
    fn take(&mut self, rest: &[u8], starts_line: bool, line: usize) -> usize {
        let until = |end: fn(&u8) -> bool| rest.iter().position(end).unwrap_or(rest.len());
        if self.in_comment || rest[0] == b'{' {
            let end = until(|&byte| byte == b'}');
            self.in_comment = end == rest.len();
            return rest.len().min(end + 1);
        }
        match rest[0] {
            b'[' => return self.take_tag(rest, line),
            b';' => return until(|byte| b"\r\n".contains(byte)),
            b'%' if starts_line => return until(|byte| b"\r\n".contains(byte)),
            b'(' => (self.open_variations, self.has_movetext) = (self.open_variations + 1, true),
            b')' if self.open_variations > 0 => self.open_variations -= 1,
            b')' | b'}' => self.fail(line, format!("`{}` closes nothing", char::from(rest[0]))),
            ..=b' ' => {}
            _ if rest.starts_with(BYTE_ORDER_MARK) => return BYTE_ORDER_MARK.len(),
            _ => {
                let length = 1 + rest[1..]
                    .iter()
                    .position(|byte| *byte <= b' ' || b"{}();[$".contains(byte))
                    .unwrap_or(rest.len() - 1);
                self.has_movetext = true;
                if self.open_variations == 0 {
                    self.take_word(&decode(&rest[..length]), line);
                }
                return length;
            }
        }
        1
    }

    /// Programs forget to escape quotes and backslashes, so the value runs to the first `"]` whose
    /// quote is not escaped, or failing that to the last on the line.
    fn take_tag(&mut self, rest: &[u8], line: usize) -> usize {
        // Nothing looks further along the line than it must, because a line may hold many games.
        let places = || (0..rest.len()).take_while(|&at| !b"\r\n".contains(&rest[at]));
        let open = places().find(|&at| rest[at] == b'"').unwrap_or(rest.len());
        let closes =
            |&at: &usize| rest[at] == b'"' && rest[at + 1..].trim_ascii_start().starts_with(b"]");
        let is_escaped =
            |at: usize| rest[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
        let ends = || places().skip(open + 1).filter(closes);
        let Some(close) = ends().find(|&at| !is_escaped(at)).or_else(|| ends().last()) else {
            self.fail(line, "a tag must look like [Name \"value\"]".to_owned());
            return places().count();
        };
        let value = decode(&rest[open + 1..close]).replace("\\\"", "\"").replace("\\\\", "\\");
        if self.tags.len() < MAX_TAGS {
            self.tags.push((decode(&rest[1..open]).trim().to_owned(), value));
        } else {
            self.fail(line, format!("the game has more than the limit of {MAX_TAGS} tags"));
        }
        close + 1 + rest[close..].iter().position(|&byte| byte == b']').unwrap_or(0)
    }

    fn take_word(&mut self, word: &str, line: usize) {
        self.result = result(word);
        let numberless = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
        let text = if numberless.is_empty() || numberless.starts_with(['.', '…']) {
            numberless.trim_start_matches(['.', '…'])
        } else {
            word
        };
        // Annotations like $1, !? and +/-, or the "e.p." that may follow a capture.
        let is_mark = text.starts_with('$')
            || matches!(text, "e.p." | "N")
            || text.chars().all(|sign| !sign.is_alphanumeric());
        if self.result.is_some()
            || self.fault.is_some()
            || (is_mark && text != "--")
            || self.start(line).is_none()
        {
            return;
        }
        let Some(game) = &mut self.game else { return };
        match game.position().parse_move(text) {
            Ok(mv) => game.play(mv),
            Err(_) if matches!(text, "--" | "Z0") => {
                self.fail(line, format!("`{text}` passes the turn, which chess does not allow"))
            }
            Err(_) => {
                let message = format!(
                    "move {}, `{text}`: {}",
                    game.position().fullmove_number(),
                    why_refused(game.position(), text)
                );
                self.fail(line, message);
            }
        }
    }

    /// Sets the board up from the tags, once.
    fn start(&mut self, line: usize) -> Option<()> {
        if self.game.is_none() {
            let pasted = self.start_position().map_err(|message| self.fail(line, message)).ok()?;
            for note in pasted.notes.iter().filter(|note| note.is_warning()) {
                self.warnings.push(LineMessage::new(line, format!("the FEN tag: {note}")));
            }
            self.game = Some(Game::new(pasted.end));
        }
        Some(())
    }

    fn start_position(&self) -> Result<Pasted, String> {
        let tag = |name: &str| {
            self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
        };
        let variant = match tag("Variant").unwrap_or_default().to_lowercase().as_str() {
            "" | "standard" | "chess" | "normal" | "classical" | "from position" => None,
            name if name.contains("960")
                || name.starts_with("fischer")
                || name.ends_with("frc") =>
            {
                Some(Variant::Chess960)
            }
            name => return Err(format!("the variant `{name}` is not chess or Chess960")),
        };
        Pasted::read(tag("FEN").unwrap_or("startpos"), variant)
            .map_err(|error| format!("the FEN tag: {error}"))
    }

    fn finish(mut self, line: usize) -> Result<Record, LineMessage> {
        self.start(line);
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let mut record = Record {
            raw: self.raw,
            tags: self.tags,
            game: self.game.expect("started without a fault"),
            result: "*",
            warnings: self.warnings,
        };
        record.result = self
            .result
            .filter(|&result| result != "*")
            .or(record.tag("Result").and_then(result))
            .unwrap_or("*");
        Ok(record)
    }
}
