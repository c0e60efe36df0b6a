//! `debug --paste`.

use crate::common::{quoted, run, run_with_input, start};
use crate::debug::texts;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};

fn verdict(arguments: &str, pasted: &str, status: i32) -> Value {
    let run = run_with_input(&format!("debug {arguments} --paste --json"), pasted);
    assert_eq!(run.status, status, "{pasted}: {run:?}");
    serde_json::from_str(&run.out).unwrap()
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("tests/samples/{name}.divide")).unwrap()
}

/// Answers each request as it comes, with what `answer` makes of its two commands.
fn converse(arguments: &str, answer: impl Fn(&str) -> String) -> Value {
    let mut child = start(&format!("debug {arguments} --paste --json"));
    let (mut input, mut position) = (child.stdin.take().unwrap(), String::new());
    for line in BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap) {
        if line.starts_with("  position fen") {
            position = line;
        } else if line.starts_with("  go perft") {
            input.write_all(answer(&format!("{position}\n{line}\n")).as_bytes()).unwrap();
        } else {
            assert!(!line.contains("not understood"), "{line}");
        }
    }
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

fn engine(mistake: &str, commands: &str) -> String {
    run_with_input(&format!("uci --mistake {mistake}"), commands).out
}

#[test]
#[ignore = "it takes long"]
fn the_end_of_the_input_is_no_answer() {
    let found = verdict("position3 --depth 5", &sample("paste-then-eof"), 1);
    assert_eq!((&found["stage"], &found["mistakes"]), (&json!("unknown"), &json!([])));
    assert_eq!(
        (&found["next"]["depth"], &found["suspects"][0]),
        (&json!(4), &json!(["en-passant-evasion"]))
    );

    // Without its count from the FEN, a position that is wrong after a move does not blame make.
    let root = "'r3k3/1P6/8/8/8/8/8/4K3 w q - 0 1' --depth 2";
    let found = converse(root, |commands| match commands {
        _ if commands.contains("perft 2") || commands.contains("moves") => {
            engine("rights-after-rook-capture", commands)
        }
        _ => "skip\n".to_owned(),
    });
    assert_eq!(found["stage"], "unknown", "{found}");
}

#[test]
#[ignore = "it takes long"]
fn right_nodes_do_not_hide_wrong_statistics() {
    let plain = sample("paste-statistics");
    for prefix in ["", "90: ", "2026-01-05 12:00:01,250 INFO "] {
        let pasted: String = plain.lines().map(|line| format!("{prefix}{line}\r\n")).collect();
        let found = verdict("startpos --depth 4", &pasted, 1);
        assert_eq!(
            (&found["stage"], &found["mistakes"]),
            (&json!("count"), &json!(["summed-statistics"]))
        );
        assert_eq!(found["query"]["actual"], "197281");
    }
    verdict("startpos --depth 4", &plain.replace("1610", "1576").replace("481", "469"), 0);
    let odd = verdict("startpos --depth 4", &plain.replace("1610", "1500"), 1);
    assert_eq!((&odd["stage"], &odd["mistakes"]), (&json!("unknown"), &json!([])));
}

#[test]
fn castling_with_impossible_rights_is_not_missing_castling() {
    let fen = "'r2k3r/p1ppqpb1/bn2pQp1/3PN3/1p2P3/2N4p/PPPBBPPP/R3K1R1 b Qkq - 0 1' --depth 1";
    let found = verdict(fen, &sample("stale-rights"), 1);
    assert_eq!((&found["stage"], &found["missing"]), (&json!("position"), &json!([])));
    assert_eq!(found["mistakes"], json!(["impossible-rights"]));
}

#[test]
fn a_dialogue_names_the_bug_in_whatever_form_the_answers_come() {
    let lines = |printed: &str| -> Vec<(String, String)> {
        let all = printed.lines().filter_map(|line| line.split_once(": "));
        all.filter(|it| it.0.len() <= 5)
            .map(|(mv, count)| (mv.to_owned(), count.to_owned()))
            .collect()
    };
    let forms: [&dyn Fn(&str) -> String; 5] = [
        &|printed| printed.to_owned(),
        &|printed| printed.lines().map(|line| format!("[12:00:01] 7: {line}\n")).collect(),
        &|printed| {
            lines(printed)
                .iter()
                .map(|(mv, count)| {
                    format!(
                        "Move {}-{} (P quiet) generated {count} replies\n\n",
                        &mv[..2],
                        &mv[2..]
                    )
                })
                .collect::<String>()
                + "\n"
        },
        &|printed| {
            format!(
                "{:?}\n\n\n",
                lines(printed).into_iter().collect::<std::collections::BTreeMap<_, _>>()
            )
        },
        &|printed| match lines(printed) {
            all if all.iter().all(|it| it.1 == "1") => {
                all.into_iter().map(|it| it.0 + " ").collect::<String>() + "\n\n\n"
            }
            _ => printed.to_owned(),
        },
    ];
    let cases = [
        ("kiwipete --depth 3", "castle-through-check", "generation"),
        ("position5 --depth 3", "rights-after-rook-capture", "make"),
        ("kiwipete --depth 2", "no-en-passant:onto-edge", "generation"),
        ("position4 --depth 2", "pseudo-legal", "generation"),
        ("position3 --depth 3", "en-passant-pawn-stays", "make"),
    ];
    for (form, (arguments, mistake, stage)) in forms.into_iter().zip(cases) {
        let found = converse(arguments, |commands| form(&engine(mistake, commands)));
        assert_eq!(found["stage"], stage, "{found}");
        // Where the first paste already shows the wrong moves, the mistake stays a suspect.
        let named = found["mistakes"][0].as_str().or(found["suspects"][0][0].as_str());
        assert!(named.is_some_and(|it| mistake.starts_with(it)), "{found}");
    }
}

#[test]
fn a_total_alone_is_borne_out_by_a_second_count() {
    let total = |commands: &str| {
        engine("root-counted", commands).lines().rfind(|it| !it.is_empty()).unwrap().to_owned()
            + "\n"
    };
    let found = converse("startpos --depth 3", total);
    assert_eq!((&found["stage"], &found["mistakes"]), (&json!("count"), &json!(["root-counted"])));
    let alone = verdict("startpos --depth 3", "Nodes: 8903\n", 1);
    assert_eq!((&alone["stage"], &alone["mistakes"]), (&json!("unknown"), &json!([])));
}

#[test]
#[ignore = "it takes long"]
fn a_suggestion_has_to_fit_the_earlier_pastes_too() {
    // At the end of this descent one castling is missing, but the first paste has the others.
    let found =
        converse("kiwipete --depth 2", |commands| engine("no-castling:black:queenside", commands));
    assert_eq!(texts(&found["missing"]), ["e8c8"]);
    assert!(!texts(&found["mistakes"]).contains(&"no-castling"), "{found}");
}

#[test]
fn a_pasted_divide_leads_to_the_same_diagnosis() {
    let engine = |commands: &str| run_with_input("uci --mistake no-en-passant", commands).out;
    let (root, child) = ("4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1");
    let pasted =
        engine(&format!("position fen {root}\ngo perft 2\nposition fen {child}\ngo perft 1\n"));
    let session =
        run_with_input(&format!("debug {} --depth 2 --paste --json", quoted(root)), &pasted);
    assert!(session.status == 1 && session.err.contains(child), "{session:?}");
    let found: Value = serde_json::from_str(&session.out).unwrap();
    assert_eq!((texts(&found["moves"]), texts(&found["missing"])), (vec!["e2e4"], vec!["d4e3"]));
    let per_depth =
        "Depth 1: 20 nodes, 12 ms\nDepth 2: 400 nodes, 12 ms\nDepth 3: 8902 nodes, 12 ms\n";
    assert_eq!(run_with_input("debug startpos --depth 3 --paste", per_depth).status, 0);
    assert_eq!(run("debug --paste").status, 2, "no answer is no agreement");
}

#[test]
fn a_pasted_line_that_is_broken_or_strange_is_no_missing_move() {
    // The published count is 15: five steps of the king, nine of the rook, and castling.
    let command = "debug '4k3/8/8/8/8/8/8/4K2R w K - 0 1' --depth 1 --paste";
    let moves = "e1d1 e1d2 e1e2 e1f2 e1f1 h1g1 h1f1 h1h2 h1h3 h1h4 h1h5 h1h6 h1h7 h1h8";
    let divide = moves.replace(' ', ": 1\n") + ": 1\n";
    for (pasted, status) in [
        (format!("{divide}e1g1\n1\n15\n"), 0),
        (format!("O-O\n1\n{divide}"), 0),
        (format!("{divide}castles\n1\nNodes: 15\n"), 0),
        (format!("{}\ne1g1\n15\n", moves.replace(' ', "\n")), 0),
        (format!("{divide}castles: 1\n"), 2),
        (format!("{divide}castles\n1\n"), 2),
        (divide.replace(':', " Perft 0:") + "castles Perft 0: 1\nNodes: 15\n", 0),
        // With no total it may have been cut short, so it takes the same answer twice.
        (format!("Depth 1\n{divide}Time: 12\n"), 2),
        (format!("{divide}Nodes: 14\n").repeat(2), 1),
    ] {
        let run = run_with_input(command, &pasted);
        assert_eq!(run.status, status, "{pasted}: {run:?}");
    }
}

#[test]
fn counts_that_answer_no_question_are_no_agreement() {
    let run = run_with_input("debug --depth 3 --paste startpos", "depth 3: 8902\ndepth 3: 8903\n");
    assert_eq!(run.status, 2, "{run:?}");
}

#[test]
fn a_wrong_line_below_a_right_total_is_no_agreement() {
    let right = run("perft 3 --divide").out;
    assert!(right.contains("e2e4: 600"), "{right}");
    let pasted = right.replace("e2e4: 600", "e2e4: 599");
    assert_eq!(run_with_input("debug startpos --depth 3 --paste", &pasted).status, 1);
}
