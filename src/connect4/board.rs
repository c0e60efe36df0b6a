//! The board as two bitboards, with make, unmake and the test for a win.
//!
//! Each column takes seven bits. The seventh is always 0, so that no line can run from the top of
//! one column into the bottom of the next:
//!
//! ```text
//!  6 13 20 27 34 41 48   always 0
//!  5 12 19 26 33 40 47
//!  4 11 18 25 32 39 46
//!  3 10 17 24 31 38 45
//!  2  9 16 23 30 37 44
//!  1  8 15 22 29 36 43
//!  0  7 14 21 28 35 42
//! ```

use std::fmt;

pub const ROWS: usize = 6;
const COLUMN_BITS: usize = ROWS + 1;
const BOTTOM_ROW: u64 = 0b0000001_0000001_0000001_0000001_0000001_0000001_0000001;
const TOP_ROW: u64 = BOTTOM_ROW << (ROWS - 1);
/// Up a column, along a row, and along the two diagonals.
const LINE_STEPS: [usize; 4] = [1, COLUMN_BITS, COLUMN_BITS - 1, COLUMN_BITS + 1];
const ALL_CELLS: u64 = BOTTOM_ROW * 0b0111111;

/// Red moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Red,
    Yellow,
}

impl Player {
    pub const ALL: [Player; 2] = [Player::Red, Player::Yellow];

    pub fn other(self) -> Player {
        Player::ALL[1 - self as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["red", "yellow"][*self as usize])
    }
}

/// A column, and so a move. It prints as 1 to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(usize);

impl Column {
    pub const ALL: [Column; 7] =
        [Column(0), Column(1), Column(2), Column(3), Column(4), Column(5), Column(6)];

    /// The bit of one cell. Row 0 is the bottom.
    pub(super) fn cell(self, row: usize) -> u64 {
        1 << (COLUMN_BITS * self.0 + row)
    }

    fn cells(self) -> u64 {
        self.cell(ROWS) - self.cell(0)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) stones: [u64; 2],
    pub turn: Player,
}

impl Board {
    pub const EMPTY: Board = Board { stones: [0, 0], turn: Player::Red };

    pub(super) fn occupied(&self) -> u64 {
        self.stones[0] | self.stones[1]
    }

    pub fn stones_played(&self) -> u32 {
        self.occupied().count_ones()
    }

    /// Row 0 is the bottom.
    pub fn stone_at(&self, column: Column, row: usize) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| self.stones[player as usize] & column.cell(row) != 0)
    }

    pub fn winner(&self) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| has_four(self.stones[player as usize]))
    }

    /// The lowest free cell of every column at once. Adding 1 at the foot of a column carries up
    /// through its stones:
    ///
    /// ```text
    /// occupied   0 0 0 0 1 1 1
    /// + bottom   0 0 0 1 0 0 0
    /// ```
    pub(super) fn open_cells(&self) -> u64 {
        (self.occupied() + BOTTOM_ROW) & ALL_CELLS
    }

    /// After a win there are none.
    fn playable_cells(&self) -> u64 {
        if self.winner().is_some() { 0 } else { self.open_cells() }
    }

    pub fn legal_columns(&self) -> impl Iterator<Item = Column> + use<> {
        let open = self.playable_cells();
        Column::ALL.into_iter().filter(move |column| open & column.cells() != 0)
    }

    /// Drops a stone into a column that is not full, and returns its cell.
    pub fn make(&mut self, column: Column) -> u64 {
        let cell = self.open_cells() & column.cells();
        self.stones[self.turn as usize] ^= cell;
        self.turn = self.turn.other();
        cell
    }

    /// Takes back the stone that [`Board::make`] put in this cell.
    pub fn unmake(&mut self, cell: u64) {
        self.turn = self.turn.other();
        self.stones[self.turn as usize] ^= cell;
    }

    #[inline]
    pub fn after(mut self, column: Column) -> Board {
        self.make(column);
        self
    }

    /// The number of ways to play `depth` moves. The last two plies are counted, not made.
    pub fn perft(&mut self, depth: u32) -> u64 {
        if depth <= 1 {
            return if depth == 0 { 1 } else { self.playable_cells().count_ones().into() };
        }
        if depth == 2 {
            // A move that does not win has as many replies as there are open columns, less one if
            // it fills its own.
            let open = self.playable_cells();
            let going_on = open & !winning_cells(self.stones[self.turn as usize]);
            return (going_on.count_ones() * open.count_ones() - (going_on & TOP_ROW).count_ones())
                .into();
        }
        let mut nodes = 0;
        for column in self.legal_columns() {
            let cell = self.make(column);
            nodes += self.perft(depth - 1);
            self.unmake(cell);
        }
        nodes
    }
}

/// Whether four stones stand in a line. Two shifts test all lines of one direction:
///
/// ```text
/// stones                       0 1 1 1 1 0 1 1
/// pairs = stones & stones >> 1 0 0 1 1 1 0 0 1
/// pairs & pairs >> 2           0 0 0 0 1 0 0 0
/// ```
pub(super) fn has_four(stones: u64) -> bool {
    let fours = |step: usize| {
        let pairs = stones & stones >> step;
        pairs & pairs >> (2 * step)
    };
    LINE_STEPS.into_iter().fold(0, |all, step| all | fours(step)) != 0
}

/// The cells that would complete a line of four. The gap may be at any of its four places:
///
/// ```text
/// x x x .    x x . x    x . x x    . x x x
/// ```
fn winning_cells(stones: u64) -> u64 {
    LINE_STEPS.into_iter().fold(0, |cells, step| {
        let (before, after) = (|count| stones << (count * step), |count| stones >> (count * step));
        cells
            | (before(2) & before(1) & (before(3) | after(1)))
            | (after(1) & after(2) & (before(1) | after(3)))
    })
}
