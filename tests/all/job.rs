//! `job`. The totals are from the Chess Programming Wiki.

use crate::common::{json, quoted, run};
use perftwise::internals::{Column, UnitResult};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const START_5: &str = "4865609";

struct Job {
    path: PathBuf,
    _parent: TempDir,
}

impl Job {
    fn empty() -> Job {
        let parent = tempfile::tempdir().unwrap();
        Job { path: parent.path().join("it's $HOME 100%"), _parent: parent }
    }

    fn plan(arguments: &str) -> Job {
        let job = Job::empty();
        json(&format!("job plan {arguments} --dir {}", job.word()), 0);
        job
    }

    fn word(&self) -> String {
        quoted(self.path.to_str().unwrap())
    }

    fn json(&self, verb: &str, status: i32) -> Value {
        json(&format!("job {verb} {}", self.word()), status)
    }

    fn result(&self, unit: usize) -> PathBuf {
        self.path.join(format!("results/{unit}.txt"))
    }
}

#[test]
fn a_job_gives_the_published_count() {
    for (arguments, nodes) in [
        ("0", "1"),
        ("1 --units 500", "20"),
        ("5 --units 1", START_5),
        ("4 kiwipete --units 40", "4085603"),
        ("7 position3", "178633661"),
        ("4 'bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9'", "326672"),
        ("9 --moves 'f3 e5 g4 Qh4'", "0"),
    ] {
        let job = Job::plan(arguments);
        job.json("run", 0);
        assert_eq!(job.json("merge", 0)["nodes"], nodes, "{arguments}");
    }
}

#[test]
fn units_and_shares_add_up_and_are_never_counted_twice() {
    let job = Job::plan("5 --units 7");
    assert_eq!(job.json("run --unit 3", 0)["counted"], json!([3]));
    assert_eq!(job.json("run --shard 1/2", 0)["counted"], json!([4, 5, 6]));
    assert_eq!(job.json("status", 0)["done"], 4);
    let refusal = job.json("merge", 1);
    assert!(refusal["nodes"].is_null() && refusal["error"].as_str().unwrap().contains("units 0-2"));
    job.json("run --unit 7", 2);
    job.json("run --shard 2/2", 2);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| job.json("run --shard 0/2", 0));
        }
    });
    assert_eq!(run(&format!("job merge {}", job.word())).out, format!("{START_5}\n"));
}

#[test]
fn bad_results_are_named_and_only_they_are_redone() {
    let (job, other) = (Job::plan("5 --units 8"), Job::plan("4 --units 8"));
    job.json("run", 0);
    other.json("run", 0);
    let mut flipped = fs::read(job.result(2)).unwrap();
    flipped[120] ^= 1;
    fs::write(job.result(1), &fs::read(job.result(1)).unwrap()[..100]).unwrap();
    fs::write(job.result(2), flipped).unwrap();
    fs::copy(other.result(3), job.result(3)).unwrap();
    fs::copy(job.result(0), job.result(5)).unwrap();
    fs::remove_file(job.result(6)).unwrap();

    let refusal = job.json("merge", 1);
    let named = ["damaged", "foreign", "missing"].map(|field| refusal[field].clone());
    assert_eq!(named, [json!([1, 2]), json!([3, 5]), json!([6])]);
    assert_eq!(job.json("run", 0)["counted"], json!([1, 2, 3, 5, 6]));
    let kept = format!("foreign/{}/3.txt", other.json("status", 0)["job"].as_str().unwrap());
    assert_eq!(fs::read(job.path.join(kept)).unwrap(), fs::read(other.result(3)).unwrap());
    assert_eq!(job.json("merge", 0)["nodes"], START_5);
}

#[test]
fn a_damaged_plan_is_refused_and_never_overwritten() {
    let job = Job::plan("5 --units 3");
    let manifest = fs::read_to_string(job.path.join("job.txt")).unwrap();
    job.json("plan 4 --dir", 2);
    assert_eq!(fs::read_to_string(job.path.join("job.txt")).unwrap(), manifest);

    fs::copy(job.path.join("units/0.txt"), job.path.join("units/1.txt")).unwrap();
    assert_eq!(job.json("run", 1)["counted"], json!([0, 2]));
    job.json("merge", 1);
    fs::write(job.path.join("job.txt"), manifest.replace("depth 5", "depth 6")).unwrap();
    assert!(job.json("merge", 2)["error"].as_str().unwrap().contains("damaged"));
}

/// As if the memory had failed during the count: the result is wrong, and its checksum is right.
#[test]
fn verify_finds_a_wrong_count_and_a_third_count_settles_it() {
    let job = Job::plan("5 --units 4");
    assert_eq!(job.json("run --verify 50", 0)["verified"].as_array().unwrap().len(), 2);
    let mut wrong = UnitResult::read(&fs::read(job.result(2)).unwrap()).unwrap();
    wrong.count.nodes += 1;
    fs::write(job.result(2), wrong.frame().text).unwrap();

    let verified = run(&format!("job run {} --verify 100 --quiet", job.word()));
    assert!(verified.status == 1 && verified.err.contains("DISAGREEMENT unit 2"), "{verified:?}");
    let disputed = UnitResult::read(&fs::read(job.result(2)).unwrap()).unwrap();
    assert_ne!(disputed.dispute.unwrap().1, wrong.way);
    assert_eq!(job.json("merge", 1)["disputed"], json!([2]));
    assert_eq!(job.json("run", 0)["counted"], json!([2]));
    assert_eq!(job.json("merge", 0)["nodes"], START_5);
}

#[cfg(unix)]
#[test]
fn the_printed_script_does_the_work_of_its_tasks() {
    let job = Job::plan("5 --units 5");
    job.json("run --unit 0", 0);
    let line = format!("job submit {} --print --tasks 3 --hash 1 -- --time=5", job.word());
    let script = run(&line).out;
    for directive in ["--array=1-2", "--requeue", "--time=5"] {
        assert!(script.contains(&format!("#SBATCH {directive}\n")), "{script}");
    }
    for task in ["1", "2"] {
        let mut shell = std::process::Command::new("sh");
        let done = shell.args(["-c", &script]).env("SLURM_ARRAY_TASK_ID", task).output().unwrap();
        assert!(done.status.success(), "{done:?}");
    }
    assert_eq!(job.json("merge", 0)["nodes"], START_5);
}

#[cfg(unix)]
#[test]
fn slurm_gets_a_modest_array_and_a_plain_merge() {
    use std::os::unix::fs::PermissionsExt;
    let job = Job::plan("4 --units 100");
    let bin = job.path.parent().unwrap();
    let submit = |sbatch: &str| {
        fs::write(bin.join("sbatch"), format!("#!/bin/sh\ncd {bin:?}\n{sbatch}\n")).unwrap();
        fs::set_permissions(bin.join("sbatch"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = std::process::Command::new(crate::common::BINARY);
        command.args(["job", "submit"]).arg(&job.path).args([
            "--",
            "-p",
            "long",
            "-o",
            "mine",
            "--mem=9G",
            "--exclusive",
        ]);
        command.env("PATH", format!("{}:/usr/bin:/bin", bin.display()));
        command.env("SLURM_MEM_PER_NODE", "1").env("SBATCH_OUTPUT", "theirs").output().unwrap()
    };
    let queued = submit(
        "{ echo $* $SBATCH_OUTPUT \"<$SLURM_MEM_PER_NODE>\"; cat; echo ====; } >> seen; echo 7",
    );
    assert!(String::from_utf8_lossy(&queued.stdout).contains("in 32 tasks"), "{queued:?}");
    let seen = fs::read_to_string(bin.join("seen")).unwrap();
    let (array, merge) = seen.split_once("====").unwrap();
    for (word, is_for_both) in [
        ("-p long", true),
        ("<>", true),
        ("mine", false),
        ("theirs", false),
        ("9G", false),
        ("--exclusive", false),
    ] {
        assert!(array.contains(word) && merge.contains(word) == is_for_both, "{word}: {seen}");
    }
    for (reason, is_explained) in
        [("AssocMaxSubmitJobLimit", true), ("QOSMaxWallDurationPerJobLimit", false)]
    {
        let refused = submit(&format!(
            "echo 'error: {reason}\nerror: violates policy (job submit limit)' >&2; exit 1"
        ));
        assert_eq!(refused.status.code(), Some(2));
        assert_eq!(String::from_utf8_lossy(&refused.stderr).contains("--tasks"), is_explained);
    }
}

/// Position 3 at depth 4.
fn published_stats() -> Value {
    json!({
        "captures": "3348", "en_passant": "123", "castles": "0", "promotions": "0",
        "checks": "1680", "discovered_checks": "106", "double_checks": "0", "checkmates": "17",
    })
}

#[test]
fn a_job_gathers_statistics_and_verifies_each_column() {
    // So many units that the plan would reach the leaves, whose moves it cannot sort.
    let shallow = Job::plan("1 position3 --stats --units 500");
    shallow.json("run", 0);
    assert_eq!(shallow.json("merge", 0)["stats"]["checks"], "2");

    let job = Job::plan("4 position3 --stats --units 4");
    job.json("run", 0);
    let mut wrong = UnitResult::read(&fs::read(job.result(2)).unwrap()).unwrap();
    wrong.count.stats.as_mut().unwrap()[Column::Checkmates] += 1;
    fs::write(job.result(2), wrong.frame().text).unwrap();
    job.json("run --verify 100", 1);
    assert_eq!(job.json("run", 0)["counted"], json!([2]));
    assert_eq!(job.json("merge", 0)["stats"], published_stats());
}

/// The divide is that of the 0x88 generator, and the distinct positions are from OEIS A083276.
#[test]
fn a_job_gathers_a_divide_and_distinct_positions_and_verifies_both() {
    for depth in [0, 1, 3] {
        for flags in ["--divide", "--divide --stats", "--unique", "--divide --stats --unique"] {
            let job = Job::plan(&format!("{depth} position3 {flags} --units 9"));
            job.json("run --verify 100", 0);
            let (merged, expected) = (
                job.json("merge", 0),
                json(&format!("perft {depth} position3 {flags} --method mailbox"), 0),
            );
            for field in ["nodes", "divide", "divide_stats", "stats", "unique"] {
                assert_eq!(merged[field], expected[field], "{field} at depth {depth} with {flags}");
            }
        }
    }
    let job = Job::plan("5 --divide --unique --units 20");
    job.json("run", 0);
    let spoil = |unit, change: fn(&mut UnitResult)| {
        let mut wrong = UnitResult::read(&fs::read(job.result(unit)).unwrap()).unwrap();
        change(&mut wrong);
        fs::write(job.result(unit), wrong.frame().text).unwrap();
    };
    spoil(1, |result| *result.count.unique.as_mut().unwrap() += 1);
    spoil(2, |result| {
        result.count.nodes += 1;
        result.count.shares.get_mut("a2a3").unwrap().nodes += 1;
    });
    spoil(3, |result| result.count.shares.get_mut("a2a3").unwrap().nodes += 1);
    assert_eq!(job.json("status", 0)["damaged"], json!([3]));
    assert_eq!(job.json("run --verify 100", 1)["disputed"], json!([1, 2]));
    assert_eq!(job.json("run", 0)["counted"], json!([1, 2]));
    let merged = job.json("merge", 0);
    assert_eq!(
        [&merged["nodes"], &merged["unique"], &merged["divide"]["e2e4"]],
        [START_5, "822518", "405385"]
    );
}

/// The sum is from OEIS A157851.
#[test]
fn a_job_has_many_roots_in_a_unit_or_many_units_for_a_root() {
    let job = Job::plan("3 960:all --units 7");
    job.json("run --verify 20", 0);
    let merged = job.json("merge", 0);
    assert_eq!([&merged["nodes"], &merged["positions"][518]["nodes"]], ["8224968", "8902"]);

    let job = Job::plan("4 --from standard --stats --units 30");
    assert_eq!(job.json("run", 0)["units"], 30);
    let merged = job.json("merge", 0);
    let nodes: Vec<_> =
        merged["positions"].as_array().unwrap().iter().map(|it| &it["nodes"]).collect();
    assert_eq!(nodes[..3], ["197281", "4085603", "43238"]);
    assert_eq!(merged["positions"][2]["stats"], published_stats());
}

/// Each sample has the results of units 0 and 1, and lacks that of unit 2.
#[test]
fn a_folder_in_each_format_still_opens() {
    for (format, stats) in [(1, Value::Null), (2, published_stats()), (3, published_stats())] {
        let (job, sample) = (Job::empty(), Path::new("tests/samples"));
        for name in "job units/0 units/1 units/2 results/0 results/1".split(' ') {
            let copy = job.path.join(name).with_extension("txt");
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(sample.join(format!("job-format-{format}/{name}.txt")), copy).unwrap();
        }
        let run = job.json("run --verify 100", 0);
        assert_eq!((&run["counted"], &run["verified"]), (&json!([2]), &json!([0, 1, 2])));
        let total = job.json("merge", 0);
        assert_eq!((&total["nodes"], &total["stats"]), (&json!("43238"), &stats));
    }
}

#[test]
fn a_spare_result_stands_in_for_a_file_that_could_not_be_replaced() {
    let job = Job::plan("5 --units 3");
    job.json("run", 0);
    let spare = job.result(1).with_extension("spare");
    fs::rename(job.result(1), &spare).unwrap();
    fs::write(job.result(1), "held open").unwrap();
    assert_eq!(job.json("merge", 0)["nodes"], START_5);

    assert_eq!(job.json("run", 0)["counted"], json!([]));
    assert!(!spare.exists());
    assert_eq!(job.json("merge", 0)["nodes"], START_5);
}
