//! Wording shared by errors and notices.

use entrograph_core::Error;

/// Returns an error about the data; the caller adds the file's name.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err(entrograph_core::Error::InvalidData(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// An error of the operating system or of a format's library.
pub(crate) fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::InvalidData(format!("cannot be read: {cause}"))
}

/// Puts the name of the file before an error about its content.
pub(crate) fn in_file(file: impl std::fmt::Display, error: Error) -> Error {
    match error {
        Error::InvalidData(problem) => Error::file(file, problem),
        other => other,
    }
}

pub(crate) const NOT_UTF8: &str = "\u{fffd} marks text that is not UTF-8; save the file as UTF-8";

pub(crate) fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// Explains the replacement characters in a message, if it has any.
pub(crate) fn with_encoding_hint(mut error: Error) -> Error {
    if let Error::InvalidData(problem) | Error::File { problem, .. } = &mut error
        && is_garbled(problem)
    {
        *problem = format!("{problem}. {NOT_UTF8}");
    }
    error
}

/// The start of some text from a file, safe to show on a terminal.
pub(crate) fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 60;
    let text = text.trim_ascii();
    // A character has up to four bytes, and none that is shown may be cut in two.
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * SHOWN + 1)]);
    let more = if text.chars().count() > SHOWN { "..." } else { "" };
    String::from_iter(text.chars().take(SHOWN)).replace(char::is_control, " ") + more
}

/// The first few names, in quotes.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 8;
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(SHOWN).map(|n| format!("'{}'", n.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// "1 line" or "2 lines".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number without the noise of binary fractions: 0.3, not 0.30000000000000004.
pub(crate) fn rounded(value: f64, digits: usize) -> String {
    // Most coordinates and steps are eighths at the finest, and so need no rounding.
    if digits >= 6 && value.abs() < 1e3 && (8.0 * value).fract() == 0.0 {
        return (value + 0.0).to_string();
    }
    let value: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    let is_plain = value == 0.0 || (1e-9..1e19).contains(&value.abs());
    if is_plain { (value + 0.0).to_string() } else { format!("{value:e}") }
}
