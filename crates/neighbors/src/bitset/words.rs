use std::ops::Range;

/// Whether `bit` is set.
#[inline(always)]
pub fn has_bit(set: &[u64], bit: usize) -> bool {
    set[bit / 64] >> (bit % 64) & 1 == 1
}

/// The number of set bits.
#[inline(always)]
pub fn count_bits(set: &[u64]) -> u64 {
    let mut count = 0;
    for word in set {
        count += u64::from(word.count_ones());
    }
    count
}

/// The number of set bits among `bits`, which must end before the last bit of `set`.
#[inline(always)]
pub fn count_bits_in(set: &[u64], bits: Range<usize>) -> u64 {
    let before = |bit: usize| u64::from((set[bit / 64] & below(bit)).count_ones());
    count_bits(&set[bits.start / 64..bits.end / 64]) + before(bits.end) - before(bits.start)
}

/// Clears `bits`, which must end before the last bit of `set`.
#[inline(always)]
pub fn clear_bits(set: &mut [u64], bits: Range<usize>) {
    let (first, last) = (bits.start / 64, bits.end / 64);
    let (head, tail) = (set[first] & below(bits.start), set[last] & !below(bits.end));
    set[first..=last].fill(0);
    set[first] |= head;
    set[last] |= tail;
}

/// The bits of its word that come before `bit`.
#[inline(always)]
fn below(bit: usize) -> u64 {
    (1 << (bit % 64)) - 1
}

/// Lists the set bits of one set after another, reusing its buffers.
#[derive(Debug, Clone, Default)]
pub struct BitPositions {
    occupied: Vec<u32>,
    positions: Vec<u32>,
}

impl BitPositions {
    /// The positions of the set bits, ascending.
    #[inline(always)]
    pub fn of(&mut self, set: &[u64]) -> &[u32] {
        if self.occupied.len() <= set.len() {
            self.occupied.resize(set.len() + 1, 0);
            self.positions.resize(64 * set.len() + 64, 0);
        }
        // How many bits a word holds is unpredictable. Both loops therefore write regardless and
        // move on by the true count, so that the next write covers the excess.
        let mut words = 0;
        for (index, &word) in set.iter().enumerate() {
            self.occupied[words] = index as u32;
            words += usize::from(word != 0);
        }
        let mut found = 0;
        for &index in &self.occupied[..words] {
            let mut word = set[index as usize];
            let slots = &mut self.positions[found..found + 64];
            found += word.count_ones() as usize;
            for batch in slots.as_chunks_mut::<4>().0 {
                for slot in batch {
                    *slot = 64 * index + word.trailing_zeros();
                    word &= word.wrapping_sub(1);
                }
                if word == 0 {
                    break;
                }
            }
        }
        &self.positions[..found]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SET: [u64; 5] = [0x8000_0000_0000_0001, 0, u64::MAX, 0x0123_4567_89ab_cdef, 6];

    #[test]
    fn positions_list_every_set_bit() {
        let expected: Vec<u32> = (0..320).filter(|&bit| has_bit(&SET, bit as usize)).collect();
        assert_eq!(BitPositions::default().of(&SET), expected);
    }

    #[test]
    fn ranges_are_counted_and_cleared_exactly() {
        for bits in [0..0, 0..1, 63..64, 63..200, 130..140, 128..256, 5..319] {
            let inside = bits.clone().filter(|&bit| has_bit(&SET, bit)).count() as u64;
            assert_eq!(count_bits_in(&SET, bits.clone()), inside);
            let mut set = SET;
            clear_bits(&mut set, bits.clone());
            for bit in 0..320 {
                assert_eq!(has_bit(&set, bit), has_bit(&SET, bit) && !bits.contains(&bit));
            }
        }
    }
}
