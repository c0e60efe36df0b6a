//! Every kernel against the 0x88 generator, on any position that is accepted.
//!
//! Two bytes place each piece, so that a small change to the input is a small change to the board.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::{Board, Kernel, Laws, group_of, drop_impossible_rights};
use perftwise::{Color, PieceKind, Position, Setup, Square, Variant};

/// The 0x88 generator is slow, so each run takes a few roots and a few of their first moves.
const ROOTS: usize = 3;
const FIRST_MOVES: usize = 3;

fn position(bytes: &[u8]) -> Option<Position> {
    let (&[white, black, flags], pieces) = bytes.split_first_chunk()?;
    let square = |byte: u8| Square::ALL[usize::from(byte % 64)];
    let mut setup = Setup::default();
    (setup.variant, setup.side_to_move) = (Variant::Chess960, Color::ALL[usize::from(flags & 1)]);
    setup.en_passant = Some(square(flags >> 2));
    for &[place, what] in pieces.as_chunks().0 {
        let kind = PieceKind::ALL[usize::from(what >> 2) % 5];
        setup.set(square(place), Some(kind.of(Color::ALL[usize::from(what & 1)])));
        if kind == PieceKind::Rook && what & 2 != 0 {
            setup.castling_rooks |= square(place);
        }
    }
    setup.set(square(white), Some(PieceKind::King.of(Color::White)));
    setup.set(square(black), Some(PieceKind::King.of(Color::Black)));
    drop_impossible_rights(&mut setup);
    setup.validate().ok()
}

fn children(position: &Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|mv| position.after(mv)).collect()
}

fn few(mut all: Vec<Position>, most: usize, turn: u8) -> Vec<Position> {
    let (count, step) = (all.len(), all.len().div_ceil(most).max(1));
    all.rotate_left(usize::from(turn) % count.max(1));
    all.into_iter().step_by(step).collect()
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&turn, bytes)) = bytes.split_first() else { return };
    let Some(position) = position(bytes) else { return };
    // The position itself, or a group two plies below it, which shares its sheets.
    let mut roots = vec![position.clone()];
    if turn % 2 == 1 {
        roots = children(&position).iter().flat_map(children).collect();
        let Some(chosen) = roots.get(usize::from(turn / 2)).map(group_of) else { return };
        roots.retain(|root| group_of(root) == chosen);
    }
    let roots = few(roots, ROOTS, turn);
    let families: Vec<_> =
        roots.iter().map(|root| few(children(root), FIRST_MOVES, turn / 2)).collect();
    let slowly =
        |family: &Vec<Position>| family.iter().map(|it| Board::from(it).perft(3, &Laws)).sum();
    let expected: Vec<u64> = families.iter().map(slowly).collect();
    // Repeated, so that the lanes overflow one sheet.
    let parts: Vec<&[Position]> = families.iter().map(Vec::as_slice).collect::<Vec<_>>().repeat(6);
    for kernel in Kernel::available() {
        let counts = kernel.count_parts(&roots[0], &parts);
        assert_eq!(counts, expected.repeat(6), "{}: {position}", kernel.name());
    }
});
