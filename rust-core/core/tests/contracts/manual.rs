//! `docs/contracts.md` names tests by links to their files. This keeps those names true.

use std::fs;
use std::path::{Path, PathBuf};

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")
}

/// Each contract's id, with the cell that names its tests.
fn rows() -> Vec<(String, String)> {
    let page = fs::read_to_string(docs().join("contracts.md")).unwrap();
    let row = |line: &str| {
        let cells: Vec<&str> = line.strip_prefix("| ")?.strip_suffix(" |")?.split(" | ").collect();
        let is_contract = cells[0].split_once('-').is_some_and(|it| it.1.parse::<u32>().is_ok());
        is_contract.then(|| (cells[0].to_owned(), cells[cells.len() - 1].to_owned()))
    };
    page.lines().filter_map(row).collect()
}

/// Checks one `[file](path)`, which is a scenario, or ``[file](path): `test`, `test` ``.
fn check_entry(entry: &str) -> Result<(), String> {
    let link = entry.split_once("](").and_then(|(_, rest)| rest.split_once(')'));
    let (path, rest) = link.ok_or(format!("`{entry}` has no link"))?;
    let text = fs::read_to_string(docs().join(path)).map_err(|error| format!("{path}: {error}"))?;
    let names: Vec<&str> = rest.split('`').skip(1).step_by(2).collect();
    let is_scenario = path.ends_with(".toml") && text.contains("steps = [");
    if names.is_empty() && !is_scenario {
        return Err(format!("{path} is not a scenario, and no test of it is named"));
    }
    let is_defined = |name: &str| match path.ends_with(".rs") {
        true => text.contains(&format!("fn {name}(")),
        false => text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name),
    };
    names
        .iter()
        .find(|name| !is_defined(name))
        .map_or(Ok(()), |name| Err(format!("{path} lacks `{name}`")))
}

#[test]
fn every_test_that_the_page_names_exists() {
    let mut problems = Vec::new();
    for (id, cell) in rows() {
        let errors = cell.split("<br>").filter_map(|entry| check_entry(entry).err());
        problems.extend(errors.map(|error| format!("{id}: {error}")));
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn a_wrong_name_or_path_is_noticed() {
    let this = "[manual](../rust-core/core/tests/contracts/manual.rs)";
    assert_eq!(check_entry(&format!("{this}: `a_wrong_name_or_path_is_noticed`")), Ok(()));
    assert!(check_entry(&format!("{this}: `a_wrong_name`")).is_err());
    assert!(check_entry(this).is_err());
    assert!(check_entry("[gone](../tests/scenarios/gone.toml)").is_err());
}

#[test]
fn each_contract_of_the_core_has_one_row() {
    let combat = [1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15].map(|n| format!("C-{n:03}"));
    let others = (1..=6).map(|n| format!("P-{n}")).chain((1..=6).map(|n| format!("H-{n}")));
    let rows = rows();
    for id in combat.into_iter().chain(others) {
        assert_eq!(rows.iter().filter(|(other, _)| *other == id).count(), 1, "{id}");
    }
}
