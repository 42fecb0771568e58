//! One cache line of entries.

use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::{RECORD_BITS, Record};

pub(crate) const SLOTS: usize = 5;
/// The first slots are the keep-deeper line, and the rest the always-replace line.
const KEEP_DEEPER: usize = 3;
/// Generations run from 1 to this, and round again.
pub(crate) const GENERATIONS: u8 = 31;

/// What a slot holds: a record under the generation of the search that wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word(u64);

impl Word {
    /// No generation is 0.
    const EMPTY: Self = Self(0);

    #[inline]
    pub fn new(record: impl Record, generation: u8) -> Self {
        let bits = record.pack();
        assert!(bits >> RECORD_BITS == 0, "a record may use only {RECORD_BITS} bits");
        Self(u64::from(generation) << RECORD_BITS | bits)
    }

    #[inline]
    pub const fn generation(self) -> u8 {
        (self.0 >> RECORD_BITS) as u8
    }

    /// How many searches before that of the generation `now` it was written.
    #[inline]
    const fn age(self, now: u8) -> u8 {
        let then = self.generation();
        if now >= then { now - then } else { now + GENERATIONS - then }
    }

    #[inline]
    pub fn record<R: Record>(self, now: u8) -> R {
        R::unpack(self.0 & ((1 << RECORD_BITS) - 1), self.age(now))
    }

    /// Entries of the present search outrank all older ones, which count for less with each search since.
    #[inline]
    fn rank<R: Record>(self, now: u8) -> i32 {
        if self == Self::EMPTY {
            return i32::MIN;
        }
        let priority = i32::from(self.record::<R>(now).priority());
        match self.age(now) {
            0 => 256 + priority,
            age => priority - i32::from(age),
        }
    }

    /// It depends on the data too, so that a slot that two threads wrote at once matches no key.
    #[inline]
    const fn check(self, key: u64) -> u32 {
        (key ^ self.0 ^ self.0 >> 32) as u32
    }
}

#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct Bucket {
    words: [AtomicU64; SLOTS],
    checks: [AtomicU32; SLOTS],
    /// How often the table had been cleared when these entries were written.
    epoch: AtomicU32,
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
            for word in &self.words {
                word.store(Word::EMPTY.0, Relaxed);
            }
            self.epoch.store(epoch, Relaxed);
        }
    }

    #[inline]
    pub fn read(&self, slot: usize) -> Word {
        Word(self.words[slot].load(Relaxed))
    }

    #[inline]
    pub fn write(&self, slot: usize, key: u64, word: Word) {
        self.words[slot].store(word.0, Relaxed);
        self.checks[slot].store(word.check(key), Relaxed);
    }

    /// The first slot that holds this key, so the keep-deeper line's if both lines do.
    #[inline]
    pub fn find(&self, key: u64) -> Option<(usize, Word)> {
        let mut words = (0..SLOTS).map(|slot| (slot, self.read(slot)));
        words.find(|&(slot, word)| self.checks[slot].load(Relaxed) == word.check(key) && word != Word::EMPTY)
    }

    /// The slot for a new entry, given the one that already holds its key.
    #[inline]
    pub fn choose<R: Record>(&self, key: u64, new: Word, own_slot: Option<usize>) -> usize {
        let rank = |word: Word| word.rank::<R>(new.generation());
        let contested = match own_slot {
            Some(slot) if slot < KEEP_DEEPER => slot,
            _ => (0..KEEP_DEEPER).min_by_key(|&slot| rank(self.read(slot))).unwrap_or(0),
        };
        if rank(new) >= rank(self.read(contested)) { contested } else { KEEP_DEEPER + (key & 1) as usize }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_torn_in_any_bit_is_not_found() {
        let bucket = Bucket::default();
        let key = 0x0123_4567_89AB_CDEF;
        let word = Word(0xF0E1_D2C3_B4A5_9687);
        bucket.write(0, key, word);
        assert_eq!(bucket.find(key), Some((0, word)));
        for bit in 0..64 {
            bucket.words[0].store(word.0 ^ 1 << bit, Relaxed);
            assert_eq!(bucket.find(key), None, "bit {bit}");
        }
    }
}
