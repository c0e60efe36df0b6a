//! A whole log in words, apart from its findings.

use crate::text::number::{grouped, plural};
use crate::trace::{Summary, Unchecked};

/// Sentences that tell how to get further, which each face of the product has its own of.
pub struct Ways<'a> {
    pub to_more_positions: &'a str,
    pub to_check_roots: &'a str,
}

impl Summary {
    /// For a log without a finding. The words after "No fault found".
    pub fn clearance(&self) -> String {
        let is_cut = self.unchecked.contains(&Unchecked::End);
        format!(" in {}{}.", self.extent(), if is_cut { ", but the log breaks off" } else { "" })
    }

    fn extent(&self) -> String {
        let nodes = if self.nodes == 1 { "node" } else { "nodes" };
        format!("{} {nodes} of {}", grouped(self.nodes.into()), plural(self.trees as usize, "tree"))
    }

    /// What was not checked, and what to add.
    pub fn gaps(&self, ways: &Ways<'_>) -> Vec<String> {
        let moves: Vec<_> = self.unchecked.iter().filter_map(|&it| missing_move(it)).collect();
        let moves = moves.split_last().map(|(last, others)| match others {
            [] if *last == "null move" => "No null move was made. Trace a search for that.".into(),
            [] => format!("No {last} was made. {}", ways.to_more_positions),
            _ => {
                let others = others.join(", no ");
                format!("No {others} and no {last} was made. {}", ways.to_more_positions)
            }
        });
        let others = self.unchecked.iter().filter_map(|&gap| match gap {
            Unchecked::End => Some(format!("The rest of the last tree. {}.", self.ending()?)),
            Unchecked::Root => Some(format!("{} {}", on_gap(gap)?, ways.to_check_roots)),
            gap => on_gap(gap).map(str::to_owned),
        });
        moves.into_iter().chain(others).collect()
    }

    /// Where the log breaks off, if it does.
    pub fn ending(&self) -> Option<String> {
        let (route, line) = self.last_node.as_ref()?;
        Some(format!("The trace breaks off after the node of line {line}, which is {route}"))
    }

    /// What is left after the first finding.
    pub fn outlook(&self) -> Vec<String> {
        let all = match self.findings.len() {
            0 => None,
            1 if self.unexplained > 0 => None,
            1 if self.skipped > 0 => {
                Some("Nothing below it was judged, so run again after a fix.".to_owned())
            }
            1 => Some(format!("No other fault showed in {}.", self.extent())),
            count => Some(format!("That makes {count} faults. Mend this one first.")),
        };
        let open = (self.unexplained > 0).then(|| {
            let lines = plural(self.unexplained as usize, "other wrong line");
            format!("{lines} may have the same cause, or another. Run again after a fix.")
        });
        all.into_iter().chain(open).collect()
    }

    /// The fields that were passed over.
    pub fn on_unknown_fields(&self) -> Vec<String> {
        let warning = |(line, name): &(u64, String)| {
            format!("line {line}: `{name}=` is no field of a trace, so it is passed over")
        };
        self.unknown_fields.iter().map(warning).collect()
    }

    /// The lines that could not be read. A log with any of them does not pass.
    pub fn on_unreadable_lines(&self) -> Vec<String> {
        let (named, count) = &self.unreadable;
        let others = *count as usize - named.len();
        let others =
            (others > 0).then(|| format!("{} cannot be read either", plural(others, "more line")));
        named.iter().map(|it| format!("line {}: {}", it.line, it.message)).chain(others).collect()
    }
}

fn missing_move(gap: Unchecked) -> Option<&'static str> {
    Some(match gap {
        Unchecked::Capture => "capture",
        Unchecked::Promotion => "promotion",
        Unchecked::Castling => "castling",
        Unchecked::EnPassant => "en-passant capture",
        Unchecked::NullMove => "null move",
        _ => return None,
    })
}

fn on_gap(gap: Unchecked) -> Option<&'static str> {
    Some(match gap {
        Unchecked::Positions => {
            "Any position that needs a FEN. Let perft count from the FEN that was set."
        }
        Unchecked::Lists => "Whether a move is missing. In perft, add `depth=N` to the root.",
        Unchecked::LastPly => {
            "The moves of the last ply. Make and print them, and do not only count them."
        }
        Unchecked::Root => "Whether a root is the FEN that was given.",
        Unchecked::Undo => "The position after unmake. Print `trace PLY undo FEN` there.",
        Unchecked::Counters => "The move counters. End each FEN with them.",
        Unchecked::Key => "The hash key. Add `key=HEX`.",
        Unchecked::Transpositions => "Whether a position keeps its key, as few came up twice.",
        Unchecked::Check => "The check flag. Add `check=0` or `check=1`.",
        Unchecked::PartialList => {
            "Partial lists. Add `captures=`, `tactical=`, `quiets=` or `checks=`."
        }
        Unchecked::Validation => "The test for a hash move. Add `accepted=`.",
        _ => return None,
    })
}
