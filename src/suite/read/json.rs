//! `[{"depth": 1, "nodes": 8, "fen": "..."}]`, alone or within an object like `{"tests": [...]}`.
//!
//! Each object is parsed by itself, so that a broken one has a line number and spares the others.

use super::cells;
use super::lines::Line;
use super::{Reading, Row};
use serde_json::value::RawValue;

#[derive(serde::Deserialize)]
struct Entry<'a> {
    fen: String,
    moves: Option<Moves>,
    // As written, because a count may be a string, and need not fit in 64 bits.
    #[serde(borrow)]
    depth: &'a RawValue,
    #[serde(borrow)]
    nodes: &'a RawValue,
    #[serde(alias = "id")]
    name: Option<serde_json::Value>,
}

/// To be played first.
#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "`moves` is a string or a list of strings")]
enum Moves {
    Text(String),
    List(Vec<String>),
}

const NESTED: &str =
    "the object is not closed, or holds another; a suite is a list of flat objects";

pub fn read(lines: &[Line], add: &mut impl FnMut(Reading)) {
    let fault = |line, message: &str| Reading { line, row: Err(message.to_owned()) };
    // The object that has begun, and the line where it did.
    let mut open: Option<(usize, String)> = None;
    let (mut in_list, mut in_wrapper) = (false, false);
    for line in lines {
        let (mut quoted, mut escaped, mut is_stray) = (false, false, false);
        for sign in line.text.chars() {
            quoted ^= sign == '"' && !escaped;
            escaped = sign == '\\' && !escaped;
            match (sign, &mut open) {
                ('{', _) if !quoted => match open.replace((line.number, "{".to_owned())) {
                    Some((_, outer)) if !in_list && is_wrapper(&outer) => {
                        (in_list, in_wrapper) = (true, true);
                    }
                    Some((start, _)) => add(fault(start, NESTED)),
                    None => {}
                },
                ('}', Some((start, object))) if !quoted => {
                    add(Reading { line: *start, row: row(&format!("{object}}}")) });
                    open = None;
                }
                (_, Some((_, object))) => object.push(sign),
                ('[' | ']', None) if !quoted => in_list = sign == '[',
                (_, None) if in_wrapper && !in_list => in_wrapper = quoted || sign != '}',
                (' ' | '\t' | ',', None) => {}
                (_, None) => is_stray = true,
            }
        }
        if is_stray {
            add(fault(line.number, "there is text outside the objects"));
        }
    }
    let last_line = lines.last().filter(|_| in_list || in_wrapper).map(|line| line.number);
    if let Some(line) = open.map(|(start, _)| start).or(last_line) {
        add(fault(line, "the file ends before the JSON does"));
    }
}

/// Whether the start of an object opens a list, and has no position of its own.
fn is_wrapper(start: &str) -> bool {
    start.trim_end().ends_with('[') && !start.contains("\"fen\"")
}

fn row(object: &str) -> Result<Row, String> {
    let entry: Entry<'_> = serde_json::from_str(object).map_err(|error| {
        // Its place is one within the object, and would mislead.
        let message = error.to_string();
        format!("in this object: {}", message.split(" at line ").next().unwrap_or_default())
    })?;
    let [depth, nodes] = [entry.depth, entry.nodes].map(|value| value.get().trim_matches('"'));
    // As a JSON number, 8.902 is no count, though it is one in some spreadsheets.
    if nodes == entry.nodes.get() && nodes.parse::<f64>().is_ok_and(|it| it.fract() > 0.0) {
        return Err(format!("`{nodes}` is not a whole number"));
    }
    let name = entry.name.as_ref().and_then(|name| name.as_str()).map(cells::shortened);
    let position = match entry.moves {
        None => entry.fen,
        Some(Moves::Text(moves)) => format!("{} moves {moves}", entry.fen),
        Some(Moves::List(moves)) => format!("{} moves {}", entry.fen, moves.join(" ")),
    };
    Ok(Row { position, name, checks: vec![cells::check(depth, nodes)?] })
}
