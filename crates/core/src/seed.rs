use rand::SeedableRng;
use serde::{Deserialize, Serialize};

/// The one random generator in use: its output is the same on every platform.
pub type Rng = rand::rngs::ChaCha8Rng;

/// The root of a tree of random streams.
///
/// A stream derives from the seed and from what it is for, never from the order of calls, so
/// results do not depend on threads or on the order of columns.
///
/// ```
/// use entrograph_core::Seed;
///
/// let seed = Seed(7);
/// assert_eq!(seed.named("ties").nth(3), seed.named("ties").nth(3));
/// assert_ne!(seed.named("ties"), seed.named("shuffles"));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed for the purpose or variable called `label`.
    pub fn named(self, label: &str) -> Self {
        label.bytes().fold(self.nth(label.len()), |seed, byte| seed.nth(byte.into()))
    }

    /// The seed for repeat number `index`.
    pub fn nth(self, index: usize) -> Self {
        Self(scramble(scramble(self.0).wrapping_add(index as u64)))
    }

    /// The random stream of this seed.
    pub fn rng(self) -> Rng {
        Rng::seed_from_u64(self.0)
    }
}

/// The SplitMix64 step: a bijection that spreads every input bit over the output.
fn scramble(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
