//! The scores of which histories are made.

use std::sync::Arc;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// A running score with history gravity: the larger it is, the less a change in the same direction adds.
#[derive(Clone, Copy, Default)]
pub struct HistoryScore(pub i16);

impl HistoryScore {
    pub const LIMIT: i32 = 1 << 14;

    #[inline]
    pub fn get(self) -> i32 {
        i32::from(self.0)
    }

    #[inline]
    pub fn add(&mut self, change: i32) {
        *self = self.changed(change, self.get());
    }

    #[inline]
    fn changed(self, change: i32, weight: i32) -> Self {
        let change = change.clamp(-Self::LIMIT, Self::LIMIT);
        Self((self.get() + change - weight * change.abs() / Self::LIMIT).clamp(-Self::LIMIT, Self::LIMIT) as i16)
    }
}

/// A [`HistoryScore`] for all threads. When two write at once, one lesson is lost, which costs less than a lock.
#[derive(Default)]
pub struct SharedScore(AtomicI16);

impl SharedScore {
    #[inline]
    pub fn get(&self) -> i32 {
        self.0.load(Relaxed).into()
    }

    #[inline]
    pub fn add(&self, change: i32) {
        self.add_with_gravity(change, None);
    }

    /// Adds as if its size were `weight`, if one is given.
    #[inline]
    pub fn add_with_gravity(&self, change: i32, weight: Option<i32>) {
        let score = HistoryScore(self.0.load(Relaxed));
        self.0.store(score.changed(change, weight.unwrap_or(score.get())).0, Relaxed);
    }
}

/// An array for all threads that is too large for the stack.
pub fn shared<T, const N: usize>(element: impl Fn() -> T) -> Arc<[T; N]> {
    let elements: Arc<[T]> = (0..N).map(|_| element()).collect();
    elements.try_into().unwrap_or_else(|_| unreachable!("there are N elements"))
}
