//! Chooses among instruction sets at run time, so that a build for any processor is as fast as one for this.

#![allow(unsafe_code)]

/// The instruction sets that a [`Job`] is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Only what the whole build may use.
    Portable,
    /// On x86-64: `avx2`, `fma`, `bmi1`, `bmi2` and `popcnt`.
    Avx2,
    /// Those, and `avx512f`, `avx512bw`, `avx512vl`, `avx512dq`, `avx512vnni`, `avx512vbmi`, `avx512vbmi2` and
    /// `avx512vpopcntdq`.
    Avx512,
    /// On 64-bit Arm: `neon`.
    Neon,
}

/// An instruction set as a type. No other module can name or make one, so code that is given an `S: Set` may trust
/// that the processor has `S::KIND`.
pub trait Set: sealed::Sealed {
    /// Which it is.
    const KIND: Kind;
}

mod sealed {
    pub trait Sealed {}
}

/// Work that is compiled once for each instruction set. Only what is inlined gets the set's instructions, so `run` and
/// all that it calls must be `#[inline(always)]`.
pub trait Job {
    /// Its result.
    type Output;

    /// Does the work.
    fn run<S: Set>(self) -> Self::Output;
}

/// A closure is a job that leaves the choice of instructions to the compiler. It is not `FnOnce`, because the
/// compiler would call most closures through a shim that it does not inline.
impl<T, F: FnMut() -> T> Job for F {
    type Output = T;

    #[inline(always)]
    fn run<S: Set>(mut self) -> T {
        self()
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(Kind);

impl Instructions {
    /// What every processor has.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// All that this processor has, the slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            Some(Kind::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Kind::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Kind::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Kind::Neon),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    /// The last of [`available`](Self::available).
    #[inline(always)]
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if x86::has_avx2() {
            return Self(if x86::has_avx512() { Kind::Avx512 } else { Kind::Avx2 });
        }
        Self(if cfg!(all(target_arch = "aarch64", target_feature = "neon")) { Kind::Neon } else { Kind::Portable })
    }

    /// The set that a job was given.
    #[inline(always)]
    pub const fn of<S: Set>() -> Self {
        Self(S::KIND)
    }

    /// Which it is.
    pub const fn kind(self) -> Kind {
        self.0
    }

    /// Runs the copy of `job` that was compiled for this set.
    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            // SAFETY: this value is made only after asking the processor.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::run_avx2(job) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::run_avx512(job) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Kind::Neon => run_plainly::<Neon, J>(job),
            _ => run_plainly::<Portable, J>(job),
        }
    }
}

macro_rules! set {
    ($kind:ident) => {
        enum $kind {}

        impl $crate::dispatch::sealed::Sealed for $kind {}

        impl Set for $kind {
            const KIND: Kind = Kind::$kind;
        }
    };
}

set!(Portable);
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
set!(Neon);

/// For the sets that the whole build has.
#[inline(never)]
fn run_plainly<S: Set, J: Job>(job: J) -> J::Output {
    job.run::<S>()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Job, Kind, Set};

    set!(Avx2);
    set!(Avx512);

    cpufeatures::new!(avx2, "avx2", "fma", "bmi1", "bmi2", "popcnt");
    cpufeatures::new!(
        avx512,
        "avx512f",
        "avx512bw",
        "avx512vl",
        "avx512dq",
        "avx512vnni",
        "avx512vbmi",
        "avx512vbmi2",
        "avx512vpopcntdq"
    );

    #[inline(always)]
    pub fn has_avx2() -> bool {
        avx2::get()
    }

    #[inline(always)]
    pub fn has_avx512() -> bool {
        avx2::get() && avx512::get()
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
    pub fn run_avx2<J: Job>(job: J) -> J::Output {
        job.run::<Avx2>()
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512dq,avx512vnni,avx512vbmi,avx512vbmi2,avx512vpopcntdq")]
    pub fn run_avx512<J: Job>(job: J) -> J::Output {
        job.run::<Avx512>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct WhichSet;

    impl Job for WhichSet {
        type Output = Kind;

        fn run<S: Set>(self) -> Kind {
            S::KIND
        }
    }

    #[test]
    fn a_job_learns_the_set_that_runs_it() {
        for instructions in Instructions::available() {
            assert_eq!(instructions.run(WhichSet), instructions.kind());
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[test]
    fn the_standard_library_agrees_about_this_processor() {
        use std::is_x86_feature_detected as has;

        let avx2 = has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("popcnt");
        let avx512 = has!("avx512bw") && has!("avx512vl") && has!("avx512vnni") && has!("avx512vbmi2");
        assert_eq!((x86::has_avx2(), x86::has_avx512()), (avx2, avx2 && avx512));
    }
}
