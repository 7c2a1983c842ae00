use super::*;

#[test]
fn a_key_repeats_with_or_without_a_plus() {
    let import = load(
        r#";METADATA=(Diff=true)
[/Script/GameplayTags.GameplayTagsSettings]
InvalidTagCharacters="\"\',"
+GameplayTagTableList=/Game/DT_Tags.DT_Tags
+GameplayTagList=(Tag="State.Wet",DevComment="a \"soaked\" one, (Tag=No)")
GameplayTagList=(Tag="Rank.1", DevComment="")
  gameplaytaglist = ( DevComment="x" , tag = 状态.燃烧 ) ; typed by hand
;GameplayTagList=(Tag="Commented.Out")
.GameplayTagList=(Tag="state.wet")
GameplayTagList=(Tag="Odd.Comment",DevComment="a 5" nail")
RestrictedGameplayTagList=(bAllowNonRestrictedChildren=True,Tag="Core",DevComment="")
+GameplayTags=Old.Style
GameplayTagList=(Tag="",DevComment="")"#,
    );
    let expected = ["State.Wet", "Rank.1", "状态.燃烧", "Odd.Comment", "Core", "Old.Style"];
    assert_eq!(import.tags(), expected);
    assert_says(keys(&import, "State.Wet"), &["list of gameplay tags"]);
}

#[test]
fn entries_can_be_removed_and_cleared() {
    let text = "+GameplayTagList=(Tag=A)\n!GameplayTagList=ClearArray\n+GameplayTagList=(Tag=C)\n\
                +GameplayTagList=(Tag=B)\n+GameplayTagList=(Tag=D)\n-GameplayTagList=(Tag=d)";
    assert_eq!(read("Tags.INI", text.as_bytes()).unwrap().tags(), ["C", "B"]);
}

#[test]
fn redirects_are_read_and_declare_nothing() {
    let import = load(
        "[/Script/GameplayTags.GameplayTagsSettings]\n\
         +GameplayTagRedirects=(OldTagName=\"Stun\",NewTagName=\"State.Stunned\")\n\
         +GameplayTagRedirects=(OldTagName=\"Gone\",NewTagName=\"\")",
    );
    assert_eq!(import.tag_redirects(), [("Stun".to_owned(), "State.Stunned".to_owned())]);
    assert!(import.tags().is_empty());
}

#[test]
fn a_broken_entry_is_an_error_not_a_lost_tag() {
    for (entry, cause) in [
        ("=(Tag=\"A.B", "brackets and quotes"),
        ("=(Tag=\"A.B,DevComment=\"\")", "brackets and quotes"),
        (": (Tag=\"A.B\")", "brackets and quotes"),
        ("=(Tog=\"A.B\")", "no `Tag`"),
        ("=(Tag=\u{201C}A.B\u{201D})", "holds a quote"),
    ] {
        let error = refusal("t.ini", format!("[Section]\n+GameplayTagList{entry}"));
        assert_eq!(error.line, Some(2), "{entry}");
        assert_says(error.message, &[cause]);
    }
    assert_says(refusal("DefaultInput.ini", "[Input]\nA=1").message, &["nothing of gameplay tags"]);
}

#[test]
fn a_tag_table_declares_its_tags() {
    for text in [
        "---,Tag,DevComment\nNewRow,\"A.B\",\"\"\nNewRow_0,\"C\",\"x\"\nNewRow_1,\"None\",\"\"",
        ",Tag,CategoryText,DevComment\n0,A.B\n1,C,,x",
        "Tag;DevComment\nA.B;\nC;x",
        r#"[{"Name": "0", "Tag": "A.B", "DevComment": ""}, {"Name": "1", "Tag": "C"}]"#,
    ] {
        assert_eq!(load(text).tags(), ["A.B", "C"], "{text:?}");
    }
}

#[test]
fn a_table_that_only_uses_tags_declares_none() {
    for text in ["Name,Tag,HP\nOrc,A.B,1", "Name,Tag\nOrc,\"(TagName=\"\"A.B\"\")\""] {
        assert!(load(text).tags().is_empty(), "{text:?}");
    }
}
