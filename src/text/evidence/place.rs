//! Finds the position that a line names.

use super::root::Root;
use crate::chess::Variant;
use crate::text::output::find_fen;

pub struct Place {
    pub root: Result<Root, String>,
    /// Whether it is a name like `Position 3`, which may be the user's own numbering.
    pub is_numbered: bool,
    /// What the line has before it, and after it and its moves.
    pub before: String,
    after: String,
}

const MAX_IN_A_LINE: usize = 20;

/// Lower case, and the position that each stands for.
const NAMES: [(&str, &str); 6] = [
    ("startpos", "startpos"),
    ("start position", "startpos"),
    ("starting position", "startpos"),
    ("initial position", "startpos"),
    ("kiwipete", "kiwipete"),
    ("kiwi pete", "kiwipete"),
];

impl Place {
    /// Those of one line. What stands between two belongs to the first.
    pub fn all(line: &str, variant: Option<Variant>) -> Vec<Place> {
        let mut all: Vec<_> = Place::find(line, variant).into_iter().collect();
        while all.len() < MAX_IN_A_LINE
            && let Some(last) = all.last_mut()
            && let Some(mut next) = Place::find(&last.after, variant)
        {
            last.after = std::mem::take(&mut next.before);
            // A name in brackets after a FEN only says what it is.
            if !last.after.contains(|it: char| it.is_ascii_digit()) {
                last.after += &next.after;
                break;
            }
            all.push(next);
        }
        all
    }

    /// The line without the position, which leaves an empty cell in a table. Mere words before it
    /// are its own label, and not that of a number after it.
    pub fn rest_of_line(&self) -> String {
        let has_number = self.before.contains(|it: char| it.is_ascii_digit());
        let before = self.before.replace(|it: char| it.is_alphabetic() && !has_number, "");
        let cell = if self.after.trim_start().starts_with('|') { "-" } else { " " };
        format!("{before}{cell}{}", self.after)
    }

    fn find(line: &str, variant: Option<Variant>) -> Option<Place> {
        let (span, mut text, is_numbered) = match find_fen(line) {
            Some((span, _)) => {
                // Numbers in the next cells are no move counters.
                let fen = line[span.clone()].split([',', ';', '|', '\t', '"']).next()?;
                (span.start..span.start + fen.len(), fen.to_owned(), false)
            }
            None if line.split_whitespace().any(|word| word.matches('/').count() == 7) => {
                let root = Err("the FEN ends before its en-passant field".to_owned());
                let (before, after) = (String::new(), String::new());
                return Some(Place { root, is_numbered: false, before, after });
            }
            None => find_name(&line.to_ascii_lowercase())?,
        };
        let mut after = &line[span.end..];
        if let Some(list) = after.trim_start().strip_prefix("moves ") {
            let is_move = |word: &&str| {
                word.trim_start_matches(|it: char| it.is_ascii_digit())
                    .starts_with(|it: char| it.is_alphabetic() || it == '.')
                    && word.contains(|it: char| it.is_ascii_digit() || it == '-')
            };
            let length = list
                .split_inclusive(' ')
                .take_while(|word| word.trim().is_empty() || is_move(word))
                .map(str::len)
                .sum();
            text +=
                &format!(" moves {}", list[..length].trim_end_matches([' ', ':', ';', ',', '"']));
            after = &list[length..];
        }
        let is_mirrored = !text.contains('/')
            && after.trim_start_matches([' ', '(']).to_lowercase().starts_with("mirror");
        let root = Root::read(&text, variant).map_err(|error| error.to_string());
        let root =
            root.map(|(it, _)| if is_mirrored { Root::of(&it.start.mirrored(), &[]) } else { it });
        Some(Place {
            root,
            is_numbered,
            before: line[..span.start].to_owned(),
            after: after.to_owned(),
        })
    }
}

/// `After 1. e4:` is the given position and that move.
pub fn with_moves_after(line: &str, root: &Root) -> String {
    let Some(at) = line.to_ascii_lowercase().find("after ") else { return line.to_owned() };
    let list = &line[at + "after ".len()..];
    let first = list.split([' ', ':', ',', '.']).find(|word| word.starts_with(char::is_alphabetic));
    let is_move =
        first.is_some_and(|it| root.moves.is_empty() && root.start.parse_move(it).is_ok());
    if is_move { format!("{}{root} moves {list}", &line[..at]) } else { line.to_owned() }
}

/// Where it stands, the name that we know it by, and whether it is a numbered one.
type Name = (std::ops::Range<usize>, String, bool);

fn find_name(line: &str) -> Option<Name> {
    let plain = NAMES.iter().filter_map(|&(words, name)| {
        line.find(words).map(|at| (at..at + words.len(), name.to_owned(), false))
    });
    plain.chain(find_numbered(line)).min_by_key(|found| found.0.start)
}

/// The numbers are those of the Chess Programming Wiki.
fn find_numbered(line: &str) -> Option<Name> {
    line.match_indices("pos").find_map(|(at, _)| {
        let rest = line[at..].trim_start_matches(char::is_alphabetic);
        let (digit, tail) = rest.trim_start_matches([' ', '_', '#']).split_at_checked(1)?;
        let name = match digit {
            _ if !["pos", "position"].contains(&&line[at..line.len() - rest.len()]) => return None,
            _ if tail.starts_with(|it: char| it.is_ascii_digit()) => return None,
            "1" => "startpos".to_owned(),
            "2" => "kiwipete".to_owned(),
            "3" | "4" | "5" | "6" => format!("position{digit}"),
            _ => return None,
        };
        Some((at..line.len() - tail.len(), name, true))
    })
}
