//! `tribunal init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tribunal_core::one_line;
use tribunal_scenario::command::{Console, Status};

const STARTER: [(&str, &str); 2] = [
    ("rules.toml", include_str!("../starter/rules.toml")),
    ("first-fight.toml", include_str!("../starter/first-fight.toml")),
];

/// Writes commented starter rules and a scenario that passes. Never overwrites a file
#[derive(clap::Args)]
pub struct Init {
    /// Where to write them; it is made if need be
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
}

impl Init {
    pub fn run(&self, console: &mut Console) -> Result<Status, String> {
        let files = STARTER.map(|(name, text)| (self.folder.join(name), text));
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(format!("`{}` already exists, so nothing was written", path.display()));
        }
        let cannot = |path: &Path, error| format!("cannot write `{}`: {error}", path.display());
        fs::create_dir_all(&self.folder).map_err(|error| cannot(&self.folder, error))?;
        let mut created = Vec::new();
        for (path, text) in &files {
            if let Err(error) = create(path, text, &mut created) {
                // Half a starter would stand in the way of the next try.
                created.iter().for_each(|path| drop(fs::remove_file(path)));
                return Err(cannot(path, error));
            }
        }
        for path in &created {
            console.line(one_line(format!("wrote {}", path.display())));
        }
        console.line(one_line(format!("Play it with: tribunal run {}", files[1].0.display())));
        Ok(Status::Fine)
    }
}

fn create<'a>(path: &'a Path, text: &str, created: &mut Vec<&'a Path>) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    created.push(path);
    file.write_all(text.as_bytes())
}
