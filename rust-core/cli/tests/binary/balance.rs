//! `balance`: default priorities, warnings, the ranking, `--against` and `--sweep`.

use std::collections::BTreeMap;

use crate::{Project, printed};

const REALMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/realms");

/// All have 100 health. With a decision each second, a knight kills in 100 / Blow seconds.
const ARENA: &str = "
constants.Blow = 20
constants.Unused = 1
resources.Health = { max = 100, vital = true }
archetypes.Knight = { values.Health = 'max', abilities = ['Strike'] }
archetypes.Orc = { values.Health = 'max', abilities = ['Chop'] }
archetypes.Rat = { values.Health = 'max', abilities = ['Nip'] }
abilities.Strike = { target = 'enemy', do = [{ damage = 'Blow' }] }
abilities.Chop = { target = 'enemy', do = [{ damage = 20 }] }
abilities.Nip = { target = 'enemy', do = [{ damage = 1 }] }
";

type Row = BTreeMap<String, String>;

impl Project {
    /// With `ARENA` and `more` as `game/rules.toml`, and `plan` as `plan.toml` for it.
    fn arena(more: &str, plan: &str) -> Self {
        let project = Self::new();
        project.write("game/rules.toml", &format!("{ARENA}{more}"));
        project.write("plan.toml", &format!("rules = 'game'\n{plan}"));
        project
    }

    /// The rows of the CSV, whose names must have no commas.
    #[track_caller]
    fn rows(&self, arguments: &str) -> Vec<Row> {
        self.expect(&format!("balance {arguments} -o out.csv"), 0);
        let text = self.text("out.csv").replace('"', "");
        let mut lines =
            text.lines().map(|line| line.split(',').map(String::from).collect::<Vec<_>>());
        let headings = lines.next().unwrap();
        let lines = lines.inspect(|line| assert_eq!(line.len(), headings.len(), "{text}"));
        lines.map(|line| headings.iter().cloned().zip(line).collect()).collect()
    }
}

/// The `columns` of the first row that has each of `cells`.
#[track_caller]
fn figures<const N: usize>(rows: &[Row], cells: &[(&str, &str)], columns: [&str; N]) -> [f64; N] {
    let row = rows.iter().find(|row| cells.iter().all(|(column, value)| row[*column] == *value));
    columns.map(|column| {
        row.unwrap_or_else(|| panic!("no {cells:?} in {rows:?}"))[column].parse().unwrap()
    })
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[test]
fn by_default_nobody_cancels_a_cast_and_the_paladin_beats_the_goblin() {
    let project = Project::new();
    let table = printed(project.command("balance --seeds 6").arg(REALMS), 0);
    assert_has(&table, "Paladin: Smite, ShieldBash, Slash; never Block, Dodge");
    assert!(!table.contains("warning"), "{table}");

    project.write("plan.toml", &format!("rules = '{REALMS}'\nseeds = 10\n[fighters]\nPaladin = {{}}\nGoblin = {{}}\nAmazonian = {{}}\nGunslinger = {{}}"));
    let rows = project.rows("plan.toml");
    let smite = [("opponent", "Goblin"), ("ability", "Smite")];
    assert_eq!(figures(&rows, &smite, ["win_rate", "damage", "canceled"]), [1.0, 50.0, 0.0]);
    // A combo's next blow does cancel the last, once that has opened the way.
    let [uses] = figures(&rows, &[("opponent", "Gunslinger"), ("ability", "Sweep")], ["uses"]);
    assert!(uses > 0.0);
}

/// The mage's `Cast` lands after 1.5 s. It decides every second.
const MAGE: &str = "
archetypes.Mage = { values.Health = 'max', abilities = ['Cast', 'Jolt'] }
abilities.Cast = { target = 'enemy', tags = ['Spell'], duration = '1.5s', on_complete = [{ damage = 50 }] }
abilities.Jolt = { target = 'enemy', cancels = ['Spell'], do = [{ damage = 1 }] }
";

#[test]
fn canceled_uses_are_counted_and_warned_of_but_never_the_default() {
    let plan = |priorities| {
        format!(
            "seeds = 2\ntime_limit = '10s'\nfighters = {{ Mage = {{ reaction = '1s', {priorities} }}, Rat.reaction = '1s' }}"
        )
    };
    let stunning = MAGE.replace("cancels", "grants").replace("tags =", "interrupted_by =");
    for (rules, column) in [(MAGE, "canceled"), (&stunning, "interrupted")] {
        let cast = |project: &Project| {
            figures(
                &project.rows("plan.toml"),
                &[("ability", "Cast")],
                ["uses", column, "win_rate"],
            )
        };
        let rules = rules.replace("grants =", "duration = '1ms', grants =");
        let project = Project::arena(&rules, &plan("priorities = ['Cast', 'Jolt']"));
        assert_eq!(cast(&project), [5.0, 5.0, 0.0]);
        let table = project.expect("balance plan.toml", 0);
        assert_has(&table, "warning: Mage cancels 100% of its own uses of Cast by starting Jolt");
        assert_has(&table, "warning: 2 of 2 fights of Mage vs Rat reach the `time_limit`");
        assert_eq!(cast(&Project::arena(&rules, &plan(""))), [2.0, 0.0, 1.0]);
    }
}

#[test]
fn by_default_a_fighter_heals_when_hurt_reloads_when_empty_and_keeps_up_a_buff() {
    let rules = "
resources.Ammo = { max = 3, optional = true }
archetypes.Ranger = { values = { Health = 'max', Ammo = 'max' }, abilities = ['Load', 'Shoot', 'Mend', 'Focus'] }
abilities.Shoot = { target = 'enemy', cost = { Ammo = 1 }, do = [{ damage = 10 }] }
abilities.Load = { do = [{ restore = 'Ammo', amount = 3 }] }
abilities.Mend = { target = 'any', do = [{ restore = 'Health', amount = 80 }] }
abilities.Focus = { cooldown = '1s', do = [{ apply = 'Focused' }] }
effects.Focused.duration = 'infinite'";
    let plan = "seeds = 2\nfighters = { Ranger.reaction = '1s', Orc.reaction = '3.9s' }";
    let rows = Project::arena(rules, plan).rows("plan.toml");
    let of = |ability| figures(&rows, &[("ability", ability)], ["uses", "healing"]);
    // The third chop leaves it 40, so 20 of the heal are lost.
    assert_eq!(
        ["Focus", "Shoot", "Load", "Mend"].map(of),
        [[1.0, 0.0], [10.0, 0.0], [3.0, 0.0], [1.0, 60.0]]
    );
}

#[test]
fn a_side_that_kills_but_never_wins_is_told_from_one_that_never_kills() {
    let plan = "seeds = 2
matchups = [{ side = 'Knight', against = ['Orc', 'Orc'] }, { side = 'Rat', against = 'Orc' }]
fighters = { Knight.reaction = '1s', Orc.reaction = '2.1s', Rat.reaction = '1s' }";
    let table = Project::arena("", plan).expect("balance plan.toml", 0);
    assert_has(
        &table,
        "Knight wins 0.0% (likely 0.0% to 65.8%): never wins, but kills in 2 of 2 fights",
    );
    assert_has(&table, "Rat wins 0.0% (likely 0.0% to 65.8%), and never kills");
}

#[test]
fn a_priority_that_the_fighter_lacks_is_warned_of_unless_it_is_granted_in_the_fight() {
    let rules = "
archetypes.Druid = { values.Health = 'max', abilities = ['Shift'] }
abilities.Shift = { do = [{ apply = 'Bear' }] }
effects.Bear = { duration = 'infinite', abilities = ['Chop'] }
abilities.Reach = { target = 'enemy', range = 50, do = [{ damage = 1 }] }
archetypes.Imp = { values.Health = 'max', abilities = ['Reach'] }";
    let plan =
        "seeds = 1\n[fighters]\nDruid.priorities = [{ use = 'Strike' }, 'Chop', 'Shift']\nImp = {}";
    let project = Project::arena(rules, plan);
    for call in
        ["balance plan.toml", "balance plan.toml -o out.csv", "balance plan.toml --format csv"]
    {
        let printed = project.expect(call, 0);
        assert_has(&printed, "warning: plan.toml:4: fighter `Druid`");
        assert_has(&printed, "does not have `Strike`");
        assert!(!printed.contains("`Chop`"), "{printed}");
        assert_has(&printed, "warning: Imp never uses Reach: out of range at a `distance` of 100");
        assert_has(&printed, "warning: Imp deals no damage");
    }
    // The default priorities have the bear's blow as well.
    assert_has(
        &project.expect("balance game --seeds 1", 0),
        "Druid: Chop, Shift (to keep up Bear)",
    );
}

#[test]
fn a_folder_stands_for_its_one_balance_file() {
    let project = Project::arena("", "");
    let plan = "rules = '../game'\nseeds = 3\nfighters = { Rex.archetype = 'Orc', Rat = {} }";
    project.write("plans/a.toml", plan);
    assert_has(&project.expect("balance plans", 0), "Rex vs Rat: 3 fights");
    assert_has(&project.expect("balance plans -o plans/a.toml", 2), "would overwrite");
    project.write("plans/b.toml", plan);
    assert_has(&project.expect("balance plans", 2), "b.toml");
    // Beside rules it is not used, and that is said.
    project.write("game/a.toml", plan);
    let printed = project.expect("balance game --seeds 1", 0);
    assert!(printed.contains("a.toml") && printed.contains("Knight vs Orc"), "{printed}");
}

#[test]
fn all_pairs_are_ranked_and_set_out_in_a_matrix() {
    let plan = "seeds = 4\n[fighters]\nRat = {}\nOrc.reaction = '2s'\nKnight.reaction = '1s'";
    let project = Project::arena("", plan);
    let table = project.expect("balance plan.toml", 0);
    assert_has(&table, "1. Knight  100.0%  45.0% to 100.0%");
    assert_has(
        &table,
        "Knight     Orc     Rat\n  Knight       -  100.0%  100.0%\n  Orc       0.0%       -  100.0%\n",
    );
    assert_eq!(
        figures(&project.rows("plan.toml"), &[("side", "Orc")], ["rank", "score"]),
        [2.0, 0.5]
    );

    let some =
        "matchups = [{ side = 'Orc', against = 'Rat' }, { side = 'Orc', against = 'Knight' }]";
    let table = Project::arena("", &format!("{some}\n{plan}")).expect("balance plan.toml", 0);
    assert!(!table.contains("Ranking"), "{table}");
}

#[test]
fn no_fighter_gains_by_its_side_or_its_place_in_the_file() {
    let fighters = ["Knight.accuracy = 0.9", "Orc = {}", "Twin.archetype = 'Knight'"];
    let rows = |fighters: &[&str]| {
        let mut rows =
            Project::arena("", &format!("seeds = 15\n[fighters]\n{}", fighters.join("\n")))
                .rows("plan.toml");
        rows.iter_mut().for_each(|row| drop(row.remove("matchup")));
        rows.sort();
        rows
    };
    let forwards = rows(&fighters);
    assert_eq!(forwards, rows(&[fighters[2], fighters[1], fighters[0]]));
    let [rate] = figures(&forwards, &[("side", "Knight"), ("opponent", "Orc")], ["win_rate"]);
    assert!(0.0 < rate && rate < 1.0);
}

#[test]
fn luck_does_not_rank_equals_by_their_names() {
    let fighters: String = ('A'..='H').map(|name| format!("{name}.archetype = 'Orc'\n")).collect();
    let rows = Project::arena("", &format!("seeds = 1\n[fighters]\n{fighters}")).rows("plan.toml");
    // With one seed for all, the earlier name would win each of the 28 matchups, or none.
    let earlier = rows.iter().filter(|row| row["side"] < row["opponent"] && row["wins"] == "1");
    assert!((6..=22).contains(&earlier.count()), "{rows:?}");
}

#[test]
fn a_tie_that_the_core_settles_by_who_spawned_first_goes_to_each_side_in_turn() {
    // Both fuses end at 1 s. The ray that is launched first makes its source safe from the other.
    let rules = r#"
effects.Fuse = { duration = '1s', on_expire = [{ launch = 'Ray' }] }
payloads.Ray = { affects = 'enemy', do = [{ apply = 'Doomed', if = "not has(target, 'Safe')", then = [{ apply = 'Ward', on = 'source' }] }] }
effects.Ward = { duration = 'infinite', grants = ['Safe'] }
effects.Doomed = { duration = '1s', on_expire = [{ damage = 100 }] }"#;
    let fighter = "{ archetype = 'Rat', effects = ['Fuse'], priorities = [] }";
    let plan = format!("seeds = 6\nfighters = {{ A = {fighter}, B = {fighter} }}");
    let rows = Project::arena(rules, &plan).rows("plan.toml");
    assert_eq!(["A", "B"].map(|side| figures(&rows, &[("side", side)], ["wins"])), [[3.0]; 2]);
}

#[test]
fn against_shows_each_change_with_a_paired_interval() {
    let project = Project::arena("", "seeds = 40\nfighters = { Knight = {}, Orc = {}, Rat = {} }");
    project.write("old/rules.toml", &ARENA.replace("Blow = 20", "Blow = 17"));
    let table = project.expect("balance plan.toml --against old", 0);
    assert_has(&table, "No fight ends differently in Orc vs Rat.");
    assert_has(&table, "Knight vs Rat: 40 of 40 fights end differently");

    let rows = project.rows("plan.toml --against old");
    let columns = ["before", "after", "change", "change_low", "change_high"];
    let duel = [("side", "Knight"), ("opponent", "Orc")];
    let [before, after, change, low, high] = figures(&rows, &duel, columns);
    assert_eq!([after], figures(&project.rows("plan.toml"), &duel, ["win_rate"]));
    assert_eq!([before], figures(&project.rows("old --seeds 40"), &duel, ["win_rate"]));
    assert!(
        (after - before - change).abs() < 1e-9 && 0.0 < low && low < change && change < high,
        "{rows:?}"
    );
    // One blow fewer is needed, and blows are 100 to 300 ms apart. Unpaired, the range would be over twice as wide.
    let [_, _, change, low, high] =
        figures(&rows, &[("matchup", "Knight vs Rat"), ("figure", "length")], columns);
    assert!((change + 0.2).abs() < 0.03 && high - low < 0.05, "{rows:?}");
    assert_eq!(
        figures(
            &rows,
            &[("matchup", "Orc vs Rat"), ("figure", "length")],
            ["change_low", "change_high"]
        ),
        [0.0; 2]
    );
    assert!(figures(&rows, &[("side", "Orc"), ("figure", "score")], ["change_high"])[0] < 0.0);
}

#[test]
fn against_takes_rules_that_lack_what_is_new_and_names_what_it_cannot_take() {
    let project = Project::arena(
        MAGE,
        "seeds = 2\nfighters = { Orc = {}, Knight.priorities = ['Jolt', 'Strike'] }",
    );
    project.write("old/rules.toml", ARENA);
    assert_has(
        &project.expect("balance plan.toml --against old", 0),
        "there is no ability `Jolt`, so it is left out",
    );
    assert_has(
        &project.expect("balance game --seeds 1 --against old", 0),
        "not both rules have it: Mage",
    );
    assert_has(
        &project.expect("balance old --seeds 1 --against game", 0),
        "not both rules have it: Mage",
    );
    assert_has(&project.expect("balance plan.toml --against game", 0), "holds the same rules");
    assert_has(
        &project.expect("balance plan.toml --against old -o old/rules.toml", 2),
        "would overwrite",
    );
    assert_has(&project.expect("balance plan.toml --against plan.toml", 2), "takes a rule file");
    assert_has(&project.expect("balance plan.toml --against nowhere", 2), "nowhere");
    assert_has(&project.expect("balance game --against rules.toml", 2), "no archetype in common");
    let errors = project.expect("balance plan.toml --against rules.toml", 1);
    assert!(
        errors.starts_with("FAIL  under `rules.toml`:") && errors.contains("`Orc`"),
        "{errors}"
    );
}

#[test]
fn a_sweep_gives_at_each_value_what_editing_the_constant_would() {
    let plan = "seeds = 20\nfighters = { Knight.priorities = [{ use = 'Strike', if = 'Blow > 0' }], Orc = {} }";
    let project = Project::arena("", plan);
    let table = project.expect("balance plan.toml --sweep blow=10..30 --steps 3", 0);
    assert_has(&table, "The lead passes from Orc to Knight between 10 and 30.");
    assert_has(&table, "|o-----         :               |");

    let swept = project.rows("plan.toml --sweep Blow=15..25 --steps 3");
    let columns = ["wins", "win_rate_low", "win_rate_high", "ttk_median"];
    project.write("game/rules.toml", &ARENA.replace("Blow = 20", "Blow = 25"));
    let edited = figures(&project.rows("plan.toml"), &[("side", "Knight")], columns);
    assert_eq!(figures(&swept, &[("side", "Knight"), ("value", "25")], columns), edited);
    assert_ne!(figures(&swept, &[("side", "Knight"), ("value", "20")], columns), edited);
}

#[test]
fn a_sweep_reaches_a_constant_in_an_included_file_as_windows_saves_it_and_those_made_of_it() {
    let project =
        Project::arena("", "seeds = 1\nfighters = { Knight.reaction = '1s', Rat.reaction = '1s' }");
    let rules = ARENA.replace(
        "constants.Blow = 20",
        "include = ['../numbers']\nconstants.Blow = '2 * Sword.Edge'",
    );
    project.write("game/rules.toml", &rules);
    project.write("numbers/a-scenario.toml", "steps = []\n[constants]\nSword.Edge = 7");
    let numbers = "\u{feff}# 剣\r\n[constants]\r\nSword.Edge = \"5 + 5\" # sharp\r\n";
    let bytes: Vec<_> = numbers.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(project.path("numbers/sword.toml"), bytes).unwrap();
    let rows = project.rows("plan.toml --sweep Sword.Edge=25..5 --steps 2");
    let time = |value| figures(&rows, &[("value", value)], ["ttk_median"]);
    assert_eq!([time("5"), time("25")], [[10.0], [2.0]]);
}

#[test]
fn a_sweep_picks_whole_values_for_whole_ends_and_refuses_what_it_cannot_do() {
    let project = Project::arena(
        "constants.Inverse = '1 / (1 + Unused)'",
        "seeds = 1\nfighters = { Knight = {}, Orc = {} }",
    );
    let values = |range: &str| {
        let rows = project.rows(&format!("plan.toml --sweep Unused={range}"));
        rows.iter().take(rows.len() / 2).map(|row| &*row["value"]).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(values("1..4"), "1 2 3 4");
    assert_eq!(values("0..1"), "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1");
    assert_eq!(values("1..4 --steps 3"), "1 2.5 4");
    for (rest, status, part) in [
        ("Unused=1..3", 0, "warning: no fight ends differently at any of these values of Unused"),
        ("Unused=-1..3", 1, "FAIL  with Unused = -1:"),
        ("Blwo=1..3", 2, "did you mean `Blow`"),
        ("Health=1..3", 2, "no constant `Health`"),
        ("Blow", 2, "NAME=FROM..TO"),
        ("Blow=1...3", 2, "NAME=FROM..TO"),
        ("Blow=1s..3s", 2, "a time is in seconds"),
        ("Blow=2..2", 2, "the same"),
        ("Blow=1..99 --seeds 1000000", 2, "the most is"),
        ("Blow=1..3 --against game", 2, "cannot be used with"),
    ] {
        assert_has(&project.expect(&format!("balance plan.toml --sweep {rest}"), status), part);
    }
}

#[test]
fn check_reads_a_balance_file_and_names_the_usual_mistakes() {
    let project = Project::arena("", "[fighters]\nKnight.reaction = 300");
    assert_has(&project.expect("check plan.toml", 0), "a bare number is seconds");
    let plan = "fighters.Knight = {}\nmatchups = [{ side = 'Knight', against = 'Orc' }]";
    assert_has(
        &Project::arena("", plan).expect("check plan.toml", 1),
        "add `Orc = {}` to `[fighters]`",
    );
}

#[test]
fn explain_says_when_a_name_has_been_reused() {
    let project = Project::arena("", "");
    let spawn = "{ spawn = 'rat', archetype = 'Rat' }";
    project.write(
        "s.toml",
        &format!(
            "rules = 'game'\nsteps = [{spawn}, {{ despawn = 'rat' }}, {{ wait = '1s' }}, {spawn}]"
        ),
    );
    assert_has(&project.expect("explain s.toml rat Health", 0), "2 have been called `rat`");
}
