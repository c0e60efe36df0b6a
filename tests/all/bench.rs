//! `bench`. Nothing here depends on how fast anything is.

use crate::common::{file, json, mock, own_engine, run};
use serde_json::Value;

/// Saved by the release 4b2f14f. Every later one must read it.
const FORMAT_1: &str = include_str!("../samples/bench-format-1.json");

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
fn format_1_opens_and_gates_both_ways() {
    let (_folder, path) = file("saved.json", format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")));
    let compare = format!("bench --runs 2 --compare {path} {}", own_engine(""));
    assert!(
        json(&format!("{compare} --fail-below 1e-9"), 0)["rows"][3]["against_saved"].is_object()
    );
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
        ("{\"format\": 1}".to_owned(), "not a saved benchmark"),
    ] {
        let (_folder, path) = file("saved.json", content);
        assert!(
            json(&format!("bench --compare {path}"), 2)["error"].to_string().contains(cause),
            "{cause}"
        );
    }
    assert_eq!(run("bench --fail-below 90").status, 2);
}

#[test]
#[ignore = "it takes long"]
fn two_engines_are_compared_in_every_form() {
    let line = format!(
        "bench position3 --depth 3 --runs 2 {} {}",
        mock("go-perft", "none"),
        mock("script", "none")
    );
    assert!(json(&line, 0)["rows"][4]["against_first_engine"]["beyond_noise"].is_boolean());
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
