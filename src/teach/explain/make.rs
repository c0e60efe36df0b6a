//! What making a move changes, and how unmaking puts it back.

use super::zobrist::{describe, facts};
use crate::chess::{Bitboard, Color, Move, PieceKind, Position};
use crate::teach::page::{Diagram, Page, hex, list};

fn bitboards(position: &Position) -> Vec<(String, Bitboard)> {
    let colors = Color::ALL.map(|color| (color.to_string(), position.by_color(color)));
    colors
        .into_iter()
        .chain(PieceKind::ALL.map(|kind| (format!("{kind}s"), position.by_kind(kind))))
        .collect()
}

fn state(position: &Position) -> [(&'static str, String); 5] {
    [
        ("side to move", position.side_to_move().to_string()),
        ("castling rooks", list(position.castling_rooks())),
        ("en-passant square", list(position.en_passant())),
        ("halfmove clock", position.halfmove_clock().to_string()),
        ("move number", position.fullmove_number().to_string()),
    ]
}

pub fn make(before: &Position, mv: Move) -> Page {
    let (mut page, mut position) = (Page::default(), before.clone());
    let undo = position.make(mv);
    let changed = before.changed_squares(&position);
    let pairs =
        bitboards(before).into_iter().zip(bitboards(&position)).filter(|(old, new)| old != new);
    page.heading("1. The bitboards")
        .diagrams([Diagram::position("before", before, changed).with_arrows([mv]), Diagram::position(format!("after {}", before.san(mv)), &position, changed)])
        .text("A position is eight bitboards: two by colour and six by kind. Making a move toggles a few of their bits with XOR.")
        .table(["bitboard", "toggled", "before", "after"], pairs.map(|((name, old), (_, new))| [name, list(old ^ new), hex(old.bits()), hex(new.bits())]));
    page.heading("2. The state").table(
        ["", "before", "after"],
        state(before)
            .into_iter()
            .zip(state(&position))
            .map(|((name, old), (_, new))| [name.to_owned(), old, new]),
    );

    let (old, new) = (facts(before), facts(&position));
    let gone = old.iter().filter(|fact| !new.contains(fact)).map(|&fact| ("out", fact));
    let come = new.iter().filter(|fact| !old.contains(fact)).map(|&fact| ("in", fact));
    let terms = gone
        .chain(come)
        .map(|(way, fact)| [format!("XOR {way}"), describe(fact), hex(fact.term())]);
    let key =
        |name: &str, position: &Position| [name.to_owned(), String::new(), hex(position.key())];
    page.heading("3. The Zobrist key")
        .text("Each fact that stops being true is XORed out of the key, and each new one is XORed in.")
        .table(["", "", ""], [key("before", before)].into_iter().chain(terms).chain([key("after", &position)]));

    let kept = [
        ("move", undo.mv.to_string()),
        ("captured", list(undo.captured)),
        ("castling rooks", list(undo.castling_rooks)),
        ("en-passant square", list(undo.en_passant)),
        ("halfmove clock", undo.halfmove_clock.to_string()),
        ("move number", undo.fullmove_number.to_string()),
        ("key", hex(undo.key)),
        ("the mover's bitboard", hex(undo.moved[0].bits())),
        ("its kind's bitboard", hex(undo.moved[1].bits())),
    ];
    page.heading("4. The way back")
        .text("The new position does not tell what was captured, or which rights there were. So the undo record keeps that. For speed, it also keeps the two bitboards that every move changes:")
        .table(["", ""], kept.map(|(name, value)| [name.to_owned(), value]));
    position.unmake(undo);
    page.text(format!("Unmake copies these back, and toggles the other bits again. That gives the key {} and this position:", hex(position.key()))).text(position);
    page
}
