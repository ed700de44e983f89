use std::f64::consts::LN_2;

use entrograph_core::{Error, Result};
use entrograph_neighbors::Templates;
use entrograph_numerics::sort_order;

use super::Decay;

/// The values that one vector holds.
pub(super) const LANES: usize = 8;

/// Templates without their means (equations 21 and 22), ascending in the first coordinate and
/// scaled so that the similarity at distance d is 2^-(d^exponent).
pub(super) struct Shapes {
    /// Each column ends in a vector of infinities, which are similar to nothing.
    columns: Vec<Vec<f64>>,
}

impl Shapes {
    pub(super) fn new(templates: &Templates<'_>, length: usize, decay: Decay) -> Result<Self> {
        let (values, delay) = (templates.values(), templates.embedding().delay());
        let width = decay.width * LN_2.powf(decay.exponent.recip());
        // Measuring from a template's first value keeps the digits that a large offset would take.
        let rise = |start: usize, index: usize| {
            let (from, to) = (values[start], values[start + index * delay]);
            match to - from {
                0.0 => 0.0,
                rise if rise.is_finite() => rise / width,
                _ => to / width - from / width,
            }
        };
        // Two values without their mean are each other's negative, so one column is enough.
        let kept = if length == 2 { 1 } else { length };
        let mut columns = vec![Vec::with_capacity(templates.len()); kept];
        let mut rises = vec![0.0; length];
        for start in templates.starts() {
            (1..length).for_each(|index| rises[index] = rise(start, index));
            let mean = rises.iter().sum::<f64>() / length as f64;
            columns.iter_mut().zip(&rises).for_each(|(column, rise)| column.push(rise - mean));
        }
        if !columns.iter().flatten().all(|value| value.is_finite()) {
            let reason = "the tolerance is too small for values of this size; use a larger one";
            return Err(Error::Undefined(reason.to_owned()));
        }
        let order = sort_order(&columns[0]);
        for column in &mut columns {
            let sorted = order.iter().map(|&index| column[index as usize]);
            *column = sorted.chain([f64::INFINITY; LANES]).collect();
        }
        Ok(Self { columns })
    }

    pub(super) fn len(&self) -> usize {
        self.columns[0].len() - LANES
    }

    /// The coordinates, with their padding.
    pub(super) fn columns(&self) -> &[Vec<f64>] {
        &self.columns
    }

    /// Whether both sets hold one and the same shape throughout.
    pub(super) fn all_equal_to(&self, other: &Self) -> bool {
        self.columns.iter().zip(&other.columns).all(|(ours, theirs)| {
            ours[..self.len()].iter().chain(&theirs[..other.len()]).all(|&value| value == ours[0])
        })
    }
}
