//! Writing results without ever leaving half a file or replacing an input.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use entrograph_core::{Error, Result};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::Source;

/// A place to write to, checked before the work begins.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("result.txt");
/// let output = entrograph_io::OutputFile::new(&path, &["data.csv".into()])?;
/// // ... the long computation ...
/// output.write("0.25\n")?;
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct OutputFile {
    /// As the user named it.
    path: PathBuf,
    /// The file to replace, after following links; `None` for a device or a pipe.
    target: Option<PathBuf>,
}

impl OutputFile {
    /// Checks that `path` can be written and is none of the `inputs`. Leaves nothing behind.
    ///
    /// # Errors
    /// If it is an input under any name, a folder or read-only, or its folder takes no new file.
    pub fn new(path: impl AsRef<Path>, inputs: &[Source]) -> Result<Self> {
        let path = path.as_ref();
        let refusal = |problem| Err(Error::file(path.display(), problem));
        let mut output = Self { path: path.to_owned(), target: None };
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => return refusal("this is a folder; name a file in it"),
            Ok(found) if !found.is_file() => return Ok(output),
            Ok(_) if is_input(path, inputs) => {
                return refusal("this is an input; write to another file");
            }
            Ok(found) if found.permissions().readonly() => {
                return refusal("the file is read-only; write to another file");
            }
            Err(_)
                if path.file_name().is_none()
                    || path.to_string_lossy().ends_with(std::path::is_separator) =>
            {
                return refusal("this names no file; add a file name");
            }
            _ => {}
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        temporary_beside(&target).map_err(|error| output.failure(&error))?;
        output.target = Some(target);
        Ok(output)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file whole, or leaves what was there.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|file| file.write_all(content.as_ref()))
    }

    /// Writes what `fill` produces or, if it fails, leaves what was there.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let buffered = |file: &fs::File| {
            let mut writer = BufWriter::new(file);
            fill(&mut writer).and_then(|()| writer.flush())
        };
        let written = match &self.target {
            None => {
                OpenOptions::new().write(true).open(&self.path).and_then(|file| buffered(&file))
            }
            Some(target) => temporary_beside(target).and_then(|temporary| {
                buffered(temporary.as_file())?;
                if let Ok(old) = fs::metadata(target) {
                    temporary.as_file().set_permissions(old.permissions())?;
                }
                temporary.as_file().sync_all()?;
                temporary.persist(target).map(drop).map_err(|failure| failure.error)
            }),
        };
        written.map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> Error {
        let problem = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist; create it first".to_owned(),
            io::ErrorKind::Other => error.to_string(),
            // The full message would name the temporary file.
            kind => kind.to_string(),
        };
        Error::file(self.path.display(), format!("cannot be written: {problem}"))
    }
}

fn is_input(path: &Path, inputs: &[Source]) -> bool {
    let Ok(output) = Handle::from_path(path) else { return false };
    inputs.iter().any(|input| {
        let handle = match input.path() {
            // Opening a pipe would take its data away.
            Some(path) if path.is_file() => Handle::from_path(path).ok(),
            _ => input.is_standard_input().then(Handle::stdin).and_then(io::Result::ok),
        };
        handle.is_some_and(|handle| handle == output)
    })
}

/// A file in the same folder, from which renaming is atomic, with a new file's usual permissions.
fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    tempfile::Builder::new()
        .prefix(".entrograph-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| fs::File::create_new(path))
}
