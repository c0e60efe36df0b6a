//! What the results of all commands share as JSON.

use crate::chess::{Position, Variant};
use serde::{Serialize, Serializer};

pub use crate::files::json::AsText;

pub fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// An object whose names are data, in this order.
#[derive(Clone)]
pub struct Object<V>(pub Vec<(String, V)>);

impl<V: Serialize> Serialize for Object<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Clone, Serialize)]
pub struct Fen {
    pub fen: String,
    chess960: bool,
}

impl Fen {
    pub fn of(position: &Position) -> Fen {
        Fen { fen: position.to_string(), chess960: position.variant() == Variant::Chess960 }
    }
}

/// A result as the one object that `--json` prints.
pub fn document(result: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Document<T> {
        format: u32,
        #[serde(flatten)]
        result: T,
    }
    let json = serde_json::to_string(&Document { format: 1, result });
    in_ascii(&json.expect("a result is an object, with strings for names"))
}

/// JSON escapes the ASCII control characters only. Terminals obey some others too.
fn in_ascii(json: &str) -> String {
    let mut text = String::new();
    for sign in json.chars() {
        if (' '..='~').contains(&sign) {
            text.push(sign);
        } else {
            text.extend(sign.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    text
}
