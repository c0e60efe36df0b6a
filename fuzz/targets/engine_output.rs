//! A layout is learnt from one answer of an engine, and reads another.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::Position;
use perftwise::workshop::text::output::{Layout, Line};

fuzz_target!(|text: &str| {
    let lines: Vec<_> = text.lines().map(|line| Line::parse(line, &Position::start())).collect();
    let (first, second) = lines.split_at(lines.len() / 2);
    if let Some(layout) = Layout::learn(first, 2, 400) {
        let _ = (layout.read(first), layout.read(second), layout.totals_due(3));
    }
});
