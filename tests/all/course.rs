//! `course`. `.ci/course.py` also takes a beginner's generator in Python through it.

use crate::common::{json, mock, run};
use crate::quirks::QUIRKS;
use crate::sweep;
use perftwise::internals::Random;
use serde_json::{Value, json};

const LESSONS: [&str; 10] = [
    "knight",
    "king",
    "sliders",
    "pawns",
    "legality",
    "castling",
    "en-passant",
    "promotion",
    "make",
    "perft",
];

/// The faults of the catalogue and of the mock, by the lesson whose rule they break.
const FAULTS: [(&str, &str); 10] = [
    ("knight", "knight-wraps knight-offset"),
    ("king", "king-wraps"),
    ("sliders", "slider-passes-capture short-bishops"),
    (
        "pawns",
        "double-push-jumps double-push-anywhere pawn-capture-wraps no-double-push missing-pawn-capture pawn-captures-nothing pawn-captures-ahead",
    ),
    (
        "legality",
        "pins-ignored pins-too-strict double-check-as-single kings-touch king-hides-behind-itself king-takes-defended missing-evasion pawn-moves-as-attacks",
    ),
    (
        "castling",
        "castle-out-of-check castle-through-check castle-into-check castle-b1-safe castle-b1-occupied castle-rook-safe castle-over-pieces",
    ),
    (
        "en-passant",
        "en-passant-rank-pin en-passant-file-pin en-passant-along-pin en-passant-evasion en-passant-ignores-check en-passant-wraps en-passant-twice fen-drops-en-passant",
    ),
    (
        "promotion",
        "queen-only-promotion capture-promotes-to-queen promotion-twice illegal-underpromotion no-knight-promotion",
    ),
    (
        "make",
        "en-passant-not-set stale-en-passant rights-after-rook-move rights-after-rook-capture rights-after-king-move rights-lost-on-both-wings castle-rook-stays promotion-makes-queen en-passant-by-any-piece castle-rook-lost always-white wrong-corner victim-not-restored",
    ),
    ("perft", "haunted"),
];

/// The rows of one run on these mocks, each given by its style and traits.
fn rows(mocks: &[(&str, String)], seed: u64) -> Vec<Value> {
    let flags: Vec<_> = mocks.iter().map(|(style, traits)| mock(style, traits)).collect();
    let run = run(&format!("course --json --jobs 3 --seed {seed} {}", flags.join(" ")));
    let result: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"));
    result["engines"].as_array().unwrap().clone()
}

fn with_status<'a>(row: &'a Value, status: &str) -> Vec<&'a str> {
    let lessons = row["lessons"].as_array().unwrap().iter().filter(|it| it["status"] == status);
    lessons.map(|lesson| lesson["id"].as_str().unwrap()).collect()
}

/// Gathers all that is wrong, since one run has many rows.
fn check<T>(
    cases: impl IntoIterator<Item = T>,
    rows: &[Value],
    is_right: impl Fn(T, &Value) -> bool,
) {
    let wrong =
        cases.into_iter().zip(rows).filter_map(|(case, row)| (!is_right(case, row)).then_some(row));
    let describe = |row: &Value| {
        let faults: Vec<_> = row["lessons"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["status"] != "passed")
            .map(|it| format!("{} {} {}", it["id"], it["status"], it["fault"]))
            .collect();
        format!("{} {}: {}", row["command"], row["error"], faults.join(", "))
    };
    assert_eq!(wrong.map(describe).collect::<Vec<_>>().join("\n"), "");
}

#[test]
#[ignore = "it takes long"]
fn each_fault_fails_its_own_lesson_and_no_other() {
    let all =
        FAULTS.iter().flat_map(|&(lesson, faults)| faults.split(' ').map(move |it| (lesson, it)));
    let cases: Vec<_> = sweep::some(all, 19).collect();
    let mocks: Vec<_> = cases.iter().map(|case| ("go-perft", case.1.to_owned())).collect();
    check(&cases, &rows(&mocks, 1), |&(lesson, _), row| {
        with_status(row, "failed") == [lesson] && with_status(row, "passed").len() == 9
    });
    // With no perft to find what a lesson has missed.
    let is_listed =
        |case: &&(&str, &str)| LESSONS[..8].contains(&case.0) && !case.1.starts_with("fen");
    let mocks: Vec<_> =
        cases.iter().filter(is_listed).map(|it| ("list", it.1.to_owned())).collect();
    check(cases.iter().filter(is_listed), &rows(&mocks, 6), |&(lesson, _), row| {
        with_status(row, "failed") == [lesson] && with_status(row, "passed").len() == 7
    });
}

#[test]
#[ignore = "it takes long"]
fn a_half_written_generator_passes_just_what_it_has_in_any_order_and_any_dialect() {
    let mut random = Random::new(1);
    let styles = ["list", "go-perft", "script", "divide", "template", "xboard"];
    let mut draw = |style: &'static str| loop {
        let mut has: Vec<&str> = LESSONS.into_iter().filter(|_| random.one_in(2)).collect();
        // The mock makes moves whenever it counts, and the last two styles are known only by counting.
        has.retain(|it| !["make", "perft"].contains(it));
        let counts =
            ["template", "xboard"].contains(&style) || (style != "list" && random.one_in(2));
        has.extend(if counts { &["make", "perft"][..] } else { &[] });
        if LESSONS[..4].iter().any(|piece| has.contains(piece)) {
            break (style, has);
        }
    };
    let cases: Vec<_> = styles
        .into_iter()
        .cycle()
        .take(if sweep::is_whole() { 48 } else { 2 })
        .map(&mut draw)
        .collect();
    let lacking = |has: &[&str]| {
        let missing =
            LESSONS.iter().filter(|it| !has.contains(it)).map(|it| format!("lacks-{it},"));
        missing.collect::<String>() + "none"
    };
    let mocks: Vec<_> = cases.iter().map(|(style, has)| (*style, lacking(has))).collect();
    check(cases, &rows(&mocks, 2), |(_, has), row| {
        with_status(row, "passed") == has && with_status(row, "failed").is_empty()
    });
}

#[test]
fn a_finished_engine_passes_all_whatever_its_quirks() {
    let quirks = QUIRKS.iter().map(|it| (it.0, it.1));
    let plain = ["total", "template", "moves-only", "drawing"].map(|style| (style, "none"));
    let mocks: Vec<_> = sweep::some(quirks.chain(plain), 24)
        .map(|(style, quirks)| (style, quirks.to_owned()))
        .collect();
    check(&mocks, &rows(&mocks, 3), |_, row| with_status(row, "passed") == LESSONS);
}

#[test]
#[ignore = "it waits for slow engines"]
fn totals_alone_show_which_lesson_fails() {
    let cases = [
        ("knight", "knight-wraps"),
        ("legality", "pins-ignored"),
        ("castling", "castle-through-check"),
        ("promotion", "queen-only-promotion"),
        ("make", "castle-rook-stays"),
    ];
    let mocks = cases.map(|case| ("xboard", case.1.to_owned()));
    check(cases, &rows(&mocks, 4), |(lesson, _), row| with_status(row, "failed") == [lesson]);
}

#[test]
fn a_slip_in_the_loop_fails_only_perft() {
    let slips = [
        "summed-depths",
        "root-counted",
        "mates-as-leaves",
        "one-ply-short",
        "one-ply-deep",
        "move-not-made",
        "shared-move-list",
    ];
    let slips: Vec<_> = sweep::some(slips, 7).collect();
    let engine = |slip| crate::common::own_engine(&format!("--mistake {slip}"));
    let flags: Vec<_> = slips.iter().map(engine).collect();
    let result = json(&format!("course --seed 5 {}", flags.join(" ")), 1);
    check(slips, result["engines"].as_array().unwrap(), |_, row| {
        with_status(row, "failed") == ["perft"]
    });
}

#[test]
#[ignore = "it takes long"]
fn a_failure_is_shown_on_the_smallest_board_within_one_screen() {
    let line = format!("course --seed 1 {}", mock("list", "en-passant-rank-pin"));
    let fault = json(&line, 1)["engines"][0]["lessons"][6]["fault"].clone();
    let board = fault["fen"].as_str().unwrap().split(' ').next().unwrap();
    // Two kings, two pawns, and the slider on their rank.
    assert_eq!(board.matches(char::is_alphabetic).count(), 5, "{fault}");
    assert_eq!((&fault["rule"], &fault["missing"]), (&json!("en-passant-pin"), &json!([])));
    let screen = run(&line).out;
    assert!(screen.lines().count() < 24 && screen.lines().all(|it| it.len() <= 80), "{screen}");
    let chapter = screen.split_whitespace().find(|word| word.ends_with(".md")).unwrap();
    assert!(screen.contains(&format!("! extra   {}", fault["extra"][0].as_str().unwrap())));
    assert!(std::fs::read_to_string(chapter).unwrap().contains("## En passant"));
}

#[test]
#[ignore = "it takes long"]
fn a_lesson_that_is_not_started_is_no_failure_and_says_what_to_write() {
    let engine = mock("list", "lacks-sliders,lacks-castling");
    let screen = run(&format!("course {engine}"));
    assert!(screen.status == 0 && screen.out.contains("Next, write sliders."), "{screen:?}");
    let one = json(&format!("course --lesson castling {engine}"), 0)["engines"][0].clone();
    assert_eq!(
        (with_status(&one, "not-started"), one["lessons"].as_array().unwrap().len()),
        (vec!["castling"], 1)
    );
    // Its SAN means other moves after a move that it has ignored.
    assert_eq!(
        with_status(&rows(&[("list", "san".to_owned())], 1)[0], "not-started"),
        ["make", "perft"]
    );
    let empty = LESSONS.map(|it| format!("lacks-{it}")).join(",");
    for row in rows(
        &sweep::some(["list", "go-perft", "script"], 3)
            .map(|style| (style, empty.clone()))
            .collect::<Vec<_>>(),
        1,
    ) {
        assert_eq!(with_status(&row, "not-started"), LESSONS, "{row}");
        for lesson in row["lessons"].as_array().unwrap() {
            let chapter = std::fs::read_to_string(lesson["chapter"].as_str().unwrap()).unwrap();
            assert!(chapter.contains(&format!("`{}`", lesson["id"].as_str().unwrap())), "{lesson}");
        }
    }
}

#[test]
fn the_seed_changes_only_the_random_positions() {
    let (folder, path) = crate::common::file("log", "");
    let asked = |seed: u64| {
        json(
            &format!(
                "course --lesson knight --jobs 1 --seed {seed} --log {path} {}",
                mock("list", "none")
            ),
            0,
        );
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
        let commands =
            log.lines().filter_map(|line| line.split_once("$ ")).map(|it| it.1.to_owned());
        commands.collect::<Vec<_>>()
    };
    let (first, second) = (asked(1), asked(2));
    let changed = first.iter().filter(|line| !second.contains(line)).count();
    assert!(first == asked(1) && (1..first.len() / 2).contains(&changed), "{changed}");
}

#[test]
#[ignore = "it waits for slow engines"]
fn a_generator_that_hangs_or_crashes_costs_only_its_own_row() {
    let engines = [
        mock("list", "hang"),
        mock("list", "crash"),
        "--engine '=no such,\"program\"'".to_owned(),
        mock("list", "none"),
    ];
    let table = run(&format!("course --csv --timeout 3 --jobs 4 {}", engines.join(" ")));
    let rows: Vec<_> = table.out.lines().collect();
    assert_eq!((table.status, rows.len()), (1, 5), "{table:?}");
    assert_eq!(rows[0], format!("command,{},passed,error", LESSONS.join(",")));
    // Both go wrong at the sight of a queen.
    assert!(
        rows[1..3].iter().all(|row| row.contains(",passed,passed,failed,passed,")),
        "{table:?}"
    );
    assert!(
        rows[3].starts_with("\"'=no such,\"\"program\"\"\",error,")
            && rows[3].contains("cannot start")
    );
    assert!(rows[4].ends_with(&format!("{}not-started,not-started,8,", "passed,".repeat(8))));
}

#[test]
fn a_position_that_is_left_over_is_not_blamed_on_a_rule() {
    let run = run(&format!("course --seed 1 {}", mock("go-perft", "fen-keeps-en-passant")));
    assert!(run.status == 0 && run.err.contains("is left over from one position"), "{run:?}");
}

#[test]
fn a_program_that_cannot_be_asked_gets_its_cause() {
    let error = json(&format!("course {}", mock("go-perft", "start-only")), 3)["error"].to_string();
    assert!(error.contains("not from the one given"), "{error}");
    assert_eq!(run("course --engine 'x {depth}'").status, 2);
    assert_eq!(run("course --engine no-such-program").status, 2);
}

#[test]
fn a_fault_that_make_hands_to_another_lesson_is_reported_once() {
    let row = &rows(&[("go-perft", "reads-no-promotion".to_owned())], 1)[0];
    assert_eq!(
        (with_status(row, "failed"), &row["lessons"][8]["waits_for"]),
        (vec!["promotion"], &json!("promotion"))
    );
}
