//! Every figure is parsed as XML and checked. To look at them, name a folder in `FIGURES`.

mod charts;
#[cfg(feature = "causal")]
mod graphs;
#[cfg(all(feature = "information", feature = "recurrence"))]
mod phase_space;

use entrograph_plot::Figure;

/// A name that would be markup if it were not escaped.
const MARKUP: &str = "<b>a&\"b\"</b>";

/// The figure's lines of text, once it has proved to be sound XML with finite coordinates.
fn texts(figure: &Figure) -> Vec<String> {
    let svg = figure.svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    for attribute in document.descendants().flat_map(|node| node.attributes()) {
        let is_broken = ["NaN", "inf"].iter().any(|word| attribute.value().contains(word));
        assert!(attribute.name() == "href" || !is_broken, "{attribute:?}");
    }
    let lines = document.descendants().filter(|node| node.has_tag_name("text"));
    lines.map(|node| node.text().unwrap_or_default().trim().to_owned()).collect()
}

/// Checks that the figure has each of the `expected` lines of text.
fn shows(name: &str, figure: &Figure, expected: &[&str]) {
    keep(&format!("{name}.svg"), &figure.svg());
    let texts = texts(figure);
    for line in expected {
        assert!(texts.iter().any(|text| text == line), "{name} lacks {line:?} among {texts:?}");
    }
}

fn keep(file: &str, content: &str) {
    if let Some(folder) = std::env::var_os("FIGURES") {
        std::fs::write(std::path::Path::new(&folder).join(file), content).unwrap();
    }
}
