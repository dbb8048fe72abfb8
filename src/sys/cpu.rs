//! What is particular to a kind of processor.

/// Begins to load `items[index]` into the cache. An index out of range does no harm.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has the instruction. It halves the time of a
    // search over a large terrain.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
