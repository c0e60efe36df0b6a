//! Finds out whether this CPU can run the AVX-512 kernel.
//!
//! `fearless_simd` asks for every extension of Ice Lake, RDSEED among them. Linux hides that one on
//! some Zen 5 CPUs, whose random numbers are flawed. The kernel draws none, so we ask for the rest.

use fearless_simd::Avx512;

macro_rules! token_if_detected {
    ($($feature:tt)*) => {
        pub fn detect() -> Option<Avx512> {
            // This call is a safe one, so it stops compiling if the crate ever needs one more.
            #[target_feature(enable = "rdseed")]
            $(#[target_feature(enable = $feature)])*
            fn token() -> Avx512 {
                Avx512::assume_supported()
            }
            // SAFETY: each extension has been detected, except for RDSEED. Every CPU with the others
            // has that too, and the compiler emits it only where its intrinsic is called.
            #[allow(unsafe_code, reason = "the crate's own test refuses a CPU that can run it")]
            ($(is_x86_feature_detected!($feature))&&*).then(|| unsafe { token() })
        }
    };
}

token_if_detected!(
    "avx512f" "avx512bitalg" "avx512bw" "avx512cd" "avx512dq" "avx512ifma" "avx512vbmi"
    "avx512vbmi2" "avx512vl" "avx512vnni" "avx512vpopcntdq" "adx" "aes" "bmi1" "bmi2" "cmpxchg16b"
    "fma" "fxsr" "gfni" "lzcnt" "movbe" "pclmulqdq" "popcnt" "rdrand" "sha" "vaes" "vpclmulqdq"
    "xsave" "xsavec" "xsaveopt" "xsaves"
);
