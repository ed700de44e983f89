use entrograph_core::{Data, Error, Query, Result, Steps};
use entrograph_symbolic::{States, SymbolParams};

use crate::Distribution;
use crate::discrete::joint_states;
use crate::distribution::shannon_of_counts;
use crate::joint::Groups;

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;

/// The variables of I(X; Y | Z) as symbols. Its values are in nats.
#[derive(Debug, Clone)]
pub struct EncodedQuery<'a>(Groups<'a>);

impl<'a> EncodedQuery<'a> {
    /// Encodes the variables of `query`, leaving out at least the first `warm_up` steps of each
    /// trial.
    ///
    /// # Errors
    /// If a parameter is out of range, under two samples are usable, or order patterns of X and
    /// Y share a value.
    pub fn new(
        data: &'a Data<'_>,
        query: &Query,
        symbols: &SymbolParams,
        warm_up: usize,
    ) -> Result<Self> {
        if query.x.is_empty() || query.y.is_empty() {
            return Err(Error::InvalidData("a source and a target are both needed".into()));
        }
        let groups = Groups::new(data, &[&query.x, &query.y, &query.z], symbols, warm_up)?;
        groups.require_no_overlap(X, Y)?;
        Ok(Self(groups))
    }

    /// The time step of each sample.
    pub fn steps(&self) -> &Steps {
        &self.0.steps
    }

    /// The states of X, Y and Z at each sample.
    pub fn states(&self) -> [States; 3] {
        [X, Y, Z].map(|group| self.0.states([group]))
    }

    /// H(X, Z) + H(Y, Z) - H(Z) - H(X, Y, Z), with Renyi entropies of order `q`. Only at q = 1
    /// is it never negative.
    ///
    /// # Errors
    /// If q is out of range.
    pub fn information(&self, q: f64) -> Result<f64> {
        let [xz, yz, z, xyz] = self.counts().map(|counts| match q == 1.0 {
            true => Ok(shannon_of_counts(&counts)),
            false => Distribution::from_counts(&counts).renyi(q),
        });
        let value = (xz? - z?) - (xyz? - yz?);
        Ok(if q == 1.0 { value.max(0.0) } else { value })
    }

    /// Those of XZ, YZ, Z and XYZ. One pass over the data counts XYZ; the others are its sums.
    fn counts(&self) -> [Vec<u64>; 4] {
        let Some(xyz) = self.0.words([X, Y, Z]).and_then(|words| words.table()) else {
            let counts = |states: States| states.counts().iter().map(|&n| n.into()).collect();
            return joint_states(self.states()).map(counts);
        };
        let alphabet =
            |group| self.0.letters([group]).iter().map(|l| l.encoder.alphabet() as usize).product();
        let [y, z]: [usize; 2] = [Y, Z].map(alphabet);
        let yz = summed(&xyz, xyz.len() / (y * z), y * z);
        [summed(&xyz, y, z), yz.clone(), summed(&yz, y, z), xyz]
    }
}

/// The sums over the middle axis of a table whose last two axes have these lengths.
fn summed(table: &[u64], middle: usize, last: usize) -> Vec<u64> {
    if last == 1 {
        return table.chunks_exact(middle).map(|row| row.iter().sum()).collect();
    }
    let mut sums = vec![0; table.len() / middle];
    for (sums, rows) in sums.chunks_exact_mut(last).zip(table.chunks_exact(middle * last)) {
        for row in rows.chunks_exact(last) {
            sums.iter_mut().zip(row).for_each(|(sum, count)| *sum += count);
        }
    }
    sums
}
