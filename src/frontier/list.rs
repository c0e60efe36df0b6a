//! Lists of positions, at a byte or two for each.

use super::paths::{Paths, Share};
use super::store::Lease;
use super::varint;
use crate::count::PerftError;

/// The most bytes that a step can take.
const STEP_BYTES: usize = 10;

/// A list of keys, each with its paths. Neighbouring keys are close, so only the step from one to
/// the next is written. Its sign goes in the lowest bit:
///
/// ```text
/// key      1000  1003  1002
/// step     1000     3    -1
/// written  2000     6     1
/// ```
#[derive(Default)]
pub struct List {
    bytes: Vec<u8>,
    last: u64,
}

impl List {
    #[inline(always)]
    pub fn push<P: Paths>(&mut self, key: u64, paths: &[(Share, P)]) {
        let step = key.wrapping_sub(self.last) as i64;
        varint::write(((step << 1 ^ step >> 63) as u64).into(), &mut self.bytes);
        P::write(paths, &mut self.bytes);
        self.last = key;
    }

    /// Adds the entries of another list, which is not empty. `lease` holds the memory of this one.
    pub fn append(&mut self, other: &List, lease: &Lease) -> Result<(), PerftError> {
        lease.reserve(&mut self.bytes, other.bytes.len() + STEP_BYTES)?;
        // Only the first step is from 0, and has to be written anew.
        let mut bytes = other.bytes.as_slice();
        self.push::<()>(varint::read(&mut bytes) as u64 >> 1, &[]);
        self.bytes.extend_from_slice(bytes);
        self.last = other.last;
        Ok(())
    }

    /// Gives its memory back before the rest of the lease.
    pub fn release(self, lease: &Lease) {
        lease.shrink(self.bytes.capacity());
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.last = 0;
    }

    #[inline(always)]
    pub fn reader<P>(&self) -> Reader<'_, P> {
        Reader { bytes: &self.bytes, key: 0, paths: Vec::new() }
    }
}

/// Goes through a list. It is no iterator, because it lends the paths.
pub struct Reader<'a, P> {
    bytes: &'a [u8],
    key: u64,
    paths: Vec<(Share, P)>,
}

impl<P: Paths> Reader<'_, P> {
    #[inline(always)]
    pub fn next_entry(&mut self) -> Option<(u64, &[(Share, P)])> {
        if self.bytes.is_empty() {
            return None;
        }
        let written = varint::read(&mut self.bytes) as u64;
        self.key = self.key.wrapping_add(written >> 1 ^ (written & 1).wrapping_neg());
        P::read(&mut self.bytes, &mut self.paths);
        Some((self.key, &self.paths))
    }
}
