//! Colours that readers with any common colour vision tell apart.

pub(crate) const INK: &str = "#1a1a1a";
pub(crate) const GREY: &str = "#767676";
pub(crate) const FAINT: &str = "#e4e4e4";
pub(crate) const WHITE: &str = "#ffffff";
pub(crate) const BLUE: &str = "#0072b2";
pub(crate) const VERMILION: &str = "#d55e00";

/// Okabe and Ito's palette, without its yellow, which is too faint for lines.
pub(crate) const PALETTE: [&str; 7] =
    [BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// Colours whose lightness changes one way, so that they also read in greyscale.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ramp(&'static [u32]);

impl Ramp {
    pub(crate) const VIRIDIS: Self = Self(&[
        0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725,
    ]);
    /// For links: even its light end shows on white.
    pub(crate) const WARM: Self = Self(&[0xf9a655, 0xe4613a, 0xb0325a, 0x6a176e, 0x240c4f]);
    pub(crate) const BLUES: Self = Self(&[0xeff5fc, 0xb7d4ea, 0x6aaed6, 0x2b7bba, 0x08306b]);
    pub(crate) const GREYS: Self = Self(&[0xffffff, 0x000000]);

    /// The colour at `share` of the way, from 0 to 1.
    pub(crate) fn at(self, share: f64) -> String {
        let position = share.clamp(0.0, 1.0) * (self.0.len() - 1) as f64;
        let index = (position as usize).min(self.0.len() - 2);
        let channel = |shift: u32| {
            let [low, high] =
                [index, index + 1].map(|stop| f64::from(self.0[stop] >> shift & 0xff));
            (low + (high - low) * (position - index as f64)).round() as u8
        };
        format!("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0))
    }
}
