//! The actions that act on a command's target.

use super::Station;
use super::outline::{AUTO, PointOutline};
use crate::defs::{TargetPart, TargetVerb};
use crate::diagnostic::quote;
use crate::load::Loader;
use crate::load::formula::Context;
use crate::load::keys::{self, Extent};
use crate::load::syntax::{Field, Fields};
use crate::load::tags::TagUse;

/// Reads every key before giving up on any, so that each can report.
pub fn verb(
    loader: &mut Loader,
    name: &str,
    main: &Field,
    fields: &Fields,
    context: &Context,
) -> Option<TargetVerb> {
    let station = context.station.as_ref();
    if station.is_none() {
        let problem = format!("{} acts on a target of interaction", quote(name));
        main.key().error_with(problem, "it belongs in the actions of a target's command");
    }
    let own = || fields.word("for", &keys::FOR_INTERACTOR);
    Some(match name {
        "raise" => TargetVerb::Raise(loader.tag(main, TagUse::Declared)?),
        "switch" => {
            let (is_name, point) = (main.new_name(), point(loader, fields, station));
            let point = is_name.and(point)?;
            let variant =
                if main.is_word(AUTO) { None } else { Some(point.variant(loader, main)?) };
            TargetVerb::Switch(point.id, variant)
        }
        "start_cooldown" => {
            let duration = fields.required("duration").and_then(|it| loader.span(it, context));
            let (own, part) = (own(), part(loader, main, fields, station));
            TargetVerb::StartCooldown { part: part?, own, duration: duration? }
        }
        _ => {
            let (own, part) = (own(), part(loader, main, fields, station));
            TargetVerb::SetEnabled { part: part?, own, enabled: name == "enable" }
        }
    })
}

/// The point that the action names, or else that of its command.
fn point<'a>(
    loader: &Loader,
    fields: &Fields,
    station: Option<&'a Station>,
) -> Option<&'a PointOutline> {
    match fields.get("point") {
        Some(field) => field.new_name().and(station)?.outline.point(loader, field),
        None => station.and_then(|own| own.outline.points.iter().find(|it| it.id == own.point)),
    }
}

fn part(
    loader: &Loader,
    main: &Field,
    fields: &Fields,
    station: Option<&Station>,
) -> Option<TargetPart> {
    let (extent, point) = (main.word(&keys::EXTENTS), point(loader, fields, station));
    let named = fields.get("command").map(|field| field.new_name().and(Some(field)));
    let (extent, point, station) = (extent?, point?, station?);
    let unused: &[&str] = match extent {
        Extent::Target => &["point", "command"],
        Extent::Point => &["command"],
        Extent::Command => &[],
    };
    for key in unused.iter().filter_map(|key| fields.used(key)) {
        key.error("this names a smaller part than the action is about");
    }
    let own_name = main.with_text(loader.tables.commands.name(station.command));
    let command = match extent {
        Extent::Command => point.command(loader, named.unwrap_or(Some(&own_name))?)?,
        _ => station.command,
    };
    Some(Station { point: point.id, command, ..station.clone() }.part(extent))
}
