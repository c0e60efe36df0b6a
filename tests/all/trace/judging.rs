//! Each bug gets its stage, and no stage is named that the lines do not prove.

use super::tracer::Tracer;
use super::{KIWIPETE, SPECIAL, START, findings, read, verdict};
use crate::common::run_with_input;
use perftwise::Position;
use perftwise::internals::Board;
use perftwise::workshop::mistakes::{Mistake, Mistakes, Stage};
use perftwise::workshop::trace::model::Model;
use perftwise::workshop::trace::positions;
use serde_json::json;

/// The trace of the 0x88 generator with some mistakes.
fn mistaken(mistakes: Mistakes, roots: &[Position], depth: u32, has_undo: bool) -> String {
    let mut text = String::new();
    for root in roots {
        let print = &mut |line: String| {
            text.extend((has_undo || !line.contains("undo")).then(|| line + "\n"));
            true
        };
        Model { mistakes: &mistakes, variant: root.variant(), print }
            .trace(&Board::from(root), depth);
    }
    text + "\n"
}

#[test]
fn each_bug_beyond_perft_gets_its_stage_and_its_words() {
    use Stage::*;
    for (bug, stage, words) in [
        ("capture-keeps-clock", Counters, "only for captures"),
        ("number-each-ply", Counters, "a move number of"),
        ("undo-keeps-clock", Unmake, "halfmove clock"),
        ("misses-discovered", Check, "does not know that"),
        ("captures-lack-en-passant", PartialList, "which is legal and captures en passant"),
        ("tactical-lacks-pushes", PartialList, "`tactical=` lacks"),
        (
            "checks-lack-castling",
            PartialList,
            "`checks=` lacks e1g1, which is legal and gives check by the rook on f1",
        ),
        ("accepts-anything", Validation, "accepts h4a5"),
        ("refuses-castling", Validation, "refuses e1"),
        ("refuses-most", Validation, "refuses"),
        ("undo-keeps-key", Key, "unmake does not restore it"),
        ("key-lacks-side", Key, "leaves out the side to move"),
        (
            "keeps-en-passant-term",
            Key,
            "In a move, your engine keeps the term of the old en-passant square.",
        ),
        (
            "null-keeps-en-passant-term",
            Key,
            "In a null move, your engine keeps the term of the old en-passant square.",
        ),
        (
            "null-keeps-side-term",
            Key,
            "In a null move, your engine leaves out the term for the side to move.",
        ),
        ("keeps-rights-term", Key, "does not follow the castling rights."),
        ("keeps-victim-term", Key, "keeps the term of the captured piece."),
        ("keeps-rook-term", Key, "castling, your engine does not move the term of the rook."),
        ("keeps-a8-term", Key, "After e8c8 the key is wrong. In queenside castling by Black,"),
        ("spoils-one-move", Key, "After e1d1 the key is"),
        ("keeps-pawn-term", Key, "the term of the new piece, or uses that of a pawn."),
    ] {
        let needs_lists = matches!(stage, Check | PartialList | Validation);
        let mut tracer =
            Tracer::new(&format!("undo {bug} {}", if needs_lists { "fields" } else { "key" }), 5);
        tracer = tracer.perft(SPECIAL, 2).search(SPECIAL, 4).search(KIWIPETE, 3);
        if stage == Key {
            tracer =
                positions().iter().take(14).fold(tracer, |it, root| it.perft(&root.to_string(), 2));
            tracer =
                positions()[14..250].iter().fold(tracer, |it, root| it.perft(&root.to_string(), 1));
        }
        let found = findings(&tracer.text());
        assert!(found.iter().all(|it| it.0 == [stage]), "{bug}: {found:#?}");
        assert!(found.first().is_some_and(|it| it.1.contains(words)), "{bug}: {found:#?}");
    }
}

#[test]
fn several_bugs_are_told_apart_in_one_pass() {
    let switches = "undo key fields capture-keeps-clock captures-lack-en-passant keeps-victim-term";
    let found = findings(&Tracer::new(switches, 1).perft(KIWIPETE, 2).search(KIWIPETE, 4).text());
    let stages: Vec<_> = found.iter().map(|it| it.0[0]).collect();
    assert_eq!(stages, [Stage::PartialList, Stage::Key, Stage::Counters], "{found:#?}");

    let mistakes = [Mistake::CastleRookStays, Mistake::StaleEnPassant, Mistake::KingTakesDefended];
    let summary =
        read(&mistaken(mistakes.into_iter().collect(), &positions()[..200], 2, true)).unwrap();
    let mut named: Vec<_> = summary.findings.iter().map(|it| it.mistakes[0].mistake).collect();
    named.sort_by_key(|it| mistakes.iter().position(|mistake| mistake == it));
    assert_eq!(named, mistakes);
}

/// After the double push, such a capture gives the board of a plain one after the single push.
#[test]
fn a_wrong_en_passant_capture_is_not_taken_for_a_second_thread() {
    for (mistake, fen, stage) in [
        (Mistake::EnPassantWraps, KIWIPETE, Stage::Generation),
        (Mistake::EnPassantByAnyPiece, "4k3/3p4/8/4P3/8/B7/8/4K3 b - - 0 1", Stage::Make),
    ] {
        let found = findings(&mistaken(mistake.into(), &[fen.parse().unwrap()], 2, true));
        assert_eq!(found[0].0, [stage], "{found:?}");
    }
}

/// A log shows neither a total nor the FEN that was given, so the stages `count` and `position` are
/// left to the tests with an engine.
#[test]
#[ignore = "slow"]
fn the_positions_expose_every_mistake_that_a_log_can_show() {
    let roots: Vec<_> =
        positions().into_iter().take(198).filter(|it| it.occupied().len() <= 12).collect();
    let is_in_lines = |it: &&Mistake| !matches!(it.stage(), Stage::Count | Stage::Position);
    for &mistake in Mistake::ALL.iter().filter(is_in_lines) {
        for has_undo in
            [false, true].into_iter().take(if mistake.stage() == Stage::Generation { 1 } else { 2 })
        {
            let summary = read(&mistaken(mistake.into(), &roots, 2, has_undo)).unwrap();
            let found: Vec<_> =
                summary.findings.iter().map(|it| (it.stages(), it.mistakes.clone())).collect();
            let is_open = mistake == Mistake::EnPassantPawnStays && !has_undo;
            let stages = [mistake.stage()].into_iter().chain(is_open.then_some(Stage::Unmake));
            assert_eq!(
                found,
                [(stages.collect(), vec![mistake.into()])],
                "{mistake:?}, {has_undo}"
            );
        }
    }
}

#[test]
fn a_finding_has_its_line_both_boards_and_a_test() {
    let root = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    let text = format!(
        "hello\ntrace 0 root {root}\ntrace 1 e1g1 4k3/8/8/8/8/8/8/6KR b - - 1 1\ntrace 2 e8f8 5k2/8/8/8/8/8/8/6KR w - - 2 2\n"
    );
    let found = verdict(&text, 1);
    assert_eq!(
        (&found["verdict"], &found["stage"], &found["line"], &found["times"]),
        (&json!("differs"), &json!("make"), &json!(3), &json!(1))
    );
    assert_eq!((&found["root"], &found["moves"]), (&json!(root), &json!(["e1g1"])));
    assert_eq!(found["fen"], "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    assert_eq!(found["shown"], "4k3/8/8/8/8/8/8/6KR b - - 1 1");
    // The counts are those of the ROCE suite.
    assert_eq!(found["suite_line"], format!("{root} ;D1 15 ;D2 66"));
    // The illegal e8f8 follows from the wrong board, and is not blamed.
    assert_eq!((found["findings"].as_array().unwrap().len(), &found["nodes"]), (1, &json!("3")));
    assert!(found["unchecked"].as_array().unwrap().contains(&json!("promotion")));
    let screen = run_with_input("trace", &text).out;
    let screen = &screen[screen.find("Found a fault").unwrap()..];
    assert!(screen.lines().count() <= 23 && screen.lines().all(|it| it.len() <= 80), "{screen}");
}

#[test]
fn keys_that_are_drawn_anew_for_each_tree_are_no_fault() {
    let tree = |fen: &str, switches| Tracer::new(switches, 1).perft(fen, 2).text();
    let after = "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1";
    assert_eq!(findings(&(tree(START, "key") + &tree(after, "key key-is-no-xor"))), []);
    let roots = format!("trace 0 root {START} key=1f\ntrace 0 root {START} key=2f\n");
    assert_eq!(findings(&roots)[0].0, [Stage::Key]);
}

#[test]
fn damage_from_a_test_for_legality_is_open_until_that_test_has_lines() {
    use Stage::*;
    let root = "trace 0 root 4k3/8/8/8/8/8/8/4K2R w K - depth=1\n";
    let step = "trace 1 e1e2 4k3/8/8/8/8/8/4K3/8 b - -\ntrace 0 undo 4k3/8/8/8/8/8/8/4K3 w K -\n";
    let lost = "trace 0 undo 4k3/8/8/8/8/8/8/4K3 w K -\n";
    let tried = |board: &str| format!("trace 1 e1g1 4k3/8/8/8/8/8/8/{board} b - - tried=1\n{lost}");
    for (test, stages) in [
        (String::new(), &[Generation, Make, Unmake][..]),
        (lost.replace("undo", "listed"), &[Generation]),
        (tried("5RK1"), &[Unmake]),
        (tried("6K1"), &[Make]),
    ] {
        let found = findings(&format!("{root}{test}{step}"));
        assert!(found.len() == 1 && found[0].0 == stages, "{test}: {found:?}");
    }
    // A move that is only tried may be illegal, and is not made twice.
    let fen = "7k/8/6K1/8/8/8/8/8 b - -";
    let moves = "1 h8h7 8/7k/6K1/8/8/8/8/8 w - - tried=1|1 h8g8 6k1/8/6K1/8/8/8/8/8 w - - tried=1|1 h8g8 6k1/8/6K1/8/8/8/8/8 w - -";
    let lines: String =
        moves.split('|').map(|it| format!("trace {it}\ntrace 0 undo {fen}\n")).collect();
    assert_eq!(findings(&format!("trace 0 root {fen} depth=1\n{lines}")), []);
}

#[test]
fn a_subtree_may_be_skipped_only_if_it_has_come_before() {
    let lines = Tracer::new("", 1).perft("k7/8/8/8/8/8/8/7K w - - 0 1", 4).lines;
    let without = |is_skipped: &dyn Fn(bool) -> bool| {
        let (mut seen, mut skips, mut text) =
            (std::collections::HashSet::new(), false, String::new());
        for line in &lines {
            let words: Vec<_> = line.split(' ').collect();
            if words[1] != "4" {
                skips = words[1] == "3" && is_skipped(!seen.insert(words[3]));
            }
            text.extend((words[1] != "4" || !skips).then(|| format!("{line}\n")));
        }
        assert!(text.lines().count() < lines.len());
        findings(&text)
    };
    assert_eq!(without(&|has_come| has_come), []);
    assert!(without(&|has_come| !has_come)[0].1.starts_with("No move is made here"));
}

#[test]
fn short_keys_may_collide_by_chance_but_not_be_all_the_same() {
    let text = Tracer::new("key", 1).perft(KIWIPETE, 2).text();
    let with_digits = |digits: usize| -> String {
        let shorten = |line: &str| {
            let (start, key) = line.split_once(" key=").unwrap();
            let (key, rest) = key.split_once(' ').unwrap_or((key, ""));
            format!("{start} key=0{} {rest}\n", &key[key.len() - digits..])
        };
        text.lines().map(shorten).collect()
    };
    (3..=8).for_each(|digits| assert_eq!(findings(&with_digits(digits)), [], "{digits}"));
    assert_eq!(findings(&with_digits(0))[0].0, [Stage::Key]);
}

#[test]
fn without_undo_lines_only_what_unmake_could_leave_is_put_down_to_it() {
    use Stage::*;
    let stages = |text: &str| findings(text).into_iter().map(|it| it.0).collect::<Vec<_>>();
    assert_eq!(
        stages(&Tracer::new("undo-keeps-clock", 1).perft(KIWIPETE, 2).text()),
        [[Unmake, Counters]]
    );
    assert_eq!(stages(&Tracer::new("number-each-ply", 1).perft(KIWIPETE, 2).text()), [[Counters]]);
    // Only castling leaves the side as it was.
    let text = Tracer::new("", 1).perft("4k3/8/8/8/8/8/8/4K2R w K - 0 1", 1).text();
    assert_eq!(stages(&text.replace("5RK1 b", "5RK1 w")), [[Make]]);
    // No move of the start position could have ended a right.
    let e4 = "trace 1 e2e4 rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b kq e3 0 1";
    assert_eq!(stages(&format!("trace 0 root {START}\n{e4}\n")), [[Make]]);
    // The keys of an engine whose board goes wrong are not blamed as well.
    for has_undo in [true, false] {
        let root = ["r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1".parse().unwrap()];
        assert_eq!(
            stages(&mistaken(Mistake::RightsNotRestored.into(), &root, 3, has_undo)),
            [[Unmake]]
        );
    }
}

#[test]
fn a_make_that_loses_a_right_is_not_taken_for_unmake_where_an_earlier_move_ends_it() {
    let text = Tracer::new("", 1).perft("r3k2r/8/8/8/8/8/8/4K3 b kq - 0 1", 2).text();
    // A right that is the only one left is dropped.
    let text: String = text
        .lines()
        .map(|it| it.replace(" w q ", " w - ").replace(" b k ", " b - ") + "\n")
        .collect();
    assert!(findings(&text).iter().all(|it| it.0 == [Stage::Make]), "{:?}", findings(&text));
}

#[test]
fn a_pawn_that_en_passant_leaves_is_the_fault_of_make_only_with_undo_lines() {
    let root = [SPECIAL.parse().unwrap()];
    let stages = |has_undo| {
        findings(&mistaken(Mistake::EnPassantPawnStays.into(), &root, 1, has_undo)).remove(0).0
    };
    assert_eq!(stages(true), [Stage::Make]);
    assert_eq!(stages(false), [Stage::Make, Stage::Unmake]);
}

#[test]
fn lists_that_go_wrong_in_many_ways_and_at_no_root_may_be_the_work_of_make() {
    use Stage::*;
    // As if make had left a piece on these moves' targets, in a bitboard that only the generator reads.
    let lost = |text: String, ply: u32| {
        let is_kept = |line: &&str| {
            ["e8d8", "e6d5", "b6a4"]
                .iter()
                .all(|mv| !line.starts_with(&format!("trace {ply} {mv}")))
        };
        let kept = |line| if is_kept(&line) { format!("{line}\n") } else { String::new() };
        findings(
            &(text.lines().map(kept).collect::<String>()
                + &Tracer::new("", 1).perft(START, 1).text()),
        )
    };
    let found = lost(Tracer::new("", 1).perft(KIWIPETE, 2).text(), 2);
    assert!(found.len() == 1 && found[0].0 == [Generation, Make, Unmake, Count], "{found:?}");
    let found = lost(Tracer::new("", 1).perft(&KIWIPETE.replace(" w ", " b "), 1).text(), 1);
    assert!(!found.is_empty() && found.iter().all(|it| it.0 == [Generation]), "{found:?}");
}

#[test]
fn below_a_right_root_only_a_known_mistake_proves_the_generator_wrong() {
    use Stage::*;
    let stages = |text: &str| findings(text).into_iter().map(|it| it.0).collect::<Vec<_>>();
    // As if h2h4 had left the pawn on h2 too, in a bitboard that stops the rook.
    let root = "4k3/8/8/8/8/8/7P/4K2R w - - 0 1";
    let lines = Tracer::new("", 1).perft(root, 3).lines;
    let kept = lines.iter().filter(|it| !it.contains(" 3 h1h2 "));
    let text: String = kept.map(|it| format!("{it}\n")).collect();
    assert_eq!(stages(&text), [[Generation, Make, Unmake, Count]]);

    let root = ["4k3/8/8/8/8/6r1/r7/7K b - - 0 1".parse().unwrap()];
    assert_eq!(
        stages(&mistaken(Mistake::KingTakesDefended.into(), &root, 2, true)),
        [[Generation]]
    );

    let search = "trace 0 root 4k3/8/8/8/8/8/8/4K2R b - -\ntrace 1 e8e7 8/4k3/8/8/8/8/8/4K2R w - -\n\
                  trace 2 e1g1 8/4k3/8/8/8/8/8/5RK1 b - -\n";
    assert_eq!(stages(search), [[Generation, Make, Unmake, Validation]]);
}

#[test]
fn the_moves_of_a_game_may_have_spoilt_the_root_of_a_search() {
    let stages =
        |depth| findings(&format!("trace 0 root 4k3/8/8/8/8/8/8/4K3 w K -{depth}\n")).remove(0).0;
    assert_eq!(stages(" depth=1"), [Stage::Position]);
    assert_eq!(stages(""), [Stage::Make, Stage::Position]);
}

#[test]
fn a_key_that_drifts_is_one_fault() {
    let drifting = |switches| findings(&Tracer::new(switches, 1).perft(KIWIPETE, 3).text());
    let found = drifting("undo key undo-keeps-any-key");
    assert!(found.len() == 1 && found[0].1.contains("unmake does not restore it"), "{found:#?}");
    // Make leaves a term in, which unmake then takes out. It does so after illegal moves too.
    let found = drifting("undo key key-has-any-en-passant keeps-en-passant-term undo-by-xor");
    assert!(found[0].1.contains("keeps the term of the old en-passant square"), "{found:#?}");
}

#[test]
fn the_positions_have_each_double_push_beside_each_lone_pawn() {
    let mut pairs = std::collections::HashSet::new();
    for root in positions().iter().take(18) {
        for after in root.legal_moves().iter().map(|&mv| root.after(mv)) {
            let captures: Vec<_> =
                after.legal_moves().iter().copied().filter(|it| it.is_en_passant()).collect();
            pairs.extend((captures.len() == 1).then(|| captures[0].to_string()));
        }
    }
    // Seven pairs of neighbouring files, in two directions, for two sides.
    assert_eq!(pairs.len(), 7 * 2 * 2);
}
