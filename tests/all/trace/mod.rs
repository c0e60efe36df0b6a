//! `trace`: sound engines pass whatever their conventions, and each bug gets its stage.

mod asking;
mod engines;
mod judging;
mod reading;
mod tracer;

use crate::common::run_with_input;
use perftwise::workshop::mistakes::Stage;
use perftwise::workshop::trace::{Ending, Finding, Reader, Summary, TraceError};
use serde_json::Value;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/// Every special move, and castling and en passant that give check.
const SPECIAL: &str = "r4k2/1P6/8/3pP3/1p4n1/2B5/P7/R3K2R w KQ d6 0 9";

fn read(text: &str) -> Result<Summary, TraceError> {
    let (mut reader, (lines, rest)) =
        (Reader::default(), text.rsplit_once('\n').unwrap_or(("", text)));
    lines.split('\n').for_each(|line| reader.read(line.as_bytes()));
    reader.read_rest(rest.as_bytes());
    reader.finish(Ending::Unknown)
}

/// The stages and the words of each finding.
fn findings(text: &str) -> Vec<(Vec<Stage>, String)> {
    let summary = read(text).unwrap();
    assert!(summary.unreadable.0.is_empty(), "{:?}", summary.unreadable);
    let words = |it: &Finding| [it.explanation(), it.conditions()].concat().join(" ");
    summary.findings.iter().map(|it| (it.stages(), words(it))).collect()
}

fn verdict(text: &str, status: i32) -> Value {
    let run = run_with_input("trace --json", text);
    assert_eq!(run.status, status, "{run:?}");
    serde_json::from_str(&run.out).unwrap()
}
