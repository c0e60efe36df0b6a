//! The reader's counts beside ours.

use crate::refusal::Result;
use perftwise::internals::{Column, Monitor, Uci};
use perftwise::workshop::debug::{Turn, Wrong};
use perftwise::workshop::mistakes::Checked;
use perftwise::workshop::mistakes::clues::Clues;
use perftwise::workshop::text::COLUMNS;
use perftwise::workshop::text::evidence::Truth;
use perftwise::workshop::text::number::{plural, ranges};
use perftwise::workshop::text::pairing::Pair;
use serde::Serialize;

/// Past so many counts, the right ones are left out, and then the later wrong ones.
const MAX_COUNTS: usize = 24;
/// So many runs of lines are named.
const MAX_RUNS: usize = 8;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Compared {
    counts: Vec<Count>,
    is_wrong: bool,
    /// What the differences show, whatever their cause.
    clues: Vec<String>,
    /// What is not shown, or was not used.
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Count {
    position: String,
    depth: u32,
    total: Row,
    moves: Vec<Row>,
    statistics: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    yours: Option<String>,
    ours: Option<String>,
    /// `+3`, `missing`, `extra` or `twice`. Nothing, if the two agree.
    difference: Option<String>,
}

impl Row {
    fn new(name: impl ToString, yours: Option<i128>, ours: Option<i128>) -> Row {
        let difference = yours.zip(ours).map(|(yours, ours)| yours.saturating_sub(ours));
        Row {
            name: name.to_string(),
            yours: yours.map(|it| it.to_string()),
            ours: ours.map(|it| it.to_string()),
            difference: difference.filter(|&it| it != 0).map(|it| format!("{it:+}")),
        }
    }
}

impl Compared {
    pub fn new(turn: &Turn, truth: &Truth<'_>) -> Result<Compared> {
        let all = &turn.evidence.checked;
        let shown = all.iter().filter(|it| all.len() <= MAX_COUNTS || it.is_wrong());
        let counts: Vec<_> =
            shown.take(MAX_COUNTS).map(|it| Count::new(it, truth)).collect::<Result<_>>()?;
        let wrong = all.iter().filter(|it| it.is_wrong()).count();

        let mut notes = Vec::new();
        if let hidden @ 1.. = all.len() - counts.len() {
            let wrong = wrong - counts.len();
            notes.push(format!("Not shown: {}, of which {wrong} wrong.", plural(hidden, "count")));
        }
        if turn.question.is_none() && all.iter().any(|it| it.observation.is_depth_inferred) {
            notes.push("The text gives no depth, so the nearest is taken. If you counted to another, put a line like `depth 4` first.".to_owned());
        }
        let too_large = turn.evidence.too_large.iter().flat_map(|it| it.lines.clone());
        notes.extend(naming_lines("Too large to count", too_large));
        notes.extend(naming_lines("Not used", turn.left_out.iter().copied()));
        if let Some(stale) = all.iter().find_map(|it| it.observation.root.stale.as_ref()) {
            notes.push(stale.objection());
            notes.extend(
                stale.chess960.iter().map(|it| format!("If you mean Chess960, write {it}.")),
            );
        }
        let clues = Clues::of(all, truth)?.map(|it| it.all_sentences()).unwrap_or_default();
        Ok(Compared { counts, is_wrong: wrong > 0, clues, notes })
    }
}

fn naming_lines(why: &str, lines: impl Iterator<Item = usize>) -> Option<String> {
    let mut numbers: Vec<_> = lines.map(|line| line + 1).collect();
    numbers.dedup();
    let (runs, noun) = (ranges(&numbers), if numbers.len() == 1 { "line" } else { "lines" });
    let rest = if runs.len() > MAX_RUNS { " and more" } else { "" };
    let named = runs[..runs.len().min(MAX_RUNS)].join(", ");
    (!runs.is_empty()).then(|| format!("{why}: {noun} {named}{rest}."))
}

impl Count {
    fn new(checked: &Checked, truth: &Truth<'_>) -> Result<Count> {
        let it = &checked.observation;
        // Programs define some columns differently. Where the reader's way is accepted, so is the number.
        let statistic = |&(column, yours): &(Column, i128)| {
            let off = checked.off_columns.iter().find(|off| off.0 == column);
            let title = COLUMNS.iter().find(|it| it.0 == column).map_or("Nodes", |it| it.2);
            Row::new(title, Some(yours), Some(off.map_or(yours, |off| off.2 as i128)))
        };
        Ok(Count {
            position: it.root.to_string(),
            depth: it.depth,
            total: Row::new("Nodes", it.nodes(), Some(checked.expected as i128)),
            moves: if it.moves.is_empty() { Vec::new() } else { moves(checked, truth)? },
            statistics: it.statistics.iter().map(statistic).collect(),
        })
    }
}

/// A row for each move that the reader lists or should list, the wrong ones first.
fn moves(checked: &Checked, truth: &Truth<'_>) -> Result<Vec<Row>> {
    let (observation, position) = (&checked.observation, checked.observation.root.position());
    let wrong = |&Pair { mv, yours, theirs, .. }: &Pair| {
        let kind = match (yours, theirs) {
            (None, _) => Some(Wrong::Missing),
            (_, None) if mv.find(&position).is_some() => Some(Wrong::Twice),
            (_, None) => Some(Wrong::Extra),
            _ => None,
        };
        let row = Row::new(mv, yours, theirs);
        Row { difference: kind.map(|it| it.title().to_owned()).or(row.difference.clone()), ..row }
    };
    let is_right = |mv: Uci| {
        let is_off = checked.off_moves.iter().any(|off| off.mv == mv && off.theirs.is_some());
        let line = observation.moves.get(observation.place_of(mv));
        !is_off && line.is_some_and(|it| it.0.promotion.is_none() || it.0.promotion == mv.promotion)
    };
    let ours = truth.counter.divide(&position, observation.depth, &Monitor::default())?;
    let right = ours.into_iter().filter(|it| is_right(it.0));
    let right = right.map(|(mv, nodes)| Row::new(mv, Some(nodes as i128), Some(nodes as i128)));
    Ok(checked.off_moves.iter().map(wrong).chain(right).collect())
}
