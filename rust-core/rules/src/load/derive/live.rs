//! The order in which live values are recomputed.

use std::collections::BTreeSet;

use super::pausing;
use crate::defs::{Audience, EffectDef, Live, LiveGraph, LiveNode, Tables};
use crate::diagnostic::{quote, quote_all};
use crate::formula::{Formula, Party, Read, Var};
use crate::load::catalog::Catalog;
use crate::load::graph;
use crate::{Id, Visibility};

/// Every live value, numbered: the attributes, then the maxima, then the rates of resources, then
/// the tests of effects.
pub struct Values<'a> {
    pub tables: &'a Tables,
    pub all: Vec<Live>,
}

impl<'a> Values<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let attributes = tables.attributes.iter().map(|(id, _)| Live::Attribute(id));
        let maxima = tables.resources.iter().map(|(id, _)| Live::Maximum(id));
        let moving =
            tables.resources.iter().filter(|(_, it)| it.regen.is_some() || it.decay.is_some());
        let tested = tables.effects.iter().filter(|(_, effect)| effect.sustained_by.is_some());
        let all = attributes.chain(maxima).chain(moving.map(|(id, _)| Live::Regen(id)));
        let all = all.chain(tested.map(|(id, _)| Live::While(id)));
        Self { tables, all: all.collect() }
    }

    /// The number of the value that `read` depends on.
    pub fn number(&self, read: Read) -> Option<usize> {
        match read {
            Read::Attribute(id) => Some(id.index()),
            Read::Resource(id) | Read::Max(id) => Some(self.tables.attributes.count() + id.index()),
            _ => None,
        }
    }

    /// What each value's own definition reads, modifiers aside.
    pub fn own_reads(&self) -> Vec<BTreeSet<Read>> {
        let (attributes, resources) = (&self.tables.attributes, &self.tables.resources);
        let formulas = |value: &Live| match *value {
            Live::Attribute(id) => {
                let attribute = &attributes[id];
                [&attribute.derived, &attribute.min, &attribute.max].into_iter().flatten().collect()
            }
            Live::Maximum(id) => vec![&resources[id].max],
            Live::Regen(id) => resources[id].regen.iter().chain(&resources[id].decay).collect(),
            Live::While(id) => self.tables.effects[id].sustained_by.iter().collect(),
        };
        let reads = |value| formulas(value).into_iter().flat_map(bearer_reads).collect();
        self.all.iter().map(reads).collect()
    }

    pub fn edges(&self, reads: &[BTreeSet<Read>]) -> Vec<Vec<usize>> {
        reads.iter().map(|reads| reads.iter().filter_map(|r| self.number(*r)).collect()).collect()
    }

    pub fn name(&self, number: usize) -> &'a str {
        match self.all[number] {
            Live::Attribute(id) => self.tables.attributes.name(id),
            Live::Maximum(id) | Live::Regen(id) => self.tables.resources.name(id),
            Live::While(id) => self.tables.effects.name(id),
        }
    }
}

pub fn bearer_reads(formula: &Formula) -> impl Iterator<Item = Read> + use<> {
    formula.reads().into_iter().filter(|(party, _)| *party == Party::Target).map(|(_, read)| read)
}

/// The numbers of the values that read `shield()`.
pub fn shield_readers(reads: &[BTreeSet<Read>]) -> impl Iterator<Item = usize> {
    (0..reads.len()).filter(|number| reads[*number].contains(&Read::Shield))
}

/// Who is told what `read` reads.
pub fn visibility(tables: &Tables, read: Read) -> Visibility {
    match read {
        Read::Attribute(id) => tables.attributes[id].visible,
        Read::Resource(id) | Read::Max(id) => tables.resources[id].visible,
        Read::Stacks(id, _) | Read::TimeLeft(id, _)
            if tables.effects[id].visible == Audience::All =>
        {
            Visibility::All
        }
        Read::Stacks(..) | Read::TimeLeft(..) => Visibility::Owner,
        Read::Level | Read::Has(_) | Read::HasExact(_) | Read::Shield => Visibility::All,
    }
}

/// The name of what `read` reads, unless everyone is told it.
pub fn hidden_name(tables: &Tables, read: Read) -> Option<&str> {
    match read {
        Read::Attribute(id) => Some(tables.attributes.name(id)),
        Read::Resource(id) | Read::Max(id) => Some(tables.resources.name(id)),
        Read::Stacks(id, _) | Read::TimeLeft(id, _) => Some(tables.effects.name(id)),
        _ => None,
    }
}

/// Fills in [`Tables::live`] and gives the [`Values`]' numbers in its order, unless there is a cycle.
pub fn derive(tables: &mut Tables, catalog: &Catalog) -> Option<Vec<usize>> {
    let values = Values::new(tables);
    let mut reads = values.own_reads();
    for modifier in tables.effects.iter().flat_map(|(_, effect)| &effect.modifiers) {
        reads[modifier.attribute.index()].extend(bearer_reads(&modifier.value));
    }
    let mut edges = values.edges(&reads);
    for (number, value) in values.all.iter().enumerate() {
        match *value {
            Live::While(id) => {
                let modified = tables.effects[id].modifiers.iter().map(|it| it.attribute.index());
                modified.collect::<BTreeSet<_>>().into_iter().for_each(|it| edges[it].push(number));
                // A paused shield does not count.
                if tables.effects[id].absorb.is_some() {
                    shield_readers(&reads).for_each(|it| edges[it].push(number));
                }
            }
            // Whether it decays just now rests on what has been lost and gained.
            Live::Regen(id) if tables.resources[id].decay.is_some() => {
                reads[number].insert(Read::Resource(id));
            }
            _ => {}
        }
    }
    pausing::check(&values, (&reads, &edges), catalog);
    let sorted = graph::sort(&edges);
    if !sorted.cycles.is_empty() {
        report_cycles(&values, catalog, &sorted.cycles);
        return None;
    }

    let mut live = LiveGraph::default();
    let mut places = vec![0; edges.len()];
    for (place, &number) in (0..).zip(&sorted.order) {
        places[number] = place;
        for input in &edges[number] {
            live.nodes[places[*input] as usize].dependents.push(place);
        }
        let reads = &reads[number];
        let reads_resource = reads.iter().any(|read| matches!(read, Read::Resource(_)));
        if reads_resource {
            live.resource_readers.push(place);
        }
        let mut inputs = edges[number].iter().map(|input| &live.nodes[places[*input] as usize]);
        let follows_resource = reads_resource || inputs.any(|input| input.follows_resource);
        if reads.iter().any(|read| matches!(read, Read::Has(_) | Read::HasExact(_))) {
            live.tag_readers.push(place);
        }
        let least_visible = reads.iter().map(|read| visibility(tables, *read)).min();
        let least_visible = match values.all[number] {
            Live::While(id) if !is_of_bearer_alone(&tables.effects[id]) => Some(Visibility::Server),
            _ => least_visible,
        };
        live.nodes.push(LiveNode {
            value: values.all[number],
            dependents: Vec::new(),
            inputs_visible: least_visible.unwrap_or(Visibility::All),
            follows_resource,
        });
    }
    for (node, place) in live.nodes.iter().zip(0..) {
        match node.value {
            Live::While(id) => tables.effects[id].node = Some(place),
            Live::Regen(_) => live.rates.push(place),
            _ => {}
        }
    }
    let shielding = tables.effects.iter().filter(|(_, def)| def.absorb.is_some());
    let shielding: Vec<_> = shielding.map(|(id, _)| id).collect();
    for (reads, place) in reads.iter().zip(&places) {
        for read in reads {
            if let Read::Stacks(id, _) = *read {
                tables.effects[id].nodes.push(*place);
            }
        }
        if reads.contains(&Read::Shield) {
            shielding.iter().for_each(|id| tables.effects[*id].nodes.push(*place));
        }
    }
    for (id, _) in &catalog.effects {
        let effect = &mut tables.effects[*id];
        effect.nodes.extend(effect.modifiers.iter().map(|it| places[it.attribute.index()]));
        effect.nodes.extend(effect.node);
        effect.follows_teams = (effect.modifiers.iter().map(|it| &it.value))
            .chain(&effect.sustained_by)
            .any(|formula| formula.uses(Var::Allied));
        live.follows_teams |= effect.follows_teams;
    }
    let all_reads = reads.into_iter().flatten().chain(reads_of_tests(tables));
    let resource = |read| if let Read::Resource(id) = read { Some(id) } else { None };
    live.watched = Vec::from_iter(all_reads.filter_map(resource).collect::<BTreeSet<_>>());
    for (id, _) in &catalog.attributes {
        tables.attributes[*id].node = places[id.index()];
    }
    tables.live = live;
    Some(sorted.order)
}

/// Whether an effect's `while` reads nothing that its instance has kept, which no client is told.
fn is_of_bearer_alone(effect: &EffectDef) -> bool {
    let mut is_alone = true;
    let mut visit = |part: &Formula| match *part {
        Formula::Read(party, _) => is_alone &= party == Party::Target,
        Formula::Var(var) => is_alone &= var == Var::Stacks,
        Formula::ByRank(_) => is_alone = false,
        _ => {}
    };
    effect.sustained_by.iter().for_each(|formula| formula.walk(&mut visit));
    is_alone
}

/// What variants are tested on, and commands and abilities for as long as they are under way.
fn reads_of_tests(tables: &Tables) -> Vec<Read> {
    let (mut formulas, mut paid) = (Vec::new(), Vec::new());
    for (_, ability) in tables.abilities.iter() {
        formulas.extend(ability.sustained_by.iter().chain(&ability.cooldown_rate));
        formulas.extend(ability.condition.iter().filter(|_| ability.resume));
    }
    for point in tables.targets.iter().flat_map(|(_, target)| &target.points) {
        formulas.extend(point.variants.iter().flat_map(|variant| &variant.condition));
        for command in &point.commands {
            formulas.extend(command.cost.iter().map(|(_, price)| price).chain(&command.condition));
            paid.extend(command.cost.iter().map(|(id, _)| Read::Resource(*id)));
        }
    }
    formulas.into_iter().flat_map(Formula::reads).map(|(_, read)| read).chain(paid).collect()
}

fn report_cycles(values: &Values, catalog: &Catalog, cycles: &[Vec<usize>]) {
    let mut cycle_of = vec![None; values.all.len()];
    for (cycle, members) in cycles.iter().enumerate() {
        members.iter().for_each(|member| cycle_of[*member] = Some(cycle));
    }
    let mut effects_in = vec![BTreeSet::new(); cycles.len()];
    for (id, effect) in values.tables.effects.iter() {
        for modifier in &effect.modifiers {
            let Some(cycle) = cycle_of[modifier.attribute.index()] else { continue };
            let mut inputs = bearer_reads(&modifier.value).filter_map(|read| values.number(read));
            if inputs.any(|input| cycle_of[input] == Some(cycle)) {
                effects_in[cycle].insert(id);
            }
        }
    }
    for (members, effects) in cycles.iter().zip(effects_in) {
        let mut problem = match members[..] {
            [only] => format!("a cycle: {} depends on itself", quote(values.name(only))),
            _ => {
                let names = quote_all(members.iter().map(|member| values.name(*member)));
                format!("a cycle: {names} depend on each other")
            }
        };
        if let Some(first) = effects.first() {
            let names = quote_all(effects.iter().map(|id| values.tables.effects.name(*id)));
            problem += &format!(", through the modifiers of {names}");
            let help = "use `multiply`, or read `source.`, which is taken once when applied";
            catalog.effects[first.index()].1.blame(&["modifiers"]).error_with(problem, help);
            continue;
        }
        let test = members
            .iter()
            .map(|member| values.all[*member])
            .find(|it| matches!(it, Live::While(_)));
        let place = match test.unwrap_or(values.all[members[0]]) {
            Live::While(id) => catalog.effects[id.index()].1.blame(&["while"]),
            Live::Attribute(id) => {
                catalog.attributes[id.index()].1.blame(&["derived", "max", "min"])
            }
            Live::Maximum(id) | Live::Regen(id) => catalog.resources[id.index()].1.blame(&["max"]),
        };
        place.error(problem);
    }
}
