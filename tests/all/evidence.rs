//! The texts that people paste, each read as the counts that it holds.

use crate::sweep;
use perftwise::internals::{Counter, Random, Settings};
use perftwise::workshop::mistakes::Checked;
use perftwise::workshop::text::evidence::{Context, Reading, Root, Truth};

/// The published divide of the start position at depth 3.
const DIVIDE: &str = "a2a3 380 b2b3 420 c2c3 420 d2d3 539 e2e3 599 f2f3 380 g2g3 420 h2h3 380 \
    a2a4 420 b2b4 421 c2c4 441 d2d4 560 e2e4 600 f2f4 401 g2g4 421 h2h4 420 b1a3 400 b1c3 440 \
    g1f3 440 g1h3 400";

/// A line for each move, where F and T are its squares, I its number, R the right count, C the
/// engine's, which is one too many for e2e4, and S the sum of those so far.
fn divide(form: &str) -> String {
    let (words, mut sum) = (DIVIDE.split_whitespace().collect::<Vec<_>>(), 0);
    let line = |(index, pair): (usize, &[&str])| {
        let count = pair[1].parse::<u32>().unwrap() + u32::from(pair[0] == "e2e4");
        sum += count;
        let fills = [("{F}", &pair[0][..2]), ("{T}", &pair[0][2..]), ("{R}", pair[1])];
        let text =
            fills.iter().fold(form.to_owned(), |text, (key, value)| text.replace(key, value));
        let numbers = [("{I}", index as u32 + 1), ("{C}", count), ("{S}", sum)];
        numbers.iter().fold(text, |text, (key, value)| text.replace(key, &value.to_string()))
    };
    words.chunks(2).enumerate().map(line).collect()
}

fn reading(text: &str, truth: &Truth<'_>) -> Reading {
    let root = &Root::read("startpos", None).unwrap().0;
    let context = Context { root, is_root_given: false, variant: None, truth };
    let lines: Vec<_> = text.lines().map(str::to_owned).collect();
    Reading::of(&lines, &context).merged(truth)
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Right,
    Wrong,
    Refused(String),
}

/// What `diagnose` makes of a text.
fn verdict(text: &str, truth: &Truth<'_>) -> Verdict {
    let reading = reading(text, truth);
    let mut checked =
        reading.observations.iter().map(|it| Checked::new(it.clone(), truth).unwrap());
    match reading.doubts.first() {
        Some(doubt) => Verdict::Refused(doubt.to_string()),
        None if checked.any(|it| it.is_wrong()) => Verdict::Wrong,
        None if reading.observations.is_empty() => Verdict::Refused("no count".to_owned()),
        None => {
            reading.untold_failure().map_or(Verdict::Right, |it| Verdict::Refused(it.to_string()))
        }
    }
}

/// Each count as `depth:nodes`, with `/moves` for a divide, its statistics, and `@` and the first
/// rank of another position. Or else the first doubt.
fn read(text: &str) -> String {
    let counter = Counter::new(Settings::default()).unwrap();
    let (reading, root) =
        (reading(text, &Truth::new(&counter)), Root::read("startpos", None).unwrap().0);
    if let Some(doubt) = reading.doubts.first() {
        return doubt.to_string();
    }
    let all = reading.observations.iter().map(|it| {
        let mut text =
            format!("{}:{}", it.depth, it.nodes().map_or("-".into(), |it| it.to_string()));
        text.extend((!it.moves.is_empty()).then(|| format!("/{}", it.moves.len())));
        text.extend(it.statistics.iter().map(|(column, count)| format!(",{column:?}={count}")));
        let fen = it.root.position().to_string();
        text.extend((it.root != root).then(|| format!("@{}", fen.split('/').next().unwrap())));
        text
    });
    all.collect::<Vec<_>>().join(" ")
}

fn assert_read<T: AsRef<str>>(cases: impl IntoIterator<Item = (T, &'static str)>) {
    let misread = |(text, meant): (T, &str)| {
        let got = read(text.as_ref());
        let is_right = got == meant || (meant.starts_with("line") && got.starts_with(meant));
        (!is_right).then(|| format!("{}\n  gives {got}\n  not   {meant}\n", text.as_ref()))
    };
    let all: Vec<_> = cases.into_iter().filter_map(misread).collect();
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn one_total_is_found_in_any_words() {
    let texts = [
        "197742",
        "Nodes searched: 197742",
        "go perft 4\nNodes searched: 197,742\nTime: 12 ms\nNPS: 16478500",
        "perft(4) = 197.742 (0.25 s)",
        "Perft 4: 197 742 nodes in 31 ms (6378774 nps)",
        "Depth: 4 ply  Result: 197742 positions  Time: 195 milliseconds",
        "depth=4 nodes=207064 leafnodes=197742 time=0.02s",
        "info depth 4 nodes 197742 time 200 nps 988710",
        "At depth 4 I get 197742 instead of 197281",
        "197742 nodes at depth 4, should be 197281",
        "expected: <197281> but was: <197742>",
        "Expected: 197281\nActual: 197742",
        "assertion `left == right` failed\n  left: 197742\n right: 197281",
        "FAIL test 7: depth 4: expected 197281, got 197742 (diff 461)",
        "4 197281 197742",
        "D4 197742",
        "Total nodes: 207064\nLeaf nodes: 197742",
        "  perft(b, 4)\n    Which is: 197742\n  197281",
        "REQUIRE( perft(pos, 4) == 197281 )\nwith expansion:\n  197742 == 197281",
        "test.cpp(9): error: check perft(b, 4) == 197281 has failed [197742 != 197281]",
        "thread 'perft_depth_4' panicked at src/perft.rs:88:5:\n  left: 197742\n right: 197281",
        "FAIL: test_d4 (test_perft.T)\nAssertionError: 197742 != 197281",
        "Expected: 197281\nReceived: 197742\n> 13 | expect(perft(b, 4)).toBe(197281);",
        "expected 197742 to equal 197281",
        "depth 4: 197281 expected, 197742 found",
        "depth 4: pseudo-legal 199000 legal 197742",
        "depth 4: 1,97,742\nAll 3 checks passed",
        "our depth-4 count\n(197,742) differs from the published total (197,281)",
        "depth | nodes | totalnodes\n4 | 197742 | 207064",
        "d=1..3 match.\nd=4 = 197_742 vs 197_281",
        "the 61 nodes more that\ntake perft(4) to 197 742",
        "Depth 4: 197,281 expected vs 197,742 actual (+461 nodes)",
        "depth 4 came out 197 742 instead of 197 281",
        "startpos depth 4\nbecame 197742 instead of 197281",
        "info string Available processors: 0-19\ninfo string net (8192, 32)\nNodes searched: 197742",
        "2026-01-05 12:00:01,250 INFO perft: depth 4 nodes 197742",
        "{\"depth\": 4, \"nodes\": 197742}",
        "\x1b[31mNodes:\x1b[0m\t197742",
    ];
    assert_read(texts.map(|text| (text, "4:197742")));
    assert_read([("go perft 1\nEngine 0.1.0 by A. N. Author\nNodes: 21", "1:21")]);
    assert_read([("perft 7: -1099065436", "7:-1099065436"), ("depth 2: 4200", "2:4200")]);
}

#[test]
fn a_table_of_depths_is_read_in_any_form() {
    let texts = [
        "20\n400\n8902\n197742",
        "20, 400, 8902, 197742",
        "depth,nodes\n1,20.0\n２,400\n3,\"8,902\"\n4,\"197,742\"",
        "Depth 1 2 3 4\nNodes 20 400 8902 197742",
        "Nodes: 20\nDepth: 1\nNodes: 400\nDepth: 2\nNodes: 8902\nDepth: 3\nNodes: 197742\nDepth: 4",
        "[20,400,8902,197742]",
        "1 20\n2 400\n3 8902\n4 197742",
        "1,20\n2,400\n3,8902\n4,197742",
        "1: 20 (0 ms)\n2: 400 (1 ms)\n3: 8,902 (9 ms)\n4: 197,742 (190 ms)",
        "Depth 1: 20\nDepth 2: 400\nDepth 3: 8902\nDepth 4: 197742\nTotal nodes: 207064",
        ";D1 20 ;D2 400 ;D3 8902 ;D4 197742",
        "Depth: 1\nNodes: 20\n\nDepth: 2\nNodes: 400\n\nDepth: 3\nNodes: 8902\n\nDepth: 4\nNodes: 197742",
        "| Depth | Expected | Mine | Time (ms) |\n|---|---|---|---|\n| 1 | 20 | 20 | 0 |\n\
         | 2 | 400 | 400 | 1 |\n| 3 | 8,902 | 8,902 | 9 |\n| 4 | 197,281 | 197,742 | 190 |",
        "Ply  Time (s)  Total nodes\n1  0.0  20\n2  0.0  400\n3  0.1  8902\n4  1.5  197742",
        "7: perft(1) = 20\n7: perft(2) = 400\n7: perft(3) = 8902\n7: perft(4) = 197742\n1/1 Test #7: Failed",
        "[12:00:01] 1 20\n[12:00:02] 2 400\n[12:00:03] 3 8902\n[12:00:14] 4 197742",
    ];
    assert_read(texts.map(|text| (text, "1:20 2:400 3:8902 4:197742")));
}

#[test]
fn statistics_are_read_as_columns_and_as_labels() {
    let texts = [
        "Depth Nodes Captures E.p. Double Checks Checkmates\n4 197281 1610 0 0 8",
        "Depth\tNodes\tCaptures\tEn passant\tCastles\tDouble Checks\tMates\n4\t197,281\t1610\t0\t\t0\t8",
        "depth,nodes,captures,ep,double_checks,checkmates\n4,197281,1610,0,0,8",
        "Nodes: 197281\nCaptures: 1610\nEn passant captures: 0\nDouble checks: 0\nCheckmates: 8\nStalemates: 0",
        "Depth 4: 197281 nodes, 1610 captures, 0 en passant, 0 double checks, 8 mates",
        "Depth 4: 197281 captures: 1610 e.p.: 0 double checks: 0 mates: 8 time: 12 ms",
        "PerftResult { nodes: 197281, captures: 1610, enPassant: 0, double_checks: 0, checkmates: 8 }",
    ];
    let meant = "4:197281,Captures=1610,EnPassant=0,DoubleChecks=0,Checkmates=8";
    assert_read(texts.map(|text| (text, meant)));
}

#[test]
fn a_divide_is_read_in_any_form_with_a_total_or_without() {
    let forms = [
        "{F}{T}: {C}\n",
        "{F}{T}: {C}\n\n",
        "{F}{T}: {C}\n\n\n",
        "90: {F}{T} {C}\n",
        "2026-01-05T12:00:{I}.123Z {F}{T} {C}\n",
        "I/flutter (4021): {F}{T} - {C}\n",
        "[main] 12:00:{I},250 DEBUG {C} {F}{T}\n",
        "Move {F}-{T} (P quiet) generated {C} replies\n",
        "{I}. {F} -> {T} Perft 2: {C} (12 ms)\n",
        "Move: {F}{T}\nNodes: {C}\n\n",
        "'{F}{T}': {C}, ",
        "\"{F}{T}\":{C},",
        "{F}{T}: {S}\n",
        "[{I}/20] {F}{T} -> {C}\n",
        "{F}{T} ({F}-{T}): {C}\n",
        "{F}{T} {R} {C}\n",
        "{F}{T}: {C} (expected {R})\n",
        "{F}{T}: {R}    {F}{T}: {C}\n",
    ];
    for total in ["", "\nNodes searched: 8903"] {
        assert_read(forms.map(|form| (divide(form) + total, "3:8903/20")));
    }
    let (own, right) = (divide("{F}{T}: {C}\n"), divide("{F}{T}: {R}\n"));
    assert_read([
        (format!("Total: 8903\n{own}"), "3:8903/20"),
        (format!("{own}8903\n12"), "3:8903/20"),
        (format!("Mine:\n{own}\nStockfish:\n{right}\nNodes searched: 8902"), "3:8903/20"),
        (format!("{right}Nodes: 8902\n{own}Nodes: 8903"), "3:8903/20"),
        ("e2e4: 601\nd2d4: 560".to_owned(), "3:-/2"),
        (divide("{F}{T} "), "1:20/20"),
        ("a3 a4 b3 b4 c3 c4 d3 d4 e3 e4 f3 f4 g3 g4 h3 h4 Na3 Nc3 Nf3".to_owned(), "1:19/19"),
        (format!("Legal moves: [{}]", divide("'{F}{T}', ")), "1:20/20"),
        (divide("{I}. {F}{T}\n"), "1:20/20"),
        (divide("{F}{T}\n") + "20", "1:20/20"),
    ]);
}

#[test]
fn several_positions_keep_their_own_counts() {
    let third = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -";
    let meant = "3:8902 2:2038@r3k2r 3:2810@8";
    assert_read([
        (format!("startpos depth 3: 8902\nKiwipete\ndepth 2: 2038\n{third} ;D3 2810"), meant),
        ("Position 1: 8902\nPosition 2: 2038\nPosition 3, depth 3: 2810".to_owned(), meant),
        ("start position d3 8,902; Kiwipete d2 2,038 vs 2,039; position 3 d3 2,810".to_owned(), meant),
        (
            "| Position | Depth | Main | Correct |\n|---|---|---|---|\n| Position 1 | 3 | 8,902 | 8,902 |\n\
             | Kiwipete | 2 | 2,038 | 2,039 |\n| Position 3 | 3 | 2,810 | 2,812 |".to_owned(),
            meant,
        ),
        ("After 1. e4:\nperft(3) = 13160".to_owned(), "3:13160@rnbqkbnr"),
        ("Position 4 mirrored, depth 2: 259".to_owned(), "2:259@r2q1rk1"),
        (format!("position fen {third} 0 1 moves e2e4\ngo perft 1\nNodes: 15"), "1:15@8"),
        (format!("FEN: \"{third} 0 1\", 14, 191, 2810"), "1:14@8 2:191@8 3:2810@8"),
    ]);
}

#[test]
fn what_could_mean_something_else_raises_a_doubt() {
    let own = divide("{F}{T}: {C}\n");
    assert_read([
        (own.replace("g1f3", "knight"), "line 19 may be a move"),
        (own.replace("g1f3", "g1i2"), "line 19 has a move that is not clear"),
        (own.replace(": 440", ""), "line 18 has a move that is not clear"),
        (divide("{F}{T} {R} {R}\n").replace("g1f3 440", "g1f3 -"), "line 19 has a move"),
        ("depth 2: 400\nEndgame\ndepth 3: 2812".to_owned(), "line 3 has a right count of 8/2p5"),
        ("depth 2: 2038\nKiwipete".to_owned(), "line 2 names a position with no count"),
        (own.repeat(2), "line 1 begins a divide that has many moves twice"),
        (
            "a7a6: 380\ne7e5: 600\ng8f6: 440".to_owned(),
            "line 1 begins a divide whose moves are not",
        ),
        ("depth 4: 197742\ndepth 4: 197740".to_owned(), "line 2 gives another answer"),
        ("depth 2: got 2038, expected 2039".to_owned(), "line 1 expects 2039"),
        ("8/8/8/8/8/8/8/8 w - - ;D1 3".to_owned(), "line 1 has a position that cannot be read"),
        ("Depth Nodes Captures Checks Mates\n4 197281 469 8".to_owned(), "line 2 has 4 numbers"),
        ("+461 nodes at depth 4 (197,742 vs 197,281)".to_owned(), "line 1 has two counts"),
        ("At depth 4 I get 197742, and have done so for 3 days.".to_owned(), ""),
        ("Hello 42 world\nerror 7: the pawn on a2 is lost".to_owned(), ""),
    ]);
}

#[test]
fn a_stated_depth_holds_whatever_its_label() {
    assert_read([
        ("Nodes: 8902\nDepth: 4", "4:8902"),
        ("Tiefe 1: 1\nTiefe 2: 20\nTiefe 3: 400\nTiefe 4: 8902", "1:1 2:20 3:400 4:8902"),
        ("Nodes: 1\nDepth: 1\nNodes: 20\nDepth: 2\nNodes: 400\nDepth: 3", "1:1 2:20 3:400"),
        ("profondeur 4 noeuds 8902", "4:8902"),
        ("count(board, 4) = 8902", "4:8902"),
        ("expected 197281 but was 8902", "4:8902"),
        ("d1 20\nd2 400\nd3 400\nd4 8902", "1:20 2:400 3:400 4:8902"),
        ("Nodes: 400\ngo perft 3\nNodes: 8902", "2:400 3:8902"),
        ("Run 1: 8902\nRun 2: 8902", "3:8902"),
    ]);
    let lines = divide("{F}{T}: {R}\n");
    assert_read([(format!("{lines}\nDepth: 4\nNodes: 8902"), "4:8902/20")]);
}

#[test]
fn of_two_answers_the_wrong_one_is_the_users() {
    let (right, wrong) = ("d2d4: 560\n", "d2d4: 561\n");
    assert_read([
        ("perft(4) = 197281\nperft(4) = 394562".to_owned(), "4:394562"),
        ("depth 3: 8902\n8903".to_owned(), "3:8903"),
        (format!("1c1\n< {right}---\n> {wrong}9c9\n< e2e4: 600\n---\n> e2e4: 601"), "3:-/2"),
        (format!("@@ -1,3 +1,3 @@\n a2a3: 380\n-{wrong}+{right} h2h3: 380"), "3:-/1"),
    ]);
}

#[test]
fn a_total_is_kept_beside_lines_that_do_not_add_up_to_it() {
    let (counter, lines) = (Counter::new(Settings::default()).unwrap(), divide("{F}{T}: {C}\n"));
    for text in [format!("{lines}\nNodes searched: 8902"), format!("Total: 8902\n{lines}")] {
        let [only] = &reading(&text, &Truth::new(&counter)).observations[..] else {
            panic!("{text}")
        };
        assert_eq!((only.total, only.sum(), only.is_whole), (Some(8902), 8903, true), "{text}");
    }
}

#[test]
fn a_text_is_not_right_while_a_possible_count_is_left_over() {
    let counter = Counter::new(Settings::default()).unwrap();
    let truth = Truth::new(&counter);
    for (text, line) in [
        ("depth 1: 20\ndepth 2: 400\ndepth 3: NaN", 3),
        ("depth 1: 20\ndepth 2: 400\ndepth 3:", 3),
        ("depth 2: 400\nNodes: 8.9k", 2),
        ("depth,nodes\n1,20\n5,4.87E+06", 3),
        ("Tiefe: 4\nNodes: 8902", 1),
        ("Tiefe 6: 8902", 1),
        ("4 197281 394562", 1),
        ("20\n400\n4200", 3),
        ("depth 3: 8902\nKnoten: 8903", 2),
        ("depth 3: 8902\nbut with my new code it now gives me 8903 there", 2),
        ("Captures: 35\nKiwipete depth 1: 48", 1),
        ("depth,nodes,captures\n3,8902,#DIV/0!", 2),
        ("e2e4 600 1200\nd2d4 560 1120", 1),
        ("20d19\n< g1h3: 400", 1),
    ] {
        let found = verdict(text, &truth);
        let names_line = |it: &String| it.starts_with(&format!("line {line} "));
        assert!(matches!(&found, Verdict::Refused(it) if names_line(it)), "{text}: {found:?}");
    }
}

/// Published: a position, its counts at depths 1 to 3, and its captures at depth 3.
const PUBLISHED: [(&str, [i64; 3], i64); 4] = [
    ("startpos", [20, 400, 8902], 34),
    ("Kiwipete", [48, 2039, 97862], 17102),
    ("position fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", [14, 191, 2812], 209),
    ("Position 4", [6, 264, 9467], 1021),
];

/// The documented forms, as a heading and a row. D is the depth, N the count, G the count in groups
/// of digits, and R the right count.
const FORMS: [(&str, &str); 15] = [
    ("", "go perft {D}\nNodes searched: {N}\n"),
    ("", "Nodes searched: {N}\n"),
    ("", "perft({D}) = {G}\n"),
    ("", "Depth {D}: {G} nodes in 31 ms (250000 nps)\n"),
    ("", "Nodes: {N}\nDepth: {D}\n"),
    ("", "expected {R} but was {N}\n"),
    ("", "depth {D}: expected {R}, got {G}\n"),
    ("", "Tiefe {D}: {N}\n"),
    ("", "{D} {N}\n"),
    ("", "{N}\n"),
    ("", "{N}, "),
    ("", ";D{D} {N} "),
    ("Depth  Nodes  Time\n", "{D}  {G}  0.25\n"),
    ("depth,nodes\n", "{D},{N}\n"),
    ("| Depth | Mine | Expected |\n", "| {D} | {G} | {R} |\n"),
];
/// C is the number of captures.
const STATISTICS: [&str; 3] = [
    "Depth Nodes Captures\n3 {N} {C}\n",
    "depth 3\nNodes: {N}\nCaptures: {C}\n",
    "Depth 3: {N} nodes, {C} captures\n",
];
const DIVIDES: [&str; 5] =
    ["{M}: {N}\n", "{M} {N} (2 ms)\n", "{N} {M}\n", "'{M}': {N}, ", "move {M} nodes {N}\n"];
const PREFIXES: [&str; 5] = ["", "", "90: ", "2026-01-05 12:00:01,250 INFO ", "[  1.250] "];
const NOISE: [&str; 11] = [
    "",
    "Engine 0.1.0 by A. N. Author",
    "Stockfish 17 by the Stockfish developers (see AUTHORS file)",
    "info string Using 1 thread",
    "Time: 12 ms",
    "Key: 8F8F01D4562F59FB",
    "Started Tue Jan 25 07:47:57 2022",
    "Nodes/second: 9100",
    "Elapsed: 0.25 s",
    "# Exported: 2017-02-25",
    "test result: ok. 1 passed; 0 failed",
];

/// A text in a random form with random noise. `spoil` gives what the engine prints for one count.
fn random_text(random: &mut Random, spoil: impl Fn(i64) -> i64) -> String {
    let (mut name, right, captures) = *random.pick(&PUBLISHED).unwrap();
    let mut body = String::new();
    match random.below(4) {
        0 => {
            let form = random.pick(&STATISTICS).unwrap();
            let (nodes, captures) = if random.one_in(2) {
                (spoil(right[2]), captures)
            } else {
                (right[2], spoil(captures))
            };
            body = form.replace("{N}", &nodes.to_string()).replace("{C}", &captures.to_string());
        }
        1 => {
            let (form, spoilt) = (random.pick(&DIVIDES).unwrap(), random.below(21));
            let count = |at, right| if at == spoilt { spoil(right) } else { right }.to_string();
            for (at, pair) in DIVIDE.split_whitespace().collect::<Vec<_>>().chunks(2).enumerate() {
                body += &form
                    .replace("{M}", pair[0])
                    .replace("{N}", &count(at, pair[1].parse().unwrap()));
            }
            if spoilt == 20 || random.one_in(2) {
                body += &format!("\nNodes searched: {}\n", count(20, 8902));
            }
            name = "startpos";
        }
        _ => {
            let ((heading, form), spoilt) = (random.pick(&FORMS).unwrap(), 1 + random.below(3));
            body += heading;
            for (depth, right) in (1..).zip(right) {
                let count = if depth == spoilt { spoil(right) } else { right };
                let grouped = match count {
                    ..1000 => count.to_string(),
                    _ => format!("{},{:03}", count / 1000, count % 1000),
                };
                let row =
                    form.replace("{D}", &depth.to_string()).replace("{R}", &right.to_string());
                body += &row.replace("{N}", &count.to_string()).replace("{G}", &grouped);
            }
        }
    }
    let [above, below, prefix] =
        [&NOISE[..], &NOISE, &PREFIXES].map(|it| *random.pick(it).unwrap());
    let text = format!("{above}\n{name}\n{}\n{below}", body.trim_end());
    text.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

#[test]
fn right_counts_are_read_as_right_and_a_wrong_one_never_is() {
    let (counter, mut random) = (Counter::new(Settings::default()).unwrap(), Random::new(1));
    let (truth, mut misread) = (Truth::new(&counter), Vec::new());
    let slips: [fn(i64) -> i64; 6] =
        [|n| n + 1, |n| n - 1, |n| 2 * n, |n| n / 3, |n| 5 * n + 3, |_| 0];
    for _ in 0..sweep::cases(8000) {
        let text = random_text(&mut random, |count| count);
        let found = verdict(&text, &truth);
        misread.extend((found != Verdict::Right).then(|| format!("{text}is {found:?}")));
        let slip = *random.pick(&slips).unwrap();
        let text = random_text(&mut random, slip);
        misread
            .extend((verdict(&text, &truth) == Verdict::Right).then(|| format!("{text}is Right")));
    }
    assert!(
        misread.is_empty(),
        "{}: {}",
        misread.len(),
        misread[..misread.len().min(12)].join("\n\n")
    );
}
