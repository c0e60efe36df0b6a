//! A FEN, taken apart.

use crate::chess::{Bitboard, Color, File, Position, Rank, Square, Variant};
use crate::teach::page::{Diagram, Page};

pub fn fen(position: &Position) -> Page {
    let (mut page, text, us) = (Page::default(), position.to_string(), position.side_to_move());
    let fields: Vec<&str> = text.split(' ').collect();
    let meanings = [
        ("pieces", "rank by rank, as below".to_owned()),
        ("side to move", us.to_string()),
        (
            "castling rights",
            if fields[2] == "-" { "none" } else { "one letter for each, as below" }.to_owned(),
        ),
        (
            "en-passant square",
            position
                .en_passant()
                .map_or("none".to_owned(), |it| format!("a pawn has just passed {it}")),
        ),
        ("halfmove clock", "plies since a capture or a pawn move".to_owned()),
        ("move number", "goes up after Black's move".to_owned()),
    ];
    let row = |(index, (name, meaning)): (usize, (&str, String))| {
        let text = if index == 0 { "..." } else { fields[index] };
        [format!("{}. {name}", index + 1), text.to_owned(), meaning]
    };
    page.heading("1. Six fields")
        .text("A FEN is a position on one line, with a blank between its fields. A ply is one move by one side.");
    page.text(&text).table(["field", "text", "meaning"], meanings.into_iter().enumerate().map(row));

    let rank = |(text, rank): (&str, Rank)| {
        let sign = |file| position.piece_at(Square::new(file, rank)).map_or('.', |it| it.to_char());
        [rank.to_string(), text.to_owned(), File::ALL.map(|file| sign(file).to_string()).join(" ")]
    };
    page.heading("2. The pieces")
        .text("A rank is a row of the board. Slashes separate the ranks, from 8 down to 1, and each runs from file a to file h. A digit stands for that many empty squares. White's pieces are in capitals: K king, Q queen, R rook, B bishop, N knight, P pawn.")
        .diagrams([Diagram::position("", position, Bitboard::EMPTY)])
        .table(["rank", "text", "a b c d e f g h"], fields[0].split('/').zip(Rank::ALL.into_iter().rev()).map(rank));

    let rooks = Color::ALL.into_iter().flat_map(|color| {
        (position.castling_rooks() & position.by_color(color))
            .into_iter()
            .rev()
            .map(move |it| (color, it))
    });
    let right = |(letter, (color, rook)): (char, (Color, Square))| {
        let side = if rook > position.king(color) { "kingside" } else { "queenside" };
        [letter.to_string(), format!("{color} may still castle {side}, with the rook on {rook}")]
    };
    let skipped: Bitboard = position.en_passant().into_iter().collect();
    let mut board =
        Diagram::position(format!("{us} to move"), position, position.castling_rooks() | skipped);
    let push = |square: Square| {
        let on = |rank: Rank| Square::new(square.file(), rank.relative_to(us));
        (on(Rank::Seventh), on(Rank::Fifth))
    };
    board.arrows.extend(position.en_passant().map(push));
    let letters = match position.variant() {
        Variant::Standard => "",
        Variant::Chess960 => " In Chess960 its letter is the file of its rook.",
    };
    page.heading("3. What a board does not show")
        .text(format!("A castling right says that a king and a rook have never moved, and not that they can castle now.{letters} The en-passant square is the one that a pawn has just skipped with a double push. The board marks any that this position has. The two numbers have no effect on the moves."))
        .diagrams([board]);
    if !position.castling_rooks().is_empty() {
        page.table(["right", ""], fields[2].chars().zip(rooks).map(right));
    }
    page
}
