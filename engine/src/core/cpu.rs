//! Instruction sets chosen at run time.
//!
//! Hot code is generic over a [`Cpu`] token and marked `#[inline(always)]`, so that it is compiled
//! once for each token inside `with_cpu!`. All other code holds a [`Backend`] and is compiled once.
//! A closure in hot code may not be inlined, so none there may use the token.
#![allow(unsafe_code)]

use fearless_simd::Simd;

/// Proof that an instruction set may be used.
pub trait Cpu: Copy + Send + Sync {
    /// Its vector instructions.
    type Simd: Simd;

    /// The token for those.
    fn simd(self) -> Self::Simd;

    /// The token as a value.
    fn backend(self) -> Backend;

    /// Calls `work` with this instruction set enabled.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The token for code that only x86 has, where it may run.
    #[cfg(target_arch = "x86_64")]
    fn avx2(self) -> Option<Avx2>;

    /// The index of the `n`th set bit, counted from 0.
    #[inline(always)]
    fn nth_bit(self, mut word: u64, n: u32) -> u8 {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = self.avx2().filter(|cpu| cpu.has_fast_pext()) {
            return cpu.pdep(1 << n, word).trailing_zeros() as u8;
        }
        for _ in 0..n {
            word &= word - 1;
        }
        word.trailing_zeros() as u8
    }
}

/// What every machine of the build's target has: SSE2, NEON, WebAssembly's SIMD, or plain loops.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

/// Declares the vector instructions of [`Portable`], for each kind of target that has any.
macro_rules! baselines {
    ($(($($target:meta),*) => $token:ident by $from_level:ident;)*) => {
        $(
            #[cfg(all($($target),*))]
            mod baseline {
                pub use fearless_simd::$token as Token;

                #[inline(always)]
                pub fn token() -> Token {
                    fearless_simd::Level::baseline().$from_level().expect("the target has these")
                }
            }
        )*
        #[cfg(not(any($(all($($target),*)),*)))]
        mod baseline {
            pub use fearless_simd::Fallback as Token;

            pub fn token() -> Token {
                Token::new()
            }
        }
    };
}

baselines! {
    (target_arch = "x86_64") => Sse2 by as_sse2;
    (target_arch = "aarch64", target_feature = "neon") => Neon by as_neon;
    (target_arch = "wasm32", target_feature = "simd128") => WasmSimd128 by as_wasm_simd128;
}

impl Cpu for Portable {
    type Simd = baseline::Token;

    #[inline(always)]
    fn simd(self) -> Self::Simd {
        baseline::token()
    }

    #[inline(always)]
    fn backend(self) -> Backend {
        Backend::Portable
    }

    /// Inlined, it would copy `work` into every caller.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }
}

/// AVX2, BMI2 and the rest of x86-64-v3.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2 {
    simd: fearless_simd::Avx2,
    fast_pext: bool,
}

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    fn detect() -> Option<Avx2> {
        let simd = fearless_simd::Level::new().as_avx2()?;
        Some(Avx2 { simd, fast_pext: !pext_is_microcoded() })
    }

    /// Whether PEXT and PDEP beat the code that they replace.
    #[inline(always)]
    pub fn has_fast_pext(self) -> bool {
        self.fast_pext
    }

    /// Gathers the bits of `word` under `mask` into the low bits.
    #[inline(always)]
    pub fn pext(self, word: u64, mask: u64) -> u64 {
        // SAFETY: the token exists only where BMI2 was detected.
        unsafe { std::arch::x86_64::_pext_u64(word, mask) }
    }

    /// Spreads the low bits of `word` over the bits of `mask`.
    #[inline(always)]
    pub fn pdep(self, word: u64, mask: u64) -> u64 {
        // SAFETY: the token exists only where BMI2 was detected.
        unsafe { std::arch::x86_64::_pdep_u64(word, mask) }
    }
}

/// AMD before Zen 3 (family 0x19), and Hygon's copy of Zen 1, take hundreds of cycles for PEXT.
#[cfg(target_arch = "x86_64")]
#[allow(unused_unsafe, reason = "CPUID is a safe function only in recent Rust")]
fn pext_is_microcoded() -> bool {
    use std::arch::x86_64::__cpuid;
    // SAFETY: every x86-64 processor has CPUID with leaves 0 and 1.
    let (vendor, version) = unsafe { (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax) };
    let family = (version >> 8 & 0xF) + (version >> 20 & 0xFF);
    matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    type Simd = fearless_simd::Avx2;

    #[inline(always)]
    fn simd(self) -> Self::Simd {
        self.simd
    }

    #[inline(always)]
    fn backend(self) -> Backend {
        Backend::Avx2(self)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.simd.vectorize(work)
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }
}

/// Asks the processor to start loading `item`.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset))
        };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// A [`Cpu`] token as a value.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    /// Any machine.
    Portable,
    /// Most x86-64 machines since 2013.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Backend {
    /// The fastest backend that this machine has.
    #[inline]
    pub fn best() -> Backend {
        #[cfg(target_arch = "x86_64")]
        {
            static DETECTED: std::sync::OnceLock<Option<Avx2>> = std::sync::OnceLock::new();
            if let Some(cpu) = *DETECTED.get_or_init(Avx2::detect) {
                return Backend::Avx2(cpu);
            }
        }
        Backend::Portable
    }
}

/// Evaluates `$body` with `$cpu` bound to the backend's token and its instructions enabled.
macro_rules! with_cpu {
    ($backend:expr, $cpu:ident => $body:expr) => {
        match $backend {
            $crate::core::cpu::Backend::Portable => {
                let $cpu = $crate::core::cpu::Portable;
                $crate::core::cpu::Cpu::run(
                    $cpu,
                    #[inline(always)]
                    || $body,
                )
            }
            #[cfg(target_arch = "x86_64")]
            $crate::core::cpu::Backend::Avx2($cpu) => $crate::core::cpu::Cpu::run(
                $cpu,
                #[inline(always)]
                || $body,
            ),
        }
    };
}
pub(crate) use with_cpu;
