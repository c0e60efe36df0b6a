//! Whatever is pasted is read, and what is small in it is diagnosed.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::{Counter, Monitor, Settings};
use perftwise::workshop::mistakes::Evidence;
use perftwise::workshop::mistakes::clues::Clues;
use perftwise::workshop::text::evidence::{Context, Reading, Root, Truth};
use std::sync::LazyLock;

const MAX_NODES: u128 = 500;

static COUNTER: LazyLock<Counter> = LazyLock::new(|| Counter::new(Settings::default()).unwrap());
static TRUTH: LazyLock<Truth<'_>> = LazyLock::new(|| Truth::new(&COUNTER));

fuzz_target!(|text: &str| {
    let (root, truth) = (&Root::read("startpos", None).unwrap().0, &*TRUTH);
    let lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let context = Context { root, is_root_given: false, variant: None, truth };
    let reading = Reading::of(&lines, &context).merged(truth);
    let doubts = reading.doubts.iter().cloned().chain(reading.untold_failure());
    let mut named = doubts.map(|it| it.line).chain(reading.unused.iter().map(|it| it.line));
    assert!(named.all(|line| line < lines.len()));
    let mut small = reading.observations;
    small.retain(|it| truth.size(&it.root.position(), it.depth) <= MAX_NODES as f64);
    let evidence = Evidence::check(small, MAX_NODES, truth).unwrap();
    evidence.inquiry(MAX_NODES, truth, &Monitor::default()).run().unwrap();
    let _ = Clues::of(&evidence.checked, truth).unwrap().map(|it| it.all_sentences());
});
