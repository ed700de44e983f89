//! An HTML page that takes only text and figures, so that no name can become markup.

use entrograph_core::Result;
use svg::node::Text;

use crate::Figure;
use crate::draw::text::printable;

/// Figures wider than this scroll on a small screen, where they would shrink beyond reading.
const WIDE: f64 = 1_300.0;

pub(super) struct Page(String);

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", Text::new(printable(text)))
}

impl Page {
    pub(super) fn new(title: &str) -> Self {
        Self(format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n\
             <link rel=\"icon\" href=\"data:,\"/>\n{}\n<style>\n{}</style>\n</head>\n<body>\n{}\n",
            element("title", title),
            include_str!("style.css"),
            element("h1", title),
        ))
    }

    pub(super) fn text(&mut self, tag: &'static str, text: &str) {
        self.0 += &(element(tag, text) + "\n");
    }

    /// Text that must be copied exactly, tabs and line ends included.
    pub(super) fn code(&mut self, text: &str) {
        self.0 += &format!("<pre>{}</pre>\n", Text::new(text));
    }

    /// The figure, or the reason why there is none.
    pub(super) fn figure(&mut self, name: &str, figure: Result<Figure>) {
        match figure {
            Ok(figure) => {
                let class = if figure.size[0] > WIDE { " class=\"wide\"" } else { "" };
                self.0 += &format!("<figure{class}>\n{}</figure>\n", figure.svg());
            }
            Err(error) => self.text("p", &format!("No figure of {name}: {error}.")),
        }
    }

    /// A table, without the columns that are empty in every row.
    pub(super) fn table<const N: usize>(&mut self, header: [&str; N], rows: &[[String; N]]) {
        let used: Vec<_> = (0..N).filter(|&i| rows.iter().any(|row| !row[i].is_empty())).collect();
        let line = |tag: &str, cells: [&str; N]| {
            format!(
                "<tr>{}</tr>\n",
                used.iter().map(|&i| element(tag, cells[i])).collect::<String>()
            )
        };
        let body: String =
            rows.iter().map(|row| line("td", row.each_ref().map(String::as_str))).collect();
        self.0 +=
            &format!("<div class=\"table\"><table>\n{}{body}</table></div>\n", line("th", header));
    }

    pub(super) fn finish(self) -> String {
        self.0 + "</body>\n</html>\n"
    }
}
