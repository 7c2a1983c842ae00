use super::*;

#[test]
fn a_curve_table_reads_alike_from_csv_and_json() {
    let csv = load("---,1.000000,5.000000\nFire,2.500000,10.000000\n");
    let json = load(r#"[{"Name": "Fire", "5": 10, "1": 2.5}]"#);
    for import in [csv, json] {
        assert_eq!(keys(&import, "FIRE"), "1:2.5 5:10");
        assert_eq!(cell(&import, "fire", "5"), "10");
        assert_eq!(cell(&import, "fire", "1.0"), "2.5");
        assert_says(cell(&import, "fire", "1.5"), &["no column `1.5`"]);
    }
}

#[test]
fn a_short_curve_row_asks_for_json_and_spares_the_other_rows() {
    for short in ["Ice,1,2", "Ice,1,2,", "Ice,1,2,,,"] {
        let import = load(&format!("---,1,5,9\nFire,1,2,3\n{short}\n"));
        assert_eq!(keys(&import, "Fire"), "1:1 5:2 9:3");
        assert_says(keys(&import, "Ice"), &["`Ice` (line 3)", "2 values", "export JSON"]);
        assert_says(cell(&import, "Ice", "1"), &["export JSON"]);
    }
}

#[test]
fn json_curves_each_have_their_own_keys() {
    let import = load(r#"[{"Name": "A", "1": 1, "9": 3}, {"Name": "B", "4": 7}, {"Name": "C"}]"#);
    assert_eq!(keys(&import, "B"), "4:7");
    assert_says(keys(&import, "C"), &["has no keys"]);
    assert_says(cell(&import, "B", "9"), &["no value for `9`"]);
}

#[test]
fn a_row_that_does_not_line_up_is_never_guessed_at() {
    for (text, cause) in [
        ("---,1,5,9\nA,1,,3", "`5` is empty"),
        ("---,1,,9\nA,1,2,3", "no key above it"),
        ("---,\nB,10\nA,20", "but the header has 0"),
        ("---,1,5\nA,1,5,2,5", "4 values but the header has 2"),
        ("Level,1\nB,1,5\nA,2,5", "2 values but the header has 1"),
        ("---,1,1.0\nA,1,2", "two values at the key 1"),
        ("---,1,5\nA,1,nan", "`nan`, which is not a number"),
        ("---,1,5\nB,1,2\n\n---,10,20\nA,3,4", "second header, on line 4"),
        ("Name,HP,Mana\nB,1,2\nA,3", "wrong columns"),
        ("Name,HP\nA,3", "table("),
    ] {
        assert_says(keys(&load(text), "A"), &[cause]);
    }
}

#[test]
fn listed_keys_follow_their_interpolation_or_are_refused() {
    let import = load(
        r#"[{"Type": "CurveTable", "Name": "CT", "Rows": {
          "Steps": {"InterpMode": "ERichCurveInterpMode::RCIM_Constant",
                    "Keys": [{"Time": 1, "Value": 6}, {"Time": 4, "Value": 9}]},
          "Mixed": {"Keys": [{"Time": 0, "Value": 0, "InterpMode": "RCIM_Linear"},
                             {"Time": 2, "Value": 4, "InterpMode": "RCIM_Cubic"}]},
          "Smooth": {"InterpMode": "RCIM_Cubic",
                     "Keys": [{"Time": 1, "Value": 6}, {"Time": 4, "Value": 9}]},
          "Loop": {"PostInfinityExtrap": "RCCE_Cycle", "Keys": [{"Time": 1, "Value": 6}]}
        }}]"#,
    );
    assert_eq!(keys(&import, "Steps"), "1:6 3.9999:6 4:9");
    assert_eq!(keys(&import, "Mixed"), "0:0 2:4");
    assert_says(keys(&import, "Smooth"), &["line 6", "`cubic` interpolation after the key 1"]);
    assert_says(keys(&import, "Loop"), &["PostInfinityExtrap `cycle`"]);
}

#[test]
fn an_attribute_meta_data_table_is_a_data_table() {
    let import = load(
        "---,BaseValue,MinValue,MaxValue,DerivedAttributeInfo,bCanStack\n\
         Vitals.Health,\"80.000000\",\"0.000000\",\"120.000000\",\"\",\"True\"\n",
    );
    let values = ["basevalue", "MaxValue", "bCanStack"].map(|c| cell(&import, "Vitals.Health", c));
    assert_eq!(values, ["80", "120", "1"]);
}

#[test]
fn values_in_structs_and_arrays_are_reached_by_path() {
    let csv = r#"---,Cost,Hits,On
Axe,"(Label=NSLOCTEXT(""a"", ""b"", ""x), \""Mana=1""),Mana=7.500000,In=(Deep=2))","(3,4)",False"#;
    let json = r#"[{"Name": "Axe", "Cost": {"Mana": 7.5, "In": {"Deep": 2}}, "Hits": [3, 4], "On": false}]"#;
    let old_json =
        r#"[{"Name": "Axe", "Cost": "(Mana=7.5,In=(Deep=2))", "Hits": ["3", "4"], "On": "False"}]"#;
    for import in [csv, json, old_json].map(load) {
        let values =
            ["cost.mana", "Cost.In.Deep", "Hits[1]", "On"].map(|c| cell(&import, "Axe", c));
        assert_eq!(values, ["7.5", "2", "4", "0"]);
        assert_says(cell(&import, "Axe", "Hits"), &["not a number", "`Hits[0]`"]);
        assert_says(cell(&import, "Axe", "On.X"), &["not a struct"]);
        let unknown = import.cell("Axe", "Cost.Mena").unwrap_err();
        assert!(unknown.candidates.contains(&"Cost.Mana".to_owned()));
    }
}

#[test]
fn blueprint_members_go_by_the_name_the_editor_shows() {
    let guid = "0123456789ABCDEF0123456789ABCDEF";
    let import = load(&format!("---,Cost_2_{guid}\nAxe,(Max_Mana_14_{guid}=3)"));
    assert_eq!(cell(&import, "Axe", "Cost.Max_Mana"), "3");
}

#[test]
fn a_name_given_twice_is_refused_only_where_it_matters() {
    let csv = "Name,HP,Mana,hp\nA,1,2,3\nB,1,1,1\nb,2,2,2\nC,5,5,5\nC,5,5,5";
    let json = r#"[
        {"Name": "A", "HP": 1, "Mana": 2, "HP": 3},
        {"Name": "B", "HP": 1},
        {"Name": "b", "HP": 2},
        {"Name": "C", "HP": 5}, {"Name": "C", "HP": 5}]"#;
    for import in [csv, json].map(load) {
        assert_eq!(cell(&import, "A", "Mana"), "2");
        assert_eq!(cell(&import, "C", "HP"), "5");
        assert_says(cell(&import, "A", "HP"), &["two columns named `HP`"]);
        assert_says(cell(&import, "B", "HP"), &["(line 3) is defined again on line 4"]);
    }
}

#[test]
fn an_unknown_name_comes_with_those_that_exist() {
    let import = load("Name,HP,Mana\nOrc,1,2\nElf,3,4");
    assert_eq!(import.cell("Ork", "HP").unwrap_err().candidates, ["Orc", "Elf"]);
    assert_eq!(import.cell("Orc", "Mena").unwrap_err().candidates, ["HP", "Mana"]);
}

#[test]
fn lines_are_counted_through_cells_that_span_them() {
    let import = load("Name,Text,HP\nA,\"one\ntwo\",1\n\nB,,lots\n");
    assert_eq!(cell(&import, "A", "HP"), "1");
    assert_says(cell(&import, "B", "HP"), &["line 5", "`lots`"]);
}

#[test]
fn a_file_that_cannot_be_followed_names_its_line() {
    for (name, text, line, cause) in [
        ("t.csv", "Name,A\nB,1\nC,\"2\nD,3\n", Some(3), "never closed"),
        ("t.csv", "Name,A\nC,\"2\nD,\"3\"\n", Some(2), "never closed"),
        ("t.csv", "just some words\n", None, "no header"),
        ("t.csv", " \n", None, "empty"),
        ("t.json", "[\n{\"Name\": \"A\"},\n]", Some(3), "trailing comma"),
        ("t.json", "[\n1]", Some(2), "list of rows"),
        ("t.json", "[{\"Name\": \"A\"},\n{\"1\": 5}]", Some(2), "no \"Name\""),
    ] {
        let error = refusal(name, text);
        assert_eq!(error.line, line, "{text:?}");
        assert_says(error.message, &[cause]);
    }
}
