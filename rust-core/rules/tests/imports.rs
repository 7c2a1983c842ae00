//! Imported files, from their bytes to compiled rules and diagnostics.

use tribunal_rules::formula::{Party, Read, Scope, Var};
use tribunal_rules::{AttributeId, Num, RuleSources, Rules, TagId};

const MANUAL: &str = include_str!("../../../docs/imports.md");

/// An entity of level 3.
struct ThirdLevel;

impl Scope for ThirdLevel {
    fn read(&self, _: Party, read: Read) -> Num {
        assert_eq!(read, Read::Level);
        3.into()
    }

    fn var(&self, var: Var) -> Num {
        panic!("read {var:?}")
    }

    fn divided_by_zero(&self) {
        panic!("divided by zero")
    }
}

fn load(rules: &str, files: &[(&str, &[u8])]) -> Result<Rules, String> {
    let mut sources = RuleSources::new();
    sources.add_rules("game.toml", rules);
    for (name, bytes) in files {
        sources.add_import(name, bytes);
    }
    Rules::load(&sources).map_err(|errors| errors.render(false))
}

fn derived(rules: &Rules, attribute: &str) -> String {
    let id: AttributeId = rules.find(attribute).unwrap();
    rules.tables().attributes[id].derived.as_ref().unwrap().eval(&ThirdLevel).to_string()
}

/// The value of a formula over one import called `T`, or the errors.
fn evaluate(formula: &str, file: &[u8]) -> Result<String, String> {
    let rules = format!("imports.T = 'table.csv'\nattributes.X.derived = \"{formula}\"");
    load(&rules, &[("table.csv", file)]).map(|rules| derived(&rules, "X"))
}

fn sample(language: &str) -> &'static str {
    let (_, rest) = MANUAL.split_once(&format!("```{language}")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn the_manuals_samples_work() {
    for (curves, at_level_3) in [(sample("csv"), "7.5"), (sample("json"), "8.5556")] {
        let files: [(_, &[u8]); 3] = [
            ("CT_Damage.csv", curves.as_bytes()),
            ("DT_Stats.json", br#"[{"Name": "Knight", "MaxHP": 120}]"#),
            ("DefaultGameplayTags.ini", b"+GameplayTagList=(Tag=\"State.Wet\")"),
        ];
        let rules = load(sample("toml"), &files).unwrap();
        assert_eq!(derived(&rules, "BoltDamage"), at_level_3);
        assert_eq!(derived(&rules, "MaxHealth"), "120");
        assert!(rules.find::<TagId>("state.wet").is_some());
    }
}

#[test]
fn a_spreadsheets_file_gives_the_numbers_of_the_clean_one() {
    let saved = "\u{FEFF}Dégâts;;\r\n\r\nNiveau;1;5;\r\nÉPÉE ;0,5;1.000,5;\r\n";
    let saved: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [&saved, "---,1,5\nÉpée,0.5,1000.5\n".as_bytes()] {
        assert_eq!(evaluate("curve('t/épée', level)", file).unwrap(), "500.5");
    }
}

#[test]
fn a_fault_is_reported_with_its_cause_and_the_nearest_name() {
    let curves = b"---,1,5\nFire,1,2\nIce,3\n";
    let table = b"Name,Health,Cost\nOrc,5,(Mana=2)\n";
    let cases: [(_, &[u8], _); 6] = [
        ("curve('T/Ice', 1)", curves, ["line 3", "export JSON"]),
        ("curve('T/Fier', 1)", curves, ["no row `Fier`", "`Fire`"]),
        ("table('T/Orc', 'Helth')", table, ["no column `Helth`", "`Health`"]),
        ("table('T/Orc', 'Cost.Mena')", table, ["line 2", "`Cost.Mana`"]),
        ("1", b"Name,A\nOrc,\"5\n", ["`table.csv`, line 2", "never closed"]),
        ("1", b"PK\x03\x04", ["`table.csv`", "save the sheet as CSV"]),
    ];
    for (formula, file, parts) in cases {
        let errors = evaluate(formula, file).unwrap_err();
        assert!(parts.iter().all(|part| errors.contains(part)), "{errors}");
    }
}

#[test]
fn a_renamed_tag_answers_to_its_old_names_even_if_renamed_back() {
    let ini = b"+GameplayTagRedirects=(OldTagName=\"Stun\",NewTagName=\"State.Stunned\")\n\
                +GameplayTagRedirects=(OldTagName=\"State.Stunned\",NewTagName=\"State.Dazed\")\n\
                +GameplayTagRedirects=(OldTagName=\"State.Dazed\",NewTagName=\"State.Stunned\")\n\
                +GameplayTagList=(Tag=\"State.Stunned\",DevComment=\"\")";
    let rules = load("imports.Tags = 'tags.ini'", &[("tags.ini", ini)]).unwrap();
    for name in ["Stun", "State.Dazed", "State.Stunned"] {
        assert_eq!(rules.name(rules.find::<TagId>(name).unwrap()), "State.Stunned");
    }
}
