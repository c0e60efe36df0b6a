//! Properties of the generators, on seeded random games and random unreachable positions.

use crate::samples::{children, count_by, positions, rules_suite};
use crate::{cozy, sweep};
use perftwise::Position;
use perftwise::internals::{Board, Kernel, Laws, Method, Settings, group_of};

fn count(position: &Position, depth: u32, method: Method, kernel: Kernel) -> u128 {
    count_by(Settings { method, kernel, ..Settings::default() }, position, depth)
}

#[test]
fn bitboards_and_0x88_list_the_same_moves_and_reach_the_same_boards() {
    for position in positions(1, 8000) {
        let mut board = Board::from(&position);
        let moves = board.legal_moves(&Laws);
        assert_eq!(
            (position.legal_moves().len(), position.count_moves()),
            (moves.len(), moves.len()),
            "{position}"
        );
        for mv in moves {
            let text = mv.to_uci(position.variant()).to_string();
            let ours = position.parse_uci(&text).unwrap_or_else(|_| panic!("{text} in {position}"));
            assert_eq!(ours.to_string(), text);
            let (mut expected, mut actual) =
                (board.after(mv, &Laws), Board::from(&position.after(ours)));
            for board in [&mut expected, &mut actual] {
                board
                    .state
                    .castling_rights
                    .sort_by_key(|right| right.map(|castling| castling.rook));
            }
            assert_eq!(actual, expected, "{text} in {position}");
        }
    }
}

#[test]
fn every_method_and_kernel_agrees_with_0x88_and_cozy_chess() {
    let mut accepted_by_cozy = 0;
    for position in positions(2, sweep::cases(160)) {
        let expected = u128::from(Board::from(&position).perft(4, &Laws));
        for method in [Method::Make, Method::Bulk] {
            assert_eq!(
                count(&position, 4, method, Kernel::Scalar),
                expected,
                "{method}: {position}"
            );
        }
        for kernel in Kernel::available() {
            assert_eq!(
                kernel.count::<u128>(&position, 4),
                expected,
                "{}: {position}",
                kernel.name()
            );
        }
        if let Some(board) = cozy::board(&position) {
            assert_eq!(u128::from(cozy::perft(&board, 4)), expected, "{position}");
            accepted_by_cozy += 1;
        }
    }
    assert!(accepted_by_cozy >= sweep::cases(80));
}

/// The test above ties bulk counting to 0x88. It is quicker, so this one can look far wider.
#[test]
fn every_kernel_agrees_with_bulk_counting() {
    for position in positions(3, sweep::cases(2500)) {
        let expected = count(&position, 4, Method::Bulk, Kernel::Scalar);
        for kernel in Kernel::available() {
            assert_eq!(
                kernel.count::<u128>(&position, 4),
                expected,
                "{}: {position}",
                kernel.name()
            );
        }
    }
}

/// With a table, the kernel counts only some of the first moves, and each on its own.
#[test]
fn every_kernel_counts_children_apart() {
    for (index, position) in positions(7, sweep::cases(600)).enumerate() {
        let children: Vec<_> = position
            .legal_moves()
            .iter()
            .step_by(1 + index % 3)
            .map(|&mv| position.after(mv))
            .collect();
        let expected: Vec<_> =
            children.iter().map(|child| count(child, 3, Method::Bulk, Kernel::Scalar)).collect();
        for kernel in Kernel::available() {
            assert_eq!(
                kernel.count_parts::<u128>(&position, &children.chunks(1).collect::<Vec<_>>()),
                expected,
                "{}: {position}",
                kernel.name()
            );
        }
    }
}

/// Positions two plies down share sheets if the same reply led to them.
#[test]
fn every_kernel_counts_a_group_together() {
    let mut with_several_roots = 0;
    for (index, position) in positions(8, sweep::cases(120)).enumerate() {
        let mut roots: Vec<_> = children(&position).iter().flat_map(children).collect();
        let Some(replier) = roots.get(index % roots.len().max(1)).map(group_of) else {
            continue;
        };
        roots.retain(|root| group_of(root) == replier);
        with_several_roots += usize::from(roots.len() > 3);
        let expected: Vec<_> =
            roots.iter().map(|root| count(root, 4, Method::Bulk, Kernel::Scalar)).collect();
        let families: Vec<_> = roots.iter().map(children).collect();
        let parts: Vec<_> = families.iter().map(Vec::as_slice).collect();
        for kernel in Kernel::available() {
            let counts = kernel.count_parts::<u128>(&roots[0], &parts);
            assert_eq!(counts, expected, "{}: {position}", kernel.name());
        }
    }
    assert!(with_several_roots > sweep::cases(60));
}

/// The rules suite and some of its children, so that each rule falls on several plies.
#[test]
fn every_kernel_agrees_with_0x88_on_the_rare_rules() {
    // A reply captures a piece that blocks in every lane, and is then pinned in its place.
    let pinned_by_capturing =
        "3rkbnr/p3p3/nQ4p1/qp1p3p/P1pP1pbP/1NP1P1P1/1P3BR1/1RKBN3 b Bhd - 1 18";
    let with_children = |position: Position| {
        let children = position
            .legal_moves()
            .into_iter()
            .step_by(3)
            .take(if sweep::is_whole() { usize::MAX } else { 1 })
            .map(|mv| position.after(mv))
            .collect::<Vec<_>>();
        children.into_iter().chain([position])
    };
    for position in
        rules_suite().flat_map(with_children).chain([pinned_by_capturing.parse().unwrap()])
    {
        let expected = u128::from(Board::from(&position).perft(4, &Laws));
        for kernel in Kernel::available() {
            assert_eq!(
                kernel.count::<u128>(&position, 4),
                expected,
                "{}: {position}",
                kernel.name()
            );
        }
    }
}

#[cfg(feature = "workshop")]
#[test]
fn each_lane_counts_what_the_0x88_generator_counts_for_its_moves() {
    use perftwise::Variant;
    use perftwise::internals::{Random, Snapshot, Uci, sample};
    let (mut random, mut legal, mut illegal) = (Random::new(1), 0, 0);
    for root in (0..60).map(|_| sample::from_play(&mut random, Variant::Standard)) {
        let Some(snapshot) = Snapshot::take(&root, 4) else { continue };
        for lane in &snapshot.lanes {
            for (reply, &count) in snapshot.replies.iter().zip(&lane.last_moves) {
                // En passant as the reply is counted outside the lanes.
                let play = |position: Position, text: Uci, is_en_passant| {
                    let mv = text.find(&position).filter(|&mv| {
                        mv.is_en_passant() == is_en_passant && Uci::from(mv) == text
                    })?;
                    Some(position.after(mv))
                };
                let end = play(root.after(lane.first_move), *reply, false)
                    .and_then(|position| play(position, lane.follow_up, lane.is_en_passant));
                *if end.is_some() { &mut legal } else { &mut illegal } += 1;
                let expected = end.map_or(0, |end| Board::from(&end).perft(1, &Laws));
                assert_eq!(
                    u64::from(count),
                    expected,
                    "{} {reply} {} in {root}",
                    lane.first_move,
                    lane.follow_up
                );
            }
        }
    }
    assert!(legal > 5000 && illegal > 1000, "{legal} and {illegal} lanes");
}

#[test]
fn unmake_restores_everything_and_the_key_keeps_in_step() {
    for mut position in positions(4, 3000) {
        let before = position.clone();
        for mv in position.legal_moves() {
            let undo = position.make(mv);
            // Validating works the key out from nothing.
            assert_eq!(position.to_setup().validate().as_ref(), Ok(&position), "{mv} in {before}");
            assert_ne!(position.key(), before.key());
            position.unmake(undo);
            assert_eq!(position, before, "{mv}");
        }
    }
}

#[test]
fn fen_and_san_round_trip() {
    for position in positions(5, 2000) {
        let read = Position::from_fen_with_notes(&position.to_string(), Some(position.variant()));
        assert_eq!(read, Ok((position.clone(), vec![])));
        for mv in position.legal_moves() {
            assert_eq!(position.parse_san(&position.san(mv)), Ok(mv), "{position}");
            assert_eq!(position.parse_move(&mv.to_string()), Ok(mv), "{position}");
        }
    }
}

#[test]
fn san_matches_cozy_chess() {
    let mut compared = 0;
    for position in positions(6, 1500) {
        let Some(board) = cozy::board(&position) else { continue };
        let mut expected = Vec::new();
        board.generate_moves(|moves| {
            expected.extend(
                moves
                    .into_iter()
                    .map(|mv| cozy_chess::util::display_san_move(&board, mv).to_string()),
            );
            false
        });
        let mut actual: Vec<_> =
            position.legal_moves().into_iter().map(|mv| position.san(mv)).collect();
        expected.sort();
        actual.sort();
        assert_eq!(actual, expected, "{position}");
        compared += 1;
    }
    assert!(compared >= 750, "cozy-chess accepts at least the positions from games");
}

#[test]
fn chess960_starts_match_cozy_chess() {
    for number in 0..960 {
        let expected = cozy_chess::Board::double_chess960_startpos(number, 959 - number);
        assert_eq!(
            Position::double_chess960(number, 959 - number).unwrap().to_string(),
            format!("{expected:#}")
        );
    }
    assert_eq!(Position::chess960(960), None);
}

#[test]
fn a_move_from_another_position_is_refused() {
    let mut position = Position::start();
    let foreign = position.after(position.parse_move("e4").unwrap()).parse_move("e5").unwrap();
    assert!(position.try_make(foreign).is_err());
    assert_eq!(position, Position::start());
}
