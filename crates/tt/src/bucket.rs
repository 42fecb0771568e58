//! One cache line of entries.

use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::Entry;

pub(crate) const SLOTS: usize = 5;
/// The first slots are the keep-deeper line, and the rest the always-replace line.
const KEEP_DEEPER: usize = 3;

#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct Bucket {
    /// Zero in an empty slot; a stored entry's generation never is.
    data: [AtomicU64; SLOTS],
    checks: [AtomicU32; SLOTS],
    /// How often the table had been cleared when these entries were written.
    epoch: AtomicU32,
}

#[inline]
fn check(key: u64, entry: Entry) -> u32 {
    (key ^ entry.0 ^ entry.0 >> 32) as u32
}

impl Bucket {
    #[inline]
    pub fn is_of(&self, epoch: u32) -> bool {
        self.epoch.load(Relaxed) == epoch
    }

    /// Empties a bucket that was last written before the table was cleared.
    #[inline]
    pub fn enter(&self, epoch: u32) {
        if !self.is_of(epoch) {
            self.data.iter().for_each(|data| data.store(0, Relaxed));
            self.epoch.store(epoch, Relaxed);
        }
    }

    #[inline]
    pub fn entry(&self, slot: usize) -> Entry {
        Entry(self.data[slot].load(Relaxed))
    }

    /// The first slot that holds this key, so the keep-deeper line's if both lines do.
    #[inline]
    pub fn find(&self, key: u64) -> Option<(usize, Entry)> {
        let mut entries = (0..SLOTS).map(|slot| (slot, self.entry(slot)));
        entries.find(|&(slot, entry)| self.checks[slot].load(Relaxed) == check(key, entry) && entry.0 != 0)
    }

    #[inline]
    pub fn write(&self, slot: usize, key: u64, entry: Entry) {
        self.data[slot].store(entry.0, Relaxed);
        self.checks[slot].store(check(key, entry), Relaxed);
    }

    /// The slot for a new entry, given the one that already holds its key.
    #[inline]
    pub fn choose(&self, key: u64, new: Entry, own_slot: Option<usize>) -> usize {
        // Entries of the present search outrank all older ones, which count for less with each search since.
        let rank = |entry: Entry| match entry.age_at(new.stamp()) {
            _ if entry.0 == 0 => i32::MIN,
            0 => 256 + i32::from(entry.depth()),
            age => i32::from(entry.depth()) - i32::from(age),
        };
        let weakest = || (0..KEEP_DEEPER).min_by_key(|&slot| rank(self.entry(slot))).unwrap_or(0);
        let candidate = own_slot.filter(|&slot| slot < KEEP_DEEPER).unwrap_or_else(weakest);
        if rank(new) >= rank(self.entry(candidate)) { candidate } else { KEEP_DEEPER + (key & 1) as usize }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_torn_in_any_bit_is_not_found() {
        let (bucket, key, entry) = (Bucket::default(), 0x0123_4567_89AB_CDEF, Entry(0xF0E1_D2C3_B4A5_9687));
        bucket.write(0, key, entry);
        assert_eq!(bucket.find(key), Some((0, entry)));
        for bit in 0..64 {
            bucket.data[0].store(entry.0 ^ 1 << bit, Relaxed);
            assert_eq!(bucket.find(key), None, "bit {bit}");
        }
    }
}
