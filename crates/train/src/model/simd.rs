//! Compiles work once for each instruction set, and runs the best copy. Rust neither fuses nor reorders arithmetic on
//! floats, so all copies give the same bits. On Arm the portable copy is already NEON.

#![allow(unsafe_code)]

/// `work` and all that it calls must be `#[inline(always)]`.
#[inline(always)]
pub fn vectorised(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl")]
        fn avx512(work: impl FnOnce()) {
            work();
        }

        #[target_feature(enable = "avx2")]
        fn avx2(work: impl FnOnce()) {
            work();
        }

        if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") {
            // SAFETY: the processor has just said that it has them.
            return unsafe { avx512(work) };
        } else if is_x86_feature_detected!("avx2") {
            // SAFETY: likewise.
            return unsafe { avx2(work) };
        }
    }
    work();
}
