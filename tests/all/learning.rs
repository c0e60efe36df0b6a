//! `explain`, `train`, `connect4` and `starter`. The guide's commands are run by `.ci/docs`.

use crate::common::{json, quoted, run, run_with_input};
use perftwise::internals::{Random, sample};
use serde_json::json;

#[test]
fn every_topic_fits_80_columns_of_plain_ascii_on_any_position() {
    let mut random = Random::new(1);
    let mut lines = [
        "",
        "rules",
        "perft 5",
        "piece",
        "0x88 a1",
        "bitboard 0",
        "bitboard -1",
        "magic bishop a1 --find",
    ]
    .map(String::from)
    .to_vec();
    let extremes =
        ["kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -", "R5k1/5ppp/8/8/8/8/8/4K3 b - -"]
            .map(|fen| fen.parse().unwrap());
    for position in
        (0..crate::sweep::cases(25)).map(|_| sample::arbitrary(&mut random)).chain(extremes)
    {
        let (fen, king) = (quoted(&position.to_string()), position.king(position.side_to_move()));
        lines.extend(
            [
                "fen",
                "perft 2",
                "moves",
                "zobrist",
                "lanes",
                "magic rook h1",
                &format!("moves --square {king}"),
            ]
            .map(|topic| format!("{topic} {fen}")),
        );
        lines.extend(
            position
                .legal_moves()
                .last()
                .iter()
                .flat_map(|mv| [format!("move {mv} {fen}"), format!("make {mv} {fen}")]),
        );
    }
    for line in lines {
        let page = run(&format!("explain {line}"));
        assert!(page.status == 0 && page.out.is_ascii() && page.out.len() > 80, "{line}: {page:?}");
        assert!(page.out.lines().all(|row| row.len() <= 80), "{line}:\n{}", page.out);
    }
}

#[test]
fn an_illegal_move_gets_its_own_reason() {
    for (arguments, rule, words) in [
        ("e4e5", "own-piece", "no piece on e4"),
        ("e7e5", "own-piece", "White's turn"),
        ("Nd2", "own-piece", "your own pawn stands on d2"),
        ("g1g3", "movement", "a knight moves"),
        ("Bc4", "movement", "the pawn on e2 is in the way"),
        ("e5", "movement", "at most two"),
        ("e3e5 --moves 'e3 a6'", "double-push", "left its starting rank"),
        ("e2d3", "pawn-capture", "d3 is empty"),
        ("b6 position3", "pin", "by the rook on h5"),
        ("h2h3 position4", "check", "the bishop on b6 checks"),
        ("d7c8 position5", "promotion", "must become"),
        ("e5d6 --moves 'e4 d5 e5 a6'", "en-passant", "did not make a double push on the last move"),
        ("O-O", "castling-path", "the bishop on f1 and the knight on g1"),
        ("O-O 4k3/8/8/8/8/8/8/4K2R w - -", "castling-rights", "no right to castle kingside"),
        ("e1g1 4r1k1/8/8/8/8/8/8/4K2R w K -", "castling-out-of-check", "the rook on e8 attacks e1"),
        ("e1g1 5rk1/8/8/8/8/8/8/4K2R w K -", "castling-through-check", "attacks f1"),
        ("e1g1 5kr1/8/8/8/8/8/8/4K2R w K -", "castling-into-check", "attacks g1"),
        ("O-O-O 4k3/8/8/8/8/8/8/rR2K3 w B -", "castling-into-check", "the rook on a1 attacks c1"),
        ("e4e3 k3r3/8/8/8/4K3/8/8/8 w - -", "king-safety", "cannot hide behind itself"),
        ("Kd4 8/8/8/3k4/8/3K4/8/8 w - -", "kings-apart", "next to the other king"),
    ] {
        let verdict = json(&format!("explain move {arguments}"), 1);
        assert!(
            verdict["rule"] == rule && verdict["reason"].as_str().unwrap().contains(words),
            "{arguments}: {}",
            verdict["reason"]
        );
    }
    assert_eq!(json("explain move Nf3", 0)["legal"], true);
    assert_eq!(json("explain move Qd4 position3", 1)["reason"], "White has no queen");
    assert_eq!(run("explain move hello").status, 2);
}

/// The counts are those of the Chess Programming Wiki, and of Stockfish's divide.
#[test]
fn the_tree_has_the_published_counts_and_each_adds_up() {
    fn nodes(branch: &serde_json::Value) -> u64 {
        let count = branch["nodes"].as_str().unwrap().parse().unwrap();
        let branches = branch["branches"].as_array().unwrap();
        assert!(
            branches.is_empty() || branches.iter().map(nodes).sum::<u64>() == count,
            "{branch}"
        );
        count
    }
    let tree = |arguments: &str| {
        json(&format!("explain perft {arguments} --section tree"), 0)["blocks"][2]["tree"].clone()
    };
    let totals =
        ["", "1", "kiwipete", "4 position3", "position4 --depth 2"].map(|it| nodes(&tree(it)));
    assert_eq!(totals, [8902, 20, 97862, 43238, 264]);
    assert_eq!(tree("")["branches"][1], json!({"label": "a2a4", "nodes": "420", "branches": []}));
    for bad in ["0", "6", "2 --depth 2", "--section nothing"] {
        assert_eq!(run(&format!("explain perft {bad}")).status, 2, "{bad}");
    }
}

#[test]
fn a_fen_is_taken_apart() {
    let page = run("explain fen 'r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 12'").out;
    for line in [
        "  4. en-passant square  d6    a pawn has just passed d6",
        "  5     3pP3  . . . p P . . .",
        "  K      White may still castle kingside, with the rook on h1",
        "  q      Black may still castle queenside, with the rook on a8",
    ] {
        assert!(page.lines().any(|it| it == line), "{line}:\n{page}");
    }
}

#[test]
fn a_board_keeps_its_sides_apart_on_any_background_and_in_a_copy() {
    // Both queens' squares are marked, and each piece has its side's ink on a background of ours.
    let page = run("explain make Qxf6 kiwipete --color always").out;
    assert!(
        page.contains("\x1b[38;5;231m\x1b[48;5;31m[Q]")
            && page.contains("\x1b[38;5;16m\x1b[48;5;31m[n]")
    );
    let board = run_with_input("play --color always", "quit\n").out;
    assert!(board.contains('\u{2654}') && board.contains('\u{265a}'), "{board}");
}

#[test]
fn a_skipped_drill_ends_with_its_answer() {
    let session = run_with_input("train count --rounds 1 --seed 1", "skip\n").out;
    let last: Vec<_> = session.lines().rev().filter(|line| !line.is_empty()).take(2).collect();
    assert!(last[1].starts_with("The answer:") && last[0].starts_with("Score"), "{session}");
}

#[test]
fn a_bitboard_is_read_in_every_form() {
    let expected = run("explain bitboard a1 h8").out;
    assert!(expected.contains("0x8000000000000001") && expected.contains("0x0100000000000080"));
    for form in ["0x8000_0000_0000_0001ULL", "9223372036854775809", "-9223372036854775807", "H8,A1"]
    {
        assert_eq!(run(&format!("explain bitboard {form}")).out, expected, "{form}");
    }
    assert_eq!(run("explain bitboard 0x10000000000000000").status, 2);
}

#[test]
fn bits_without_a_prefix_are_never_read_as_decimal() {
    let padded = format!("{:064b}", 0xff);
    for (form, number) in [("00000000 11111111", "0xff"), (&padded, "0xff"), ("1,000", "0x3e8")] {
        let [read, expected] = [form, number].map(|it| run(&format!("explain bitboard {it}")).out);
        assert!(read == expected && !read.is_empty(), "{form}");
    }
    for form in ["0000000000001000", "00001111", "1111_0000", "0000ff00", "0777"] {
        let refused = run(&format!("explain bitboard {form}"));
        assert!(refused.status == 2 && refused.err.contains("put 0b"), "{form}");
    }
}

#[test]
fn train_keeps_score_and_explains() {
    let opening = "a3 a4 b3 b4 c3 c4 d3 d4 e3 e4 f3 f4 g3 g4 h3 h4 Na3 b1c3 Nf3";
    let session = run_with_input(
        "train setup opening",
        &format!("a1 h1\nknights\nB1, g1\nc1 e1\nd1\ne1\nskip\n{opening} e5\n"),
    );
    for words in [
        "is not a square",
        "Not e1. You missed f1.",
        "next to the knights",
        "e5 is illegal",
        "Score: 4 of 7",
    ] {
        assert!(session.out.contains(words), "{words}: {}", session.out);
    }
    assert!(
        run_with_input("train opening", &format!("{opening} Nh3\n")).out.contains("Score: 1 of 1")
    );
    let skipping = |seed| {
        run_with_input(&format!("train --programmer --seed {seed}"), &"skip\n".repeat(9)).out
    };
    assert!(
        skipping(1) == skipping(1)
            && skipping(1)[..900] != skipping(2)[..900]
            && skipping(1).contains("Score: 0 of 9")
    );
}

/// The distinct positions are OEIS A212693. The perft counts were made by a separate program.
#[test]
fn connect_four_gives_the_known_counts() {
    let nodes = [
        7,
        49,
        343,
        2401,
        16807,
        117649,
        823536,
        5673234,
        39394572,
        268031646,
        1844590828,
        12418296244_u64,
    ];
    let unique = [7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623];
    let column = |line: &str, field: &str| -> Vec<u64> {
        json(line, 0)["depths"]
            .as_array()
            .unwrap()
            .iter()
            .map(|level| level[field].as_str().unwrap().parse().unwrap())
            .collect()
    };
    let depth = if crate::sweep::is_whole() { 12 } else { 10 };
    assert_eq!(column(&format!("connect4 perft {depth} --each-depth"), "nodes"), nodes[..depth]);
    assert_eq!(column("connect4 perft 9 --each-depth --hash 0 --threads 1", "nodes"), nodes[..9]);
    assert_eq!(column("connect4 perft 10 --each-depth --unique", "unique"), unique);
    assert_eq!(
        json("connect4 perft 6 0000000000000000000000000000000000000000012", 0)["nodes"],
        "117648"
    );
    assert_eq!(
        json("connect4 perft 1 111111222222 --divide", 0)["divide"],
        json!({"3": "1", "4": "1", "5": "1", "6": "1", "7": "1"})
    );
}

#[test]
fn connect_four_positions_are_shown_or_refused() {
    let won = json("connect4 show 1212121", 0);
    assert_eq!(
        (&won["winner"], &won["moves"], &won["stones"]),
        (&json!("red"), &json!([]), &json!(7))
    );
    assert_eq!(
        won["position"],
        ["0000000", "0000000", "1000000", "1200000", "1200000", "1200000", "2"].concat()
    );
    assert_eq!(json(&format!("connect4 show {}", won["position"].as_str().unwrap()), 0), won);
    let floating = format!("1{}2", "0".repeat(41));
    for (position, cause) in [
        ("1111111", "full"),
        ("12121212", "has won"),
        ("48", "no column 8"),
        ("4x", "not a digit"),
        (&floating, "floats"),
    ] {
        assert!(
            json(&format!("connect4 show {position}"), 2)["error"].to_string().contains(cause),
            "{position}"
        );
    }
}

/// `.ci/starters.py` builds and runs them.
#[test]
fn a_starter_is_printed_exactly_under_each_name_of_its_language() {
    for (language, alias, file_name) in [
        ("python", "py", "perft.py"),
        ("c", "C", "perft.c"),
        ("cpp", "c++", "perft.cpp"),
        ("java", "Java", "Perft.java"),
        ("javascript", "js", "perft.mjs"),
        ("csharp", "C#", "Perft.cs"),
        ("rust", "rs", "perft.rs"),
    ] {
        let source = std::fs::read_to_string(format!("starters/{file_name}")).unwrap();
        // A Windows shell may re-encode anything else on its way to the file.
        assert!(source.is_ascii(), "{file_name}");
        assert_eq!(run(&format!("starter {language}")).out, source);
        assert_eq!(
            json(&format!("starter {}", quoted(alias)), 0),
            json!({"format": 1, "language": language, "file_name": file_name, "source": source})
        );
    }
    assert!(json("starter cobol", 2)["error"].to_string().contains("python, c, cpp"));
}
