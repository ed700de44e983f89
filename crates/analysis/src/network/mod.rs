//! Networks of the information that pairs of series share.

mod block;
mod export;
mod params;
mod plan;
mod products;
mod result;
mod tables;

use std::sync::{Mutex, PoisonError};

use entrograph_core::{Control, Data, Result};
use entrograph_numerics::map_tasks;

pub use params::{NetworkMeasure, NetworkParams};
pub use plan::{NetworkBlock, NetworkPlan};
pub use result::{Network, NetworkLink, NetworkNode};

/// Links every pair of columns by its largest lagged mutual information (a climate network) or
/// transfer entropy (a process network), and keeps the significant or the strongest links.
///
/// Pairs are taken on their own, so common drivers and chains make links too; graph discovery
/// takes those out. Memory grows with the links kept, not with the pairs. [`NetworkPlan`] gives
/// the same result in independent blocks.
///
/// ```
/// use entrograph_analysis::{NetworkMeasure, NetworkParams, network};
/// use entrograph_core::{Control, Data, Seed};
/// use entrograph_models::{PairLink, ar1_pair};
///
/// let [rain, river] = ar1_pair(1000, 0.5, 0.8, PairLink::Linear, Seed(1));
/// let data = Data::new([("rain", rain), ("river", river)])?;
/// let params = NetworkParams { measure: NetworkMeasure::TransferEntropy, ..Default::default() };
/// let strongest = &network(&data, &params, Control::NONE)?.links[0];
/// assert_eq!((&*strongest.source, &*strongest.target, strongest.lag), ("rain", "river", 1));
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// If a parameter is out of range, a value is infinite, or no pair has enough samples.
pub fn network(data: &Data<'_>, params: &NetworkParams, control: &Control) -> Result<Network> {
    let plan = NetworkPlan::new(data, params)?;
    control.add_work(plan.work());
    // Each block is merged at once. That bounds the memory, and raises the floor for later ones.
    let merged = Mutex::new(result::Merged::new(&plan));
    let lock = || merged.lock().unwrap_or_else(PoisonError::into_inner);
    map_tasks(plan.blocks(), true, |index| {
        let floor = lock().floor();
        let block = plan.block_above(index, floor, control)?;
        lock().add(block)
    })?;
    merged.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
}
