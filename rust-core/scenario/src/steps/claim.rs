//! Steps that claim hits, and the capsules and walls by which those are judged.

use tribunal_core::{Claim, Request};
use tribunal_rules::syntax::Fields;
use tribunal_rules::syntax::keys::Form::{Name, Other, Time};
use tribunal_rules::syntax::keys::{Noun, key};

use super::{Reader, StepKind, What, ask, request, step};

pub const STEPS: &[StepKind] = &[
    request(
        &[
            key("claim", Name, "Claims a hit of this ability.").naming(&[Noun::Ability]),
            key("by", Name, "Whose ability it is.").naming(&[Noun::Actor]),
            key("to", Name, "Who is hit.").naming(&[Noun::Actor]),
            key("at", Other("point"), "Where it is hit."),
            key("from", Other("point"), "Where it is hit from. [0, 0, 0] unless given."),
            key("normal", Other("point"), "The direction that the surface faces."),
            key("window", Other("whole"), "Which of the ability's windows, from 0."),
            key("waited", Time(&[]), "How long the server has held it. A client cannot say."),
        ],
        claim,
    ),
    request(
        &[
            key("set_capsule", Name, "Reports the size of this character's capsule.")
                .naming(&[Noun::Actor]),
            key("radius", Other("number"), "In centimetres."),
            key("half_height", Other("number"), "From its centre to its top."),
        ],
        |reader, step| {
            let [radius, half] = ["radius", "half_height"].map(|key| reader.amount(step, key));
            let (who, radius, half) = (reader.character(step, "set_capsule")?, radius?, half?);
            ask(move |handles| Some(Request::SetCapsule(handles.get(who)?, radius, half)))
        },
    ),
    step(
        &[
            key("wall", Other("point"), "Builds a box that stops claims, with this corner."),
            key("to", Other("point"), "The opposite corner."),
        ],
        |reader, step| {
            let [corner, opposite] =
                ["wall", "to"].map(|key| Some(reader.point(step.required(key)?)));
            let wall = [corner?, opposite?];
            Some(What::Change(Box::new(move |session, _| session.build_wall(wall))))
        },
    ),
];

fn claim(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let impact = step.required("at").map(|field| reader.point(field));
    let [origin, normal] =
        ["from", "normal"].map(|key| step.get(key).map(|it| reader.point(it)).unwrap_or_default());
    let window = step.get("window").map_or(0, |field| reader.whole(field));
    let waited = step.get("waited").map(|field| reader.time(field)).unwrap_or_default();
    let (by, to) = (reader.character(step, "by"), reader.character(step, "to"));
    let (ability, by, to, impact) = (reader.named(step, "claim")?, by?, to?, impact?);
    ask(move |handles| {
        let mut claim = Claim::new(ability, handles.get(to)?, origin, impact);
        (claim.normal, claim.waited) = (normal, waited);
        claim.window = window.try_into().unwrap_or(u32::MAX);
        Some(Request::Claim(handles.get(by)?, claim))
    })
}
