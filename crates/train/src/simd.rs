//! Vector code for the trainer and the teacher.
//!
//! The compiler makes good vector code of a plain loop over a slice, but often not of sums that must stay in registers
//! from one round of a loop to the next. [`Vectors`] has the few operations that those need. Rust neither fuses nor
//! reorders arithmetic on floats, so every instruction set gives the same bits.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
#[allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]
use std::arch::x86_64::*;

#[cfg(target_arch = "x86_64")]
use bytemuck::cast;
use gambol_board::internal::{Instructions, Job, Kind, Set};

/// The floats in the widest vector.
pub const FLOATS: usize = 16;
/// The 16-bit integers in it.
const SHORTS: usize = 32;

/// Compiles an expression once for each instruction set, and runs the best copy. What it calls must be
/// `#[inline(always)]`. Written as a closure, it is given the set's [`Vectors`].
macro_rules! vectorised {
    (|$vectors:pat_param| $work:expr) => {
        $crate::simd::run(
            #[inline(always)]
            |$vectors| $work,
        )
    };
    ($work:expr) => {
        $crate::simd::vectorised!(|_| $work)
    };
}
pub(crate) use vectorised;

#[inline(always)]
pub fn run<T>(work: impl FnMut(Vectors) -> T) -> T {
    Instructions::fastest().run(Work(work))
}

struct Work<F>(F);

impl<T, F: FnMut(Vectors) -> T> Job for Work<F> {
    type Output = T;

    #[inline(always)]
    fn run<S: Set>(mut self) -> T {
        self.0(Vectors(S::KIND))
    }
}

/// An instruction set that this processor has. Once all is inlined it is a constant, and costs no branch.
#[derive(Clone, Copy)]
pub struct Vectors(#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))] Kind);

/// Defines an operation on each pair of lanes of two whole vectors.
macro_rules! lanewise {
    ($name:ident, $vector:ty, $avx512:ident, $avx2:ident, $portable:expr) => {
        #[inline(always)]
        fn $name(self, a: $vector, b: $vector) -> $vector {
            // SAFETY: only `Work::run` makes a `Vectors`, of a set that the processor has.
            #[cfg(target_arch = "x86_64")]
            unsafe {
                if self.0 == Kind::Avx512 {
                    return cast($avx512(cast(a), cast(b)));
                } else if self.0 == Kind::Avx2 {
                    let [a, b]: [[_; 2]; 2] = [cast(a), cast(b)];
                    return cast([$avx2(a[0], b[0]), $avx2(a[1], b[1])]);
                }
            }
            std::array::from_fn(|lane| $portable(a[lane], b[lane]))
        }
    };
}

impl Vectors {
    lanewise!(float_sum, [f32; FLOATS], _mm512_add_ps, _mm256_add_ps, std::ops::Add::add);
    lanewise!(float_product, [f32; FLOATS], _mm512_mul_ps, _mm256_mul_ps, std::ops::Mul::mul);
    lanewise!(short_sum, [i16; SHORTS], _mm512_add_epi16, _mm256_add_epi16, i16::wrapping_add);
    lanewise!(short_difference, [i16; SHORTS], _mm512_sub_epi16, _mm256_sub_epi16, i16::wrapping_sub);
    lanewise!(short_saturating_sum, [i16; SHORTS], _mm512_adds_epi16, _mm256_adds_epi16, i16::saturating_add);
    lanewise!(short_product, [i16; SHORTS], _mm512_mullo_epi16, _mm256_mullo_epi16, i16::wrapping_mul);
    lanewise!(short_fraction, [i16; SHORTS], _mm512_mulhrs_epi16, _mm256_mulhrs_epi16, fraction);

    #[inline(always)]
    fn to_floats(self, shorts: [i16; FLOATS]) -> [f32; FLOATS] {
        // SAFETY: as in `lanewise`.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            if self.0 == Kind::Avx512 {
                return cast(_mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(cast(shorts))));
            } else if self.0 == Kind::Avx2 {
                // Split as an array, sums that lead here would be kept in halves of registers.
                let low = _mm256_castsi256_si128(cast(shorts));
                let high = _mm256_extracti128_si256::<1>(cast(shorts));
                return cast([
                    _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(low)),
                    _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(high)),
                ]);
            }
        }
        shorts.map(f32::from)
    }

    /// Adds the products of two rows' floats to `sums`. Here and below, `N` must fill whole vectors.
    #[inline(always)]
    pub fn add_products<const N: usize>(self, sums: &mut [f32; N], a: &[f32; N], b: &[f32; N]) {
        for index in 0..N / FLOATS {
            let sums = &mut sums.as_chunks_mut().0[index];
            *sums = self.float_sum(*sums, self.float_product(a.as_chunks().0[index], b.as_chunks().0[index]));
        }
    }

    #[inline(always)]
    pub fn add_multiple<const N: usize>(self, sums: &mut [f32; N], factor: f32, row: &[f32; N]) {
        self.add_products(sums, &[factor; N], row);
    }

    /// Adds integers, each in its own unit, to floats.
    #[inline(always)]
    pub fn add_in_units<const N: usize>(self, sums: &mut [f32; N], shorts: &[i16; N], units: &[f32; N]) {
        for index in 0..N / FLOATS {
            let floats = self.to_floats(shorts.as_chunks().0[index]);
            self.add_products(&mut sums.as_chunks_mut().0[index], &floats, &units.as_chunks().0[index]);
        }
    }

    /// It wraps on overflow.
    #[inline(always)]
    pub fn add<const N: usize>(self, sums: &mut [i16; N], row: &[i16; N]) {
        for index in 0..N / SHORTS {
            let sums = &mut sums.as_chunks_mut().0[index];
            *sums = self.short_sum(*sums, row.as_chunks().0[index]);
        }
    }

    /// It stops at the ends of the range.
    #[inline(always)]
    pub fn add_saturating<const N: usize>(self, sums: &mut [i16; N], row: &[i16; N]) {
        for index in 0..N / SHORTS {
            let sums = &mut sums.as_chunks_mut().0[index];
            *sums = self.short_saturating_sum(*sums, row.as_chunks().0[index]);
        }
    }

    /// It wraps on overflow.
    #[inline(always)]
    pub fn products<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> [i16; N] {
        let mut products = [0; N];
        for index in 0..N / SHORTS {
            products.as_chunks_mut().0[index] = self.short_product(a.as_chunks().0[index], b.as_chunks().0[index]);
        }
        products
    }

    /// The products of fractions of 32,768, rounded.
    #[inline(always)]
    pub fn fractions<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> [i16; N] {
        let mut products = [0; N];
        for index in 0..N / SHORTS {
            products.as_chunks_mut().0[index] = self.short_fraction(a.as_chunks().0[index], b.as_chunks().0[index]);
        }
        products
    }

    #[inline(always)]
    pub fn widened<const N: usize>(self, bytes: &[u8; N]) -> [i16; N] {
        let mut shorts = [0; N];
        for (shorts, &bytes) in shorts.as_chunks_mut::<16>().0.iter_mut().zip(bytes.as_chunks::<16>().0) {
            #[cfg(target_arch = "x86_64")]
            if self.0 != Kind::Portable {
                // SAFETY: as in `lanewise`.
                *shorts = cast(unsafe { _mm256_cvtepu8_epi16(cast(bytes)) });
                continue;
            }
            *shorts = bytes.map(i16::from);
        }
        shorts
    }

    /// Each of `a`, or zero where it equals `b`.
    #[inline(always)]
    pub fn unless_equal<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> [i16; N] {
        let mut kept = *a;
        for (a, &b) in kept.as_chunks_mut::<16>().0.iter_mut().zip(b.as_chunks::<16>().0) {
            #[cfg(target_arch = "x86_64")]
            if self.0 != Kind::Portable {
                // SAFETY: as in `lanewise`.
                *a = cast(unsafe { _mm256_andnot_si256(_mm256_cmpeq_epi16(cast(*a), cast(b)), cast(*a)) });
                continue;
            }
            *a = std::array::from_fn(|lane| if a[lane] == b[lane] { 0 } else { a[lane] });
        }
        kept
    }

    /// The sum of the products. It wraps on overflow.
    #[inline(always)]
    pub fn dot<const N: usize>(self, a: &[i16; N], b: &[i16; N]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.0 != Kind::Portable {
            // SAFETY: as in `lanewise`.
            unsafe {
                let mut totals = _mm256_setzero_si256();
                for (&a, &b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
                    totals = _mm256_add_epi32(totals, _mm256_madd_epi16(cast(a), cast(b)));
                }
                let four = _mm_add_epi32(_mm256_castsi256_si128(totals), _mm256_extracti128_si256::<1>(totals));
                let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
                return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<0b01>(two)));
            }
        }
        a.iter().zip(b).fold(0, |sum: i32, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    }

    /// It wraps on overflow.
    #[inline(always)]
    pub fn subtract<const N: usize>(self, sums: &mut [i16; N], row: &[i16; N]) {
        for index in 0..N / SHORTS {
            let sums = &mut sums.as_chunks_mut().0[index];
            *sums = self.short_difference(*sums, row.as_chunks().0[index]);
        }
    }
}

#[inline(always)]
fn fraction(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn every_instruction_set_gives_the_plain_value() {
        let mut random = fastrand::Rng::with_seed(1);
        let [a, b, c]: [[i16; 64]; 3] = from_fn(|_| from_fn(|_| random.i16(..)));
        let [start, row]: [[f32; 64]; 2] = from_fn(|_| from_fn(|_| random.f32() - 0.5));
        let shorts = from_fn(|lane| a[lane].wrapping_add(b[lane]).wrapping_sub(c[lane]));
        let floats = from_fn(|lane| start[lane] + 0.3 * row[lane] + f32::from(a[lane]) * start[lane]);
        for instructions in Instructions::available() {
            let work = |vectors: Vectors| {
                let mut found = (a, start);
                vectors.add(&mut found.0, &b);
                vectors.subtract(&mut found.0, &c);
                vectors.add_multiple(&mut found.1, 0.3, &row);
                vectors.add_in_units(&mut found.1, &a, &start);
                found
            };
            assert_eq!(instructions.run(Work(work)), (shorts, floats), "{instructions:?}");
        }
    }

    #[test]
    fn every_instruction_set_multiplies_as_the_portable_code_does() {
        let mut random = fastrand::Rng::with_seed(2);
        let [a, b]: [[i16; 64]; 2] = from_fn(|_| from_fn(|_| random.i16(..)));
        let bytes: [u8; 64] = from_fn(|_| random.u8(253..));
        let work = |vectors: Vectors| {
            let mut sums = a;
            vectors.add_saturating(&mut sums, &b);
            let below_top = vectors.unless_equal(&vectors.widened(&bytes), &[255; 64]);
            (sums, below_top, vectors.products(&a, &b), vectors.fractions(&a, &b), vectors.dot(&a, &b))
        };
        for instructions in Instructions::available() {
            assert_eq!(instructions.run(Work(work)), Instructions::PORTABLE.run(Work(work)), "{instructions:?}");
        }
    }
}
