//! A page as one picture, which needs no other file.
//!
//! `board` draws a diagram with the shapes of `pieces`, and this file lays the blocks out.

mod board;
mod pieces;

pub use board::squares;
pub use pieces::{definitions, place};

use super::page::{Block, Branch, Diagram, Page};
use crate::text::number::grouped;

const WIDTH: f32 = 780.0;
const MARGIN: f32 = 24.0;
const GAP: f32 = 16.0;
const LINE: f32 = 21.0;
/// A picture cannot measure its text. This many letters of prose fit in the widest usual font.
const LETTERS: usize = 88;
/// The width of a letter in a table.
const COLUMN: f32 = 8.5;
const INK: &str = "#1f2328";
const FAINT: &str = "#6a737d";
const PROSE: &str = "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"15\"";
const FIXED: &str =
    "font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"14\"";

/// The picture so far, and how far down it has come.
struct Canvas {
    shapes: Vec<String>,
    top: f32,
}

/// The whole SVG file. It has a white ground, so it reads the same on any slide.
pub fn draw(page: &Page) -> String {
    let mut canvas = Canvas { shapes: Vec::new(), top: MARGIN };
    for block in &page.0 {
        match block {
            Block::Heading(text) => canvas.heading(text),
            Block::Text(text) => canvas.paragraph(text),
            Block::Diagrams(diagrams) => {
                diagrams.chunks(3).for_each(|row| canvas.row(row, diagrams.len()))
            }
            Block::Table(rows) => canvas.table(rows),
            Block::Tree(root) => canvas.tree(root),
        }
    }
    let height = (canvas.top - GAP + MARGIN).ceil();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" {PROSE} fill=\"{INK}\">\n\
         {}\n<rect width=\"{WIDTH}\" height=\"{height}\" rx=\"8\" fill=\"#fff\"/>\n{}\n</svg>\n",
        pieces::definitions(),
        canvas.shapes.join("\n")
    )
}

/// Words at a place, with nothing in them that XML would obey or refuse.
pub fn text(x: f32, y: f32, attributes: &str, words: &str) -> String {
    let escape = |sign: char| match sign {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '\u{fffe}' | '\u{ffff}' => sign.escape_default().to_string(),
        _ if sign.is_control() => sign.escape_default().to_string(),
        _ => sign.to_string(),
    };
    let (words, gap) = (
        words.chars().map(escape).collect::<String>(),
        if attributes.is_empty() { "" } else { " " },
    );
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\"{gap}{attributes}>{words}</text>")
}

impl Canvas {
    fn heading(&mut self, words: &str) {
        self.top += if self.shapes.is_empty() { 0.0 } else { GAP / 2.0 };
        self.shapes.push(text(
            MARGIN,
            self.top + 17.0,
            "font-size=\"20\" font-weight=\"bold\"",
            words,
        ));
        self.top += LINE + GAP * 0.75;
    }

    fn paragraph(&mut self, words: &str) {
        let mut lines: Vec<String> = Vec::new();
        for word in words.split(' ') {
            match lines.last_mut().filter(|line| line.len() + word.len() < LETTERS) {
                Some(line) => *line = format!("{line} {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        for line in lines {
            self.shapes.push(text(MARGIN, self.top + 14.0, "", &line));
            self.top += LINE;
        }
        self.top += GAP * 0.75;
    }

    /// Boards side by side. They are larger if the block has no more than two.
    fn row(&mut self, diagrams: &[Diagram], in_block: usize) {
        let square = if in_block <= 2 { 40.0 } else { 27.0 };
        let has_titles = diagrams.iter().any(|diagram| !diagram.title.is_empty());
        let top = self.top + if has_titles { LINE + 2.0 } else { 0.0 };
        for (index, diagram) in diagrams.iter().enumerate() {
            let left = MARGIN + 14.0 + index as f32 * (8.0 * square + 35.0);
            if !diagram.title.is_empty() {
                self.shapes.push(text(
                    left,
                    top - 8.0,
                    "font-size=\"14\" font-weight=\"bold\"",
                    &diagram.title,
                ));
            }
            self.shapes.push(board::draw(diagram, left, top, square));
        }
        self.top = top + 8.0 * square + 18.0 + GAP;
    }

    fn table(&mut self, rows: &[Vec<String>]) {
        let widest = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
        let has_titles = rows[0].iter().any(|title| !title.is_empty());
        for (index, row) in rows.iter().enumerate().skip(usize::from(!has_titles)) {
            let weight = if index == 0 { " font-weight=\"bold\"" } else { "" };
            let padded = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}"));
            let line = padded.collect::<Vec<_>>().join("  ");
            if index % 2 == 1 {
                let (top, width) = (self.top - 1.0, (line.len() as f32 + 2.0) * COLUMN);
                self.shapes.push(format!("<rect x=\"{MARGIN}\" y=\"{top}\" width=\"{width}\" height=\"{LINE}\" fill=\"#f2f4f7\"/>"));
            }
            // Blanks that do not break are the only ones that every viewer keeps.
            let line = line.trim_end().replace(' ', "\u{a0}");
            self.shapes.push(text(
                MARGIN + COLUMN,
                self.top + 14.0,
                &format!("{FIXED}{weight}"),
                &line,
            ));
            self.top += LINE;
        }
        self.top += GAP;
    }

    fn tree(&mut self, root: &Branch) {
        self.branch(root, MARGIN, self.top);
        self.top += GAP;
    }

    /// A box, with its branches in a column to the right. Only the first of those branches further.
    fn branch(&mut self, Branch { label, nodes, branches }: &Branch, left: f32, top: f32) {
        let (width, height, reach) = (156.0, 40.0, 192.0);
        for (index, branch) in branches.iter().enumerate() {
            let (start, end) = (left + width, left + reach);
            let drop = index as f32 * (height + 8.0);
            let path =
                format!("M{start} {}H{}v{drop}H{end}", top + height / 2.0, (start + end) / 2.0);
            self.shapes.push(format!(
                "<path d=\"{path}\" fill=\"none\" stroke=\"{FAINT}\" stroke-width=\"1.5\"/>"
            ));
            self.branch(branch, end, top + drop);
        }
        self.top = self.top.max(top + height);
        let fill = if branches.is_empty() { "#f2f4f7" } else { "#d6e9f8" };
        let centred = "text-anchor=\"middle\" font-size=\"13\"";
        self.shapes.extend([
            format!("<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{fill}\" stroke=\"{FAINT}\"/>"),
            text(left + width / 2.0, top + 16.0, centred, label),
            text(left + width / 2.0, top + 33.0, &format!("{centred} font-weight=\"bold\""), &grouped(*nodes)),
        ]);
    }
}
