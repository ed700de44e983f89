use std::collections::HashMap;

use entrograph_analysis::{Network, NetworkLink, to_record};
use entrograph_core::Result;

use super::{Results, Setting};
use crate::{Edge, Figure};

/// A `field` of the nodes. Without one: their degrees if they make a map, and otherwise the links.
///
/// # Errors
/// If the field is no number, or a figure's limit is exceeded.
pub fn network_figure(network: &Network, field: Option<&str>, setting: &Setting) -> Result<Figure> {
    let Network { nodes, links, directed, unit, .. } = network;
    if field.is_some() || setting.is_grid() {
        let records = &|_| nodes.iter().map(to_record).collect();
        let results = Results { name: "network", title: "Network", windows: &[], records, setting };
        return results.draw(field.or(Some("degree")));
    }
    let places: HashMap<_, _> = nodes.iter().map(|node| &node.name).zip(0..).collect();
    let edge = |link: &NetworkLink| {
        let (source, target) = (*places.get(&link.source)?, *places.get(&link.target)?);
        let label = if link.lag > 0 { link.lag.to_string() } else { String::new() };
        Some(Edge { source, target, weight: link.value, directed: *directed, label })
    };
    let measure = if *directed { "transfer entropy" } else { "mutual information" };
    let chart = crate::Network {
        title: "Network".into(),
        measure: format!("{measure} ({unit})"),
        nodes: nodes.iter().map(|node| node.name.to_string()).collect(),
        edges: links.iter().filter_map(edge).collect(),
    };
    chart.draw()
}
