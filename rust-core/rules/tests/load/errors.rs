//! What is refused, and what is said about it.

use std::path::Path;

use tribunal_rules::Rules;

use crate::{check, check_alone};

#[test]
fn each_rejected_file_gives_one_error_that_names_what_its_first_line_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rejected");
    let files: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    assert!(files.len() >= 6);
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        let name = text.lines().next().unwrap().rsplit(' ').next().unwrap();
        let errors = Rules::parse(&text).unwrap_err();
        let error = errors.iter().next().unwrap();
        let said = format!("{} {:?}", error.message, error.help);
        assert!(errors.len() == 1 && said.contains(&format!("`{name}`")), "{file:?}{errors:?}");
    }
}

#[test]
fn unknown_names_come_with_their_definition_key_and_nearest_name() {
    check(
        r#"
        [damage.Fire]
        absorbed_by = ["Manna"] #! damage type `Fire` ~ `absorbed_by` ~ `Manna` ~ mean `Mana`
        [effects.Burn]
        extends = "Bern" #! unknown effect `Bern` ~ mean `Burn`
        abilities = ["Blot"] #! unknown ability `Blot` ~ mean `Bolt`
        on_apply = [
          { damage = "Armour + Strenth", type = "Fier" }, #! `Armor` #! `Strength` #! `Fire`
          { launch = "Arrow" }, #! `on_apply.launch` ~ unknown payload `Arrow`
          { apply = "Something" }, #! the only one is `Burn`
          { restore = "Armor", amount = 1 }, #! `Armor` is an attribute, not a resource
          { change_base = "Mana", op = "ad", value = 1 }, #! is a resource #! mean `add`
        ]
        [abilities.Bolt]
        cost = { Mnaa = 1 } #! ability `Bolt` ~ mean `Mana`
        "#,
    );
}

#[test]
fn a_misspelling_sets_off_no_other_error() {
    check(
        r#"
        [efects.Slow] #! unknown key `efects` ~ mean `effects`
        duraton = "1s" #! effect `Slow`: unknown key `duraton` ~ mean `duration`
        grants = ["State.Slow"]
        [efects.Gear]
        duration = "infinte" #! mean `infinite`
        grants = ["State.Geared"]
        [efects.Orphan]
        extends = "Nobody" #! unknown effect
        grants = ["State.Lost"]
        [abilities.Bolt]
        length = "1s" #! unknown key `length`
        effects = ["Slow", "Gear", "Orphan"]
        timeline = [{ at = "1s", do = [{ damgae = 1, type = 5 }] }] #! mean `damage` #! a name
        [archetypes.Hero]
        kind = "playr" #! mean `player`
        respawn = { after = "1s" }
        values = { Helth = "max" } #! mean `Health`
        "#,
    );
}

#[test]
fn values_of_the_wrong_type_are_named() {
    check(
        r#"
        [effects]
        Plain = 5 #! effect `Plain` ~ expected a table, found the number `5`
        [effects.Debuff.Burn] #! unknown key `Burn` ~ `"Debuff.Burn"`
        [effects.Odd]
        duration = true #! expected a time
        survives_death = "yes" #! `true` or `false`
        stacking = { limit = 0 } #! `stacking.limit` ~ at least 1
        modifiers = [{ attribute = "Armor", value = nan }] #! `op` is missing #! finite
        tags = ["A..B", "A, B", ""] #! between two words #! comma #! empty
        on_apply = [
          "damage", #! expected an action
          { heal = 5 }, #! unknown action `heal` ~ `restore`
          { amount = 5 }, #! does not say what to do
          { damage = 1, apply = "Odd" }, #! one thing
          { damage = 1, amount = 2 }, #! unknown key `amount`
          { restore = "Mana" }, #! `amount` is missing
          { let = "rank", value = 1 }, #! cannot name a value
          { let = "n", value = 1, chance = 0.5 }, #! unknown key `chance`
        ]
        "#,
    );
}

#[test]
fn a_name_is_defined_once_whatever_its_case_file_or_kind_of_value() {
    check(
        r#"
        [attributes]
        ARMOR = { default = 1 } #! `ARMOR` is defined twice ~ sheet.toml:4 ~ regard to case
        Level = { default = 1 } #! built in
        [resources]
        Threat = { max = 1 } #! `Threat` is defined twice
        [effects.Burn]
        duration = 1
        Duration = 2 #! defined twice
        [abilities.Bolt]
        [abilities.Bolt] #! `Bolt` is defined twice
        cost = { Mana = 1, mana = 2 } #! defined twice
        [archetypes.Hero.values]
        Health = 1
        "#,
    );
}

#[test]
fn an_instant_effect_has_nothing_that_lasts() {
    check(
        r#"
        [effects.Zap]
        grants = ["State.Zapped"] #! effect `Zap` ~ instant ~ `grants`, `period`, `stacking`
        period = "1s"
        stacking = {}
        [effects.Plain]
        modifiers = []
        [abilities.Bolt]
        effects = ["Plain"] #! ability `Bolt` ~ `Plain` is instant
        [zones.Pool]
        effects = "Plain" #! zone `Pool` ~ `Plain` is instant
        [archetypes.Hero]
        values = { Health = 1 }
        effects = ["Plain"]
        "#,
    );
}

#[test]
fn literal_times_and_amounts_must_make_sense() {
    check(
        r#"
        [effects.Blink]
        duration = "999us" #! at least 1ms
        period = -1 #! negative
        [effects.Computed]
        duration = "1 / 10000"
        [abilities.Bolt]
        duration = "held"
        timeout = "infinite" #! `timeout` ~ expected a time
        cooldown = "2s * 2" #! `2s` is not a number ~ write 2
        charges = 0 #! at least 1
        range = -1 #! negative
        cost = { Mana = "1 - 2" } #! `cost.Mana` ~ negative
        upkeep = { Mana = -1 } #! negative
        timeline = [{ every = 0, do = { spend = { Mana = -1 } } }] #! at least 1ms #! negative
        [payloads.Arrow]
        max_hits = 0 #! at least 1
        [pickups.Potion]
        respawn_after = 0 #! at least 1ms
        [archetypes.Hero]
        kind = "player"
        values = { Health = 1 }
        respawn = { after = "0s" } #! `respawn.after` ~ at least 1ms
        [curves]
        Back = [[2, 1], [1, 1]] #! keys must rise
        None = [] #! at least one key
        "#,
    );
}

#[test]
fn what_is_timed_falls_within_its_ability() {
    check(
        r#"
        [abilities.Long]
        duration = "1s"
        timeline = [{ at = "1s" }, { at = "Armor" }] #! ability `Short` ~ 1s is past ~ 500ms
        [abilities.Short]
        extends = "Long"
        duration = "500ms"
        windows = [
          { from = "100ms", to = "500ms" },
          { to = "501ms" }, #! `windows.to` ~ past
          { from = "600ms", to = "700ms" }, #! `windows.from` ~ past
          { from = "200ms", to = "200ms" }, #! no time
        ]
        phases = [{ from = "500ms" }] #! no time
        [abilities.Instant]
        windows = [{ do = [] }] #! no time ~ give the ability a `duration`
        [abilities.Open]
        duration = "host"
        windows = [{ from = "2s" }]
        "#,
    );
}

#[test]
fn life_and_death_keep_to_their_own_path() {
    check(
        r#"
        [resources]
        Soul = { max = 1, vital = true, optional = true } #! only one ~ `Health`
        [damage.Odd]
        absorbed_by = ["Health"] #! vital
        [effects.Feign]
        duration = 1
        grants = ["state.dead", "State.Dead.Fake", "State"] #! only death #! only death
        on_apply = { drain = "Health", amount = 1 } #! `Health` is the vital resource
        [archetypes.Goblin]
        values = { Health = 1 }
        respawn = { after = 1 } #! only players respawn
        [archetypes.Hero]
        kind = "player"
        values = { Health = 1 }
        remove_after = 1 #! only enemies
        "#,
    );
    check_alone("resources.Mana.max = 1 #! no resource is vital");
    check_alone("[archetypes.Ghost] #! no resource is vital");
    check_alone("attributes.Armor = {}");
    check_alone(
        r#"
        attributes.MaxHealth.visible = "owner" #! maximum of the vital resource
        [resources.Health]
        max = "MaxHealth"
        vital = true
        visible = "server" #! visible to all
        optional = true #! cannot be optional
        "#,
    );
}

#[test]
fn an_archetype_gives_every_value_that_it_must_and_none_that_is_derived() {
    check(
        r#"
        [attributes]
        MaxShield = {}
        Speed = {}
        Wounds = { derived = "MaxHealth - Health" }
        Both = { derived = 1, default = 1 } #! cannot have a `default`
        [resources]
        Shield = { max = "MaxShield", optional = true }
        [archetypes.Empty] #! no value for `Health`, `Speed`
        [archetypes.Shielded] #! no value for `MaxShield`
        values = { Health = 1, Speed = 1, Shield = 1 }
        [archetypes.Odd.values]
        Health = 1
        Power = 1 #! `Power` is derived
        Armor = "max" #! only a resource
        Speed = "Wounds" #! `values.Speed` ~ reads the resource `Health`
        [actions]
        Train = { change_base = "Power", op = "add", value = 1 } #! `Power` is derived
        "#,
    );
}

#[test]
fn a_cycle_names_all_its_members() {
    check(
        r#"
        [attributes]
        A = { derived = "B" } #! a cycle ~ `A`, `B`, `C` depend
        B = { default = 0, max = "C" }
        C = { derived = "A" }
        Bystander = { derived = "A" }
        [effects.Rage]
        duration = 1
        modifiers = { attribute = "MaxHealth", op = "add", value = "Health" } #! `MaxHealth`, `Health` ~ `Rage`
        [effects.Double]
        duration = 1
        modifiers = { attribute = "Armor", op = "add", value = "Armor" } #! `Armor` depends on itself
        [effects.Captured]
        duration = 1
        modifiers = { attribute = "Strength", op = "add", value = "source.Power" }
        [effects.Day]
        duration = 1
        grants = ["Sky.Sun"]
        paused_by = ["Moon"] #! `Day`, `Night` ~ `Sky.Sun` ~ `Moon`
        [effects.Night]
        duration = 1
        grants = ["Moon"]
        paused_by = ["Sky"]
        [abilities]
        X = { extends = "Y" } #! cycle: `X`, `Y`
        Y = { extends = "X" }
        Z = { extends = "X", timeline = [{ at = 1 }] }
        [redirects]
        Old = "Older" #! cycle: `Old`, `Older`
        Older = "old"
        "#,
    );
    check(
        r#"
        [archetypes.Hero]
        values = { Health = 1, Strength = "Power" } #! cycle: `Strength`, `Power`
        "#,
    );
}

#[test]
fn parameters_are_refused_where_no_caller_can_give_them() {
    check(
        r#"
        [effects]
        Stun = { duration = "param.Seconds" }
        Aura = { duration = "infinite", on_apply = { apply = "Stun" } }
        [resources.Poise]
        max = 1
        optional = true
        on_empty = { apply = "Stun" } #! `on_empty` ~ `Seconds`
        [resources.Guard]
        max = 1
        optional = true
        on_empty = { apply = "Stun", params = { Seconds = "amount" } }
        [zones.Trap]
        effects = ["Aura"] #! zone `Trap` ~ `Aura` needs ~ `Seconds`
        [archetypes.Hero]
        values = { Health = 1 }
        effects = ["Stun"] #! archetype `Hero` ~ `Seconds`
        "#,
    );
}

#[test]
fn an_inherited_mistake_is_told_once_under_the_definition_that_made_it() {
    check(
        r#"
        [abilities]
        Heir = { extends = "Base" }
        Base = { range = "Armour" } #! ability `Base`
        Other = { extends = "Heir" }
        "#,
    );
}

#[test]
fn what_is_probably_a_mistake_draws_a_warning() {
    check(
        r#"
        tags = ["Zone.Water"]
        [effects.Stun]
        duration = 1
        tags = ["Debuff.Control"]
        grants = ["State.Stunned"]
        blocked_by = ["Zone", "State.Dead"]
        requires = ["State.Stuned"] #? `State.Stuned` is tested but never ~ mean `State.Stunned`
        immune_to = ["Debuff", "Zone.Water.Bottomless"] #? top-level `tags`
        on_tick = { cue = "Cue.Stars" } #? no `period`
        [effects.Zap]
        on_expire = { cue = "Cue.Fizz" } #? no `duration`
        on_apply = { damage = -1, chance = 25, if = "has('Wet')" } #? negative #? 0 to 1 #? `Wet`
        [redirects]
        Daze = "Stnu" #? nothing is called `Stnu` ~ mean `Stun`
        "#,
    );
}

#[test]
fn a_newcomers_slips_are_named() {
    check(
        r#"
        effects.Stun = { duration = 2, tags = ["State.Stunned"] }
        effects.Ward = { duration = 2, immune_to = ["State.Stunned"] }
        abilities.Zap.blocked_by = ["State.Stunned"] #? never granted ~ `grants` gives a tag
        abilities.Bolt.range = 500 #? acts on its owner
        abilities.Dash.charges = 2 #? no `cooldown`
        "#,
    );
    check("abilities.Bolt = { target = 'enemy', range = '15m' } #! 15m ~ 1500 for centimetres");
    check("effects.Heal.duration = 'instant' #! not a duration ~ has no `duration`");
}
