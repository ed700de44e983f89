//! What each surrogate promises, and the tests built on them.

mod broken_data;
mod promises;
mod significance;

use entrograph_core::{Control, Data, Seed};
use entrograph_surrogate::{SurrogateMethod, SurrogateMethod::*, SurrogateParams, Surrogates};

const METHODS: [SurrogateMethod; 8] =
    [Shuffle, Block, Circular, Fourier, Aaft, Iaaft, Autoregressive, Twin];
const SEED: Seed = Seed(1);

fn params(method: SurrogateMethod) -> SurrogateParams {
    SurrogateParams { method, ..Default::default() }
}

fn table(columns: &[Vec<f64>]) -> Data<'_> {
    Data::new(["x", "y"].into_iter().zip(columns)).unwrap()
}

/// The columns of the first surrogate.
fn draw(data: &Data<'_>, params: &SurrogateParams) -> Vec<Vec<f64>> {
    let surrogate =
        Surrogates::new(data, params, Control::NONE).unwrap().draw(0, Control::NONE).unwrap();
    surrogate.iter().map(|series| series.values().to_vec()).collect()
}

fn draw_one(values: &[f64], params: &SurrogateParams) -> Vec<f64> {
    draw(&table(&[values.to_vec()]), params).remove(0)
}

fn ramp(len: usize) -> Vec<f64> {
    (0..len).map(|step| step as f64).collect()
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    values.sort_by(f64::total_cmp);
    values
}
