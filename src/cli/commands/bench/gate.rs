//! What a comparison says on stderr, and the exit status of `--fail-below`.

use crate::bench::compare::{Baseline, Caveat, Compared, Gate, Verdict};
use crate::bench::record::Record;
use crate::cli::console::Console;
use crate::cli::failure::Status;
use crate::text::number::plural;

pub fn warn_of_baseline(rows: &[Compared<'_>], record: &Record, saved: &Record, console: &Console) {
    if (&saved.cpu, saved.cores) != (&record.cpu, record.cores) {
        let (cpu, cores) = (&saved.cpu, plural(saved.cores, "core"));
        console.warn(format!("the saved results come from another machine: {cpu}, {cores}"));
    }
    let was_warm = |it: &&Compared<'_>| {
        it.against_saved.is_some_and(|it| it.caveat == Some(Caveat::WarmTable))
    };
    for Compared { row, .. } in rows.iter().filter(was_warm) {
        console.warn(format!(
            "{} has a hash table, and an older perftwise may have saved its rate with that table warm; \
             save a new baseline",
            row.name
        ));
    }
}

pub fn tell_verdict(gate: Gate, rows: &[Compared<'_>], console: &Console) {
    let (verdicts, least) = (gate.judge(rows), gate.percent);
    if verdicts.is_empty() {
        console.set_status(Status::BadInput);
        console.error("the saved results have no row to compare with, which is not a pass");
    }
    let (baseline, advice) = match gate.baseline {
        Baseline::Saved => {
            ("the saved rate", "Use a quiet machine or more --runs, also for the baseline.")
        }
        Baseline::FirstEngine => ("the first engine's rate", "Use a quiet machine or more --runs."),
    };
    for (row, change, verdict) in verdicts {
        let (name, [low, high]) = (&row.name, change.interval().map(|ratio| 100.0 * ratio));
        let rate = format!(
            "{name} runs at {:.1}% of {baseline} ({low:.1}% to {high:.1}%)",
            100.0 * change.ratio
        );
        match verdict {
            Verdict::Passed => {}
            Verdict::BarelyPassed => console.note(format!("{rate}, which barely passes {least}%")),
            Verdict::InDoubt => {
                console.set_status(Status::BadInput);
                console.error(format!(
                    "{rate}\n  After {} runs, noise hides whether that is below {least}%, which is not a pass.\n  {advice}",
                    row.samples.len()
                ));
            }
            Verdict::Failed => {
                console.set_status(Status::CheckFailed);
                console.error(format!("{rate}, which is below {least}%"));
            }
            Verdict::FalseBaseline => {
                console.set_status(Status::BadInput);
                console.error(format!(
                    "{name} has no true saved rate to compare with, which is not a pass"
                ));
            }
        }
    }
}
