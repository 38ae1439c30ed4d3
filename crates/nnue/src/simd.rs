//! Choosing the vector instructions at run time.
//!
//! The choice is apart from the [`Cpu`](tabiya_chess::cpu::Cpu) token, so that a search is not
//! compiled once more for each kernel.

use std::sync::LazyLock;
use std::{env, fmt};

use crate::kernels;

/// A set of vector instructions that this processor has. All give the same results.
#[derive(Clone, Copy, Debug)]
pub struct Simd(pub(crate) Choice);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Choice {
    Scalar(kernels::scalar::Scalar),
    #[cfg(target_arch = "x86_64")]
    Avx2(kernels::avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(kernels::avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Vnni(kernels::avx512::Avx512<true>),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(kernels::neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(kernels::wasm::Simd128),
}

/// Evaluates an expression with a [`Simd`]'s kernel, compiled for its instructions.
macro_rules! with_kernel {
    ($simd:expr, |$kernel:ident| $work:expr) => {{
        use $crate::simd::Choice;
        match $simd.0 {
            Choice::Scalar($kernel) => with_kernel!(@enter $kernel, $work),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2($kernel) => with_kernel!(@enter $kernel, $work),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512($kernel) => with_kernel!(@enter $kernel, $work),
            #[cfg(target_arch = "x86_64")]
            Choice::Vnni($kernel) => with_kernel!(@enter $kernel, $work),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Choice::Neon($kernel) => with_kernel!(@enter $kernel, $work),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Choice::Simd128($kernel) => with_kernel!(@enter $kernel, $work),
        }
    }};
    (@enter $kernel:ident, $work:expr) => {
        $crate::kernels::Kernel::enter($kernel, #[inline(always)] || $work)
    };
}
pub(crate) use with_kernel;

impl Simd {
    /// Those that this processor has, from the narrowest to the widest.
    pub fn available() -> impl Iterator<Item = Simd> {
        let choices = [
            Some(Choice::Scalar(kernels::scalar::Scalar)),
            #[cfg(target_arch = "x86_64")]
            kernels::avx2::Avx2::detect().map(Choice::Avx2),
            #[cfg(target_arch = "x86_64")]
            kernels::avx512::Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "x86_64")]
            kernels::avx512::Avx512::detect().map(Choice::Vnni),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Choice::Neon(kernels::neon::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Choice::Simd128(kernels::wasm::Simd128)),
        ];
        choices.into_iter().flatten().map(Simd)
    }

    /// The widest, unless the environment variable `TABIYA_SIMD` names another that is available.
    pub fn best() -> Simd {
        static BEST: LazyLock<Simd> = LazyLock::new(|| {
            let wanted = env::var("TABIYA_SIMD").unwrap_or_default();
            let named = Simd::available().find(|simd| simd.to_string() == wanted);
            named.or(Simd::available().last()).expect("the scalar kernel is always there")
        });
        *BEST
    }

    /// Runs `work`. If it is an `#[inline(always)]` closure, the compiler may use these
    /// instructions for its loops.
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        with_kernel!(self, |_kernel| work())
    }
}

/// The name that `TABIYA_SIMD` takes.
impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Choice::Scalar(_) => "scalar",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Choice::Vnni(_) => "avx512-vnni",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Choice::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Choice::Simd128(_) => "simd128",
        })
    }
}
