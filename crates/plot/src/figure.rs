//! A finished figure and its file formats.

use std::path::Path;

use entrograph_core::{Error, Result};
use svg::Document;
use svg::node::element::{Group, Rectangle, Title};

use crate::draw::at_most;
use crate::draw::text::{FONT_FAMILY, printable};

/// A file format for figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Vector graphics, in which text stays text.
    Svg,
    /// Pixels: three for each of the SVG's, or fewer if that would exceed 40 million.
    #[cfg(feature = "png")]
    Png,
}

impl Format {
    /// The format that a file's extension asks for.
    ///
    /// # Errors
    /// If the extension is neither `svg` nor, with the feature `png`, `png`.
    pub fn of(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            #[cfg(feature = "png")]
            Some("png") => Ok(Self::Png),
            _ => {
                let endings = if cfg!(feature = "png") { ".svg or .png" } else { ".svg" };
                Err(Error::file(path.display(), format!("a figure's name must end in {endings}")))
            }
        }
    }
}

/// A finished drawing.
#[derive(Debug, Clone)]
pub struct Figure {
    pub(crate) title: String,
    pub(crate) size: [f64; 2],
    pub(crate) content: Group,
}

impl Figure {
    /// The most figures that [`grid`](Self::grid) takes.
    pub const MAX_PANELS: usize = 64;

    /// Several figures as one, row by row, `columns` to a row.
    ///
    /// # Errors
    /// If there are none, or more than [`MAX_PANELS`](Self::MAX_PANELS).
    pub fn grid(figures: Vec<Self>, columns: usize) -> Result<Self> {
        at_most(figures.len(), Self::MAX_PANELS, "panels")?;
        let Some(first) = figures.first() else { return Err(crate::draw::nothing_to_draw()) };
        let title = first.title.clone();
        let columns = columns.clamp(1, figures.len());
        let width = figures.iter().map(|figure| figure.size[0]).fold(0.0, f64::max);
        let (mut content, mut top) = (Group::new(), 0.0);
        for row in figures.chunks(columns) {
            for (column, figure) in row.iter().enumerate() {
                let shift = format!("translate({} {top})", column as f64 * width);
                content =
                    content.add(Group::new().set("transform", shift).add(figure.content.clone()));
            }
            top += row.iter().map(|figure| figure.size[1]).fold(0.0, f64::max);
        }
        Ok(Self { title, size: [columns as f64 * width, top], content })
    }

    /// An SVG document that refers to nothing outside itself. It can also stand inside HTML.
    pub fn svg(&self) -> String {
        let [width, height] = self.size;
        let paper = Rectangle::new().set("width", width).set("height", height).set("fill", "#fff");
        let document = Document::new()
            .set("width", width)
            .set("height", height)
            .set("viewBox", format!("0 0 {width} {height}"))
            .set("font-family", FONT_FAMILY)
            .set("role", "img")
            .add(Title::new(printable(&self.title)))
            .add(paper)
            .add(self.content.clone());
        format!("{document}\n")
    }

    /// A PNG file. Its font is built in; the machine's fonts serve only for characters that it lacks.
    ///
    /// # Errors
    /// If no font has a character of the text.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>> {
        crate::raster::png(&self.svg())
    }

    /// The content of a file in `format`.
    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Svg => Ok(self.svg().into_bytes()),
            #[cfg(feature = "png")]
            Format::Png => self.png(),
        }
    }
}
