//! `debug`, given only an engine.

use crate::common::{UNHURRIED, json, mock, own_engine, run, side_by_side};
use crate::sweep;
use crate::verdicts::assert_lines_tell;
use perftwise::Position;
use perftwise::workshop::mistakes::Mistake;
use serde_json::{Value, json};

const STYLES: [&str; 7] =
    ["go-perft", "divide", "moves-only", "total", "xboard", "script", "template"];

/// Each rule mistake, with its stage and the rules that it may be caught breaking.
const EXPECTED: [(&str, &str, &str); 52] = [
    ("no-en-passant", "generation", "en-passant"),
    ("en-passant-rank-pin", "generation", "en-passant-pin"),
    ("en-passant-diagonal-pin", "generation", "en-passant-pin"),
    ("en-passant-file-pin", "generation", "en-passant-pin"),
    ("en-passant-along-pin", "generation", "en-passant-pin"),
    ("en-passant-evasion", "generation", "en-passant"),
    ("en-passant-ignores-check", "generation", "check"),
    ("en-passant-wraps", "generation", "en-passant"),
    ("castle-out-of-check", "generation", "castling-out-of-check"),
    ("castle-through-check", "generation", "castling-through-check"),
    ("castle-into-check", "generation", "castling-into-check"),
    ("castle-b1-safe", "generation", "castling"),
    ("castle-b1-occupied", "generation", "castling-path"),
    ("castle-rook-safe", "generation", "castling"),
    ("no-castling", "generation", "castling"),
    ("queen-only-promotion", "generation", "promotion"),
    ("capture-promotes-to-queen", "generation", "promotion"),
    ("double-push-jumps", "generation", "double-push"),
    ("double-push-anywhere", "generation", "double-push"),
    ("pawn-capture-wraps", "generation", "pawn-capture"),
    ("knight-wraps", "generation", "movement"),
    ("pins-ignored", "generation", "pin"),
    ("pins-too-strict", "generation", "pin"),
    ("double-check-as-single", "generation", "double-check"),
    ("kings-touch", "generation", "kings-apart"),
    ("king-hides-behind-itself", "generation", "king-safety"),
    ("king-takes-defended", "generation", "king-safety"),
    ("pseudo-legal", "generation", "king-safety check pin"),
    ("missing-promotion", "generation", "promotion"),
    ("promotion-twice", "generation", "promotion"),
    ("illegal-underpromotion", "generation", "pin check"),
    ("en-passant-twice", "generation", "en-passant"),
    ("missing-evasion", "generation", "check en-passant"),
    ("pawn-moves-as-attacks", "generation", "king-safety"),
    ("king-wraps", "generation", "movement"),
    ("no-double-push", "generation", "double-push"),
    ("missing-pawn-capture", "generation", "pawn-capture promotion"),
    ("pawn-captures-ahead", "generation", "pawn-push double-push"),
    ("slider-passes-capture", "generation", "movement"),
    ("castle-over-pieces", "generation", "castling-path"),
    ("en-passant-not-set", "make", "en-passant"),
    ("stale-en-passant", "make", "en-passant"),
    ("en-passant-pawn-stays", "make", "en-passant-capture"),
    ("rights-after-rook-move", "make", "castling-rights"),
    ("rights-after-rook-capture", "make", "castling-rights"),
    ("rights-after-king-move", "make", "castling-rights"),
    ("rights-lost-on-both-wings", "make", "castling-rights"),
    ("castle-rook-stays", "make", "castling-rook"),
    ("promotion-makes-queen", "make", "promotion"),
    ("en-passant-by-any-piece", "make", "en-passant-capture"),
    ("castle-rook-lost", "make", "castling-rook"),
    ("promotion-leaves-pawn", "make", "promotion"),
];

pub fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

fn assert_named(engine: &str, (id, stage, rules): (&str, &str, &str)) {
    let found = json(&format!("debug {engine}"), 1);
    // Only a FEN that it shows tells castling that is never generated from a right that is never read.
    let is_open = id == "no-castling" && !engine.contains(" uci ");
    let stages = if is_open { vec![stage, "position"] } else { vec![stage] };
    assert_eq!(
        (texts(&found["mistakes"]), texts(&found["stages"])),
        (vec![id], stages),
        "{engine}: {found}"
    );
    assert_eq!(found["stage"], if is_open { "unknown" } else { stage });
    assert!(rules.split(' ').any(|rule| found["rule"] == rule), "{engine}: {found}");

    let mut position: Position = found["root"].as_str().unwrap().parse().unwrap();
    for text in texts(&found["moves"]) {
        position.make(position.parse_uci(text).unwrap());
    }
    assert_eq!(found["fen"], position.to_string());
    let (missing, extra) = (texts(&found["missing"]), texts(&found["extra"]));
    assert!(
        missing.len() + extra.len() + texts(&found["duplicated"]).len() > 0,
        "{engine}: {found}"
    );
    assert!(missing.iter().all(|text| position.parse_uci(text).is_ok()));
    assert!(extra.iter().all(|text| position.parse_uci(text).is_err()));

    assert_eq!(
        (&found["more"], &found["unexplained"]),
        (&json!(false), &json!(0)),
        "{engine}: {found}"
    );
    assert_lines_tell(&found, engine);
}

#[test]
fn it_names_every_rule_mistake_of_our_own_engine() {
    assert_eq!(EXPECTED.len(), Mistake::subtle().filter(|mistake| mistake.breaks_rules()).count());
    for expected in sweep::some(EXPECTED, 11) {
        assert_named(&own_engine(&format!("--mistake {}", expected.0)), expected);
    }
}

/// Each mistake meets two dialects, or all with `PERFTWISE_ALL_DIALECTS` set.
#[test]
#[ignore = "it waits for slow engines"]
fn it_names_every_rule_mistake_across_the_dialects() {
    let count = if std::env::var_os("PERFTWISE_ALL_DIALECTS").is_some() { STYLES.len() } else { 2 };
    side_by_side(STYLES, |style| {
        for (index, expected) in EXPECTED.into_iter().enumerate() {
            if (0..count).any(|turn| STYLES[(index + 3 * turn) % STYLES.len()] == style) {
                assert_named(&mock(style, expected.0), expected);
            }
        }
    });
}

#[test]
fn no_lack_of_time_lets_a_mistake_pass() {
    let ids = sweep::some(EXPECTED, 3)
        .map(|it| it.0)
        .chain(["stalemates-as-leaves", "key-lacks-castling"]);
    for id in ids {
        let engine = own_engine(&format!("--mistake {id}"));
        assert_eq!(json(&format!("debug --time 0.001 {engine}"), 1)["verdict"], "differs");
    }
}

#[test]
#[ignore = "it waits for slow engines"]
fn a_slow_engine_with_only_totals_gets_the_stage_of_a_quick_one() {
    side_by_side(["no-en-passant", "capture-promotes-to-queen", "missing-pawn-capture"], |id| {
        let found = json(&format!("debug {}", mock("total", &format!("slow-setup,{id}"))), 1);
        assert_eq!(found["stage"], "generation", "{found}");
    });
}

#[test]
#[ignore = "it takes long"]
fn it_names_mistakes_in_the_perft_loop() {
    let ids = [
        "summed-depths",
        "root-counted",
        "mates-as-leaves",
        "stalemates-as-leaves",
        "one-ply-short",
        "one-ply-deep",
        "shared-move-list",
        "move-not-made",
    ];
    for id in sweep::some(ids, 3) {
        let found = json(&format!("debug {}", own_engine(&format!("--mistake {id}"))), 1);
        assert_eq!(
            (texts(&found["mistakes"]), &found["stage"]),
            (vec![id], &json!("count")),
            "{found}"
        );
    }
    let found = json(&format!("debug startpos --depth 7 {}", own_engine("--mistake overflow")), 1);
    assert_eq!(texts(&found["mistakes"]), ["overflow"]);
}

#[test]
#[ignore = "it takes long"]
fn it_names_mistakes_whose_counts_depend_on_the_order_of_the_moves() {
    for (id, stage) in [
        ("rights-not-restored", "unmake"),
        ("hash-ignores-depth", "count"),
        ("key-lacks-en-passant", "key"),
        ("key-lacks-castling", "key"),
    ] {
        let found =
            json(&format!("debug {UNHURRIED} {}", own_engine(&format!("--mistake {id}"))), 1);
        assert_eq!(
            (texts(&found["mistakes"]), &found["stage"]),
            (vec![id], &json!(stage)),
            "{found}"
        );
    }
}

#[test]
#[ignore = "it takes long"]
fn it_finds_nothing_in_a_correct_engine() {
    assert_eq!(json(&format!("debug {} --random 200", own_engine("")), 0)["verdict"], "agrees");
    side_by_side(STYLES, |style| {
        let found =
            json(&format!("debug kiwipete --depth 3 --random 20 {}", mock(style, "none")), 0);
        assert_eq!(found["queries"], 21);
    });
    assert!(
        run(&format!("debug position5 --depth 3 {}", mock("script", "no-letters")))
            .out
            .contains("No difference")
    );
    let respelt = run(&format!("debug kiwipete --depth 3 {}", mock("go-perft", "king-takes-rook")));
    assert!(respelt.status == 0 && respelt.err.contains("e1h1"), "{respelt:?}");
}

#[test]
fn it_deepens_from_a_given_position_and_shrinks_what_it_finds() {
    let engine = own_engine("--mistake rights-after-rook-capture");
    let found = json(&format!("debug '4k3/1b5p/8/8/8/8/P6P/4K2R w K -' {engine}"), 1);
    assert!(found["explanation"].as_str().unwrap().contains("still lets"), "{found}");
    let board = found["small_suite_line"].as_str().unwrap().split(' ').next().unwrap();
    assert_eq!(
        board.chars().filter(char::is_ascii_alphabetic).count(),
        4,
        "two kings, the rook and its captor: {found}"
    );
}
