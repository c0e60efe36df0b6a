//! Every kernel and the frontier against the 0x88 generator, on any position that is accepted.
//!
//! Two bytes place each piece, so that a small change to the input is a small change to the board.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::{
    Column, Counter, Frontier, Kernel, Method, Monitor, Settings, Stats, Store, Workers,
    drop_impossible_rights, group_of, pack,
};
use perftwise::{Color, PieceKind, Position, Setup, Square, Variant};
use std::collections::HashSet;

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

/// The sum of paths times perft, by the 0x88 generator.
fn slowly(positions: &[Position], paths: &[u128], depth: u32) -> Stats {
    let counter = Counter::new(Settings { method: Method::Mailbox, ..Settings::default() });
    counter.unwrap().count_paths(positions, paths, depth, &Monitor::default()).unwrap()
}

/// The roots have one replier, and so share their sheets.
fn check_kernels(roots: &[Position], turn: u8) {
    let families: Vec<_> =
        roots.iter().map(|root| few(children(root), FIRST_MOVES, turn)).collect();
    let expected: Vec<_> = families.iter().map(|it| slowly(it, &[1; FIRST_MOVES], 3)).collect();
    let nodes: Vec<_> = expected.iter().map(|stats| stats[Column::Nodes]).collect();
    // Repeated, so that the lanes overflow one sheet.
    let parts: Vec<&[Position]> = families.iter().map(Vec::as_slice).collect::<Vec<_>>().repeat(6);
    for kernel in Kernel::available() {
        let (name, root) = (kernel.name(), &roots[0]);
        assert_eq!(kernel.count_parts::<u128>(root, &parts), nodes.repeat(6), "{name}: {root}");
        assert_eq!(kernel.count_parts::<Stats>(root, &parts), expected.repeat(6), "{name}: {root}");
    }
}

/// Two plies of a frontier hold no position twice, and stand for the same tree as their roots.
fn check_frontier(roots: &[Position]) {
    let store = Store::new(usize::MAX, None);
    let workers = Workers { threads: 1, monitor: &Monitor::default() };
    let packed: Vec<_> = roots.iter().map(|root| (pack(root), 1)).collect();
    let mut frontier = Frontier::new(&packed, &store).unwrap();
    for _ in 0..2 {
        (frontier, _) = frontier.expand(frontier.movers(), workers).unwrap().keep(0.0).unwrap();
    }
    let (packed, paths): (Vec<_>, Vec<_>) =
        frontier.list(frontier.movers()).unwrap().into_iter().unzip();
    let positions: Vec<_> = packed.iter().map(|it| it.unpack(Variant::Chess960)).collect();
    assert_eq!(positions.iter().map(pack).collect::<HashSet<_>>().len(), positions.len());
    assert_eq!(slowly(&positions, &paths, 1), slowly(roots, &[1; ROOTS], 3), "{}", roots[0]);
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&turn, bytes)) = bytes.split_first() else { return };
    let Some(position) = position(bytes) else { return };
    // The position itself, or a group two plies below it.
    let mut roots = vec![position.clone()];
    if turn % 2 == 1 {
        roots = children(&position).iter().flat_map(children).collect();
        let Some(chosen) = roots.get(usize::from(turn / 2)).map(group_of) else { return };
        roots.retain(|root| group_of(root) == chosen);
    }
    let roots = few(roots, ROOTS, turn);
    check_kernels(&roots, turn / 2);
    check_frontier(&roots);
});
