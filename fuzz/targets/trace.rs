//! Any log is read, and whatever is found in it can be put into words.
//!
//! Random bytes seldom make a right line. So the input is also taken as edits to a real trace.
#![no_main]

use libfuzzer_sys::fuzz_target;
use perftwise::internals::Board;
use perftwise::workshop::mistakes::Mistakes;
use perftwise::workshop::trace::model::Model;
use perftwise::workshop::trace::{Ending, Reader};
use perftwise::{Position, Variant};
use std::sync::LazyLock;

static LINES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut lines = Vec::new();
    let trees =
        [("r3k3/1P6/8/3pP3/8/7p/7P/4K2R w Kq d6 0 1", 1), ("7k/8/8/8/1p6/8/P7/K7 w - - 0 1", 2)];
    for (fen, depth) in trees {
        let print = &mut |line| {
            lines.push(line);
            true
        };
        let root = Board::from(&Position::from_fen(fen).unwrap());
        Model { mistakes: &Mistakes::NONE, variant: Variant::Standard, print }.trace(&root, depth);
    }
    lines
});

fn check(text: &[u8]) {
    let (mut reader, mut lines) = (Reader::default(), text.split(|&byte| byte == b'\n'));
    let rest = lines.next_back().unwrap_or_default();
    lines.for_each(|line| reader.read(line));
    reader.read_rest(rest);
    for finding in reader.finish(Ending::Unknown).iter().flat_map(|it| &it.findings) {
        assert!(
            finding.times() > 0
                && !finding.stages().is_empty()
                && !finding.explanation().is_empty()
        );
        let _ = (finding.headline(""), finding.conditions(), finding.evidence(), finding.test());
        let _ = (finding.rule(), finding.suite_line(), finding.other_board());
    }
}

fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    let mut lines: Vec<Vec<u8>> = LINES.iter().map(|it| it.clone().into_bytes()).collect();
    for &[edit, line, place, byte] in bytes.as_chunks().0.iter().take(16) {
        let (at, other) = (usize::from(line) % lines.len(), usize::from(place) % lines.len());
        let column = usize::from(place) % lines[at].len();
        match edit % 8 {
            0 => drop(lines.remove(at)),
            1 => lines.insert(at, lines[other].clone()),
            2 => lines.swap(at, other),
            3 => lines[at]
                .extend([&b" captures="[..], b" quiets=e1g1", b" accepted=b7a8,e5d6"][other % 3]),
            4 => lines[at].truncate(column + 1),
            _ => lines[at][column] = byte,
        }
    }
    check(&lines.join(&b'\n'));
});
