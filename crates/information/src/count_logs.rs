/// n ln n for each count n, in fixed point.
///
/// N times an entropy is N ln N less the sum of these terms. Whole numbers add up to the same in
/// any order, so equal tables of counts give exactly equal values, and tie when they should.
#[derive(Debug, Clone)]
pub struct CountLogs {
    terms: Vec<i64>,
    scale: f64,
}

impl CountLogs {
    /// For tables of up to `samples` samples.
    pub fn new(samples: usize) -> Self {
        let term = |count: usize| count as f64 * (count.max(1) as f64).ln();
        let scale = 2f64.powi(60) / (term(samples) as u64).next_power_of_two() as f64;
        Self { terms: (0..=samples).map(|count| (term(count) * scale) as i64).collect(), scale }
    }

    /// The term of one count.
    ///
    /// # Panics
    /// If it exceeds the number of samples.
    #[inline]
    pub fn term(&self, count: u32) -> i64 {
        self.terms[count as usize]
    }

    /// The sum of the terms of `counts`.
    #[inline]
    pub fn sum(&self, counts: &[u32]) -> i64 {
        counts.iter().map(|&count| self.term(count)).sum()
    }

    /// The same for a large table. If its counts are all small, as where cells outnumber samples,
    /// a few vector passes replace the look-ups.
    #[inline(always)]
    pub fn sum_sparse(&self, counts: &[u32]) -> i64 {
        const MOST_PASSES: u32 = 12;
        let largest = counts.iter().fold(0, |largest, &count| largest.max(count));
        if largest > MOST_PASSES {
            return self.sum(counts);
        }
        let mut sum = 0;
        for level in 2..=largest {
            let reaching = counts.iter().fold(0, |cells, &count| cells + u32::from(count >= level));
            sum += i64::from(reaching) * (self.term(level) - self.term(level - 1));
        }
        sum
    }

    /// I(X; Y | Z) in nats, from the sums for XYZ and Z less those for XZ and YZ.
    #[inline]
    pub fn information(&self, balance: i64, samples: usize) -> f64 {
        // Below this, a balance is the rounding error of terms that cancel exactly.
        const ROUNDING: i64 = 1 << 12;
        if balance < ROUNDING { 0.0 } else { balance as f64 / (self.scale * samples as f64) }
    }
}
