//! Opening books in the Polyglot format: entries of 16 bytes, big-endian, sorted by key.
//!
//! ```text
//! bytes  0..8 key   8..10 move   10..12 weight   12..16 unused
//! ```

mod build;
mod key;
mod randoms;

pub use build::Builder;

use crate::chess::random::Random;
use crate::chess::{Move, Position};
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

const ENTRY_BYTES: usize = 16;
/// The largest books in use are some 200 MB.
const MAX_BYTES: u64 = 1 << 30;

type Entry = [u8; ENTRY_BYTES];

pub struct Book(Vec<u8>);

impl Book {
    pub fn open(path: &Path) -> Result<Book, String> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| match file.metadata()?.len() {
            ..=MAX_BYTES => {
                file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map(|length| length as u64)
            }
            length => Ok(length),
        });
        let book = match read {
            Err(error) => Err(error.to_string()),
            Ok(..=MAX_BYTES) => Book::new(bytes).map_err(str::to_owned),
            Ok(_) => Err(format!("it is larger than the limit of {} GiB", MAX_BYTES >> 30)),
        };
        book.map_err(|cause| format!("cannot read the book {}: {cause}", path.display()))
    }

    /// Keys that are out of order are put in order, as some books in wide use have a few.
    pub fn new(mut bytes: Vec<u8>) -> Result<Book, &'static str> {
        if !bytes.len().is_multiple_of(ENTRY_BYTES) {
            return Err(
                "it is cut short or not a Polyglot book, whose size is a multiple of 16 bytes",
            );
        }
        if !bytes.as_chunks().0.is_sorted_by_key(key_of) {
            if !Book::holds_moves(&bytes) {
                return Err("it is damaged or not a Polyglot book: its entries hold no moves");
            }
            bytes.as_chunks_mut().0.sort_by_cached_key(key_of);
        }
        Ok(Book(bytes))
    }

    /// Whether nine in ten entries have a move that some piece could make. In other bytes that is
    /// rare, as the format has no mark of its own. Entries with the key 0 are a header.
    pub fn holds_moves(bytes: &[u8]) -> bool {
        let (entries, rest) = bytes.as_chunks();
        let entries = || entries.iter().filter(|entry| key_of(entry) != 0);
        let moves = entries()
            .filter(|entry| key::is_move(u16::from_be_bytes([entry[8], entry[9]])))
            .count();
        rest.is_empty() && moves > 0 && 10 * moves >= 9 * entries().count()
    }

    /// A few lines of the main openings.
    pub fn built_in() -> &'static Book {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            let mut builder = Builder::default();
            for line in include_str!("openings.txt").lines().filter(|line| !line.starts_with('#')) {
                let mut position = Position::start();
                for text in line.split_whitespace() {
                    let mv = position.parse_san(text).expect("a legal move");
                    builder.add(&position, mv, 1);
                    position.make(mv);
                }
            }
            builder.finish()
        });
        &BOOK
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn entries(&self) -> &[Entry] {
        self.0.as_chunks().0
    }

    /// The book's moves with their weights, the heaviest first. An entry that is no legal move
    /// belongs to another position with the same key, and is left out.
    pub fn moves(&self, position: &Position) -> Vec<(Move, u16)> {
        let (wanted, legal) = (key::key(position), position.legal_moves());
        let from_first =
            &self.entries()[self.entries().partition_point(|entry| key_of(entry) < wanted)..];
        let decode = |entry: &Entry| {
            let [code, weight] = [8, 10].map(|at| u16::from_be_bytes([entry[at], entry[at + 1]]));
            Some((*legal.iter().find(|&&mv| key::code(mv) == code)?, weight))
        };
        let mut moves: Vec<_> = from_first
            .iter()
            .take_while(|entry| key_of(entry) == wanted)
            .filter_map(decode)
            .collect();
        moves.sort_by_cached_key(|&(_, weight)| u64::from(u16::MAX - weight));
        moves
    }

    /// A move, with a chance in proportion to its weight.
    pub fn pick(&self, position: &Position, random: &mut Random) -> Option<Move> {
        let moves = self.moves(position);
        let ticket = random.below(moves.iter().map(|&(_, weight)| usize::from(weight)).sum());
        moves
            .into_iter()
            .flat_map(|(mv, weight)| std::iter::repeat_n(mv, weight.into()))
            .nth(ticket)
    }
}

fn key_of(entry: &Entry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}
