//! A target, as every client is told of it.

use tribunal_rules::Time;

use super::{read_cooldown, read_part, write_cooldown, write_part};
use crate::handle::Typed;
use crate::interaction::bar::Bar;
use crate::interaction::run::{Member, Run};
use crate::interaction::{PlaceTarget, Site, Spot, Targets};
use crate::outbox::Outbox;
use crate::state::State;
use crate::view::codec::{Reader, Writer};
use crate::{EventKind, Target};

/// What a view says of its target.
pub(crate) struct Told(Site);

/// The target in a slot.
pub(crate) fn occupant(targets: &Targets, index: u32) -> Option<Target> {
    targets.sites.at(index).map(|(target, _)| target)
}

/// The order is the rule for what a full view leaves out: the last goes first.
pub(crate) fn write(w: &mut Writer<'_>, state: &State, target: Target) {
    let site = &state.targets.sites[target];
    w.id(site.kind);
    w.point(site.at);
    w.optional_handle(site.bearer);
    for spot in &site.spots {
        w.id(spot.variant);
        w.flags([spot.overridden]);
    }
    w.list(site.restrictions.disabled.iter().copied(), write_part);
    w.list(site.allowed.iter().copied(), Writer::handle);
    w.list(site.spots.iter().filter_map(|spot| Some((spot.point, spot.at?))), |w, (point, at)| {
        w.id(point);
        w.point(at);
    });
    w.list(site.restrictions.cooling(state.now), write_cooldown);
    w.list(&site.runs, write_run);
}

fn write_run(w: &mut Writer<'_>, run: &Run) {
    w.id(run.point);
    w.id(run.variant);
    w.id(run.command);
    w.list(run.entities(), Writer::handle);
    w.list(&run.bars, |w, (owner, bar)| {
        w.optional_handle(*owner);
        bar.write(w);
    });
}

pub(crate) fn read(r: &mut Reader<'_>) -> Option<Told> {
    let place = PlaceTarget::new(r.id()?, r.point()?);
    let def = &r.rules.targets[place.kind];
    let mut site = Site { bearer: r.optional_handle()?, ..Site::new(def, &place) };
    for (point, spot) in def.points.iter().zip(&mut site.spots) {
        spot.variant = point.variant(r.id()?)?.id;
        [spot.overridden] = r.flags()?;
    }
    site.restrictions.disabled = r.list(read_part)?;
    site.allowed = r.list(Reader::handle)?;
    r.list::<(), ()>(|r| {
        let (point, at) = (r.id()?, r.point()?);
        site.spots.iter_mut().find(|spot| spot.point == point).map(|spot| spot.at = Some(at))
    })?;
    site.restrictions.cooldowns = r.list(read_cooldown)?;
    site.runs = r.list(read_run)?;
    Some(Told(site))
}

fn read_run(r: &mut Reader<'_>) -> Option<Run> {
    Some(Run {
        point: r.id()?,
        variant: r.id()?,
        command: r.id()?,
        members: r.list(|r| r.handle().map(Member::told))?,
        bars: r.list(|r| Some((r.optional_handle()?, Bar::read(r)?)))?,
    })
}

/// Sets or empties a target's slot on a replica, and tells what that changes. A `baseline` is no
/// change of variant.
pub(crate) fn replace(
    state: &mut State,
    out: &mut Outbox,
    target: Target,
    told: Option<Told>,
    baseline: bool,
) {
    let (now, before) = (state.now, occupant(&state.targets, target.index()));
    let old = state.targets.sites.mirror(target, told.map(|told| told.0));
    let new = state.targets.sites.get(target);
    let mut tell = |kind| out.emit(now, None, kind);
    if let Some(gone) = before.filter(|other| *other != target || new.is_none()) {
        tell(EventKind::TargetChanged { target: gone, present: false });
    }
    let Some(new) = new else { return };
    let old = old.filter(|_| before == Some(target) && !baseline);
    for (was, is) in old.iter().flat_map(|old| &old.spots).zip(&new.spots) {
        if was.variant != is.variant {
            tell(EventKind::VariantChanged { target, point: is.point, variant: is.variant });
        }
    }
    if old.is_none_or(|old| differs(&old, new, now)) {
        tell(EventKind::TargetChanged { target, present: true });
    }
}

/// Whether more has changed than positions and the time.
fn differs(old: &Site, new: &Site, now: Time) -> bool {
    let shown = |spot: &Spot| (spot.variant, spot.overridden);
    old.spots.iter().map(shown).ne(new.spots.iter().map(shown))
        || old.restrictions.cooling(now).ne(new.restrictions.cooling(now))
        || old.restrictions.disabled != new.restrictions.disabled
        || (&old.allowed, &old.runs) != (&new.allowed, &new.runs)
}
