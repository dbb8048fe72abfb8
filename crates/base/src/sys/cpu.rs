//! What is particular to a kind of processor.

/// Begins to load `items[index]` into the cache. An index out of range does no harm.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has the instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Runs `work` compiled for AVX2, if this processor has it and the environment variable `GRIDSWEEP_PORTABLE` is not set.
///
/// Only code that is inlined into `work` gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
#[allow(unsafe_code)]
pub fn with_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        use std::sync::LazyLock;
        static HAS_AVX2: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2") && std::env::var_os("GRIDSWEEP_PORTABLE").is_none()
        });

        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if *HAS_AVX2 {
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
