//! Changes one thing about the small board at a time, to find what the fault needs.

use super::case::{Case, MAX_SHRUNK};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, PieceKind, Position, Rank, Setup, Square};
use crate::debug::Query;
use crate::debug::condition::{Condition, blockers};
use crate::debug::moves::why;
use crate::debug::part::Part;
use crate::debug::routes::for_the_other_side;
use crate::reasons::Rule;

/// The kinds of so many pieces are changed.
const MAX_SWAPPED: usize = 6;

impl Case<'_, '_> {
    pub fn find_conditions(&mut self) {
        let (query, parts) = (self.query(), self.finding.parts());
        let is_about_pieces =
            parts.iter().any(|it| !matches!(it, Part::Loop | Part::Printer | Part::HashTable));
        if self.is_person()
            || !is_about_pieces
            || (self.finding.is_about_every_fen() && !self.finding.is_fen_refused())
            || self.finding.small.expected > MAX_SHRUNK / 4
        {
            return;
        }
        let position = &query.position;
        let mut conditions = Vec::new();
        if position.en_passant().is_some()
            && self.fails(query.edited(|it| it.en_passant = None), Some) == Some(false)
        {
            conditions.push(Condition::EnPassant);
        }
        for rook in position.castling_rooks() {
            let without = query.edited(|it| it.castling_rooks -= Bitboard::from(rook));
            conditions.extend(
                (self.fails(without, Some) == Some(false)).then_some(Condition::Right(rook)),
            );
        }
        conditions.extend(self.side());
        let pieces = position.occupied() - position.by_kind(PieceKind::King);
        conditions.extend(pieces.into_iter().take(MAX_SWAPPED).filter_map(|on| self.kinds(on)));
        conditions.extend(self.place());
        self.finding.conditions = conditions;
    }

    /// Whether the fault shows in this variation too. `None` if that is no test of it, because the
    /// wrong move is now right or wrong for another reason. `place` is where the squares have gone.
    fn fails(
        &mut self,
        variation: Option<Query>,
        place: impl Fn(Square) -> Option<Square>,
    ) -> Option<bool> {
        let (query, shown) = (variation.filter(|_| !(self.is_late)())?, &self.finding.shown);
        let lead = match shown.lead().filter(|_| shown.route == self.finding.small.query) {
            Some((wrong, mv)) => {
                let moved = (wrong, Uci { from: place(mv.from)?, to: place(mv.to)?, ..mv });
                let rule = |position: &Position, lead| why(position, lead).map(|it| it.rule);
                let (old, new) =
                    (rule(&shown.position(), (wrong, mv)), rule(&query.target(), moved)?);
                // Without its square or its right, a special move is illegal all the more.
                let is_ungranted = matches!(new, Rule::PawnCapture | Rule::CastlingRights);
                (old == Some(new)
                    || is_ungranted
                        && self.finding.small.query.position.occupied()
                            == query.position.occupied())
                .then_some(Some(moved))?
            }
            None => None,
        };
        let answer = self.debugger.try_compare(&query)?;
        let fails = match lead.filter(|_| answer.answer.moves.is_some()) {
            Some(lead) => answer.open_moves.each().any(|it| it == lead),
            None => answer.is_open,
        };
        self.own.extend(fails.then_some(answer.query));
        Some(fails)
    }

    /// Turning the board over changes the squares too, so the colours are also swapped in place.
    fn side(&mut self) -> Option<Condition> {
        let query = self.query();
        (!self.fails(Some(for_the_other_side(&query)), |it| Some(it.mirrored()))?).then_some(())?;
        let in_place = query.edited(|setup| {
            for on in query.position.occupied() {
                setup.set(on, setup.piece_at(on).map(|it| it.kind.of(!it.color)));
            }
            setup.side_to_move = !setup.side_to_move;
        });
        let in_place = in_place.filter(|it| has_same_rights(it, &query));
        (self.fails(in_place, Some) != Some(true))
            .then_some(Condition::Side(query.position.side_to_move()))
    }

    fn kinds(&mut self, on: Square) -> Option<Condition> {
        let query = self.query();
        let (position, piece) = (&query.position, query.position.piece_at(on)?);
        let lead = self.finding.shown.lead().filter(|it| it.1.from == on);
        // That en passant needs a pawn is no news.
        if piece.kind == PieceKind::Pawn
            && lead.is_some_and(|it| Some(it.1.to) == position.en_passant())
        {
            return None;
        }
        let (mut kinds, mut is_needed) = (Vec::new(), false);
        for &kind in &PieceKind::ALL[..5] {
            let swapped = query.edited(|it| it.set(on, Some(kind.of(piece.color))));
            let swapped = swapped.filter(|it| has_same_rights(it, &query));
            let fails = if kind == piece.kind { Some(true) } else { self.fails(swapped, Some) };
            kinds.extend((fails == Some(true)).then_some(kind));
            is_needed |= fails == Some(false);
        }
        let blocks = lead.is_none() && blockers(position).contains(on);
        is_needed.then_some(Condition::Kinds { on, kinds, blocks })
    }

    /// Moves all the pieces by a file, and by a rank.
    fn place(&mut self) -> Option<Condition> {
        let query = Some(self.query()).filter(|it| it.position.castling_rooks().is_empty())?;
        let subject = self.subject().and_then(|on| Some((query.position.piece_at(on)?, on)));
        let mut is_needed = |steps: [(i8, i8); 2]| {
            let results = steps.map(|(files, ranks)| {
                let place = |on: Square| on.offset(files, ranks);
                let moved = query.moved(|setup| shift(setup, &query.position, place), place);
                let is_whole = |it: &Query| {
                    it.position.occupied().len() == query.position.occupied().len()
                        && it.position.en_passant().is_some()
                            == query.position.en_passant().is_some()
                        && it.position.checkers().len() == query.position.checkers().len()
                };
                self.fails(moved.filter(is_whole), place)
            });
            results.contains(&Some(false)) && !results.contains(&Some(true))
        };
        // That a double push or a promotion needs its rank is no news.
        let is_special = subject.is_some_and(|(piece, on)| {
            piece.kind == PieceKind::Pawn && matches!(on.rank(), Rank::Second | Rank::Seventh)
        });
        let (file, rank) =
            (is_needed([(1, 0), (-1, 0)]), !is_special && is_needed([(0, 1), (0, -1)]));
        (file || rank).then_some(Condition::Place { subject, file, rank })
    }

    /// The piece whose pattern is wrong, or else the only one beside the kings.
    fn subject(&self) -> Option<Square> {
        use Rule::*;
        let (shown, position) = (&self.finding.shown, &self.finding.small.query.position);
        let pieces = position.occupied() - position.by_kind(PieceKind::King);
        let is_pattern = |&lead: &_| {
            let rule =
                why(position, lead).map(|it| it.rule).filter(|_| shown.route.moves.is_empty());
            matches!(
                rule,
                Some(Movement | OwnPiece | PawnPush | DoublePush | PawnCapture | Promotion)
            ) || (rule.is_some() && pieces.is_empty())
        };
        let mover = shown.lead().filter(is_pattern).map(|it| it.1.from);
        mover.or(pieces.first().filter(|_| !pieces.has_several()))
    }
}

fn has_same_rights(one: &Query, other: &Query) -> bool {
    let rights = |it: &Query| (it.position.castling_rooks(), it.position.en_passant());
    rights(one) == rights(other)
}

/// A king that would leave the board stays where it is, and a pawn that may not stand on its new
/// square becomes a knight.
fn shift(setup: &mut Setup, position: &Position, place: impl Fn(Square) -> Option<Square>) {
    position.occupied().into_iter().for_each(|on| setup.set(on, None));
    for (on, mut piece) in
        position.occupied().into_iter().filter_map(|on| Some((on, position.piece_at(on)?)))
    {
        let Some(to) = place(on).or((piece.kind == PieceKind::King).then_some(on)) else {
            continue;
        };
        if piece.kind == PieceKind::Pawn && matches!(to.rank(), Rank::First | Rank::Eighth) {
            piece.kind = PieceKind::Knight;
        }
        setup.set(to, Some(piece));
    }
    setup.en_passant = position.en_passant().and_then(place);
}
