//! A layout is learnt from one answer of an engine, and reads another.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::Position;
use perftwise::workshop::text::output::{Layout, Line, Shown};

fuzz_target!(|text: &str| {
    let lines: Vec<_> = text.lines().map(|line| Line::parse(line, &Position::start())).collect();
    let (first, second) = lines.split_at(lines.len() / 2);
    let ours: Vec<_> = Position::start().legal_moves().iter().map(|&mv| (mv.into(), 20)).collect();
    let _ = Shown::read(&text.lines().map(str::to_owned).collect::<Vec<_>>());
    if let Some(layout) = Layout::learn(first, 2, &ours) {
        let _ = (layout.read(first), layout.read(second), layout.totals_due(3));
    }
});
