//! Cuts a line of an engine's output into words and numbers.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Word(String),
    Number(i128),
}

/// Words and whole numbers. Signs between them are dropped, and a fraction counts as a word.
pub fn tokenize(text: &str) -> Vec<Token> {
    let signs: Vec<char> = text.chars().collect();
    let at = |index: usize| signs.get(index).copied().unwrap_or('\0');
    let digits_from = |index: usize| {
        signs[index.min(signs.len())..].iter().take_while(|sign| sign.is_ascii_digit()).count()
    };
    let (mut tokens, mut index) = (Vec::new(), 0);
    while index < signs.len() {
        let start = index;
        if at(index).is_alphabetic() {
            // Signs inside a word are kept if a letter follows: e2-e4, O-O, e8=Q, nodes/s.
            while at(index).is_alphanumeric()
                || ("-=/".contains(at(index)) && at(index + 1).is_alphabetic())
            {
                index += 1;
            }
            tokens.push(Token::Word(signs[start..index].iter().collect()));
        } else if at(index).is_ascii_digit() {
            let before = signs[..start].iter().rev().find(|sign| !sign.is_whitespace());
            // Blanks group digits only where the number is clearly set off: not in "depth 2 400".
            let separators = if before.is_none_or(|sign| ":=".contains(*sign)) {
                ",.'_\u{a0}\u{202f} "
            } else {
                ",.'_\u{a0}\u{202f}"
            };
            index += digits_from(index);
            let (separator, may_group) = (at(index), index - start <= 3 && at(start) != '0');
            while may_group
                && separators.contains(separator)
                && at(index) == separator
                && digits_from(index + 1) == 3
            {
                index += 4;
            }
            let digits: String =
                signs[start..index].iter().filter(|sign| sign.is_ascii_digit()).collect();
            let is_negative =
                start > 0 && at(start - 1) == '-' && (start == 1 || " :=".contains(at(start - 2)));
            let fraction = if at(index) == '.' { digits_from(index + 1) } else { 0 };
            index += fraction + usize::from(fraction > 0);
            tokens.push(match digits.parse::<i128>() {
                Ok(value) if fraction == 0 => {
                    Token::Number(if is_negative { -value } else { value })
                }
                _ => Token::Word("#".to_owned()),
            });
        } else {
            index += 1;
        }
    }
    tokens
}
