//! The characters that editors, terminals and web pages add to a text.

/// With LF for every line end, and with nothing invisible.
pub fn clean(text: &str) -> String {
    text.replace(is_invisible, "").replace("\r\n", "\n").replace('\r', "\n")
}

/// NUL, the end mark of DOS, a byte-order mark, and the spaces and marks that have no width.
pub fn is_invisible(sign: char) -> bool {
    matches!(sign, '\0' | '\x1a' | '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}')
}

/// Control characters, and those that reverse the direction of the text after them.
pub fn is_control(sign: char) -> bool {
    sign.is_control() || matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
