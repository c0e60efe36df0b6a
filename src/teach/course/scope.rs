//! Which moves and boards are a lesson's business, given the lessons that have passed.

use super::{Checklist, Lesson};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Piece, PieceKind, Position, Square, Variant, attacks};
use crate::mailbox::{Board, Laws};
use crate::reasons::{Rule, why_illegal};

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub lesson: Lesson,
    pub checklist: &'a Checklist,
}

impl Scope<'_> {
    /// The kinds of piece that may stand on its boards, beside the kings.
    pub fn kinds(self) -> Vec<PieceKind> {
        let all = || PieceKind::ALL.into_iter().filter(|&kind| kind != PieceKind::King);
        let is_fit = |kind| self.checklist.knows(kind) || Lesson::of_kind(kind) == self.lesson;
        let fit: Vec<_> = all().filter(|&kind| is_fit(kind)).collect();
        // A king needs something to be blocked by and to capture, if only a piece that cannot move.
        match self.lesson {
            Lesson::King if fit.is_empty() => {
                all().filter(|&kind| !self.checklist.has_failed(Lesson::of_kind(kind))).collect()
            }
            _ => fit,
        }
    }

    /// The mover's pieces that the lesson is about, or for a special move, cannot do without.
    pub fn subjects(self, position: &Position) -> Bitboard {
        let is_subject = |&kind: &PieceKind| match self.lesson {
            Lesson::Castling => kind == PieceKind::Rook,
            Lesson::EnPassant | Lesson::Promotion => kind == PieceKind::Pawn,
            lesson => Lesson::of_kind(kind) == lesson,
        };
        let kinds = PieceKind::ALL.into_iter().filter(is_subject);
        kinds.fold(Bitboard::EMPTY, |all, kind| all | position.by_kind(kind))
    }

    /// Whether the other rules cannot matter on this board.
    pub fn suits(self, position: &Position) -> bool {
        let us = position.side_to_move();
        let allowed = self.kinds().into_iter().chain([PieceKind::King]);
        let allowed = allowed.fold(Bitboard::EMPTY, |all, kind| all | position.by_kind(kind));
        let needed = match self.lesson {
            Lesson::EnPassant => self.subjects(position),
            _ => self.subjects(position) & position.by_color(us),
        };
        let moves = pseudo_legal(position);
        let has = |lesson| moves.iter().any(|&mv| Lesson::of_move(position, mv) == Some(lesson));
        let king = position.king(us);
        let ends = castlings(position).filter(|_| self.lesson == Lesson::Castling).map(|mv| mv.to);
        let zone = attacks::king(king) | ends.collect::<Bitboard>();
        let is_apart = !zone.intersects(attacks::king(position.king(!us)));
        let is_calm = match self.lesson {
            Lesson::Legality => true,
            Lesson::King => !is_loosely_attacked(position, king, position.by_color(!us)),
            Lesson::Promotion if promotes_at_own_king(position, &moves) => false,
            Lesson::Knight | Lesson::Sliders | Lesson::Pawns => {
                is_apart && !is_loosely_attacked(position, king, position.occupied() - king)
            }
            _ if self.checklist.has_passed(Lesson::Legality) => {
                is_apart || self.checklist.has_passed(Lesson::King)
            }
            _ => is_apart && self.has_no_checks_at_stake(position),
        };
        position.variant() == Variant::Standard
            && (position.occupied() - allowed - needed).is_empty()
            && (self.lesson == Lesson::Castling || position.castling_rooks().is_empty())
            && (self.lesson == Lesson::EnPassant || position.en_passant().is_none())
            && (self.lesson == Lesson::Promotion || !has(Lesson::Promotion))
            && is_calm
            && position.is_fair()
    }

    /// For a special move, which may be written before any test for check, or beside a faulty one.
    fn has_no_checks_at_stake(self, position: &Position) -> bool {
        let is_faulty = self.checklist.has_failed(Lesson::Legality);
        let us = position.side_to_move();
        let is_safe = |mv: Uci| match why_illegal(position, mv) {
            Some(reason) => !is_about_check(reason.rule),
            None if is_faulty && self.lesson == Lesson::Castling => {
                position.by_color(!us).len() == 1 && !is_near_check(position, mv)
            }
            None => !(is_faulty && is_near_check(position, mv)),
        };
        let mut moves = pseudo_legal(position).into_iter().chain(castlings(position));
        moves.all(|mv| Lesson::of_move(position, mv) != Some(self.lesson) || is_safe(mv))
    }

    /// Whether it is for this lesson to say if a generator may list this move.
    pub fn looks_at(self, position: &Position, mv: Uci) -> bool {
        let owner = Lesson::of_move(position, mv);
        let follows_pattern = || why_illegal(position, mv).is_none_or(|it| is_about_check(it.rule));
        match self.lesson {
            Lesson::Legality => {
                owner.is_some_and(|it| it.is_about_pieces() && self.checklist.has_passed(it))
                    && follows_pattern()
            }
            lesson if lesson.is_about_pieces() => {
                owner.is_none_or(|it| it == lesson)
                    && !(follows_pattern() && is_near_check(position, mv))
            }
            lesson => owner == Some(lesson),
        }
    }
}

/// The moves that follow their piece's pattern, whatever they do to the king.
pub fn pseudo_legal(position: &Position) -> Vec<Uci> {
    let moves = Board::from(position).pseudo_legal_moves(&Laws);
    moves.iter().map(|mv| mv.to_uci(Variant::Standard)).collect()
}

/// Whether a new piece of the wrong colour would give check, where the rules do not force it there.
fn promotes_at_own_king(position: &Position, moves: &[Uci]) -> bool {
    let us = position.side_to_move();
    let aims = |mv: &Uci| {
        mv.promotion.is_some_and(|kind| might_attack(kind.of(us), mv.to, position.king(us)))
    };
    !position.is_check() && position.pinned(us).is_empty() && moves.iter().any(aims)
}

/// Kingside and queenside, possible or not, if the king is at home.
pub fn castlings(position: &Position) -> impl Iterator<Item = Uci> {
    let from = position.king(position.side_to_move());
    let moves = [2, -2].into_iter().filter_map(move |files| from.offset(files, 0));
    let moves = moves.map(move |to| Uci { from, to, promotion: None });
    moves.filter(|&mv| Lesson::of_move(position, mv) == Some(Lesson::Castling))
}

pub fn is_about_check(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, EnPassantPin | Pin | Check | DoubleCheck | KingSafety | KingsApart)
        || matches!(rule, CastlingOutOfCheck | CastlingThroughCheck | CastlingIntoCheck)
}

/// Whether a faulty test for check might have a say in this move. Such a test may see through
/// pieces, mix up the colours or the rays of rook and bishop, or look at the wrong king.
fn is_near_check(position: &Position, mv: Uci) -> bool {
    let (us, kind) = (position.side_to_move(), position.kind_at(mv.from));
    let king = if kind == PieceKind::King { mv.to } else { position.king(us) };
    let moved = mv.promotion.unwrap_or(kind).of(us);
    let reaches = |king: Square| match moved.kind {
        PieceKind::King => false,
        PieceKind::Knight | PieceKind::Pawn => might_attack(moved, mv.to, king),
        _ => attacks::of(moved, mv.to, position.occupied() - mv.from).contains(king),
    };
    let (enemies, lesson) = (position.by_color(!us) - mv.to, Lesson::of_move(position, mv));
    let sliders = position.by_kind(PieceKind::Rook) | position.by_kind(PieceKind::Bishop);
    // The other pieces need crowded boards, so their lessons tell mixed-up rays by moving the king.
    let is_crowded = matches!(lesson, Some(Lesson::Knight | Lesson::Sliders | Lesson::Pawns));
    let friends = position.by_color(us) - mv.from;
    is_loosely_attacked(position, king, enemies)
        || (lesson == Some(Lesson::King) && is_loosely_attacked(position, king, friends))
        || (!is_crowded && attacks::queen(king, Bitboard::EMPTY).intersects(enemies & sliders))
        || reaches(king)
        || reaches(position.king(!us))
        || mv.find(position).is_some_and(|mv| position.gives_check(mv))
}

fn is_loosely_attacked(position: &Position, target: Square, by: Bitboard) -> bool {
    let attacks = |from| position.piece_at(from).is_some_and(|it| might_attack(it, from, target));
    by.into_iter().any(attacks)
}

/// Whether a test might think so that sees through pieces, wraps round the edges, or takes any
/// step of a pawn of either colour for an attack.
pub fn might_attack(piece: Piece, from: Square, target: Square) -> bool {
    let distance = from.index().abs_diff(target.index());
    match piece.kind {
        PieceKind::Knight => [6, 10, 15, 17].contains(&distance),
        PieceKind::King => [1, 7, 8, 9].contains(&distance),
        PieceKind::Pawn => [7, 8, 9, 16].contains(&distance),
        _ => attacks::of(piece, from, Bitboard::EMPTY).contains(target),
    }
}
