use fearless_simd::prelude::*;

/// A number type that coordinates are held in. Narrower ones fit more shuffles into a vector.
pub(super) trait Lane: Copy + PartialOrd + Send + Sync + 'static {
    type Vector<S: Simd>: SimdBase<S, Element = Self> + Send + Sync;

    /// Farther than any distance.
    const FAR: Self;
    /// Whether distances are whole numbers, so that bisection ends on one.
    const WHOLE: bool;

    /// Rounds toward zero, and saturates.
    fn from_f64(value: f64) -> Self;
    fn to_f64(self) -> f64;
    fn to_index(self) -> usize;
    fn halve<S: Simd>(vector: Self::Vector<S>) -> Self::Vector<S>;
}

macro_rules! lane {
    ($number:ty, $vector:ident, whole: $whole:expr, far: $far:expr, index: $index:ty, halve: $op:tt $by:expr) => {
        impl Lane for $number {
            type Vector<S: Simd> = S::$vector;

            const FAR: Self = $far;
            const WHOLE: bool = $whole;

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline(always)]
            fn to_index(self) -> usize {
                self as $index as usize
            }

            #[inline(always)]
            fn halve<S: Simd>(vector: S::$vector) -> S::$vector {
                vector $op $by
            }
        }
    };
}

lane!(i16, i16s, whole: true, far: i16::MAX, index: u16, halve: >> 1u32);
lane!(i32, i32s, whole: true, far: i32::MAX, index: u32, halve: >> 1u32);
lane!(f64, f64s, whole: false, far: f64::INFINITY, index: u32, halve: * 0.5);

/// Counts, lane by lane, the vectors that are at most `limit`.
#[inline(always)]
pub(super) fn count_at_most<S: Simd, L: Lane>(
    simd: S,
    vectors: &[L::Vector<S>],
    limit: L::Vector<S>,
) -> L::Vector<S> {
    let mut counts = [splat::<S, L>(simd, 0.0); 4];
    let (groups, rest) = vectors.as_chunks::<4>();
    for group in groups {
        for (count, vector) in counts.iter_mut().zip(group) {
            *count = increment::<S, L>(simd, *count, vector.simd_le(limit));
        }
    }
    for vector in rest {
        counts[0] = increment::<S, L>(simd, counts[0], vector.simd_le(limit));
    }
    (counts[0] + counts[1]) + (counts[2] + counts[3])
}

#[inline(always)]
pub(super) fn increment<S: Simd, L: Lane>(
    simd: S,
    count: L::Vector<S>,
    mask: <L::Vector<S> as SimdBase<S>>::Mask,
) -> L::Vector<S> {
    mask.select(count + splat::<S, L>(simd, 1.0), count)
}

#[inline(always)]
pub(super) fn splat<S: Simd, L: Lane>(simd: S, value: f64) -> L::Vector<S> {
    L::Vector::<S>::splat(simd, L::from_f64(value))
}
