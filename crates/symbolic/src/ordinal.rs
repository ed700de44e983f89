//! Dynamic encodings: the order in which successive values stand.

use std::borrow::Cow;

use entrograph_core::{Embedding, Result, Series, check};
use entrograph_numerics::{sort_order, tie_groups};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rand::seq::SliceRandom;

use crate::{Encoding, SymbolParams, Ties};

/// The highest order whose patterns can be numbered in 64 bits.
pub const MAX_ORDER: usize = 20;

/// The order patterns of one series. A pattern's symbol is the place of its ranks in
/// lexicographic order: 0 for rising values, order! - 1 for falling ones.
#[derive(Debug, Clone)]
pub(crate) struct Patterns<'a> {
    values: Cow<'a, [f64]>,
    embedding: Embedding,
    /// Increments number their two patterns the other way round.
    reversed: bool,
}

impl<'a> Patterns<'a> {
    /// The dynamic part of an encoding, if it has one.
    pub(crate) fn new(series: Series<'a>, params: &SymbolParams) -> Result<Option<Self>> {
        let (order, reversed) = match params.encoding {
            Encoding::Ordinal | Encoding::Mixed => (params.order, false),
            Encoding::Increments => (2, true),
            _ => return Ok(None),
        };
        let values = match params.ties {
            Ties::Earlier => series.values().into(),
            Ties::Random => untied_ranks(series, params).into(),
        };
        Ok(Some(Self { values, embedding: Embedding::new(order, params.delay)?, reversed }))
    }

    pub(crate) fn alphabet(&self) -> u64 {
        factorial(self.embedding.dimension())
    }

    pub(crate) fn embedding(&self) -> Embedding {
        self.embedding
    }

    /// Adds `weight` times the symbols from time step `first` on to `codes`.
    pub(crate) fn add(&self, level: Level, first: usize, weight: u64, codes: &mut [u64]) {
        let values = &self.values[first - self.embedding.span()..];
        let mut weight = weight;
        if self.reversed {
            codes.iter_mut().for_each(|code| *code += weight);
            weight = weight.wrapping_neg();
        }
        dispatch!(level, simd => add_inversions(simd, values, self.embedding, weight, codes));
    }
}

#[simd]
fn add_inversions<S: Simd>(
    _: S,
    values: &[f64],
    embedding: Embedding,
    weight: u64,
    codes: &mut [u64],
) {
    // This many codes stay in registers while all their pairs are compared.
    const LANES: usize = 32;
    let (groups, rest) = codes.as_chunks_mut::<LANES>();
    let rest_values = &values[groups.len() * LANES..];
    for (index, group) in groups.iter_mut().enumerate() {
        *group = with_inversions(*group, &values[index * LANES..], embedding, weight);
    }
    for (index, code) in rest.iter_mut().enumerate() {
        [*code] = with_inversions([*code], &rest_values[index..], embedding, weight);
    }
}

/// The Lehmer code: each value counts the later ones below it, with a factorial as its weight.
#[inline(always)]
fn with_inversions<const N: usize>(
    mut codes: [u64; N],
    values: &[f64],
    embedding: Embedding,
    mut weight: u64,
) -> [u64; N] {
    let (order, delay) = (embedding.dimension(), embedding.delay());
    for position in (0..order - 1).rev() {
        weight = weight.wrapping_mul((order - 1 - position) as u64);
        let earlier = &values[position * delay..][..N];
        for later in position + 1..order {
            let later = &values[later * delay..][..N];
            for lane in 0..N {
                codes[lane] =
                    codes[lane].wrapping_add(if later[lane] < earlier[lane] { weight } else { 0 });
            }
        }
    }
    codes
}

fn untied_ranks(series: Series<'_>, params: &SymbolParams) -> Vec<f64> {
    let mut rng = params.seed.named("ordinal ties").named(series.name()).rng();
    let mut order = sort_order(series.values());
    let groups: Vec<_> = tie_groups(series.values(), &order).filter(|g| g.len() > 1).collect();
    for group in groups {
        order[group].shuffle(&mut rng);
    }
    entrograph_numerics::ranks_from_order(&order).into_iter().map(f64::from).collect()
}

fn factorial(n: usize) -> u64 {
    (1..=n as u64).product()
}

/// The rank of each value, from 0 and earliest first, in the order pattern with this symbol.
///
/// ```
/// assert_eq!(entrograph_symbolic::pattern_ranks(3, 3)?, [1, 2, 0]);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If the order is out of range, or has no such symbol.
pub fn pattern_ranks(symbol: u64, order: usize) -> Result<Vec<usize>> {
    check::within("order", order, 2..=MAX_ORDER)?;
    check::within("symbol", symbol, 0..=factorial(order) - 1)?;
    let mut unused: Vec<usize> = (0..order).collect();
    let digit = |later: usize| (symbol / factorial(later) % (later as u64 + 1)) as usize;
    Ok((0..order).rev().map(|later| unused.remove(digit(later))).collect())
}
