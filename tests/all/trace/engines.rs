//! `trace --engine`, which knows what it has sent and can ask again.

use crate::common::{self, json, mock, own_engine, run};
use perftwise::workshop::mistakes::Mistake;
use serde_json::json;

#[test]
#[ignore = "slow"]
fn with_an_engine_the_totals_and_the_roots_are_checked_too() {
    use Mistake::*;
    for mistake in [
        SummedDepths,
        RootCounted,
        MatesAsLeaves,
        StalematesAsLeaves,
        OnePlyShort,
        OnePlyDeep,
        MoveNotMade,
        SharedMoveList,
    ] {
        let found =
            json(&format!("trace {}", own_engine(&format!("--mistake {}", mistake.id()))), 1);
        assert_eq!(found["stage"], "count", "{mistake:?}: {found}");
    }
    // A fault that changes no count does not account for a wrong one.
    let both =
        json(&format!("trace {}", mock("go-perft", "traces,always-in-check,total-doubled")), 1);
    assert_eq!([0, 1].map(|at| &both["findings"][at]["stage"]), ["count", "check"]);
    let spoilt = json(&format!("trace {}", mock("go-perft", "traces,castles-wrongly-in-trees")), 1);
    assert_eq!(spoilt["stages"], json!(["make", "unmake"]), "{spoilt}");
    for (fault, words) in [
        ("fen-drops-en-passant", "has no en-passant square"),
        ("fen-drops-rights", "has dropped the right"),
        ("fen-ignores-side", "has White to move"),
        ("start-only", "counts from the start position"),
    ] {
        let engine = mock("go-perft", &format!("traces,{fault}"));
        let found = json(&format!("trace --time 250 --timeout 250 {engine}"), 1);
        assert_eq!(found["stage"], "position", "{fault}: {found}");
        assert!(found["explanation"].as_str().unwrap().contains(words), "{fault}: {found}");
    }
}

#[test]
#[ignore = "slow"]
fn a_right_trace_of_only_the_start_position_is_no_pass() {
    let result =
        json(&format!("trace --timeout 250 {}", mock("script", "traces,takes-only-depth")), 3);
    assert!(result["error"].to_string().contains("only the start position"), "{result}");
}

#[test]
#[ignore = "slow"]
fn a_slow_engine_gets_the_verdict_of_a_quick_one() {
    let ignores_fen = json(
        &format!("trace --time 0.001 --timeout 250 {}", mock("go-perft", "traces,start-only")),
        1,
    );
    assert_eq!(ignores_fen["stage"], "position", "{ignores_fen}");
    let hurried = mock("go-perft", "traces,castle-through-check");
    assert_eq!(json(&format!("trace --time 0.001 {hurried}"), 1)["stage"], "generation");
    let slow = json(
        &format!("trace --time 250 {}", mock("go-perft", "traces,traces-slowly,castle-rook-stays")),
        1,
    );
    assert_eq!(slow["mistakes"], json!(["castle-rook-stays"]), "{slow}");
}

#[test]
#[ignore = "slow"]
fn lines_that_come_after_their_answer_are_not_taken_for_the_next() {
    for ways in ["traces-to-stderr,traces-late", "traces-to-stderr,traces-late,traces-no-leaves"] {
        let sound = json(&format!("trace --time 5 {}", mock("divide", ways)), 0);
        assert!(sound["trees"].as_u64() >= sound["queries"].as_u64(), "{ways}: {sound}");
    }
}

#[test]
#[ignore = "slow"]
fn an_engine_is_traced_in_any_dialect() {
    let styles = ["go-perft", "divide", "xboard", "total", "script", "template"];
    for (style, stream) in
        styles.into_iter().zip(["traces", "traces-to-stderr"].into_iter().cycle())
    {
        let sound = json(&format!("trace --time 250 {}", mock(style, stream)), 0);
        assert!(sound["trees"].as_u64() > Some(400) && sound["left_out"] == 0, "{style}: {sound}");
        let faulty = json(
            &format!("trace --time 250 {}", mock(style, &format!("{stream},castle-rook-stays"))),
            1,
        );
        assert_eq!(faulty["mistakes"], json!(["castle-rook-stays"]), "{style}");
    }
    // Its lines are no part of a count, even if it prints them unasked.
    json(&format!("debug kiwipete --depth 3 --timeout 250 {}", mock("go-perft", "traces")), 0);
    // A command that counts a position of its own is not taken for a fault in reading the FEN.
    let own = run(&format!("trace {}", mock("script", "traces,ignores-position")));
    assert_eq!(own.status, 3, "{own:?}");
    let silent = run(&format!("trace {}", mock("go-perft", "none")));
    assert!(silent.status == 2 && silent.err.contains("no trace line"), "{silent:?}");
    let crashing = run(&format!("trace {}", mock("go-perft", "traces,crash")));
    assert_eq!(crashing.status, 3, "{crashing:?}");
}

#[test]
fn debug_offers_a_trace_where_a_stage_stays_open() {
    let debug =
        |mistake| run(&format!("debug {} {}", common::UNHURRIED, mock("go-perft", mistake))).out;
    assert!(debug("no-castling").contains("trace PLY undo FEN"));
    assert!(!debug("castle-rook-stays").contains("trace"));
}
