//! Pieces as bit-fields, and the 0x88 board.

use crate::chess::{self, PieceKind};
use crate::mailbox::piece::{COLOR_MASK, KIND_MASK};
use crate::mailbox::square::{EVERY_WAY, JUMPS};
use crate::mailbox::{Color, Piece, Square};
use crate::teach::page::{Block, Page};

fn fields(bits: u8) -> String {
    format!("{:02b} {:03b}", bits >> 3, bits & KIND_MASK)
}

pub fn piece() -> Page {
    let mut page = Page::default();
    let both = |kind: PieceKind| chess::Color::ALL.map(|color| Piece::from(kind.of(color)).0);
    page.heading("Two fields in one byte")
        .text("The low three bits hold the kind. The two above them hold the colour, one bit for each. An empty square is 0, so it has neither colour.")
        .table(["kind", "white", "", "black", ""], PieceKind::ALL.map(|kind| {
            let [white, black] = both(kind);
            [kind.to_string(), fields(white), format!("= {white}"), fields(black), format!("= {black}")]
        }));
    let rook = Piece::from(PieceKind::Rook.of(chess::Color::Black)).0;
    let row =
        |step: &str, bits: u8, meaning: &str| [step.to_owned(), fields(bits), meaning.to_owned()];
    page.heading("Masks")
        .text("OR puts the fields together. AND with a mask keeps one field and clears the other. XOR with the colour mask swaps the colour.")
        .table(["", "bits", ""], [
            row("colour", Color::Black as u8, "black"),
            row("piece = colour | kind", rook, "black rook"),
            row("KIND_MASK", KIND_MASK, ""),
            row("piece & KIND_MASK", rook & KIND_MASK, "rook"),
            row("COLOR_MASK", COLOR_MASK, ""),
            row("piece & COLOR_MASK", rook & COLOR_MASK, "black"),
            row("piece ^ COLOR_MASK", rook ^ COLOR_MASK, "white rook"),
        ]);
    page
}

/// Each step of a king and a knight from this square, and the sum that it leads to.
pub fn steps(from: chess::Square) -> impl Iterator<Item = (PieceKind, i8, u8)> {
    let add = move |piece, step| (piece, step, Square::from(from).0.wrapping_add_signed(step));
    let king = EVERY_WAY.map(|step| add(PieceKind::King, step));
    king.into_iter().chain(JUMPS.map(|step| add(PieceKind::Knight, step)))
}

pub fn mailbox(name: chess::Square) -> Page {
    let (mut page, square) = (Page::default(), Square::from(name));
    let cell = |index: u8| {
        if index == square.0 { format!("[{index:02x}]") } else { format!(" {index:02x} ") }
    };
    let half = |rank: u8, first: u8| {
        (first..first + 8).map(|file| cell(16 * rank + file)).collect::<String>()
    };
    let mut grid = vec![vec![
        String::new(),
        ('a'..='h').map(|file| format!("  {file} ")).collect(),
        " off the board".to_owned(),
    ]];
    grid.extend(
        (0..8).rev().map(|rank| vec![(rank + 1).to_string(), half(rank, 0), half(rank, 8)]),
    );
    page.heading("A board that is 16 wide").text(format!(
        "In hexadecimal, the first digit of a square is its rank and the second its file, both from 0. So {name} is {:#04x}. Only the left half is real.",
        square.0
    ));
    page.0.push(Block::Table(grid));

    let row = |(piece, step, sum): (PieceKind, i8, u8)| {
        let result = square
            .step(step)
            .map_or("off the board".to_owned(), |to| chess::Square::from(to).to_string());
        [
            piece.to_string(),
            format!("{step:+}"),
            format!("{sum:#04x}"),
            format!("{:04b} {:04b}", sum >> 4, sum & 15),
            format!("{:#04x}", sum & 0x88),
            result,
        ]
    };
    page.heading("One test for four edges")
        .text("A move adds a constant. If the file or the rank leaves 0 to 7, the top bit of its digit is set, and those two bits are 0x88.")
        .table(["", "step", "sum", "in binary", "& 0x88", ""], steps(name).map(row));
    page
}
