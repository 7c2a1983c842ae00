use super::*;
use crate::text::decode;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_text() {
    let clean = "Name,体力一\nÉpée,1\n";
    for mark in ["", "\u{FEFF}"] {
        for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = mark.to_owned() + &clean.replace('\n', ending);
            let (little, big) = (utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes));
            for bytes in [little, big, text.into_bytes()] {
                let decoded = decode(&bytes).unwrap();
                assert_eq!((decoded.text.as_str(), decoded.note), (clean, None), "{bytes:?}");
            }
        }
    }
}

#[test]
fn windows_1252_is_read_and_mentioned_when_a_name_is_not_found() {
    let import = read("t.csv", b"Name,HP\n\xC9p\xE9e,1\n").unwrap();
    assert_eq!(cell(&import, "épée", "HP"), "1");
    assert_says(cell(&import, "剣", "HP"), &["no row", "Windows-1252"]);
}

#[test]
fn what_is_not_text_is_named() {
    for (bytes, cause) in [
        (&b"\xC1\x83\x2A\x9E\xF8\xFF"[..], ".uasset"),
        (b"PK\x03\x04\x14\0", ".xlsx"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"\x89PNG\r\n\x1A\n\0\0\0\r", "binary data"),
        (b"\xFF\xFEa\0\n\0b", "UTF-16LE but line 2"),
        (b"\xEF\xBB\xBFa\n\n\xE9", "UTF-8 but line 3"),
    ] {
        assert_says(refusal("t.csv", bytes).message, &[cause]);
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "---,1,5\nÉpée,1.5,1250\n",
        "---;1;5\nÉpée;1,5;1250\n",
        "---;1,0;5,0\nÉpée;1,5;1.250,0\n",
        "---;1;5\nÉpée;1,5;1.250\n",
        "---;1;5\nÉpée;1.5;1'250\n",
        "---;1;5\nÉpée;1,5;1\u{A0}250\n",
        "---,1,5\nÉpée,\"1,5\",1250\n",
        "---,1,5\nÉpée,1.5f,\"1,250\"\n",
        "---,1,5\nÉpée,+1.5,1.25E+03\n",
        "---,１,5\nÉpée,１．５,1250\n",
        "---\t1\t5\nÉpée\t1,5\t1250\n",
        "sep=;\n---;1;5\nÉpée;1,5;1250\n",
        "\"sep=~\"\n---~1~5\nÉpée~1.5~1250\n",
        " --- , 1 ,\t5 \n \"ÉPÉE\" , \"1.5\", 1250\u{A0}\n",
        "\n,,\n---,1,5,,\n\n,,,,\nÉpée,1.5,1250,,\n,,,,\n",
        ",1,5\nÉpée,1.5,1250",
        ",,\n,Level,1,5\n,Épée,1.5,1250",
        "[Draft] Damage\nBy level, for review\n\nLevel,1,5\nÉpée,1.5,1250\nEnd of table\n",
        "Damage, by level, final;;\nName;1;5\nÉpée;1,5;1250\n",
        "Version,3,\nName,1,5\nÉpée,1.5,1250\n",
        "---,1,5\nAxe,1,2\n---,1,5\nÉpée,1.5,1250\n",
        r#"{"Épée": {"1": "1.5", " 5 ": 1.25e3}}"#,
        r#"[{"1": 1.5, "5": 1250, "name": " Épée "}]"#,
    ] {
        assert_eq!(keys(&load(text), "épée"), "1:1.5 5:1250", "{text:?}");
    }
}

#[test]
fn three_decimals_are_told_from_thousands_or_refused() {
    let value = |text: &str| cell(&load(text), "R", "A");
    for (text, expected) in [
        ("Name,A\nR,1.125", "1.125"),
        ("Name;A\nR;1,125", "1.125"),
        ("Name;A\nR;0.125", "0.125"),
        ("Name;A;B\nR;1.125;2.5", "1.125"),
        ("Name,A,B,Ids\nR,1.125,2.5,\"1,2\"", "1.125"),
        ("Name,A\nR,\"\u{2212}1,125,000\"", "-1125000"),
    ] {
        assert_eq!(value(text), expected, "{text:?}");
    }
    for text in ["Name,A\nR,\"1,125\"", "Name;A\nR;1.125", "Name,A,Ids\nR,1.125,\"1,2\""] {
        assert_says(value(text), &["line 2", "may mean 1.125 or 1125"]);
    }
}

#[test]
fn text_that_only_starts_like_a_number_is_refused() {
    for text in ["12 HP", "1,2,3", "1.2.3", "12 34", "1/2", "--1", "0x10", "inf", "#REF!", "1e"] {
        let import = load(&format!("Name,A\nR,\"{text}\""));
        assert_says(cell(&import, "R", "A"), &[text, "not a number"]);
    }
    assert_says(cell(&load("Name,A\nR,15%"), "R", "A"), &["percent sign may mean 0.15 or 15"]);
    assert_says(cell(&load("Name,A\nR,(15)"), "R", "A"), &["minus sign"]);
}

#[test]
fn a_row_may_leave_out_text_at_its_end() {
    let import = load("Name,HP,Notes\nOrc,1,slow\nElf,2\nImp,3\n");
    assert_eq!(cell(&import, "Elf", "HP"), "2");
}

#[test]
fn a_row_called_name_is_not_the_header() {
    for corner in ["Key", "", "---"] {
        let import = load(&format!("{corner},Value\nName,Orc\nSpeed,3\n"));
        assert_eq!(cell(&import, "Speed", "Value"), "3", "{corner:?}");
    }
}

#[test]
fn spaces_in_a_column_name_do_not_matter() {
    assert_eq!(cell(&load("Name,Max Health\nOrc,3"), "Orc", "MaxHealth"), "3");
}

#[test]
fn row_names_in_a_later_column_are_explained() {
    assert_says(
        cell(&load("HP,Name\n3,Orc"), "Orc", "HP"),
        &["no row `Orc` in the first column, `HP`"],
    );
}
