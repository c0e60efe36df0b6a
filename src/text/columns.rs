//! What the statistics are called where we write them.

use crate::perft::stats::Column;

/// Each column's name in JSON, on a line of its own, and in a table.
pub const COLUMNS: [(Column, &str, &str, &str); 8] = [
    (Column::Captures, "captures", "Captures", "captures"),
    (Column::EnPassant, "en_passant", "En passant", "e.p."),
    (Column::Castles, "castles", "Castles", "castles"),
    (Column::Promotions, "promotions", "Promotions", "promotions"),
    (Column::Checks, "checks", "Checks", "checks"),
    (Column::DiscoveredChecks, "discovered_checks", "Discovered checks", "discovered"),
    (Column::DoubleChecks, "double_checks", "Double checks", "double"),
    (Column::Checkmates, "checkmates", "Checkmates", "mates"),
];
