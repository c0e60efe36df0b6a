//! The six pieces, each in a box of 100 by 100 with its foot at the bottom.

use crate::chess::{Color, Piece, PieceKind};

const FOOT: &str = "M23 90h54v-5q0-7-7-7H30q-7 0-7 7z";

/// The outline, and the lines inside it.
fn shape(kind: PieceKind) -> (&'static str, &'static str) {
    match kind {
        PieceKind::Pawn => (
            "M43 51c0 12-6 20-11 27h36c-5-7-11-15-11-27zM50 19a12.5 12.5 0 1 0 .1 0zM38 44h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
            "",
        ),
        PieceKind::Knight => (
            "M32 78c0-14 14-19 16-32c-5 4-9 3-13 8c-4 5-14 3-16-6c4-8 10-15 17-23l-1-13l11 7c23 0 30 28 25 59z",
            "M37 34h.1M25 48h.1M55 28c8 7 10 22 8 42",
        ),
        PieceKind::Bishop => (
            "M42 62c0 7-5 12-10 16h36c-5-4-10-9-10-16zM50 19c-16 13-20 26-12 36h24c8-10 4-23-12-36zM50 9a5 5 0 1 0 .1 0zM37 55h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0-7z",
            "M55 33l-7 11",
        ),
        PieceKind::Rook => {
            ("M32 78l3-37l-8-7V15h10v9h8v-9h10v9h8v-9h10v19l-8 7l3 37z", "M39 41h22M38 70h24")
        }
        PieceKind::Queen => (
            "M31 78L15 32l19 21l-2-31l13 28l5-32l5 32l13-28l-2 31l19-21l-16 46zM14 23a5 5 0 1 0 .1 0zM31 13a5 5 0 1 0 .1 0zM50 8a5 5 0 1 0 .1 0zM69 13a5 5 0 1 0 .1 0zM86 23a5 5 0 1 0 .1 0z",
            "M35 68h30",
        ),
        PieceKind::King => (
            "M46 7h8v8h8v8h-8v19h-8V23h-8v-8h8zM32 78c-3-12-16-19-14-32c2-13 23-16 32-2c9-14 30-11 32 2c2 13-11 20-14 32z",
            "M50 50v12M36 68h28",
        ),
    }
}

/// Each kind once, with no colours of its own.
pub fn definitions() -> String {
    let define = |kind: PieceKind| {
        let (outline, lines) = shape(kind);
        let lines = (!lines.is_empty())
            .then(|| format!("<path d=\"{lines}\" fill=\"none\" stroke=\"currentColor\"/>"));
        format!(
            "<g id=\"{kind}\" stroke=\"#1b1b1b\" stroke-width=\"3.5\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\
             <path d=\"{outline}\"/><path d=\"{FOOT}\"/>{}</g>",
            lines.unwrap_or_default()
        )
    };
    format!("<defs>\n{}\n</defs>", PieceKind::ALL.map(define).join("\n"))
}

/// The piece, with the corner of its box at this place.
pub fn place(Piece { color, kind }: Piece, x: usize, y: usize) -> String {
    let (body, lines) =
        if color == Color::White { ("#fff", "#1b1b1b") } else { ("#2e2e2e", "#e8e8e8") };
    format!("<use xlink:href=\"#{kind}\" x=\"{x}\" y=\"{y}\" fill=\"{body}\" color=\"{lines}\"/>")
}
