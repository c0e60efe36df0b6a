//! The engine carries out or refuses any line, and still answers afterwards.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::{Counter, Settings, UciEngine};
use perftwise::workshop::mistakes::Mistakes;
use std::sync::{Arc, Mutex};

fuzz_target!(|text: &str| {
    let said = Arc::new(Mutex::new(String::new()));
    let last = Arc::clone(&said);
    let say = Arc::new(move |line: &str| line.clone_into(&mut last.lock().unwrap()));
    let counter = Counter::new(Settings::default()).unwrap();
    let mut engine = UciEngine::new(say, Mistakes::default(), counter, 16, 0);
    // These would rightly take long, start many threads, or open a file of the fuzzer's choosing.
    let is_heavy = |line: &str| {
        let is_deep = line.split_whitespace().any(|word| word.parse().is_ok_and(|n: u8| n > 3));
        let line = line.to_lowercase();
        (line.contains("perft") && is_deep) || line.contains("threads") || line.contains("bookfile")
    };
    for line in text.lines().filter(|line| !is_heavy(line)) {
        engine.execute(line);
        engine.execute("stop");
    }
    engine.execute("isready");
    assert_eq!(*said.lock().unwrap(), "readyok");
});
