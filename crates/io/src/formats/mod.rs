//! Recognises a file's format from its first bytes, and calls its reader.

#[cfg(feature = "netcdf")]
mod netcdf;
mod npy;
mod region;
#[cfg(feature = "xlsx")]
mod spreadsheet;

use std::io::Read;

use entrograph_core::{Control, Result};

pub(crate) use self::region::check_boxes_found;
use crate::message::{refuse, unreadable};
use crate::record::Record;
use crate::{ReadParams, Source, text};

/// The reading of one source.
pub(crate) struct Reading<'a> {
    pub source: &'a Source,
    pub params: &'a ReadParams,
    pub control: &'a Control,
    /// Whether there are no other sources.
    pub is_alone: bool,
    pub notices: Vec<String>,
    /// The names of the boxes that were cut from it.
    pub boxes: Vec<String>,
}

impl Reading<'_> {
    pub(crate) fn notice(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// Refuses an option that only another format could honour.
    fn check_options(&self, format: Format) -> Result<()> {
        let params = self.params;
        let for_grids = params.variable.is_some()
            || params.level.is_some()
            || params.grid
            || !params.boxes.is_empty();
        if self.is_alone && for_grids && format != Format::NetCdf {
            refuse!(
                "variable, level, boxes and grid are options for NetCDF files; choose columns \
                 with --columns"
            );
        }
        if self.is_alone && params.sheet.is_some() && format != Format::Workbook {
            refuse!("this is no workbook; leave out --sheet");
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Format {
    Text,
    Npy,
    Workbook,
    NetCdf,
}

pub(crate) fn read(reading: &mut Reading<'_>) -> Result<Record> {
    let mut input = reading.source.open().map_err(unreadable)?;
    let mut start = Vec::new();
    input.by_ref().take(8).read_to_end(&mut start).map_err(unreadable)?;
    let format = match start[..] {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Format::Npy,
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Format::Workbook,
        [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..] => Format::NetCdf,
        [0x1f, 0x8b, ..] => {
            refuse!("the file is compressed; unpack it, or pipe it in with `gzip -dc`")
        }
        _ => Format::Text,
    };
    reading.check_options(format)?;
    let input = start.chain(input);
    match format {
        Format::Text => text::read(input, reading),
        Format::Npy => npy::read(input, reading),
        #[cfg(feature = "xlsx")]
        Format::Workbook => spreadsheet::read(input, reading),
        #[cfg(feature = "netcdf")]
        Format::NetCdf => netcdf::read(input, reading),
        #[cfg(not(all(feature = "xlsx", feature = "netcdf")))]
        _ => refuse!("this build lacks the reader; enable the features `xlsx` and `netcdf`"),
    }
}

/// For the formats that cannot be read as a stream.
fn read_all(mut input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}
