//! Turns the bytes of a file into text, however its editor saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The text, with no byte order mark and with every line ending in `\n`.
    pub text: String,
    /// What the user should know if the encoding had to be assumed.
    pub note: Option<String>,
}

/// How files that get mistaken for text begin, and what to do about each.
const NOT_TEXT: &[(&[u8], &str)] = &[
    (b"\xC1\x83\x2A\x9E", "an Unreal asset (.uasset); export it from the editor as CSV or JSON"),
    (b"PK\x03\x04", "a workbook (.xlsx, .ods) or a zip archive; save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook (.xls); save the sheet as CSV"),
    (b"\x1F\x8B", "a gzip archive; unpack it"),
    (b"%PDF-", "a PDF document; use the text file it was made from"),
    (b"{\\rtf", "rich text (.rtf); save it as plain text"),
    (b"\xFF\xFE\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32; save it as UTF-8"),
    (b"version https://git-lfs", "a Git LFS pointer; run `git lfs pull` to get its content"),
];

/// Reads UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252.
/// The error says what the file is instead of text.
pub fn decode(bytes: &[u8]) -> Result<Decoded, String> {
    if let Some((_, what)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(format!("this file is {what}"));
    }
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    // A tool that adds a mark without looking for one leaves two; DOS tools end with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");

    let is_binary = |c: char| c < ' ' && !matches!(c, '\t' | '\n' | '\x0B' | '\x0C' | '\x1B');
    if let Some(at) = text.find(is_binary) {
        return Err(format!(
            "this file holds binary data, not text (byte {:#04x} on line {})",
            text.as_bytes()[at],
            line_at(&text, at)
        ));
    }
    if damaged {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(format!(
            "this file starts as {} but line {line} is cut short or in another encoding; \
             save it again as UTF-8",
            encoding.name()
        ));
    }
    let note = (encoding == WINDOWS_1252).then(|| {
        "this file is not UTF-8, so it was read as Windows-1252; \
         if names look wrong, save it as UTF-8"
            .to_owned()
    });
    Ok(Decoded { text, note })
}

/// The encoding of bytes that have no byte order mark.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16 the digits, punctuation and line ends of any language have a zero high byte.
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let enough = bytes.len() / 16;
    if odd > enough && odd > 2 * even {
        UTF_16LE
    } else if even > enough && even > 2 * odd {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}
