//! Run-time choice of instructions, for those who write their own hot loops.
//!
//! The everyday API already uses the fastest path and needs nothing from here. A search that wants
//! no dispatch inside its loops is written generic over a [`Cpu`], a zero-sized proof that some
//! instructions exist, and started through [`with_cpu!`](crate::with_cpu).
//!
//! A function is compiled with those instructions only if it is inlined into [`Cpu::enter`]. So
//! mark helpers `#[inline(always)]`, and let each recursive function enter again.
//!
//! ```
//! use tabiya_chess::{Bitboard, Square, cpu::Cpu, with_cpu};
//!
//! #[inline(always)]
//! fn rook_mobility(cpu: impl Cpu) -> u32 {
//!     cpu.rook(Square::D4, Bitboard::EMPTY).count()
//! }
//! assert_eq!(with_cpu!(|cpu| rook_mobility(cpu)), 14);
//! ```

#![allow(unsafe_code)]

use crate::{Bitboard, Square, attacks};

/// Proof that the running processor has some set of instructions.
pub trait Cpu: Copy + Send + Sync + sealed::Sealed {
    /// A short description, such as `"avx2, pext"`.
    const NAME: &'static str;

    /// Runs `work`, compiled with these instructions if it is an `#[inline(always)]` closure.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The same as [`attacks::bishop`].
    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::bishop(square, occupied)
    }

    /// The same as [`attacks::rook`].
    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::rook(square, occupied)
    }
}

mod sealed {
    pub trait Sealed {}
}

/// Whatever the compilation target guarantees, with magic bitboards.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl sealed::Sealed for Portable {}

impl Cpu for Portable {
    const NAME: &'static str = "portable, magics";

    #[inline]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Another [`Cpu`], whose rooks take a few more instructions and a hundredth of the memory.
///
/// That is faster for a search, whose own tables keep pushing the rooks' out of the cache.
#[derive(Clone, Copy, Debug)]
pub struct SmallTables<C>(pub C);

impl<C> sealed::Sealed for SmallTables<C> {}

impl<C: Cpu> Cpu for SmallTables<C> {
    const NAME: &'static str = C::NAME;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.enter(work)
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.0.bishop(square, occupied)
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::lines::rook(square, occupied)
    }
}

/// Evaluates an expression with the best [`Cpu`] that this machine has. See [`cpu`](crate::cpu).
#[cfg(not(x86_dispatch))]
#[macro_export]
macro_rules! with_cpu {
    (|$cpu:ident| $work:expr) => {
        $crate::with_cpu!(@enter $crate::cpu::Portable, $cpu, $work)
    };
    (@enter $token:expr, $cpu:ident, $work:expr) => {{
        let $cpu = $token;
        $crate::cpu::Cpu::enter($cpu, || $work)
    }};
}

/// Evaluates an expression with the best [`Cpu`] that this machine has. See [`cpu`](crate::cpu).
#[cfg(x86_dispatch)]
#[macro_export]
macro_rules! with_cpu {
    (|$cpu:ident| $work:expr) => {
        match $crate::cpu::Best::get() {
            $crate::cpu::Best::Pext(token) => $crate::with_cpu!(@enter token, $cpu, $work),
            $crate::cpu::Best::Avx2(token) => $crate::with_cpu!(@enter token, $cpu, $work),
            $crate::cpu::Best::Portable(token) => $crate::with_cpu!(@enter token, $cpu, $work),
        }
    };
    (@enter $token:expr, $cpu:ident, $work:expr) => {{
        let $cpu = $token;
        $crate::cpu::Cpu::enter($cpu, #[inline(always)] || $work)
    }};
}

/// The [`Cpu::NAME`] of the path that this machine takes.
pub fn name() -> &'static str {
    fn name_of<C: Cpu>(_: C) -> &'static str {
        C::NAME
    }
    with_cpu!(|cpu| name_of(cpu))
}

#[cfg(x86_dispatch)]
pub use x86::{Avx2, Best, Pext};

#[cfg(x86_dispatch)]
mod x86 {
    use core::arch::x86_64::{__cpuid, _pext_u64};
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
    use std::is_x86_feature_detected as has;

    use super::{Cpu, Portable, sealed::Sealed};
    use crate::{Bitboard, Square, attacks::sliders};

    /// AVX2, BMI1, BMI2, LZCNT and POPCNT, with magic bitboards.
    #[derive(Clone, Copy, Debug)]
    pub struct Avx2(());

    /// The instructions of [`Avx2`], with sliders looked up by PEXT.
    #[derive(Clone, Copy, Debug)]
    pub struct Pext(Avx2);

    impl Avx2 {
        /// The proof, if this processor has the instructions.
        pub fn detect() -> Option<Avx2> {
            let found =
                has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
            found.then_some(Avx2(()))
        }
    }

    impl Pext {
        /// The proof, if this processor has the instructions, however slow its PEXT is.
        pub fn detect() -> Option<Pext> {
            Avx2::detect().map(Pext)
        }

        #[inline(always)]
        pub(crate) fn extract(self, bits: u64, mask: u64) -> u64 {
            // SAFETY: a `Pext` exists only after BMI2 was detected.
            unsafe { _pext_u64(bits, mask) }
        }
    }

    impl Sealed for Avx2 {}
    impl Sealed for Pext {}

    impl Cpu for Avx2 {
        const NAME: &'static str = "avx2, magics";

        #[inline(always)]
        fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            #[inline]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_features<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: an `Avx2` exists only after each of these features was detected.
            unsafe { with_features(work) }
        }
    }

    impl Cpu for Pext {
        const NAME: &'static str = "avx2, pext";

        #[inline(always)]
        fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            self.0.enter(work)
        }

        #[inline(always)]
        fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
            sliders::BISHOP.by_pext(self, square, occupied)
        }

        #[inline(always)]
        fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
            sliders::ROOK.by_pext(self, square, occupied)
        }
    }

    /// What `with_cpu!` matches on.
    #[doc(hidden)]
    #[derive(Clone, Copy, Debug)]
    pub enum Best {
        Portable(Portable),
        Avx2(Avx2),
        Pext(Pext),
    }

    const UNKNOWN: u8 = 0;
    const PORTABLE: u8 = 1;
    const AVX2: u8 = 2;
    const PEXT: u8 = 3;
    static DETECTED: AtomicU8 = AtomicU8::new(UNKNOWN);

    impl Best {
        #[inline(always)]
        pub fn get() -> Best {
            let mut level = DETECTED.load(Relaxed);
            if level == PEXT {
                return Best::Pext(Pext(Avx2(())));
            }
            if level == UNKNOWN {
                level = detect_level();
            }
            match level {
                PEXT => Best::Pext(Pext(Avx2(()))),
                AVX2 => Best::Avx2(Avx2(())),
                _ => Best::Portable(Portable),
            }
        }
    }

    #[cold]
    fn detect_level() -> u8 {
        let level = match Avx2::detect() {
            None => PORTABLE,
            Some(_) if pext_is_slow() => AVX2,
            Some(_) => PEXT,
        };
        DETECTED.store(level, Relaxed);
        level
    }

    /// AMD's processors before Zen 3, and Hygon's copies of them, run PEXT as slow microcode.
    fn pext_is_slow() -> bool {
        const ZEN_3_FAMILY: u32 = 0x19;
        let vendor = __cpuid(0).ebx.to_le_bytes();
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3_FAMILY
    }
}
