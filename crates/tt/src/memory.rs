//! Hints to the processor and the system. Neither changes what the table does.

#![allow(unsafe_code)]

/// Starts loading the cache line of `target`.
#[inline]
pub(crate) fn prefetch<T>(target: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled, and a prefetch has no effect that a program can observe.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(target).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect that a program can observe.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) target, options(nostack, readonly, preserves_flags));
    }
    let _ = target;
}

/// Asks for huge pages, which spare most probes a miss in the address cache.
pub(crate) fn prefer_huge_pages<T>(memory: &mut [T]) {
    #[cfg(all(feature = "std", target_os = "linux", not(miri)))]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies within `memory`, and this advice leaves its contents as they are.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = memory;
}
