//! Using POPCNT and BMI where the CPU has them.
//!
//! A plain x86-64 build may assume neither, and counts bits with a dozen instructions. So the hot
//! loops are compiled twice, and the choice is made at run time.

/// Whether this CPU has POPCNT, LZCNT and both sets of BMI.
#[derive(Clone, Copy, Debug)]
pub struct BitInstructions {
    #[cfg(target_arch = "x86_64")]
    present: bool,
}

impl BitInstructions {
    /// Asks the CPU. The standard library remembers the answer.
    #[inline]
    pub fn detect() -> BitInstructions {
        BitInstructions {
            #[cfg(target_arch = "x86_64")]
            present: is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2"),
        }
    }

    /// Calls `work`. Whatever is inlined into it uses the instructions, if they are there.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.present {
            #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2")]
            fn with_instructions<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: only `detect` sets `present`, after testing for each of the four features.
            #[allow(unsafe_code, reason = "the one way to call code compiled for a newer CPU")]
            return unsafe { with_instructions(work) };
        }
        work()
    }
}
