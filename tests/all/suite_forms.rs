//! Suites as people have them. The counts are from the Chess Programming Wiki.

use crate::common::{file, json, quoted, run, run_with_input};
use crate::sweep;
use perftwise::internals::{Form, Suite, text_of};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const ROOKS: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -";
const BOTH: [(u32, u128); 2] = [(3, 8902), (3, 2812)];

pub fn filled(template: &str) -> String {
    template.replace("START", START).replace("ROOKS", ROOKS)
}

pub fn read(bytes: impl AsRef<[u8]>) -> Suite {
    Suite::read("test", &text_of(bytes.as_ref()).unwrap(), None, None)
}

/// The deepest check of each position.
pub fn deepest(suite: &Suite) -> Vec<(u32, u128)> {
    suite
        .cases
        .iter()
        .filter_map(|case| case.checks.last())
        .map(|it| (it.depth, it.nodes))
        .collect()
}

const FORMS: [(Form, &str); 35] = [
    (Form::Epd, "START 0 1 ;D1 20 ;D2 400 ;D3 8902\nROOKS 0 1 ;D1 14 ;D3 2812\n"),
    (Form::Epd, "START; d3 8,902\nROOKS; d3 2 812 # three plies\n"),
    (Form::Epd, "START perft1 20; perft3 8902;\nROOKS perft3 2812;\n"),
    (Form::Epd, "START; perft 3 = 8902\nROOKS; perft(3)=2812\n"),
    (Form::Epd, "START D2 400 D3 8902\nROOKS id \"a; b # c\"; D3 2812; c0 \"perft 4 is slow\";\n"),
    (Form::Epd, "\"START\",\"D3 8902\"\nROOKS,D2 191,D3 2,812\n"),
    (Form::Epd, "\"START ;D3 8902\"\n\"ROOKS ;D3 2812\"\n"),
    (Form::Epd, "START\tD3\t8902\nposition fen ROOKS\tD3 2812\n"),
    (Form::Epd, "1. START ;D3 8902\n2) ROOKS ;D3 2812\n"),
    (Form::Epd, "`START ;D3 8902`\n```ROOKS ;D3 2812```\n"),
    (Form::Pair, "- `START` 3 8902\n* ROOKS 3 2812\n"),
    (
        Form::Table,
        "| # | Name | FEN | **D3** |\n|---|:-|-|--:|\n| 1 | a; b | `START` | 8,902 |\n| 2 || ROOKS | 2812\n",
    ),
    (Form::Table, "\"#\",\"fen\",\"D3\"\n\"#1\",\"START\",\"8902\"\n\"#2\",\"ROOKS\",\"2812\"\n"),
    (
        Form::Json,
        "{\n\"by\": \"us\", \"tests\": [\n{\"depth\":3,\"nodes\":8902,\"fen\":\"START\"}],\n\"more\": [{\"fen\":\"ROOKS\",\"depth\":3,\"nodes\":2812}],\n\"note\": \"[}\"\n}\n",
    ),
    (Form::Counts, "START,20,400,8902\nROOKS,14,191,2812,,\n"),
    (Form::Counts, "START 0 1;20;400;8,902\nROOKS 0 1;14;;2.812\n"),
    (Form::Counts, "\"START\",\"20\",\"400\",\"8,902\"\nROOKS\t14\t191\t2812\n"),
    (Form::Pair, "START 0 1 3 8902\nROOKS 3 2812\n"),
    (Form::Pair, "START 3 8,902\nROOKS 0 1 3 2,812\n"),
    (Form::Pair, "START,3,8902\nROOKS;3;2812\n"),
    (Form::Pair, "START\t3\t8902\nROOKS; 3 2812\n"),
    (Form::Pair, "START 0 1 ;1 20 ;2 400 ;3 8,902\nROOKS; 1 14; 3 2812\n"),
    (Form::Pair, "START,8902,3\nROOKS,2812,3\n"),
    (Form::Pair, "1,START,1,20,3,8902\nrooks,ROOKS,3,2812\n"),
    (Form::Counts, "START 20 400 8902\nROOKS 14 191 2812\n"),
    (Form::Epd, "START depth 3 nodes 8902\ndepth 3 nodes 2812 fen ROOKS\n"),
    (
        Form::Wiki,
        "Position START\nIt is a good one.\nDepth Perft(Depth) Total Nodes\n3 8902 9322\nPosition ROOKS\nDepth Perft(Depth) Total Nodes\n3 2812 3017\n",
    ),
    (Form::Blocks, "First\nSTART\nDepth 3: 8,902 nodes\nSecond\nFEN: ROOKS\n3 2812\n"),
    (Form::Table, "nodes,depth,FEN\n8902,3,START\n2812,3,ROOKS\n"),
    (Form::Table, "Position;FEN;D2;D3\nstart;START;400;8902\nrooks;ROOKS;;2812\n"),
    (Form::Table, "fen,2,3\nSTART,400,8902\nROOKS,191,2812\n"),
    (Form::Blocks, "id a\nepd START\nperft 1 20\nperft 3 8902\n\nepd ROOKS\nperft 3 2,812\n"),
    (Form::Blocks, "epd\tSTART\nperft\t3\t8902\nid b\nepd ROOKS\nperft 3 2812\n"),
    (
        Form::Json,
        "[{\"depth\":3,\"nodes\":8902,\"fen\":\"START\"},{\"fen\":\"ROOKS\",\"depth\":3,\"nodes\":\"2812\"}]\n",
    ),
    (
        Form::Json,
        "[\n {\n \"depth\": 3,\n \"nodes\": 8902,\n \"fen\": \"START\"\n },\n {\"fen\":\"ROOKS\",\"depth\":3,\"nodes\":2812}\n]\n",
    ),
];

#[test]
fn every_form_is_told_and_read_however_it_was_saved() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for (form, template) in FORMS {
        let text = filled(template);
        let no_break = text.replace(' ', "\u{a0}");
        let saved: [Vec<u8>; 12] = [
            text.clone().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "\0\n\n// a comment\n# another\n").into(),
            text.trim_end().into(),
            format!("\u{feff}{text}").into(),
            format!("Perft results, 2024/01/02\n\n{text}").into(),
            no_break.clone().into(),
            no_break.chars().map(|sign| sign as u8).collect(),
            utf16(&format!("\u{feff}{no_break}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
        ];
        for (way, bytes) in
            sweep::some(saved.iter().enumerate().cycle().skip(template.len() % 12).take(12), 4)
        {
            let suite = read(bytes);
            let found = (suite.form, deepest(&suite), suite.unreadable.len());
            assert_eq!(found, (form, BOTH.to_vec(), 0), "way {way} of {template:?}: {suite:?}");
            assert_eq!(suite.cases[1].position.to_string(), format!("{ROOKS} 0 1"));
        }
    }
}

#[test]
fn numbers_that_could_be_read_in_two_ways_are_read_in_the_one_that_makes_sense() {
    for (text, form, checks) in [
        ("START,20,400", Form::Counts, vec![(2, 400)]),
        ("```\nSTART,20.0,400.0\n```", Form::Counts, vec![(2, 400)]),
        ("START ;D1 20; bm e4 D2 400", Form::Epd, vec![(2, 400)]),
        ("START ;D1 20; id \"open; D2 400", Form::Epd, vec![(2, 400)]),
        ("#,fen,D1,note,D2\n#2,START,20,bug #12,400", Form::Table, vec![(2, 400)]),
        ("name,fen,D2\nPosition #1,START,400", Form::Table, vec![(2, 400)]),
        ("#8/8/8/8/8/8/8/8 w - -,1\n#1 first\nSTART,20 #1", Form::Counts, vec![(1, 20)]),
        ("fen,moves,depth,nodes\nSTART,e2e4,3,13160", Form::Table, vec![(3, 13160)]),
        ("fen,depth,nodes\nSTART,20,400", Form::Table, vec![(20, 400)]),
        ("START,21,400", Form::Counts, vec![(2, 400)]),
        ("START,2,400", Form::Pair, vec![(2, 400)]),
        ("START,5,4,865,609", Form::Pair, vec![(5, 4_865_609)]),
        ("START 1 20", Form::Pair, vec![(1, 20)]),
        ("START 3 8901", Form::Pair, vec![(3, 8901)]),
        ("START 0 1\nROOKS 3 25\nROOKS 20 61", Form::Epd, vec![]),
        ("fen,depth,nodes\nSTART,20,400,8902", Form::Counts, vec![(3, 8902)]),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2 d1 7", Form::Epd, vec![(1, 7)]),
        ("startpos moves d4 d5 ;D1 27", Form::Epd, vec![(1, 27)]),
    ] {
        let suite = read(filled(text));
        assert_eq!((suite.form, deepest(&suite)), (form, checks), "{text}");
        assert!(suite.unreadable.is_empty(), "{text}: {suite:?}");
    }
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_cause() {
    let long = format!("START ;D3 8902\n{}", "x".repeat(70_000));
    for (text, line, cause) in [
        ("START ;D3 8902\nSTART ;D7 3.2E+09", 2, "rounded"),
        ("START;20;400;8902\nSTART;20;3,2E+09", 2, "rounded"),
        ("START 3 8902\nSTART 7 3.2E+09", 2, "rounded"),
        ("START,20,400,8902\nSTART,20,#N/A,8902", 2, "`#N/A`"),
        ("START 3 8902\nSTART 0 1", 2, "move counters"),
        ("START ;D3 8902\nSTART ;D256 1", 2, "limit of 255"),
        ("START ;D3 8902\nSTART ;D1 20 ;D2", 2, "no count"),
        ("START ;D3 8902\nSTART ;D1 20 ;400", 2, "`400`"),
        ("START ;D3 8902\n;D4 197281", 2, "position"),
        ("kiwipeet,48\nSTART,20,400,8902", 1, "`kiwipete`"),
        ("kiwipet ;1 49\nSTART ;3 8902", 1, "`kiwipete`"),
        ("START ;D3 8902\nthe end", 2, "not a position"),
        ("8/8/8/8/8/8/8/8 w - - ;D1 0\nSTART ;D3 8902", 1, "king"),
        ("START,20,400,8902\nSTART,20,400,119,060,324", 2, "`060`"),
        ("epd START\nperft 3 8902\nepd 8/8/8/8 w - -\nperft 4 1", 3, "rank"),
        ("[{\"fen\":\"START\",\"depth\":3,\"nodes\":8902},\n{\"depth\":1}]", 2, "`fen`"),
        ("[{\"fen\":\"START\",\"depth\":3,\"nodes\":8902},\n{\"fen\":", 2, "ends before"),
        ("{\"a\":[{\"fen\":\"START\",\"depth\":3,\"nodes\":8902},\n7]}", 2, "no `fen`"),
        ("[{\"fen\":\"START\",\"depth\":3,\"nodes\":8902}\n", 1, "ends before"),
        (&long, 2, "65536 bytes"),
    ] {
        let suite = read(filled(text));
        assert_eq!(deepest(&suite), [(3, 8902)], "{text}");
        let [remark] = &suite.unreadable[..] else { panic!("{text}: {suite:?}") };
        assert!(remark.line == line && remark.message.contains(cause), "{text}: {remark:?}");
    }
}

#[test]
fn what_is_doubtful_gets_a_warning() {
    for (text, cause) in [
        ("fen,D1,ply3\nSTART,20,1", "`ply3`"),
        ("fen,depth,nodes,,checks\nSTART,1,20,9,0", "column 4"),
        (r#"{"fen": "START", "depth": 1, "nodes": 20, "stats": [{"captures": 9}]}"#, "`stats`"),
        ("START ;D12 400", "depth 12"),
        ("START,20,400,8,902", "split at its commas"),
        ("START ;D1 20; id Test # 2; D2 999", "after `#`"),
    ] {
        assert!(read(filled(text)).warnings[0].message.contains(cause), "{text}");
    }
}

#[test]
fn a_flag_that_was_taken_for_a_switch_overwrites_no_suite() {
    let (folder, path) = file("kept", filled("START ;D1 21"));
    for flag in ["--junit", "--write"] {
        json(&format!("suite {flag} {path} --max-depth 1"), 2);
    }
    assert_eq!(
        std::fs::read_to_string(folder.path().join("kept")).unwrap(),
        filled("START ;D1 21")
    );
    let (_folder, report) = file("report", "");
    for _ in 0..2 {
        json(&format!("suite {path} --junit {report}"), 1);
    }
}

#[test]
fn the_form_is_named_and_can_be_overridden() {
    let input = filled("My suite\nSTART,20,400\n");
    let told = run_with_input("suite -", &input);
    assert!(told.status == 0 && told.err.contains("read as counts"), "{told:?}");
    assert!(told.err.contains("line 1 for a title"));
    assert_eq!(run_with_input("suite - --format epd", &input).status, 2);
    assert!(run_with_input("suite -", START).err.contains("--write"));
}

#[test]
fn a_folder_gives_each_of_its_suites() {
    let (folder, _) = file("a.json", filled("START ;D3 8902"));
    std::fs::create_dir(folder.path().join("more")).unwrap();
    for (name, text) in [("more/b", "ROOKS,14,191"), ("README", "Words.\n"), (".hidden", "START,1")]
    {
        std::fs::write(folder.path().join(name), filled(text)).unwrap();
    }
    let line = format!("suite {}", quoted(folder.path().to_str().unwrap()));
    assert_eq!(json(&line, 0)["passed"], 2);
    assert!(run(&line).err.contains("README: it holds no positions"));
}

#[test]
fn write_gives_any_list_our_counts_in_the_common_form() {
    let (folder, source) = file("in", filled("START bm e4; id \"first\";\nROOKS 0 1 ;D2 190\n"));
    let path = folder.path().join("out");
    let target = quoted(path.to_str().unwrap());
    assert_eq!(json(&format!("suite {source} --write {target} --max-depth 2"), 0)["corrected"], 1);
    let expected = filled("# first\nSTART 0 1 ;D1 20 ;D2 400\n\nROOKS 0 1 ;D1 14 ;D2 191\n");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
    for refused in
        [format!("{source} --write {target}"), format!("{target} --write {target} --max-depth 1")]
    {
        json(&format!("suite {refused}"), 2);
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn a_file_that_is_shifted_or_summed_gets_one_message() {
    for (text, cause) in [
        (
            "START ;D1 400 ;D2 8902\nROOKS ;D2 2812\n7k/5Q2/6K1/8/8/8/8/8 b - - ;D1 0",
            "depth 3 is that of depth 4",
        ),
        ("START,1,20,400,8902\nROOKS,1,14,191,2812", "depth 3 is that of depth 2"),
        ("START ;D1 20 ;D2 420 ;D3 9322\nROOKS ;D3 3017", "adds up depths 1 to 3"),
        ("FEN\tDEPTH 0\tDEPTH 1\tDEPTH 2\nROOKS\t1\t15\t206", "adds up depths 0 to 3"),
        ("(\"START\", 3, 400),\n(\"ROOKS\", 2, 14),", "depth 3 is that of depth 2"),
        ("START ;D1 420 ;D2 9322", "adds up depths 1 to 4"),
    ] {
        let said = run_with_input("suite -", &filled(text));
        let errors: Vec<_> = said.err.lines().filter(|line| line.starts_with("error")).collect();
        let is_named = matches!(errors[..], [only] if only.contains(cause));
        assert!(said.status == 2 && is_named && !said.out.contains("FAILED"), "{text}: {said:?}");
    }
    // Some wrong lines, or counts that are one too high, are plain failures.
    for text in
        ["START ;D1 400 ;D2 8902\nROOKS ;D2 191", "START ;D1 21\nROOKS ;D1 15", "START ;D2 8902"]
    {
        assert_eq!(run_with_input("suite -", &filled(text)).status, 1, "{text}");
    }
}

#[test]
fn a_first_pair_is_not_taken_for_move_counters() {
    assert_eq!(read(filled("START 1 21 2 400 3 8902")).cases[0].checks[0].nodes, 21);
}

#[test]
fn a_wrong_count_never_passes_as_a_move_number() {
    for (text, status) in [
        ("START 1 20 2 400", 0),
        ("START 1 21 2 400", 2),
        ("START 2 401 3 8902", 2),
        ("START 3 8903 4 197281", 1),
        ("START 1 21 2 400\nROOKS 1 14 2 191", 1),
        ("START 1 21 3 8902\nROOKS 1 14 3 2812", 1),
        ("START 1 21 2 400\nROOKS 0 1 2 191", 0),
        ("START 1 21 ;2 400", 0),
        ("START 1 21 3 8902", 0),
    ] {
        let (_folder, path) = file("suite", filled(text));
        let said = run(&format!("suite {path}"));
        assert_eq!(said.status, status, "{text}: {said:?}");
        assert_eq!(said.err.contains("may be the move counters"), status == 2, "{text}: {said:?}");
    }
}
