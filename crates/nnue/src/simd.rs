//! The arithmetic on rows. It wraps on overflow, so every instruction set gives the same value for any weights.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use crate::header::{LANES, Quantisation};

/// One cache line of sums, or of 16-bit weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn zip(mut self, other: &impl Lanes, operation: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.weight(lane));
        }
        self
    }
}

/// The 8-bit weights for a block of sums.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct NarrowBlock([i8; LANES]);

/// The input weights for a block of sums.
pub trait Lanes: Pod {
    const QUANTISATION: Quantisation;

    fn weight(&self, lane: usize) -> i16;
}

impl Lanes for Block {
    const QUANTISATION: Quantisation = Quantisation::Wide;

    #[inline(always)]
    fn weight(&self, lane: usize) -> i16 {
        self.0[lane]
    }
}

impl Lanes for NarrowBlock {
    const QUANTISATION: Quantisation = Quantisation::Narrow;

    #[inline(always)]
    fn weight(&self, lane: usize) -> i16 {
        self.0[lane].into()
    }
}

/// Sets `sums` to `parent` plus one row and less others. The compiler makes vector code of this and [`adjust`].
#[inline(always)]
pub fn combine<L: Lanes, const N: usize>(sums: &mut [Block], parent: &[Block], added: &[L], removed: [&[L]; N]) {
    for (index, (sum, (parent, added))) in sums.iter_mut().zip(parent.iter().zip(added)).enumerate() {
        let mut block = parent.zip(added, i16::wrapping_add);
        for row in removed {
            block = block.zip(&row[index], i16::wrapping_sub);
        }
        *sum = block;
    }
}

#[inline(always)]
pub fn adjust<L: Lanes, const A: usize, const R: usize>(sums: &mut [Block], added: [&[L]; A], removed: [&[L]; R]) {
    for (index, sum) in sums.iter_mut().enumerate() {
        let mut block = *sum;
        for row in added {
            block = block.zip(&row[index], i16::wrapping_add);
        }
        for row in removed {
            block = block.zip(&row[index], i16::wrapping_sub);
        }
        *sum = block;
    }
}

/// Adds up each sum, clipped to `most` and squared, times its weight. The weight is multiplied in first, which keeps to
/// 16 bits.
#[inline(always)]
pub fn weigh(sums: &[Block], weights: &[Block], most: i16) -> i32 {
    let lanes = bytemuck::cast_slice::<_, i16>;
    lanes(sums).iter().zip(lanes(weights)).fold(0, |total: i32, (&sum, &weight)| {
        let clipped = sum.max(0).min(most);
        total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
    })
}

/// One instruction set's form of [`weigh`].
pub trait Weigh: Fn(&[Block], &[Block], i16) -> i32 {}

impl<F: Fn(&[Block], &[Block], i16) -> i32> Weigh for F {}

/// Work that is compiled once for each instruction set.
pub trait Job {
    type Output;

    fn run(self, weigh: impl Weigh) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl Instructions {
    /// The slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Set::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Set::Neon),
        ];
        sets.into_iter().flatten().map(Self)
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Set::Portable))
    }

    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Set::Portable => portable(job),
            // SAFETY: only `available` makes this, after asking the processor.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { x86::avx2(job) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { x86::avx512(job) },
            // SAFETY: the whole build has the feature.
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Set::Neon => unsafe { arm::neon(job) },
        }
    }
}

#[inline(never)]
fn portable<J: Job>(job: J) -> J::Output {
    job.run(weigh)
}

#[cfg(target_arch = "x86_64")]
#[allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]
mod x86 {
    use core::arch::x86_64::*;

    use bytemuck::{cast, cast_slice};

    use super::{Block, Job};

    cpufeatures::new!(level_3, "avx2", "bmi1", "bmi2", "popcnt");
    cpufeatures::new!(level_4, "avx512f", "avx512bw");

    pub fn has_avx2() -> bool {
        level_3::get()
    }

    pub fn has_avx512() -> bool {
        level_3::get() && level_4::get()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn avx2<J: Job>(job: J) -> J::Output {
        job.run(|sums: &[Block], weights: &[Block], most| {
            let (zero, most) = (_mm256_setzero_si256(), _mm256_set1_epi16(most));
            let mut total = zero;
            for (&sum, &weight) in cast_slice(sums).iter().zip(cast_slice(weights)) {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(sum, zero), most);
                total = _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped));
            }
            cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
        })
    }

    #[target_feature(enable = "avx512f,avx512bw,avx2,bmi1,bmi2,popcnt")]
    pub fn avx512<J: Job>(job: J) -> J::Output {
        job.run(|sums: &[Block], weights: &[Block], most| {
            let (zero, most) = (_mm512_setzero_si512(), _mm512_set1_epi16(most));
            let mut total = zero;
            for (&sum, &weight) in cast_slice(sums).iter().zip(cast_slice(weights)) {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(sum, zero), most);
                total = _mm512_add_epi32(total, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped));
            }
            _mm512_reduce_add_epi32(total)
        })
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]
mod arm {
    use core::arch::aarch64::*;

    use bytemuck::cast_slice;

    use super::{Block, Job};

    #[target_feature(enable = "neon")]
    pub fn neon<J: Job>(job: J) -> J::Output {
        job.run(|sums: &[Block], weights: &[Block], most| {
            let (zero, most) = (vdupq_n_s16(0), vdupq_n_s16(most));
            let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
            for (&sum, &weight) in cast_slice(sums).iter().zip(cast_slice(weights)) {
                let clipped = vminq_s16(vmaxq_s16(sum, zero), most);
                let weighted = vmulq_s16(clipped, weight);
                low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
                high = vmlal_high_s16(high, weighted, clipped);
            }
            vaddvq_s32(vaddq_s32(low, high))
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    struct Rows<'a>([&'a [Block]; 4]);

    impl Job for Rows<'_> {
        type Output = i32;

        #[inline(always)]
        fn run(self, weigh: impl Weigh) -> i32 {
            let [parent, added, removed, weights] = self.0;
            let mut sums = parent.to_vec();
            combine(&mut sums, parent, added, [removed]);
            adjust(&mut sums, [removed], [parent]);
            weigh(&sums, weights, 255)
        }
    }

    #[test]
    fn every_instruction_set_gives_the_portable_value() {
        let mut random = fastrand::Rng::with_seed(1);
        for (blocks, most) in [(1, 100), (3, 300), (16, 127), (33, i16::MAX)] {
            let mut block = || Block(core::array::from_fn(|_| random.i16(-most..=most)));
            let rows: [Vec<_>; 4] = core::array::from_fn(|_| (0..blocks).map(|_| block()).collect());
            let job = || Rows(rows.each_ref().map(Vec::as_slice));
            assert_eq!(portable(job()), weigh(&rows[1], &rows[3], 255));
            for instructions in Instructions::available() {
                assert_eq!(instructions.run(job()), portable(job()), "{instructions:?}");
            }
        }
    }
}
