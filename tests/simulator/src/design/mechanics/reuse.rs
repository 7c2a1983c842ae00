//! What is written once and used again: constants, entries of `[actions]`, heirs, `meta`, and files.

use tribunal_core::RuleSources;

use super::Place;
use super::formulas::LAST;
use crate::design::text::Table;
use crate::design::{Author, Design, Effect};

impl Author<'_> {
    pub(in crate::design) fn set_meta(&mut self, table: &mut Table) {
        let meta = Table::of("name", "Thing").with("description", "Does {Double + level} a rank.");
        table.set_some("meta", self.sometimes(3).then_some(meta));
    }

    /// `Deed` is for game code, and `Feat` for the rules too.
    pub(in crate::design) fn write_entries(&mut self) {
        self.place = Place::Object;
        let mut entries = Table::of("Deed", &self.actions(0)[..]);
        if self.has_mechanics {
            self.place = Place::Entry;
            // Any effect may perform it, so it applies none.
            let mut feat = self.marked("perform", "target", usize::MAX);
            feat.insert(
                self.chance.below(2),
                Table::of("damage", "param.Force").with("type", "Frost"),
            );
            entries.set("Feat", &feat[..]);
        }
        self.write("actions", &entries);
    }

    pub(in crate::design) fn write_heirs(&mut self) {
        if !self.has_mechanics {
            return;
        }
        self.write("constants", &Table::of("Double", "2 * Unit").with("Unit", self.unit));
        let mut frost = Table::of("extends", "Fire").with("rolls", Table::of("Crit", "0.5"));
        frost.set("formula", "amount * (1 + roll.Crit) * random(0.5, 1) * min(2, world.Tide)");
        frost.set("blocked_by", Table::of("add", &["State.Wet"][..]));
        self.write("damage.Frost", &frost);

        self.place = Place::Object;
        let more = Table::of("add", &self.actions(0)[..]);
        self.write("payloads.Shard", &Table::of("extends", "Bolt").with("do", more));

        let free = &self.design.effects[..self.effect_names.len()];
        let modifying = free.iter().filter(|it| !it.modifiers.is_empty());
        let Some(parent) = self.chance.among(modifying).cloned() else { return };
        let table = Table::of("extends", &parent.name);
        let mut heir = Effect { name: "Heir".to_owned(), ..parent };
        let more = Table::of("add", &[self.modifier(&mut heir, LAST)][..]);
        self.write("effects.Heir", &table.with("modifiers", more));
        self.design.effects.push(heir);
    }
}

impl Design {
    /// Its files. A third of designs keep their tables in one that is included twice over: by its
    /// folder, and by name.
    pub fn sources(&self) -> RuleSources {
        let mut sources = RuleSources::new();
        match self.text.find("\n[").filter(|_| self.text.len().is_multiple_of(3)) {
            Some(end) => {
                let (top, tables) = self.text.split_at(end);
                let include = "include = ['parts', 'parts/tables.toml']";
                sources.add_rules("rules.toml", format!("{include}\n{top}"));
                sources.add_import("parts/", "tables.toml");
                sources.add_import("parts/tables.toml", tables);
            }
            None => sources.add_rules("rules.toml", &self.text),
        }
        sources
    }
}
