//! `diagnose` and `suite --strength`.

use crate::common::{file, json, run_with_input};
use crate::sweep;
use serde_json::json;

#[test]
fn well_known_wrong_counts_get_their_causes() {
    let quick = [
        ("4 197742", "197281", json!(["pseudo-legal"])),
        ("5 5072212", "4865609", json!(["summed-depths"])),
        ("7 -1,099,065,436", "3195901860", json!(["overflow"])),
        // The wiki's statistics: 1 capture en passant in 48 + 2039, and 8 mates at depth 4.
        ("2 2086 kiwipete", "2039", json!(["no-en-passant", "summed-depths"])),
    ];
    let slow = [("5 4865617", "4865609", json!(["mates-as-leaves"]))];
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
