//! Suites that are rows of a test in source code. The counts are from the Chess Programming Wiki.

use crate::suite_forms::{deepest, filled, read};
use crate::sweep;
use perftwise::internals::Random;

const SOURCES: [&str; 22] = [
    "    {\"START\", {20, 400, 8902}},\n    {\"ROOKS\", {14, 191, 2812}},",
    "const Test tests[] = {\n  {\"1. Start\", \"START 0 1\", 8'902ULL, 3},\n  {\"2\", \"ROOKS\", 2812ULL, 3}};",
    "TESTS = [\n    ('start #1', 'START', 3, 8_902),  # quick\n    ('rooks', 'ROOKS', 3, 2812),\n]",
    "[TestCase(\"START\", 3, 8902L)]\n[TestCase(\"ROOKS\", 3, 2812L, Category = \"fast\")]\npublic void Perft() {}",
    "#[case(\"START\", 3, 8902u64)]\n#[case(\"ROOKS\", 3, 2812_u64)]\nfn perft() {}",
    "{\n  depth: 3,\n  nodes: 8902n,\n  fen: `START`,\n},\n{\n  depth: 3,\n  nodes: 2812n,\n  fen: `ROOKS`,\n},",
    ".{ .fen = \"START\", .depth = 3, .want = 8902 },\n.{ .fen = \"ROOKS\", .depth = 3, .want = 2812 },",
    "tests = {\n  \"START\": [1, 20, 400, 8902],\n  \"ROOKS\": [1, 14, 191, 2812],\n}",
    "check(3, [20, 400, 8902], fen=\"START\")\ncheck(3, [14, 191, 2812], fen=\"ROOKS\")",
    "(\"START\", &[(1, 20), (3, 8902)]),\n(\"ROOKS\", &[(2, 191), (3, 2812)]),",
    "perft!(a, \"START\",\n    2 => 400,\n    3 => 8902,\n    // 4 => 197281,\n);\nperft!(b, \"ROOKS\", 3 => 2812);",
    "assertEquals(8902, perft(\"START\", 3));\nassertEquals(2812, perft(\"ROOKS\", 3));",
    "def test_1():\n    b = Board(\"START\")\n\n    assert perft(b, 3) == 8902\n\ndef test_2():\n    b = Board(\"ROOKS\")\n    assert perft(b, 3) == 2812",
    "b = board(\"START\")\nassert(b:perft(2) == 400, \"ply 2\")\nassert(b:perft(3) == 8902)\nb = board(\"ROOKS\")\nassert(b:perft(3) == 2812)",
    "long[] a = {20, 400, 8902};\nadd(\"START\", a);\n\nlong[] b = {14, 191, 2812};\nadd(\"ROOKS\", b);",
    "run \"startpos\" 3 8902\nrun \"fen ROOKS\" 3 2812",
    "[InlineData(Board.StartFen, 3, 8902)]\n[InlineData(\"ROOKS\", 3, 2812)]",
    "const char *lines[] = {\n  \"START ;D2 400 ;D3 8,902\",\n  \"ROOKS ;D3 2812\",\n};",
    "- depth: 3\n  nodes: 8902\n  fen: START\n- depth: 3\n  nodes: 2812\n  fen: ROOKS",
    "[[test]]\ndepth = 3\nnodes = 8902\nfen = \"START\"\n\n[[test]]\ndepth = 3\nnodes = 2812\nfen = \"ROOKS\"",
    "[\n  {\"fen\": \"START\", \"counts\": [20, 400, 8902]},\n  {\"fen\": \"ROOKS\", \"counts\": [14, 191, 2812]}\n]",
    "[[\"START\", 3, 8902], [\"ROOKS\", 3, 2812]]",
];

#[test]
fn the_rows_of_a_test_are_read_in_any_language() {
    for source in SOURCES {
        for text in [filled(source), filled(source).replace('\n', "\r\n").replace("  ", "\t")] {
            let suite = read(&text);
            assert_eq!(deepest(&suite), [(3, 8902), (3, 2812)], "{source}\n{suite:?}");
            assert!(
                suite.unreadable.is_empty() && suite.warnings.is_empty(),
                "{source}\n{suite:?}"
            );
        }
    }
}

/// The readings compete on right counts, which must never explain a wrong one away.
#[test]
fn a_changed_count_is_read_as_it_stands_or_refused() {
    let mut random = Random::new(29);
    for source in SOURCES.repeat(sweep::cases(16)) {
        let below = [3, 300, 30_000][random.below(3)];
        let wrong = random.below(below) as u128;
        let suite = read(filled(&source.replace("2812", &wrong.to_string())));
        let is_read = deepest(&suite) == [(3, 8902), (3, wrong)];
        assert!(is_read || !suite.unreadable.is_empty(), "{source}\n{suite:?}");
    }
}

#[test]
fn numbers_that_are_unclear_or_have_no_fen_are_refused() {
    for (row, cause) in [
        ("{KIWIPETE, 3, 97862},", "no FEN"),
        ("{\"ROOKS\", 3, 2812, 209, 2, 0},", "unclear"),
        ("{KIWIPETE, {48}},", "no FEN"),
        ("{\"ROOKS\", 3},", "no count"),
        ("{\"ROOKS\", \"e2e4\", 1, 14},", "moves"),
        ("{fen: \"ROOKS\", depth: 1, nodes: 14, captures: [1]},", "not a count"),
        ("{\"ROOKS\", 3, 2.812},", "whole number"),
        ("{\"ROOKS\", 3, 0xAFC},", "not a count"),
        ("{fen: \"ROOKS\", moves: \"e2e4\", depth: 1, nodes: 16},", "moves"),
    ] {
        let suite = read(filled(&format!("{{\"START\", 3, 8902}},\n{row}")));
        let [remark] = &suite.unreadable[..] else { panic!("{row}: {suite:?}") };
        assert!(remark.line == 2 && remark.message.contains(cause), "{row}: {remark:?}");
        assert_eq!(deepest(&suite), [(3, 8902)], "{row}");
    }
}

#[test]
fn a_test_takes_no_numbers_from_the_next_and_two_lists_are_not_joined() {
    let tests = "def a():\n    b = Board(\"ROOKS\")\n    assert perft(b, 1) == 14\n\ndef b():\n    assert perft(Board(), 2) == 400";
    let suite = read(filled(tests));
    assert_eq!((deepest(&suite), suite.unreadable[0].line), (vec![(1, 14)], 6));
    for row in [
        "{\"ROOKS\", {14, 191}, {1, 14}},",
        r#"{"fen": "ROOKS", "nodes": [14, 191], "captures": [1, 14]}"#,
    ] {
        let suite = read(filled(row));
        assert!(suite.cases.is_empty() && suite.unreadable.len() == 1, "{row}: {suite:?}");
    }
    let wrapped = read(filled(
        "Test { fen: \"ROOKS\", depth: 2, nodes: 191, captures: Some(14), checks: None },",
    ));
    assert_eq!(wrapped.cases[0].statistics[0].count, 14);
}
