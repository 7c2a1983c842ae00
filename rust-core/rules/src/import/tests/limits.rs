use proptest::prelude::*;

use super::*;
use crate::import::table::MAX_CELLS;
use crate::sources::MAX_FILE_BYTES;

#[test]
fn a_file_past_a_limit_is_refused() {
    assert_says(refusal("t.csv", vec![b'a'; MAX_FILE_BYTES + 1]).message, &["32 MiB"]);
    assert_says(refusal("t.csv", ",".repeat(MAX_CELLS) + "1").message, &["2000000 cells"]);
    let rows = format!("[{}{{\"Name\":1}}]", "{\"Name\":1},".repeat(250_000));
    assert_says(refusal("t.json", rows).message, &["250000 rows"]);
}

#[test]
fn deep_nesting_does_not_exhaust_the_stack() {
    let nest = |open: &str, close: &str| open.repeat(50_000) + "1" + &close.repeat(50_000);
    let json = format!(r#"[{{"Name": "R", "A": {}, "B": 2}}]"#, nest("[", "]"));
    let csv = format!("Name,A,B\nR,{},2", nest("(", ")"));
    for import in [load(&json), load(&csv)] {
        assert_eq!(cell(&import, "R", "B"), "2");
        assert_says(cell(&import, "R", &format!("A{}", "[0]".repeat(50_000))), &["no column"]);
    }
}

/// Files that are nearly right reach far more of the readers than random bytes do.
const SEEDS: [&str; 5] = [
    "Title\n---,1,5\nR,\"1,5\",2\nS,3\n",
    "sep=;\nName;A;Tag\nR;\"(B=1,C=(2,\"\"é\\\"\"\"\"))\";1.250\n",
    r#"[{"Name": "R", "1": 2, "A": {"B": "(C=1)", "C": [1]}}]"#,
    r#"{"R": {"InterpMode": "RCIM_Constant", "Keys": [{"Time": 1, "Value": 2}, {"Time": 2, "Value": 3}]}}"#,
    "[GameplayTags]\n+GameplayTagList=(Tag=\"A.B\",DevComment=\"é\") ;c\n\
     +GameplayTagRedirects=(OldTagName=A,NewTagName=B)",
];

fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let edit =
        (any::<prop::sample::Index>(), 0..4_usize, "[-,;\t\n\"\\\\()=\\[\\]{}.%eé İ01]{0,3}");
    (prop::sample::select(&SEEDS[..]), prop::collection::vec(edit, 0..5)).prop_map(
        |(seed, edits)| {
            let mut bytes = seed.as_bytes().to_vec();
            for (at, removed, inserted) in edits {
                let at = at.index(bytes.len());
                bytes.splice(at..bytes.len().min(at + removed), inserted.bytes());
            }
            bytes
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_give_a_result_or_a_message(
        bytes in prop_oneof![1 => any::<Vec<u8>>(), 4 => damaged_file()],
        name in "t\\.(csv|json|ini)|t",
        column in "[A1]?(\\.[BCé]?|\\[[01]?\\]?){0,3}",
    ) {
        match read(&name, &bytes) {
            Ok(import) => {
                prop_assert!(!keys(&import, "R").is_empty());
                prop_assert!(!cell(&import, "R", &column).is_empty());
                prop_assert!(import.tags().iter().all(|tag| !tag.is_empty()));
            }
            Err(error) => prop_assert!(!error.message.is_empty()),
        }
    }

    #[test]
    fn a_number_reads_back_in_either_notation(steps in -99_999_999_i64..99_999_999) {
        let number = crate::Num::from_steps(steps).to_string();
        let european = number.replace('.', ",");
        for text in [format!("Name,A\nR,{number}"), format!("Name;A\nR;{european}")] {
            prop_assert_eq!(&cell(&load(&text), "R", "A"), &number);
        }
    }
}
