//! The form that gives each position several lines.
//!
//! ```text
//! id kiwipete
//! epd r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -
//! perft 1 48
//! perft 2 2039
//! ```

use super::cells::{self, Commas, Label};
use super::lines::Line;
use super::{Reading, Row};

pub fn read(lines: &[Line], add: &mut impl FnMut(Reading)) {
    let (mut open, mut id): (Option<(usize, Row)>, _) = (None, None);
    let finished = |(line, row)| Reading { line, row: Ok(row) };
    for line in lines {
        let text = cells::split(&line.text, Commas::Group).join(" ");
        let (keyword, rest) = text.split_once(' ').unwrap_or((&text, ""));
        let keyword = keyword.to_lowercase();
        // Also after a mistyped keyword, the counts that follow are not the last position's.
        if matches!(keyword.as_str(), "id" | "epd" | "fen") || cells::has_board(&text) {
            open.take().map(finished).into_iter().for_each(&mut *add);
        }
        let fault = match (keyword.as_str(), Label::read(&text), &mut open) {
            ("id", ..) => {
                id = Some(cells::shortened(rest.trim()));
                continue;
            }
            ("epd" | "fen", ..) => {
                let name = id.take().or_else(|| line.comment.clone());
                open = Some((line.number, Row { position: rest.into(), name, checks: Vec::new() }));
                continue;
            }
            (_, Some(label), Some((_, row))) => match cells::check(label.depth, label.rest) {
                Ok(check) => {
                    row.checks.push(check);
                    continue;
                }
                Err(message) => message,
            },
            (_, Some(_), None) => "the count has no `epd` line above it".to_owned(),
            (_, None, _) => "a line must be `id NAME`, `epd FEN` or `perft DEPTH COUNT`".to_owned(),
        };
        add(Reading { line: line.number, row: Err(fault) });
    }
    open.map(finished).into_iter().for_each(add);
}
