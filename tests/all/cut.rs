//! Slices, against the positions that the 0x88 generator finds.

use crate::frontier::{Ply, first_ply, next_ply};
use crate::samples::{positions, rules_suite};
use crate::sweep;
use perftwise::internals::{
    Board, Cone, Counter, Cut, Distinct, Frontier, Laws, Method, Monitor, Random, Root, Scope,
    Settings, Slice, Store, Workers,
};
use perftwise::{Color, Move, PieceKind, Position, Square};
use std::collections::{BTreeMap, BTreeSet};

/// Such as `Ke1` and `pa7`.
fn placements(position: &Position, color: Color) -> BTreeSet<String> {
    let name = |square| format!("{}{square}", position.piece_at(square).unwrap().to_char());
    position.by_color(color).into_iter().map(name).collect()
}

fn slice(text: &str) -> Slice {
    let mut slice = Slice::default();
    text.lines().for_each(|line| slice.read_line(line).expect(text));
    slice
}

/// What the text of a slice says, read without the code under test.
fn holds(text: &str, position: &Position) -> bool {
    let all: BTreeSet<_> =
        Color::ALL.iter().flat_map(|&color| placements(position, color)).collect();
    text.lines()
        .all(|line| line.split(' ').skip(1).any(|it| all.contains(it)) == line.starts_with("with "))
}

/// The text of a slice that holds an army. Of 8 other placements, `barred` are barred.
fn around(army: &BTreeSet<String>, color: Color, barred: usize, random: &mut Random) -> String {
    let odds = 1 + random.below(2);
    let asked = army.iter().filter(|_| random.one_in(odds));
    let (mut with, mut without) =
        (Vec::from_iter(asked.map(|it| format!("with {it}"))), String::new());
    for (kind, square) in
        PieceKind::ALL.into_iter().flat_map(|kind| Square::ALL.map(|it| (kind, it)))
    {
        let (name, set) =
            (format!("{}{square}", kind.of(color).to_char()), random.below(8 * with.len() + 1));
        match with.get_mut(set) {
            _ if army.contains(&name) => {}
            _ if random.below(8) < barred => without += &format!(" {name}"),
            Some(set) => *set += &format!(" {name}"),
            None => {}
        }
    }
    with.extend((!without.is_empty()).then(|| format!("without{without}")));
    with.join("\n")
}

fn plies(root: &Position, most: usize) -> (Ply, u32) {
    let (mut ply, mut depth) = (first_ply(root), 0);
    while depth < 6 && (1..most).contains(&ply.len()) {
        (ply, depth) = (next_ply(&ply), depth + 1);
    }
    (ply, depth)
}

/// The positions that a frontier finds in a slice, and the lines that lead to them.
fn found(root: &Position, ply: u32, text: &str) -> (usize, u128) {
    let (store, cone) = (Store::new(usize::MAX), Cone::new(&slice(text)));
    let workers = Workers { threads: 1, monitor: &Monitor::default() };
    let mut frontier =
        Frontier::new(&[Root { position: root.clone(), share: 0, paths: 1 }], &store).unwrap();
    for left in (0..ply).rev() {
        frontier = frontier.expand(&cone, left, workers).unwrap().keep().unwrap();
    }
    (frontier.positions(), frontier.list().iter().map(|end| end.paths).sum())
}

#[test]
fn a_cone_holds_each_position_of_a_line_that_ends_in_its_slice() {
    let (mut random, mut narrow) = (Random::new(31), 0);
    for root in positions(31, sweep::cases(80_000)).chain(rules_suite().flat_map(|it| vec![it; 8]))
    {
        let mut line = vec![root];
        for _ in 0..1 + random.below(8) {
            let (last, mut moves) = (&line[line.len() - 1], line[line.len() - 1].legal_moves());
            let is_special = |mv: Move| {
                mv.piece() == PieceKind::Pawn
                    || mv.castling_rook().is_some()
                    || last.captured_by(mv).is_some()
            };
            if random.one_in(2) && moves.iter().any(|&mv| is_special(mv)) {
                moves.retain(is_special);
            }
            let next = random.pick(&moves).map(|&mv| last.after(mv));
            line.extend(next);
        }
        let color = Color::ALL[random.below(2)];
        let text = around(
            &placements(&line[line.len() - 1], color),
            color,
            4 + random.below(5),
            &mut random,
        );
        let cone = Cone::new(&slice(&text));
        for (left, position) in (0..).zip(line.iter().rev()) {
            assert!(cone.admits(position, left), "{left} plies from {position} to\n{text}");
            assert_eq!(cone.admits(position, 0), holds(&text, position), "{position} in\n{text}");
            narrow += usize::from(left >= 2 && !cone.admits(position, left - 2));
        }
    }
    assert!(narrow > 1000, "{narrow}");
}

/// A slice for each army leaves a frontier no slack, so every line of the tree is put to the test.
#[test]
fn the_frontier_finds_the_positions_and_paths_of_each_army() {
    let mut random = Random::new(32);
    let rules = rules_suite().step_by(if sweep::is_whole() { 1 } else { 8 });
    for root in positions(32, sweep::cases(160)).chain(rules) {
        let (mut ply, mut depth) = (first_ply(&root), 0);
        while depth < 5 && ply.len() < 400 {
            (ply, depth) = (next_ply(&ply), depth + 1);
            for color in Color::ALL {
                let mut armies = BTreeMap::<_, Vec<u128>>::new();
                for (board, paths) in ply.values() {
                    armies
                        .entry(placements(&board.clone().into(), color))
                        .or_default()
                        .push(*paths);
                }
                for army in armies.keys().step_by(armies.len() / 100 + 1) {
                    let text = around(army, color, 8, &mut random);
                    let asked = text.lines().filter_map(|line| line.strip_prefix("with "));
                    let is_in = |other: &BTreeSet<_>| {
                        other.is_subset(army) && asked.clone().all(|it| other.contains(it))
                    };
                    let paths = armies.iter().filter(|it| is_in(it.0)).flat_map(|it| it.1);
                    let expected = (paths.clone().count(), paths.sum());
                    assert_eq!(
                        found(&root, depth, &text),
                        expected,
                        "ply {depth} of {root} in\n{text}"
                    );
                }
            }
        }
    }
}

/// The lines are 1...c6 and 1...c5, each with 2.bxc6 Rxa5.
#[test]
fn en_passant_may_open_the_line_on_which_a_stray_is_captured() {
    let root = "4k3/2p5/8/RP5r/8/8/8/4K3 b - -".parse().unwrap();
    assert_eq!(found(&root, 3, "with Pc6\nwithout Ra5"), (1, 2));
}

/// The line is 1.a4 Rxh3 2.a5.
#[test]
fn a_stuck_stray_may_meet_a_term_that_another_piece_is_nearer_to() {
    let cone = Cone::new(&slice("with Pa5 Kb1\nwithout Pa3 Pa4 Pb4 Ph3 Pg4 Ph4"));
    assert!(cone.admits(&"k6r/8/8/8/8/P6P/8/K7 w - -".parse().unwrap(), 3));
}

#[test]
fn the_parts_of_a_cut_hold_each_position_once_and_every_route_counts_them() {
    let (monitor, store, mut parts_seen) = (&Monitor::default(), &Store::new(1 << 24), 0);
    let is_narrow = |root: &Position| (1..20_000).contains(&perftwise::perft(root, 4));
    for (index, root) in positions(33, sweep::cases(240)).filter(is_narrow).enumerate() {
        let (ends, ply) = plies(&root, 60);
        let (cut, below) =
            (Cut { roots: std::slice::from_ref(&root), ply }, [3, 3, 0, 1, 2][index % 5]);
        let parts = cut.split(&Slice::default(), 2 + index % 5, Color::ALL[index / 2 % 2]);
        let texts: Vec<_> = parts.iter().map(|part| part.slice.to_string()).collect();
        let mut expected = vec![(0, 0); parts.len()];
        for (board, paths) in ends.values() {
            let owners = Vec::from_iter(
                (0..parts.len()).filter(|&part| holds(&texts[part], &board.clone().into())),
            );
            assert_eq!(owners.len(), 1, "{texts:?}");
            expected[owners[0]].0 += 1;
            expected[owners[0]].1 +=
                paths * u128::from(Board::perft(&mut board.clone(), below, &Laws));
        }
        for (text, (distinct, nodes)) in texts.iter().zip(expected) {
            let (scope, workers) =
                (Scope { slice: slice(text), ply }, Workers { threads: 2, monitor });
            assert_eq!(
                Distinct { root: &root, ply, store, workers }.count_plainly(&scope.slice),
                Ok(distinct)
            );
            let frontier = Settings { hash_bytes: 1 << 24, ..Settings::default() };
            let other =
                Settings { method: Method::ALL[parts_seen % 4], table_only: true, ..frontier };
            for settings in [frontier, other] {
                let counter: Counter = Counter::new(settings).unwrap();
                let shares = counter.divide_in(&scope, &root, ply + below, monitor).unwrap();
                let counted = (
                    counter.count_in(&scope, &root, ply + below, monitor),
                    shares.iter().map(|it| it.1).sum(),
                );
                assert_eq!(
                    counted,
                    (Ok(nodes), nodes),
                    "{settings:?}: ply {ply} of {root} in\n{text}"
                );
            }
            parts_seen += 1;
        }
    }
    assert!(parts_seen > 10, "{parts_seen}");
}

/// The whole is from OEIS A083276.
#[test]
fn no_part_has_four_times_its_share_of_the_positions() {
    let (root, store) = (Position::start(), &Store::new(usize::MAX));
    let distinct = Distinct {
        root: &root,
        ply: 5,
        store,
        workers: Workers { threads: 1, monitor: &Monitor::default() },
    };
    let cut = Cut { roots: std::slice::from_ref(&root), ply: 5 };
    // The second is enough for the widest cone to get spare parts.
    for count in [50, 130] {
        let parts = cut.split(&Slice::default(), count, cut.side_to_move());
        let sizes: Vec<_> =
            parts.iter().map(|part| distinct.count(&part.slice, &mut |_| ()).unwrap()).collect();
        assert_eq!((sizes.len(), sizes.iter().sum()), (count, 822_518));
        assert!(sizes.iter().all(|size| count as u128 * size < 4 * 822_518), "{sizes:?}");
    }
}

#[test]
fn terms_that_share_a_placement_or_mix_the_colours_are_refused() {
    for text in [
        "with Pa3\nwith Pa4 Pa3",
        "without Pa3\nwith Pa3",
        "with Pa3 pa6",
        "with",
        "with ",
        "with Xa3",
        "with Pa9",
        "and Pa3",
        "with é3",
    ] {
        let mut slice = Slice::default();
        assert!(text.lines().any(|line| slice.read_line(line).is_none()), "{text}");
    }
}
