//! Lays a [`Page`] out in 80 columns, or as JSON.

use super::style::{Style, width, wrap};
use super::table::{Align, table};
use crate::chess::{Color, File, Rank, Square};
use crate::teach::page::{Block, Diagram, Page, Spot};
use serde_json::{Value, json};

const DIAGRAM_WIDTH: usize = 26;
const SIDE_BY_SIDE: usize = 3;

pub fn lay_out(page: &Page) -> String {
    let block = |block: &Block| match block {
        Block::Heading(text) => {
            format!("{}\n{}", Style::Strong.paint(text), Style::Faint.paint("-".repeat(text.len())))
        }
        Block::Text(text) => wrap(text, ""),
        Block::Diagrams(diagrams) => {
            diagrams.chunks(SIDE_BY_SIDE).map(side_by_side).collect::<Vec<_>>().join("\n\n")
        }
        Block::Table(rows) => {
            let columns: Vec<_> =
                rows[0].iter().map(|title| (title.as_str(), Align::Left)).collect();
            let lines = table(&columns, &rows[1..]);
            let shown = lines.lines().skip(usize::from(rows[0].iter().all(String::is_empty)));
            shown.map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
        }
    };
    page.0.iter().map(block).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

pub fn side_by_side(diagrams: &[Diagram]) -> String {
    let drawings: Vec<_> = diagrams.iter().map(draw).collect();
    let line = |row: usize| {
        let padded = drawings.iter().map(|lines| {
            format!(
                "{}{}",
                lines[row],
                " ".repeat(DIAGRAM_WIDTH.saturating_sub(width(&lines[row])))
            )
        });
        padded.collect::<Vec<_>>().join(" ").trim_end().to_owned()
    };
    let is_untitled = diagrams.iter().all(|diagram| diagram.title.is_empty());
    (usize::from(is_untitled)..10).map(line).collect::<Vec<_>>().join("\n")
}

/// The title, the ranks with White at the bottom, and the files.
fn draw(diagram: &Diagram) -> Vec<String> {
    // A marked piece stands in brackets and a marked empty square is an x, so neither needs colour.
    let cell = |Spot { sign, color, marked }| match (color, marked) {
        (Some(_), true) => Style::Caution.paint(format!("[{sign}]")),
        (None, true) => format!(" {} ", Style::Caution.paint(sign)),
        (Some(Color::White), false) => format!(" {} ", Style::Strong.paint(sign)),
        (Some(Color::Black), false) => format!(" {} ", Style::Accent.paint(sign)),
        (None, false) => format!(" {} ", Style::Faint.paint(sign)),
    };
    let row = |&rank: &Rank| {
        format!(
            "{rank}{}",
            File::ALL.map(|file| cell(diagram.spots[Square::new(file, rank).index()])).concat()
        )
    };
    let files = format!(" {}", File::ALL.map(|file| format!(" {file} ")).concat());
    let title = if diagram.title.is_empty() {
        String::new()
    } else {
        format!("  {}", Style::Strong.paint(&diagram.title))
    };
    [title].into_iter().chain(Rank::ALL.iter().rev().map(row)).chain([files]).collect()
}

pub fn blocks(page: &Page) -> Value {
    let diagram = |diagram: &Diagram| {
        let spots = || Square::ALL.into_iter().zip(diagram.spots);
        let pieces: Value = spots()
            .filter(|(_, spot)| spot.color.is_some())
            .map(|(square, spot)| (square.to_string(), spot.sign.to_string()))
            .collect();
        let marked: Value =
            spots().filter(|(_, spot)| spot.marked).map(|(square, _)| square.to_string()).collect();
        json!({ "title": diagram.title, "pieces": pieces, "marked": marked })
    };
    let block = |block: &Block| match block {
        Block::Heading(text) => json!({ "heading": text }),
        Block::Text(text) => json!({ "text": text }),
        Block::Diagrams(diagrams) => {
            json!({ "diagrams": diagrams.iter().map(diagram).collect::<Value>() })
        }
        Block::Table(rows) => json!({ "table": rows }),
    };
    page.0.iter().map(block).collect()
}
