//! Time series graphs (equations 37 to 42).

mod discovery;
mod fdr;
mod links;
mod params;
mod prior;
mod result;
mod search;

use entrograph_core::{Control, Data, Result};
use rayon::prelude::*;

pub use discovery::{Discovery, Neighbors};
pub use fdr::adjust_p_values;
pub use params::DiscoverParams;
pub use result::{Condition, Graph, Link};

/// Finds the time series graph of `data`, and the momentary information transfer of each link.
///
/// 1. The parents of each variable are found by testing each lagged candidate given ever more of
///    the strongest others.
/// 2. Every lagged pair is tested given the parents of both ends. That decides the link, and its
///    value is the MIT (equation 41). These two steps are also known as PCMCI.
/// 3. Contemporaneous neighbours are found in the same iterative way, and measured by equation 42.
///
/// The same seed gives the same bits whatever the number of threads or the order of the columns.
///
/// # Errors
/// For infinite values, two columns with identical values, or too few samples for the lags.
#[doc(alias = "PCMCI", alias = "MIT")]
pub fn discover(data: &Data<'_>, params: &DiscoverParams, control: &Control) -> Result<Graph> {
    let discovery = Discovery::new(data, params)?;
    let targets = || (0..data.names().len()).into_par_iter().with_max_len(1);
    control.add_work(discovery.work());
    let parents: Vec<_> =
        targets().map(|target| discovery.parents(target, control)).collect::<Result<_>>()?;
    let neighbors: Vec<_> = targets()
        .map(|target| discovery.neighbors(target, &parents, control))
        .collect::<Result<_>>()?;
    let (kept, separated): (Vec<_>, Vec<_>) =
        neighbors.into_iter().map(|found| (found.kept, found.separated)).unzip();
    let links: Vec<_> = targets()
        .map(|target| discovery.links(target, &parents, &kept, control))
        .collect::<Result<_>>()?;
    discovery.merge(links.into_iter().chain(separated).flatten().collect())
}
