//! `perft`, `moves` and `fen`. Counts are from the Chess Programming Wiki and OEIS A083276.

use crate::common::{file, json, run, run_with_input};
use serde_json::json;

#[test]
fn divide_prints_what_stockfish_prints() {
    let run = run("perft 2 position4 --divide");
    let expected =
        "b4c5: 42\nc4c5: 43\nd2d4: 43\nf1f2: 45\nf3d4: 45\ng1h1: 46\n\nNodes searched: 264\n";
    assert_eq!((run.status, run.out.as_str()), (0, expected));
    assert!(run.err.contains("method fastest"));
    assert_eq!(crate::common::run("perft 0 --divide -q").out, "\nNodes searched: 1\n");
}

#[test]
fn every_method_gives_the_published_count_and_statistics() {
    let stats = json!({
        "captures": "757163", "en_passant": "1929", "castles": "128013", "promotions": "15172",
        "checks": "25523", "discovered_checks": "42", "double_checks": "6", "checkmates": "43",
    });
    for method in ["mailbox", "make", "bulk", "fastest"] {
        let result =
            json(&format!("perft 4 kiwipete --method {method} --stats --divide --threads 3"), 0);
        assert_eq!((&result["nodes"], &result["stats"]), (&json!("4085603"), &stats), "{method}");
        let shares = result["divide"].as_object().unwrap().values();
        assert_eq!(
            shares.map(|share| share.as_str().unwrap().parse::<u64>().unwrap()).sum::<u64>(),
            4_085_603
        );
        assert_eq!((&result["method"], &result["threads"]), (&json!(method), &json!(3)));
    }
    let hashed = json("perft 7 position3 --stats --hash 1", 0);
    assert_eq!(
        (&hashed["stats"]["discovered_checks"], &hashed["hash_mib"]),
        (&json!("370630"), &json!(1))
    );
}

#[test]
fn divide_gives_the_statistics_of_each_move() {
    for depth in [1, 3, 5] {
        let line = format!("perft {depth} position3 --stats --divide");
        let result = json(&line, 0);
        let by_0x88 = json(&format!("{line} --method mailbox"), 0);
        assert_eq!(result["divide_stats"].as_object().unwrap().len(), 14);
        assert_eq!(result["divide_stats"], by_0x88["divide_stats"]);
    }
    // Of the first moves, Rxf4 captures and checks, and g3 checks.
    let text = run("perft 1 position3 --stats --divide").out;
    let row = |mv: &str| {
        let line = text.lines().find(|line| line.starts_with(&format!("{mv} "))).unwrap();
        line.split_whitespace().skip(1).collect::<String>()
    };
    assert_eq!([row("b4f4"), row("g2g3"), row("e2e4")], ["10001000", "00001000", "00000000"]);
}

#[test]
fn distinct_positions_are_counted_or_said_not_to_fit() {
    let result = json("perft 5 --unique --each-depth", 0);
    let counts: Vec<_> =
        result["depths"].as_array().unwrap().iter().map(|level| &level["unique"]).collect();
    assert_eq!(counts, ["20", "400", "5362", "72078", "822518"]);
    assert_eq!(json("perft 4 kiwipete --unique", 0)["unique"], "1374152");
    let error = json("perft 12 --unique --hash 1", 2)["error"].to_string();
    assert!(error.contains("ply 12 cannot be counted in 1 MiB"), "{error}");
    let sliced = json("perft 6 --unique --each-depth --hash 2", 0);
    assert_eq!([&sliced["depths"][4]["unique"], &sliced["unique"]], ["822518", "9417681"]);
}

/// The sums are from OEIS A157851, and the other counts from the Chess Programming Wiki.
#[test]
fn many_roots_get_a_count_each_and_their_sum() {
    let all = json("perft 4 960:all --each-depth", 0);
    let sums: Vec<_> = all["depths"].as_array().unwrap().iter().map(|it| &it["nodes"]).collect();
    assert_eq!(sums, ["18882", "371766", "8224968", "181106056"]);
    assert_eq!(all["positions"][518]["nodes"], "197281");

    let position3 = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";
    let (_folder, path) =
        file("roots.epd", format!("# two\r\n{position3}\r\n\r\n{position3} ;D1 14\r\n"));
    let counted = run(&format!("perft 3 --from {path}"));
    assert_eq!(
        counted.out,
        format!("{}\nNodes searched: 5624\n", format!("{position3} ;D3 2812\n").repeat(2))
    );
    assert_eq!(json(&format!("perft 3 --from {path} --stats"), 0)["stats"]["captures"], "418");
    for flags in ["--divide", "--unique", "kiwipete", "--moves e4"] {
        assert_eq!(run(&format!("perft 3 --from {path} {flags}")).status, 2, "{flags}");
    }
    let slips = ["8/8/8/8/8/8/8/8 w - -", "kiwipeet", "8/2p5/3p4 w - -"];
    let around = |slip| {
        [
            format!("{slip}\n{position3}\n"),
            format!("{position3}\n{slip}\n{position3}\n"),
            format!("{position3}\n{slip}\n"),
        ]
    };
    for text in slips.into_iter().flat_map(around).chain([String::new()]) {
        let (_folder, path) = file("broken.epd", text);
        assert!(json(&format!("perft 3 --from {path}"), 2)["nodes"].is_null());
    }
}

#[test]
fn an_estimate_has_an_interval_round_it() {
    let result = json("perft 15 --estimate --time 0.01 --seed 1", 0);
    let number = |field: &str| result[field].as_str().unwrap().parse::<u128>().unwrap();
    assert!(number("low") < number("estimate") && number("estimate") < number("high"));
    // From OEIS A048987.
    assert!(number("estimate").abs_diff(2_015_099_950_053_364_471_960) < 2 * 10_u128.pow(20));
    for flags in ["--estimate --divide", "--estimate --expect 5", "--time 1", "--seed 1"] {
        assert_eq!(run(&format!("perft 5 {flags}")).status, 2, "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_do_not_use_up_a_limited_address_space() {
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -v 1000000 && exec \"$0\" perft 7 --threads 128 --hash 64",
        crate::common::BINARY,
    ]);
    assert_eq!(shell.output().unwrap().stdout, b"Nodes searched: 3195901860\n");
}

#[test]
fn expect_makes_it_a_check() {
    assert_eq!(run("perft 5 --expect 4,865,609").status, 0);
    let wrong = run("perft 5 --expect 4865351");
    assert_eq!((wrong.status, wrong.out.as_str()), (1, "Nodes searched: 4865609\n"));
    assert!(wrong.err.contains("258 more"));
}

#[test]
fn positions_are_accepted_as_people_write_them() {
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1\n";
    for form in [
        "--moves e4",
        "--moves 1.e2-e4",
        "position startpos moves e2e4",
        "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves e2e4",
        "'  rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR  w  qkQK \u{2013} 0 0 ' --moves e4",
        "fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3",
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR_b_KQkq_e3_0",
        "'https://lichess.org/analysis/standard/rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR_b_KQkq_e3_0_1?color=black'",
        "'lichess.org/analysis?fen=rnbqkbnr%2Fpppppppp%2F8%2F8%2F4P3%2F8%2FPPPP1PPP%2FRNBQKBNR+b+KQkq+e3+0+1'",
        "960:518 --standard --moves e4",
    ] {
        let run = run(&format!("fen {form}"));
        assert_eq!((run.out.as_str(), run.err.as_str()), (after_e4, ""), "{form}");
    }
}

#[test]
fn castling_rights_decide_the_variant_and_impossible_ones_are_dropped() {
    for (given, rights, message) in [
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha -", "HAha -", ""),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - --chess960", "HAha -", ""),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha - --standard", "KQkq -", ""),
        ("r1k1r3/8/8/8/8/8/8/R1K1RR2 w KQkq -", "FAea -", "note:"),
        ("r1k1r3/8/8/8/8/8/8/R3K2R w KQkq - --standard", "KQ -", "warning:"),
        ("4k3/8/8/8/8/8/8/R3K3 w Qk -", "Q -", "warning:"),
        ("4k3/8/8/8/8/8/8/4K1RR w HG -", "H -", "warning:"),
        ("4k3/8/8/3P4/8/8/8/4K3 w - e6", "- -", "no black pawn on e5"),
        ("4k3/4n3/8/3Pp3/8/8/8/4K3 w - e6", "- -", "e7 is occupied"),
        ("4k3/8/8/8/P7/8/8/4K3 w - a3", "- -", "rank 6"),
    ] {
        let run = run(&format!("fen {given}"));
        assert!(run.out.ends_with(&format!(" w {rights} 0 1\n")), "{given}: {run:?}");
        assert!(
            run.err.contains(message) && run.err.is_empty() == message.is_empty(),
            "{given}: {run:?}"
        );
    }
}

#[test]
fn castling_is_read_both_ways_and_printed_by_variant() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K -";
    for flags in ["--moves e1g1", "--moves e1h1", "--moves 0-0", "--chess960 --moves e1g1"] {
        assert_eq!(run(&format!("fen {fen} {flags}")).out, "4k3/8/8/8/8/8/8/5RK1 b - - 1 1\n");
    }
    assert!(run(&format!("moves {fen}")).out.contains("e1g1\n"));
    assert!(run(&format!("moves {fen} --chess960")).out.contains("e1h1\n"));
    assert!(run(&format!("moves {fen} --san")).out.contains("O-O\n"));
    assert_eq!(
        run("fen 4k3/8/8/8/8/8/8/5K1R w H - --moves f1g1").out,
        "4k3/8/8/8/8/8/8/6KR b - - 1 1\n"
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (line, cause) in [
        ("fen 8/8/8/8/8/8/8/4K3 w - -", "Black has no king"),
        ("fen 4k3/8/8/8/8/8/8/K3K3 w - -", "second king on e1"),
        ("fen 4k2P/8/8/8/8/8/8/4K3 w - -", "pawn on h8"),
        ("fen 4k2R/8/8/8/8/8/8/4K3 w - -", "in check from h8"),
        ("fen 4k3/8/8/8/8/8/4K3 w - -", "8 ranks"),
        ("fen 4k4/8/8/8/8/8/8/4K3 w - -", "rank 8 needs 8 squares"),
        ("fen 4k3/8/8/8/8/8/8/4K3", "side to move"),
        ("fen 4k3/8/8/8/8/8/8/4K3 w - - x", "halfmove clock"),
        ("fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", "six fields"),
        ("fen ''", "empty"),
        ("fen kiwipeet", "did you mean `kiwipete`"),
        ("fen 960:960", "0 to 959"),
        ("fen --moves 'e4 e4'", "move 2"),
        ("fen 4k3/8/8/8/8/8/4K3/R6R w - - --moves Rd1", "several"),
        ("perft 256", "0 to 255"),
        ("perft 1 --threads 0", "1 to 4096"),
        ("perft 1 --hash 999999999999", "free"),
        ("perft 60 4k3/8/8/8/8/8/8/4K3 w - -", "128 bits"),
    ] {
        let error = json(line, 2)["error"].to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
    let marked = run("fen '4k3/8/8/8/8/8/8/4K\u{1b}2 w - -'").err;
    assert!(
        marked.ends_with("\n  4k3/8/8/8/8/8/8/4K\\u{1b}2 w - -\n                    ^^^^^^\n"),
        "{marked}"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_a_closed_pipe_end_a_long_run() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};
    let start = || {
        let mut command = Command::new(crate::common::BINARY);
        command.args(["perft", "20", "--each-depth", "--hash", "0"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut out = BufReader::new(child.stdout.take().unwrap());
        out.read_line(&mut String::new()).unwrap();
        (child, out)
    };
    let (mut child, _open) = start();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    let (mut child, out) = start();
    drop(out);
    let mut complaints = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert_eq!((child.wait().unwrap().code(), complaints.as_str()), (Some(0), ""));
}

#[test]
fn moves_are_told_apart_by_what_they_do() {
    // The first row of each table of statistics.
    for (flags, count) in [
        ("kiwipete --captures", 8),
        ("kiwipete --checks", 0),
        ("position3 --checks", 2),
        ("position3 --checks --captures", 2),
        ("position5 --promotions", 4),
    ] {
        assert_eq!(run(&format!("moves {flags}")).out.lines().count(), count, "{flags}");
    }
    let listed = json("moves 'r4k2/1P6/8/3pP3/8/8/8/4K2R w K d6' --san", 0);
    for (san, uci, promotion, facts) in [
        ("O-O+", "e1g1", None, "castle check"),
        ("exd6", "e5d6", None, "capture en_passant"),
        ("bxa8=R+", "b7a8r", Some("rook"), "capture check"),
        ("b8=N", "b7b8n", Some("knight"), ""),
    ] {
        let place = listed["moves"].as_array().unwrap().iter().position(|it| it == san).unwrap();
        let detail = &listed["details"][place];
        assert!(detail["san"] == san && detail["uci"] == uci, "{detail}");
        assert_eq!(detail["promotion"].as_str(), promotion);
        for fact in ["capture", "en_passant", "check", "castle"] {
            assert_eq!(detail[fact], facts.contains(fact), "{fact} of {san}");
        }
    }
}

#[test]
fn the_en_passant_square_can_be_printed_only_where_the_capture_is_legal() {
    let square = |fen: &str| fen.split(' ').nth(3).unwrap().to_owned();
    for (position, expected) in [
        ("--moves e4", "-"),
        ("--moves 'e4 a6 e5 d5'", "d6"),
        ("'4k3/8/8/K2pP2r/8/8/8/8 w - d6'", "-"),
    ] {
        assert_eq!(square(&run(&format!("fen {position} --legal-en-passant")).out), expected);
        assert_ne!(square(&run(&format!("fen {position}")).out), "-");
    }
    let game = run_with_input("pgn positions - --legal-en-passant", "1. e4 a6 2. e5 d5 *\n");
    assert_eq!(game.out.lines().map(square).collect::<String>(), "----d6");
}
