//! Vectors of 32-bit masks for the counting kernel: AVX-512, AVX2, and a portable one of a single lane.
//!
//! Only [`Simd::completions`] may give the kernel an x86 vector type, and it does so after it has
//! asked the processor. That is what makes their instructions sound to run.

#![allow(unsafe_code)]

use super::kernel::{self, Pile};
use super::position::Position;
use crate::queens::{Choice, choice};

pub const MAX_WIDTH: usize = 16;

choice! {
    /// The instructions that the kernel runs on, fastest first.
    Simd {
        /// Sixteen boards at a time
        Avx512 = "avx512",
        /// Eight boards at a time
        Avx2 = "avx2",
        /// One board at a time, on any processor
        Portable = "portable",
    }
}

impl Simd {
    /// What this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|simd| simd.is_available())
    }

    pub fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => is_x86_feature_detected!("avx512f") && Self::Avx2.is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
            _ => self == Self::Portable,
        }
    }

    /// Counts the ways to fill the open rows. Instructions that are missing give way to the portable ones.
    pub(super) fn completions(self, start: Position, piles: &mut [Pile]) -> u64 {
        match self {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has found the features that the function enables.
            Self::Avx512 if self.is_available() => unsafe { x86::completions_avx512(start, piles) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the guard has found the features that the function enables.
            Self::Avx2 if self.is_available() => unsafe { x86::completions_avx2(start, piles) },
            _ => kernel::completions::<u32>(start, piles),
        }
    }
}

/// Masks side by side. Operations work lane by lane.
pub trait Lanes: Copy {
    const WIDTH: usize;

    fn splat(value: u32) -> Self;
    fn load(from: &[u32]) -> Self;
    /// One bit for each lane that is not zero.
    fn nonzero(self) -> u32;
    /// Writes a whole vector, which starts with the lanes that `keep` names. Zero stays zero in the rest.
    fn store_packed(self, keep: u32, to: &mut [u32]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `!self & other`.
    fn not_and(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn shift_left(self, bits: Self) -> Self;
    fn shift_right(self, bits: Self) -> Self;
}

/// Defines each binary operation of [`Lanes`] as a call of a function.
macro_rules! operations {
    ($($name:ident: $function:expr,)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: these touch no memory, and the file's head says why their instructions exist.
            unsafe { $function(self, other) }
        }
    )+};
}

impl Lanes for u32 {
    const WIDTH: usize = 1;

    fn splat(value: u32) -> Self {
        value
    }

    fn load(from: &[u32]) -> Self {
        from[0]
    }

    fn nonzero(self) -> u32 {
        u32::from(self != 0)
    }

    fn store_packed(self, _keep: u32, to: &mut [u32]) {
        to[0] = self;
    }

    operations! {
        and: std::ops::BitAnd::bitand,
        or: std::ops::BitOr::bitor,
        not_and: |left: u32, right: u32| !left & right,
        minus: u32::wrapping_sub,
        min: Ord::min,
        shift_left: u32::wrapping_shl,
        shift_right: u32::wrapping_shr,
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Lanes, Pile, Position, kernel};
    use std::arch::x86_64::*;

    #[target_feature(enable = "avx512f,popcnt")]
    pub fn completions_avx512(start: Position, piles: &mut [Pile]) -> u64 {
        kernel::completions::<__m512i>(start, piles)
    }

    #[target_feature(enable = "avx2,popcnt")]
    pub fn completions_avx2(start: Position, piles: &mut [Pile]) -> u64 {
        kernel::completions::<__m256i>(start, piles)
    }

    impl Lanes for __m512i {
        const WIDTH: usize = 16;

        #[inline(always)]
        fn splat(value: u32) -> Self {
            // SAFETY: AVX-512 is there (see the file's head).
            unsafe { _mm512_set1_epi32(value.cast_signed()) }
        }

        #[inline(always)]
        fn load(from: &[u32]) -> Self {
            // SAFETY: AVX-512 is there, and the slice is a whole vector.
            unsafe { _mm512_loadu_si512(from[..Self::WIDTH].as_ptr().cast()) }
        }

        #[inline(always)]
        fn nonzero(self) -> u32 {
            // SAFETY: AVX-512 is there.
            unsafe { _mm512_test_epi32_mask(self, self).into() }
        }

        #[inline(always)]
        fn store_packed(self, keep: u32, to: &mut [u32]) {
            let to = to[..Self::WIDTH].as_mut_ptr().cast();
            // Packing straight to memory is very slow on AMD's Zen 4, so this packs in a register.
            // SAFETY: AVX-512 is there, and the slice is a whole vector.
            unsafe { _mm512_storeu_si512(to, _mm512_mask_compress_epi32(self, keep as u16, self)) }
        }

        operations! {
            and: _mm512_and_si512,
            or: _mm512_or_si512,
            not_and: _mm512_andnot_si512,
            minus: _mm512_sub_epi32,
            min: _mm512_min_epu32,
            shift_left: _mm512_sllv_epi32,
            shift_right: _mm512_srlv_epi32,
        }
    }

    /// AVX2 cannot pack lanes, so for each set of lanes this is the permutation that brings them first.
    static PACKINGS: [[u32; 8]; 256] = {
        let mut packings = [[0; 8]; 256];
        let mut keep = 0;
        while keep < packings.len() {
            let (mut rest, mut place) = (keep, 0);
            while rest != 0 {
                packings[keep][place] = rest.trailing_zeros();
                (rest, place) = (rest & (rest - 1), place + 1);
            }
            keep += 1;
        }
        packings
    };

    impl Lanes for __m256i {
        const WIDTH: usize = 8;

        #[inline(always)]
        fn splat(value: u32) -> Self {
            // SAFETY: AVX2 is there (see the file's head).
            unsafe { _mm256_set1_epi32(value.cast_signed()) }
        }

        #[inline(always)]
        fn load(from: &[u32]) -> Self {
            // SAFETY: AVX2 is there, and the slice is a whole vector.
            unsafe { _mm256_loadu_si256(from[..Self::WIDTH].as_ptr().cast()) }
        }

        #[inline(always)]
        fn nonzero(self) -> u32 {
            // SAFETY: AVX2 is there.
            let zero =
                unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self, Self::splat(0)))) };
            zero.cast_unsigned() ^ 0xff
        }

        #[inline(always)]
        fn store_packed(self, keep: u32, to: &mut [u32]) {
            let (packing, to) = (Self::load(&PACKINGS[keep as usize]), to[..Self::WIDTH].as_mut_ptr().cast());
            // SAFETY: AVX2 is there, and the slice is a whole vector.
            unsafe { _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32(self, packing)) }
        }

        operations! {
            and: _mm256_and_si256,
            or: _mm256_or_si256,
            not_and: _mm256_andnot_si256,
            minus: _mm256_sub_epi32,
            min: _mm256_min_epu32,
            shift_left: _mm256_sllv_epi32,
            shift_right: _mm256_srlv_epi32,
        }
    }
}
