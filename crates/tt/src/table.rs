//! The table.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use crate::bucket::{Bucket, GENERATIONS, SLOTS, Word};
use crate::{Entry, Record, memory};

const BUCKETS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Bucket>();

/// A table of this many megabytes cannot be allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot allocate a table of {0} MB")]
pub struct SizeError(usize);

/// The table of [`Entry`], which is what an alpha-beta search stores.
///
/// ```
/// use gambol_tt::{Bound, Entry, Table};
///
/// let table = Table::new(1)?;
/// table.store(0xfeed_beef, Entry::new(7, Bound::Exact, 35));
/// table.new_search();
/// assert_eq!(table.probe(0xfeed_beef).map(Entry::age), Some(1));
/// table.clear();
/// assert_eq!(table.probe(0xfeed_beef), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "TT", alias = "transposition", alias = "hash")]
pub type Table = TableOf<Entry>;

/// A transposition table of fixed size that threads share without locks. It holds any [`Record`].
pub struct TableOf<R> {
    buckets: Vec<Bucket>,
    /// Tells one search from the next.
    generation: AtomicU8,
    /// How often it has been cleared.
    epoch: AtomicU32,
    records: PhantomData<fn(R) -> R>,
}

impl<R: Record> TableOf<R> {
    /// An empty table of any size. A megabyte holds 81,920 entries; a size of 0 holds five.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn new(megabytes: usize) -> Result<Self, SizeError> {
        let count = megabytes.checked_mul(BUCKETS_PER_MEGABYTE).ok_or(SizeError(megabytes))?.max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| SizeError(megabytes))?;
        memory::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Ok(Self { buckets, ..Self::default() })
    }

    /// The size that it was made with.
    pub fn megabytes(&self) -> usize {
        self.buckets.len() / BUCKETS_PER_MEGABYTE
    }

    /// Begins a search. Entries stay readable, but any new entry may now replace them.
    pub fn new_search(&self) {
        self.generation.store(self.generation.load(Relaxed) % GENERATIONS + 1, Relaxed);
    }

    /// Forgets every entry. It takes no time at any size: each cache line is emptied when next written.
    pub fn clear(&self) {
        self.epoch.fetch_add(1, Relaxed);
        self.generation.store(1, Relaxed);
    }

    /// Starts fetching a key's entries from memory, so that a probe soon after need not wait.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        memory::prefetch(self.bucket(key));
    }

    /// The entry for a key; if both lines have one, the keep-deeper line's.
    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<R> {
        let bucket = self.bucket(key);
        let (_, word) = bucket.find(key)?;
        if !bucket.is_of(self.epoch.load(Relaxed)) {
            return None;
        }
        Some(word.record(self.generation.load(Relaxed)))
    }

    /// Stores an entry in the keep-deeper line if that displaces nothing deeper from the present search, and
    /// otherwise in the always-replace line.
    #[inline]
    pub fn store(&self, key: u64, entry: R) {
        let bucket = self.bucket_to_write(key);
        let word = Word::new(entry, self.generation.load(Relaxed));
        let own_slot = bucket.find(key).map(|(slot, _)| slot);
        bucket.write(bucket.choose::<R>(key, word, own_slot), key, word);
    }

    /// As [`store`](Self::store), but an entry for the same key gives way however deep it is.
    #[inline]
    pub fn overwrite(&self, key: u64, entry: R) {
        let bucket = self.bucket_to_write(key);
        let word = Word::new(entry, self.generation.load(Relaxed));
        let own_slot = bucket.find(key).map(|(slot, _)| slot);
        let chosen = bucket.choose::<R>(key, word, own_slot);
        // The always-replace slots come last, so the lower slot lets a deep entry move up from them.
        bucket.write(own_slot.map_or(chosen, |own_slot| own_slot.min(chosen)), key, word);
    }

    /// The share of the table that the present search has written, in thousandths, from a sample.
    pub fn fill_per_mille(&self) -> u32 {
        let generation = self.generation.load(Relaxed);
        let epoch = self.epoch.load(Relaxed);
        let sample = &self.buckets[..self.buckets.len().min(200)];
        let written = |bucket: &Bucket| (0..SLOTS).filter(|&slot| bucket.read(slot).generation() == generation).count();
        let total: usize = sample.iter().filter(|bucket| bucket.is_of(epoch)).map(written).sum();
        (1000 * total / (sample.len() * SLOTS)) as u32
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    fn bucket_to_write(&self, key: u64) -> &Bucket {
        let bucket = self.bucket(key);
        bucket.enter(self.epoch.load(Relaxed));
        bucket
    }
}

impl<R> Default for TableOf<R> {
    /// The table of size 0.
    fn default() -> Self {
        Self {
            buckets: alloc::vec![Bucket::default()],
            generation: AtomicU8::new(1),
            epoch: AtomicU32::new(0),
            records: PhantomData,
        }
    }
}

impl<R: Record> fmt::Debug for TableOf<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("megabytes", &self.megabytes()).finish_non_exhaustive()
    }
}
