//! The README and the manual stay true: their commands run, their samples play, their links lead
//! somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Project;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn files_under(folder: &str) -> impl Iterator<Item = PathBuf> {
    let all = walkdir::WalkDir::new(checkout().join(folder)).into_iter();
    all.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let manual = files_under("docs").filter(|path| path.extension().is_some_and(|it| it == "md"));
    manual.chain(["README.md", "tests/unreal/README.md"].map(|page| checkout().join(page)))
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(checkout().join(path)).unwrap()
}

fn samples(page: impl AsRef<Path>, language: &str) -> Vec<String> {
    let page = read(page);
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|it| Some(it.strip_prefix(language)?.strip_prefix('\n')?.into())).collect()
}

/// A project with the example games where the checkout has them.
fn with_examples() -> Project {
    let project = Project::new();
    for file in files_under("docs/examples") {
        project.write(file.strip_prefix(checkout()).unwrap().to_str().unwrap(), &read(&file));
    }
    project
}

/// The arguments of a line that calls the program.
fn arguments(line: &str) -> Option<&str> {
    let call = line.split(['#', '>']).next()?;
    call.strip_prefix("tribunal ").or(call.strip_prefix("cargo run -- "))
}

#[test]
fn every_command_succeeds() {
    let mut count = 0;
    for block in pages().flat_map(|page| samples(page, "sh")) {
        let calls: Vec<&str> = block.lines().filter_map(arguments).collect();
        if !calls.is_empty() {
            let project = with_examples();
            for call in calls {
                let few_fights = if call.starts_with("balance") { "--seeds 1" } else { "" };
                project.expect(&format!("{call} {few_fights}"), 0);
                count += 1;
            }
        }
    }
    assert!(count >= 15, "{count}");
}

#[test]
fn the_explanation_is_printed_as_shown() {
    let shown = samples("docs/explain.md", "console").remove(0);
    let (call, printed) = shown.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
    assert_eq!(with_examples().expect(arguments(call).unwrap(), 0), printed);
}

#[test]
fn the_balance_file_plays_and_the_tables_are_printed_as_shown() {
    let (project, folder) = (with_examples(), "docs/examples/realms/balance");
    for file in
        files_under("docs/examples/realms").filter(|it| it.parent().unwrap().ends_with("realms"))
    {
        let older = read(&file).replace("SmiteDamage = 50", "SmiteDamage = 15");
        project.write(&format!("before/{}", file.file_name().unwrap().display()), &older);
    }
    let mut count = 0;
    for shown in samples("docs/balance.md", "console") {
        let (call, part) = shown.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let printed = project.expect(arguments(call).unwrap(), 0);
        assert!(part.split("...\n").all(|part| printed.contains(part)), "{printed}");
        count += 1;
    }
    assert_eq!(count, 3);
    project.write(&format!("{folder}/own.toml"), &samples("docs/balance.md", "toml")[0]);
    project.expect(&format!("balance {folder}/own.toml --seeds 2"), 0);
}

#[test]
fn the_scenarios_pass_under_the_starter_rules() {
    let (project, scenarios) = (Project::new(), samples("docs/scenarios.md", "toml"));
    assert_eq!(scenarios.len(), 2);
    for scenario in scenarios {
        project.write("sample.toml", &scenario);
        project.expect("run sample.toml", 0);
    }
}

#[test]
fn quoted_code_is_code_that_runs() {
    let words = |text: &str| {
        let code = text.lines().filter_map(|line| line.split("//").next());
        code.flat_map(str::split_whitespace).collect::<String>()
    };
    for (page, language, file) in [
        ("README.md", "toml", "rust-core/cli/starter/rules.toml"),
        ("docs/saves.md", "rust", "rust-core/core/tests/stored/characters.rs"),
    ] {
        let quoted = samples(page, language).remove(0);
        assert!(words(&read(file)).contains(&words(&quoted)), "{page}");
    }
}

#[test]
fn each_recipe_is_the_one_that_its_scenario_plays() {
    let page = read("docs/cookbook.md");
    let links = page.lines().filter_map(|line| line.strip_prefix("### [")?.split_once("]("));
    let files: Vec<_> =
        links.map(|(_, link)| format!("docs/{}", link.trim_end_matches(')'))).collect();
    let recipes = samples("docs/cookbook.md", "toml");
    assert!(files.len() == recipes.len() && files.len() >= 20);
    for (file, recipe) in files.iter().zip(recipes) {
        assert!(read(file).contains(&recipe), "{file}");
    }
    with_examples().expect("run docs/examples/cookbook", 0);
}

/// The name that a link gives to a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    kept.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in read(&page).split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let leads = target.exists() && (heading.is_empty() || has_heading());
            if !leads && !link.starts_with("https://") {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
