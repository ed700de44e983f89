//! SVG to PNG.

use std::fmt::Display;
use std::sync::Arc;

use entrograph_core::{Error, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontdbResolver, Group, Node, Options, Resolvers, Tree};

/// About 300 dots per inch at the SVG's own size.
const ZOOM: f32 = 3.0;
const MAX_PIXELS: f32 = 40e6;

pub(crate) fn png(svg: &str) -> Result<Vec<u8>> {
    let mut tree = lay_out(svg, false)?;
    if unreadable_text(tree.root()).is_some() {
        tree = lay_out(svg, true)?;
    }
    if let Some(text) = unreadable_text(tree.root()) {
        return Err(Error::InvalidData(format!(
            "no font on this machine can write '{text}' in a PNG; install one, or write SVG"
        )));
    }
    let [width, height] = [tree.size().width(), tree.size().height()];
    let zoom = ZOOM.min((MAX_PIXELS / (width * height)).sqrt());
    let mut pixels = Pixmap::new((width * zoom) as u32, (height * zoom) as u32)
        .ok_or_else(|| failure("it has no area"))?;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixels.as_mut());
    encode(&pixels).map_err(failure)
}

/// The paper is opaque, so alpha is left out. Higher levels of compression would take several
/// times as long as the drawing.
fn encode(pixels: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut colors = vec![[0; 3]; pixels.pixels().len()];
    for (color, &[red, green, blue, _]) in colors.iter_mut().zip(pixels.data().as_chunks().0) {
        *color = [red, green, blue];
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    encoder.write_header()?.write_image_data(colors.as_flattened())?;
    Ok(file)
}

fn lay_out(svg: &str, with_system_fonts: bool) -> Result<Tree> {
    let font = FontdbResolver::new(move || {
        let mut fonts = Database::new();
        fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
        if with_system_fonts {
            fonts.load_system_fonts();
        }
        fonts
    });
    let resolvers = Resolvers { font: &font, ..Resolvers::default() };
    Tree::from_str(svg, &Options::default(), &resolvers).map_err(failure)
}

/// The first text that holds glyph 0, which every font draws for a character that it lacks.
fn unreadable_text(group: &Group) -> Option<String> {
    group.children().iter().find_map(|node| match node {
        Node::Group(inner) => unreadable_text(inner),
        Node::Text(text) => {
            let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            let is_incomplete = glyphs.any(|glyph| glyph.id.0 == 0);
            is_incomplete.then(|| text.chunks().iter().map(|chunk| chunk.text()).collect())
        }
        _ => None,
    })
}

fn failure(cause: impl Display) -> Error {
    Error::InvalidData(format!("the figure cannot be drawn as PNG ({cause}); write SVG"))
}
