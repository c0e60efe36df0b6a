//! `bench`. Nothing here depends on how fast anything is.

use crate::common::{file, json, mock, own_engine, quoted, run};
use serde_json::Value;

/// Saved by the release 4b2f14f. Every later one must read it.
const FORMAT_1: &str = include_str!("../samples/bench-format-1.json");
/// The same format, with the fields that have been added: a time, `rates` and the like.
const WITH_RATES: &str = include_str!("../samples/bench-format-1-with-rates.json");

fn column(result: &Value, field: &str) -> Vec<Value> {
    result["rows"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
#[ignore = "it takes long"]
fn the_ladder_is_saved_and_compared() {
    let (_folder, path) = file("saved.json", "");
    let first = json(&format!("bench 960:7 --depth 4 --runs 2 --save {path}"), 0);
    let ids = column(&first, "id");
    assert_eq!(
        [&ids[..4], &ids[ids.len() - 3..]].concat(),
        ["mailbox", "make", "bulk", "scalar", "hash", "stats", "unique"]
    );

    let second = json(&format!("bench --runs 2 --compare {path}"), 0);
    assert_eq!(
        (&second["positions"], column(&second, "depths")),
        (&first["positions"], column(&first, "depths"))
    );
    assert!(
        column(&second, "against_saved")
            .iter()
            .all(|change| change["ratio"].as_f64().unwrap() > 0.0)
    );
    assert!(
        json(&format!("bench kiwipete --compare {path}"), 2)["error"]
            .to_string()
            .contains("other positions")
    );
}

#[test]
#[cfg(unix)]
#[ignore = "it takes long"]
fn processor_time_is_seen_behind_a_wrapper() {
    let script = format!("{}; exit", crate::common::mock_command("go-perft", "none"));
    let engine = quoted(&format!("sh -c {}", quoted(&script)));
    let result = json(&format!("bench position3 --runs 3 --engine {engine}"), 0);
    assert!(result["rows"][3]["cores_used"].is_number(), "{result}");
}

#[test]
fn format_1_opens_and_gates_both_ways() {
    let (_folder, path) = file("saved.json", format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")));
    let compare = format!("bench --runs 5 --compare {path} {}", own_engine(""));
    assert!(
        json(&format!("{compare} --fail-below 1e-9"), 0)["rows"][3]["against_saved"].is_object()
    );
    assert!(run(&format!("{compare} --fail-below 95 --depth 2")).err.contains("saved depths"));
    let slow = run(&format!("{compare} --fail-below 1e12 --save {path}"));
    assert!(
        slow.status == 1
            && slow.err.contains("% of the saved rate")
            && slow.err.contains("are kept"),
        "{slow:?}"
    );
}

#[test]
fn a_damaged_or_newer_file_is_refused() {
    for (content, cause) in [
        (FORMAT_1[..100].to_owned(), "not JSON"),
        (FORMAT_1.replace("\"format\": 1", "\"format\": 2"), "newer"),
        (FORMAT_1.replace("\"samples\": [", "\"samples\": [-1, "), "damaged"),
        (WITH_RATES.replace("\"rates\": [", "\"rates\": [1, "), "damaged"),
        (WITH_RATES.replace("\"time\": ", "\"time\": 99999"), "damaged"),
        ("{\"format\": 1}".to_owned(), "not a saved benchmark"),
    ] {
        let (_folder, path) = file("saved.json", content);
        assert!(
            json(&format!("bench --compare {path}"), 2)["error"].to_string().contains(cause),
            "{cause}"
        );
    }
    assert_eq!(run("bench --fail-below 90").status, 2);
    assert_eq!(run("bench --save twice --svg ./twice").status, 2);
}

#[test]
#[ignore = "it takes long"]
fn two_engines_are_compared_in_every_form() {
    let line = format!(
        "bench position3 --depth 3 --runs 2 {} {}",
        mock("go-perft", "none"),
        mock("script", "none")
    );
    let script = &json(&line, 0)["rows"][4];
    assert!(script["against_first_engine"]["beyond_noise"].is_boolean());
    // Wine keeps no times for a job.
    assert!(cfg!(windows) || script["cores_used"].is_number(), "ended processes count too");
    assert!(run(&format!("{line} --ascii")).out.is_ascii());
    assert!(run(&format!("{line} --markdown")).out.contains("\n| 1: Mock | "));
    let csv = run(&format!("{line} --csv")).out;
    assert!(csv.starts_with("id,name,nodes_per_second,") && csv.lines().count() == 6, "{csv}");
}

#[test]
fn a_wrong_count_gets_no_rate() {
    let error = json(&format!("bench kiwipete --depth 2 {}", mock("go-perft", "no-en-passant")), 1)
        ["error"]
        .to_string();
    assert!(error.contains("counts 2038") && error.contains("not 2039"), "{error}");
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(str::to_owned)).collect()
}

#[test]
#[ignore = "it takes long"]
fn builds_of_one_engine_are_labelled_by_their_commands() {
    let engines = [mock("go-perft", "none"), mock("go-perft", "a<&b")].join(" ");
    let result = json(&format!("bench position3 --depth 2 --runs 2 {engines} --svg -"), 0);
    let names = column(&result, "name");
    assert!(names[3].as_str().unwrap().ends_with("go-perft none"), "{names:?}");
    assert!(names[4].as_str().unwrap().contains("a<&b"), "{names:?}");
    assert!(texts(result["svg"].as_str().unwrap()).iter().any(|it| it.contains("a<&b")));
}

#[test]
#[ignore = "it takes long"]
fn names_fens_and_suites_give_a_rate_for_each_position() {
    const ROOK: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    const MATE: &str = "R3k3/8/4K3/8/8/8/8/8 b - - 0 1";
    let (_folder, suite) = file("my suite.epd", format!("{ROOK} ;D1 15\r\n{MATE} ;D1 0\r\n"));
    let positions = format!("position3 {ROOK} startpos moves e2e4 {} {suite}", quoted(ROOK));
    let (_other, saved) = file("saved.json", "");
    let result = json(&format!("bench {positions} --depth 2 --runs 2 --save {saved}"), 0);
    let fens = result["positions"].as_array().unwrap();
    assert_eq!((fens.len(), &fens[1], &fens[3], &fens[4]), (5, &ROOK.into(), &fens[1], &fens[1]));
    assert!(fens[2].as_str().unwrap().contains("4P3"));
    let history = json(&format!("bench --history {saved}"), 0);
    assert_eq!(history["history"][0]["rates"].as_array().unwrap().len(), 5);

    let shown = run(&format!("bench --from {suite} --depth 2 --runs 2"));
    assert!(shown.err.contains("left out 1 position") && shown.status == 0, "{shown:?}");
    for (line, cause) in [
        (quoted(MATE), "needs a legal move"),
        ("no-such.epd".to_owned(), "no file"),
        ("kiwipet".to_owned(), "kiwipete"),
        ("960:all 960:all".to_owned(), "at most 1,000"),
    ] {
        assert!(json(&format!("bench {line}"), 2)["error"].to_string().contains(cause), "{line}");
    }
}

#[test]
fn a_history_is_in_order_and_leaves_the_machine_out() {
    let (folder, _) = file("c-oldest.json", FORMAT_1);
    let first: Value = serde_json::from_str(WITH_RATES).unwrap();
    // A day later the machine is twice as fast, and the engine three times.
    let mut second = first.clone();
    second["time"] = (first["time"].as_f64().unwrap() + 86_400.0).into();
    for row in second["rows"].as_array_mut().unwrap() {
        let factor = if row["command"].is_null() { 2.0 } else { 3.0 };
        let samples = row["samples"].as_array().unwrap().iter();
        row["samples"] = samples.map(|it| it.as_f64().unwrap() * factor).collect();
    }
    for (name, record) in [("b.json", first), ("=a.json", second)] {
        std::fs::write(folder.path().join(name), record.to_string()).unwrap();
    }
    let line = format!("bench --history {}", quoted(folder.path().to_str().unwrap()));
    let history = json(&line, 0)["history"].as_array().unwrap().clone();
    for (entry, name) in history.iter().zip(["c-oldest.json", "b.json", "=a.json"]) {
        assert!(entry["file"].as_str().unwrap().ends_with(name), "{entry}");
    }
    assert_eq!(
        (history.len(), &history[1]["against_previous"]["caveat"]),
        (3, &"other-depths".into())
    );
    let number = |field: &str| history[2]["against_previous"][field].as_f64().unwrap();
    assert!((number("ratio") - 1.5).abs() < 1e-9 && (number("machine") - 2.0).abs() < 1e-9);

    assert!(run(&line).out.contains("+50.0%"));
    assert_eq!(run(&format!("{line} --csv")).out.lines().count(), 4);
    assert!(texts(&run(&format!("{line} --svg -")).out).iter().any(|it| it.ends_with("+50.0%")));
    let picture = quoted(folder.path().join("b.json").to_str().unwrap());
    assert_eq!(run(&format!("{line} --svg {picture}")).status, 2);
}

#[test]
#[ignore = "it takes long"]
fn a_profile_has_every_kind_with_the_dearest_first() {
    let engine = mock("go-perft", "none");
    let result = json(&format!("bench position3 --runs 2 {engine} --profile --svg -"), 0);
    let profile = result["profile"].as_array().unwrap();
    let mut kinds: Vec<_> = profile.iter().map(|it| it["kind"].as_str().unwrap()).collect();
    kinds.sort();
    assert_eq!(kinds.join(" "), "captures castling checks en-passant pins promotions sliders");
    assert!(profile.is_sorted_by_key(|it| -it["excess"].as_f64().unwrap()));
    assert!(profile.iter().all(|it| it["beyond_noise"].is_boolean()));
    assert!(texts(result["svg"].as_str().unwrap()).contains(&"en passant".to_owned()));
    assert_eq!(run(&format!("bench {engine} {engine} --profile")).status, 2);
}

#[test]
#[ignore = "it takes long"]
fn an_engine_with_a_quirk_or_a_fault_elsewhere_is_still_timed() {
    for (style, quirk, warns) in [
        ("go-perft", "dies-at-1", false),
        ("divide", "below-moves", false),
        ("go-perft", "start-only", false),
        // The warm-up has promotions at once, so this shows however slow the machine is.
        ("go-perft", "queen-only-promotion", true),
    ] {
        let run = run(&format!("bench startpos --depth 3 --runs 2 {}", mock(style, quirk)));
        assert_eq!((run.status, run.err.contains("fails outside")), (0, warns), "{quirk}: {run:?}");
    }
}
