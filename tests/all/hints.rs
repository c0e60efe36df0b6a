//! The help, and the commands that we suggest.

use crate::common::{file, quoted, run};
use crate::sweep;
use perftwise::internals::Random;

const KINGS: &str = "4k3/8/8/8/8/8/8/4K3 w - -";

fn suggested(typed: &str) -> Option<String> {
    let error = run(typed).err;
    Some(error.split_once("Did you mean this?\n  perftwise ")?.1.trim_end().to_owned())
}

#[test]
fn a_typical_typo_gets_the_right_command() {
    let (_folder, games) = file("games.pgn", "1. e4 *");
    for (typed, meant) in [
        ("6".to_owned(), "perft 6".to_owned()),
        ("kiwipete 4 --divide".into(), "perft 4 kiwipete --divide".into()),
        ("perft kiwipete".into(), "perft 5 kiwipete".into()),
        ("perft --depth 3".into(), "perft 3".into()),
        ("perft 4 --depth 2".into(), "perft 2".into()),
        ("perft 4 --divide 2".into(), "perft 4 --divide".into()),
        ("divide 3".into(), "perft 3 --divide".into()),
        (format!("perft '{KINGS}' 3"), format!("perft 3 \"{KINGS}\"")),
        (format!("perft {KINGS} 0 1 3"), format!("perft 3 {KINGS} 0 1")),
        (format!("perft {KINGS} 0 1"), format!("perft 5 {KINGS} 0 1")),
        ("diagnose kiwipete 2 2038".into(), "diagnose 2 2038 kiwipete".into()),
        ("job plan kiwipete 9 --dir d".into(), "job plan 9 kiwipete --dir d".into()),
        ("search kiwipete 8".into(), "search kiwipete --depth 8".into()),
        ("moves e4 e5".into(), "moves --moves \"e4 e5\"".into()),
        ("explain moves g1".into(), "explain moves --square g1".into()),
    ] {
        assert_eq!(suggested(&typed), Some(meant), "{typed}");
    }
    assert!(suggested(&games).unwrap().starts_with("pgn positions "));
    for (typed, meant) in [("kiwipte", "`kiwipete`?"), ("pos4", "`position4`?")] {
        assert!(run(&format!("perft 3 {typed}")).err.trim_end().ends_with(meant), "{typed}");
    }
}

#[test]
fn what_is_suggested_for_words_in_any_order_runs() {
    let commands =
        ["perft", "perft", "go perft", "divide", "", "moves", "fen", "explain moves", "diagnose"];
    let words =
        ["1", "2", "2", "kiwipete", "e4", "g1", "--depth 1", "--divide", "--fen", &quoted(KINGS)];
    let (mut random, mut hints) = (Random::new(29), 0);
    for _ in 0..sweep::cases(600) {
        let rest: Vec<_> = (0..=random.below(3)).map(|_| *random.pick(&words).unwrap()).collect();
        let typed = format!("{} {}", random.pick(&commands).unwrap(), rest.join(" "));
        if let Some(meant) = suggested(&typed) {
            let run = run(&meant);
            assert!(run.status != 2, "{typed}, then {meant}: {run:?}");
            hints += 1;
        }
    }
    assert!(hints > sweep::cases(100), "{hints}");
}

#[test]
fn the_first_help_fits_one_screen_and_starts_with_the_main_commands() {
    let help = run("--help").out;
    assert!(help.lines().count() <= 22 && help.lines().all(|line| line.len() <= 80), "{help}");
    assert_eq!(commands_in(&help)[..3], ["perft", "suite", "debug"]);
    assert_eq!([run("-h").out, run("help").out], [help.clone(), help]);
}

#[test]
fn tables_of_statistics_fit_80_columns() {
    let out = run("perft 5 kiwipete --stats --each-depth --divide").out;
    assert!(out.lines().all(|line| line.len() <= 80), "{out}");
    // The wiki's captures and mates at depth 5.
    assert!(out.contains(" 35043416 ") && out.contains(" 30171"), "{out}");
}

/// The commands that a page of help lists.
fn commands_in(help: &str) -> Vec<&str> {
    let (listed, extras) = match help.split_once("Extras\n") {
        Some((uses, extras)) => (uses, extras.lines().next().unwrap()),
        None => {
            (help.split_once("Commands:\n").map_or("", |it| it.1).split("\n\n").next().unwrap(), "")
        }
    };
    let lines = listed.lines().filter(|line| line.starts_with("  ") && !line.starts_with("   "));
    let names = lines.filter_map(|line| line.split_whitespace().next());
    names.chain(extras.split_whitespace()).filter(|&name| name != "help").collect()
}

/// The commands that each page of help shows.
fn examples() -> Vec<String> {
    let (mut commands, mut examples) = (vec![String::new()], Vec::new());
    while let Some(command) = commands.pop() {
        let help = run(&format!("{command} --help")).out;
        let lines = help.split_once("Example").map_or("", |it| it.1).split("\n\n").next().unwrap();
        assert!(command.is_empty() || lines.contains(&format!("perftwise{command}")), "{command}");
        // A line that the help has had to break cannot be copied.
        assert!(lines.lines().skip(1).all(|line| line.contains("perftwise ")), "{lines}");
        examples.extend(lines.lines().skip(1).map(|line| line.trim().to_owned()));
        commands.extend(commands_in(&help).iter().map(|name| format!("{command} {name}")));
    }
    examples
}

#[test]
fn every_command_has_an_example() {
    assert!(examples().len() > 70);
}

/// Each gets the files and engines that it names. One that is still at work after a while has
/// accepted its arguments, and is stopped.
#[cfg(unix)]
#[test]
fn every_command_of_the_help_and_of_a_message_runs() {
    use crate::common::{BINARY, mock_command};
    use rustix::process::{Pid, Signal, kill_process_group};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let mut commands = examples();
    for (_, code) in crate::layers::sources(Path::new("src")) {
        let quoted = code.split("`perftwise ").skip(1).filter_map(|it| it.split('`').next());
        commands.extend(quoted.map(|it| format!("perftwise {it}")));
    }
    let engine = mock_command("go-perft", "none");
    let (lister, template) = (mock_command("list", "none"), mock_command("script", "none"));
    let files = format!(
        r#"script() {{ printf '#!/bin/sh\nexec %s "$@"\n' "$2" > $1; chmod +x $1; }}
        for name in my-engine old new gen.py ann.py ben; do script $name "{engine}"; done
        script moves "{lister}"; script perft.py "{template}"; script my-perft "echo depth 2: 400 #"
        script sbatch "sh -c 'cat > /dev/null; echo 41'"
        echo '1. e4 c5 1-0' > games.pgn; echo startpos > fens.txt; echo 'startpos ;D1 20' > perftsuite.epd
        printf '[WhiteElo "2700"]\n[BlackElo "2700"]\n\n1. d4 1-0\n' >> games.pgn
        perftwise book build games.pgn --output book.bin -q; perftwise job plan 3 --dir deep --units 4 -q
        printf 'position startpos\ngo perft 1\n' | PERFTWISE_TRACE=1 perftwise uci > search.log
        cp perftsuite.epd my-positions.epd
        for name in before monday friday; do cp {} $name.json; done"#,
        quoted(
            Path::new("tests/samples/bench-format-1.json")
                .canonicalize()
                .unwrap()
                .to_str()
                .unwrap()
        )
    );
    let (model, _) = file("files.sh", files);
    let shell = |folder: &Path, script: &str| {
        let path = format!(".:{}:/usr/bin:/bin", Path::new(BINARY).parent().unwrap().display());
        let mut command = Command::new("bash");
        command.args(["-c", script]).current_dir(folder).env("PATH", path).process_group(0);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    assert!(shell(model.path(), "set -e; . files.sh").wait().unwrap().success());
    for command in sweep::some(&commands, 6) {
        let folder = tempfile::tempdir().unwrap();
        let before = match command {
            _ if command.contains("job plan") => "rm -r deep",
            _ if command.contains("trace --engine") => {
                "printf '#!/bin/sh\\nperftwise uci' > my-engine"
            }
            _ if command.contains("trace") => "echo cat search.log > my-engine; exec < search.log",
            _ if command.contains("starter") => "rm perft.py",
            _ if command.ends_with("debug --paste") => "exec <<< 'Nodes searched: 97862'",
            _ if command.contains("diagnose --paste") => "exec <<< 'depth 1: 22'",
            _ => ":",
        };
        let script =
            format!("cp -r {}/* .; {before}; {command}", quoted(model.path().to_str().unwrap()));
        let mut child = shell(folder.path(), &script);
        let has_ended = |_| {
            std::thread::sleep(Duration::from_millis(10));
            child.try_wait().unwrap().is_some()
        };
        if !(0..if sweep::is_whole() { 60 } else { 15 }).any(has_ended) {
            kill_process_group(Pid::from_child(&child), Signal::KILL).unwrap();
        }
        let ended = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(matches!(ended.status.code(), None | Some(0 | 1)), "{command}: {said}");
    }
}
