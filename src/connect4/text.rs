//! A board as text: the columns played, or the 43 digits of the Python package connectide.

use super::board::{ROWS, has_four};
use super::{Board, Column, Player};

/// One for each cell, and one for the side to move. No game has so many moves.
const DIGITS: usize = 43;

/// The cells in the order of the digits: by rows, from the top.
fn cells() -> impl Iterator<Item = (Column, usize)> {
    (0..ROWS).rev().flat_map(|row| Column::ALL.map(|column| (column, row)))
}

impl Board {
    /// Reads either form, or says what is wrong.
    pub fn parse(text: &str) -> Result<Board, String> {
        let signs = text.chars().filter(|sign| !sign.is_whitespace() && *sign != ',');
        let digit = |sign: char| {
            sign.to_digit(10)
                .map(|digit| digit as usize)
                .ok_or(format!("`{sign}` is not a digit; write the columns played, like 4453"))
        };
        let digits = signs.map(digit).collect::<Result<Vec<_>, _>>()?;
        match digits.split_last() {
            Some((&turn, cells)) if digits.len() == DIGITS => Board::from_cells(cells, turn),
            _ => Board::from_columns(&digits),
        }
    }

    fn from_columns(columns: &[usize]) -> Result<Board, String> {
        let mut board = Board::EMPTY;
        for (&number, count) in columns.iter().zip(1..) {
            let column = *Column::ALL.get(number.wrapping_sub(1)).ok_or_else(|| {
                format!("there is no column {number}: columns go from 1 to 7, and a whole board needs {DIGITS} digits, not {}", columns.len())
            })?;
            if let Some(winner) = board.winner() {
                return Err(format!("move {count} comes after {winner} has won; leave it out"));
            } else if !board.legal_columns().any(|open| open == column) {
                return Err(format!("move {count} goes into column {column}, which is full"));
            }
            board.make(column);
        }
        Ok(board)
    }

    fn from_cells(digits: &[usize], turn: usize) -> Result<Board, String> {
        let player = |digit: usize| Player::ALL.get(digit.wrapping_sub(1)).copied();
        let turn = player(turn)
            .ok_or(format!("the last digit is the side to move, 1 or 2, not {turn}"))?;
        let mut board = Board { turn, ..Board::EMPTY };
        for ((column, row), &digit) in cells().zip(digits).filter(|cell| *cell.1 != 0) {
            let owner = player(digit)
                .ok_or(format!("a cell is 0 (empty), 1 (red) or 2 (yellow), not {digit}"))?;
            board.stones[owner as usize] |= column.cell(row);
        }
        let floats = |&(column, row): &(Column, usize)| {
            row > 0
                && board.stone_at(column, row).is_some()
                && board.stone_at(column, row - 1).is_none()
        };
        if let Some((column, row)) = cells().find(floats) {
            return Err(format!(
                "the stone in column {column}, row {} from the bottom, floats above an empty cell",
                row + 1
            ));
        }
        if board.stones.into_iter().all(has_four) {
            return Err("both players have four in a line, but the first to get one ends the game"
                .to_owned());
        }
        Ok(board)
    }

    /// The 43 digits.
    pub fn digits(&self) -> String {
        let digit =
            |player: Option<Player>| player.map_or('0', |player| ['1', '2'][player as usize]);
        cells()
            .map(|(column, row)| digit(self.stone_at(column, row)))
            .chain([digit(Some(self.turn))])
            .collect()
    }
}
