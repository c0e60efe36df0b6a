//! What a run may write to, and what it leaves behind when it fails. A shell sets up the files.
#![cfg(unix)]

use crate::common::{BINARY, mock, quoted};
use crate::sweep;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const SUITE: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66\n";
const INPUTS: [(&str, &str); 4] =
    [("a.epd", SUITE), ("all/b.epd", SUITE), ("g.pgn", "1. e4 e5 1-0\n"), ("e.sh", "exit 1\n")];

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        fs::create_dir(folder.0.path().join("all")).unwrap();
        INPUTS.iter().for_each(|(name, text)| fs::write(folder.0.path().join(name), text).unwrap());
        folder.run("ln a.epd hard; ln -s a.epd soft");
        folder
    }

    /// The status and the errors of a script in which `p` is the binary.
    fn run(&self, script: &str) -> (Option<i32>, String) {
        let script = format!("p() {{ {} \"$@\"; }}\n{script}", quoted(BINARY));
        let done = Command::new("sh").args(["-c", &script]).current_dir(&self.0).output().unwrap();
        (done.status.code(), String::from_utf8_lossy(&done.stderr).into_owned())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn no_output_replaces_an_input() {
    let (folder, engine) = (Folder::new(), mock("go-perft", "none"));
    let mut scripts = vec![
        "p suite - --write a.epd --max-depth 1 < a.epd".to_owned(),
        "p suite - --write /dev/stdin --max-depth 1 < a.epd".to_owned(),
        "p suite all --write all/b.epd --max-depth 1".to_owned(),
        "p suite a.epd --write - --max-depth 1 >> hard".to_owned(),
        "p book build g.pgn --output ./g.pgn".to_owned(),
        "p book build - --output g.pgn < g.pgn".to_owned(),
        "p pgn filter g.pgn >> g.pgn".to_owned(),
        "p debug --engine 'sh e.sh' --log ./e.sh".to_owned(),
        "p bench --engine 'sh e.sh' --save e.sh".to_owned(),
        "PATH=all p debug --engine b.epd --log all/b.epd".to_owned(),
        "p debug --engine 'sh --file=e.sh' --log e.sh".to_owned(),
        format!("p suite {engine} --log a.epd"),
        format!("p suite a.epd {engine} --log both --junit ./both"),
    ];
    for name in ["a.epd", "all/../a.epd", "hard", "soft", "\"$PWD/a.epd\""] {
        for flag in [&format!("{engine} --log"), "--junit", "--max-depth 1 --write"] {
            scripts.push(format!("p suite a.epd {flag} {name}"));
        }
    }
    for script in scripts {
        let (status, said) = folder.run(&script);
        assert!(
            status == Some(2) && (said.contains("being read") || said.contains("not replaced")),
            "{script}: {said}"
        );
        INPUTS.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text, "{script}"));
    }
}

#[test]
#[ignore = "it takes long"]
fn an_output_replaces_its_own_kind_and_no_other() {
    let (folder, engine) = (Folder::new(), mock("go-perft", "none"));
    let writers = [
        "p book build g.pgn --output OUT",
        "p suite a.epd --max-depth 1 --write OUT",
        "p suite a.epd --junit OUT",
        &format!("p suite a.epd {engine} --log OUT"),
        "p bench position3 --depth 1 --runs 2 --save OUT",
        "p explain fen --svg OUT",
        "p starter python --output OUT",
        "printf 'e4\\nsave OUT\\noverwrite\\n' | p play > /dev/null; grep -q 1..e4 OUT",
    ];
    let mut files: Vec<Vec<u8>> = Vec::new();
    for writer in writers {
        let twice = format!("{writer} && {writer}").replace("OUT", "own");
        assert_eq!(folder.run(&twice).0, Some(0), "{writer}");
        files.push(fs::read(folder.0.path().join("own")).unwrap());
        folder.run("rm own");
    }
    // A text of the size of two entries of a book, a table, FENs alone, a starter that is filled in.
    let others = [
        "Buy milk, and then write a perft",
        "fen,D1\nstartpos,20\n",
        "startpos\n",
        "<html/>",
        "My notes\n\nstartpos ;D1 20\n",
        "{}",
        "\0\0",
    ];
    files.extend(others.map(Vec::from));
    files.push([&files[6][..], b"# mine"].concat());
    for (own, writer) in writers.iter().enumerate() {
        let others = files.iter().enumerate().filter(|it| it.0 != own);
        for (_, content) in sweep::some(others.cycle().skip(own).take(files.len() - 1), 4) {
            fs::write(folder.0.path().join("other"), content).unwrap();
            let status = folder.run(&writer.replace("OUT", "other")).0;
            let is_kept = fs::read(folder.0.path().join("other")).unwrap() == *content;
            assert!(is_kept && status != Some(0), "{writer}: {}", String::from_utf8_lossy(content));
        }
    }
}

#[test]
fn a_glob_after_output_costs_no_game() {
    let folder = Folder::new();
    let (status, said) = folder.run("cp g.pgn f.pgn; p book build --output *.pgn");
    assert!(
        status == Some(2) && said.contains("f.pgn exists and is not an opening book"),
        "{said}"
    );
    assert_eq!(folder.run("cmp f.pgn g.pgn").0, Some(0));
}

#[test]
#[ignore = "it takes long"]
fn a_failed_gate_keeps_the_baseline_by_any_name() {
    let folder = Folder::new();
    folder.run("p bench position3 --depth 2 --runs 10 --save x");
    let saved = folder.read("x");
    let gate = "p bench --runs 10 --compare x --save ./x --fail-below";
    assert!(folder.run(&format!("{gate} 1e12")).0 == Some(1) && folder.read("x") == saved);
    assert!(folder.run(&format!("{gate} 1e-9")).0 == Some(0) && folder.read("x") != saved);
}

#[test]
fn a_stream_is_added_to_and_a_link_is_followed() {
    let (folder, engine) = (Folder::new(), mock("go-perft", "none"));
    for (script, written) in [
        ("p suite a.epd --junit /dev/stdout >> log", "</testsuites>\nsuite "),
        ("p suite a.epd --junit /dev/fd/3 3>> log", "</testsuites>"),
        ("(echo before; p suite a.epd --junit /dev/stdout) > log", "</testsuites>\nsuite "),
        (&format!("p suite a.epd {engine} --log /dev/stderr 2>> log"), "go perft"),
        (
            "mkfifo pipe; cat pipe >> log & p suite a.epd --junit pipe; wait; test -p pipe",
            "<testcase",
        ),
        ("ln -s new link; p suite a.epd --junit link; test -L link && cat new >> log", "<testcase"),
    ] {
        assert_eq!(folder.run(&format!("echo before > log; {script}")).0, Some(0), "{script}");
        let log = folder.read("log");
        assert!(log.starts_with("before\n") && log.contains(written), "{script}: {log}");
        assert!(log.matches("<?xml").count() <= 1, "{log}");
    }
}

#[test]
fn a_run_that_fails_leaves_no_green_report() {
    let folder = Folder::new();
    for (arguments, status) in
        [("a.epd --engine 'sh e.sh'", 3), ("missing", 2), ("a.epd --max-depth 0", 2)]
    {
        // In its own folder, so that the second run finds it among the suites.
        assert_eq!(folder.run("p suite all --junit all/r.xml").0, Some(0));
        let green = folder.read("all/r.xml");
        assert!(!green.contains("<error") && green.matches(" time=\"").count() == 3, "{green}");
        assert_eq!(folder.run(&format!("p suite {arguments} --junit all/r.xml")).0, Some(status));
        assert!(folder.read("all/r.xml").contains("errors=\"1\""), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_loses_no_verdict() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("bad.pgn"), "1. e5 *\n\n1. e4 *\n").unwrap();
    for (line, status) in [
        ("perft 3 --expect 1", 1),
        ("perft 3 --each-depth --expect 1", 1),
        ("perft 3 --each-depth --expect 8902", 0),
        ("connect4 perft 3 --each-depth --expect 1", 1),
        ("pgn filter bad.pgn", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        let done = command.args(line.split(' ')).current_dir(&folder.0).stdout(writer).output();
        assert_eq!(done.unwrap().status.code(), Some(status), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn what_will_not_fit_in_memory_is_refused() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("large.epd"), SUITE.repeat(500_000)).unwrap();
    for line in ["suite large.epd", "job plan 3 --from large.epd --dir job"] {
        let (status, said) = folder.run(&format!("ulimit -v 200000; p {line}"));
        assert!(status == Some(2) && said.contains("MiB are free"), "{line}: {said}");
    }
}
