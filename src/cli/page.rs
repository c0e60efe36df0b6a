//! Lays a [`Page`] out in 80 columns, or as JSON.

use super::json::Object;
use super::style::{Shade, Style, Styled, wrap};
use super::table::{self, Align, cells};
use crate::chess::{Color, File, Rank, Square};
use crate::teach::page::{Block, Diagram, Page, Spot};
use serde::Serialize;

const DIAGRAM_WIDTH: usize = 26;
const SIDE_BY_SIDE: usize = 3;

pub fn lay_out(page: &Page) -> Styled {
    let block = |block: &Block| match block {
        Block::Heading(text) => {
            Style::Strong.paint(text) + "\n" + Style::Faint.paint("-".repeat(text.len()))
        }
        Block::Text(text) => wrap(text, ""),
        Block::Diagrams(diagrams) => {
            Styled::join(diagrams.chunks(SIDE_BY_SIDE).map(side_by_side), "\n\n")
        }
        Block::Table(rows) => {
            let columns: Vec<_> =
                rows[0].iter().map(|title| (title.as_str(), Align::Left)).collect();
            let lines = table::lines(&columns, &rows[1..].iter().map(cells).collect::<Vec<_>>());
            let shown = lines.into_iter().skip(usize::from(rows[0].iter().all(String::is_empty)));
            Styled::join(shown.map(|line| Styled::from("  ") + line), "\n")
        }
    };
    Styled::join(page.0.iter().map(block).filter(|text| !text.is_empty()), "\n\n")
}

pub fn side_by_side(diagrams: &[Diagram]) -> Styled {
    let drawings: Vec<_> = diagrams.iter().map(draw).collect();
    let pad = |line: &Styled| line.clone() + " ".repeat(DIAGRAM_WIDTH.saturating_sub(line.width()));
    let line =
        |row: usize| Styled::join(drawings.iter().map(|lines| pad(&lines[row])), " ").trim_end();
    let is_untitled = diagrams.iter().all(|diagram| diagram.title.is_empty());
    Styled::join((usize::from(is_untitled)..10).map(line), "\n")
}

/// The title, and then the board.
fn draw(diagram: &Diagram) -> Vec<Styled> {
    let title = match diagram.title.as_str() {
        "" => Styled::default(),
        title => Styled::from("  ") + Style::Strong.paint(title),
    };
    [vec![title], board_lines(|square| cell(square, diagram.spots[square.index()]))].concat()
}

/// The ranks with White at the bottom, and the files. A cell is three columns wide.
pub fn board_lines(cell: impl Fn(Square) -> Styled) -> Vec<Styled> {
    let row = |&rank: &Rank| {
        File::ALL.iter().fold(Styled::from(rank), |row, &file| row + cell(Square::new(file, rank)))
    };
    let files = File::ALL.iter().fold(Styled::from(" "), |row, file| row + format!(" {file} "));
    Rank::ALL.iter().rev().map(row).chain([files]).collect()
}

/// A marked piece stands in brackets and a marked empty square is an x, so neither needs colour.
/// In colour, a square brings its own background, so the terminal's does not matter.
pub fn cell(square: Square, Spot { sign, color, marked }: Spot) -> Styled {
    let shade = if marked { Shade::Target } else { Shade::of(square) };
    let text = if marked && color.is_some() { format!("[{sign}]") } else { format!(" {sign} ") };
    Style::Square(shade, color.unwrap_or(if marked { Color::White } else { Color::Black }))
        .paint(text)
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JsonBlock<'a> {
    Heading(&'a str),
    Text(&'a str),
    Diagrams(Vec<JsonDiagram<'a>>),
    Table(&'a [Vec<String>]),
}

#[derive(Serialize)]
pub struct JsonDiagram<'a> {
    title: &'a str,
    pieces: Object<char>,
    marked: Vec<String>,
}

impl<'a> JsonBlock<'a> {
    pub fn of(block: &'a Block) -> JsonBlock<'a> {
        let diagram = |Diagram { title, spots }: &'a Diagram| {
            let named = || Square::ALL.iter().map(Square::to_string).zip(spots);
            let pieces = named().filter(|(_, spot)| spot.color.is_some());
            JsonDiagram {
                title,
                pieces: Object(pieces.map(|(square, spot)| (square, spot.sign)).collect()),
                marked: named().filter(|(_, spot)| spot.marked).map(|(square, _)| square).collect(),
            }
        };
        match block {
            Block::Heading(text) => JsonBlock::Heading(text),
            Block::Text(text) => JsonBlock::Text(text),
            Block::Diagrams(diagrams) => {
                JsonBlock::Diagrams(diagrams.iter().map(diagram).collect())
            }
            Block::Table(rows) => JsonBlock::Table(rows),
        }
    }
}
