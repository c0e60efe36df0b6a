//! Fills a sheet: first with the positions after the first moves, then with the follow-ups.

use super::follow_ups::{CASTLING, Touched};
use super::lanes::{Isa, Lanes};
use super::sheet::{FollowUps, Outline, Sheet};
use super::sideways::Sideways;
use crate::chess::castling::Castling;
use crate::chess::magic::Slider;
use crate::chess::{Bitboard, PieceKind, Position};

/// A first move, and where its lanes begin on the sheet.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    /// Which count it adds to.
    pub part: usize,
    /// The position after it.
    pub position: &'a Position,
    pub start: usize,
    pub touched: Touched,
}

impl<I: Isa> Sheet<I> {
    /// Sets up the position of each stretch in its lanes.
    ///
    /// Neighbours differ in few pieces, so only a piece that comes or goes is touched: it is
    /// switched from that lane onwards.
    ///
    /// ```text
    /// first move     a3    e4    h3
    /// pawn on e2     x x x . . . x x x x     switched at a3, at e4 and at h3
    /// ```
    #[inline(always)]
    pub fn stand(&mut self, stretches: &[Stretch]) {
        self.clear();
        let (us, mut onwards) = (self.root.side_to_move(), !self.isa.none());
        let mut outline = Outline { solid: Bitboard::FULL, ..Outline::default() };
        let (mut ours, mut theirs) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let (mut previous, mut word) = (stretches[0].position, 0);
        for &Stretch { position, start, .. } in stretches {
            while word < start / 64 {
                *onwards.word(word) = 0;
                word += 1;
            }
            *onwards.word(word) = !0 << (start % 64);

            let kept = ours - previous.changed_squares(position);
            for (holder, squares) in [(previous, ours), (position, position.by_color(us))] {
                for square in squares - kept {
                    let (kind, cell) = (holder.kind_at(square), &mut self[square]);
                    cell.leader[kind.index()] ^= onwards;
                    cell.empty ^= onwards;
                }
            }
            for square in theirs ^ position.by_color(!us) {
                self[square].replier ^= onwards;
                self[square].empty ^= onwards;
            }
            (previous, ours, theirs) = (position, position.by_color(us), position.by_color(!us));
            for kind in PieceKind::ALL {
                outline.leader[kind.index()] |= position.pieces(us, kind);
            }
            outline.solid &= position.occupied();
            outline.contested |= !theirs;
        }
        outline.standing = outline.any_leader();
        for slider in Slider::ALL {
            outline.leader[slider.kind().index()] |= outline.kind(PieceKind::Queen);
            for square in outline.kind(PieceKind::Queen) {
                let cell = &mut self[square];
                cell.leader[slider.kind().index()] |= cell.kind(PieceKind::Queen);
            }
        }
        self.outline = outline;
    }

    /// Plays the follow-up of each lane, and notes what it asks of the reply.
    #[inline(always)]
    pub fn follow(&mut self, stretches: &[Stretch], moves: &Sideways<I::Lanes>) {
        let (mut landings, mut castling_rooks) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
        let mut origins = Bitboard::EMPTY;
        for Stretch { touched, .. } in stretches {
            for kind in PieceKind::ALL {
                landings[kind.index()] |= touched.landings[kind.index()];
            }
            castling_rooks |= touched.castling_rooks;
            self.outline.solid -= touched.origins;
            origins |= touched.origins;
            self.outline.double_pushed |= touched.double_pushed;
            self.outline.en_passant_victims |= touched.en_passant_victims;
        }
        self.mark_squares(moves, landings.iter().fold(origins, |all, &it| all | it));
        let kings = self.outline.kind(PieceKind::King);

        use PieceKind::*;
        unrolled!(for kind in [Pawn, Knight, Bishop, Rook, Queen, King] {
            let (mut lands, mut squares) = (moves.pieces[kind.index() + 1], landings[kind.index()]);
            if matches!(kind, Bishop | Rook) {
                lands |= moves.pieces[Queen.index() + 1];
                squares |= landings[Queen.index()];
            }
            self.outline.contested |= squares;
            self.outline.leader[kind.index()] |= squares;
            for square in self.outline.kind(kind) {
                let cell = &mut self[square];
                let stays = cell.kind(kind) & !(cell.needed | cell.landing);
                cell.leader[kind.index()] = stays | (cell.landing & lands);
            }
        });
        for rook in castling_rooks {
            for king in (kings & rook.rank()) - rook {
                let lanes = self.follow_ups.castle & moves.from.at(king) & moves.to.at(rook);
                if !lanes.is_empty() {
                    self.castle(Castling::new(king, rook), lanes);
                }
            }
        }
        self.outline.guarded |= self.outline.kind(King);
        for square in self.outline.kind(King) {
            let cell = &mut self[square];
            cell.guarded |= cell.kind(King);
        }
    }

    /// Marks where each follow-up other than castling starts, passes and lands.
    ///
    /// A move's two ends lie on one line. So a walk along that line is on the move's path if it has
    /// met an odd number of ends:
    ///
    /// ```text
    ///             a1 b1 c1 d1 e1 f1
    /// ends        .  x  .  .  x  .      Rb1-e1, or Re1-b1
    /// odd so far  .  .  x  x  x  .
    /// ```
    ///
    /// A piece could also stop on any square that it passes, so only the `touched` ones are walked.
    #[inline(always)]
    fn mark_squares(&mut self, moves: &Sideways<I::Lanes>, touched: Bitboard) {
        let (none, castle) = (self.isa.none(), moves.pieces[CASTLING]);
        let plain = !(moves.pieces[0] | castle);
        let (push, pawn_capture) = (moves.pawn & moves.along_file, moves.pawn & !moves.along_file);
        let knight = moves.pieces[PieceKind::Knight.index() + 1];
        let slanted = !(knight | moves.along_rank | moves.along_file);
        let (rising, falling) = (slanted & moves.rising, slanted & !moves.rising);

        let (mut awaits_departure, mut awaits_arrival) = (none, none);
        // For each line, the lanes that are on their way along it. A move leaves its line as it
        // found it, so two diagonals that share no square can share an entry.
        let mut on_rank = none;
        let (mut on_file, mut on_rising, mut on_falling) = ([none; 8], [none; 8], [none; 8]);
        for square in !touched {
            let cell = &mut self[square];
            (cell.needed, cell.landing) = (none, none);
        }
        for square in touched {
            let (file, rank) = (square.index() % 8, square.index() / 8);
            let (from, to) = (moves.from.at(square) & plain, moves.to.at(square) & plain);
            let mut passes = none;
            unrolled!(for line in [
                (&mut on_rank, moves.along_rank),
                (&mut on_file[file], moves.along_file),
                (&mut on_rising[(8 + file - rank) % 8], rising),
                (&mut on_falling[(file + rank) % 8], falling)
            ] {
                let (odd, along) = line;
                passes |= *odd;
                *odd ^= (from | to) & along;
            });
            let cell = &mut self[square];
            (cell.needed, cell.landing) = (from | (passes & !to) | (to & push), to);
            awaits_departure |= cell.needed & cell.replier;
            awaits_arrival |= to & !cell.replier & (pawn_capture | !cell.empty);
            cell.empty = (cell.empty | from) & !to;
            cell.replier &= !to;
        }
        let (en_passant, double_push) = (moves.en_passant, push & moves.even_ranks);
        self.follow_ups = FollowUps {
            awaits_departure,
            awaits_arrival,
            pawn_capture,
            en_passant,
            double_push,
            castle,
        };
    }

    #[inline(always)]
    fn castle(&mut self, castling: Castling, lanes: I::Lanes) {
        let Castling { king, rook, king_to, rook_to } = castling;
        for square in castling.must_be_empty() | king | rook {
            self.follow_ups.awaits_departure |= lanes & self[square].replier;
            self[square].needed |= lanes;
        }
        for (kind, from) in [(PieceKind::King, king), (PieceKind::Rook, rook)] {
            self[from].leader[kind.index()] &= !lanes;
            self[from].empty |= lanes;
            self.outline.solid -= from;
        }
        for (kind, to) in [(PieceKind::King, king_to), (PieceKind::Rook, rook_to)] {
            let cell = &mut self[to];
            cell.leader[kind.index()] |= lanes;
            cell.landing |= lanes;
            (cell.empty, cell.replier) = (cell.empty & !lanes, cell.replier & !lanes);
            self.outline.leader[kind.index()] |= to;
            self.outline.contested |= to;
        }
        for square in castling.king_walk() {
            self[square].guarded |= lanes;
        }
        self.outline.guarded |= castling.king_walk();
        self.outline.castled_rooks |= rook_to;
    }
}
