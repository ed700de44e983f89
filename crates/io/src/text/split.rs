//! Bytes to lines, and lines to cells. Unlike a CSV parser, this copes with aligned columns and
//! with the stray quotes of the prose around a table, and can start in the middle of a file.

use memchr::{memchr, memchr_iter, memchr2, memrchr};

/// How far a quoted cell may run on over line ends. A quote that stays open is plain text.
pub(super) const LONGEST_QUOTE: usize = 1 << 14;

/// Stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';

/// One row of text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a [u8],
    /// The length with the line end.
    pub len: usize,
    /// More than 1 if a quoted cell holds line ends.
    pub height: usize,
}

impl<'a> Line<'a> {
    /// The row with which `bytes` start.
    pub(super) fn first(bytes: &'a [u8]) -> Self {
        let line_end =
            |from| memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |i| from + i);
        let (mut end, mut height, mut at) = (line_end(0), 1, 0);
        while let Some(open) = memchr(b'"', &bytes[at..end]).map(|i| at + i) {
            at = open + 1;
            let starts_cell = open == 0 || b",;\t|".contains(&bytes[open - 1]);
            let Some(close) = starts_cell.then(|| closing_quote(bytes, open)).flatten() else {
                continue;
            };
            if close < end {
                at = close + 1;
            } else if !is_comment(bytes) && bytes.get(close + 1).is_none_or(ends_cell) {
                height += memchr_iter(b'\n', &bytes[end..close]).count();
                (at, end) = (close + 1, line_end(close));
            }
        }
        Self { text: &bytes[..end], len: end + line_end_len(&bytes[end..]), height }
    }
}

/// Whether a quoted cell may be open where `bytes` end. A last quote that can neither open a cell
/// nor be half of a doubled one has closed any that was.
pub(super) fn may_end_in_quote(bytes: &[u8]) -> bool {
    let bytes = &bytes[bytes.len().saturating_sub(LONGEST_QUOTE)..];
    memrchr(b'"', bytes)
        .is_some_and(|at| at == 0 || bytes[at - 1] == b'"' || ends_cell(&bytes[at - 1]))
}

fn ends_cell(byte: &u8) -> bool {
    b",;\t|\r\n".contains(byte)
}

/// The length of the line end with which `bytes` start; 0 if there is none.
pub(super) fn line_end_len(bytes: &[u8]) -> usize {
    match bytes {
        // Windows makes this of CR LF that is written in text mode.
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// Whether the line is a comment, a code fence or a rule.
pub(super) fn is_comment(line: &[u8]) -> bool {
    match line.trim_ascii() {
        [b'#', rest @ ..] => !is_error_cell(rest),
        [b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => true,
        rule @ [b'-' | b'=' | b'|' | b'+', _, _, _, ..] => {
            rule.iter().all(|byte| b"-=|+: ".contains(byte))
        }
        _ => false,
    }
}

/// Whether what follows a `#` makes it a spreadsheet's error in any language, such as `#N/A` or
/// `#WERT!`, or the `####` of a number too wide for its cell.
fn is_error_cell(rest: &[u8]) -> bool {
    let end = rest.iter().position(|byte| *byte == b' ' || ends_cell(byte));
    let word = &rest[..end.unwrap_or(rest.len())];
    match word {
        [b'#', ..] => {
            word.iter().all(|&b| b == b'#') && rest.get(word.len()).is_some_and(ends_cell)
        }
        [_, _, .., b'!' | b'?'] => !word.iter().any(u8::is_ascii_lowercase),
        _ => [&b"N/A"[..], b"NV", b"N/D"].iter().any(|cell| word.eq_ignore_ascii_case(cell)),
    }
}

fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let bytes = &bytes[..bytes.len().min(open + LONGEST_QUOTE)];
    let mut at = open + 1;
    loop {
        at += memchr(b'"', bytes.get(at..)?)?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Fills `cells` with the line's cells, without padding and outer quotes.
pub(super) fn split<'a>(line: &'a [u8], delimiter: u8, cells: &mut Vec<&'a [u8]>) {
    cells.clear();
    let aligned = delimiter == SPACES;
    let is_delimiter = |byte: &u8| *byte == delimiter || (aligned && *byte == b'\t');
    let mut rest = if aligned { line.trim_ascii() } else { line };
    loop {
        let padding = rest.iter().take_while(|&&b| b == b' ' || (aligned && b == b'\t')).count();
        rest = &rest[padding..];
        let close = if rest.first() == Some(&b'"') { closing_quote(rest, 0) } else { None };
        let from = close.unwrap_or(0);
        let end = rest[from..].iter().position(is_delimiter).map(|i| from + i);
        let cell = rest[..end.unwrap_or(rest.len())].trim_ascii();
        if aligned && let Some(end) = run_together(cell) {
            cells.push(&cell[..end]);
            rest = &rest[end..];
            continue;
        }
        let is_quoted = close.is_some_and(|close| close + 1 == cell.len());
        cells.push(if is_quoted { cell[1..cell.len() - 1].trim_ascii() } else { cell });
        match end {
            Some(end) => rest = &rest[end + 1..],
            None => return,
        }
    }
}

/// Where the first number ends in `2.5-999.9`, which a fixed width leaves no room to space.
fn run_together(cell: &[u8]) -> Option<usize> {
    let point = cell.iter().position(|&byte| byte == b'.')?;
    let end = point + 1 + cell[point + 1..].iter().position(|byte| !byte.is_ascii_digit())?;
    let is_number =
        cell[end] == b'-' && cell[..end].iter().all(|b| b.is_ascii_digit() || b"-.".contains(b));
    (is_number && cell[end..].iter().take(12).any(|&byte| byte == b'.')).then_some(end)
}

/// The line's cells, for code that is not in a hurry.
pub(super) fn cells_of(line: &[u8], delimiter: u8) -> Vec<&[u8]> {
    let mut cells = Vec::new();
    split(line, delimiter, &mut cells);
    cells
}
