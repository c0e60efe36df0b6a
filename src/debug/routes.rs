//! Other ways to reach a position, so that a fault can be told from the way that led to it.

use super::Query;
use crate::chess::text::Uci;
use crate::chess::{
    Bitboard, Color, Direction, File, Move, PieceKind, Position, Rank, Square, Variant, attacks,
};

/// Positions one quiet move earlier, each with that move.
pub fn predecessors(position: &Position) -> impl Iterator<Item = (Position, Move)> {
    position
        .by_color(!position.side_to_move())
        .into_iter()
        .filter_map(|to| arrivals(position, to).next())
}

/// Those in which the piece on this square has yet to come there.
fn arrivals(position: &Position, to: Square) -> impl Iterator<Item = (Position, Move)> {
    let piece = position.kind_at(to).of(!position.side_to_move());
    let origins = match piece.kind {
        PieceKind::Pawn => attacks::ray(to, Direction::forward(!piece.color)),
        _ => attacks::of(piece, to, position.occupied()),
    };
    (origins - position.occupied())
        .into_iter()
        .filter_map(move |from| retract(position, from, to, false))
}

/// The position before a quiet move between these squares, which may have been a promotion.
fn retract(
    position: &Position,
    from: Square,
    to: Square,
    promotes: bool,
) -> Option<(Position, Move)> {
    let (mut setup, mover, kind) =
        (position.to_setup(), !position.side_to_move(), position.kind_at(to));
    setup.set(from, Some(if promotes { PieceKind::Pawn } else { kind }.of(mover)));
    setup.set(to, None);
    (setup.side_to_move, setup.en_passant, setup.halfmove_clock) = (mover, None, 0);
    let parent = setup.validate().ok().filter(Position::is_fair)?;
    let mv = Uci { from, to, promotion: promotes.then_some(kind) }.find(&parent)?;
    is_same(&parent.after(mv), position).then_some((parent, mv))
}

/// The same query, begun one move earlier.
fn earlier(query: &Query, (parent, mv): (Position, Move)) -> Query {
    Query::new(&parent, &[&[mv], &query.moves[..]].concat(), query.depth)
}

/// The query, or else the same begun one move earlier, so that this side has made the last move.
fn with_last_move_by(query: &Query, color: Color) -> Vec<Query> {
    if query.position.side_to_move() != color {
        return vec![query.clone()];
    }
    predecessors(&query.position).map(|it| earlier(query, it)).collect()
}

/// The same query from an earlier FEN, in which the piece on this square stands elsewhere.
pub fn arriving(query: &Query, on: Square) -> Option<Query> {
    let mut later = with_last_move_by(query, query.position.piece_at(on)?.color).into_iter();
    later.find_map(|it| Some(earlier(&it, arrivals(&it.position, on).next()?)))
}

/// The same for as many of these pieces as can come by a move.
pub fn all_arriving(query: &Query, pieces: Bitboard) -> Query {
    let has_come = |route: &Query, on| route.position.piece_at(on) != query.position.piece_at(on);
    // A check or an en-passant square fixes the last move, so some pieces need a second round.
    let squares = pieces.into_iter().chain(pieces);
    squares.fold(query.clone(), |route, on| {
        if has_come(&route, on) { route } else { arriving(&route, on).unwrap_or(route) }
    })
}

/// The same query from an earlier FEN, in which the piece on this square is still a pawn. It takes
/// at most so many `steps` after its promotion.
pub fn promoting(query: &Query, on: Square, steps: u32) -> Option<Query> {
    let color = query.position.piece_at(on)?.color;
    with_last_move_by(query, color).iter().take(2).find_map(|later| {
        let behind = on.offset(0, if color == Color::White { -1 } else { 1 });
        let behind = behind.filter(|&it| later.position.piece_at(it).is_none());
        let born = behind.and_then(|from| retract(&later.position, from, on, true));
        born.map(|it| earlier(later, it)).or_else(|| {
            let mut ways = arrivals(&later.position, on).filter(|_| steps > 0);
            ways.find_map(|(parent, mv)| {
                promoting(&earlier(later, (parent, mv)), mv.from(), steps - 1)
            })
        })
    })
}

/// The same board with every castling right that it could have, and then moves out and back that
/// lose the rights which the position lacks.
pub fn losing_rights(position: &Position) -> Option<Query> {
    let mut setup = position.to_setup();
    let homes = Bitboard::from(Rank::First) | Rank::Eighth;
    setup.castling_rooks = (Bitboard::from(File::A) | File::H) & homes;
    setup.drop_impossible_rights();
    let root = setup.validate().ok().filter(|_| position.variant() == Variant::Standard)?;
    let (mut query, wanted) = (Query::by_fen(&root, 1), position.castling_rooks());
    while query.target().castling_rooks() != wanted {
        let now = query.target();
        let is_progress =
            |after: Bitboard| after != now.castling_rooks() && after & wanted == wanted;
        let round_trip = |first: Move, second: Move| {
            let mut trip = Query::new(&now, &[first, second], 1);
            for mv in [first, second] {
                let back = Uci { from: mv.to(), to: mv.from(), promotion: None };
                trip = trip.then(back.find(&trip.target())?, 1);
            }
            let end = trip.target();
            (end.changed_squares(&now).is_empty() && is_progress(end.castling_rooks()))
                .then_some(trip)
        };
        let trip = now.legal_moves().into_iter().find_map(|first| {
            now.after(first).legal_moves().into_iter().find_map(|second| round_trip(first, second))
        });
        query.moves.extend(trip?.moves);
    }
    (!query.moves.is_empty() && is_same(&query.target(), position)).then_some(query)
}

/// The same query with the colours swapped, and the board turned over to match.
pub fn for_the_other_side(query: &Query) -> Query {
    let root = query.position.mirrored();
    let texts =
        query.move_texts().map(|it| Uci { from: it.from.mirrored(), to: it.to.mirrored(), ..it });
    Query::of_line(&root, &texts.map(|it| format!("{it} ")).collect::<String>(), query.depth)
}

/// But for the counters.
fn is_same(a: &Position, b: &Position) -> bool {
    let rights = |it: &Position| (it.side_to_move(), it.castling_rooks(), it.en_passant());
    a.changed_squares(b).is_empty() && rights(a) == rights(b)
}
