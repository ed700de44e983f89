//! The help of each option. A word means the same in every command, unless the glossary says how
//! it differs.

const GLOSSARY: &str = include_str!("glossary.txt");

/// The name of the option's value, which is empty for a flag, and its help. An option that is not
/// in the glossary still works.
pub(super) fn entry(command: &str, id: &str) -> (&'static str, &'static str) {
    let entries = GLOSSARY.lines().filter_map(|line| {
        let (head, help) = line.strip_prefix(id)?.split_once(": ")?;
        let (value_name, commands) = head.split_once(" in ").unwrap_or((head, ""));
        let applies = commands.is_empty() || commands.split(' ').any(|name| name == command);
        (applies && (head.is_empty() || head.starts_with(' '))).then_some((value_name.trim(), help))
    });
    entries.into_iter().next_back().unwrap_or(("VALUE", "See the library's documentation"))
}
