//! The parts of an engine that a fault may lie in.

use crate::mistakes::Stage;

/// A stage, or where two pieces of code share one, either of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Generator,
    /// Code of its own that counts the moves of the last ply.
    LastPly,
    Make,
    Unmake,
    Loop,
    HashTable,
    FenReader,
    MoveReader,
    Key,
    Printer,
    Clock,
    // No count runs the code of these three, so only a trace can blame them.
    CheckFlag,
    PartialList,
    Validation,
}

impl Part {
    pub const ALL: [Part; 14] = {
        use Part::*;
        [
            Generator,
            LastPly,
            Make,
            Unmake,
            Loop,
            HashTable,
            FenReader,
            MoveReader,
            Key,
            Printer,
            Clock,
            CheckFlag,
            PartialList,
            Validation,
        ]
    };

    pub fn stage(self) -> Stage {
        match self {
            Part::Generator | Part::LastPly => Stage::Generation,
            Part::Make => Stage::Make,
            Part::Unmake => Stage::Unmake,
            Part::Loop | Part::HashTable => Stage::Count,
            Part::FenReader | Part::MoveReader => Stage::Position,
            Part::Key => Stage::Key,
            Part::Printer => Stage::Output,
            Part::Clock => Stage::Counters,
            Part::CheckFlag => Stage::Check,
            Part::PartialList => Stage::PartialList,
            Part::Validation => Stage::Validation,
        }
    }
}

/// A set of parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts(u16);

impl Parts {
    /// All that `debug` can suspect.
    pub const ALL: Parts = Parts((1 << Part::CheckFlag as u16) - 1);

    pub fn only(parts: &[Part]) -> Parts {
        parts.iter().copied().collect()
    }

    pub fn all_but(parts: &[Part]) -> Parts {
        Parts(Parts::ALL.0 & !Parts::only(parts).0)
    }

    pub fn and(self, others: Parts) -> Parts {
        Parts(self.0 & others.0)
    }

    pub fn has(self, part: Part) -> bool {
        self.has_any(&[part])
    }

    pub fn has_any(self, parts: &[Part]) -> bool {
        !self.and(Parts::only(parts)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Part> {
        Part::ALL.into_iter().filter(move |&part| self.has(part))
    }

    pub fn stages(self) -> Vec<Stage> {
        let mut stages: Vec<_> = self.iter().map(Part::stage).collect();
        stages.dedup();
        stages
    }

    /// The name in JSON of the stage, if only one is left.
    pub fn stage_id(self) -> &'static str {
        if let [stage] = self.stages()[..] { stage.id() } else { "unknown" }
    }
}

impl FromIterator<Part> for Parts {
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Parts {
        Parts(parts.into_iter().fold(0, |bits, part| bits | 1 << part as u16))
    }
}
