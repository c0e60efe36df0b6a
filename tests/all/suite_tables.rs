//! Suites as CSV, JSON and the wiki's tables, and those of other games. The counts are from the
//! Chess Programming Wiki, and those of checks by kind from The Grand Chess Tree.

use crate::common::{file, json, mock, run, run_with_input};
use crate::suite_forms::{START, deepest, filled, read};
use crate::sweep;
use perftwise::internals::{Form, Random};
use serde_json::{Value, json};

const WIKI: &str = "Initial Position\nSTART 0 1\n\
    Depth\tNodes\tCaptures\tE.p.\tCastles\tPromotions\tChecks\tDiscovery Checks\tDouble Checks\tCheckmates\n\
    0\t1\t0\t0\t0\t0\t0\t0\t0\t0\n4\t197,281\t1576\t0\t0\t0\t469\t0\t0\t8\n15\t2,015,099,950,053,364,471,960\n\n\
    Position 3\nIt was discussed in 2013, twice [2].\nROOKS\nDepth\tNodes\tCaptures\tE.p.\tDiscovery Checks\n\
    3\t2812\t209\t2\t3\n5\t[9] 674624\t52051\t1165\t1292\n\n\
    Position 4\nr3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1\nOr mirrored:\n\
    r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1\nDepth\tNodes\n2\t264\n";

fn result(text: &str, status: i32) -> Value {
    let (_folder, path) = file("suite", filled(text));
    json(&format!("suite {path}"), status)
}

/// Each line of `WIKI` that has tabs as a `row`, and each other as a `line`.
fn wiki_as(row: impl Fn(Vec<&str>) -> String, line: impl Fn(&str) -> String) -> String {
    let write = |it: &str| if it.contains('\t') { row(it.split('\t').collect()) } else { line(it) };
    WIKI.lines().map(|it| write(it) + "\n").collect()
}

#[test]
fn any_name_comes_back_from_csv_and_json_with_its_row() {
    let pieces = [
        "#", "# ", "//", "%", ",", ";", "\t", "|", "\"", "“", "”", "`", "\n", "D2 5", "x", "[",
        "{", "\\",
    ];
    let mut random = Random::new(15);
    for round in 0..sweep::cases(400) {
        let mut name =
            || (0..4).map(|_| pieces[random.below(pieces.len())]).collect::<String>() + "é";
        let names = [name(), name(), name()];
        let delimiter = [",", ";", "\t"][round % 3];
        let row = |name: &String| {
            let needs_quotes = name.contains(delimiter) || name.contains(['"', '\n']);
            let cell = if needs_quotes {
                format!("\"{}\"", name.replace('"', "\"\""))
            } else {
                name.clone()
            };
            [&cell, START, "2", "400\n"].join(delimiter)
        };
        let csv = ["name", "fen", "depth", "nodes\n"].join(delimiter)
            + &names.each_ref().map(row).concat();
        let objects =
            names.each_ref().map(|it| json!({"name": it, "fen": START, "depth": 2, "nodes": 400}));
        for text in [csv, serde_json::to_string_pretty(&objects).unwrap()] {
            let suite = read(&text);
            let found: Vec<_> = suite.cases.iter().map(|case| case.name.clone().unwrap()).collect();
            assert_eq!(found, names.each_ref().map(|it| it.trim().replace('\n', " ")), "{text}");
            assert!(deepest(&suite) == [(2, 400); 3] && suite.unreadable.is_empty(), "{text}");
        }
    }
}

#[test]
fn each_line_of_a_table_is_a_check_a_comment_or_an_error() {
    for (text, checked, refused) in [
        (
            "name,fen,D1\n# depths 1, 2, 3\n#2 start,START,20\n\n// b,kiwipete,48",
            &[3, 5][..],
            &[][..],
        ),
        ("fen,D1\n#START,21\nSTART,20 # right, too\n#N/A,20", &[3], &[4]),
        ("name,fen,D1\n\"two\nlines\",START,20\n\nb,START,20\n#3,8/8/8,20", &[2, 5], &[6]),
        ("fen,D1,D2,\nSTART,20,400,1", &[], &[2]),
        ("sep=;\nname;fen;D1\na, b;START;20\n;;\nname;fen;D1\nc;START;20;5", &[3], &[6]),
        ("fen,D1,note\nSTART,20,\nSTART,20,\"open\nkiwipete,47,\n", &[2], &[3]),
        ("fen,D1,note\nSTART,20,\"open\nSTART,21,\nSTART,20,\"closed\nSTART,20,", &[5], &[2]),
        ("fen,D1\nSTART,20\n# see,\"this\nSTART,21\nSTART,20", &[2], &[3]),
    ] {
        let suite = read(filled(text));
        assert!(suite.cases.iter().map(|it| &it.line).eq(checked), "{text}: {suite:?}");
        assert!(suite.unreadable.iter().map(|it| &it.line).eq(refused), "{text}: {suite:?}");
    }
}

#[test]
fn a_string_of_epd_is_text() {
    for operation in [
        r#"c0 "D2 5""#,
        r#"c0 "a; D2 5 # b" "D2 6""#,
        r#"c0 "say \"D2 5\"""#,
        r#"v1 "the “D2 5” one""#,
        "c0 “perft 2 = 5”",
        r#"" c0 ""D2 5""""#,
        r#"c0 """#,
        r#"c0 "C:\perft\"; c1 "D2 5""#,
    ] {
        for line in [format!("START {operation}; D1 20"), format!("START ;D1 20; {operation};")] {
            let suite = read(filled(&line));
            assert_eq!(suite.cases[0].checks.len(), 1, "{line}");
        }
    }
    assert_eq!(deepest(&read(filled("START id \"open; D2 400; c0 \"x\""))), [(2, 400)]);
    assert_eq!(read(filled("START id \"D2 5\"; D1 20")).cases[0].name.as_deref(), Some("D2 5"));
}

#[test]
fn the_wikis_tables_are_read_however_they_were_copied() {
    let quoted = |cell: &str| format!("\"{cell}\"");
    let fenced = |line: &str| match line {
        _ if line.starts_with(['S', 'R', 'r']) => format!("```\n{line}\n```\n"),
        _ if line.starts_with(['I', 'P']) && !line.ends_with('.') => format!("## {line}\n"),
        _ => line.to_owned(),
    };
    let markdown = |cells: Vec<&str>| {
        let rule = if cells[0] == "Depth" { "\n|--:|---|" } else { "" };
        format!("| {} |{rule}", cells.join(" | "))
    };
    for text in [
        WIKI.to_owned(),
        WIKI.replace('\n', "\r\n").replace('\t', " \t"),
        WIKI.replace('\t', "\t\t"),
        WIKI.replace('\t', "   "),
        wiki_as(markdown, fenced),
        wiki_as(|cells| cells.join(";"), |line| format!("{line};;;")),
        wiki_as(
            |cells| cells.into_iter().map(quoted).collect::<Vec<_>>().join(","),
            |it| quoted(it) + ",,",
        ),
    ] {
        let suite = read(filled(&text));
        let sizes: Vec<_> =
            suite.cases.iter().map(|it| (it.checks.len(), it.statistics.len())).collect();
        assert_eq!(
            (suite.form, &sizes[..]),
            (Form::Wiki, &[(3, 16), (2, 6), (1, 0), (1, 0)][..]),
            "{text}{suite:?}"
        );
        assert_eq!(suite.cases[1].name.as_deref(), Some("Position 3"), "{text}");
        assert!(suite.unreadable.is_empty() && suite.warnings.is_empty(), "{text}{suite:?}");
    }
}

#[test]
fn a_table_never_takes_the_counts_of_another_position() {
    for (text, line) in [
        ("START\nDepth\tNodes\n1\t20\nrnbqkbnr w - -\nDepth\tNodes\n1\t14", 6),
        ("START\nDepth\tNodes\n1\t20\nDepth\tNodes\n1\t14", 5),
        ("START\nDepth\tNodes\n1\t20\nl\t400", 4),
        ("1 Start\nSTART\nNodes\tDepth\tChecks\n20\t1\t0\n\t2\t0", 5),
        ("START\nDepth Nodes Captures Checks\n1 20\n3 8902 12", 4),
    ] {
        let suite = read(filled(text));
        assert_eq!((deepest(&suite), suite.unreadable[0].line), (vec![(1, 20)], line), "{text}");
    }
    assert_eq!(deepest(&read(filled("ROOKS\nSTART\nDepth\tNodes\n1\t20"))), [(1, 20)]);
}

#[test]
fn statistics_are_checked_and_records_left_out() {
    let (_folder, path) = file("wiki.txt", filled(WIKI));
    let whole = run(&format!("suite {path}"));
    assert!(
        whole.out.ends_with("4 passed, 0 failed\n") && whole.err.contains("left out 1 check "),
        "{whole:?}"
    );
    let wrong = WIKI.replace("1292", "1293");
    let table = "fen,depth,nodes,captures,ep\nROOKS,3,2812,209,-\nROOKS,3,2812,208,2";
    for (text, column, expected, actual) in
        [(&*wrong, "discovered_checks", "1293", "1292"), (table, "captures", "208", "209")]
    {
        let failures = result(text, 1)["failures"].clone();
        let facts = ["column", "expected", "actual"].map(|field| failures[0][field].clone());
        assert!(facts == [column, expected, actual] && failures[1].is_null(), "{failures}");
    }
    let (_folder, path) = file("wiki.txt", filled(&wrong));
    let on_engine = run(&format!("suite {path} --max-depth 3 {}", mock("go-perft", "none")));
    assert!(on_engine.status == 0 && on_engine.err.contains("statistics are not checked"));
}

#[test]
fn json_may_nest_its_depths() {
    for text in [
        r#"{"position_fen": "START", "results": [{"depth": 1, "nodes": 20}, {"depth": 2, "nodes": 400}]}"#,
        r#"[{"fen": "START", "depths": [{"depth": 2, "nodes": "400"}, {"ply": 1, "count": 20}], "tags": ["a"]}]"#,
        r#"{"fen": "START", "nodes": [20], "slow": {"results": [{"depth": 2, "nodes": 400}]}}"#,
        r#"{"start": {"fen": "START", "perft": {"1": 20, "2": 400}, "unique": {"1": 0}}}"#,
        r#"{"depth": 9, "groups": [{"tests": [{"fen": "START", "d1": 20, "count": 7, "depth": 2, "nodes": 400}]}]}"#,
        "{\"a\": [\n{\"fen\": \"START\", \"d1\": 20, // shallow\n\"d2\": 400},\n]}",
    ] {
        assert_eq!(result(text, 0)["nodes"], "420", "{text}");
    }
    let by_kind = r#"{"position_fen": "START", "results": [{"position": 0, "depth": 5, "nodes": 4865609,
        "enpassants": 258, "direct_checks": 26998, "single_discovered_checks": 6, "direct_discovered_checks": 0,
        "double_discovered_checks": 0, "total_checks": 27004, "total_mates": 347,
        "contributors": [{"id": 1, "nodes": 5}]}], "unique_positions": [1, 20]}"#;
    assert_eq!(result(by_kind, 0)["passed"], 1);
    assert_eq!(result(&by_kind.replace("27004", "27005"), 1)["failures"][0]["column"], "checks");
    let levels = crate::sweep::cases(100_000);
    for (text, cause) in [
        (r#"{"fen": "START", "results": [{"depth": 1, "nodes": 20}, {"nodes": 400}]}"#, "`depth`"),
        (
            r#"{"fen": "START", "results": [{"moves": "e4", "depth": 2, "nodes": 400}]}"#,
            "own `fen`",
        ),
        (r#"{"fen": "START", "depth": 1, "nodes": 20, "nodes": 21}"#, "twice"),
        (r#"{"fen": "START", "depth": 3, "nodes": 8.902}"#, "whole number"),
        (&format!("{}1{}", "{\"a\":".repeat(levels), "}".repeat(levels)), "limit of 16"),
    ] {
        assert!(result(text, 2)["unreadable_lines"].to_string().contains(cause), "{cause}");
    }
}

/// The counts of the other games are from shakmaty's tests.
#[test]
fn a_file_for_another_game_is_named_and_not_failed() {
    for (text, variant) in [
        ("id atomic-start\nepd START\nperft 4 197326\nid other\nepd ROOKS\nperft 1 1", "atomic"),
        ("START id \"Antichess start\"; D3 8067", "antichess"),
        ("8/1p6/8/8/8/8/P7/8 w - - ;D1 2", "antichess"),
        ("2k5/8/8/8/8/8/8/4K3[Qn] w - - ;D1 67", "crazyhouse"),
        ("2k5/8/8/8/8/8/8/4K3/Qn w - - ;D1 67", "crazyhouse"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 1+1 ;D1 26", "three-check"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1 +2+2 ;D1 26", "three-check"),
        ("4k3/pp4q1/3P2p1/8/P3PP2/PPP2r2/PPP5/PPPP4 b - - ;D1 30", "horde"),
        ("8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - ;D1 21", "racing kings"),
        (r#"{"variant": "atomic", "tests": [{"fen": "START", "d4": 197326}]}"#, "atomic"),
        ("variant,fen,D4\natomic,START,197326", "atomic"),
    ] {
        let said = result(text, 2);
        assert!(
            said["failed"] == 0 && said.to_string().contains(&format!("{variant}, a variant")),
            "{said}"
        );
    }
    // These words are only names.
    assert_eq!(result("# for atomic counters\nSTART ;D1 21", 1)["failed"], 1);
    assert_eq!(result("START id \"a horde of pawns\"; D1 21", 1)["failed"], 1);
    assert_eq!(result("START id \"atomic bomb\"; D1 20\nROOKS ;D1 15", 1)["passed"], 1);
}

#[test]
fn a_statistic_is_checked_or_refused_however_it_is_written() {
    let status = |text: String| run_with_input("suite -", &filled(&text)).status;
    let table = |title: &str, cell: &str| format!("fen,depth,nodes,{title}\nROOKS,3,2812,{cell}");
    for (cell, expected) in [
        ("'209", 0),
        ("'208", 1),
        ("-209", 2),
        ("~209", 2),
        ("O", 2),
        ("####", 2),
        ("", 0),
        ("n/a", 0),
    ] {
        assert_eq!(status(table("captures", cell)), expected, "{cell}");
    }
    for (title, right) in [
        ("capture", 209),
        ("numCaptures", 209),
        ("capture_count", 209),
        ("captrues", 209),
        ("Check", 267),
        ("ep_captures", 2),
        ("castle", 0),
        ("mate", 0),
    ] {
        let json = |count| {
            format!(
                r#"{{"fen": "ROOKS", "depth": 3, "nodes": 2812, "more": {{"{title}": {count}}}}}"#
            )
        };
        let source =
            |count| format!("Test {{ fen: \"ROOKS\", depth: 3, nodes: 2812, {title}: {count} }},");
        for (count, expected) in [(right, 0), (right + 1, 1)] {
            for text in [table(title, &count.to_string()), json(count), source(count)] {
                assert_eq!(read(filled(&text)).cases[0].statistics[0].count, count, "{text}");
            }
            assert_eq!(status(json(count)), expected, "{title}");
        }
    }
    for value in ["-209", "[1, 14, 209]", "\"many\""] {
        assert_eq!(
            status(format!(
                r#"{{"fen": "ROOKS", "depth": 3, "nodes": 2812, "captures": {value}}}"#
            )),
            2
        );
    }
    let unknown = read(filled(r#"{"fen": "ROOKS", "depth": 3, "nodes": 2812, "takes": 1}"#));
    assert!(unknown.warnings[0].message.contains("`takes` are not checked"));
}
