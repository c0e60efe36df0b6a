//! `suite` on our own generator.

use crate::common::{file, json, run};
use crate::sweep;
use perftwise::internals::Kernel;
use serde_json::json;

const GOOD: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66 ;D3 1197\n";
const WRONG: &str = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 ;D1 16 ;D2 70 ;D3 1286\n";

#[test]
fn the_bundled_suites_pass_with_every_method_and_kernel() {
    let (fast, slow) = if sweep::is_whole() { ("2e7", "5e4") } else { ("1e6", "5e3") };
    let kernels =
        Kernel::available().map(|kernel| format!("--kernel {} --max-nodes {fast}", kernel.name()));
    let methods =
        ["mailbox", "make", "bulk"].map(|method| format!("--method {method} --max-nodes {slow}"));
    for flags in kernels.chain(methods) {
        let result = json(&format!("suite {flags}"), 0);
        assert!(result["passed"].as_u64().unwrap() > 700 && result["skipped"] == 0, "{result}");
    }
}

#[test]
fn a_failure_says_where_and_gives_a_command_that_works() {
    let (_folder, path) = file("my suite.epd", format!("{GOOD}\n# queenside\n{WRONG}"));
    let result = json(&format!("suite {path}"), 1);
    assert_eq!((&result["passed"], &result["failed"]), (&json!(1), &json!(1)));
    let failure = &result["failures"][0];
    let facts = ["line", "name", "depth", "expected", "actual"].map(|field| failure[field].clone());
    assert_eq!(facts, [json!(4), json!("queenside"), json!(2), json!("70"), json!("71")]);
    let command = failure["command"].as_str().unwrap().strip_prefix("perftwise ").unwrap();
    assert!(run(command).out.ends_with("Nodes searched: 71\n"));
    assert!(run(&format!("suite {path}")).out.contains("my suite.epd:4"));
}

#[test]
fn an_unreadable_line_is_reported_and_the_others_run() {
    let (_folder, path) = file("suite.epd", format!("no fen ;D1 1\n{GOOD}"));
    let result = json(&format!("suite {path}"), 2);
    assert_eq!((&result["passed"], &result["unreadable_lines"][0]["line"]), (&json!(1), &json!(1)));
    let (_folder, path) = file("suite.epd", format!("no fen ;D1 1\n{WRONG}"));
    assert_eq!(json(&format!("suite {path}"), 1)["unreadable"], 1);
}

#[test]
fn checking_nothing_is_not_a_pass() {
    let (_folder, empty) = file("empty.epd", "# nothing\n");
    for arguments in
        [empty.as_str(), "standard --max-depth 0", "standard --max-nodes 1", "no-such-file"]
    {
        assert!(json(&format!("suite {arguments}"), 2)["error"].is_string(), "{arguments}");
    }
}

#[test]
fn fail_fast_stops_at_the_first_wrong_count() {
    let (_folder, path) = file("suite.epd", WRONG.repeat(5));
    let result = json(&format!("suite {path} --fail-fast --threads 1"), 1);
    assert_eq!((&result["failed"], &result["skipped"]), (&json!(1), &json!(4)));
}

#[test]
fn any_line_end_gives_the_same_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let (_folder, path) =
            file("suite.epd", format!("{GOOD}# a comment\n{WRONG}").replace('\n', end));
        assert_eq!(json(&format!("suite {path}"), 1)["failures"][0]["line"], 3, "{end:?}");
    }
}
