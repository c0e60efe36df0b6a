//! The link to an engine, and `suite --engine`.

use crate::common::{file, json, mock, own_engine, quoted, run, side_by_side};
use serde_json::json;

/// A position with a queen, on which the mocks misbehave, between two without.
const SUITE: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D0 1 ;D1 15 ;D2 66
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 ;D1 20
# <rooks> & \"kings\" \x1b[2J
r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1 ;D1 26 ;D2 568 ;D3 13744
";

#[test]
fn the_probe_finds_each_dialect() {
    let (_folder, path) = file("suite.epd", SUITE);
    let same = ["go-perft", "divide", "xboard", "script", "template"].map(|style| (style, style));
    let others = [
        ("total", "perft"),
        ("moves-only", "perft"),
        ("drawing", "xboard"),
        ("threaded", "go-perft"),
        ("timed", "go-perft"),
    ];
    side_by_side(same.into_iter().chain(others), |(style, dialect)| {
        let result = json(&format!("suite {path} {}", mock(style, "none")), 0);
        assert_eq!(
            (&result["passed"], &result["engine"]["dialect"]),
            (&json!(3), &json!(dialect)),
            "{style}"
        );
    });
    assert_eq!(
        run(&format!("suite {path} {} --dialect xboard --timeout 1", mock("go-perft", "none")))
            .status,
        3
    );
}

#[test]
fn a_total_that_is_not_the_sum_of_the_lines_fails() {
    let (_folder, path) = file("suite.epd", SUITE);
    // The first position has 15 moves.
    let cases = [
        ("go-perft", "total-doubled", "30", "15"),
        ("script", "total-of-last-move", "1", "15"),
        ("divide", "total-never-added", "0", "15"),
        ("go-perft", "first-line-lost", "15", "14"),
    ];
    side_by_side(cases, |(style, fault, total, sum)| {
        let result = json(&format!("suite {path} {}", mock(style, fault)), 1);
        let first = &result["failures"][0];
        assert!(first["actual"] == total && first["sum_of_lines"] == sum, "{fault}: {result}");
    });
    let screen = run(&format!("suite {path} {}", mock("go-perft", "first-line-lost"))).out;
    assert!(screen.contains("its total is 15, but its lines add up to 14"), "{screen}");
}

#[test]
fn other_numbers_are_not_taken_for_a_wrong_total() {
    let (_folder, path) = file("suite.epd", SUITE);
    let cases = [
        ("go-perft", "visited-nodes"),
        ("go-perft", "other-numbers,no-total"),
        ("go-perft", "zeros-at-1"),
        ("script", "other-numbers"),
        ("script", "bare-number,no-total"),
    ];
    side_by_side(cases, |(style, quirks)| {
        assert_eq!(json(&format!("suite {path} {}", mock(style, quirks)), 0)["passed"], 3);
    });
}

#[test]
#[ignore = "it waits for slow engines"]
fn an_engine_that_ignores_the_position_passes_only_if_no_fen_is_needed() {
    let (_folder, path) = file("suite.epd", format!("{SUITE}startpos moves e2e4 ;D1 20\n"));
    let (_other, start) = file("start.epd", "startpos ;D1 20 ;D2 400\n");
    let cases = [
        (format!("suite {path}"), 3),
        (format!("suite {start}"), 0),
        ("debug --depth 2".to_owned(), 3),
        ("debug kiwipete".to_owned(), 3),
        ("debug startpos --moves e2e4".to_owned(), 3),
        ("debug startpos --depth 2".to_owned(), 0),
    ];
    side_by_side(cases, |(line, status)| {
        let result = json(&format!("{line} {}", mock("go-perft", "ignores-position")), status);
        let names_the_cause = result["error"].to_string().contains("`position fen FEN`");
        assert_eq!(names_the_cause, status == 3, "{line}: {result}");
    });
}

#[test]
#[ignore = "it waits for slow engines"]
fn a_suite_says_what_an_engine_that_ignores_the_position_was_not_asked() {
    let (folder, path) = file("suite.epd", format!("{SUITE}startpos moves e2e4 ;D1 20\n"));
    let (report, engine) = (folder.path().join("report.xml"), mock("go-perft", "ignores-position"));
    let result =
        json(&format!("suite {path} --junit {} {engine}", quoted(report.to_str().unwrap())), 3);
    assert_eq!(result["unchecked"], json!(["positions", "moves"]));
    assert!(std::fs::read_to_string(report).unwrap().contains("<error message=\"only the start"));
}

#[test]
fn a_refusal_is_no_answer_whatever_follows_it() {
    let line = format!("suite {} --dialect go-perft", mock("drawing", "none"));
    assert!(json(&line, 3)["error"].to_string().contains("does not know this command"));
}

#[test]
#[ignore = "it takes long"]
fn an_answer_with_no_end_is_refused_and_not_cut_short() {
    let refusal = json(&format!("debug {}", mock("threaded", "no-total")), 3);
    assert!(refusal["error"].to_string().contains("nothing marks the end"), "{refusal}");
}

#[cfg(unix)]
#[test]
#[ignore = "it waits for slow engines"]
fn a_number_in_a_banner_is_no_count() {
    use crate::common::{mock_command, quoted};
    let (_folder, path) = file("suite.epd", SUITE);
    let after_banner = |rest: &str| {
        let engine = format!("sh -c {}", quoted(&format!("echo 512 positions in book; {rest}")));
        format!("suite {path} --engine {}", quoted(&engine))
    };
    let no_perft = after_banner("while read line; do echo readyok; done");
    let slow_start = after_banner(&format!("sleep 2; exec {}", mock_command("xboard", "none")));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let error = json(&no_perft, 3)["error"].to_string();
            assert!(error.contains("512 for two different positions"), "{error}");
        });
        let result = json(&format!("{slow_start} --jobs 3 --timeout 5"), 0);
        assert_eq!(result["passed"], 3);
        assert_eq!(result["engine"]["dialect"], "xboard");
    });
}

#[test]
#[ignore = "it takes long"]
fn an_engine_that_miscounts_the_probe_is_still_understood() {
    let (_folder, path) = file("suite.epd", SUITE);
    side_by_side(["go-perft", "moves-only", "total", "drawing", "template"], |style| {
        let result = json(&format!("suite {path} {}", mock(style, "single-steps")), 1);
        assert_eq!((&result["passed"], &result["failed"]), (&json!(2), &json!(1)), "{style}");
    });
}

#[test]
#[ignore = "it takes long"]
fn a_suite_goes_on_after_a_crash_a_hang_a_flood_or_gibberish() {
    let (_folder, path) = file("suite.epd", SUITE);
    for (style, fault, words) in [
        ("go-perft", "crash", "a \\u{1b}[31mqueen"),
        ("script", "crash", "ended before"),
        ("go-perft", "hang", "no answer within"),
        ("go-perft", "flood", "more than 20000 lines"),
        ("script", "gibberish", "no count"),
    ] {
        // On a busy machine, a flood takes some seconds to reach its limit.
        let timeout = if fault == "hang" { 3 } else { 60 };
        let result =
            run(&format!("suite {path} {} --timeout {timeout} --jobs 1", mock(style, fault)));
        assert!(
            result.status == 3 && result.out.contains("2 passed, 0 failed, 1 errors"),
            "{fault}: {result:?}"
        );
        assert!(
            result.err.contains(words) && result.err.contains("asked: depth 1 of rnbqkbnr"),
            "{fault}: {result:?}"
        );
    }
    assert!(
        json(&format!("debug startpos {}", mock("go-perft", "crash")), 3)["error"]
            .to_string()
            .contains("go perft 1")
    );
}

#[test]
fn positions_that_the_engine_cannot_take_are_skipped_aloud() {
    let lines =
        "4k3/8/8/8/8/8/8/rR2K1N1 w B - 0 1 ;D1 11\nB6b/8/8/8/2K5/5k2/8/b6B b - - 0 1 ;D1 6\n";
    let (_folder, path) = file("suite.epd", format!("{SUITE}{lines}"));
    let skipping = run(&format!("suite {path} {}", mock("total", "none")));
    assert!(skipping.out.contains("3 passed, 0 failed, 2 skipped"), "{skipping:?}");
    let notes: Vec<_> = skipping.err.lines().filter(|line| line.contains("skipped")).collect();
    assert_eq!(notes, ["note: skipped 2 positions: 1 Chess960, 1 unreachable; --json says why"]);
    assert_eq!(
        json(&format!("suite {path} {} --unreachable", mock("go-perft", "none")), 0)["passed"],
        5
    );
}

#[test]
fn junit_and_the_log_hold_the_run() {
    let (folder, path) = file("suite.epd", SUITE);
    let [xml, log] = ["out.xml", "log.txt"].map(|name| folder.path().join(name));
    let flags = format!(
        "--junit {} --log {}",
        crate::common::quoted(xml.to_str().unwrap()),
        crate::common::quoted(log.to_str().unwrap())
    );
    let result = json(
        &format!("suite {path} {} {flags} --option Hash=1", own_engine("--mistake no-castling")),
        1,
    );
    let command =
        result["failures"][0]["command"].as_str().unwrap().strip_prefix("perftwise ").unwrap();
    assert_eq!(json(command, 1)["missing"], json!(["e1g1"]));

    let [xml, log] = [xml, log].map(|path| std::fs::read_to_string(path).unwrap());
    assert!(xml.contains(r#"tests="3" failures="2" errors="0" skipped="0""#), "{xml}");
    assert!(xml.contains("&lt;rooks&gt; &amp; &quot;kings&quot; \\u{1b}[2J"), "{xml}");
    assert!(
        ["> setoption name Hash value 1", "> go perft 1", "< Nodes searched: 14"]
            .iter()
            .all(|line| log.contains(line))
    );
}

#[test]
fn bad_engine_commands_are_bad_input() {
    for engine in ["no-such-program-anywhere", "''", "\"a 'b\"", "'a {fen}'"] {
        assert!(json(&format!("suite --engine {engine}"), 2)["error"].is_string());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_us_however_we_end() {
    use std::process::{Command, Stdio};
    use std::time::Duration;
    let eventually = |condition: &dyn Fn() -> bool| {
        (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            condition()
        })
    };
    for signal in ["INT", "KILL"] {
        let (folder, path) = file("pids", "");
        let script = format!(
            "sleep 600 & echo $$ $! >> {path}; exec {}",
            crate::common::mock_command("go-perft", "hang")
        );
        let engine = format!("sh -c {}", crate::common::quoted(&script));
        let arguments = ["debug", "startpos", "--dialect", "go-perft", "--engine", &engine];
        let mut tool = Command::new(crate::common::BINARY)
            .args(arguments)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let pids = || std::fs::read_to_string(folder.path().join("pids")).unwrap();
        // The process that has passed the probe hangs at the first queen.
        assert!(eventually(&|| pids().lines().count() == 1));
        std::thread::sleep(Duration::from_millis(500));
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", tool.id())]).status().unwrap();
        assert_eq!(tool.wait().unwrap().code(), (signal == "INT").then_some(130));
        let is_gone = |pid: &str| {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |stat| stat.contains(") Z"))
        };
        assert!(eventually(&|| pids().split_whitespace().all(is_gone)), "{signal}");
    }
}

#[test]
fn a_path_with_a_blank_and_an_apostrophe_needs_no_quotes_of_its_own() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("O'Neil's own{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(crate::common::BINARY, &program).unwrap();
    let engine = quoted(&format!("{} uci", program.display()));
    assert_eq!(json(&format!("suite standard --max-depth 2 --engine {engine}"), 0)["passed"], 6);
}
