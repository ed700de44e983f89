use std::fmt;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file, standard input or bytes in memory, with an optional name for its series.
///
/// From a string, `-` is standard input and `NAME=path` is a named file, unless a file has that
/// very name. A [`Path`] is always taken literally.
#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    name: Option<String>,
    origin: Origin,
}

#[derive(Debug, Clone, PartialEq)]
enum Origin {
    File(PathBuf),
    StandardInput,
    Memory { file_name: String, bytes: Arc<[u8]> },
}

impl Source {
    /// The content of a file that is already in memory. Messages call it `file_name`.
    pub fn from_bytes(file_name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let (file_name, bytes) = (file_name.to_owned(), bytes.as_ref().into());
        Self { name: None, origin: Origin::Memory { file_name, bytes } }
    }

    /// Names the source's only variable `name`, or its several variables `name.column`.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The name given to the source.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The path, if the source is a file.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        self.origin == Origin::StandardInput
    }

    /// The number of bytes, unless the source is a stream or cannot be found.
    pub fn size(&self) -> Option<u64> {
        match &self.origin {
            Origin::File(path) => path.metadata().ok().filter(Metadata::is_file).map(|m| m.len()),
            Origin::StandardInput => None,
            Origin::Memory { bytes, .. } => Some(bytes.len() as u64),
        }
    }

    /// The file's name without folder and extension.
    pub(crate) fn stem(&self) -> String {
        let path = match &self.origin {
            Origin::File(path) => path,
            Origin::Memory { file_name, .. } => Path::new(file_name),
            Origin::StandardInput => Path::new("input"),
        };
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match &self.origin {
            Origin::File(path) => Box::new(File::open(path)?),
            Origin::StandardInput => Box::new(io::stdin().lock()),
            Origin::Memory { bytes, .. } => Box::new(&bytes[..]),
        })
    }
}

impl From<&str> for Source {
    fn from(argument: &str) -> Self {
        let unnamed = |path: &str| match path {
            "-" => Self { name: None, origin: Origin::StandardInput },
            _ => Path::new(path).into(),
        };
        let is_name = |name: &str| !name.is_empty() && !name.contains(std::path::is_separator);
        match argument.split_once('=') {
            Some((name, path)) if is_name(name) && !Path::new(argument).exists() => {
                unnamed(path).named(name)
            }
            _ => unnamed(argument),
        }
    }
}

impl From<String> for Source {
    fn from(argument: String) -> Self {
        argument.as_str().into()
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self { name: None, origin: Origin::File(path.to_owned()) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Origin::File(path) => path.display().fmt(f),
            Origin::StandardInput => f.write_str("standard input"),
            Origin::Memory { file_name, .. } => f.write_str(file_name),
        }
    }
}
