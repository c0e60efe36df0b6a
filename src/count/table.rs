//! The hash table of subtree counts that all threads share.
//!
//! It is cut into shards, each behind its own lock. A shard starts empty and doubles as it fills,
//! up to its share of the limit. So the table fits itself to the job: a short run never pays for
//! touching memory that it does not need.
//!
//! An entry is trusted if the depth and 120 bits of the key match.

use super::pages::Pages;
use super::{MIB, PerftError, Tally, lock};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

/// Shards are few, because only a large one gets huge pages. But threads should seldom meet,
const SHARDS_PER_THREAD: usize = 16;
/// and a shard that grows needs its old memory beside the new for a moment.
const MAX_SHARD_BYTES: usize = 64 * MIB;
/// How many entries compete for one place. They lie side by side in memory.
const BUCKET_ENTRIES: usize = 4;
const FIRST_BUCKETS: usize = 16;

/// 120 bits of a key, and below them the depth. No depth is 0, so 0 marks a free entry.
#[derive(Clone, Copy, PartialEq)]
struct Tag(u128);

impl Tag {
    fn new(key: u128, depth: u32) -> Tag {
        debug_assert!((1..=255).contains(&depth));
        Tag(key << 8 | u128::from(depth))
    }

    fn depth(self) -> u8 {
        self.0 as u8
    }

    /// 64 random bits that decide the entry's place. The depth is stirred in, so that the many
    /// depths of one endgame position do not crowd into one bucket.
    fn address(self) -> u64 {
        (self.0 >> 64) as u64 ^ u64::from(self.depth()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// The number of shards is a power of two.
    fn shard(self, shards: usize) -> usize {
        self.address() as usize & (shards - 1)
    }

    /// Multiplying scales the address to any number of buckets.
    fn bucket(self, buckets: usize) -> usize {
        ((u128::from(self.address()) * buckets as u128) >> 64) as usize
    }
}

/// Tallies by position and depth.
pub struct Table<T> {
    shards: Vec<Mutex<Shard<T>>>,
    /// Each shard's address and number of buckets, to prefetch from without taking its lock.
    homes: Vec<[AtomicUsize; 2]>,
    most_buckets: usize,
}

impl<T: Tally> Table<T> {
    /// An empty table that will grow to `limit` bytes at most.
    ///
    /// # Errors
    /// The system will not give that much memory.
    pub fn new(limit: usize, threads: usize) -> Result<Table<T>, PerftError> {
        // Asking for all of it once finds that out now and not in an hour.
        if !Pages::are_available(limit) {
            return Err(PerftError::OutOfMemory);
        }
        let count = (SHARDS_PER_THREAD * threads).max(limit / MAX_SHARD_BYTES).next_power_of_two();
        Ok(Table {
            shards: (0..count).map(|_| Mutex::new(Shard::default())).collect(),
            homes: (0..count).map(|_| Default::default()).collect(),
            most_buckets: (limit / count / Shard::<T>::BUCKET_BYTES).max(1),
        })
    }

    /// The tally stored for this key and depth.
    #[inline]
    pub fn get(&self, key: u128, depth: u32) -> Option<T> {
        let tag = Tag::new(key, depth);
        self.shard(tag).get(tag)
    }

    /// Starts to fetch the memory that [`Table::get`] will need. Asking for many entries first and
    /// reading them afterwards lets the waits overlap.
    #[inline]
    pub fn prefetch(&self, key: u128, depth: u32) {
        let tag = Tag::new(key, depth);
        let [address, buckets] = &self.homes[tag.shard(self.homes.len())];
        let bucket =
            address.load(Relaxed) + tag.bucket(buckets.load(Relaxed)) * Shard::<T>::BUCKET_BYTES;
        // A bucket of node counts is two cache lines.
        [bucket, bucket + 64].into_iter().for_each(prefetch);
    }

    /// Stores a tally. In a full bucket it replaces the shallowest, which is cheapest to recount.
    pub fn insert(&self, key: u128, depth: u32, tally: T) {
        let tag = Tag::new(key, depth);
        let mut shard = self.shard(tag);
        shard.inserted = shard.inserted.saturating_add(1);
        let buckets = shard.buckets();
        // With one entry to a bucket on average, few buckets overflow.
        if shard.inserted >= buckets && buckets < self.most_buckets {
            shard.grow((2 * buckets).max(FIRST_BUCKETS).min(self.most_buckets));
            let [address, buckets] = &self.homes[tag.shard(self.homes.len())];
            address.store(shard.memory().as_ptr().addr(), Relaxed);
            buckets.store(shard.buckets(), Relaxed);
        }
        shard.insert(tag, tally);
    }

    /// The bytes that the table has grown to.
    pub fn bytes(&self) -> usize {
        self.shards.iter().map(|shard| lock(shard).memory().len()).sum()
    }

    fn shard(&self, tag: Tag) -> MutexGuard<'_, Shard<T>> {
        lock(&self.shards[tag.shard(self.homes.len())])
    }
}

#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
#[inline]
fn prefetch(address: usize) {
    // SAFETY: every x86-64 CPU has SSE, and a prefetch is a hint that reads nothing, so even an
    // address that is out of date is harmless.
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "the standard library has no safe prefetch")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address));
    }
}

/// Buckets of entries, each a tag and then a tally. A bucket fills from the front.
#[repr(align(64))] // Its own cache line, so that threads do not fight over a neighbour's lock.
struct Shard<T> {
    pages: Option<Pages>,
    /// How many entries it has been given.
    inserted: usize,
    tally: PhantomData<T>,
}

impl<T> Default for Shard<T> {
    fn default() -> Self {
        Shard { pages: None, inserted: 0, tally: PhantomData }
    }
}

impl<T: Tally> Shard<T> {
    const ENTRY_BYTES: usize = size_of::<Tag>() + size_of::<T>();
    const BUCKET_BYTES: usize = BUCKET_ENTRIES * Self::ENTRY_BYTES;

    fn memory(&self) -> &[u8] {
        self.pages.as_deref().unwrap_or_default()
    }

    fn buckets(&self) -> usize {
        self.memory().len() / Self::BUCKET_BYTES
    }

    /// The bytes of a tag's bucket.
    fn bucket(&self, tag: Tag) -> std::ops::Range<usize> {
        let index = tag.bucket(self.buckets());
        index * Self::BUCKET_BYTES..(index + 1) * Self::BUCKET_BYTES
    }

    fn entries(bytes: &[u8]) -> impl Iterator<Item = (Tag, T)> {
        bytes.chunks_exact(Self::ENTRY_BYTES).map(|entry| {
            let (tag, tally) = entry.split_at(size_of::<Tag>());
            (Tag(bytemuck::pod_read_unaligned(tag)), bytemuck::pod_read_unaligned(tally))
        })
    }

    #[inline]
    fn get(&self, wanted: Tag) -> Option<T> {
        Self::entries(self.memory().get(self.bucket(wanted))?)
            .take_while(|(tag, _)| tag.depth() != 0)
            .find_map(|(tag, tally)| (tag == wanted).then_some(tally))
    }

    fn insert(&mut self, new: Tag, tally: T) {
        let range = self.bucket(new);
        let Some(bucket) = self.pages.as_mut().map(|pages| &mut pages[range]) else { return };
        // Two threads may have counted the same subtree, so the tag may be here already.
        // Among equals the tag picks the victim, or one slot would take every replacement.
        let turn = (new.0 >> 8) as usize;
        let own_or_free = Self::entries(bucket).position(|(old, _)| old == new || old.depth() == 0);
        let slot = own_or_free.unwrap_or_else(|| {
            let entries = Self::entries(bucket).enumerate();
            let rank = |(slot, (old, _)): &(usize, (Tag, T))| {
                (old.depth(), (slot ^ turn) % BUCKET_ENTRIES)
            };
            entries.min_by_key(rank).expect("a bucket has entries").0
        });
        let entry = &mut bucket[slot * Self::ENTRY_BYTES..][..Self::ENTRY_BYTES];
        let (tag_bytes, tally_bytes) = entry.split_at_mut(size_of::<Tag>());
        tag_bytes.copy_from_slice(bytemuck::bytes_of(&new.0));
        tally_bytes.copy_from_slice(bytemuck::bytes_of(&tally));
    }

    /// Moves the entries to a larger home. If there is no memory for one, they stay.
    fn grow(&mut self, buckets: usize) {
        let Some(pages) = Pages::new(buckets * Self::BUCKET_BYTES) else { return };
        let old = std::mem::replace(
            self,
            Shard { pages: Some(pages), inserted: self.inserted, tally: PhantomData },
        );
        for (tag, tally) in Self::entries(old.memory()).filter(|(tag, _)| tag.depth() != 0) {
            self.insert(tag, tally);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;

    fn keys(count: usize) -> Vec<u128> {
        let mut random = Random::new(1);
        (0..count).map(|_| u128::from(random.bits()) << 64 | u128::from(random.bits())).collect()
    }

    #[test]
    fn each_of_120_key_bits_and_the_depth_are_checked() {
        let table = Table::<u128>::new(0, 1).unwrap();
        let key = keys(1)[0];
        table.insert(key, 5, u128::MAX);
        assert_eq!(table.get(key, 5), Some(u128::MAX));
        assert!((0..120).all(|bit| table.get(key ^ 1 << bit, 5).is_none()));
        assert!((1..=255).all(|depth| depth == 5 || table.get(key, depth).is_none()));
    }

    #[test]
    fn it_grows_with_the_job_and_keeps_its_entries() {
        let (table, keys) = (Table::<u128>::new(1024 * MIB, 1).unwrap(), keys(100_000));
        assert_eq!(table.bytes(), 0);
        keys.iter().for_each(|&key| table.insert(key, 4, !key));
        let kept = keys.iter().filter(|&&key| table.get(key, 4) == Some(!key)).count();
        assert!(kept > 98_000, "{kept}");
        assert!(table.bytes() <= 16 * MIB);
    }

    #[test]
    fn it_stays_within_its_limit_and_keeps_deep_entries() {
        let (table, keys) = (Table::<u128>::new(MIB, 1).unwrap(), keys(200_000));
        let (deep, shallow) = keys.split_at(500);
        deep.iter().for_each(|&key| table.insert(key, 9, !key));
        let is_kept = |key: u128| table.get(key, 9) == Some(!key);
        let before = deep.iter().filter(|&&key| is_kept(key)).count();
        shallow.iter().for_each(|&key| table.insert(key, 4, !key));
        assert_eq!(table.bytes(), MIB);
        assert!(before > 490);
        assert_eq!(deep.iter().filter(|&&key| is_kept(key)).count(), before);
    }
}
