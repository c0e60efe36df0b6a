//! What a reader has to say about one line of a file.

#[derive(Debug)]
pub struct LineMessage {
    pub line: usize,
    pub message: String,
}

impl LineMessage {
    /// A message may quote from the line, which may be long. It then loses its middle.
    pub fn new(line: usize, message: impl ToString) -> LineMessage {
        const KEPT_AT_EACH_END: usize = 100;
        let mut message = message.to_string();
        if message.len() > 3 * KEPT_AT_EACH_END {
            let start = message.floor_char_boundary(KEPT_AT_EACH_END);
            let end = message.floor_char_boundary(message.len() - KEPT_AT_EACH_END);
            message.replace_range(start..end, "...");
        }
        LineMessage { line, message }
    }
}
