//! `cargo xtask check-editor`: works the language server from a real editor.

use std::env;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::tools::Tool;
use crate::workspace;

const SCRIPT: &str = "tests/editors/neovim.lua";

pub fn run() -> Result<()> {
    let (shell, neovim, luacheck) =
        (workspace::shell()?, Tool::Neovim.require()?, Tool::Luacheck.require()?);
    cmd!(shell, "{luacheck} {SCRIPT} --quiet --std luajit --globals vim --max-line-length 140")
        .run()?;

    let program = workspace::build(&["tribunal"], "tribunal")?;
    let own = program.parent().context("the program is in no folder")?.to_owned();
    let path = env::join_paths(
        [own].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())),
    )?;
    let folder = shell.create_temp_dir()?;
    let (game, state) = (folder.path().join("My Gäme"), folder.path().join("state"));
    cmd!(shell, "{program} init {game}").quiet().read()?;
    let editor = cmd!(shell, "{neovim} --clean --headless -n -l {SCRIPT} docs/editors.md {game}");
    Ok(editor.env("PATH", path).env("XDG_STATE_HOME", state).run()?)
}
