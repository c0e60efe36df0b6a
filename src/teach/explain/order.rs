//! The ways in which engines number the squares.

use crate::chess::{Bitboard, Direction, File, Square};

/// Each is named after the corner that has bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub first: Square,
}

impl Order {
    pub const OURS: Order = Order { first: Square::A1 };
    pub const ALL: [Order; 4] = [
        Order::OURS,
        Order { first: Square::A8 },
        Order { first: Square::H1 },
        Order { first: Square::H8 },
    ];

    pub fn name(self) -> String {
        format!("{} is bit 0{}", self.first, if self == Order::OURS { " (ours)" } else { "" })
    }

    /// XOR with 7 mirrors the files, and with 56 the ranks.
    pub fn bit(self, square: Square) -> usize {
        square.index() ^ self.first.index()
    }

    pub fn number(self, set: Bitboard) -> u64 {
        set.into_iter().map(|square| 1 << self.bit(square)).sum()
    }

    pub fn squares(self, number: u64) -> Bitboard {
        Square::ALL.into_iter().filter(|&square| number >> self.bit(square) & 1 == 1).collect()
    }

    /// One step as an engine with this order takes it, and the code for that. Without the mask, a
    /// square on the edge wraps round.
    pub fn shift(self, set: Bitboard, direction: Direction, is_masked: bool) -> (Bitboard, String) {
        let (files, ranks) = direction.offset();
        let to = Square::D4.offset(files, ranks).expect("a neighbour of d4");
        let step = self.bit(to) as i32 - self.bit(Square::D4) as i32;
        let edge = (is_masked && files != 0).then_some(if files > 0 { File::H } else { File::A });
        let (number, operand) = match edge {
            Some(edge) => (self.number(set - edge), format!("(set & ~FILE_{edge:?})")),
            None => (self.number(set), "set".to_owned()),
        };
        match step > 0 {
            true => (self.squares(number << step), format!("{operand} << {step}")),
            false => (self.squares(number >> -step), format!("{operand} >> {}", -step)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;

    #[test]
    fn a_masked_shift_moves_each_square_one_step_in_every_order() {
        let mut random = Random::new(1);
        for (order, direction) in
            Order::ALL.into_iter().flat_map(|it| Direction::ALL.map(|to| (it, to)))
        {
            let (set, (files, ranks)) = (Bitboard::from_bits(random.bits()), direction.offset());
            let stepped: Bitboard =
                set.into_iter().filter_map(|it| it.offset(files, ranks)).collect();
            assert_eq!(order.shift(set, direction, true).0, stepped);
            assert_eq!(order.squares(order.number(set)), set);
        }
    }

    #[test]
    fn a_bare_shift_wraps_as_the_order_has_it() {
        let east = |order: Order| order.shift(Square::H4.into(), Direction::East, false);
        let wraps =
            [(Square::A5, "<<"), (Square::A3, "<<"), (Square::A3, ">>"), (Square::A5, ">>")];
        assert_eq!(
            Order::ALL.map(east),
            wraps.map(|(to, sign)| (to.into(), format!("set {sign} 1")))
        );
        let north_east = Order::ALL[1].shift(Bitboard::EMPTY, Direction::NorthEast, true);
        assert_eq!(north_east.1, "(set & ~FILE_H) >> 7");
    }
}
