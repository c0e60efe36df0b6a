//! A short name for each engine that tells it from the others.

use crate::engine::Profile;
use crate::engine::shell::command_line;

const MAX_LETTERS: usize = 24;

/// Its number, and its own name. If it has none or shares it, as builds of one engine do, its command.
pub fn labels(profiles: &[Profile]) -> Vec<String> {
    let text = |profile: &Profile| match &profile.name {
        Some(name) if profiles.iter().filter(|it| it.name == profile.name).count() == 1 => {
            shortened(name, 0)
        }
        _ => {
            let others = profiles.iter().map(|it| command_line(&it.spec.words));
            apart(&command_line(&profile.spec.words), others)
        }
    };
    (1..).zip(profiles).map(|(number, profile)| format!("{number}: {}", text(profile))).collect()
}

/// A long text keeps the part where it leaves the most similar of the others, or else its last
/// file name.
pub fn apart(text: &str, others: impl Iterator<Item = String>) -> String {
    let letters: Vec<_> = text.chars().collect();
    let shared = |other: String| other.chars().zip(&letters).take_while(|(a, b)| a == *b).count();
    let fork = others.filter(|it| it != text).map(shared).max().filter(|&fork| fork > 1);
    let word = letters[..fork.unwrap_or(0)].iter().rposition(|it| "/\\ ".contains(*it));
    let start =
        fork.map(|fork| word.map_or(0, |at| at + 1).max(fork.saturating_sub(MAX_LETTERS / 2)));
    let file_name = letters.iter().rposition(|it| "/\\".contains(*it)).map_or(0, |at| at + 1);
    shortened(text, start.unwrap_or(file_name))
}

fn shortened(text: &str, start: usize) -> String {
    let count = text.chars().count();
    let start = start.min(count.saturating_sub(MAX_LETTERS));
    let dots = |is_cut| if is_cut { ".." } else { "" };
    let kept: String = text.chars().skip(start).take(MAX_LETTERS).collect();
    format!("{}{kept}{}", dots(start > 0), dots(start + MAX_LETTERS < count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_commands_keep_what_tells_them_apart() {
        let labels = |commands: &[&str]| -> Vec<String> {
            commands.iter().map(|it| apart(it, commands.iter().map(|it| it.to_string()))).collect()
        };
        assert_eq!(labels(&["./old", "./new --lto"]), ["./old", "./new --lto"]);
        assert_eq!(
            labels(&["python3 /home/ann/chess/my-engine/perft.py"]),
            ["..chess/my-engine/perft.py"]
        );
        assert_eq!(
            labels(&[
                "/home/ann/builds/gcc/target/release/engine --uci",
                "/home/ann/builds/clang/target/release/engine --uci",
                "/home/ann/builds/clang/target/release/engine --uci --hash",
            ]),
            [
                "..gcc/target/release/engin..",
                "..get/release/engine --uci",
                "..ease/engine --uci --hash"
            ]
        );
    }
}
