//! The VS Code extension, as the zip that VS Code installs.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{javascript, workspace};

const SOURCE: &str = "editors/vscode";

const CONTENT_TYPES: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"#;

/// `cargo xtask vsix`.
pub fn run() -> Result<()> {
    let (shell, path) = (workspace::shell()?, workspace::root().join("dist/tribunal.vsix"));
    shell.write_file(&path, build(&shell)?)?;
    println!("Wrote {}", path.display());
    Ok(())
}

/// The extension, with the npm packages that it runs on and their licences.
pub fn build(shell: &Shell) -> Result<Vec<u8>> {
    let (npm, root) = (javascript::install_packages(shell)?, workspace::root());
    let source = root.join(SOURCE);
    let mut package: Value = serde_json::from_str(&shell.read_file(source.join("package.json"))?)?;
    package["version"] = env!("CARGO_PKG_VERSION").into();

    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &Path, bytes: &[u8]| {
        writer.start_file_from_path(name, zip::write::SimpleFileOptions::default())?;
        anyhow::Ok(writer.write_all(bytes)?)
    };
    add(Path::new("[Content_Types].xml"), CONTENT_TYPES.as_bytes())?;
    add(Path::new("extension.vsixmanifest"), manifest(&package).as_bytes())?;
    let folder = Path::new("extension");
    add(&folder.join("package.json"), format!("{package:#}").as_bytes())?;

    let mut files =
        vec![source.join("extension.js"), root.join("LICENSE-APACHE"), root.join("LICENSE-MIT")];
    let needed = cmd!(shell, "{npm} query").arg(".workspace .prod").read()?;
    for dependency in serde_json::from_str::<Vec<Value>>(&needed)? {
        let location = dependency["location"].as_str().context("npm names no location")?;
        files.extend(workspace::files_under(&root.join(location), &["node_modules"])?);
    }
    for file in files.iter().filter(|file| !workspace::has_extension(file, &["ts", "map"])) {
        let name = file.strip_prefix(&source).or_else(|_| file.strip_prefix(&root))?;
        add(&folder.join(name), &shell.read_binary_file(file)?)?;
    }
    Ok(writer.finish()?.into_inner())
}

fn manifest(package: &Value) -> String {
    let [name, version, publisher, title, description] =
        ["name", "version", "publisher", "displayName", "description"]
            .map(|key| package[key].as_str().unwrap_or_default());
    format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="{name}" Version="{version}" Publisher="{publisher}"/>
    <DisplayName>{title}</DisplayName>
    <Description>{description}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
  </Assets>
</PackageManifest>
"#
    )
}
