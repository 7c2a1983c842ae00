//! Builds a copy of the checkout that holds every mutant.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::plant::{self, Mutant};
use crate::workspace;

const CORE: &str = "rust-core/core/src";

const PACKAGES: [&str; 3] = ["-ptribunal-core", "-ptribunal", "-ptribunal-simulator"];

pub struct Planted {
    /// From the root of the checkout.
    pub file: PathBuf,
    pub mutant: Mutant,
    /// Its place, its change and the start of the code that it changes.
    pub name: String,
    pub compiles: bool,
}

pub struct Built {
    /// Each one's number is its place here.
    pub mutants: Vec<Planted>,
    pub tree: PathBuf,
    pub programs: PathBuf,
    /// The core's test programs.
    pub tests: Vec<PathBuf>,
}

/// Plants the mutants of these modules of the core, less those that do not compile.
pub fn build(folder: &Path, modules: &[String], with_tests: bool) -> Result<Built> {
    let (tree, target) = (folder.join("tree"), folder.join("target"));
    let mut mutants = find(modules)?;
    // Finding these takes several builds, so they are remembered.
    let rejects = folder.join("rejected.txt");
    let known = fs::read_to_string(&rejects).unwrap_or_default();
    mutants.iter_mut().for_each(|it| it.compiles = known.lines().all(|line| line != it.name));
    let shell = workspace::shell()?;
    let files = cmd!(shell, "git ls-files --cached --others --exclude-standard").read()?;
    let files: Vec<&Path> =
        files.lines().map(Path::new).filter(|it| shell.path_exists(it)).collect();
    shell.change_dir(shell.create_dir(&tree)?);
    shell.set_var("CARGO_TARGET_DIR", &target);
    loop {
        copy(&files, &tree, &mutants)?;
        let messages = cargo(&shell, &PACKAGES[..1])?;
        let errors: Vec<&Value> =
            messages.iter().filter(|it| it["message"]["level"] == "error").collect();
        if errors.is_empty() {
            break;
        }
        let culprits: Vec<usize> = errors.iter().flat_map(|it| blame(&mutants, it)).collect();
        ensure!(
            !culprits.is_empty(),
            "the core does not compile: {}",
            errors[0]["message"]["rendered"]
        );
        culprits.into_iter().for_each(|number| mutants[number].compiles = false);
    }
    let rejected = mutants.iter().filter(|it| !it.compiles).map(|it| it.name.as_str());
    fs::write(rejects, Vec::from_iter(rejected).join("\n"))?;
    let targets: &[&str] = if with_tests { &["--bins", "--test", "*"] } else { &["--bins"] };
    let messages = cargo(&shell, &[&PACKAGES[..], targets].concat())?;
    ensure!(messages.last().is_some_and(|it| it["success"] == true), "the tests do not compile");
    let is_core_test = |it: &&Value| {
        it["profile"]["test"] == true
            && it["manifest_path"]
                .as_str()
                .is_some_and(|path| Path::new(path).ends_with("core/Cargo.toml"))
    };
    let tests = messages.iter().filter(is_core_test).filter_map(|it| it["executable"].as_str());
    let tests = tests.map(PathBuf::from).collect();
    Ok(Built { mutants, tree, programs: target.join("debug"), tests })
}

fn find(modules: &[String]) -> Result<Vec<Planted>> {
    let (root, mut all) = (workspace::root(), Vec::new());
    for module in modules {
        for path in workspace::files_under(&root.join(CORE).join(module), &[])? {
            let (source, file) = (fs::read_to_string(&path)?, path.strip_prefix(&root)?);
            for mutant in plant::find(&source).with_context(|| file.display().to_string())? {
                let words: Vec<&str> = source[mutant.bytes.clone()].split_whitespace().collect();
                let code: String = words.join(" ").chars().take(100).collect();
                let name =
                    format!("{}:{}: {}: {code}", file.display(), mutant.lines.start, mutant.change);
                all.push(Planted { file: file.to_owned(), mutant, name, compiles: true });
            }
        }
    }
    Ok(all)
}

/// Writes only what differs, so that cargo does not build the rest again.
fn copy(files: &[&Path], tree: &Path, mutants: &[Planted]) -> Result<()> {
    let (shell, core) = (workspace::shell()?, Path::new(CORE));
    let write = |file: &Path, bytes: &[u8]| {
        let is_same = fs::read(tree.join(file)).is_ok_and(|old| old == bytes);
        if is_same { Ok(()) } else { shell.write_file(tree.join(file), bytes) }
    };
    write(&core.join("mutant.rs"), include_bytes!("switch.rs"))?;
    let mutated: BTreeSet<&Path> = mutants.iter().map(|it| it.file.as_path()).collect();
    for file in files {
        let mut bytes = shell.read_binary_file(file)?;
        if mutated.contains(file) {
            let own = mutants.iter().enumerate().filter(|(_, it)| it.compiles && it.file == **file);
            bytes =
                plant::plant(str::from_utf8(&bytes)?, own.map(|(n, it)| (n, &it.mutant))).into();
        }
        if *file == core.join("lib.rs") {
            bytes.extend(b"mod mutant;\n");
        }
        write(file, &bytes)?;
    }
    Ok(())
}

fn cargo(shell: &Shell, arguments: &[&str]) -> Result<Vec<Value>> {
    let command =
        cmd!(shell, "cargo build --quiet --message-format json -pcommon-features {arguments...}");
    command.ignore_status().read()?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

/// The smallest mutant on the lines of a compiler's error; with none there, all between those lines.
fn blame(mutants: &[Planted], error: &Value) -> Vec<usize> {
    let spans = error["message"]["spans"].as_array().map_or(&[][..], Vec::as_slice);
    let line = |span: &Value, key: &str| span[key].as_u64().unwrap_or(0) as usize;
    let within = |from: &Value, to: &Value| -> Vec<usize> {
        let is_there = |it: &Planted| {
            from["file_name"].as_str().is_some_and(|name| it.file == Path::new(name))
                && it.mutant.lines.start <= line(to, "line_end")
                && line(from, "line_start") < it.mutant.lines.end
        };
        (0..mutants.len())
            .rev()
            .filter(|n| mutants[*n].compiles && is_there(&mutants[*n]))
            .collect()
    };
    let on_lines = spans.iter().flat_map(|span| within(span, span));
    match on_lines.min_by_key(|number| mutants[*number].mutant.bytes.len()) {
        Some(number) => vec![number],
        None => {
            spans.iter().flat_map(|from| spans.iter().flat_map(|to| within(from, to))).collect()
        }
    }
}
