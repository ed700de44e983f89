//! Mutual and conditional mutual information of Gaussian variables (equation 32).

use entrograph_core::{Control, Error, Estimator, Result, Sample, check};
use entrograph_numerics::{Cholesky, correlations, standardized};
use statrs::function::beta::beta_reg;
use statrs::function::gamma::digamma;

/// The linear estimator: I(X; Y | Z) = -ln(1 - rho^2) / 2, with rho the partial correlation. For
/// vectors, 1 - rho^2 becomes det cov(Y | X, Z) / det cov(Y | Z).
///
/// ```
/// use entrograph_core::{Control, Data, Estimator, Lagged, Query};
///
/// let data = Data::new([("x", vec![1.0, 2.0, 3.0, 4.0]), ("y", vec![1.0, 3.0, 2.0, 4.0])])?;
/// let sample = data.sample(&Query::pair(Lagged::new(0, 0), Lagged::new(1, 0)), 0)?;
/// let nats = entrograph_information::Gaussian.estimate(&sample, Control::NONE)?;
/// assert!((nats + 0.5 * (1.0 - 0.8f64 * 0.8).ln()).abs() < 1e-12);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
#[doc(alias = "ParCorr")]
pub struct Gaussian;

/// A linear dependence between X and Y given Z, with what its analytic test needs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LinearDependence {
    /// I(X; Y | Z) in nats. An exact linear relation gives the most that rounding can resolve,
    /// about 12.7 per coordinate of Y.
    pub value: f64,
    /// The number of samples.
    pub samples: usize,
    /// The numbers of independent coordinates in X, Y and Z.
    ranks: [usize; 3],
}

impl LinearDependence {
    /// From the numbers of coordinates in X, Y and Z, and the covariances of all of them in that
    /// order. `label` names a coordinate for messages.
    ///
    /// # Errors
    /// With too few samples, or [`Error::Undefined`] if Z determines X or Y.
    pub fn from_covariances(
        sizes: [usize; 3],
        samples: usize,
        covariance: impl Fn(usize, usize) -> f64,
        label: impl Fn(usize) -> String,
    ) -> Result<Self> {
        let model = Model::new(sizes, samples, &covariance)?;
        for (group, rank) in
            [(0..sizes[0], model.ranks[0]), (sizes[0]..sizes[0] + sizes[1], model.ranks[1])]
        {
            if let Some(varying) =
                group.into_iter().find(|&index| rank == 0 && covariance(index, index) > 0.0)
            {
                return Err(Error::determined(&label(varying)));
            }
        }
        let value = if model.ranks[0] == 0 {
            0.0
        } else {
            model.spreads().map(|(_, wide, narrow)| (wide / narrow).ln()).sum()
        };
        Ok(Self { value: value.max(0.0), samples, ranks: model.ranks })
    }

    /// The chance of so large a value if Y is a linear function of Z plus independent Gaussian
    /// noise: Rao's F test of Wilks' lambda, which for single variables is Student's t test.
    pub fn p_value(&self) -> f64 {
        let [p, q, conditions] = self.ranks.map(|rank| rank as f64);
        if self.value == 0.0 {
            return 1.0;
        }
        let root =
            if p * q > 2.0 { ((p * p * q * q - 4.0) / (p * p + q * q - 5.0)).sqrt() } else { 1.0 };
        let freedom = (self.samples as f64 - conditions - 1.0 - (p + q + 1.0) / 2.0) * root
            - p * q / 2.0
            + 1.0;
        beta_reg(freedom / 2.0, p * q / 2.0, (-2.0 * self.value / root).exp())
            .max(f64::MIN_POSITIVE)
    }

    /// The mean value under the same null hypothesis.
    pub fn null_mean(&self) -> f64 {
        let [p, q, conditions] = self.ranks;
        let half_digamma =
            |lost: usize| 0.5 * digamma((self.samples - conditions - 1 - lost) as f64 / 2.0);
        (0..q).map(|index| half_digamma(index) - half_digamma(index + p)).sum()
    }
}

/// The regressions of Y on Z, and on Z and X.
struct Model {
    sizes: [usize; 3],
    ranks: [usize; 3],
    /// Of the coordinates in the orders Z, Y and Z, X, Y.
    without_x: Cholesky,
    with_x: Cholesky,
}

impl Model {
    fn new(
        sizes: [usize; 3],
        samples: usize,
        covariance: &impl Fn(usize, usize) -> f64,
    ) -> Result<Self> {
        let [x, y, z] = sizes;
        check::enough_samples(
            samples,
            x + y + z + 1,
            format_args!("a Gaussian model of {} variables", x + y + z),
        )?;
        let entries = |skip: usize| {
            let original = move |index| if index < z { x + y + index } else { index - z + skip };
            move |row, column| covariance(original(row), original(column))
        };
        let with_x = Cholesky::new(x + y + z, entries(0));
        let without_x = with_x.continued(z, y + z, entries(x));
        let rank = |factor: &Cholesky, start, len| {
            (start..start + len).filter(|&i| factor.is_independent(i)).count()
        };
        let ranks = [rank(&with_x, z, x), rank(&without_x, z, y), rank(&with_x, 0, z)];
        Ok(Self { sizes, ranks, without_x, with_x })
    }

    /// For each coordinate of Y that Z leaves free: its index, and its residual standard deviation
    /// without and with X.
    fn spreads(&self) -> impl Iterator<Item = (usize, f64, f64)> {
        let [x, y, z] = self.sizes;
        (0..y).filter(move |index| self.without_x.is_independent(z + index)).map(move |index| {
            let wide = self.without_x.row(z + index)[z + index];
            (
                index,
                wide,
                self.with_x.row(z + x + index)[z + x + index]
                    .max(wide * Cholesky::COLLINEAR.sqrt()),
            )
        })
    }
}

impl Gaussian {
    /// The dependence in `sample`.
    pub fn dependence(self, sample: &Sample<'_>) -> Result<LinearDependence> {
        let label = |index| {
            sample.columns().nth(index).map_or_else(String::new, |column| column.label.clone())
        };
        LinearDependence::from_covariances(sizes(sample), sample.len(), covariances(sample), label)
    }
}

impl Estimator for Gaussian {
    fn estimate(&self, sample: &Sample<'_>, _: &Control) -> Result<f64> {
        Ok(self.dependence(sample)?.value)
    }

    fn local_values(&self, sample: &Sample<'_>, _: &Control) -> Result<Vec<f64>> {
        let value = self.dependence(sample)?.value;
        let columns = scores(sample);
        let [x, y, z] = sizes(sample);
        let model = Model::new([x, y, z], sample.len(), &covariances(sample))?;
        let (mut wide, mut narrow) = (Vec::new(), Vec::new());
        let local = |row: usize| {
            for (scores, factor, skip) in
                [(&mut wide, &model.without_x, x), (&mut narrow, &model.with_x, 0)]
            {
                scores.clear();
                scores.extend(
                    columns[x + y..].iter().chain(&columns[skip..x + y]).map(|column| column[row]),
                );
                factor.solve_lower(scores);
            }
            // An exact relation leaves no residual, so its mean square of 1 stands in.
            let square = |index: usize| {
                if model.with_x.is_independent(index) { narrow[index].powi(2) } else { 1.0 }
            };
            value
                + 0.5
                    * model
                        .spreads()
                        .map(|(i, ..)| wide[z + i].powi(2) - square(z + x + i))
                        .sum::<f64>()
        };
        Ok((0..sample.len()).map(local).collect())
    }
}

fn sizes(sample: &Sample<'_>) -> [usize; 3] {
    [sample.x.len(), sample.y.len(), sample.z.len()]
}

fn scores(sample: &Sample<'_>) -> Vec<Vec<f64>> {
    sample.columns().map(|column| standardized(&column.values)).collect()
}

/// Those of the standard scores of any two columns; 0 if either is constant.
pub(crate) fn covariances(sample: &Sample<'_>) -> impl Fn(usize, usize) -> f64 + use<> {
    let lower = correlations(&Vec::from_iter(sample.columns().map(|column| &column.values[..])));
    move |a, b| lower[a.max(b)][a.min(b)]
}
