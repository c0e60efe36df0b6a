//! Takes the Markdown off a line that was copied from a README or a forum.

use super::cells::has_board;
use crate::text::number::is_number;

/// The line as it would stand in a plain file. A code fence, or the rule under a table's header,
/// leaves nothing.
pub fn stripped(line: &str) -> String {
    let is_fence = line
        .trim()
        .strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphabetic));
    let is_rule = line.contains('|') && line.trim_matches(['|', '-', ':', ' ']).is_empty();
    if is_fence || is_rule {
        return String::new();
    }
    let line = line.replace('`', "");
    if let Some(row) = line.trim().strip_prefix('|') {
        return row.split('|').map(cell).collect::<Vec<_>>().join(";");
    }
    list_item(&line).map(str::to_owned).unwrap_or(line)
}

/// In quotes if it holds a separator.
fn cell(text: &str) -> String {
    let text = text.trim_matches([' ', '\t', '*']).replace('"', "");
    if text.contains([';', ',']) { format!("\"{text}\"") } else { text }
}

/// What follows `- `, `* `, `1. ` or `1) `, if that is a FEN.
fn list_item(line: &str) -> Option<&str> {
    let (marker, item) = line.trim_start().split_once(' ')?;
    let is_marker =
        matches!(marker, "-" | "*" | "+") || marker.strip_suffix(['.', ')']).is_some_and(is_number);
    (is_marker && item.split_whitespace().next().is_some_and(has_board)).then_some(item)
}
