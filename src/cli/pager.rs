//! Shows a long page one screen at a time, if a person is reading.

use super::console::Console;
use super::failure::Result;
use super::style::Styled;
use ::console::{Key, Term};
use std::io::{self, IsTerminal};

/// Prints the parts with an empty line between them. No screen ends inside a part that fits on one.
pub fn show(parts: Vec<Styled>, console: &Console) -> Result {
    let Some(rows) = rows(console) else { return console.print(Styled::join(parts, "\n\n")) };
    let mut used = 0;
    for part in parts {
        let lines = part.split('\n');
        if used > 0 && (used + 1 + lines.len() <= rows || (lines.len() > rows && used + 4 < rows)) {
            console.print("")?;
            used += 1;
        } else if used > 0 {
            used = rows;
        }
        for (index, line) in lines.into_iter().enumerate() {
            if used == rows {
                if !pause("-- any key for more, q to stop --") {
                    return Ok(());
                }
                used = 0;
                (index == 0).then(|| console.print("")).transpose()?;
            }
            console.print(line)?;
            used += 1;
        }
    }
    Ok(())
}

/// How many rows of the screen are free, if there is a screen and a keyboard.
fn rows(console: &Console) -> Option<usize> {
    let is_read = io::stdin().is_terminal() && io::stderr().is_terminal() && !console.options.json;
    let (rows, _) =
        Term::stdout().size_checked().filter(|_| is_read && io::stdout().is_terminal())?;
    Some(usize::from(rows).max(2) - 1)
}

/// Waits for a key, and returns whether the reader wants to go on.
pub fn pause(prompt: &str) -> bool {
    let terminal = Term::stderr();
    if !io::stdin().is_terminal() || !terminal.is_term() {
        return true;
    }
    let key = terminal.write_str(prompt).and_then(|()| terminal.read_key());
    let _ = terminal.clear_line();
    key.is_ok_and(|key| !matches!(key, Key::Char('q' | 'Q' | '\u{4}') | Key::Escape))
}
