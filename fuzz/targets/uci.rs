//! The engine carries out or refuses any line, and answers each `go` once.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::{Counter, Settings, UciEngine};
use perftwise::workshop::mistakes::Mistakes;
use std::sync::{Arc, Mutex};

fuzz_target!(|text: &str| {
    let said = Arc::new(Mutex::new(Vec::new()));
    let record = Arc::clone(&said);
    let say =
        Arc::new(move |text: &str| record.lock().unwrap().extend(text.lines().map(str::to_owned)));
    let counter = Counter::new(Settings::default()).unwrap();
    // These would rightly take long, start many threads, or open a file of the fuzzer's choosing.
    let is_heavy = |line: &str| {
        let is_deep = line.split_whitespace().any(|word| word.parse().is_ok_and(|n: u8| n > 3));
        let line = line.to_lowercase();
        (line.contains("perft") && is_deep) || line.contains("threads") || line.contains("bookfile")
    };
    let lines: Vec<_> = text.lines().filter(|it| !is_heavy(it) && !it.contains("quit")).collect();
    let least = lines.iter().filter(|line| line.starts_with("go ")).count();
    let most = lines.iter().filter(|line| line.contains("go")).count();
    let script: Vec<_> = lines.into_iter().chain(["isready", "stop"]).map(str::to_owned).collect();
    UciEngine::new(say, Mistakes::default(), counter, 16, 0).run(script.into_iter()).unwrap();

    let said = said.lock().unwrap();
    let is_answer =
        |line: &&String| line.starts_with("bestmove") || line.starts_with("Nodes searched");
    assert!((least..=most).contains(&said.iter().filter(is_answer).count()));
    assert!(said.iter().any(|line| line == "readyok"));
});
