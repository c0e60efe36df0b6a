//! Whether a position could arise in play, as far as material and checks tell.
//!
//! Engines size their lists and design their evasions for real games, and are not wrong to.

use super::castling::Castling;
use super::{
    Bitboard, Color, Direction, File, Piece, PieceKind, Position, Rank, Setup, Square, attacks,
};

impl Position {
    /// False if the material is impossible, or no last move explains the check.
    pub(crate) fn is_plausible(&self) -> bool {
        Color::ALL.into_iter().all(|color| self.has_possible_material(color))
            && (!self.is_check() || self.has_last_move())
    }

    /// Also false if the side to move was in check before the double push that the en-passant
    /// square tells of. Only then can taking the pushed pawn open a diagonal.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.is_plausible() && (self.en_passant().is_none() || self.has_last_move())
    }

    /// Whether a sound engine can be expected to count it: it is ordinary, or would be but for one
    /// check that no move explains. No engine minds that, and standard position 4 has one.
    pub(crate) fn is_fair(&self) -> bool {
        let is_harmless = self.en_passant().is_none() && !self.checkers().has_several();
        self.is_ordinary()
            || (is_harmless && Color::ALL.into_iter().all(|it| self.has_possible_material(it)))
    }

    fn has_last_move(&self) -> bool {
        self.earlier_setups().iter().any(|setup| setup.validate().is_ok())
    }

    /// Each piece beyond the starting set has cost a pawn.
    fn has_possible_material(&self, color: Color) -> bool {
        use PieceKind::*;
        let of = |kind| self.pieces(color, kind);
        let sets = [(of(Pawn), 0), (of(Knight), 2), (of(Rook), 2), (of(Queen), 1)];
        let bishops =
            [(of(Bishop) & Bitboard::DARK_SQUARES, 1), (of(Bishop) - Bitboard::DARK_SQUARES, 1)];
        sets.iter()
            .chain(&bishops)
            .map(|(set, given)| set.len().saturating_sub(*given))
            .sum::<usize>()
            <= 8
    }

    /// The board with each possible last move taken back. In a valid one, there is no check yet.
    fn earlier_setups(&self) -> Vec<Setup> {
        let (mover, empty) = (!self.side_to_move(), !self.occupied());
        let (back, pawn) = (Direction::forward(!mover), PieceKind::Pawn.of(mover));
        let mut now = self.to_setup();
        (now.side_to_move, now.castling_rooks, now.en_passant) = (mover, Bitboard::EMPTY, None);
        let mut earlier = Vec::new();
        let mut take_back = |changes: &[(Square, Option<Piece>)]| {
            let mut setup = now.clone();
            changes.iter().for_each(|&(square, piece)| setup.set(square, piece));
            earlier.push(setup);
        };
        if let Some(skipped) = self.en_passant() {
            take_back(&[
                (skipped.plus(-back.step()), None),
                (skipped.plus(back.step()), Some(pawn)),
            ]);
            return earlier;
        }
        // Any captured piece would do. All that matters is that it stood in the way.
        let victim = Some(PieceKind::Knight.of(!mover));
        for to in self.by_color(mover) {
            let piece = self.kind_at(to).of(mover);
            if piece != pawn {
                for from in attacks::of(piece, to, !empty) & empty {
                    take_back(&[(from, Some(piece)), (to, victim)]);
                }
            }
            let promoted =
                piece.kind != PieceKind::King && to.rank() == Rank::Eighth.relative_to(mover);
            if piece == pawn || promoted {
                let behind = Bitboard::from(to).shift(back);
                let start = (behind & empty).shift(back) & Rank::Second.relative_to(mover);
                for from in (behind | start) & empty {
                    take_back(&[(from, Some(pawn)), (to, None)]);
                }
                for from in behind.beside() & empty {
                    take_back(&[(from, Some(pawn)), (to, victim)]);
                    if to.rank() == Rank::Sixth.relative_to(mover) && behind.intersects(empty) {
                        let passed = (to.plus(back.step()), Some(PieceKind::Pawn.of(!mover)));
                        take_back(&[(from, Some(pawn)), (to, None), passed]);
                    }
                }
            }
        }
        for corner in [File::A, File::H] {
            let home = |file| Square::new(file, Rank::First.relative_to(mover));
            let Castling { king, rook, king_to, rook_to } =
                Castling::new(home(File::E), home(corner));
            if self.king(mover) == king_to && self.pieces(mover, PieceKind::Rook).contains(rook_to)
            {
                let [king_piece, rook_piece] =
                    [king_to, rook_to].map(|square| self.piece_at(square));
                take_back(&[
                    (king_to, None),
                    (rook_to, None),
                    (king, king_piece),
                    (rook, rook_piece),
                ]);
            }
        }
        earlier
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::random::Random;
    use crate::chess::{Position, Variant, sample};

    #[test]
    fn whatever_a_game_reaches_is_ordinary() {
        let mut random = Random::new(1);
        for variant in [Variant::Standard, Variant::Chess960].repeat(600) {
            let position = sample::from_play(&mut random, variant);
            for mv in position.legal_moves() {
                assert!(position.after(mv).is_ordinary(), "{mv} in {position}");
            }
        }
    }

    #[test]
    fn impossible_checks_and_material_are_not() {
        for fen in [
            "B6b/8/8/8/2K5/5k2/8/b6B b - -",
            "8/8/8/1k6/3Pp3/8/8/4KQ2 b - d3",
            "1rrrrrk1/1PPPPPPP/8/8/8/8/8/6K1 b - -",
            "8/5bk1/8/2Pp4/8/1K6/8/8 w - d6",
            "4k3/8/3N1N2/8/8/8/8/4K3 b - -",
            "4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -",
        ] {
            assert!(!fen.parse::<Position>().unwrap().is_fair(), "{fen}");
        }
    }

    #[test]
    fn the_standard_positions_are_fair() {
        for (name, fen) in crate::chess::start::STANDARD_SIX {
            assert!(fen.parse::<Position>().unwrap().is_fair(), "{name}");
        }
    }
}
