//! `diagnose` and `suite --strength`.

use crate::common::{file, json, quoted, run, run_with_input};
use crate::mutants::{Bug::*, Side::*};
use crate::sweep;
use perftwise::Variant;
use perftwise::internals::{Board, Color::*, Kind::*, Random, sample};
use perftwise::workshop::mistakes::{Bug, Mistakes};
use serde_json::{Value, json};

const STALE: &str = "r2k3r/p1ppqpb1/bn2pQp1/3PN3/1p2P3/2N4p/PPPBBPPP/R3K1R1 b Qkq - 0 1";

fn pasted(arguments: &str, text: &str, status: i32) -> Value {
    let run = run_with_input(&format!("diagnose --paste {arguments} --json"), text);
    assert_eq!(run.status, status, "{text}: {run:?}");
    serde_json::from_str(&run.out).unwrap()
}

/// Each as its ids with ` + ` between them.
fn names(candidates: &Value) -> Vec<String> {
    let ids = |it: &Value| {
        it["mistakes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|id| id.as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    candidates.as_array().unwrap().iter().map(|it| ids(it).join(" + ")).collect()
}

/// What an engine with these mistakes prints, after the two commands that ask for it.
fn divide(mistakes: &str, position: &str, depth: u32) -> String {
    let commands = format!("position {position}\ngo perft {depth}\n");
    commands.clone() + &run_with_input(&format!("uci --mistake {mistakes}"), &commands).out
}

/// The counts are those that people have reported, with the causes that they found.
#[test]
fn reported_counts_get_their_causes_and_a_position_that_parts_the_candidates() {
    let stale = format!("1 35 {}", quoted(STALE));
    let quick = [
        ("2 4200", "shared-move-list"),
        (&stale, "impossible-rights"),
        ("2 2038 kiwipete", "castle-b1-safe"),
        ("3 9461 position4", "missing-promotion:to-knight + promotion-twice:to-rook"),
        ("2 240", "no-double-push:black"),
        ("2 445", "side-not-switched"),
        ("3 8000", "move-not-made"),
        ("1 22", "castle-over-pieces"),
        ("1 34", "pawn-captures-nothing"),
        ("1 44 kiwipete", "missing-moves:king"),
    ];
    let slow = [
        ("4 422561 position4", "illegal-underpromotion"),
        ("4 4085604 kiwipete", "mates-as-leaves"),
        ("4 4085604 kiwipete", "root-counted"),
        ("4 4078017 kiwipete", "missing-promotion:to-rook:to-bishop"),
        ("5 4865573", "no-en-passant:from-edge"),
    ];
    for (arguments, cause) in
        quick.into_iter().chain(slow.into_iter().filter(|_| sweep::is_whole()))
    {
        let result = json(&format!("diagnose {arguments}"), 0);
        let (found, test) = (names(&result["candidates"]), &result["test"]);
        assert!(found.iter().take(5).any(|it| it == cause), "{cause}: {found:?}");
        let mut counts = test["counts"].as_array().unwrap().clone();
        counts.push(test["expected"].clone());
        let distinct: std::collections::HashSet<_> = counts.iter().map(Value::as_str).collect();
        assert_eq!(distinct.len(), found.len() + 1, "{result}");
    }
}

/// The narrow bugs of `mutants` are written apart from the catalogue.
#[test]
#[ignore = "it takes long"]
fn a_narrow_reach_counts_as_the_same_bug_written_by_itself() {
    let pairs = [
        ("no-castling:black:queenside", NeverCastles(Black, Queenside)),
        ("no-castling:white:kingside", NeverCastles(White, Kingside)),
        ("no-en-passant:towards-a", EnPassantOnlyFrom(Queenside)),
        ("pins-ignored:knight", PinnedKnightMoves),
        ("pins-ignored:in-check", PinsIgnoredInCheck),
        ("pins-ignored:promotion", PromotionIgnoresPin),
        ("pins-too-strict:rook:quiet", PinnedOnlyCaptures(Rook)),
        ("pins-too-strict:queen:captures", PinnedNeverCaptures(Queen)),
        ("missing-evasion:quiet", CheckNeverBlocked),
        ("missing-evasion:double-push", DoublePushNeverBlocks),
        ("missing-promotion:in-check", NoPromotionInCheck),
        ("castle-rook-stays", CastlingLeavesRook),
        ("king-wraps", Wraps(King)),
    ];
    let mut random = Random::new(1);
    let positions: Vec<_> =
        (0..150).map(|_| sample::from_play(&mut random, Variant::Standard)).collect();
    let rules =
        perftwise::workshop::text::Bundled::RULES.cases(None).into_iter().map(|it| it.position);
    let positions: Vec<_> =
        rules.filter(|it| it.variant() == Variant::Standard).chain(positions).collect();
    for (text, mutant) in pairs {
        let bug: Bug = text.parse().unwrap();
        assert_eq!(bug.to_string(), text);
        let mut has_shown = false;
        for position in &positions {
            let count = mutant.perft(position, 2);
            assert_eq!(
                Mistakes::from(bug).count(&Board::from(position), 2),
                count,
                "{text}: {position}"
            );
            has_shown |= count != Control.perft(position, 2);
        }
        assert!(has_shown, "{text}");
    }
    for wrong in ["no-castling:to-rook", "overflow:white", "no-castling:white,no-castling:black"] {
        assert_eq!(run(&format!("uci --mistake {wrong}")).status, 2, "{wrong}");
    }
}

#[test]
#[ignore = "it takes long"]
fn each_piece_of_evidence_narrows_the_candidates() {
    // Published: Kiwipete has 1 capture en passant at depth 2, and position 3 has 2 at depth 3.
    let one = names(&pasted("kiwipete", "depth 2: 2038", 0)["candidates"]);
    assert!(["no-en-passant", "castle-b1-safe"].iter().all(|id| one.contains(&id.to_string())));
    let both = pasted("", "Kiwipete depth 2: 2038\nPosition 3 depth 3: 2810", 0);
    assert_eq!(names(&both["candidates"]), ["no-en-passant", "en-passant-not-set"]);
    let other = pasted("", "Kiwipete depth 2: 2038\nPosition 3 depth 3: 2812", 0);
    assert_eq!(names(&other["candidates"])[0], "castle-b1-safe");
    let columns = pasted("kiwipete", "Depth Nodes Captures E.p. Castles\n2 2038 351 1 90", 0);
    assert!(names(&columns["candidates"]).iter().all(|it| it.contains("castl")), "{columns}");

    // Nothing gives both, and what gives the first is no candidate.
    let neither = pasted("", "depth 3: 8902\ndepth 4: 197742\nkiwipete\ndepth 3: 97001", 1);
    assert_eq!((&neither["candidates"], &neither["depth"]), (&json!([]), &json!(3)));
}

#[test]
#[ignore = "it takes long"]
fn a_second_fault_is_found_in_the_counts_that_the_first_leaves() {
    let mistakes = "queen-only-promotion:black,en-passant-evasion";
    let third = "fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1 moves b4c4 h4g5 e2e3";
    let text =
        divide(mistakes, "fen 4k3/8/8/8/8/8/1p6/R3K3 w - - 0 1", 2) + &divide(mistakes, third, 4);
    let found = names(&pasted("", &text, 0)["candidates"]);
    assert!(
        found[0].contains("en-passant-evasion") && found[0].contains("queen-only"),
        "{found:?}"
    );
}

#[test]
#[ignore = "it takes long"]
fn slips_in_the_statistics_are_told_from_wrong_moves() {
    // The published rows for depths 3 and 4 have 34 and 1576 captures, 12 and 469 checks, 0 and 8 mates.
    for (arguments, row, cause) in [
        ("", "4 197281 1610 481 8", "summed-statistics"),
        ("", "4 197281 1576 461 8", "mates-not-checks"),
        ("", "4 197281 1576 12 0", "statistics-one-ply-short:check-columns:mate-column"),
        ("", "4 206603 1610 481 8", "summed-depths + summed-statistics"),
        ("kiwipete", "3 97862 17057 993 1", "en-passant-not-capture"),
    ] {
        let result = pasted(arguments, &format!("Depth Nodes Captures Checks Mates\n{row}"), 0);
        assert_eq!(names(&result["candidates"])[0], cause);
    }
    // The wiki leaves mates out of these two columns, and other programs do not.
    let convention = "Depth Nodes Discovered Double\n4 4085603 48 6";
    assert_eq!(pasted("kiwipete", convention, 0)["difference"], Value::Null);
}

#[test]
fn with_no_fit_it_says_what_differs_and_what_to_run_next() {
    let right = run_with_input("uci", "go perft 3\n").out.replace("8902", "8948");
    // The published shares of the knight on g1 are 440 and 400.
    let result =
        pasted("", &right.replace("g1f3: 440", "g1f3: 463").replace("g1h3: 400", "g1h3: 423"), 1);
    let difference = &result["difference"];
    assert_eq!((&difference["depth"], &difference["column"]), (&json!(3), &json!("nodes")));
    assert_eq!(difference["wrong_moves"], json!(["g1f3", "g1h3"]));
    let clues = difference["clues"].to_string();
    assert!(clues.contains("Each is 23 too many") && clues.contains("the knight on g1"), "{clues}");
    assert_eq!((&result["next"]["moves"], &result["next"]["depth"]), (&json!(["g1h3"]), &json!(2)));

    let columns = pasted("", "Depth Nodes Captures Checks\n3 8902 34 12\n4 197281 1576 400", 1);
    assert_eq!(
        (&columns["depth"], &columns["difference"]["column"]),
        (&json!(4), &json!("checks"))
    );
    assert!(
        pasted("", "e2e4: 600\nknight: 440\nd2d4: 561", 2)["error"].to_string().contains("line 2")
    );
    assert!(pasted("", "assertion failed: perft(3) == 8902", 2)["error"].is_string());
    assert!(pasted("", "no numbers", 2)["error"].is_string());
}

#[test]
fn every_count_is_called_right_only_if_every_number_was_used() {
    let printed = |text: &str| run_with_input("diagnose --paste kiwipete", text);
    let whole = printed("# Exported: 2017-02-25\ndepth,nodes,ms\n1,48,0\n2,2039,1\n");
    assert!(
        whole.out.contains("Every count is right.") && whole.out.contains("lines 3-4"),
        "{whole:?}"
    );
    for (text, note) in [
        ("Hello 42\ndepth 2: 2039", "Not used: 42 on line 1."),
        ("depth 2: 2039\ndepth 12: 5", "Too large to count: line 2."),
    ] {
        let run = printed(text);
        assert!(run.status == 0 && run.out.contains(note) && !run.out.contains("Every"), "{run:?}");
    }
    for (text, line) in [
        ("depth 1: 48\ndepth 2: 2039\ndepth 3: NaN", "line 3"),
        ("On Kiwipete at depth 4 I count 14 double checks, but the wiki has 6.", "line 1"),
    ] {
        let run = printed(text);
        assert!(
            run.status == 2 && run.err.contains(line) && run.err.contains("197281`"),
            "{run:?}"
        );
    }
}

#[test]
#[ignore = "it takes long"]
fn a_diff_and_a_comment_in_source_code_are_read() {
    // Kiwipete's published shares at depth 4 are the first two.
    let diff = "16,17c16,17\n< d5d6: 79551\n< d5e6: 97464\n---\n> d5d6: 79604\n> d5e6: 97470\n";
    let run = run_with_input("diagnose --paste kiwipete --max-nodes 1 --json", diff);
    let result: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(result["difference"]["wrong_moves"], json!(["d5d6", "d5e6"]));

    let comments = "\
        // r3k2r/p1ppqpb1/bn2pnp1/3PN3/1pB1P3/2N2Q1p/PPPB1PPP/R3K2R b KQkq - 1 1 depth 3: 84834 instead of 84835\n\
        //r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 depth 4: 4085601 instead of 4085603\n";
    assert_eq!(names(&pasted("", comments, 0)["candidates"])[0], "en-passant-pawn-stays");
}

#[test]
fn rights_that_standard_chess_cannot_have_are_not_taken_for_chess960() {
    let result = json(&format!("diagnose 1 35 {}", quoted(STALE)), 0);
    assert_eq!((&result["expected"], &result["impossible_rights"]), (&json!("33"), &json!("kq")));
    let forced = json(&format!("diagnose 1 35 {} --chess960", quoted(STALE)), 0);
    assert_eq!((&forced["expected"], &forced["candidates"]), (&json!("35"), &json!([])));
    assert_eq!(json(&format!("diagnose 1 33 {}", quoted(STALE)), 0)["candidates"], json!([]));
}

#[test]
fn a_tree_past_the_limit_is_refused_or_left_to_arithmetic() {
    let refused = run("diagnose 12 5");
    assert!(refused.status == 2 && refused.err.contains("depth 6 or less"), "{refused:?}");
    let table = run_with_input("diagnose --paste", "depth 4: 197742\ndepth 12: 62854969236701000");
    assert!(table.status == 0 && table.out.contains("Too large to count: line 2"), "{table:?}");
}

#[test]
fn well_known_wrong_counts_get_their_causes() {
    let quick = [
        ("4 197742", "197281", json!(["pseudo-legal"])),
        // The wiki's statistics: 1 capture en passant in 48 + 2039, and 8 mates at depth 4.
        ("2 2086 kiwipete", "2039", json!(["no-en-passant", "summed-depths"])),
    ];
    let slow = [
        ("5 5072212", "4865609", json!(["summed-depths"])),
        ("7 -1,099,065,436", "3195901860", json!(["overflow"])),
        ("5 4865617", "4865609", json!(["mates-as-leaves"])),
    ];
    for (arguments, expected, cause) in
        quick.into_iter().chain(slow.into_iter().filter(|_| sweep::is_whole()))
    {
        let result = json(&format!("diagnose {arguments}"), 0);
        assert_eq!(
            (&result["expected"], &result["candidates"][0]["mistakes"]),
            (&json!(expected), &cause),
            "{result}"
        );
    }
}

#[test]
fn two_rule_mistakes_are_found_together() {
    let printed = run_with_input(
        "uci --mistake no-castling,no-en-passant",
        "position fen r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1\ngo perft 3\n",
    );
    let count = printed.out.split_whitespace().last().unwrap();
    let result = json(&format!("diagnose 3 {count} r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6"), 0);
    assert_eq!(result["candidates"][0]["mistakes"], json!(["no-en-passant", "no-castling"]));
}

#[test]
fn the_test_position_tells_candidates_apart() {
    // The published counts without their captures en passant: 258 and 2.
    let wrong_count = if sweep::is_whole() { "5 4,865,351" } else { "3 2810 position3" };
    let result = json(&format!("diagnose {wrong_count}"), 0);
    let test = &result["test"];
    assert_eq!(result["candidates"][0]["mistakes"], json!(["no-en-passant"]));
    assert_eq!(result["candidates"][1]["mistakes"], json!(["en-passant-not-set"]));
    assert_ne!(test["counts"][0], test["counts"][1]);
    let commands =
        format!("position fen {}\ngo perft {}\n", test["fen"].as_str().unwrap(), test["depth"]);
    let printed = run_with_input("uci --mistake en-passant-not-set", &commands).out;
    assert_eq!(printed.split_whitespace().last(), test["counts"][1].as_str());
}

#[test]
fn it_says_when_nothing_fits_or_nothing_is_wrong() {
    assert_eq!(json("diagnose 3 12345", 1)["candidates"], json!([]));
    assert_eq!(json("diagnose 3 8902", 0)["candidates"], json!([]));
    assert!(json("diagnose 5 4865351 --max-nodes 1e6", 1)["untried"].as_u64().unwrap() > 25);
}

#[test]
fn the_rules_suite_catches_all_but_overflow_cheaply() {
    let result = json("suite rules --strength --max-depth 3", 0);
    assert_eq!(result["missed"], json!(["overflow"]));
    assert!(result["nodes"].as_str().unwrap().parse::<u64>().unwrap() < 1_000_000);

    let (_folder, path) =
        file("weak.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 ;D3 8902");
    let missed = json(&format!("suite {path} --strength"), 0)["missed"].to_string();
    assert!(
        missed.contains("\"no-en-passant\"") && !missed.contains("double-push-jumps"),
        "{missed}"
    );
}

#[test]
fn counts_for_each_depth_lead_up_to_the_depth_of_their_heading() {
    let result = pasted("", "go perft 3\nNodes: 20\nNodes: 400\nNodes: 8902\n", 0);
    assert_eq!((&result["depth"], &result["count"]), (&json!(3), &json!("8902")));
}

/// Authors have reported these numbers for Kiwipete.
#[test]
fn an_unmake_that_forgets_the_rights_is_offered_as_possible() {
    let result = json("diagnose 2 1995 kiwipete", 0);
    assert_eq!(result["possible"], json!([["rights-not-restored"]]), "{result}");
    assert!(run("diagnose 2 1995 kiwipete").out.contains("also possible"));
}

#[test]
#[ignore = "it takes long"]
fn a_pawn_that_guards_the_square_ahead_gives_the_reported_count() {
    let result = json("diagnose 4 4085662 kiwipete", 0);
    assert!(result["candidates"].to_string().contains("pawn-moves-as-attacks"), "{result}");
}
