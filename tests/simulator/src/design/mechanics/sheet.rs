//! Top-level keys, world values, decay, and damage types' further keys.

use tribunal_core::{Num, Time};

use crate::design::text::Table;
use crate::design::{Author, BIRTHMARK, Formula, MANA, SHIELD};

impl Author<'_> {
    pub(in crate::design) fn set_credit(&mut self, top: &mut Table) {
        let [none, short, usual] = [0, 300, 10_000].map(Time::from_millis);
        self.design.kill_credit = self.key(top, "kill_credit", [none, usual], &[none, short]);
        self.key(top, "procs_trigger", [false, true], &[false, true]);
    }

    pub(in crate::design) fn write_world(&mut self) {
        if self.has_mechanics {
            let world = Table::of("Tide", self.chance.amount(3));
            self.write("world", &world);
        }
    }

    pub(in crate::design) fn set_resource_mechanics(&mut self, table: &mut Table, place: usize) {
        self.set_saved(table);
        if [MANA, SHIELD].contains(&place) && self.sometimes(2) {
            let bonus = Formula::random(self.chance, BIRTHMARK, 1);
            // At least what a bonus of bare numbers can take away, since a negative number does not load.
            let least = Formula::Number(Num::from(12) + self.chance.amount(12));
            table.set("decay", Formula::infix(least, "+", bonus));
            table.set_some("decay_delay", self.chance.one_in(2).then(|| self.chance.span(800)));
        }
        if self.sometimes(3) {
            table.set_list("on_full", &self.marked("on_full", "bearer", 0));
        }
    }

    pub(in crate::design) fn friendly_fire(&mut self) -> &'static str {
        let formulas = ["world.Tide >= 1", "has(target, 'State.Wet')", "random(0, 2) < 1"];
        if self.sometimes(2) { self.chance.pick(&formulas) } else { "true" }
    }
}
