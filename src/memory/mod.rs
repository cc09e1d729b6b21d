//! Hints that make large tables quick to read, and vectors of bytes. They change no result.

#![allow(unsafe_code, reason = "processor instructions and a system call")]

pub mod vector;

/// Starts to bring memory into the cache.
#[inline(always)]
pub fn prefetch<T>(_place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_place).cast());
    }
}

/// Asks for huge pages behind a large table, which saves most page faults and address look-ups.
pub fn prefer_huge_pages<T>(_memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE: usize = 2 << 20;
        let start = _memory.as_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE);
        let length = size_of_val(_memory).saturating_sub(skipped) / HUGE * HUGE;
        // SAFETY: the range lies inside `_memory` or is empty, and this advice changes no contents. It may fail freely.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
    }
}
