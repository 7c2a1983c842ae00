//! Works the server as an editor does, over a pair of pipes.

mod client;
mod completion;
mod diagnostics;
mod navigation;
mod protocol;
mod rename;

const SHEET: &str = r#"format = 2
tags = ["Zone.Water"]
imports = { Stats = "data/stats.csv", Tags = "data/tags.ini" }

[constants]
Base = 10
Bolt.Damage = "Base * 2"

[attributes]
Might = { default = 5 }
Reach = { derived = "table('Stats/Knight', 'Reach') + Might" }

[resources]
Health = { max = 100, vital = true }
Mana = { max = 50 }

[damage.Fire]
formula = "amount - target.Might"

[archetypes.Hero]
kind = "player"
values = { Health = "max", Mana = "max", Might = 7 }
abilities = ["Bolt", "Fireball"]
"#;

const SKILLS: &str = r#"# Burn is what Bolt leaves behind.
[effects.Burn]
duration = "3s"
grants = ["State.Burning.Hot"]
meta.description = "Burn, for {Might * 2}. Might counts. {{Might}}"

[abilities.Bolt]
target = "enemy"
cost = { Mana = 12 }
cooldown = "2s"
blocked_by = ["State.Burning", "State.Stunned"]
do = [{ damage = "Bolt.Damage + stacks(target, \"Burn\") * Might", type = "Fire" }, { apply = "Burn" }]

[abilities.Burn]
extends = "Bolt"
cooldown = "9s"

[abilities.Fireball]
do = { launch = "Fireball" }

[[payloads.Fireball.do]]
let = "Might"
value = "source.Might + 1"

[[payloads.Fireball.do]]
damage = "Might"
"#;

const FIGHT: &str = r#"rules = ".."
steps = [
  { spawn = "a", archetype = "Hero" },
  { spawn = "b", archetype = "Hero", team = "Might" },
  { activate = "Bolt", by = "a", to = "b" },
  { expect = "b", values = { Health = 87, Might = 7 }, stacks = { Burn = 1 } },
  { activate = "Fireball", by = "a" },
  { hit = "Fireball", by = "a", to = "b" },
]
"#;

const DUEL: &str = r#"rules = "../game"
matchups = [{ side = "Hero", against = "Twin" }]

[fighters.Hero]
priorities = [{ use = "Bolt", if = "Might > 1" }, "Fireball"]

[fighters.Twin]
archetype = "Hero"
"#;

const GAME: &[(&str, &str)] = &[
    ("game/sheet.toml", SHEET),
    ("game/skills.toml", SKILLS),
    ("game/data/stats.csv", "Name,Speed,Reach\nKnight2,1,2\nKnight,3,250\n"),
    (
        "game/data/tags.ini",
        "[/Script/GameplayTags.GameplayTagsSettings]\n+GameplayTagList=(Tag=\"State.Stunned\")\n",
    ),
    ("game/scenarios/fight.toml", FIGHT),
    ("balance/duel.toml", DUEL),
];
