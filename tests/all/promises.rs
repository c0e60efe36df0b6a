//! The JSON and the exit statuses that a release has promised.
//!
//! `tests/samples/json-format-1.jsonl` has a command on each line, with what the release db1a55d
//! answered. Fields may be added since, but none may go or change. To pin a new command, add a line
//! with its `command`, set `PERFTWISE_RECORD` to a release's binary, and run `cargo test promises --
//! --ignored`. A suite that fails needs `--threads 1` or `--jobs 1`, or its `nodes` depend on a race.

use crate::common::BINARY;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const SAMPLE: &str = "tests/samples/json-format-1.jsonl";

/// These depend on the machine or the version, or are wording for people. Only their shape is
/// promised. A line may name more under `varies`.
const VARYING: &str = "seconds seconds_left estimated_seconds estimated_seconds_unit_by_unit \
    kernel cpu cores version job rows error message explanation reason script merge_script blocks \
    evidence clues task source svg";

/// These list mistakes of the catalogue, which grows. Each must keep its place in the order.
const GROWING: [&str; 3] = ["caught", "missed", "catches"];

const FILES: [(&str, &str); 6] = [
    ("good.epd", "# rook\n4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66\n"),
    ("wrong.epd", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 ;D1 16 ;D2 70\nno fen ;D1 1\n"),
    ("games.pgn", "[White \"A\"]\n\n1. e4 e5 1-0\n\n[White \"B\"]\n\n1. d4 1/2-1/2\n"),
    ("bad.pgn", "1. e4 e4 *\n\n[White \"B\"]\n\n1. d4 *\n"),
    ("sbatch", "#!/bin/sh\ncat >/dev/null\necho 41\n"),
    // It understands the probe, and ends at the first position with a rook.
    (
        "fragile",
        "#!/bin/sh\nwhile read -r l; do case $l in *R*) exit;; esac; echo $l; done | perftwise uci\n",
    ),
];

/// Whether `now` has all that was `pinned`. With `exact` off, the types are enough.
fn keeps(pinned: &Value, now: &Value, exact: bool, varying: &[&str]) -> bool {
    match (pinned, now) {
        (Value::Object(pinned), Value::Object(now)) => pinned.iter().all(|(name, old)| {
            let exact = exact && !varying.contains(&name.as_str());
            match (old, now.get(name)) {
                (Value::Array(old), Some(Value::Array(new)))
                    if GROWING.contains(&name.as_str()) =>
                {
                    let mut new = new.iter();
                    old.iter().all(|old| new.any(|new| keeps(old, new, exact, varying)))
                }
                (_, new) => new.is_some_and(|new| keeps(old, new, exact, varying)),
            }
        }),
        (Value::Array(pinned), Value::Array(now)) if exact => {
            pinned.len() == now.len()
                && pinned.iter().zip(now).all(|(old, new)| keeps(old, new, exact, varying))
        }
        (Value::Array(pinned), Value::Array(now)) => {
            pinned.iter().all(|old| now.iter().any(|new| keeps(old, new, exact, varying)))
        }
        _ if exact => pinned == now,
        _ => std::mem::discriminant(pinned) == std::mem::discriminant(now),
    }
}

/// The status and the JSON of one line of the sample, run in `folder`.
fn answer(binary: &Path, folder: &Path, case: &Value) -> (Value, Value) {
    let inherited = std::env::var_os("PATH").unwrap();
    let ours = [binary.parent().unwrap(), folder].map(Path::to_owned);
    let path = std::env::join_paths(ours.into_iter().chain(std::env::split_paths(&inherited)));
    let input = folder.join("input");
    fs::write(&input, case["input"].as_str().unwrap_or_default()).unwrap();
    let output = Command::new(binary)
        .args(shlex::split(case["command"].as_str().unwrap()).unwrap())
        .arg("--json")
        .current_dir(folder)
        .env("PATH", path.unwrap())
        .stdin(fs::File::open(input).unwrap())
        .output()
        .unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    (output.status.code().into(), json)
}

#[test]
#[ignore = "it takes long"]
fn every_command_keeps_the_json_and_the_status_of_the_release() {
    let release = std::env::var_os("PERFTWISE_RECORD").map(PathBuf::from);
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in FILES {
        fs::write(folder.path().join(name), content).unwrap();
        #[cfg(unix)]
        fs::set_permissions(
            folder.path().join(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }
    let mut recorded = String::new();
    for line in fs::read_to_string(SAMPLE).unwrap().lines() {
        let mut case: Value = serde_json::from_str(line).unwrap();
        if case["unix"] == true && !cfg!(unix) {
            continue;
        }
        let (status, json) =
            answer(release.as_deref().unwrap_or(BINARY.as_ref()), folder.path(), &case);
        if release.is_some() && case["status"].is_null() {
            (case["status"], case["json"]) = (status.clone(), json.clone());
            // Such texts may be long, or hold a path of the machine that records them.
            for (name, value) in case["json"].as_object_mut().unwrap() {
                if value.is_string() && VARYING.split(' ').any(|varying| varying == name) {
                    *value = "".into();
                }
            }
        }
        let own = case["varies"].as_str().unwrap_or_default();
        let mut varying: Vec<&str> = VARYING.split(' ').chain(own.split(' ')).collect();
        // A suggested command is quoted for the system's shell, and the sample is from Linux.
        varying.extend(cfg!(windows).then_some("command"));
        assert!(
            case["status"] == status && keeps(&case["json"], &json, true, &varying),
            "{case}\nnow has status {status} and\n{json}"
        );
        recorded += &format!("{case}\n");
    }
    if release.is_some() {
        fs::write(SAMPLE, recorded).unwrap();
    }
}

#[test]
fn a_lost_changed_or_retyped_field_breaks_the_promise() {
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let pinned = parse(r#"{"nodes": "20", "seconds": 0.5, "mate": null}"#);
    let is_kept = |now: &str| keeps(&pinned, &parse(now), true, &["seconds"]);
    assert!(is_kept(r#"{"nodes": "20", "seconds": 9, "mate": null, "new": 1}"#));
    assert!(!is_kept(r#"{"nodes": "21", "seconds": 0.5, "mate": null}"#));
    assert!(!is_kept(r#"{"nodes": "20", "seconds": "0.5", "mate": null}"#));
    assert!(!is_kept(r#"{"nodes": "20", "seconds": 0.5}"#));
}
