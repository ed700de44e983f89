use std::f64::consts::SQRT_2;

use statrs::function::{erf::erfc_inv, gamma::digamma};

/// The digamma function at 0, 1, ..., `largest`. The entry at its pole, 0, holds 0.
pub fn digamma_table(largest: usize) -> Vec<f64> {
    // The recurrence is exact but gathers rounding error, so it restarts now and then.
    const RESTART: usize = 64;
    let mut table = vec![0.0; largest + 1];
    for n in 1..=largest {
        table[n] =
            if n % RESTART == 1 { digamma(n as f64) } else { table[n - 1] + 1.0 / (n - 1) as f64 };
    }
    table
}

/// The value below which a standard normal variable falls with probability `p`.
pub fn normal_quantile(p: f64) -> f64 {
    -SQRT_2 * erfc_inv(2.0 * p)
}
