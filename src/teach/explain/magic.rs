//! One magic look-up, and one search for a magic.

use crate::chess::magic::{Magic, Slider};
use crate::chess::random::Random;
use crate::chess::{Bitboard, Setup, Square, attacks};
use crate::teach::page::{Diagram, Page, hex};
use crate::text::number::grouped;

/// The pieces need not make a position, since only their squares count.
pub fn magic(slider: Slider, square: Square, pieces: &Setup) -> Page {
    let (mut page, kind) = (Page::default(), slider.kind());
    let (magic, piece_at) = (attacks::magic(slider, square), |square| pieces.piece_at(square));
    let occupied: Bitboard = Square::ALL.into_iter().filter(|&it| piece_at(it).is_some()).collect();
    let (blockers, bits) = (occupied & magic.mask, magic.mask.len());
    page.heading("1. Keep the squares that can block")
        .text(format!(
            "{bits} squares can block a {kind} on {square}. The last square of a ray does not count, because nothing lies behind it. That leaves {} possible sets of blockers.",
            grouped(1 << bits)
        ))
        .diagrams([
            Diagram::pieces("the position", piece_at, square.into()),
            Diagram::set("mask", magic.mask),
            Diagram::set("occupied & mask", blockers),
        ]);
    let (product, index) = (blockers.bits().wrapping_mul(magic.multiplier), magic.index(occupied));
    page.heading("2. Multiply, and keep the top bits")
        .text(format!("Multiplying adds up shifted copies of the blockers. The magic number is one for which the top {bits} bits tell apart all sets with different attacks."))
        .table(["", ""], [
            ["blockers".to_owned(), hex(blockers.bits())],
            ["* magic".to_owned(), hex(magic.multiplier)],
            ["= product, in 64 bits".to_owned(), hex(product)],
            [format!(">> {} = index", magic.shift), format!("{index:0bits$b} = {index}")],
        ]);
    page.heading("3. Look the attacks up")
        .text(format!(
            "This square's part of the table starts at {}, so the attacks are entry {}. They include the first piece on each ray, of either colour; the generator removes the mover's own.",
            magic.offset,
            magic.offset as usize + index
        ))
        .diagrams([
            Diagram::set("product", Bitboard::from_bits(product)),
            Diagram::set("its top bits: the index", Bitboard::from_bits(product >> magic.shift << magic.shift)),
            Diagram::pieces("attacks", piece_at, attacks::slide(slider, square, occupied)),
        ]);
    page
}

/// Runs the same search that finds the built-in magics.
pub fn magic_search(slider: Slider, square: Square, seed: u64) -> Page {
    let (mut page, mut failures, mut first) = (Page::default(), 0, None);
    let (found, _) = Magic::find(slider, square, &mut Random::new(seed), |candidate, collision| {
        failures += 1;
        first.get_or_insert((candidate.multiplier, collision));
    });
    page.heading("Searching for a magic").text("There is no formula. The search tries random numbers with few bits set, and tests each on every set of blockers.");
    if let Some((multiplier, collision)) = first {
        let diagram = |(blockers, name): (Bitboard, &str)| {
            [
                Diagram::set(format!("blockers {name}"), blockers),
                Diagram::set(format!("attacks for {name}"), slider.walk(square, blockers)),
            ]
        };
        page.text(format!(
            "The first try, {}, fails. It sends these two sets of blockers to index {}, but they need different attacks, and an entry holds only one.",
            hex(multiplier),
            collision.index
        ));
        for case in collision.blockers.into_iter().zip(["A", "B"]) {
            page.diagrams(diagram(case));
        }
    }
    page.text(format!(
        "Try number {} succeeds: {} has no such collision among the {} sets.",
        grouped(failures + 1),
        hex(found.multiplier),
        grouped(1 << found.mask.len())
    ));
    page
}
