//! What `debug` makes of faults from outside the catalogue, and of several at once.

use crate::common::{UNHURRIED, file, json, mock, own_engine, run, run_with_input, side_by_side};
use crate::sweep;
use serde_json::{Value, json};

/// The line for the user's tests must fail on the engine, and pass on ours.
pub fn assert_lines_tell(found: &Value, engine: &str) {
    let mut lines =
        ["suite_line", "small_suite_line"].map(|name| found[name].as_str().unwrap()).to_vec();
    lines.dedup();
    for line in lines {
        let (_folder, path) = file("line.epd", line);
        let statuses =
            (run(&format!("suite {path} {engine}")).status, run(&format!("suite {path}")).status);
        assert_eq!(statuses, (1, 0), "{engine}: {found}");
    }
}

/// Each is a style, a fault, its stage and rule, and words that the explanation must have.
fn assert_verdicts(cases: &[(&str, &str, &str, &str, &str)]) {
    side_by_side(sweep::some(cases, 7), |&(style, fault, stage, rule, words)| {
        let engine = mock(style, fault);
        // A fault that spoils no count from a FEN would let the hunt go on for millions of nodes.
        let found = json(&format!("debug --depth 3 {UNHURRIED} {engine}"), 1);
        let verdict =
            (found["stage"].as_str(), found["rule"].as_str().unwrap_or(""), &found["more"]);
        assert_eq!(verdict, (Some(stage), rule, &json!(false)), "{style} {fault}: {found}");
        assert!(found["explanation"].as_str().unwrap().contains(words), "{fault}: {found}");
        assert_ne!(found["evidence"], json!([]), "{fault}: {found}");
        if !["key", "output"].contains(&stage) && !fault.contains("keeps") {
            assert_lines_tell(&found, &engine);
        }
    });
}

#[test]
#[ignore = "it takes long"]
fn a_total_that_overflows_is_not_put_down_to_unmake() {
    for style in ["go-perft", "total"] {
        let engine = mock(style, "total-in-16-bits");
        let found = json(&format!("debug kiwipete --depth 3 {UNHURRIED} {engine}"), 1);
        assert_eq!((&found["stage"], &found["more"]), (&json!("count"), &json!(false)), "{found}");
        assert!(found["explanation"].as_str().unwrap().contains("overflow"), "{found}");
    }
}

#[test]
fn wrong_moves_are_put_down_to_generation() {
    assert_verdicts(&[
        ("go-perft", "short-bishops", "generation", "movement", "is legal: the bishop on"),
        ("total", "short-bishops", "generation", "movement", "is legal: the bishop on"),
        ("xboard", "no-knight-promotion", "generation", "promotion", "may become a knight"),
        (
            "go-perft",
            "slow-setup,no-knight-promotion",
            "generation",
            "promotion",
            "may become a knight",
        ),
        ("script", "en-passant-twice", "generation", "en-passant", "more than once"),
        ("go-perft", "knight-offset", "generation", "movement", "a knight moves"),
        ("total", "knight-offset", "generation", "movement", "knight"),
        ("go-perft", "last-ply-lacks-pins", "generation", "pin", "is pinned"),
    ]);
}

#[test]
#[ignore = "it takes long"]
fn a_wrong_board_after_a_move_is_named() {
    assert_verdicts(&[
        ("divide", "rook-stays", "make", "castling-rook", "does not see the rook on d"),
        ("template", "rook-stays", "make", "castling-rook", "does not see the rook on d"),
        ("script", "flags,wrong-corner", "make", "castling-rights", "has dropped the right"),
        ("go-perft", "king-square-stale", "make", "", "where the king was"),
        ("go-perft", "always-queen", "make", "promotion", "has a white queen on"),
        ("go-perft", "always-white", "make", "promotion", "where a black"),
        (
            "go-perft",
            "reads-en-passant-as-plain",
            "position",
            "en-passant-capture",
            "reading a list of moves",
        ),
        (
            "total",
            "reads-en-passant-as-plain,games-only",
            "position",
            "en-passant-capture",
            "pawn on d5, which must be empty",
        ),
        ("go-perft", "reads-no-castling", "position", "", "does not play e1g1"),
        ("go-perft", "reads-no-knight-capture", "position", "", "does not play e4"),
    ]);
}

#[test]
#[ignore = "it takes long"]
fn a_misread_fen_is_told_from_a_wrong_generator() {
    assert_verdicts(&[
        ("go-perft", "fen-upside-down", "position", "", "upside down"),
        ("total", "fen-upside-down", "position", "", "upside down"),
        ("script", "fen-ignores-side", "position", "", "has White to move"),
        ("go-perft", "fen-drops-en-passant", "position", "en-passant", "reading the FEN"),
        ("total", "fen-drops-en-passant", "position", "en-passant", "reading the FEN"),
        ("template", "fen-drops-en-passant", "position", "en-passant", "has no en-passant square"),
        (
            "go-perft",
            "fen-drops-en-passant,counts-from-fen",
            "position",
            "en-passant",
            "has no en-passant square",
        ),
        ("total", "fen-drops-rights", "position", "castling", "reading the FEN"),
        ("go-perft", "fen-follows-white-king", "position", "castling", "reading the FEN"),
        ("go-perft", "fen-needs-both-rights", "position", "castling", "reading the FEN"),
        ("go-perft", "fen-refuses-en-passant", "position", "en-passant", "does not take this FEN"),
        ("script", "fen-refuses-en-passant", "position", "en-passant", "does not take this FEN"),
        ("go-perft", "fen-drops-rights", "position", "castling", "reading the FEN"),
        (
            "go-perft",
            "fen-keeps-en-passant",
            "position",
            "en-passant",
            "leaves something of the last",
        ),
    ]);
    let engine = mock("go-perft", "fen-ties-any-rook");
    let found = json(&format!("debug 'R7/8/4k3/8/8/8/8/R3K3 w Q -' --depth 3 {engine}"), 1);
    let verdict = (&found["stage"], &found["missing"]);
    assert_eq!(verdict, (&json!("position"), &json!(["e1c1"])), "{found}");
    let words = "dropped the right to castle with the rook on a1";
    assert!(found["explanation"].as_str().unwrap().contains(words), "{found}");
}

#[test]
fn unmake_the_root_and_the_printing_are_each_blamed_on_evidence() {
    assert_verdicts(&[
        ("go-perft", "rights-not-restored", "unmake", "", "alone, it is right"),
        ("total", "rights-not-restored", "unmake", "", "each subtree alone, it is right"),
        ("go-perft", "victim-not-restored,counts-on-its-board", "unmake", "", "changes its board"),
        ("go-perft", "root-tests-nothing", "count", "king-safety", "counts this position rightly"),
        ("go-perft", "prints-victim", "output", "", "where it has counted"),
    ]);
}

/// Even an engine in Python counts that many in a few seconds.
#[test]
fn a_pawn_that_unmake_does_not_put_back_is_found_within_100_000_nodes() {
    let engine = mock("go-perft", "victim-not-restored,counts-on-its-board");
    let found = json(&format!("debug {UNHURRIED} {engine}"), 1);
    assert!(found["nodes"].as_str().unwrap().parse::<u64>().unwrap() < 100_000, "{found}");
}

#[test]
#[ignore = "it takes long"]
fn a_short_time_leaves_counts_out_and_says_so() {
    let command = format!("debug --depth 1 {}", own_engine(""));
    let hurried = run(&format!("{command} --time 0.001"));
    assert!(hurried.status == 0 && hurried.out.contains("--time"), "{hurried:?}");
    assert_eq!(json(&format!("{command} {UNHURRIED}"), 0)["left_out"], 0);
}

#[test]
#[ignore = "it takes long"]
fn the_hash_key_is_checked_where_the_engine_shows_it() {
    assert_verdicts(&[
        ("go-perft", "shows,key-keeps-pawn", "key", "", "After e5xd6"),
        ("go-perft", "shows,key-lacks-rights", "key", "", "the right to castle"),
        ("go-perft", "shows,key-lacks-side", "key", "", "the side to move"),
    ]);
    let engine = mock("go-perft", "shows-on-board,key-lacks-side");
    json(&format!("debug --depth 1 {engine}"), 0);
    assert_eq!(
        json(&format!("debug --depth 1 --show board {UNHURRIED} {engine}"), 1)["stage"],
        "key"
    );
    let ours = run(&format!("debug --depth 1 {UNHURRIED} {}", own_engine("")));
    assert!(
        ours.out
            .replace('\n', " ")
            .contains("consistent: its FEN, its halfmove clock, its hash key"),
        "{ours:?}"
    );
    let shown = run_with_input("uci", "position startpos moves e2e4\nd\n").out;
    assert!(
        shown.contains("Fen: rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1\nKey: ")
    );
}

#[test]
fn a_wrong_fen_after_a_move_gets_a_stage_only_from_a_wrong_count() {
    let engine = mock("go-perft", "shows,wrong-corner");
    for (back_rank, stage, words) in
        [("r3k3", "make", "has dropped"), ("rnbqk3", "unknown", "but given the right FEN it shows")]
    {
        let fen = format!("{back_rank}/8/8/8/8/8/1b6/R3K3 b q -");
        let found = json(&format!("debug '{fen}' --moves b2a1 --depth 1 {engine}"), 1);
        assert_eq!(found["stage"], stage, "{found}");
        assert!(found["explanation"].as_str().unwrap().contains(words), "{found}");
    }
}

#[test]
fn with_no_evidence_the_stage_is_unknown() {
    for style in ["go-perft", "total"] {
        let engine = mock(style, "haunted");
        let found = json(&format!("debug position3 --depth 4 {engine}"), 1);
        assert_eq!(
            (&found["stage"], &found["query"]["depth"]),
            (&json!("unknown"), &json!(4)),
            "{found}"
        );
        assert!(found["explanation"].as_str().unwrap().contains("switched off"), "{found}");
        assert_lines_tell(&found, &engine);
    }
}

#[test]
fn moves_that_cancel_are_found_and_the_test_line_goes_deeper() {
    for style in ["go-perft", "total"] {
        let engine = mock(style, "knight-offset");
        let found = json(&format!("debug '7k/8/8/8/8/2N5/8/K7 w - -' {engine}"), 1);
        let verdict = (&found["stage"], &found["missing"], &found["extra"]);
        assert_eq!(verdict, (&json!("generation"), &json!(["c3d5"]), &json!(["c3e5"])), "{found}");
        assert_lines_tell(&found, &engine);
    }
}

#[test]
fn an_engine_that_moves_only_its_king_thinks_that_it_is_in_check() {
    let found = json(
        &format!("debug 'k7/8/8/8/8/4n3/P7/1N2K3 w - -' {}", mock("go-perft", "phantom-check")),
        1,
    );
    assert!(found["explanation"].as_str().unwrap().contains("thinks that it is in a check"));
    assert!(found["conditions"].to_string().contains("e3 must be a knight"), "{found}");
}

#[test]
fn a_crash_leads_to_the_illegal_move_before_it() {
    let engine = mock("go-perft", "pins-ignored,needs-kings");
    let found = json(&format!("debug 'k3r3/8/8/8/8/8/4N3/4K3 w - -' --depth 3 {engine}"), 1);
    assert_eq!((&found["stage"], &found["rule"]), (&json!("generation"), &json!("pin")), "{found}");
    assert!(found["evidence"][0].as_str().unwrap().contains("ended before"), "{found}");
}

#[test]
fn the_users_moves_are_sent_as_moves() {
    let engine = mock("go-perft", "reads-en-passant-as-plain");
    let found = json(&format!("debug --moves 'e4 a6 e5 d5 exd6 h6' --depth 2 {engine}"), 1);
    assert_eq!(
        (&found["stage"], &found["query"]["moves"]),
        (&json!("position"), &json!(["e5d6"])),
        "{found}"
    );
}

#[test]
#[ignore = "it takes long"]
fn each_of_several_faults_is_reported_once() {
    let catalogued = own_engine("--mistake castle-b1-safe,kings-touch,stale-en-passant");
    let others = mock("go-perft", "short-bishops,no-knight-promotion,rook-stays");
    let cases = [
        (catalogued, ["castling", "en-passant", "kings-apart"]),
        (others, ["castling-rook", "movement", "promotion"]),
    ];
    side_by_side(cases, |(engine, expected)| {
        let found = json(&format!("debug --all --depth 3 {UNHURRIED} {engine}"), 1);
        let findings = found["findings"].as_array().unwrap();
        let mut rules: Vec<_> =
            findings.iter().map(|it| it["rule"].as_str().unwrap_or("none")).collect();
        rules.sort();
        assert_eq!(rules, expected, "{found}");
        assert!(findings[0].as_object().unwrap().iter().all(|(name, value)| found[name] == *value));

        let suite = json(&format!("suite rules {engine}"), 1);
        let mut causes: Vec<_> = suite["causes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["rule"].as_str().unwrap())
            .collect();
        causes.sort();
        assert_eq!(causes, expected, "{suite}");
    });
    let two = own_engine("--mistake double-push-jumps,double-push-anywhere");
    assert!(
        run(&format!("debug {UNHURRIED} {two}"))
            .out
            .contains("Also in move generation: double-push-")
    );
}

#[test]
#[ignore = "it takes long"]
fn a_part_is_not_cleared_by_a_control_that_could_not_fail() {
    // With the square dropped from each FEN, the capture is wrong only after a move, as if in make.
    let engine = mock("go-perft", "fen-drops-en-passant,en-passant-rank-pin");
    let found = json(&format!("debug --all --depth 3 {UNHURRIED} {engine}"), 1);
    let stages: Vec<_> =
        found["findings"].as_array().unwrap().iter().map(|it| it["stage"].clone()).collect();
    assert_eq!(stages[0], "position", "{found}");
    assert!(stages[1..].iter().all(|it| it == "unknown" || it == "generation"), "{found}");

    let engine = mock("go-perft", "castles-with-white-rook");
    let found = json(&format!("debug --depth 2 {UNHURRIED} {engine}"), 1);
    let explanation = found["explanation"].as_str().unwrap();
    assert!(explanation.contains("move generation, make or reading the FEN"), "{found}");
}

#[test]
#[ignore = "it takes long"]
fn a_board_that_listing_spoils_gets_no_false_stage() {
    let cases = [
        ("trial-loses-rook", "unmake"),
        ("trial-erases-victim,en-passant-pawn-stays", "the fault is in mak"),
    ];
    side_by_side(cases, |(fault, words)| {
        let found = json(&format!("debug --depth 3 {UNHURRIED} {}", mock("go-perft", fault)), 1);
        assert!(found["explanation"].as_str().unwrap().contains(words), "{found}");
    });
}

#[test]
#[ignore = "it takes long"]
fn a_control_that_could_not_fail_clears_no_stage() {
    let cases = [
        ("king-square-stays", "make"),
        ("stops-at-illegal-move", "count"),
        ("leaf-counts-two", "count"),
    ];
    side_by_side(cases, |(fault, stage)| {
        let found = json(&format!("debug --depth 3 {UNHURRIED} {}", mock("go-perft", fault)), 1);
        assert_eq!(found["stage"], stage, "{fault}: {found}");
    });
}

#[test]
fn a_total_of_0_at_depth_1_is_a_wrong_count() {
    side_by_side(["go-perft", "script"], |style| {
        let engine = mock(style, "depth-zero-counts-nothing");
        assert_eq!(json(&format!("debug --depth 3 {engine}"), 1)["stage"], "count");
        let (_folder, path) = file("line.epd", "k7/8/8/8/8/8/6K1/8 w - - 0 1 ;D1 8 ;D2 24");
        assert_eq!(run(&format!("suite {path} {engine}")).status, 1);
    });
}

#[test]
fn the_moves_of_the_wrong_side_are_not_put_down_to_the_fen() {
    let found = json(&format!("debug --depth 2 {}", mock("go-perft", "takes-the-wrong-side")), 1);
    assert_ne!(found["stage"], "position", "{found}");
}

#[test]
fn an_engine_that_dies_of_each_fen_is_not_passed_for_its_start_position() {
    let error = &json(&format!("debug {}", mock("go-perft", "dies-of-fen")), 3)["error"];
    assert!(error.to_string().contains("position fen"), "{error}");
}

#[test]
fn a_right_that_was_never_read_is_not_dropped_by_a_move() {
    let engine = mock("go-perft", "fen-needs-one-right");
    let query = "'1k3r2/8/8/8/8/8/8/R3K2R w KQ -' --moves 'a1c1 f8h8' --depth 1";
    assert_eq!(json(&format!("debug {query} {engine}"), 1)["stage"], "position");
}

#[test]
fn a_count_as_large_as_that_of_the_start_position_is_not_taken_for_it() {
    let found = json(&format!("debug --depth 1 {}", mock("go-perft", "every-move-four-times")), 1);
    let explanation = found["explanation"].as_str().unwrap();
    assert!(explanation.contains("more than once") && found["stage"] != "count", "{found}");
}

#[test]
fn the_headline_the_board_and_the_reason_are_in_the_last_23_rows() {
    let faults = ["pseudo-legal", "stale-en-passant", "knight-offset", "rights-not-restored"];
    side_by_side(faults, |fault| {
        let out =
            run(&format!("debug kiwipete --moves a4 --depth 3 {}", mock("go-perft", fault))).out;
        let start = out.find("Found a fault").expect(fault);
        let rows: usize = out[start..].lines().map(|line| line.len().div_ceil(80).max(1)).sum();
        assert!(rows <= 23, "{out}");
    });
    let out =
        run(&format!("debug '7k/8/8/8/8/2N5/8/K7 w - -' {}", mock("go-perft", "knight-offset")))
            .out;
    assert!(out.contains("5 .  .  .  ?  !  .  .  ."), "{out}");
}

#[test]
#[ignore = "it takes long"]
fn the_condition_of_a_fault_is_found() {
    let cases = [
        ("sees-through-knights", "must be a knight", "is legal"),
        ("bad-magic", "only with the rook on g5", "attack table"),
    ];
    side_by_side(cases, |(fault, condition, words)| {
        let found = json(&format!("debug {UNHURRIED} {}", mock("go-perft", fault)), 1);
        assert_eq!((&found["stage"], &found["more"]), (&json!("generation"), &json!(false)));
        assert!(found["conditions"].to_string().contains(condition), "{found}");
        assert!(found["explanation"].as_str().unwrap().contains(words), "{found}");
        let small = found["small"]["fen"].as_str().unwrap().split(' ').next().unwrap();
        assert!(small.chars().filter(char::is_ascii_alphabetic).count() <= 5, "{found}");
    });
}

#[test]
fn a_total_that_is_not_the_sum_of_its_lines_is_a_fault() {
    side_by_side(["total-doubled", "total-of-last-move"], |fault| {
        let found = json(&format!("debug --depth 2 {}", mock("go-perft", fault)), 1);
        assert_eq!((&found["stage"], &found["more"]), (&json!("count"), &json!(false)), "{found}");
        assert!(found["explanation"].as_str().unwrap().contains("lines add up to"), "{found}");
    });
}

#[test]
fn what_could_not_be_checked_is_said_with_the_line_to_add() {
    let silent = format!("debug --depth 1 {}", mock("go-perft", "none"));
    assert_eq!(json(&silent, 0)["unchecked"][0], "fen");
    let screen = run(&silent).out;
    assert!(screen.contains("Not checked:") && screen.contains("Key: "), "{screen}");
}

#[test]
fn a_wrong_halfmove_clock_is_a_fault() {
    let command =
        |traits| format!("debug startpos --moves 'Nf3 e5' --depth 1 {}", mock("go-perft", traits));
    let found = json(&command("shows,clock-ignores-pawns"), 1);
    assert_eq!(found["stage"], "counters", "{found}");
    assert!(found["explanation"].as_str().unwrap().contains("clock of 2, not 0"), "{found}");
    assert!(!json(&command("shows"), 0)["unchecked"].to_string().contains("counters"));
}
