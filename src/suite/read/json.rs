//! `[{"fen": "...", "depth": 1, "nodes": 8}]`, or `{"fen": "...", "results": [{"depth": 1, ...}]}`,
//! at any level of other objects and lists. An object is read like a row under its keys.

use super::{Row, Suite, lines, tokens, variants};
use crate::text::header::{Field, Header};
use crate::text::number::starts_with_digit;
use crate::text::spot::board_in;
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// Far deeper than any suite nests.
const MAX_LEVELS: usize = 16;
const CUT_SHORT: &str = "the file ends before the JSON does";

/// The line on which the JSON starts, which may be below a title. Rows of a test start with
/// brackets too, but their first string is no key, or is a FEN.
pub fn start(text: &str) -> Option<usize> {
    let top = &text[..text.floor_char_boundary(lines::MAX_LINE_BYTES)];
    let top: Vec<_> = lines::of(top).take(2 * lines::MAX_HEADINGS).collect();
    let at = top.iter().position(|line| line.text.starts_with(['[', '{']) || line.has_board())?;
    let tokens = top[at..].iter().flat_map(|line| tokens::of(&line.text));
    let mut tokens = tokens.skip_while(|token| matches!(*token, "[" | "{"));
    let key = tokens.next()?;
    let is_key = key.starts_with('"') && board_in(key).is_none() && tokens.next() == Some(":");
    (at <= lines::MAX_HEADINGS && (is_key || key == "“")).then_some(top[at].number)
}

pub fn read(text: &str, suite: &mut Suite) {
    let is_json = Deserializer::from_str(text).into_iter::<&RawValue>().all(|it| it.is_ok());
    let tidied = (!is_json).then(|| tidied(text, suite));
    let text = tidied.as_deref().unwrap_or(text);
    let line_ends = text.matches('\n').map(str::as_ptr).collect();
    let (mut walk, mut rest) = (Walk { line_ends, suite }, text);
    // Object by object, so that those before a mistake are still checked.
    while let Some(at) = rest.find(|sign| !"[], \t\n".contains(sign)) {
        let mut values = Deserializer::from_str(&rest[at..]).into_iter::<&RawValue>();
        match values.next().expect("there is text").map(RawValue::get) {
            Ok(json) if walk.value(json, None, 0) => {}
            Ok(json) => walk.refuse(json, "this has no `fen`"),
            Err(error) => {
                let message = format!("from here on it is not JSON: {error}");
                let message = message.split(" at line ").next().filter(|_| !error.is_eof());
                let message = message.unwrap_or(CUT_SHORT);
                return walk.suite.refuse(walk.line(&rest[at..]) + error.line() - 1, message);
            }
        }
        rest = &rest[at + values.byte_offset()..];
    }
    if text.trim().starts_with('[') && !rest.contains(']') {
        walk.refuse(rest, CUT_SHORT);
    }
}

/// What is no JSON as it stands may be JSON with a title, comments, a last comma or odd blanks.
fn tidied(text: &str, suite: &mut Suite) -> String {
    let (start, mut tidied, mut number) = (start(text).unwrap_or(1), String::new(), 1);
    for line in lines::of(text) {
        if tidied.ends_with(',') && line.text.trim_start().starts_with([']', '}']) {
            tidied.pop();
        }
        tidied += &"\n".repeat(line.number - std::mem::replace(&mut number, line.number));
        if number < start { suite.headings.push(number) } else { tidied += &line.text }
    }
    if tidied.contains('"') { tidied } else { tidied.replace(['“', '”'], "\"") }
}

struct Walk<'a> {
    line_ends: Vec<*const u8>,
    suite: &'a mut Suite,
}

impl Walk<'_> {
    fn line(&self, part: &str) -> usize {
        1 + self.line_ends.partition_point(|&end| end < part.as_ptr())
    }

    fn refuse(&mut self, part: &str, message: impl ToString) {
        self.suite.refuse(self.line(part), message);
    }

    /// Whether there are positions in it, or counts for the position that is its `owner`.
    fn value(&mut self, json: &str, mut owner: Option<&mut Row>, level: usize) -> bool {
        if level > MAX_LEVELS {
            self.refuse(json, format!("the JSON nests deeper than the limit of {MAX_LEVELS}"));
            return true;
        }
        if json.starts_with('{') {
            let outcome = self.object(json, owner, level);
            return outcome.map_err(|message| self.refuse(json, message)).unwrap_or(true);
        }
        // If one item of a list is a test, all of them should be.
        let mut items: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
        let (all, key) = (items.len(), if owner.is_some() { "depth" } else { "fen" });
        items.retain(|item| !self.value(item.get(), owner.as_deref_mut(), level + 1));
        for item in items.iter().filter(|_| items.len() < all) {
            self.refuse(item.get(), format!("this has no `{key}`"));
        }
        items.len() < all
    }

    fn object(&mut self, json: &str, owner: Option<&mut Row>, at: usize) -> Result<bool, String> {
        let (mut cells, mut nested, mut has_moves) = (Vec::new(), Vec::new(), false);
        let mut unchecked = Vec::new();
        for (key, json) in fields(json)?.into_iter().flat_map(ungrouped) {
            has_moves |= matches!(&*key, "move" | "moves");
            match cell(&key, json)? {
                Some(cell) => cells.push((key, cell)),
                None => nested.push((key, json)),
            }
        }
        // Of two keys that mean the same, these count.
        cells.sort_by_cached_key(|(key, _)| (!matches!(&**key, "depth" | "nodes"), key.clone()));
        cells.dedup_by(|next, one| one.0 == next.0 && Field::titled(&one.0) == Field::Name);
        if let Some([(key, _), _]) = cells.array_windows().find(|[one, next]| one.0 == next.0) {
            return Err(format!("`{key}` is in the object twice"));
        }
        let (keys, cells): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        let header = Header::of(&keys);
        variants::check_column(&header, &cells)?;
        let row = || Row::of(&header, &cells);
        let mut own = header.has(Field::Position).then(row).transpose()?;
        let (is_position, mut is_found) = (own.is_some(), false);
        let mut owner = own.as_mut().or(owner);
        for (key, json) in nested {
            let has_counts = self.value(json, owner.as_deref_mut(), at + 1);
            is_found |= has_counts;
            if !has_counts
                && Field::titled(&key) != Field::Name
                && tokens::of(json).any(|it| starts_with_digit(it.trim_start_matches(['"', '-'])))
            {
                unchecked.push(key);
            }
        }
        // Only beside a count could another number be one that was meant to be checked.
        let is_counted = header.fields.iter().any(|it| it.is_number());
        if let Some(row) =
            owner.as_mut().filter(|_| is_counted && (is_position || header.has(Field::Depth)))
        {
            row.unchecked.extend(unchecked.into_iter().chain(header.unchecked.clone()));
        }
        match owner {
            Some(row) if is_position => self.suite.add(self.line(json), Ok(std::mem::take(row))),
            Some(_) if header.has(Field::Depth) && has_moves => {
                return Err("a count after moves needs an object with its own `fen`".to_owned());
            }
            Some(owner) if header.has(Field::Depth) => owner.add_depths(&row()?),
            _ => return Ok(is_found),
        }
        Ok(true)
    }
}

/// As they are written. A map would drop a repeated key, and round a count past 64 bits.
fn fields(json: &str) -> Result<Vec<(String, &str)>, String> {
    let fields: Vec<(_, &RawValue)> = tuple_vec_map::deserialize(&mut Deserializer::from_str(json))
        .map_err(|error| error.to_string())?;
    Ok(fields.into_iter().map(|(key, value)| (key, value.get())).collect())
}

/// `"stats": {"captures": 34}`, `"nodes": {"1": 20}` and `"nodes": [20]` only group a row's fields.
fn ungrouped((key, json): (String, &str)) -> Vec<(String, &str)> {
    let inner = fields(json).unwrap_or_default();
    let has = |field| inner.iter().any(|it| Field::titled(&it.0) == field);
    let is_statistics = has(Field::Statistic) && !has(Field::Depth) && !has(Field::Position);
    let is_group =
        Field::titled(&key) == Field::Nodes || is_statistics || matches!(&*key, "stats" | "depths");
    match serde_json::from_str::<Vec<&RawValue>>(json) {
        _ if !is_group => vec![(key, json)],
        // One that starts with 1 may start at depth 0 or 1.
        Ok(list)
            if list.first().is_some_and(|it| it.get().parse::<u8>().is_ok_and(|it| it > 1)) =>
        {
            (1..).zip(list).map(|(depth, it): (u32, _)| (depth.to_string(), it.get())).collect()
        }
        _ => fields(json).unwrap_or(vec![(key, json)]),
    }
}

/// A field as the cell of a row, if it is one.
fn cell(key: &str, json: &str) -> Result<Option<String>, String> {
    let (text, list) = (serde_json::from_str(json).ok(), serde_json::from_str::<Vec<String>>(json));
    Ok(match Field::titled(key) {
        Field::Other => None,
        Field::Moves if json.starts_with('[') => Some(list.or(Err("moves are strings"))?.join(" ")),
        Field::Position | Field::Name => text,
        Field::Statistic if json.starts_with(['[', '{']) => {
            return Err(format!("`{key}` must be one count"));
        }
        _ if json.starts_with(['"', '[', '{', 'n']) => text,
        // 8.902 is a count in some spreadsheets, but not in JSON.
        _ if json.parse::<f64>().is_ok_and(|it| it.fract() > 0.0) => {
            return Err(format!("`{json}` is not a whole number"));
        }
        _ => Some(json.to_owned()),
    })
}
