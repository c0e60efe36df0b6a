//! The legal move generator.
//!
//! It works on whole sets of destinations and hands them to a [`Sink`], which may count them, list
//! them or explain them. Every move that it hands over is legal.

use super::castling::Castling;
use super::magic::Slider;
use super::moves::MoveKind;
use super::sink::{Count, EachMove, PawnMoves, Sink};
use super::threats::Threats;
use super::{
    Bitboard, Color, Direction, Move, MoveList, PieceKind, Position, Rank, Square, attacks,
};

impl Position {
    /// The legal moves, in no promised order.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.generate(&mut EachMove(
            #[inline(always)]
            |mv| moves.push(mv),
        ));
        moves
    }

    /// The number of legal moves. This is much faster than listing them.
    pub fn count_moves(&self) -> usize {
        let mut count = Count(0);
        self.generate(&mut count);
        count.0
    }

    /// Hands every legal move to `sink`.
    #[inline(always)]
    pub(crate) fn generate(&self, sink: &mut impl Sink) {
        // Each arm becomes its own copy of the generator, with the pawns' direction a constant.
        match self.side_to_move {
            Color::White => self.generate_as(Color::White, sink),
            Color::Black => self.generate_as(Color::Black, sink),
        }
    }

    /// [`Position::generate`] for callers who know whose turn it is.
    #[inline(always)]
    pub(crate) fn generate_as(&self, us: Color, sink: &mut impl Sink) {
        let threats = self.threats(us);
        self.king_moves(us, sink);
        if threats.checkers.has_several() {
            return; // No other move answers two checks.
        }
        self.pawn_moves(us, threats, sink);
        for mv in self.en_passant_moves(us) {
            sink.special_move(mv);
        }

        let (king, occupied) = (self.king(us), self.occupied());
        let allowed = threats.check_mask - self.by_color(us);
        // A pinned knight cannot stay on the line of its pin, so it never moves.
        for from in self.pieces(us, PieceKind::Knight) - threats.pinned {
            sink.piece_moves(PieceKind::Knight, from, attacks::knight(from) & allowed);
        }
        unrolled!(for kind in [PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen] {
            for from in self.pieces(us, kind) {
                let mut targets = attacks::of(kind.of(us), from, occupied) & allowed;
                if threats.pinned.contains(from) {
                    targets &= attacks::line(king, from);
                }
                sink.piece_moves(kind, from, targets);
            }
        });
    }

    #[inline(always)]
    fn king_moves(&self, us: Color, sink: &mut impl Sink) {
        let king = self.king(us);
        let steps = attacks::king(king) - self.by_color(us);
        let rooks = self.castling_rooks & self.by_color(us);
        // Finding the attacked squares is the dearest step, and a boxed-in king can skip it.
        // In Chess960 such a king may still castle, with a rook that stands next to it.
        if steps.is_empty() && !rooks.intersects(attacks::king(king)) {
            return;
        }
        let danger = self.king_danger(us);
        sink.piece_moves(PieceKind::King, king, steps - danger);

        for rook in rooks {
            let castling = Castling::new(king, rook);
            if !castling.must_be_empty().intersects(self.occupied())
                && !castling.king_walk().intersects(danger)
                && !self.is_shielded_by_rook(us, castling)
            {
                sink.special_move(Move::castle(castling, self.variant));
            }
        }
    }

    /// Whether the king's destination looks safe only because the castling rook has not yet left.
    /// This happens in Chess960 alone:
    ///
    /// ```text
    /// r R . . K . . .   ->   r . K R . . . .
    /// ```
    #[inline(always)]
    fn is_shielded_by_rook(&self, us: Color, castling: Castling) -> bool {
        attacks::rook(castling.king_to, self.occupied() - castling.rook)
            .intersects(self.sliders(!us, Slider::Rook))
    }

    /// All pawns move at once: one shift of the bitboard for each way to move.
    #[inline(always)]
    fn pawn_moves(&self, us: Color, threats: Threats, sink: &mut impl Sink) {
        let (king, pawns) = (self.king(us), self.pieces(us, PieceKind::Pawn));
        // A pinned pawn may still move along the line that it shares with its king.
        let stepped = |direction: Direction| {
            let line = attacks::ray(king, direction) | attacks::ray(king, direction.opposite());
            (pawns - (threats.pinned - line)).shift(direction)
        };
        let forward = Direction::forward(us);
        let [west, east] = Direction::pawn_captures(us);
        let pushed = stepped(forward) - self.occupied();
        let pushed_twice = (pushed & Rank::Third.relative_to(us)).shift(forward) - self.occupied();
        sink.pawn_moves(PawnMoves {
            color: us,
            pushes: pushed & threats.check_mask,
            double_pushes: pushed_twice & threats.check_mask,
            west_captures: stepped(west) & self.by_color(!us) & threats.check_mask,
            east_captures: stepped(east) & self.by_color(!us) & threats.check_mask,
        });
    }

    /// The legal captures en passant: none, one or two.
    ///
    /// This move empties two squares, so the pins and the check mask do not cover it. Here neither
    /// pawn is pinned, yet the capture exposes the king:
    ///
    /// ```text
    /// 6  . . . . x . . .
    /// 5  r . . P p . . K
    /// ```
    ///
    /// It is rare enough to be tested the plain way, on the board as it would be afterwards.
    #[inline(always)]
    pub(crate) fn en_passant_moves(&self, us: Color) -> impl Iterator<Item = Move> {
        let (mut target, mut capturers) = (Square::A1, Bitboard::EMPTY);
        // A loop, because `filter` is not always inlined, and a call here slows the whole generator.
        if let Some(skipped) = self.en_passant {
            target = skipped;
            for from in attacks::pawn(!us, target) & self.pieces(us, PieceKind::Pawn) {
                let victim = Square::new(target.file(), from.rank());
                let occupied = (self.occupied() - from - victim) | target;
                if (self.attackers_through(self.king(us), !us, occupied) - victim).is_empty() {
                    capturers |= from;
                }
            }
        }
        capturers
            .into_iter()
            .map(move |from| Move::new(PieceKind::Pawn, from, target, MoveKind::EnPassant))
    }
}
