//! The quirks of real engines, none of which is a fault.

use crate::common::{file, json, mock, run, side_by_side};
use crate::sweep;
use perftwise::internals::Random;
use serde_json::json;

/// It has castling, en passant, promotions, pinned pieces, and moves that mate.
const RICH: &str = "'r3k2r/1P3ppp/8/3pP3/1b6/8/3N1PPP/R3K2R w KQkq d6 0 2'";

/// The style of a mock, its quirks, and the dialect that it should be found to speak.
pub const QUIRKS: [(&str, &str, &str); 40] = [
    ("go-perft", "no-lines-at-1", "go-perft"),
    ("go-perft", "no-zeros", "go-perft"),
    ("go-perft", "illegal-with-zero", "go-perft"),
    ("go-perft", "running-sums", "go-perft"),
    ("go-perft", "long-algebraic,depth-on-line", "go-perft"),
    ("go-perft", "currmove", "go-perft"),
    ("go-perft", "san", "go-perft"),
    ("go-perft", "summed-promotions", "go-perft"),
    ("go-perft", "castling-in-words", "go-perft"),
    ("go-perft", "needs-gui", "go-perft"),
    ("go-perft", "stderr", "go-perft"),
    ("go-perft", "buffered", "go-perft"),
    ("go-perft", "four-fields,no-letters", "go-perft"),
    ("go-perft", "games-only", "go-perft"),
    ("go-perft", "dies-at-1", "go-perft"),
    ("go-perft", "dies-after-count", "go-perft"),
    ("go-perft", "keeps-counter", "go-perft"),
    ("go-perft", "keeps-counter,resets-on-new-game", "go-perft"),
    ("go-perft", "king-takes-rook,shows", "go-perft"),
    ("moves-only", "no-lines-at-1", "perft"),
    ("total", "stderr", "perft"),
    ("divide", "one-is-two", "divide"),
    ("divide", "below-moves", "divide"),
    ("divide", "buffered", "divide"),
    ("console", "none", "divide"),
    ("xboard", "needs-protover,usermove", "xboard"),
    ("xboard", "king-takes-rook", "xboard"),
    ("script", "defaults", "script"),
    ("script", "third-argument", "script"),
    ("script", "flags", "script"),
    ("script", "own-flags", "script"),
    ("console", "own-words", "perft"),
    ("script", "stderr", "script"),
    ("script", "unquoted-fen", "script"),
    ("script", "mode-after-depth", "script"),
    ("go-perft", "buffered,overtaken", "go-perft"),
    ("moves-only", "depth-by-name", "perft"),
    ("console", "below-moves", "divide"),
    ("xboard", "depth-on-line,total-like-lines,breaks-after-castling", "xboard"),
    ("script", "breaks-after-castling", "script"),
];

#[test]
#[ignore = "it takes long"]
fn no_quirk_keeps_an_engine_from_connecting_or_is_taken_for_a_fault() {
    for some in sweep::some(QUIRKS, 32).collect::<Vec<_>>().chunks(8) {
        side_by_side(some, |&(style, quirks, dialect)| {
            let sound = json(&format!("debug --depth 2 {}", mock(style, quirks)), 0);
            assert_eq!(sound["engine"]["dialect"], dialect, "{quirks}");
            assert!(sound["queries"].as_u64().unwrap() >= 10, "{quirks}: {sound}");
        });
    }
}

#[test]
fn no_quirk_hides_a_fault() {
    for some in sweep::some(QUIRKS, 5).collect::<Vec<_>>().chunks(8) {
        side_by_side(some, |&(style, quirks, _)| {
            let engine = mock(style, &format!("{quirks},en-passant-rank-pin"));
            let found = json(&format!("debug position3 --depth 3 {engine}"), 1);
            let verdict = (&found["stage"], &found["rule"], &found["missing"]);
            assert_eq!(
                verdict,
                (&json!("generation"), &json!("en-passant-pin"), &json!([])),
                "{quirks}: {found}"
            );
        });
    }
}

/// One quirk of each row makes a mix.
const MIXABLE: [&[&str]; 14] = [
    &["none", "currmove", "depth-on-line", "numbered", "coloured"],
    &["none", "san", "long-algebraic", "castling-in-words", "king-takes-rook"],
    &["none", "none", "no-letters", "summed-promotions"],
    &["none", "no-zeros", "illegal-with-zero"],
    &["none", "no-lines-at-1", "zeros-at-1", "one-is-two", "dies-at-1"],
    &["none", "none", "running-sums"],
    &["none", "none", "no-total", "total-first"],
    &["none", "none", "other-numbers", "visited-nodes", "bare-number"],
    &["none", "none", "stderr", "buffered"],
    &["none", "crlf", "breaks-after-castling"],
    &["none", "counts-on-its-board"],
    &["none", "none", "none", "keeps-counter", "keeps-counter,resets-on-new-game"],
    &["none", "none", "needs-gui", "games-only"],
    &["none", "none", "none", "dies-after-count"],
];

/// Published counts of Kiwipete and of positions 3 and 5.
const SUITE: &str = "kiwipete ;D1 48 ;D2 2039
8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1 ;D1 14 ;D2 191 ;D3 2812
rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8 ;D1 44 ;D2 1486
";

/// Runs the check on seeded mixes of a style and its quirks, without those that are left out.
fn for_mixes(seed: u64, left_out: &[&str], check: impl Fn(&str, &str) + Sync) {
    let mut random = Random::new(seed);
    let mut mix = || loop {
        let style = *random.pick(&["go-perft", "go-perft", "divide", "script"]).unwrap();
        let quirks = MIXABLE.map(|row| *random.pick(row).unwrap());
        let has = |quirk| quirks.contains(&quirk);
        // With no total, visited nodes would be taken for it, and a crash for the end of the lines.
        let is_unclear = has("no-total") && (has("visited-nodes") || has("dies-after-count"));
        // What a crash leaves in a buffer is lost, and only a UCI engine is greeted as by a GUI.
        let is_mute = (has("buffered") && has("dies-after-count"))
            || (has("needs-gui") && style != "go-perft");
        // Each new process of an engine that does not flush costs a second.
        let is_slow = has("buffered") && quirks.iter().any(|it| it.starts_with("keeps-counter"));
        if !is_unclear
            && !is_mute
            && !is_slow
            && !left_out.iter().any(|quirk| quirks.contains(quirk))
        {
            break (style, quirks.join(","));
        }
    };
    for _ in 0..if sweep::is_whole() { 8 } else { 1 } {
        side_by_side([(); 8].map(|()| mix()), |(style, quirks)| check(style, &quirks));
    }
}

#[test]
fn a_sound_engine_with_any_mix_of_quirks_is_never_blamed() {
    let (_folder, path) = file("suite.epd", SUITE);
    for_mixes(1, &[], |style, quirks| {
        for line in [
            format!("debug {RICH} --depth 1"),
            format!("debug {RICH} --moves 'e1g1 e8d8 a1a7' --depth 3 --random 12"),
            format!("suite {path} --jobs 1"),
        ] {
            let run = run(&format!("{line} {}", mock(style, quirks)));
            let is_refused = run.status == 2 && run.err.contains("nothing was compared");
            // With no total, a move in words leaves no answer to judge.
            let is_unread = quirks.contains("no-total") && run.err.contains("could not be read");
            assert!(
                run.status == 0 || is_refused || (run.status == 3 && is_unread),
                "{style} {quirks}: {run:?}"
            );
        }
    });
}

#[test]
fn no_mix_of_quirks_lets_a_wrong_total_pass() {
    let (_folder, path) = file("suite.epd", SUITE);
    for (seed, fault) in [(2, "total-doubled"), (3, "total-of-last-move")] {
        // A crash after lines that do not add up is reported as a crash.
        for_mixes(seed, &["no-total", "dies-after-count"], |style, quirks| {
            let run = run(&format!("suite {path} {}", mock(style, &format!("{quirks},{fault}"))));
            assert_eq!(run.status, 1, "{style} {quirks},{fault}: {run:?}");
        });
    }
}

#[test]
fn a_stray_number_is_not_taken_for_the_total_of_a_script() {
    let quirks = "total-first,no-zeros,coloured,stderr,castling-in-words,breaks-after-castling";
    let sound = json(&format!("debug {RICH} --depth 1 {}", mock("script", quirks)), 0);
    assert_eq!(sound["verdict"], "agrees");
}

#[test]
#[ignore = "it waits for slow engines"]
fn an_engine_that_knows_only_the_start_position_is_asked_about_games() {
    let sound = run(&format!("debug --depth 2 {}", mock("go-perft", "start-only")));
    assert!(sound.status == 3 && sound.err.contains("no count was wrong"), "{sound:?}");
    let found = json(&format!("debug {}", mock("go-perft", "start-only,queen-only-promotion")), 1);
    assert_eq!(
        (&found["stage"], &found["rule"]),
        (&json!("generation"), &json!("promotion")),
        "{found}"
    );
    // Without a FEN, nothing tells these two mistakes apart.
    let found = json(&format!("debug {}", mock("go-perft", "start-only,no-en-passant")), 1);
    assert_eq!(
        (&found["stage"], &found["rule"]),
        (&json!("unknown"), &json!("en-passant")),
        "{found}"
    );
}

#[test]
#[ignore = "it waits for slow engines"]
fn an_engine_that_loses_hurried_lines_gets_pauses() {
    let engine = mock("total", "loses-lines");
    assert_eq!(json(&format!("debug kiwipete --depth 2 {engine}"), 0)["nodes"], "2039");
    // A verdict is checked in a new process, which is not yet reading when it is greeted.
    let engine = mock("moves-only", "loses-lines,slow-start,no-castling");
    let found = json(&format!("debug '4k3/8/8/8/8/8/8/4K2R w K -' --depth 1 {engine}"), 1);
    assert!(found["evidence"].to_string().contains("A new process gives the same"), "{found}");
}

#[test]
#[ignore = "it waits for slow engines"]
fn an_engine_that_loses_a_hurried_fen_is_not_taken_for_one_that_reads_none() {
    let engine = mock("go-perft", "loses-hurried-fen");
    assert_eq!(json(&format!("debug kiwipete --depth 2 {engine}"), 0)["nodes"], "2039");
}

#[test]
fn a_position_with_only_depth_one_is_checked_on_an_engine_that_has_none() {
    // After e2e4 in position 3, the capture f4e3 would expose the king: 16 moves, by Stockfish.
    let line = "8/2p5/3p4/KP5r/1R2Pp1k/8/6P1/8 b - e3 0 1 ;D1";
    let cases = [
        ("go-perft", "dies-at-1", 16, 0),
        ("go-perft", "dies-at-1,en-passant-rank-pin", 16, 1),
        ("divide", "below-moves,en-passant-rank-pin", 16, 1),
        // Our depth 2 cannot stand in for a count that is not ours.
        ("go-perft", "dies-at-1", 17, 3),
    ];
    side_by_side(cases, |(style, traits, moves, status)| {
        let (_folder, path) = file("suite.epd", format!("startpos ;D2 400\n{line} {moves}\n"));
        let result = json(&format!("suite {path} {}", mock(style, traits)), status);
        assert_eq!(result["passed"], if status == 0 { 2 } else { 1 }, "{traits}: {result}");
    });
}

#[test]
fn an_engine_that_offers_chess960_is_held_to_it_and_no_other() {
    let (_folder, path) =
        file("suite.epd", "4k3/8/8/8/8/8/8/6KR w H - 0 1 ;D1 12\n8/8/8/3k4/8/3K4/P7/8 w - - ;D1 7");
    // A script has no way to offer it.
    for (style, traits, status, skipped) in [
        ("script", "none", 0, 0),
        ("script", "no-castling", 0, 1),
        ("go-perft", "no-castling", 1, 0),
    ] {
        let result = json(&format!("suite {path} {}", mock(style, traits)), status);
        assert_eq!((&result["failed"], &result["skipped"]), (&json!(status), &json!(skipped)));
    }
}

#[test]
fn one_process_runs_at_a_time_and_each_is_told_to_quit() {
    for (style, most) in [("go-perft", 1), ("console", 8)] {
        let (folder, path) = file("log", "");
        json(&format!("debug kiwipete --depth 2 {} --log {path}", mock(style, "none")), 0);
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
        let lines: Vec<_> = log.lines().map(|line| line.split_once(' ').unwrap()).collect();
        let lives: Vec<_> = lines.chunk_by(|a, b| a.0 == b.0).collect();
        assert!(lives.len() <= most, "{log}");
        assert!(
            lives
                .iter()
                .all(|life| life[0].1.starts_with('$') && life.iter().any(|it| it.1 == "> quit")),
            "{log}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_file_in_the_current_folder_is_run_as_its_kind_needs() {
    use crate::common::{mock_command, quoted};
    use std::os::unix::fs::PermissionsExt;
    let script = format!("#!/bin/sh\nexec {}\n", mock_command("go-perft", "none"));
    let (folder, _) = file("gen.sh", &script);
    // `true` is on the PATH as well.
    for (name, mode) in [("true", 0o755), ("gen.c", 0o644), ("plain", 0o644)] {
        std::fs::write(folder.path().join(name), &script).unwrap();
        std::fs::set_permissions(folder.path().join(name), std::fs::Permissions::from_mode(mode))
            .unwrap();
    }
    for (name, status, words) in [
        ("true", 0, "./true"),
        ("gen.sh", 0, "sh ./gen.sh"),
        ("gen.c", 2, "compile it"),
        ("plain", 2, "chmod +x"),
    ] {
        let mut command = std::process::Command::new(crate::common::BINARY);
        let output = command
            .args(["debug", "startpos", "--depth", "1", "--engine", name])
            .current_dir(folder.path())
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && said.contains(words),
            "{}: {said}",
            quoted(name)
        );
    }
}

#[cfg(unix)]
#[test]
fn a_python_script_runs_with_the_interpreter_that_there_is() {
    use std::os::unix::fs::PermissionsExt;
    let script = format!("#!/bin/sh\nexec {}\n", crate::common::mock_command("go-perft", "none"));
    let (folder, _) = file("python", script);
    std::fs::set_permissions(folder.path().join("python"), PermissionsExt::from_mode(0o755))
        .unwrap();
    std::fs::write(folder.path().join("perft.py"), "").unwrap();
    let mut command = std::process::Command::new(crate::common::BINARY);
    command.args(["debug", "startpos", "--depth", "1", "--engine", "perft.py"]);
    let output = command.current_dir(&folder).env("PATH", folder.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("python ./perft.py"), "{said}");
}
