//! Holds the manifests to the table of crates in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::process::Stdio;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::shell;

/// For each crate, by the name of its folder, the crates that it uses or may use.
type Uses = BTreeMap<String, Vec<String>>;

pub(crate) fn run() -> Result<()> {
    let allowed = documented(&std::fs::read_to_string(shell::root().join("docs/architecture.md"))?);
    let arguments = ["metadata", "--no-deps", "--format-version", "1"];
    let metadata =
        shell::run(shell::command(env!("CARGO")).args(arguments).stdout(Stdio::piped()))?;
    let faults = faults(&allowed, &declared(&serde_json::from_slice(&metadata)?));
    ensure!(
        faults.is_empty(),
        "the manifests and docs/architecture.md disagree:\n{}",
        faults.join("\n")
    );
    println!("{} crates keep to their layers", allowed.len());
    Ok(())
}

/// Reads the rows ``| layer | `crate` | job | uses | ...``.
fn documented(page: &str) -> Uses {
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let name = cells.get(2)?.strip_prefix('`')?.strip_suffix('`')?;
        let uses = cells.get(4)?.split(',').map(str::trim).filter(|used| !used.is_empty());
        Some((name.to_owned(), uses.map(str::to_owned).collect()))
    };
    page.lines().filter_map(row).collect()
}

/// The dependencies among the published crates, without those of tests.
fn declared(metadata: &Value) -> Uses {
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let folder = |item: &Value| match item["name"].as_str()? {
        "entrograph-benches" => None,
        "entrograph" => Some("entrograph".to_owned()),
        name => name.strip_prefix("entrograph-").map(str::to_owned),
    };
    let uses = |package: &Value| {
        items(&package["dependencies"])
            .iter()
            .filter(|used| used["kind"] != "dev")
            .filter_map(folder)
            .collect()
    };
    items(&metadata["packages"])
        .iter()
        .filter_map(|package| Some((folder(package)?, uses(package))))
        .collect()
}

fn faults(allowed: &Uses, declared: &Uses) -> Vec<String> {
    let mut faults: Vec<String> = allowed
        .keys()
        .filter(|name| !declared.contains_key(*name))
        .map(|name| format!("{name} does not exist"))
        .collect();
    for (name, uses) in declared {
        let Some(listed) = allowed.get(name) else {
            faults.push(format!("{name} is missing from the table"));
            continue;
        };
        let is_base = |used: &str| name != "core" && ["core", "numerics"].contains(&used);
        let may_use =
            |used: &String| is_base(used) || listed.contains(used) || listed == &["all libraries"];
        faults.extend(
            uses.iter()
                .filter(|used| !may_use(used))
                .map(|used| format!("{name} must not use {used}")),
        );
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_workspace_keeps_to_its_layers() {
        run().unwrap();
    }

    #[test]
    fn an_upward_edge_is_a_fault_but_a_test_dependency_is_not() {
        let allowed = documented(
            "| Layer | Crate |\n| a | `knn` | job | neighbors | x |\n| b | `causal` | job | knn | x |",
        );
        let uses = |name: &str, kind: Value| serde_json::json!({ "name": format!("entrograph-{name}"), "kind": kind });
        let metadata = serde_json::json!({ "packages": [
            { "name": "entrograph-knn", "dependencies": [uses("core", Value::Null), uses("causal", Value::Null), uses("models", "dev".into())] },
            { "name": "entrograph-causal", "dependencies": [uses("knn", Value::Null)] },
        ]});
        assert_eq!(faults(&allowed, &declared(&metadata)), ["knn must not use causal"]);
    }
}
