//! Measuring, wrapping and spelling text.

use super::Xy;

/// DejaVu Sans is the widest of these, so text that fits in it fits in the others.
pub(crate) const FONT_FAMILY: &str = "Helvetica, Arial, 'DejaVu Sans', sans-serif";
pub(crate) const SMALL: f64 = 11.0;
pub(crate) const NORMAL: f64 = 13.0;
pub(crate) const LARGE: f64 = 15.0;
pub(crate) const LINE_HEIGHT: f64 = 1.25;
const MAX_LINES: usize = 4;

/// Which part of a label lies at its position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Start,
    Middle,
    End,
}

/// Lines of text, centred vertically on their position.
#[derive(Debug, Clone)]
pub(crate) struct Label {
    pub(crate) lines: Vec<String>,
    pub(crate) size: f64,
    pub(crate) align: Align,
    /// Degrees clockwise.
    pub(crate) turn: f64,
    pub(crate) color: &'static str,
}

impl Label {
    pub(crate) fn new(text: &str, size: f64, align: Align) -> Self {
        Self::wrapped(text, size, align, 640.0)
    }

    /// Breaks the text into lines of at most `limit` pixels. Of a very long text it keeps both
    /// ends, since names often differ only in their last characters.
    pub(crate) fn wrapped(text: &str, size: f64, align: Align, limit: f64) -> Self {
        let text = printable(text);
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() && lines.len() + 1 < MAX_LINES {
            let (line, after) = rest.split_at(line_end(rest, limit / size));
            lines.push(line.trim_end().to_owned());
            rest = after.trim_start();
        }
        match overflow(rest.char_indices().rev(), limit / size) {
            Some(start) => {
                lines.push(format!("…{}", rest[start..].chars().skip(2).collect::<String>()))
            }
            None if rest.is_empty() => {}
            None => lines.push(rest.to_owned()),
        }
        Self { lines, size, align, turn: 0.0, color: super::color::INK }
    }

    pub(crate) fn turned(self, turn: f64) -> Self {
        Self { turn, ..self }
    }

    /// Width and height, before turning.
    pub(crate) fn extent(&self) -> Xy {
        let ems = self.lines.iter().map(|line| line.chars().map(advance).sum::<f64>());
        [ems.fold(0.0, f64::max) * self.size, self.lines.len() as f64 * self.size * LINE_HEIGHT]
    }
}

/// Where a line of at most `limit` ems ends: after a separator if one lies in its later part.
fn line_end(text: &str, limit: f64) -> usize {
    let Some(end) = overflow(text.char_indices(), limit) else { return text.len() };
    let separator = text[..end].rfind([' ', '_', '-', '/']).filter(|&index| index >= end / 3);
    separator.map_or(end, |index| index + 1)
}

/// The index of the first character that does not fit in `limit` ems.
fn overflow(mut characters: impl Iterator<Item = (usize, char)>, limit: f64) -> Option<usize> {
    let mut used = 0.0;
    let beyond = characters.find(|&(_, character)| {
        used += advance(character);
        used > limit
    });
    beyond.map(|(index, _)| index)
}

/// A character's rough width in ems. The viewer chooses the font, so no exact one exists.
fn advance(character: char) -> f64 {
    match character {
        'i' | 'j' | 'l' | 'I' | 'J' | ' ' | '.' | ',' | ':' | ';' | '\'' | '|' => 0.31,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '/' => 0.4,
        'c' | 's' | 'z' | '_' => 0.53,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2000}'..='\u{2069}' | '\u{2e80}'.. => 1.0,
        '=' | '<' | '>' | '+' | '−' | '→' | '&' | '#' => 0.84,
        _ if character.is_uppercase() => 0.72,
        _ => 0.63,
    }
}

/// The text with spaces for the characters that XML does not allow.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// A number to three significant digits.
pub(crate) fn number(value: f64) -> String {
    let magnitude = value.abs().log10().floor();
    let text = match magnitude {
        _ if value == 0.0 => "0".to_owned(),
        -4.0..=5.0 => format!("{value:.*}", (2.0 - magnitude).max(0.0) as usize),
        _ => format!("{value:.2e}"),
    };
    text.replace('-', "−")
}
