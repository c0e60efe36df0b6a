//! Why a request has no answer, in words for the reader.

use crate::drawing::Drawing;
use serde::Serialize;
use std::fmt::Display;

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Serialize)]
pub struct Refusal {
    pub message: String,
    /// A FEN before its fault, at it, and after it.
    pub marked: Option<[String; 3]>,
    /// The board, with the attack that forbids a move.
    pub drawing: Option<Box<Drawing>>,
}

impl<T: Display> From<T> for Refusal {
    fn from(error: T) -> Refusal {
        Refusal { message: error.to_string(), marked: None, drawing: None }
    }
}
