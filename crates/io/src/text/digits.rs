//! Short decimal numbers, read eight bytes at a time.

use std::ops::Range;

/// A one in each byte.
const EACH: u64 = u64::MAX / 255;

/// By the place of the mark in the last eight bytes; 8 if there is none.
const DIVISORS: [f64; 9] = [1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1.0, 1.0];

/// The number in a cell such as `-12.345`, if it has up to 15 digits and up to 7 decimals.
///
/// The digits and the power of ten are exact, so their quotient is correctly rounded. Signs and
/// lengths are unpredictable, so they are taken without branches.
#[inline(always)]
pub(super) fn short_number(bytes: &[u8], cell: Range<usize>, mark: u8) -> Option<f64> {
    let window: &[u8; 16] = bytes.get(..cell.end)?.last_chunk()?;
    let sign = usize::from(*bytes.get(cell.start)? == b'-');
    let len = cell.end.wrapping_sub(cell.start + sign);
    if !(1..16).contains(&len) {
        return None;
    }
    let mut word = last_bytes(window.last_chunk()?, len.min(8));
    let others = not_digits(word);
    let place = others.trailing_zeros() as usize / 8;
    if others != 0 {
        if others & (others - 1) != 0 || place == 7 || window[8 + place] != mark {
            return None;
        }
        // The digits before the mark move up into its place.
        let before = (others >> 7) - 1;
        word = (word & before) << 8 | word & !before << 8;
    }
    let mut digits = value(word);
    if len > 8 {
        let word =
            Some(last_bytes(window.first_chunk()?, len - 8)).filter(|&w| not_digits(w) == 0)?;
        digits += value(word) * if others == 0 { 100_000_000 } else { 10_000_000 };
    }
    let size = digits as i64 as f64 / DIVISORS[place];
    Some(f64::from_bits(size.to_bits() | (sign as u64) << 63))
}

/// The last one to eight bytes less `'0'`, with zeros before them.
#[inline(always)]
fn last_bytes(bytes: &[u8; 8], count: usize) -> u64 {
    (u64::from_le_bytes(*bytes) ^ (EACH * u64::from(b'0'))) & (u64::MAX << (64 - 8 * count))
}

/// The top bit of each byte above 9.
#[inline(always)]
fn not_digits(word: u64) -> u64 {
    (word.wrapping_add(EACH * 0x76) | word) & (EACH * 0x80)
}

/// Joins neighbouring digits, then neighbouring pairs, then the two halves.
#[inline(always)]
fn value(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let halves = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    halves.wrapping_mul(1 + (10_000 << 32)) >> 32
}

#[cfg(test)]
mod tests {
    use entrograph_core::Seed;
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn numbers_have_the_bits_of_the_standard_parser() {
        let (rng, mut read) = (&mut Seed(1).rng(), 0);
        for _ in 0..100_000 {
            let mut text = b"9.99999999999999".to_vec();
            let symbols = b"0123456789012345678901234567899..-e/:\xff";
            text.extend((0..rng.random_range(0..18)).map(|_| symbols.choose(rng).unwrap()));
            if let Some(value) = short_number(&text, 16..text.len(), b'.') {
                let expected: f64 = str::from_utf8(&text[16..]).unwrap().parse().unwrap();
                assert_eq!(value.to_bits(), expected.to_bits());
                read += 1;
            }
        }
        assert!(read > 10_000);
    }
}
