//! A Zobrist key term by term, and a transposition.

use crate::chess::zobrist::Fact;
use crate::chess::{Bitboard, Move, Position};
use crate::teach::page::{Diagram, Page, hex};

pub(super) fn facts(position: &Position) -> Vec<Fact> {
    let mut facts = Vec::new();
    position.for_each_fact(|fact| facts.push(fact));
    facts
}

pub(super) fn describe(fact: Fact) -> String {
    match fact {
        Fact::Piece(piece, square) => format!("{piece} on {square}"),
        Fact::CastlingRook(square) => format!("rook on {square} may castle"),
        Fact::EnPassant(square) => format!("en passant on {square}"),
        Fact::BlackToMove => "Black to move".to_owned(),
    }
}

pub fn zobrist(position: &Position) -> Page {
    let (mut page, mut key) = (Page::default(), 0);
    let row = |fact: Fact| {
        key ^= fact.term();
        [describe(fact), hex(fact.term()), hex(key)]
    };
    page.heading("The key, term by term")
        .text("Every fact that can be true of a position has a fixed random number. The key is the XOR of those that are true.")
        .table(["fact", "its term", "XOR so far"], facts(position).into_iter().map(row))
        .text(format!("The position carries the key {}, which each move keeps up to date with a few XORs.", hex(position.key())));

    page.heading("A transposition");
    let Some([a, b, c]) = transposition(position) else {
        page.text("No two orders of three moves meet from this position. Try the start position.");
        return page;
    };
    let line = |moves: [Move; 3]| {
        moves.map({
            let mut position = position.clone();
            move |mv| {
                position.make(mv);
                (mv, position.clone())
            }
        })
    };
    let (first, second) = (line([a, b, c]), line([c, b, a]));
    let row = |((x, one), (y, other)): (&(Move, Position), &(Move, Position))| {
        [x.to_string(), hex(one.key()), y.to_string(), hex(other.key())]
    };
    page.text("XOR ignores order. So two lines that reach one position reach one key, and a hash table can give the second the count of the first.")
        .table(["one order", "key", "the other", "key"], first.iter().zip(&second).map(row))
        .diagrams([Diagram::position("where they meet", &first[2].1, Bitboard::from_iter([a.to(), b.to(), c.to()])).with_arrows([a, b, c])]);
    page
}

/// Three moves that reach the same position with the first and the last swapped.
fn transposition(root: &Position) -> Option<[Move; 3]> {
    let play = |moves: [Move; 3]| {
        moves
            .into_iter()
            .try_fold(root.clone(), |mut position, mv| position.try_make(mv).ok().map(|_| position))
    };
    let first_moves = root.legal_moves();
    let lines = first_moves
        .iter()
        .flat_map(|&a| root.after(a).legal_moves().into_iter().map(move |b| (a, b)));
    lines.flat_map(|(a, b)| first_moves.iter().map(move |&c| [a, b, c])).find(|&[a, b, c]| {
        a != c
            && play([a, b, c])
                .zip(play([c, b, a]))
                .is_some_and(|(one, other)| one.key() == other.key() && one.pack() == other.pack())
    })
}
