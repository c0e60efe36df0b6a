//! Makes a failing value smaller for as long as it fails.

use super::Query;
use crate::chess::{Bitboard, PieceKind, Square};

/// Takes the first of the `smaller` candidates that `fails` too, again and again, until none does.
pub fn shrink<T, C>(
    mut value: T,
    smaller: impl Fn(&T) -> Vec<C>,
    mut fails: impl FnMut(&T, C) -> Option<T>,
) -> T {
    while let Some(next) = smaller(&value).into_iter().find_map(|it| fails(&value, it)) {
        value = next;
    }
    value
}

/// The same query with fewer pieces or fewer rights. Most pieces have no part in a fault, so all but
/// those in `focus` go first, then the others in batches, and then each by itself.
pub fn barer(query: &Query, focus: Bitboard) -> Vec<Query> {
    let position = &query.position;
    let pieces = position.occupied() - position.by_kind(PieceKind::King);
    let others: Vec<Square> = (pieces - focus).into_iter().collect();
    let sizes =
        [1, 2, 5].map(|parts| others.len().div_ceil(parts)).into_iter().filter(|&it| it > 1);
    let batches = sizes.flat_map(|size| others.chunks(size)).map(|it| it.iter().copied().collect());
    let singles = others.iter().copied().chain(pieces & focus).map(Bitboard::from);
    let without = |squares: Bitboard| {
        query.edited(|setup| squares.into_iter().for_each(|square| setup.set(square, None)))
    };
    let en_passant = position.en_passant().and_then(|_| query.edited(|it| it.en_passant = None));
    let rights = position.castling_rooks().into_iter();
    let rights =
        rights.filter_map(|rook| query.edited(|it| it.castling_rooks -= Bitboard::from(rook)));
    batches.chain(singles).filter_map(without).chain(en_passant).chain(rights).collect()
}
