//! From values to shares of an axis, and its ticks.

/// The title and kind of an axis.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Axis {
    /// The quantity with its unit, such as `sample entropy (nats)`.
    pub title: String,
    /// Logarithmic. Values that are not positive become gaps.
    pub log: bool,
    /// Values fall from left to right, as ages do.
    pub reversed: bool,
}

impl Axis {
    /// A linear axis.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// A logarithmic axis.
    pub fn log(title: impl Into<String>) -> Self {
        Self { log: true, ..Self::new(title) }
    }

    /// An axis that counts time steps, titled like `lag (months)` or `lag (steps of 6 hours)`.
    /// `step` is the length of one in words, such as `1 month`, if it is known.
    pub fn in_steps(name: &str, step: Option<&str>) -> Self {
        Self::new(format!("{name} ({})", step_unit(step)))
    }
}

/// What lags are counted in, such as `months` or `steps of 6 hours`.
pub(crate) fn step_unit(step: Option<&str>) -> String {
    match (step, step.and_then(|step| step.strip_prefix("1 "))) {
        (None | Some("1" | "1 row"), _) => "steps".to_owned(),
        (_, Some(unit @ ("year" | "month" | "day" | "hour" | "minute" | "second"))) => {
            format!("{unit}s")
        }
        (Some(step), _) => format!("steps of {step}"),
    }
}

/// Out of line, or the compiler takes it on linear axes too, in case it is needed.
#[inline(never)]
fn logarithm(value: f64) -> f64 {
    value.log10()
}

/// A range of values. Differences are taken between halves, which cannot overflow.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scale {
    /// The ends; on a logarithmic scale, their logarithms.
    low: f64,
    high: f64,
    log: bool,
    reversed: bool,
    /// All values are whole numbers, so ticks are too.
    whole: bool,
}

impl Scale {
    /// The linear scale that just holds the finite `values`.
    pub(crate) fn over(values: impl IntoIterator<Item = f64>) -> Self {
        Self::of(&Axis::default(), values)
    }

    pub(crate) fn of(axis: &Axis, values: impl IntoIterator<Item = f64>) -> Self {
        let Axis { log, reversed, .. } = *axis;
        let mut scale = Self { low: f64::MAX, high: f64::MIN, log, reversed, whole: true };
        for value in values.into_iter().map(|value| if log { logarithm(value) } else { value }) {
            if value.is_finite() {
                (scale.low, scale.high) = (scale.low.min(value), scale.high.max(value));
                scale.whole = scale.whole && value.fract() == 0.0;
            }
        }
        if scale.low > scale.high {
            return Self { low: 0.0, high: 1.0, whole: false, ..scale };
        }
        let size = scale.low.abs().max(scale.high.abs());
        if scale.half_span() > (size * 1e-13).max(1e-300) {
            return scale;
        }
        Self { whole: false, ..scale.widened(if size > 1e-280 { size / 10.0 } else { 1.0 }) }
    }

    /// Allows ticks between whole numbers.
    pub(crate) fn continuous(self) -> Self {
        Self { whole: false, ..self }
    }

    /// Leaves `share` of the range free at each end.
    pub(crate) fn padded(self, share: f64) -> Self {
        self.widened(self.half_span() * (2.0 * share))
    }

    fn widened(self, by: f64) -> Self {
        Self { low: (self.low - by).max(f64::MIN), high: (self.high + by).min(f64::MAX), ..self }
    }

    fn half_span(&self) -> f64 {
        self.high / 2.0 - self.low / 2.0
    }

    /// How far along the axis a value lies; not finite if it has no place.
    pub(crate) fn share(&self, value: f64) -> f64 {
        let value = if self.log { logarithm(value) } else { value };
        let share = (value / 2.0 - self.low / 2.0) / self.half_span();
        if self.reversed { 1.0 - share } else { share }
    }

    /// About `count` round values, each as its share and its label.
    pub(crate) fn ticks(&self, count: usize) -> Vec<(f64, String)> {
        let ticks = if self.log { self.log_ticks(count) } else { self.linear_ticks(count) };
        let placed =
            ticks.into_iter().map(|(value, text)| (self.share(value), text.replace('-', "−")));
        placed.filter(|(share, _)| (-1e-9..=1.0 + 1e-9).contains(share)).collect()
    }

    fn linear_ticks(&self, count: usize) -> Vec<(f64, String)> {
        let least = self.half_span() / count.max(3) as f64 * 1.6;
        let least = if self.whole { least.max(1.0) } else { least };
        let power = 10f64.powf(least.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter();
        let step = steps.find(|&step| step >= least).unwrap_or(10.0 * power);
        let last_digit = (step.log10() + 1e-9).floor();
        let first_digit = self.low.abs().max(self.high.abs()).log10().floor();
        let label = |value: f64| match first_digit {
            _ if value == 0.0 => "0".to_owned(),
            -4.0..=6.0 => format!("{value:.*}", (-last_digit).max(0.0) as usize),
            _ => format!("{value:.*e}", (first_digit - last_digit).max(0.0) as usize),
        };
        let multiples = (self.low / step).floor() as i64..=(self.high / step).ceil() as i64;
        multiples
            .map(|multiple| multiple as f64 * step)
            .map(|value| (value, label(value)))
            .collect()
    }

    fn log_ticks(&self, count: usize) -> Vec<(f64, String)> {
        let decades = self.high - self.low;
        if decades < 1.0 {
            return Self::over([self.low, self.high].map(|end| 10f64.powf(end)))
                .linear_ticks(count);
        }
        let factors: &[f64] = if decades < 2.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let stride = (decades / (count + 2) as f64).ceil() as i32;
        let powers =
            (self.low.floor() as i32..=self.high as i32).filter(|power| power % stride == 0);
        let is_plain = self.low > -4.0 && self.high < 5.0;
        let tick = |factor: f64, power: i32| {
            let value = factor * 10f64.powi(power);
            let plain = || format!("{value:.*}", (-power).max(0) as usize);
            (value, if is_plain { plain() } else { power_of_ten(factor, power) })
        };
        powers.flat_map(|power| factors.iter().map(move |&factor| tick(factor, power))).collect()
    }
}

/// A label such as 10⁻⁵ or 2×10⁶.
fn power_of_ten(factor: f64, power: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised = |sign: char| sign.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    let exponent: String = power.to_string().chars().map(raised).collect();
    if factor == 1.0 { format!("10{exponent}") } else { format!("{factor}×10{exponent}") }
}
