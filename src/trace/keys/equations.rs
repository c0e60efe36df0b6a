//! Equations in XOR, solved by Gaussian elimination as they come.
//!
//! ```text
//! a ^ b     = 5
//!     b ^ c = 3
//! a     ^ c = 6     follows from the other two, as 5 ^ 3 = 6. Any other value would conflict.
//! ```

/// There are 768 terms for the pieces. The rest is room for the rights and the en-passant squares.
pub const MAX_UNKNOWNS: usize = 1024;

/// A set of unknowns, and the value of their XOR.
#[derive(Clone, Copy, Default)]
struct Row {
    unknowns: [u64; MAX_UNKNOWNS / 64],
    value: u64,
}

impl Row {
    fn add(&mut self, other: &Row) {
        self.unknowns.iter_mut().zip(other.unknowns).for_each(|(ours, theirs)| *ours ^= theirs);
        self.value ^= other.value;
    }
}

/// How well some equations fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fit {
    /// How many contradict those before them,
    pub conflicts: usize,
    /// and how many follow from them.
    pub confirmed: usize,
}

/// Each row is the only one that has its pivot, so a new equation takes one step for each unknown.
pub struct Equations {
    rows: Vec<Row>,
    row_of_pivot: Vec<Option<usize>>,
    pub fit: Fit,
}

impl Equations {
    pub fn new() -> Equations {
        Equations { rows: Vec::new(), row_of_pivot: vec![None; MAX_UNKNOWNS], fit: Fit::default() }
    }

    /// Whether an equation contradicts these.
    pub fn contradict(&self, unknowns: impl Iterator<Item = usize>, value: u64) -> bool {
        let row = self.reduce(unknowns, value);
        row.unknowns.iter().all(|&word| word == 0) && row.value != 0
    }

    /// What is left of an equation once all that is known is taken out of it.
    fn reduce(&self, unknowns: impl Iterator<Item = usize>, value: u64) -> Row {
        let mut row = Row { value, ..Row::default() };
        for unknown in unknowns {
            row.unknowns[unknown / 64] ^= 1 << (unknown % 64);
            if let Some(known) = self.row_of_pivot[unknown] {
                row.add(&self.rows[known]);
            }
        }
        row
    }

    pub fn add(&mut self, unknowns: impl Iterator<Item = usize>, value: u64) {
        let row = self.reduce(unknowns, value);
        match row.unknowns.iter().position(|&word| word != 0) {
            None if row.value == 0 => self.fit.confirmed += 1,
            None => self.fit.conflicts += 1,
            Some(word) => {
                let bit = row.unknowns[word].trailing_zeros() as usize;
                let holders = self.rows.iter_mut().filter(|it| it.unknowns[word] >> bit & 1 != 0);
                holders.for_each(|it| it.add(&row));
                self.row_of_pivot[64 * word + bit] = Some(self.rows.len());
                self.rows.push(row);
            }
        }
    }
}
