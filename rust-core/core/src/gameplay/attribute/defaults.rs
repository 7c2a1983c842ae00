//! Base values as an archetype gives them.

use smallvec::SmallVec;
use tribunal_rules::defs::{ArchetypeDef, Live, Tables};
use tribunal_rules::formula::{Formula, Party, Read, Scope, Var};
use tribunal_rules::{AttributeId, Id, Num};

use super::{Attribute, Sheet, bounded, share, shared};
use crate::gameplay::settle::{Change, settle};
use crate::sim::context::not_negative;
use crate::sim::notes::Notes;
use crate::sim::pass::{Pass, Query};
use crate::{Done, Entity, EventKind, Outcome};

/// A character with no effects, tags or resources: what an archetype's formulas read.
struct BaseScope<'a> {
    notes: &'a Notes,
    level: Num,
    bases: SmallVec<[Option<Num>; 64]>,
    values: SmallVec<[Num; 64]>,
}

impl Scope for BaseScope<'_> {
    fn read(&self, _: Party, read: Read) -> Num {
        match read {
            Read::Attribute(attribute) => self.values[attribute.index()],
            Read::Level => self.level,
            _ => Num::ZERO,
        }
    }

    fn var(&self, _: Var) -> Num {
        Num::ZERO
    }

    fn divided_by_zero(&self) {
        self.notes.divided_by_zero.set(true);
    }
}

impl<'a> BaseScope<'a> {
    fn new(notes: &'a Notes, level: Num) -> Self {
        Self { notes, level, bases: SmallVec::new(), values: SmallVec::new() }
    }

    /// Takes each base from `given`, or else from the archetype.
    fn fill(
        &mut self,
        rules: &Tables,
        archetype: &ArchetypeDef,
        given: impl Fn(AttributeId) -> Option<Num>,
    ) {
        self.bases.extend(rules.attributes.iter().map(|(id, _)| given(id)));
        self.values.resize(self.bases.len(), Num::ZERO);
        for (attribute, formula) in &archetype.attributes {
            if self.bases[attribute.index()].is_none() {
                if reads_attributes(formula) {
                    self.derive(rules, |_, _| {});
                }
                self.bases[attribute.index()] = Some(formula.eval(self));
            }
        }
    }

    /// Works out every attribute that can be known from the bases so far, and shows it to `visit`.
    fn derive(&mut self, rules: &Tables, mut visit: impl FnMut(AttributeId, Option<Attribute>)) {
        // Values whose inputs are not set yet may divide by zero; nothing reads those.
        let divided = self.notes.divided_by_zero.get();
        for node in &rules.live.nodes {
            let Live::Attribute(attribute) = node.value else { continue };
            let def = &rules.attributes[attribute];
            let eval = |formula: &Formula| formula.eval(self);
            let base = def.derived.as_ref().map(eval).or(self.bases[attribute.index()]);
            let known = base.map(|base| Attribute { base, value: bounded(def, base, eval) });
            self.values[attribute.index()] = known.unwrap_or_default().value;
            visit(attribute, known);
        }
        self.notes.divided_by_zero.set(divided);
    }
}

/// Each attribute of a character to whom nothing has happened.
pub(super) fn unmodified(
    rules: &Tables,
    archetype: &ArchetypeDef,
    level: Num,
) -> Vec<Option<Attribute>> {
    let (notes, mut all) = (Notes::default(), vec![None; rules.attributes.count()]);
    let mut scope = BaseScope::new(&notes, level);
    scope.fill(rules, archetype, |_| None);
    scope.derive(rules, |id, attribute| all[id.index()] = attribute);
    all
}

fn reads_attributes(formula: &Formula) -> bool {
    let mut found = false;
    formula.walk(&mut |part| found |= matches!(part, Formula::Read(_, Read::Attribute(_))));
    found
}

/// Each attribute's base at `level`: what `given` says, or else the archetype.
pub(super) fn bases(
    query: Query<'_>,
    entity: Entity,
    level: Num,
    given: impl Fn(AttributeId) -> Option<Num>,
) -> SmallVec<[Option<Num>; 64]> {
    let mut scope = BaseScope::new(query.notes, level);
    scope.fill(query.rules, &query.rules.archetypes[query.state[entity].archetype], given);
    scope.bases
}

/// The bases that are not what the archetype gives at the character's level.
pub(crate) fn changed_bases(
    query: Query<'_>,
    entity: Entity,
) -> impl Iterator<Item = (AttributeId, Num)> {
    let sheet = &query.state[entity].sheet;
    let usual = bases(query, entity, sheet.level, |_| None);
    let own =
        query.rules.attributes.iter().filter(|(id, def)| def.derived.is_none() && sheet.has(*id));
    own.map(|(id, _)| (id, sheet.base(id)))
        .filter(move |(id, base)| usual[id.index()] != Some(*base))
}

/// Sets the level and every base, for a new life. The caller settles the character.
pub(crate) fn reset(
    p: &mut Pass<'_>,
    entity: Entity,
    level: Num,
    given: impl Fn(&Sheet, AttributeId) -> Option<Num>,
) {
    let bases = bases(p.query(), entity, level, |id| given(&p.state[entity].sheet, id));
    let sheet = &mut p.state[entity].sheet;
    sheet.level = level;
    if sheet.all.is_empty() && sheet.shared.is_none() {
        p.state[entity].sheet = match shared::values_for(p.rules, p.state, entity) {
            Some(values) => Sheet::sharing(level, values),
            None => Sheet::with_places(level, bases.len()),
        };
    }
    share(p.rules, p.state, entity);
    let sheet = &mut p.state[entity].sheet;
    for ((attribute, def), base) in p.rules.attributes.iter().zip(&bases) {
        match *base {
            Some(base) => sheet.set_base(attribute, base),
            None if def.derived.is_some() => sheet.set_base(attribute, sheet.base(attribute)),
            None => sheet.set(attribute, None),
        }
    }
    p.scratch.marks.mark_all(p.rules);
}

/// Moves each base by as much as its archetype's formula moves, so that what was earned stays.
pub(crate) fn set_level(p: &mut Pass<'_>, entity: Entity, new: Num) -> Outcome {
    not_negative(new)?;
    if move_level(p, entity, new) {
        settle(p, entity, Change::VALUES);
    }
    Ok(Done::default())
}

/// Sets the level, and then these bases. The caller settles the character.
pub(crate) fn set_progress(
    p: &mut Pass<'_>,
    entity: Entity,
    level: Num,
    bases: &[(AttributeId, Num)],
) {
    move_level(p, entity, level);
    let sheet = &mut p.state[entity].sheet;
    for (attribute, base) in bases {
        sheet.set_base(*attribute, *base);
    }
    p.scratch.marks.mark_all(p.rules);
}

/// Gives whether the level changed.
fn move_level(p: &mut Pass<'_>, entity: Entity, new: Num) -> bool {
    let old = p.state[entity].sheet.level;
    if old != new {
        let [before, after] = [old, new].map(|level| bases(p.query(), entity, level, |_| None));
        p.state[entity].sheet.level = new;
        share(p.rules, p.state, entity);
        let sheet = &mut p.state[entity].sheet;
        for ((id, _), (before, after)) in p.rules.attributes.iter().zip(before.iter().zip(after)) {
            if let (Some(kept), Some(before), Some(after)) = (sheet.get(id), *before, after) {
                sheet.set_base(id, kept.base - before + after);
            }
        }
        p.emit(entity, EventKind::LevelChanged { old, new });
        p.scratch.marks.mark_all(p.rules);
    }
    old != new
}
