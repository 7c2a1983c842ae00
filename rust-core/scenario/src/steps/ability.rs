//! Steps that start and end abilities, and report their hits.

use tribunal_core::{
    AbilityId, Activate, Aim, Choice, Hit, InputId, PayloadId, Point, Request, Stop, Weapon,
};
use tribunal_rules::syntax::Fields;
use tribunal_rules::syntax::keys::Form::{Name, Other};
use tribunal_rules::syntax::keys::{Key, Noun, key};

use super::reader::{Either, verb};
use super::world::PARAMS;
use super::{Actor, Handles, Reader, StepKind, What, ask, impact, request};

const BY: Key = key("by", Name, "Whose ability it is.").naming(&[Noun::Actor]);
const TO: Key = key("to", Name, "The character that it is aimed at.").naming(&[Noun::Actor]);
pub(super) const AT: Key = key("at", Other("point"), "The point or direction that it is aimed at.");

pub const STEPS: &[StepKind] = &[
    request(
        &[
            key("activate", Name, "Starts this ability.").naming(&[Noun::Ability, Noun::Input]),
            BY,
            TO,
            AT,
            PARAMS,
        ],
        |reader, step| activate(reader, step, choice(reader, step)),
    ),
    request(
        &[
            key("press", Name, "Starts the first eligible ability of this input.")
                .naming(&[Noun::Input]),
            BY,
            TO,
            AT,
            PARAMS,
        ],
        |reader, step| activate(reader, step, reader.named(step, "press").map(Choice::Input)),
    ),
    request(
        &[
            key("release", Name, "Lets go of this ability or input.")
                .naming(&[Noun::Ability, Noun::Input]),
            BY,
        ],
        |reader, step| stop(reader, step, Stop::Release),
    ),
    request(
        &[
            key("cancel", Name, "Ends this ability as canceled.")
                .naming(&[Noun::Ability, Noun::Input]),
            BY,
        ],
        |reader, step| stop(reader, step, Stop::Cancel),
    ),
    request(
        &[
            key("interrupt", Name, "Ends this ability as interrupted.")
                .naming(&[Noun::Ability, Noun::Input]),
            BY,
        ],
        |reader, step| stop(reader, step, Stop::Interrupt),
    ),
    request(
        &[
            key("fail", Name, "Ends this ability as failed.").naming(&[Noun::Ability, Noun::Input]),
            BY,
        ],
        |reader, step| stop(reader, step, Stop::Fail),
    ),
    request(
        &[
            key("hit", Name, "Reports a hit by this ability's window, or by this payload.")
                .naming(&[Noun::Ability, Noun::Payload]),
            key("by", Name, "Whose ability or payload it is.").naming(&[Noun::Actor]),
            key("to", Name, "Who is hit.").naming(&[Noun::Actor]),
            PARAMS,
            impact::GIVEN,
        ],
        hit,
    ),
];

/// An ability, or failing that an input.
fn choice(reader: &Reader<'_>, step: &Fields) -> Option<Choice> {
    Some(match reader.either::<AbilityId, InputId>(step.get(verb(step))?)? {
        Either::First(ability) => Choice::Ability(ability),
        Either::Second(input) => Choice::Input(input),
    })
}

fn activate(reader: &mut Reader<'_>, step: &Fields, choice: Option<Choice>) -> Option<What> {
    let params = reader.params(step);
    let target = reader.bystander(step, "to");
    let point = step.get("at").map(|field| reader.point(field));
    if let Some(at) = step.get("at").filter(|_| step.get("to").is_some()) {
        at.key().error("an ability is aimed with `to` or with `at`, not both");
    }
    let (by, choice) = reader.character(step, "by").zip(choice)?;
    ask(move |handles| {
        let mut activate = Activate::new(handles.get(by)?, choice).at(aim(handles, target, point)?);
        activate.params = params.clone();
        Some(activate.into())
    })
}

fn aim(handles: &Handles, target: Option<Actor>, point: Option<Point>) -> Option<Aim> {
    let target = handles.optional(target)?;
    Some(target.map(Aim::Entity).or(point.map(Aim::At)).unwrap_or_default())
}

fn stop(reader: &Reader<'_>, step: &Fields, how: Stop) -> Option<What> {
    let (choice, by) = choice(reader, step).zip(reader.character(step, "by"))?;
    ask(move |handles| Some(Request::Stop(handles.get(by)?, choice, how)))
}

fn hit(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let (params, impact) = (reader.params(step), impact::read(reader, step));
    let parties = reader.character(step, "by").zip(reader.character(step, "to"));
    let mut with = reader.either::<AbilityId, PayloadId>(step.get("hit")?)?;
    // A Fireball ability often launches a Fireball payload, and then only the payload takes hits.
    if let (Either::First(ability), Some(rules)) = (with, reader.rules)
        && rules.tables().abilities[ability].windows.is_empty()
        && let Some(payload) = rules.find(rules.name(ability))
    {
        with = Either::Second(payload);
    }
    let (by, to) = parties?;
    ask(move |handles| {
        let weapon = match with {
            Either::First(ability) => Weapon::Ability(handles.get(by)?, ability),
            Either::Second(payload) => Weapon::Launched(handles.get(by)?, payload),
        };
        let mut hit = Hit::new(weapon, handles.get(to)?);
        (hit.params, hit.impact) = (params.clone(), impact.map(Box::new));
        Some(hit.into())
    })
}
