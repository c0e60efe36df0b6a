//! What holds in every command: pasted positions, hostile text, and output that cannot be written.

use crate::common::{BINARY, file, quoted, run, run_with_input};
use std::process::{Command, Stdio};

const KINGS: &str = "4k3/8/8/8/8/8/8/4K3 w - -";

#[test]
fn every_reader_of_positions_takes_the_pasted_forms_and_warns_of_dropped_rights() {
    let address = "https://lichess.org/analysis/4k3/8/8/8/8/8/8/4K2R_w_Kq_-_0_1";
    for (command, input, expected) in [
        (format!("perft 1 {address}"), String::new(), "15"),
        ("suite -".into(), format!("{address} ;D1 15"), "1 passed"),
        ("uci".into(), format!("position fen {address}\ngo perft 1\n"), "searched: 15"),
        ("pgn positions -".into(), format!("[FEN \"{address}\"]\n\n1. O-O *"), "5RK1 b - -"),
    ] {
        let run = run_with_input(&command, &input);
        assert!(run.status == 0 && run.out.contains(expected), "{command}: {run:?}");
        assert!((run.err + &run.out).contains("`q`"), "{command}");
    }
}

/// The positions are those of the PGN standard's examples of FEN.
#[test]
fn a_position_may_come_with_what_it_was_copied_from() {
    const E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";
    const NF3: &str = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    let fen = |text: &str| run(&format!("fen {}", quoted(&text.replace("E4", E4))));
    for (text, expected) in [
        ("https://lichess.org/analysis/pgn/e4_c5_Nf3", NF3),
        ("lichess.org/analysis/pgn/1.e4%20c5+2.Nf3%201-0?color=black", NF3),
        ("https://lichess.org/analysis/pgn/1.e4_c5_2.Nf3?color=black#1", E4),
        ("https://lichess.org/analysis/pgn/e4_c5_Nf3#last", NF3),
        ("https://lichess.org/analysis/pgn/e4_c5!?_Nf3", NF3),
        ("[FEN \"E4\"]", E4),
        ("[FEN E4]", E4),
        ("[SetUp \"1\"]\n[FEN \"E4\"]\n\n1... c5 2. Nf3 *", NF3),
        ("E4 ;D1 20 ;D2 600", E4),
        ("E4 d1 20", E4),
        ("E4,20,600", E4),
        ("E4 2 600", E4),
        ("E4 bm c5; id \"Sicilian\";", E4),
        ("{\"E4\", 2, 600},", E4),
        ("epd E4", E4),
        ("E4 moves c5 Nf3 ;D1 22", NF3),
    ] {
        assert_eq!(fen(text).out.trim(), expected, "{text}");
    }
    // Each of these has something that would be lost.
    for text in [
        "E4 c5",
        "E4 5",
        "(\"E4\", \"c7c5\", 1, 30)",
        "E4;E4",
        "startpos moves 1. e4 d5 1-0",
        "E4; moves c5",
        "E4 ;D1 20 c7c5",
        "[Variant \"Atomic\"] [FEN \"E4\"]",
    ] {
        assert_eq!(fen(text).status, 2, "{text}");
    }
}

#[test]
fn control_characters_from_a_file_never_come_out_raw() {
    let evil = "\x1b]0;x\x07\u{9b}2J";
    let (_folder, suite) = file("s", format!("# {evil}\n{KINGS} ;D1 4\n{KINGS} {evil} ;D1 {evil}"));
    let (_folder, games) = file("g", format!("[Variant \"{evil}\"]\n1. e4 *\n\n1. {evil} *"));
    for line in [
        format!("suite {suite}"),
        format!("suite {suite} --json"),
        format!("suite {suite} --write - --max-depth 1"),
        format!("pgn positions {games}"),
        format!("bench --compare {suite}"),
        format!("job status '{evil}'"),
        format!("'{evil}'"),
    ] {
        let run = run(&line);
        let is_raw = |sign: char| sign.is_control() && sign != '\n';
        assert!(run.status != 0 && !(run.out + &run.err).contains(is_raw), "{line}");
    }
}

const PRINTING: [&str; 8] = [
    "perft 3 --divide",
    "moves",
    "suite standard --max-depth 1",
    "suite rules --write - --max-depth 1",
    "explain zobrist",
    "search --depth 1 --json",
    "connect4 show",
    "completions bash",
];

fn print_to(line: &str, out: impl Into<Stdio>) -> (Option<i32>, String) {
    let mut command = Command::new(BINARY);
    let output = command.args(line.split(' ')).arg("-q").stdout(out).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in PRINTING {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(print_to(line, writer), (Some(0), String::new()), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for line in PRINTING {
        let (status, err) = print_to(line, std::fs::File::create("/dev/full").unwrap());
        assert!(status == Some(2) && err.contains("No space left"), "{line}: {err}");
    }
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    for (line, limit) in [
        ("perft 256", "255"),
        ("perft 1 --threads 4097", "4096"),
        ("perft 1 --hash 99999999999", "free"),
        ("job plan 9 --dir x --units 1000001", "1000000"),
    ] {
        let run = run(line);
        assert!(run.status == 2 && run.err.contains(limit), "{line}: {run:?}");
    }
}
