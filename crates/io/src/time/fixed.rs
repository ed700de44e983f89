//! The dates of long files, whose digits stand in fixed places.

use super::date::{fraction, midnight};
use super::{DAY, DateStyle};

/// Reads dates such as `2020-01-31T06:00:00+01:00` or `31.01.2020 06:00`. Where it gives a stamp,
/// that is the one which [`parse_date`](super::parse_date) gives in a column of its style.
pub(crate) struct FixedDates {
    style: DateStyle,
    /// The last day as it was written, and its stamp.
    last: ([u8; 10], Option<f64>),
}

impl FixedDates {
    pub(crate) fn new(style: DateStyle) -> Self {
        Self { style, last: ([0; 10], None) }
    }

    #[inline(always)]
    pub(crate) fn stamp(&mut self, text: &[u8]) -> Option<f64> {
        let (day, time) = text.split_first_chunk()?;
        if *day != self.last.0 {
            self.last = (*day, self.midnight(*day));
        }
        let (seconds, ahead) = if time.is_empty() { (0.0, None) } else { time_with_zone(time)? };
        if self.style.open_order && (ahead.is_some() || seconds >= DAY) {
            return None;
        }
        let ahead = ahead.unwrap_or(0.0);
        let stamp = self.last.1? + seconds - ahead;
        Some(if self.style.is_local { stamp + ahead } else { stamp })
    }

    fn midnight(&self, day: [u8; 10]) -> Option<f64> {
        let ([c1, c2, y1, y2], [m1, m2], [d1, d2], open_order) = match day {
            [c1, c2, y1, y2, b'-' | b'/', m1, m2, b'-' | b'/', d1, d2] => {
                ([c1, c2, y1, y2], [m1, m2], [d1, d2], false)
            }
            [d1, d2, mark @ (b'.' | b'/' | b'-'), m1, m2, again, c1, c2, y1, y2]
                if mark == again =>
            {
                ([c1, c2, y1, y2], [m1, m2], [d1, d2], mark != b'.')
            }
            _ => return None,
        };
        if self.style.open_century || self.style.open_order != open_order {
            return None;
        }
        let year = 100 * pair(c1, c2)? + pair(y1, y2)?;
        midnight(year as i32, pair(m1, m2)? as u8, pair(d1, d2)? as u8, 0.0, open_order)
    }
}

/// The seconds since midnight of `T06:00:00+01:00`, and those by which its zone is ahead of UTC.
#[inline(always)]
fn time_with_zone(text: &[u8]) -> Option<(f64, Option<f64>)> {
    let &[b'T' | b' ', h1, h2, b':', m1, m2, ref rest @ ..] = text else { return None };
    let (hours, mut within, mut rest) = (pair(h1, h2)?, 60 * sixtieth(m1, m2)?, rest);
    if let &[b':', s1, s2, ref after @ ..] = rest {
        (within, rest) = (within + sixtieth(s1, s2)?, after);
    }
    if rest.is_empty() {
        return Some((f64::from(3600 * hours + within), None));
    }
    let seconds = f64::from(3600 * hours) + (f64::from(within) + fraction(&mut rest, b".")?);
    match *rest {
        [] | [b'Z'] => Some((seconds, None)),
        [sign @ (b'+' | b'-'), h1, h2, b':', m1, m2] => {
            let ahead = f64::from(3600 * pair(h1, h2)? + 60 * sixtieth(m1, m2)?);
            Some((seconds, Some(if sign == b'+' { ahead } else { -ahead })))
        }
        _ => None,
    }
}

#[inline(always)]
fn pair(tens: u8, ones: u8) -> Option<u32> {
    let [tens, ones] = [tens, ones].map(|digit| u32::from(digit ^ b'0'));
    (tens < 10 && ones < 10).then_some(10 * tens + ones)
}

#[inline(always)]
fn sixtieth(tens: u8, ones: u8) -> Option<u32> {
    pair(tens, ones).filter(|&value| value < 60)
}

#[cfg(test)]
mod tests {
    use entrograph_core::Seed;
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::super::parse_date;
    use super::*;

    #[test]
    fn stamps_are_those_of_the_general_parser() {
        let dates = ["2020-02-29T23:59:58.25-01:30", "13/01/1999 06:00Z", "31.01.2020 06:00:07"];
        let (rng, mut read) = (&mut Seed(1).rng(), 0);
        for _ in 0..50_000 {
            let mut text = dates.choose(rng).unwrap().as_bytes().to_vec();
            text.truncate(rng.random_range(10..40));
            let place = rng.random_range(0..text.len());
            text[place] = *b"0123456789-/.: T+Z".choose(rng).unwrap();
            let style =
                DateStyle { open_order: rng.random(), open_century: false, is_local: rng.random() };
            if let Some(stamp) = FixedDates::new(style).stamp(&text) {
                let expected = parse_date(&text).and_then(|date| date.stamp_in(style));
                assert_eq!(Some(stamp), expected, "{}", text.escape_ascii());
                read += 1;
            }
        }
        assert!(read > 2000);
    }
}
