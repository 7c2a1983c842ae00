//! What is worked out from the rules as a whole.

use tribunal_rules::defs::{Live, Needs};
use tribunal_rules::formula::Read;
use tribunal_rules::{Rules, Visibility};

use crate::{id, load, names};

/// The parameters, then a bar, then the source's attributes.
fn spell(rules: &Rules, needs: &Needs) -> String {
    let attributes = needs.source.iter().map(|read| match read {
        Read::Attribute(id) => *id,
        other => panic!("{other:?}"),
    });
    let params = names(rules, needs.params.clone()).join(" ");
    format!("{params}|{}", names(rules, attributes).join(" "))
}

#[test]
fn needs_pass_up_through_all_that_is_set_off() {
    let rules = load(
        r#"
        damage_scale = "source.Threat"
        damage.Fire.formula = "amount * param.Heat * source.Power"
        [effects]
        Ping = { duration = "param.Time", on_expire = { apply = "Pong" } }
        Pong = { on_apply = [{ apply = "Ping" }, { damage = 1, type = "Fire" }] }
        Timed = { on_apply = { apply = "Ping", params = { Time = "source.Armor" } } }
        Thorns = { duration = 1, triggers = { event = "died", do = { apply = "Pong" } } }
        Own = { on_apply = { damage = "param.Heat", type = "Fire", params = { Heat = 1 } } }
        Turret = { on_apply = { launch = "Arrow" } }
        [payloads.Arrow]
        max_hits = "Strength"
        do = { restore = "Mana", amount = "param.Zone * Armor" }
        [abilities.Bolt]
        duration = 1
        cost = { Mana = "param.Price" }
        effects = ["Ping"]
        do = { launch = "Arrow" }
        windows = { do = { damage = "param.Zone" } }
        "#,
    );
    let tables = rules.tables();
    for (effect, needs) in [
        ("Ping", "Heat Time|Power Threat"),
        ("Pong", "Heat Time|Power Threat"),
        ("Timed", "Heat|Armor Power Threat"),
        ("Own", "Heat|Power Threat"),
        ("Thorns", "Heat Time|"),
        ("Turret", "|Armor Strength"),
    ] {
        assert_eq!(spell(&rules, &tables.effects[id(&rules, effect)].needs), needs, "{effect}");
    }
    assert_eq!(spell(&rules, &tables.untyped_damage_needs), "|Threat");
    assert_eq!(spell(&rules, &tables.payloads[id(&rules, "Arrow")].needs), "Zone|Armor Strength");
    let bolt = &tables.abilities[id(&rules, "Bolt")];
    assert_eq!(names(&rules, bolt.params.clone()), ["Heat", "Time", "Price"]);
    assert_eq!(spell(&rules, &bolt.windows[0].needs), "Zone|Threat");
}

#[test]
fn live_values_come_after_what_they_read() {
    let rules = load(
        r#"
        attributes.Fury = { derived = "(MaxHealth - Health) * has('State.Dead')" }
        resources.Rage = { max = "Fury", regen = "Rage + Threat", visible = "all" }
        [effects.Vigour]
        duration = 1
        modifiers = { attribute = "MaxHealth", op = "add", value = "Power + source.Threat" }
        "#,
    );
    let (tables, live) = (rules.tables(), &rules.tables().live);
    let attribute = |name| tables.attributes[id(&rules, name)].node;
    let place = |value| live.nodes.iter().position(|node| node.value == value).unwrap() as u32;
    let (rage, regen) =
        (place(Live::Maximum(id(&rules, "Rage"))), place(Live::Regen(id(&rules, "Rage"))));
    let health = place(Live::Maximum(tables.vital()));
    let chain = ["Strength", "Power", "MaxHealth"].map(attribute);
    let chain = [&chain[..], &[health, attribute("Fury"), rage, regen]].concat();
    for pair in chain.windows(2) {
        assert!(pair[0] < pair[1] && live.nodes[pair[0] as usize].dependents.contains(&pair[1]));
    }
    assert_eq!(live.resource_readers, [attribute("Fury"), regen]);
    assert_eq!(live.tag_readers, [attribute("Fury")]);
    let inputs =
        [attribute("MaxHealth"), rage, regen].map(|n| live.nodes[n as usize].inputs_visible);
    assert_eq!(inputs, [Visibility::Owner, Visibility::All, Visibility::Server]);
}

#[test]
fn an_archetypes_values_come_after_what_they_read() {
    let rules = load(
        r#"archetypes.Hero.values = { MaxHealth = "Power", Strength = "Threat", Health = "Mana", Mana = 5 }"#,
    );
    let hero = &rules.tables().archetypes[id(&rules, "Hero")];
    let attributes = names(&rules, hero.attributes.iter().map(|(id, _)| *id));
    assert_eq!(attributes, ["Threat", "Strength", "MaxHealth", "Armor"]);
    assert_eq!(names(&rules, hero.resources.iter().map(|(id, _)| *id)), ["Mana", "Health"]);
}

#[test]
fn an_ability_is_predicted_unless_its_client_lacks_something_that_it_reads() {
    for (ability, reason) in [
        ("cost = { Mana = 'Armor' }, do = { damage = 'Threat + param.X' }", None),
        ("if = 'target.Armor'", None),
        ("target = 'enemy', if = 'target.Health < target.MaxHealth * target.level'", None),
        ("target = 'enemy', range = 'target.Armor'", Some("`range` reads the target's `Armor`")),
        ("cooldown = 'Threat'", Some("`cooldown` reads `Threat`")),
        ("duration = 9, phases = { to = 'param.X' }", Some("the parameter `X`")),
        ("cost = { Luck = 1 }", Some("costs `Luck`")),
        ("effects = ['Taunt']", Some("effect `Taunt` reads `Threat`")),
        ("predict = false", Some("`predict = false`")),
    ] {
        let rules = load(&format!(
            "resources.Luck = {{ max = 1, visible = 'server' }}
             effects.Taunt.duration = 'source.Threat'
             abilities.Bolt = {{ {ability} }}"
        ));
        match (rules.why_unpredicted(id(&rules, "Bolt")), reason) {
            (Some(found), Some(reason)) => assert!(found.contains(reason), "{found}"),
            (found, reason) => assert_eq!(found, reason, "{ability}"),
        }
    }
}
