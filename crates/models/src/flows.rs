use entrograph_core::Seed;
use rand::RngExt;

type State = [f64; 3];

/// The longest step of the integrator, in the system's time units.
const MAX_STEP: f64 = 0.005;
/// The time dropped so that an orbit starts on the attractor.
const TRANSIENT: f64 = 50.0;

/// `[x, y, z]` of the Lorenz system with sigma = 10, rho = 28 and beta = 8/3, on its attractor,
/// sampled every `dt` time units. One turn takes about 0.75.
///
/// The largest Lyapunov exponent is about 0.91 nats per time unit.
pub fn lorenz(len: usize, dt: f64, seed: Seed) -> [Vec<f64>; 3] {
    let mut rng = seed.rng();
    let mut state = advance(std::array::from_fn(|_| rng.random_range(1.0..10.0)), TRANSIENT);
    let mut columns = std::array::from_fn(|_| Vec::with_capacity(len));
    for _ in 0..len {
        for (column, value) in columns.iter_mut().zip(state) {
            column.push(value);
        }
        state = advance(state, dt);
    }
    columns
}

fn advance(state: State, time: f64) -> State {
    let steps = (time / MAX_STEP).ceil();
    (0..steps as usize).fold(state, |state, _| runge_kutta(state, time / steps))
}

fn runge_kutta(state: State, step: f64) -> State {
    let ahead = |slope: State, time: f64| std::array::from_fn(|i| state[i] + time * slope[i]);
    let k1 = velocity(state);
    let k2 = velocity(ahead(k1, step / 2.0));
    let k3 = velocity(ahead(k2, step / 2.0));
    let k4 = velocity(ahead(k3, step));
    ahead(std::array::from_fn(|i| k1[i] + 2.0 * (k2[i] + k3[i]) + k4[i]), step / 6.0)
}

fn velocity([x, y, z]: State) -> State {
    [10.0 * (y - x), x * (28.0 - z) - y, x * y - 8.0 / 3.0 * z]
}
