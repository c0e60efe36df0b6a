//! `trace`: sound engines pass whatever their conventions, and each bug gets its stage.

use crate::common::{self, file, json, mock, own_engine, run, run_with_input};
use crate::sweep;
use crate::tracer::Tracer;
use perftwise::internals::{Board, Random, sample};
use perftwise::workshop::mistakes::{Mistake, Mistakes, Stage};
use perftwise::workshop::trace::model::Model;
use perftwise::workshop::trace::{Ending, Reader, Summary, TraceError, Unchecked, positions};
use perftwise::{Position, Variant};
use serde_json::{Value, json};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/// Every special move, and castling and en passant that give check.
const SPECIAL: &str = "r4k2/1P6/8/3pP3/1p4n1/2B5/P7/R3K2R w KQ d6 0 9";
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

fn read(text: &str) -> Result<Summary, TraceError> {
    let (mut reader, (lines, rest)) =
        (Reader::default(), text.rsplit_once('\n').unwrap_or(("", text)));
    lines.split('\n').for_each(|line| reader.read(line.as_bytes()));
    reader.read_rest(rest.as_bytes());
    reader.finish(Ending::Unknown)
}

/// The stages and the words of each finding.
fn findings(text: &str) -> Vec<(Vec<Stage>, String)> {
    let summary = read(text).unwrap();
    assert!(summary.unreadable.0.is_empty(), "{:?}", summary.unreadable);
    let words = |it: &perftwise::workshop::trace::Finding| {
        [it.explanation(), it.conditions()].concat().join(" ")
    };
    summary.findings.iter().map(|it| (it.stages(), words(it))).collect()
}

fn verdict(text: &str, status: i32) -> Value {
    let run = run_with_input("trace --json", text);
    assert_eq!(run.status, status, "{run:?}");
    serde_json::from_str(&run.out).unwrap()
}

fn some_conventions(random: &mut Random) -> String {
    CONVENTIONS.iter().filter(|_| random.one_in(2)).map(|it| format!("{it} ")).collect()
}

/// The trace of the 0x88 generator with some mistakes.
fn mistaken(mistakes: Mistakes, roots: &[Position], depth: u32, has_undo: bool) -> String {
    let mut text = String::new();
    for root in roots {
        let print = &mut |line: String| {
            text.extend((has_undo || !line.contains("undo")).then(|| line + "\n"));
            true
        };
        Model { mistakes: &mistakes, variant: root.variant(), print }
            .trace(&Board::from(root), depth);
    }
    text + "\n"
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
fn each_bug_beyond_perft_gets_its_stage_and_its_words() {
    use Stage::*;
    for (bug, stage, words) in [
        ("capture-keeps-clock", Counters, "only for captures"),
        ("number-each-ply", Counters, "a move number of"),
        ("undo-keeps-clock", Unmake, "halfmove clock"),
        ("misses-discovered", Check, "does not know that"),
        ("captures-lack-en-passant", PartialList, "which is legal and captures en passant"),
        ("tactical-lacks-pushes", PartialList, "`tactical=` lacks"),
        (
            "checks-lack-castling",
            PartialList,
            "`checks=` lacks e1g1, which is legal and gives check by the rook on f1",
        ),
        ("accepts-anything", Validation, "accepts h4a5"),
        ("refuses-castling", Validation, "refuses e1"),
        ("undo-keeps-key", Key, "Unmake has to restore the key"),
        ("key-lacks-side", Key, "leaves out the side to move"),
        (
            "keeps-en-passant-term",
            Key,
            "In a move, your engine keeps the term of the old en-passant square.",
        ),
        (
            "null-keeps-en-passant-term",
            Key,
            "In a null move, your engine keeps the term of the old en-passant square.",
        ),
        (
            "null-keeps-side-term",
            Key,
            "In a null move, your engine leaves out the term for the side to move.",
        ),
        ("keeps-rights-term", Key, "does not follow the castling rights."),
        ("keeps-victim-term", Key, "keeps the term of the captured piece."),
        ("keeps-rook-term", Key, "castling, your engine does not move the term of the rook."),
        ("keeps-a8-term", Key, "After e8c8 the key is wrong. In queenside castling by Black,"),
        ("spoils-one-move", Key, "After e1d1 the key is"),
        ("keeps-pawn-term", Key, "has the term of a pawn in place of the new piece."),
    ] {
        let needs_lists = matches!(stage, Check | PartialList | Validation);
        let mut tracer =
            Tracer::new(&format!("undo {bug} {}", if needs_lists { "fields" } else { "key" }), 5);
        tracer = tracer.perft(SPECIAL, 2).search(SPECIAL, 4).search(KIWIPETE, 3);
        if stage == Key {
            tracer =
                positions().iter().take(14).fold(tracer, |it, root| it.perft(&root.to_string(), 2));
            tracer =
                positions()[14..250].iter().fold(tracer, |it, root| it.perft(&root.to_string(), 1));
        }
        let found = findings(&tracer.text());
        assert!(found.iter().all(|it| it.0 == [stage]), "{bug}: {found:#?}");
        assert!(found.first().is_some_and(|it| it.1.contains(words)), "{bug}: {found:#?}");
    }
}

#[test]
fn several_bugs_are_told_apart_in_one_pass() {
    let switches = "undo key fields capture-keeps-clock captures-lack-en-passant keeps-victim-term";
    let found = findings(&Tracer::new(switches, 1).perft(KIWIPETE, 2).search(KIWIPETE, 4).text());
    let stages: Vec<_> = found.iter().map(|it| it.0[0]).collect();
    assert_eq!(stages, [Stage::PartialList, Stage::Key, Stage::Counters], "{found:#?}");

    let mistakes = [Mistake::CastleRookStays, Mistake::StaleEnPassant, Mistake::KingTakesDefended];
    let summary =
        read(&mistaken(mistakes.into_iter().collect(), &positions()[..200], 2, true)).unwrap();
    let mut named: Vec<_> = summary.findings.iter().map(|it| it.mistakes[0].mistake).collect();
    named.sort_by_key(|it| mistakes.iter().position(|mistake| mistake == it));
    assert_eq!(named, mistakes);
}

/// A log shows neither a total nor the FEN that was given, so the stages `count` and `position` are
/// left to the next test.
#[test]
#[ignore = "slow"]
fn the_positions_expose_every_mistake_that_a_log_can_show() {
    let roots: Vec<_> =
        positions().into_iter().take(198).filter(|it| it.occupied().len() <= 12).collect();
    let is_in_lines = |it: &&Mistake| !matches!(it.stage(), Stage::Count | Stage::Position);
    for &mistake in Mistake::ALL.iter().filter(is_in_lines) {
        for has_undo in
            [false, true].into_iter().take(if mistake.stage() == Stage::Generation { 1 } else { 2 })
        {
            let summary = read(&mistaken(mistake.into(), &roots, 2, has_undo)).unwrap();
            let found: Vec<_> =
                summary.findings.iter().map(|it| (it.stages(), it.mistakes.clone())).collect();
            assert_eq!(
                found,
                [(vec![mistake.stage()], vec![mistake.into()])],
                "{mistake:?}, {has_undo}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn with_an_engine_the_totals_and_the_roots_are_checked_too() {
    use Mistake::*;
    for mistake in [
        SummedDepths,
        RootCounted,
        MatesAsLeaves,
        StalematesAsLeaves,
        OnePlyShort,
        OnePlyDeep,
        MoveNotMade,
        SharedMoveList,
    ] {
        let found =
            json(&format!("trace {}", own_engine(&format!("--mistake {}", mistake.id()))), 1);
        assert_eq!(found["stage"], "count", "{mistake:?}: {found}");
    }
    // A fault that changes no count does not account for a wrong one.
    let both =
        json(&format!("trace {}", mock("go-perft", "traces,always-in-check,total-doubled")), 1);
    assert_eq!([0, 1].map(|at| &both["findings"][at]["stage"]), ["count", "check"]);
    let spoilt = json(&format!("trace {}", mock("go-perft", "traces,castles-wrongly-in-trees")), 1);
    assert_eq!(spoilt["stages"], json!(["make", "unmake"]), "{spoilt}");
    for (fault, words) in [
        ("fen-drops-en-passant", "has no en-passant square"),
        ("fen-drops-rights", "has dropped the right"),
        ("fen-ignores-side", "has White to move"),
        ("start-only", "counts from the start position"),
    ] {
        let found = json(&format!("trace {}", mock("go-perft", &format!("traces,{fault}"))), 1);
        assert_eq!(found["stage"], "position", "{fault}: {found}");
        assert!(found["explanation"].as_str().unwrap().contains(words), "{fault}: {found}");
    }
}

#[test]
#[ignore = "slow"]
fn an_engine_is_traced_in_any_dialect() {
    let styles = ["go-perft", "divide", "xboard", "total", "script", "template"];
    for (style, stream) in
        styles.into_iter().zip(["traces", "traces-to-stderr"].into_iter().cycle())
    {
        let sound = json(&format!("trace --time 250 {}", mock(style, stream)), 0);
        assert!(sound["trees"].as_u64() > Some(400) && sound["left_out"] == 0, "{style}: {sound}");
        let faulty = json(
            &format!("trace --time 250 {}", mock(style, &format!("{stream},castle-rook-stays"))),
            1,
        );
        assert_eq!(faulty["mistakes"], json!(["castle-rook-stays"]), "{style}");
    }
    // Its lines are no part of a count, even if it prints them unasked.
    json(&format!("debug kiwipete --depth 3 {}", mock("go-perft", "traces")), 0);
    // A command that counts a position of its own is not taken for a fault in reading the FEN.
    let own = run(&format!("trace {}", mock("script", "traces,ignores-position")));
    assert_eq!(own.status, 3, "{own:?}");
    let silent = run(&format!("trace {}", mock("go-perft", "none")));
    assert!(silent.status == 2 && silent.err.contains("no trace line"), "{silent:?}");
    let crashing = run(&format!("trace {}", mock("go-perft", "traces,crash")));
    assert_eq!(crashing.status, 3, "{crashing:?}");
}

#[test]
fn a_finding_has_its_line_both_boards_and_a_test() {
    let root = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    let text = format!(
        "hello\ntrace 0 root {root}\ntrace 1 e1g1 4k3/8/8/8/8/8/8/6KR b - - 1 1\ntrace 2 e8f8 5k2/8/8/8/8/8/8/6KR w - - 2 2\n"
    );
    let found = verdict(&text, 1);
    assert_eq!(
        (&found["verdict"], &found["stage"], &found["line"], &found["times"]),
        (&json!("differs"), &json!("make"), &json!(3), &json!(1))
    );
    assert_eq!((&found["root"], &found["moves"]), (&json!(root), &json!(["e1g1"])));
    assert_eq!(found["fen"], "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    assert_eq!(found["shown"], "4k3/8/8/8/8/8/8/6KR b - - 1 1");
    // The counts are those of the ROCE suite.
    assert_eq!(found["suite_line"], format!("{root} ;D1 15 ;D2 66"));
    // The illegal e8f8 follows from the wrong board, and is not blamed.
    assert_eq!((found["findings"].as_array().unwrap().len(), &found["nodes"]), (1, &json!("3")));
    assert!(found["unchecked"].as_array().unwrap().contains(&json!("promotion")));
    let screen = run_with_input("trace", &text).out;
    let screen = &screen[screen.find("Found a fault").unwrap()..];
    assert!(screen.lines().count() <= 23 && screen.lines().all(|it| it.len() <= 80), "{screen}");
}

#[test]
fn a_missing_move_is_told_from_a_log_that_breaks_off() {
    let lines = Tracer::new("", 1).perft(START, 2).lines;
    let without = |text: &str| {
        lines.iter().filter(|it| !it.contains(text)).map(|it| format!("{it}\n")).collect::<String>()
    };
    assert!(findings(&without(" 2 g8f6 "))[0].1.starts_with("g8f6 is legal"));
    for end in [3, 22, 30, 200, 420] {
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
    let few = read(&Tracer::new("fields tries-few", 1).perft(START, 1).text()).unwrap();
    assert!(few.findings.is_empty() && few.unchecked.contains(&Unchecked::Rejections));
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
fn keys_that_are_drawn_anew_for_each_tree_are_no_fault() {
    let tree = |fen: &str, switches| Tracer::new(switches, 1).perft(fen, 2).text();
    let after = "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1";
    assert_eq!(findings(&(tree(START, "key") + &tree(after, "key key-is-no-xor"))), []);
    let roots = format!("trace 0 root {START} key=1f\ntrace 0 root {START} key=2f\n");
    assert_eq!(findings(&roots)[0].0, [Stage::Key]);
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
fn debug_offers_a_trace_where_a_stage_stays_open() {
    let debug =
        |mistake| run(&format!("debug {} {}", common::UNHURRIED, mock("go-perft", mistake))).out;
    assert!(debug("no-castling").contains("trace PLY undo FEN"));
    assert!(!debug("castle-rook-stays").contains("trace"));
}

#[test]
fn damage_from_a_test_for_legality_is_open_until_that_test_has_lines() {
    use Stage::*;
    let root = "trace 0 root 4k3/8/8/8/8/8/8/4K2R w K - depth=1\n";
    let step = "trace 1 e1e2 4k3/8/8/8/8/8/4K3/8 b - -\ntrace 0 undo 4k3/8/8/8/8/8/8/4K3 w K -\n";
    let lost = "trace 0 undo 4k3/8/8/8/8/8/8/4K3 w K -\n";
    let tried = |board: &str| format!("trace 1 e1g1 4k3/8/8/8/8/8/8/{board} b - - tried=1\n{lost}");
    for (test, stages) in [
        (String::new(), &[Generation, Make, Unmake][..]),
        (lost.replace("undo", "listed"), &[Generation]),
        (tried("5RK1"), &[Unmake]),
        (tried("6K1"), &[Make]),
    ] {
        let found = findings(&format!("{root}{test}{step}"));
        assert!(found.len() == 1 && found[0].0 == stages, "{test}: {found:?}");
    }
    // A move that is only tried may be illegal, and is not made twice.
    let fen = "7k/8/6K1/8/8/8/8/8 b - -";
    let moves = "1 h8h7 8/7k/6K1/8/8/8/8/8 w - - tried=1|1 h8g8 6k1/8/6K1/8/8/8/8/8 w - - tried=1|1 h8g8 6k1/8/6K1/8/8/8/8/8 w - -";
    let lines: String =
        moves.split('|').map(|it| format!("trace {it}\ntrace 0 undo {fen}\n")).collect();
    assert_eq!(findings(&format!("trace 0 root {fen} depth=1\n{lines}")), []);
}

#[test]
fn a_subtree_may_be_skipped_only_if_it_has_come_before() {
    let lines = Tracer::new("", 1).perft("k7/8/8/8/8/8/8/7K w - - 0 1", 4).lines;
    let without = |is_skipped: &dyn Fn(bool) -> bool| {
        let (mut seen, mut skips, mut text) =
            (std::collections::HashSet::new(), false, String::new());
        for line in &lines {
            let words: Vec<_> = line.split(' ').collect();
            if words[1] != "4" {
                skips = words[1] == "3" && is_skipped(!seen.insert(words[3]));
            }
            text.extend((words[1] != "4" || !skips).then(|| format!("{line}\n")));
        }
        assert!(text.lines().count() < lines.len());
        findings(&text)
    };
    assert_eq!(without(&|has_come| has_come), []);
    assert!(without(&|has_come| !has_come)[0].1.starts_with("No move is made here"));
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
fn short_keys_may_collide_by_chance_but_not_be_all_the_same() {
    let text = Tracer::new("key", 1).perft(KIWIPETE, 2).text();
    let with_digits = |digits: usize| -> String {
        let shorten = |line: &str| {
            let (start, key) = line.split_once(" key=").unwrap();
            let (key, rest) = key.split_once(' ').unwrap_or((key, ""));
            format!("{start} key=0{} {rest}\n", &key[key.len() - digits..])
        };
        text.lines().map(shorten).collect()
    };
    (3..=8).for_each(|digits| assert_eq!(findings(&with_digits(digits)), [], "{digits}"));
    assert_eq!(findings(&with_digits(0))[0].0, [Stage::Key]);
}

#[test]
fn without_undo_lines_only_what_unmake_could_leave_is_put_down_to_it() {
    use Stage::*;
    let stages = |text: &str| findings(text).into_iter().map(|it| it.0).collect::<Vec<_>>();
    assert_eq!(
        stages(&Tracer::new("undo-keeps-clock", 1).perft(KIWIPETE, 2).text()),
        [[Unmake, Counters]]
    );
    assert_eq!(stages(&Tracer::new("number-each-ply", 1).perft(KIWIPETE, 2).text()), [[Counters]]);
    // Only castling leaves the side as it was.
    let text = Tracer::new("", 1).perft("4k3/8/8/8/8/8/8/4K2R w K - 0 1", 1).text();
    assert_eq!(stages(&text.replace("5RK1 b", "5RK1 w")), [[Make]]);
    // No move of the start position could have ended a right.
    let e4 = "trace 1 e2e4 rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b kq e3 0 1";
    assert_eq!(stages(&format!("trace 0 root {START}\n{e4}\n")), [[Make]]);
    // The keys of an engine whose board goes wrong are not blamed as well.
    for has_undo in [true, false] {
        let root = ["r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1".parse().unwrap()];
        assert_eq!(
            stages(&mistaken(Mistake::RightsNotRestored.into(), &root, 3, has_undo)),
            [[Unmake]]
        );
    }
}

#[test]
fn a_make_that_loses_a_right_is_not_taken_for_unmake_where_an_earlier_move_ends_it() {
    let text = Tracer::new("", 1).perft("r3k2r/8/8/8/8/8/8/4K3 b kq - 0 1", 2).text();
    // A right that is the only one left is dropped.
    let text: String = text
        .lines()
        .map(|it| it.replace(" w q ", " w - ").replace(" b k ", " b - ") + "\n")
        .collect();
    assert!(findings(&text).iter().all(|it| it.0 == [Stage::Make]), "{:?}", findings(&text));
}
