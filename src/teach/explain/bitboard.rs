//! One 64-bit number as a set of squares.

use super::order::Order;
use crate::chess::{Bitboard, Direction, File, Rank, Square};
use crate::teach::page::{Diagram, Page, hex, list};

pub fn bitboard(set: Bitboard) -> Page {
    let (mut page, bits) = (Page::default(), set.bits());
    let bytes: Vec<_> = bits.to_be_bytes().iter().map(|byte| format!("{byte:08b}")).collect();
    let or_none = |square: Option<Square>| {
        square.map_or("none".to_owned(), |square| format!("{square}, bit {}", square.index()))
    };
    page.heading("The set")
        .text(format!("Each bit stands for one square: bit 0 for a1, bit 7 for h1, bit 63 for h8. Its squares: {}.", list(set)))
        .diagrams([Diagram::set("", set)])
        .table(["", ""], [
            ["hexadecimal".to_owned(), hex(bits)],
            ["decimal".to_owned(), bits.to_string()],
            ["as a signed number".to_owned(), bits.cast_signed().to_string()],
            ["binary, ranks 8 to 5".to_owned(), bytes[..4].join(" ")],
            ["binary, ranks 4 to 1".to_owned(), bytes[4..].join(" ")],
            ["population count".to_owned(), set.len().to_string()],
            ["lowest bit".to_owned(), or_none(set.first())],
            ["highest bit".to_owned(), or_none(set.last())],
        ]);
    page.heading("Other square orders")
        .text("Engines number the squares differently. These same squares are another number in each order:")
        .table(["order", "number"], Order::ALL.map(|order| [order.name(), hex(order.number(set))]))
        .text("And this same number means other squares:")
        .diagrams(Order::ALL[1..].iter().map(|order| Diagram::set(format!("if {}", order.name()), order.squares(bits))));

    page.heading("Shifts").text("A shift moves all squares at once. By 8 it moves them a rank, and what leaves the board drops out of the number.");
    page.diagrams([
        Diagram::set("the set", set),
        Diagram::set("north: << 8", set.shift(Direction::North)),
        Diagram::set("south: >> 8", set.shift(Direction::South)),
    ]);
    for (direction, name, operator, edge, bare) in [
        (Direction::East, "east", "<< 1", File::H, bits << 1),
        (Direction::West, "west", ">> 1", File::A, bits >> 1),
    ] {
        let wrapped = Bitboard::from_bits(bare) - set.shift(direction);
        let last = if edge == File::H { Rank::Eighth } else { Rank::First };
        let outcome = match wrapped.is_empty() {
            true if (set & edge).contains(Square::new(edge, last)) => {
                "Here the only such square drops out of the number".to_owned()
            }
            true => "This set has no square there".to_owned(),
            false => format!("Here that wrongly gives {}", list(wrapped)),
        };
        page.text(format!("Going {name}, a square on the {edge}-file would wrap round to the other edge. {outcome}. Masking the file out first is the cure."));
        page.diagrams([
            Diagram::set(format!("bare {operator}"), Bitboard::from_bits(bare)),
            Diagram::set(format!("mask: not the {edge}-file"), !Bitboard::from(edge)),
            Diagram::set(format!("(set & mask) {operator}"), set.shift(direction)),
        ]);
    }
    page
}
