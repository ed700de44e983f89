use crate::dot;

/// The Cholesky factor L of a Gram or covariance matrix, taken variable by variable.
///
/// A variable that the earlier ones determine is skipped instead of failing, so repeated or
/// collinear regressors do no harm.
#[derive(Debug, Clone)]
pub struct Cholesky {
    /// Row `i` holds `i + 1` entries and starts at `i (i + 1) / 2`.
    rows: Vec<f64>,
    size: usize,
}

impl Cholesky {
    /// A variable counts as determined if less than this share of its square is left.
    pub const COLLINEAR: f64 = 1e-11;

    /// Factors the symmetric matrix whose entries `entry(row, column)` gives, for `column <= row`.
    pub fn new(size: usize, entry: impl FnMut(usize, usize) -> f64) -> Self {
        Self { rows: Vec::new(), size: 0 }.continued(0, size, entry)
    }

    /// The same for a matrix whose first `shared` variables are those of this one.
    ///
    /// # Panics
    /// If this one has fewer.
    pub fn continued(
        &self,
        shared: usize,
        size: usize,
        mut entry: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        let mut rows = Vec::with_capacity(size * (size + 1) / 2);
        rows.extend_from_slice(&self.rows[..shared * (shared + 1) / 2]);
        for index in shared..size {
            let start = rows.len();
            rows.extend((0..=index).map(|column| entry(index, column)));
            let (earlier, row) = rows.split_at_mut(start);
            let (row, square) = row.split_at_mut(index);
            solve_lower(earlier, row);
            let left = square[0] - short_dot(row, row);
            square[0] = if left > Self::COLLINEAR * square[0] { left.sqrt() } else { 0.0 };
        }
        Self { rows, size }
    }

    /// The entries of row `index`, up to the diagonal. The last one, squared, is what the earlier
    /// variables leave unexplained of this one; it is 0 for a skipped variable.
    pub fn row(&self, index: usize) -> &[f64] {
        &self.rows[index * (index + 1) / 2..][..=index]
    }

    /// Whether the variable at `index` adds anything to the earlier ones.
    pub fn is_independent(&self, index: usize) -> bool {
        self.row(index)[index] > 0.0
    }

    /// Solves L u = b in place. For b the products of a response with the regressors, u holds its
    /// coordinates along the orthonormalised regressors.
    pub fn solve_lower(&self, values: &mut [f64]) {
        solve_lower(&self.rows, values);
    }

    /// Solves L' u = b in place: from orthonormal coordinates to regression coefficients.
    pub fn solve_upper(&self, values: &mut [f64]) {
        for index in (0..self.size).rev() {
            let row = self.row(index);
            let solved = if row[index] > 0.0 { values[index] / row[index] } else { 0.0 };
            values[..index].iter_mut().zip(row).for_each(|(value, entry)| *value -= entry * solved);
            values[index] = solved;
        }
    }
}

#[inline]
fn solve_lower(rows: &[f64], values: &mut [f64]) {
    for index in 0..values.len() {
        let row = &rows[index * (index + 1) / 2..][..=index];
        let left = values[index] - short_dot(&row[..index], values);
        values[index] = if row[index] > 0.0 { left / row[index] } else { 0.0 };
    }
}

/// Most factors are tiny, and setting up partial sums would cost more than the products.
#[inline(always)]
fn short_dot(a: &[f64], b: &[f64]) -> f64 {
    if a.len() < 16 { a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b) } else { dot(a, b) }
}
