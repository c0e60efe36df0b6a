//! `uci`. A search that is not stopped here would run for hours, so a deaf engine hangs its test.

use crate::common::{BINARY, file, json, own_engine, run_with_input};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// The engine as a GUI has it, with its input open.
struct Gui {
    engine: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn new() -> Gui {
        let mut command = Command::new(BINARY);
        let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Gui { lines: BufReader::new(engine.stdout.take().unwrap()).lines(), engine }
    }

    /// Sends commands, and returns all that is said up to a line that starts so.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.engine.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut said = String::new();
        while !said.lines().last().is_some_and(|line| line.starts_with(last)) {
            said += &(self.lines.next().expect(&said).unwrap() + "\n");
        }
        said
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = (self.engine.kill(), self.engine.wait());
    }
}

fn answers(commands: &str) -> Vec<String> {
    let said = run_with_input("uci", commands).out;
    let is_answer =
        |line: &&str| ["bestmove", "Nodes", "readyok"].iter().any(|it| line.starts_with(it));
    said.lines().filter(is_answer).map(str::to_owned).collect()
}

#[test]
#[ignore = "it takes long"]
fn nothing_makes_the_engine_deaf() {
    for (commands, moves) in [
        ("go depth 99\nucinewgame", 1),
        ("go depth 99\ngo depth 99", 2),
        ("go infinite\ngo infinite\nucinewgame\ngo movetime 9999999", 3),
    ] {
        let mut gui = Gui::new();
        assert!(!gui.ask(&format!("{commands}\nisready"), "readyok").contains("bestmove"));
        assert_eq!(gui.ask("stop\nuci", "uciok").matches("bestmove").count(), moves, "{commands}");
        assert_eq!(answers(&format!("{commands}\nquit\n")).len(), moves, "{commands}");
    }
    for arguments in ["uci", "uci --mistake castle-b1-safe"] {
        let said = run_with_input(arguments, "go perft 12\nstop\nisready\n").out;
        assert!(said.ends_with("bestmove 0000\nreadyok\n") && !said.contains("Nodes"), "{said}");
    }
}

#[test]
fn a_piped_count_is_printed_in_its_turn() {
    for end in ["", "quit\n", "quit\ngo perft 1\n"] {
        let commands =
            format!("go perft 5\nisready\nposition startpos moves e2e4\ngo perft 3\n{end}");
        assert_eq!(
            answers(&commands),
            ["Nodes searched: 4865609", "readyok", "Nodes searched: 13160"]
        );
    }
}

#[test]
#[ignore = "it takes long"]
fn every_go_is_answered() {
    for go in [
        "go depth 2 banana",
        "go banana 7 depth 2",
        "joho go depth",
        "go wtime 90.5 searchmoves e2e5",
        "go btime 9",
    ] {
        assert!(!Gui::new().ask(go, "bestmove").contains("0000"), "{go}");
    }
    assert_eq!(answers("go depth 2\ngo nodes 9\ngo infinite\ngo perft x\n").len(), 4);
}

#[test]
fn pondering_answers_only_after_the_hit() {
    let mut gui = Gui::new();
    for (go, depth, end) in
        [("depth 3", 3, "ponderhit"), ("wtime 1 btime 1", 6, "ponderhit"), ("", 3, "stop")]
    {
        let pondered = gui.ask(&format!("go ponder {go}"), &format!("info depth {depth}"));
        assert!(!(pondered + &gui.ask("isready", "readyok")).contains("bestmove"));
        assert!(gui.ask(end, "bestmove").contains(" ponder "), "{go}");
    }
}

#[test]
fn a_refused_position_gets_no_answer_for_the_old_one() {
    for refused in ["position startpos moves e2e5", "position fen x", "position"] {
        let again = "position startpos moves e2e4\ngo depth 1 searchmoves a7a6";
        let said = answers(&format!("{refused}\ngo depth 1\ngo perft 1\n{again}\n"));
        assert_eq!(said, ["bestmove 0000", "bestmove 0000", "bestmove a7a6"], "{refused}");
    }
}

#[test]
fn a_refusal_ends_the_wait_for_a_count() {
    let (_folder, path) = file("suite.epd", "startpos moves e4 a6 e5 d5 exd6 ;D1 28");
    let result = json(&format!("suite {path} {}", own_engine("--mistake no-en-passant")), 3);
    assert!(result["engine_errors"][0]["message"].to_string().contains("refused"), "{result}");
}

#[test]
fn a_book_file_is_used_only_with_own_book() {
    let (_games, games) = file("games.pgn", "1. h3 1-0");
    let (folder, book) = file("book.bin", "");
    json(&format!("book build {games} --output {book}"), 0);
    let set = format!("setoption name BookFile value {}", folder.path().join("book.bin").display());
    let said =
        answers(&format!("{set}\ngo depth 1\nsetoption name OwnBook value true\ngo depth 1\n"));
    assert!(said[0] != "bestmove h2h3" && said[1] == "bestmove h2h3", "{said:?}");
}

#[test]
fn bad_input_gets_a_word_and_options_take_effect() {
    let said =
        run_with_input("uci", "setoption name Hash value 0\nnonsense\n\u{feff}isready\n").out;
    assert!(said.matches("info string").count() == 2 && said.ends_with("readyok\n"), "{said}");
    let chess960 =
        "setoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    assert!(run_with_input("uci", &format!("{chess960}\ngo perft 1\n")).out.contains("e1h1: 1\n"));
    let threads = "setoption name Threads value 2\ngo nodes 2000 searchmoves a2a3\n";
    assert_eq!(answers(threads), ["bestmove a2a3"]);
}
