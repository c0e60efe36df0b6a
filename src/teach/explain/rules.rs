//! How chess is played, with every marked square taken from the generator.

use crate::chess::{Bitboard, Position, Square};
use crate::teach::page::{Diagram, Page};

fn position(fen: &str) -> Position {
    fen.parse().expect("a valid FEN")
}

fn destinations(title: &str, fen: &str, from: Square) -> Diagram {
    let position = position(fen);
    let mut moves = position.legal_moves();
    moves.retain(|mv| mv.from() == from);
    Diagram::position(title, &position, moves.iter().map(|mv| mv.to()).collect()).with_arrows(moves)
}

fn after(title: &str, fen: &str, text: &str) -> Diagram {
    let position = position(fen);
    let mv = position.parse_move(text).expect("a legal move");
    // Castling's would run through the rook.
    let (next, arrow) = (position.after(mv), mv.castling().is_none().then_some(mv));
    Diagram::position(title, &next, position.changed_squares(&next) & next.occupied())
        .with_arrows(arrow)
}

pub fn rules() -> Page {
    use Square::*;
    let mut page = Page::default();
    page.heading("The board")
        .text("Columns are files, a to h. Rows are ranks, 1 to 8. As letters, White's pieces are in capitals: K king, Q queen, R rook, B bishop, N knight, P pawn. White moves first, and then the sides take turns.")
        .diagrams([Diagram::position("the start", &Position::start(), Bitboard::EMPTY)]);
    page.text("A move is written as its two squares, like g1f3. In the shorter form, Nf3 is a knight going to f3, Qxf6 is a queen capturing on f6, and e4 is a pawn going to e4.");
    page.heading("Rook, bishop and queen")
        .text("They slide any distance until something is in the way. They may capture an enemy piece by taking its square. An x is a square that the piece can move to, and brackets point out a piece: here, one that it can capture.")
        .diagrams([
            destinations("rook: straight", "7k/8/3p4/8/3R1P2/8/8/K7 w - -", D4),
            destinations("bishop: diagonal", "k7/8/5p2/8/3B4/8/1P6/7K w - -", D4),
            destinations("queen: both", "k7/8/5p2/8/3Q1P2/8/8/7K w - -", D4),
        ]);
    page.heading("Knight, king and pawn")
        .text("The knight goes two squares one way and one sideways, and jumps over anything. The king steps one square, but never to one that is attacked. A pawn steps forward, or two squares on its first move, and captures only diagonally forward.")
        .diagrams([
            destinations("knight", "k7/8/4p3/2PPP3/3N4/8/8/7K w - -", D4),
            destinations("king", "k3r3/8/8/8/3K4/8/8/8 w - -", D4),
            destinations("pawn", "k7/8/8/8/8/4p3/3P4/7K w - -", D2),
        ]);
    page.heading("Check, checkmate and stalemate")
        .text("A king that is attacked is in check, and no move may leave your own king in check. With no legal move you are checkmated and lose if you are in check; otherwise it is stalemate, a draw.")
        .diagrams([
            destinations("check", "R5k1/5pp1/7p/8/8/8/8/4K3 b - -", G8),
            destinations("checkmate", "R5k1/5ppp/8/8/8/8/8/4K3 b - -", G8),
            destinations("stalemate", "7k/8/6Q1/8/8/8/8/4K3 b - -", H8),
        ]);
    let castling = "4k3/8/8/8/8/8/8/R3K2R w KQ -";
    page.heading("Castling")
        .text("The king goes two squares towards a rook, and that rook hops over it. Neither may have moved before, the squares between them must be empty, and the king may not start on, cross or land on an attacked square.")
        .diagrams([destinations("before", castling, E1), after("kingside: O-O", castling, "O-O"), after("queenside: O-O-O", castling, "O-O-O")]);
    let (before, pushed) = ("4k3/3p4/8/4P3/8/8/8/4K3 b - -", "4k3/8/8/3pP3/8/8/8/4K3 w - d6");
    page.heading("En passant")
        .text("If a pawn moves two squares and lands beside an enemy pawn, that pawn may capture it as if it had moved only one. The chance lasts for one move.")
        .diagrams([destinations("Black to move", before, D7), destinations("after d7d5", pushed, E5), after("after e5d6", pushed, "e5d6")]);
    let promotion = "8/4P3/8/8/8/k7/8/7K w - -";
    page.heading("Promotion")
        .text("A pawn that reaches the last rank becomes a queen, rook, bishop or knight. Those are four different moves.")
        .diagrams([destinations("before", promotion, E7), after("e7e8q", promotion, "e7e8q"), after("e7e8n", promotion, "e7e8n")]);
    page
}
