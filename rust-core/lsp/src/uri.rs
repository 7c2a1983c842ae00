//! From the protocol's URIs to paths, and back.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tribunal_scenario::files::normal;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Where a document that is no file is taken to lie, each in a folder of its own.
const NOWHERE: &str = "/(no file)";

pub fn to_path(uri: &str) -> PathBuf {
    let Some((_, rest)) = uri.split_once(':').filter(|it| it.0.eq_ignore_ascii_case("file")) else {
        let folder = utf8_percent_encode(uri, NON_ALPHANUMERIC).to_string();
        return Path::new(NOWHERE).join(folder).join("untitled.toml");
    };
    let decoded = percent_decode_str(rest).decode_utf8_lossy();
    let path = decoded.strip_prefix("//localhost").filter(|path| path.starts_with('/'));
    let path = path.or_else(|| decoded.strip_prefix("//").filter(|path| is_local(path)));
    let path = path.unwrap_or(&decoded);
    match path.trim_start_matches('/') {
        // Editors disagree on the case of a drive's letter.
        on_drive if has_drive(on_drive) => {
            let (root, rest) =
                (if cfg!(windows) { "" } else { "/" }, on_drive[1..].replace('\\', "/"));
            normal(Path::new(&format!("{root}{}{rest}", on_drive[..1].to_ascii_uppercase())))
        }
        _ => normal(Path::new(path)),
    }
}

pub fn of_path(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.into_owned() };
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, ESCAPED))
}

pub fn is_file(path: &Path) -> bool {
    !path.starts_with(NOWHERE)
}

/// Whether what follows `file://` names no host.
fn is_local(path: &str) -> bool {
    path.starts_with('/') || has_drive(path)
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}
