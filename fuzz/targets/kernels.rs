//! Every kernel, the frontier and the cut against the 0x88 generator, on any position that is accepted.
//!
//! Two bytes place each piece, so that a small change to the input is a small change to the board.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::{
    Board, Column, Cone, Counter, Cut, Distinct, Frontier, Kernel, Laws, Method, Monitor, Packed,
    Root, Scope, Settings, Slice, Stats, Store, Workers, drop_impossible_rights, group_of, pack,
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

fn once_each(positions: &[Position]) -> Vec<Root> {
    positions.iter().map(|it| Root { position: it.clone(), share: 0, paths: 1 }).collect()
}

/// The sum of paths times perft, by the 0x88 generator.
fn slowly(roots: &[Root], depth: u32) -> Stats {
    let counter = Counter::new(Settings { method: Method::Mailbox, ..Settings::default() });
    let shares =
        counter.unwrap().count_shares(&Scope::default(), roots, depth, &Monitor::default());
    shares.unwrap().pop().unwrap_or_default()
}

/// The roots have one replier, and so share their sheets.
fn check_kernels(roots: &[Position], turn: u8) {
    let families: Vec<_> =
        roots.iter().map(|root| few(children(root), FIRST_MOVES, turn)).collect();
    let expected: Vec<_> = families.iter().map(|it| slowly(&once_each(it), 3)).collect();
    let nodes: Vec<_> = expected.iter().map(|stats| stats[Column::Nodes]).collect();
    // Repeated, so that the lanes overflow one sheet, and now and then so that they take the widest.
    let times = if turn.is_multiple_of(16) { 140 } else { 6 };
    let parts: Vec<&[Position]> =
        families.iter().map(Vec::as_slice).collect::<Vec<_>>().repeat(times);
    for kernel in Kernel::available() {
        let (name, root) = (kernel.name(), &roots[0]);
        assert_eq!(kernel.count_parts::<u128>(root, &parts), nodes.repeat(times), "{name}: {root}");
        assert_eq!(
            kernel.count_parts::<Stats>(root, &parts),
            expected.repeat(times),
            "{name}: {root}"
        );
    }
}

/// Two plies of a frontier hold no position twice, and stand for the same tree as their roots.
fn check_frontier(roots: &[Position]) {
    let (store, whole) = (Store::new(usize::MAX), Cone::new(&Slice::default()));
    let workers = Workers { threads: 1, monitor: &Monitor::default() };
    let mut frontier = Frontier::new(&once_each(roots), &store).unwrap();
    for _ in 0..2 {
        frontier = frontier.expand(&whole, 0, workers).unwrap().keep().unwrap();
    }
    let ends = frontier.list();
    assert_eq!(ends.iter().map(|it| pack(&it.position)).collect::<HashSet<_>>().len(), ends.len());
    assert_eq!(slowly(&ends, 1), slowly(&once_each(roots), 3), "{}", roots[0]);
}

/// The parts of a cut have the distinct positions of a ply between them, as the 0x88 generator finds those.
fn check_cut(root: &Position, turn: u8) {
    let (mut ends, mut ply) = (HashSet::from([pack(root)]), 0);
    while ply < 5 && ends.len() < 150 {
        let children = |end: &Packed| {
            let board = Board::from(&end.unpack(Variant::Chess960));
            board
                .clone()
                .legal_moves(&Laws)
                .into_iter()
                .map(move |mv| pack(&board.after(mv, &Laws).into()))
        };
        (ends, ply) = (ends.iter().flat_map(children).collect(), ply + 1);
    }
    let (store, workers) =
        (&Store::new(usize::MAX), Workers { threads: 1, monitor: &Monitor::default() });
    let cut = Cut { roots: std::slice::from_ref(root), ply };
    let parts = cut.split(
        &Slice::default(),
        2 + usize::from(turn / 8),
        Color::ALL[usize::from(turn / 4 % 2)],
    );
    let count = |slice| Distinct { root, ply, store, workers }.count(slice, &mut |_| ()).unwrap();
    assert_eq!(
        parts.iter().map(|part| count(&part.slice)).sum::<u128>(),
        ends.len() as u128,
        "{root}"
    );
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
    if turn % 4 == 2 {
        check_cut(&position, turn);
    }
});
