//! Logs as they really come: with any conventions, cut off, mixed, or saved on Windows.

use super::tracer::Tracer;
use super::{KIWIPETE, SPECIAL, START, findings, read, verdict};
use crate::common::{self, file, run_with_input};
use crate::sweep;
use perftwise::internals::{Random, sample};
use perftwise::workshop::mistakes::Stage;
use perftwise::workshop::trace::{TraceError, Unchecked};
use perftwise::{Position, Variant};

const CONVENTIONS: [&str; 14] = [
    "undo",
    "key",
    "fields",
    "e1h1",
    "shredder",
    "drops-en-passant",
    "no-counters",
    "logger",
    "key-has-any-en-passant",
    "key-is-no-xor",
    "short-key",
    "null-resets-clock",
    "minor-promotions-are-quiet",
    "quiet-checks",
];

fn some_conventions(random: &mut Random) -> String {
    CONVENTIONS.iter().filter(|_| random.one_in(2)).map(|it| format!("{it} ")).collect()
}

#[test]
fn a_sound_engine_passes_with_any_conventions_wherever_its_log_is_cut() {
    let mut random = Random::new(31);
    for round in 0..sweep::cases(48) {
        let mut switches = some_conventions(&mut random);
        let root = match round % 3 {
            0 => Position::from_fen(SPECIAL).unwrap(),
            1 => sample::from_play(&mut random, Variant::Standard),
            _ => sample::from_play(&mut random, Variant::Chess960),
        };
        if root.variant() == Variant::Chess960 {
            switches += "e1h1 shredder";
        }
        let tracer = || Tracer::new(&switches, round as u64);
        let (fen, context) = (root.to_string(), format!("{switches} in {root}"));
        for text in
            [tracer().perft(&fen, 2).search(&fen, 4).text(), tracer().search(&fen, 3).text()]
        {
            assert_eq!(findings(&text), [], "{context}");
            for _ in 0..4 {
                let cut = &text[..text.len() / 2 + random.below(text.len() / 2)];
                assert_eq!(
                    findings(cut),
                    [],
                    "{context}, cut after {}",
                    cut.lines().last().unwrap()
                );
            }
        }
    }
}

#[test]
fn the_last_line_may_stop_at_any_byte() {
    let tracer = Tracer::new("key fields", 1).search("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 19 119", 2);
    let text = tracer.text();
    for end in text.len() - tracer.lines.last().unwrap().len()..text.len() {
        assert_eq!(findings(&text[..end]), [], "{}", text[..end].lines().last().unwrap());
    }
}

#[test]
fn a_missing_move_is_told_from_a_log_that_breaks_off() {
    let lines = Tracer::new("", 1).perft(START, 2).lines;
    let without = |text: &str| {
        lines.iter().filter(|it| !it.contains(text)).map(|it| format!("{it}\n")).collect::<String>()
    };
    assert!(findings(&without(" 2 g8f6 "))[0].1.starts_with("g8f6 is legal"));
    for end in [3, 23, 30, 200, 420] {
        let summary = read(&(lines[..end].join("\n") + "\n")).unwrap();
        assert!(
            summary.findings.is_empty() && summary.unchecked.contains(&Unchecked::End),
            "{end}"
        );
    }
    let shallow = Tracer::new("", 1).perft(START, 1).lines;
    assert_eq!(findings(&(shallow[..20].join("\n") + "\n"))[0].0, [Stage::Generation]);
    assert_eq!(
        findings(&(shallow[..9].join("\n") + "\nNodes searched: 8\n"))[0].0,
        [Stage::Generation]
    );

    let bulk = read(&Tracer::new("bulk undo", 1).perft(START, 3).text()).unwrap();
    assert!(bulk.findings.is_empty() && bulk.unchecked.contains(&Unchecked::LastPly));
}

#[test]
fn a_root_that_lacks_many_moves_is_neither_passed_nor_blamed() {
    let shallow = Tracer::new("", 1).perft(START, 1).lines;
    let without_pawns = shallow.iter().filter(|it| !it.contains(" 1 ") || it.contains("PPPPPPPP"));
    let deep = Tracer::new("", 1).perft(START, 2).lines;
    for lines in [without_pawns.cloned().collect(), deep[..22].to_vec()] {
        let text = lines.join("\n") + "\n";
        let error = verdict(&text, 2);
        assert!(error["error"].as_str().unwrap().starts_with("line 1: this root lacks"), "{error}");
        verdict(&format!("{text}Segmentation fault\n"), 0);
        assert_eq!(verdict(&format!("{text}done\n"), 1)["stage"], "generation");
    }
}

#[test]
fn two_threads_are_refused_and_not_blamed() {
    let mut random = Random::new(2);
    for round in 0..sweep::cases(96) {
        let tracer = |seed| Tracer::new(["undo key", "key"][round % 2], seed);
        let other = [KIWIPETE, START][round / 2 % 2];
        let logs = match round / 4 % 2 {
            0 => [tracer(1).search(KIWIPETE, 3), tracer(2).search(other, 3)],
            _ => [tracer(1).perft(KIWIPETE, 2), tracer(2).perft(other, 2)],
        };
        let (mut threads, mut text) = (logs.map(|it| it.lines.into_iter()), String::new());
        let most = [1, 5, 60][round % 3];
        while threads.iter().any(|it| it.len() > 0) {
            for thread in &mut threads {
                text.extend(thread.take(1 + random.below(most)).map(|it| it + "\n"));
            }
        }
        let summary = read(&text).map(|it| {
            (it.findings.iter().map(|it| it.explanation()).collect::<Vec<_>>(), it.unreadable)
        });
        assert!(matches!(summary, Err(TraceError::Mixed(_))), "{round}: {summary:?}");
    }
}

#[test]
fn a_line_that_cannot_be_read_gets_its_number_and_the_cause() {
    let e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";
    let e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e6 0 2";
    for (line, cause) in [
        ("trace 2 e7e5".to_owned(), "ends before the FEN"),
        (format!("trace e7e5 {e5}"), "the ply is a number"),
        (format!("trace 2 e5 {e5}"), "not `e5`"),
        (format!("trace 2 e7e5 {}", e5.replace("/8/PPPP", "/7/PPPP")), "rank 3 needs 8 squares"),
        (format!("trace 2 e7e5 {e5} key=xyz"), "hex digits"),
        (format!("trace 2 e7e5 {e5} captures=e4d5, f3e5"), "with no spaces"),
        (format!("trace 2 e7e5 {e5}trace 1 undo {e4}"), "run into each other"),
        (format!("trace 3 e7e5 {e5}"), "needs a node at ply 2"),
        (format!("trace 1 e7e5 {e5}"), "its ply is 2"),
        (format!("trace 1 undo {START}"), "the ply that it returns to"),
        ("trace 0 root 8/8/8/8/8/8/8/8 w - -".to_owned(), "has no king"),
    ] {
        let error = verdict(&format!("trace 0 root {START}\ntrace 1 e2e4 {e4}\n{line}\n"), 2);
        let error = error["error"].as_str().unwrap();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{line}: {error}");
    }
    for text in ["", "Nodes searched: 20\nstack trace\n", &format!("trace 0 root {START}\n")] {
        assert!(verdict(text, 2)["error"].as_str().unwrap().contains("not a pass"));
    }
}

#[test]
fn a_log_may_be_saved_as_windows_saves_it() {
    let text = Tracer::new("undo capture-keeps-clock", 1).perft(KIWIPETE, 2).text();
    let clean = verdict(&text, 1);
    let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in
        [utf16, text.replace('\n', "\r").into_bytes(), text.replace(' ', "\t").into_bytes()]
    {
        let (_folder, path) = file("engine.log", bytes);
        assert_eq!(common::json(&format!("trace {path}"), 1), clean);
    }
}

#[test]
fn the_message_of_a_crash_may_land_in_the_last_line() {
    let text = Tracer::new("undo", 1).search(KIWIPETE, 3).text();
    let cut = &text[..text.rfind("trace 3").unwrap() + 30];
    let run =
        run_with_input("trace", &format!("{cut}engine: search.c:12: Assertion `ok' failed.\n"));
    assert!(run.status == 0 && run.out.contains("breaks off after the node of line"), "{run:?}");
}

#[test]
fn a_shell_may_end_a_line_that_was_cut_short() {
    let root = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 19 119";
    for switches in ["", "undo", "key", "undo key"] {
        let tracer = Tracer::new(switches, 1).search(root, 2);
        let (text, last) = (tracer.text(), tracer.lines.last().unwrap());
        let counters = last.match_indices(' ').nth(6).unwrap().0;
        for end in text.len() - last.len() + counters..text.len() {
            let cut = format!("{}\r\n", &text[..end]);
            let run = run_with_input("trace", &cut);
            assert!(
                run.status == 0 || (run.status == 2 && run.err.contains("`k")),
                "{}: {run:?}",
                cut.lines().last().unwrap()
            );
        }
    }
    // A wrong value that is no start of the right one is a fault, on the last line too.
    let undo = |fields: &str| {
        findings(&format!("trace 0 root {root} key=123456789\ntrace 0 undo {fields}\n"))
    };
    assert_eq!(undo(&format!("{root} key=123456788"))[0].0, [Stage::Key]);
    assert!(undo(&root.replace("119", "12"))[0].1.contains("move number of 12"));
}

#[test]
fn what_more_text_could_mend_is_neither_passed_nor_called_certain() {
    let is_certain = |text: String| {
        let run = run_with_input("trace", &text);
        assert_eq!(run.status, 1, "{run:?}");
        !run.out.contains("unless the log is cut off")
    };
    let lines = Tracer::new("", 1).perft(START, 1).lines;
    let first = |count: usize, sequel: &str| format!("{}\n{sequel}", lines[..=count].join("\n"));
    assert!(!is_certain(first(19, "")));
    assert!(!is_certain(first(8, "done\n")));
    assert!(!is_certain(first(19, "Traceback:\n  File engine.py, line 19\n")));
    assert!(is_certain(first(19, "19 nodes\n")));
    assert!(is_certain(first(19, "19 nodes\n") + &first(20, "")));
    assert!(is_certain(first(19, "") + &Tracer::new("", 1).perft(KIWIPETE, 1).text()));

    let captures = format!("trace 0 root {KIWIPETE} captures=e2a6,d5e6");
    assert!(!is_certain(format!("{captures}\n")));
    assert!(is_certain(format!("{captures} check=0\n")));
    assert!(is_certain(format!("{captures},g2h3,e5g6,e5d7,e5f7,f3f6,f3h3,a2a3\n")));
}
