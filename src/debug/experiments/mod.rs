//! From a wrong answer to a finding. Every part of the engine is under suspicion at first, and each
//! experiment may learn a fact that rules some out. The stage is what is left.
//!
//! - `case` is one wrong answer under investigation, and `table` the order of the experiments.
//! - `numbers` looks at the counts as numbers, which shows a fault in the loop or in the printing.
//! - `reading` tells a misread FEN or move from the rest, and `making` a bad make from a bad unmake.
//! - `tree` is for a count that is wrong only inside a tree, and `history` for one that is wrong
//!   only after another.
//! - `catalogue` and `wrong_board` fit hypotheses, and `totals` finds wrong moves from totals alone.
//! - `vary` changes the small board, to find what the fault needs.
//! - `shown` checks the FEN and the key that an engine shows, and `person` spares a person questions.

mod case;
mod catalogue;
mod history;
mod making;
mod numbers;
mod person;
mod reading;
mod shown;
mod table;
mod totals;
mod tree;
mod vary;
mod wrong_board;
