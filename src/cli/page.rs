//! Lays a [`Page`] out in 80 columns, or as JSON.

use super::json::{AsText, Object};
use super::style::{Shade, Style, Styled, wrap};
use super::table::{self, Align, cells};
use crate::chess::{Color, File, Rank, Square};
use crate::teach::page::{Block, Branch, Diagram, Page, Spot};
use crate::text::number::grouped;
use serde::Serialize;

const DIAGRAM_WIDTH: usize = 26;
const SIDE_BY_SIDE: usize = 3;

pub fn lay_out(page: &Page) -> Styled {
    Styled::join(parts(page), "\n\n")
}

/// The pieces between which a screen may end. A heading stays with what follows it, and a
/// paragraph with the boards that it speaks of.
pub fn parts(page: &Page) -> Vec<Styled> {
    let block = |block: &Block| match block {
        Block::Heading(text) => {
            Style::Strong.paint(text) + "\n" + Style::Faint.paint("-".repeat(text.len()))
        }
        Block::Text(text) => wrap(text, ""),
        Block::Diagrams(diagrams) => side_by_side(diagrams),
        Block::Tree(root) => {
            let rows: Vec<_> = branch_rows(root, "", "");
            let lines = table::lines(&[("", Align::Left), ("nodes", Align::Right)], &rows);
            Styled::join(lines.into_iter().map(|line| Styled::from("  ") + line), "\n")
        }
        Block::Table(rows) => {
            let columns: Vec<_> =
                rows[0].iter().map(|title| (title.as_str(), Align::Left)).collect();
            let lines = table::lines(&columns, &rows[1..].iter().map(cells).collect::<Vec<_>>());
            let shown = lines.into_iter().skip(usize::from(rows[0].iter().all(String::is_empty)));
            Styled::join(shown.map(|line| Styled::from("  ") + line), "\n")
        }
    };
    let rows_of_boards = |block: &Block| match block {
        Block::Diagrams(all) => {
            all.chunks(SIDE_BY_SIDE).map(|it| Block::Diagrams(it.to_vec())).collect()
        }
        other => vec![other.clone()],
    };
    let blocks: Vec<Block> = page.0.iter().flat_map(rows_of_boards).collect();
    let is_bound = |a: &Block, b: &Block| {
        matches!((a, b), (Block::Heading(_), _) | (Block::Text(_), Block::Diagrams(_)))
    };
    let part = |blocks: &[Block]| {
        Styled::join(blocks.iter().map(block).filter(|it| !it.is_empty()), "\n\n")
    };
    blocks.chunk_by(is_bound).map(part).filter(|text| !text.is_empty()).collect()
}

/// `lead` stands before its own label, and `indent` before the lines of its branches.
fn branch_rows(
    Branch { label, nodes, branches }: &Branch,
    lead: &str,
    indent: &str,
) -> Vec<Vec<Styled>> {
    let mut rows = vec![vec![Style::Faint.paint(lead) + label, grouped(*nodes).into()]];
    for (index, branch) in branches.iter().enumerate() {
        let (corner, below) =
            if index + 1 == branches.len() { ("`-- ", "    ") } else { ("|-- ", "|   ") };
        rows.extend(branch_rows(branch, &format!("{indent}{corner}"), &format!("{indent}{below}")));
    }
    rows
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
    Tree(JsonBranch<'a>),
}

#[derive(Serialize)]
pub struct JsonBranch<'a> {
    label: &'a str,
    nodes: AsText<u128>,
    branches: Vec<JsonBranch<'a>>,
}

impl<'a> JsonBranch<'a> {
    fn of(Branch { label, nodes, branches }: &'a Branch) -> JsonBranch<'a> {
        JsonBranch {
            label,
            nodes: AsText(*nodes),
            branches: branches.iter().map(JsonBranch::of).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct JsonDiagram<'a> {
    title: &'a str,
    pieces: Object<char>,
    marked: Vec<String>,
    arrows: Vec<String>,
}

impl<'a> JsonBlock<'a> {
    pub fn of(block: &'a Block) -> JsonBlock<'a> {
        let diagram = |Diagram { title, spots, arrows, .. }: &'a Diagram| {
            let named = || Square::ALL.iter().map(Square::to_string).zip(spots);
            let pieces = named().filter(|(_, spot)| spot.color.is_some());
            JsonDiagram {
                title,
                pieces: Object(pieces.map(|(square, spot)| (square, spot.sign)).collect()),
                marked: named().filter(|(_, spot)| spot.marked).map(|(square, _)| square).collect(),
                arrows: arrows.iter().map(|(from, to)| format!("{from}{to}")).collect(),
            }
        };
        match block {
            Block::Heading(text) => JsonBlock::Heading(text),
            Block::Text(text) => JsonBlock::Text(text),
            Block::Diagrams(diagrams) => {
                JsonBlock::Diagrams(diagrams.iter().map(diagram).collect())
            }
            Block::Table(rows) => JsonBlock::Table(rows),
            Block::Tree(root) => JsonBlock::Tree(JsonBranch::of(root)),
        }
    }
}
