//! Hints that make a large table faster, and change no result.

#![allow(unsafe_code)]

/// The bytes to reserve for even the smallest table. glibc keeps a freed block of up to 32 MiB in
/// its thread's arena, so a program that makes an engine for each game would hoard hundreds of
/// megabytes. A larger block goes back to the system, and its unwritten part costs nothing.
pub const LEAST_RESERVATION: usize =
    if cfg!(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64")) {
        33 << 20
    } else {
        0
    };

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch neither reads nor writes as far as a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch neither reads nor writes as far as a program sees.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    let _ = value;
}

/// Asks Linux to back `memory` with huge pages, which spares most address translations.
pub fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies inside `memory`, and this advice leaves its contents alone.
            unsafe {
                libc::madvise(start.add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE)
            };
        }
    }
    let _ = memory;
}
