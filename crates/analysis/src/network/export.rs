//! Networks as text that other programs read. Names stay text in both formats.

use std::io::{self, BufWriter, Write};

use entrograph_core::spreadsheet_text;

use super::Network;

/// GraphML's attributes: what each belongs to, its name and its type.
const KEYS: [(&str, &str, &str); 10] = [
    ("node", "degree", "long"),
    ("node", "strength", "double"),
    ("node", "in_degree", "long"),
    ("node", "in_strength", "double"),
    ("node", "out_degree", "long"),
    ("node", "out_strength", "double"),
    ("edge", "weight", "double"),
    ("edge", "lag", "long"),
    ("edge", "p_value", "double"),
    ("edge", "samples", "long"),
];

impl Network {
    /// Writes the links as CSV with the columns `source,target,lag,value,p_value,samples`. A name
    /// that a spreadsheet would run as a formula gets a leading apostrophe.
    pub fn write_edge_list(&self, output: impl Write) -> io::Result<()> {
        let mut output = BufWriter::new(output);
        writeln!(output, "source,target,lag,value,p_value,samples")?;
        for link in &self.links {
            let [source, target] = [&link.source, &link.target]
                .map(|name| spreadsheet_text(name).replace('"', "\"\""));
            let p_value = link.p_value.map_or_else(String::new, |p| format!("{p:?}"));
            writeln!(
                output,
                "\"{source}\",\"{target}\",{},{:?},{p_value},{}",
                link.lag, link.value, link.samples
            )?;
        }
        output.flush()
    }

    /// Writes GraphML. A node's id is its name, and a link's value is the edge's `weight`.
    pub fn write_graphml(&self, output: impl Write) -> io::Result<()> {
        let mut output = BufWriter::new(output);
        writeln!(output, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(output, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
        for (owner, name, kind) in KEYS {
            writeln!(
                output,
                r#"  <key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#
            )?;
        }
        let direction = if self.directed { "directed" } else { "undirected" };
        writeln!(output, r#"  <graph edgedefault="{direction}">"#)?;
        let count = |count: usize| count as f64;
        for node in &self.nodes {
            write!(output, r#"    <node id="{}">"#, attribute(&node.name))?;
            let values = [
                Some(count(node.degree)),
                Some(node.strength),
                node.in_degree.map(count),
                node.in_strength,
                node.out_degree.map(count),
                node.out_strength,
            ];
            write_data(&mut output, "node", &values)?;
        }
        for link in &self.links {
            write!(
                output,
                r#"    <edge source="{}" target="{}">"#,
                attribute(&link.source),
                attribute(&link.target)
            )?;
            write_data(
                &mut output,
                "edge",
                &[Some(link.value), Some(count(link.lag)), link.p_value, Some(count(link.samples))],
            )?;
        }
        writeln!(output, "  </graph>\n</graphml>")?;
        output.flush()
    }
}

/// Writes the values of an element in the order of its keys, and closes it.
fn write_data(output: &mut impl Write, element: &str, values: &[Option<f64>]) -> io::Result<()> {
    for ((_, name, _), value) in KEYS.iter().filter(|key| key.0 == element).zip(values) {
        if let Some(value) = value {
            write!(output, r#"<data key="{name}">{value}</data>"#)?;
        }
    }
    writeln!(output, "</{element}>")
}

/// XML cannot hold most control characters even when escaped, so they are spelled out.
fn attribute(name: &str) -> String {
    let spelled = |c: char| match c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    quick_xml::escape::escape(name.chars().map(spelled).collect::<String>()).into_owned()
}
