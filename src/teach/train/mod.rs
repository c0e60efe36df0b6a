//! Short drills. The generator knows each answer, and `reasons` explains it.

mod answer;
mod drills;

pub use answer::Verdict;
pub use drills::{Drill, Question};
