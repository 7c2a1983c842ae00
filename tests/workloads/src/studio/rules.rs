//! Rules of a studio's size, and small ones of the same shape.

use tribunal_core::Rules;

use super::Dice;

const TAGS: usize = 40;
const GRANTED: usize = 40;
const WORN: usize = 60;

/// How much the rules define. A hero has 40 abilities and wears 60 effects under either.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    attributes: usize,
    abilities: usize,
    effects: usize,
}

impl Size {
    /// No more than a hero uses.
    pub const SMALL: Self = Self { attributes: 20, abilities: GRANTED, effects: WORN };
    /// A studio's.
    pub const LARGE: Self = Self { attributes: 500, abilities: 5_000, effects: 5_000 };

    /// Three attributes in ten are derived, each effect has two modifiers, and some grant a tag.
    pub fn rules(self) -> Rules {
        let (mut dice, plain) = (Dice(1), self.attributes * 7 / 10);
        let mut text = String::from("[attributes]\n");
        for n in 0..self.attributes {
            text += &if n >= plain {
                let (a, b) = (dice.below(plain), dice.below(plain));
                format!("A{n} = {{ derived = \"A{a} * 0.5 + A{b} + level\" }}\n")
            } else if n % 2 == 1 {
                format!("A{n} = {{ default = {}.{} }}\n", dice.below(300), dice.below(10))
            } else {
                format!("A{n} = {{ default = {} }}\n", dice.below(101))
            };
        }
        text += COMMON;
        for n in 0..self.effects {
            let [first, second] = [(); 2].map(|()| {
                let (attribute, value) = (dice.below(plain), 1 + dice.below(30));
                format!("{{ attribute = \"A{attribute}\", op = \"add\", value = {value} }}")
            });
            text +=
                &format!("[effects.E{n}]\nduration = \"60m\"\nmodifiers = [{first}, {second}]\n");
            if n < TAGS {
                text += &format!("grants = [\"State.G{}.T{n}\"]\n", n % 17);
            }
        }
        for n in 0..self.abilities {
            let (cooldown, attribute) = (1 + n % 8, dice.below(self.attributes));
            text += &format!(
                r#"[abilities.B{n}]
target = "enemy"
cost = {{ Mana = 5 }}
cooldown = "{cooldown}s"
duration = "300ms"
timeline = [{{ at = "200ms", do = [{{ damage = "10 + A{attribute} / 10", type = "Fire" }}] }}]
"#
            );
        }
        let names = |letter, count| (0..count).map(|n| format!("{letter}{n}")).collect::<Vec<_>>();
        let (abilities, effects) = (names('B', GRANTED), names('E', WORN));
        text += &format!("{HERO}abilities = {abilities:?}\neffects = {effects:?}\n");
        Rules::parse(&text).expect("valid rules")
    }
}

const COMMON: &str = r#"[resources]
Health = { max = 100000, vital = true, regen = 5 }
Mana = { max = 5000, regen = 50 }
[damage.Fire]
formula = "amount * 100 / (100 + target.A1)"
[effects.Buff]
duration = "3s"
modifiers = [{ attribute = "A2", op = "add", value = 5 }]
[archetypes.Mob]
values = { Health = "max", Mana = 0 }
"#;

const HERO: &str = r#"[archetypes.Hero]
kind = "player"
values = { Health = "max", Mana = "max" }
respawn = { after = "3s" }
"#;
