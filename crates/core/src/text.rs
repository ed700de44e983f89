/// `text` with an apostrophe wherever a spreadsheet would otherwise start a formula.
///
/// Where a spreadsheet is set to semicolons or tabs, a cell also starts after each of those.
pub fn spreadsheet_text(text: &str) -> String {
    let is_number = text.parse().is_ok_and(f64::is_finite);
    let mut safe = String::with_capacity(text.len());
    for part in text.split_inclusive([';', '\t', '\r', '\n']) {
        if !is_number && part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            safe.push('\'');
        }
        safe.push_str(part);
    }
    safe
}
