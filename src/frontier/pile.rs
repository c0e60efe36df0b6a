//! Lists of positions, at a byte or two for each.

use super::paths::Paths;
use super::store::{Lease, Store};
use super::varint;
use crate::count::PerftError;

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
    pub fn push(&mut self, key: u64, paths: impl Paths) {
        let step = key.wrapping_sub(self.last) as i64;
        varint::write(((step << 1 ^ step >> 63) as u64).into(), &mut self.bytes);
        paths.write(&mut self.bytes);
        self.last = key;
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.last = 0;
    }

    #[inline(always)]
    pub fn entries<P: Paths>(&self) -> impl Iterator<Item = (u64, P)> {
        entries(&self.bytes, 0)
    }
}

/// The entries in some bytes, whose first step is from `key`.
#[inline(always)]
fn entries<P: Paths>(mut bytes: &[u8], mut key: u64) -> impl Iterator<Item = (u64, P)> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if bytes.is_empty() {
                return None;
            }
            let written = varint::read(&mut bytes) as u64;
            key = key.wrapping_add(written >> 1 ^ (written & 1).wrapping_neg());
            Some((key, P::read(&mut bytes)))
        },
    )
}

/// A list that is kept: its memory is leased, and its earlier entries may be on the disk.
#[derive(Default)]
pub struct Pile {
    /// The offset and length of each stretch on the disk.
    spilled: Vec<(u64, usize)>,
    rest: List,
}

/// The most bytes that a step can take.
const STEP_BYTES: usize = 10;

impl Pile {
    /// Adds a list's entries. `lease` holds this pile's memory, and that of `piles` in all.
    pub fn append(&mut self, list: &List, lease: &Lease, piles: usize) -> Result<(), PerftError> {
        // A ply, the next one and the arrivals each get an eighth. The armies need half.
        let is_crowded = lease.bytes() > lease.store.size() / 8;
        if let Some(disk) = lease.store.disk
            && is_crowded
            && self.rest.bytes.capacity() > lease.bytes() / piles / 2
        {
            lease.reserve(&mut self.spilled, 1)?;
            let bytes = std::mem::take(&mut self.rest.bytes);
            self.spilled.push((disk.append(&bytes)?, bytes.len()));
            lease.shrink(bytes.capacity());
        }
        lease.reserve(&mut self.rest.bytes, list.bytes.len() + STEP_BYTES)?;
        // Only the list's first step is from 0, and has to be written anew.
        let mut bytes = list.bytes.as_slice();
        self.rest.push(varint::read(&mut bytes) as u64 >> 1, ());
        self.rest.bytes.extend_from_slice(bytes);
        self.rest.last = list.last;
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Gives its memory back before the rest of the lease.
    pub fn release(self, lease: &Lease) {
        lease.shrink(self.rest.bytes.capacity());
    }

    #[inline(always)]
    pub fn for_each<P: Paths>(
        &self,
        store: &Store,
        mut visit: impl FnMut(u64, P),
    ) -> Result<(), PerftError> {
        let (mut last, mut visit) = (0, |bytes: &[u8], last: u64| {
            entries(bytes, last).fold(last, |_, (key, paths)| {
                visit(key, paths);
                key
            })
        });
        for &(offset, length) in &self.spilled {
            let mut bytes = vec![0; length];
            store.disk.expect("it was spilled").read(offset, &mut bytes)?;
            last = visit(&bytes, last);
        }
        visit(&self.rest.bytes, last);
        Ok(())
    }
}
