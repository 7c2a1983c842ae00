//! Refusals, both ways.

use tribunal_core::{Detail, Holder, Reason, Refusal, Rules, Time};
use tribunal_ffi_types::*;

use super::{from_id, id, number};
use crate::fault::{Call, Fault};

pub(crate) fn to_host(refusal: Refusal) -> TribunalRefusal {
    let mut flat = TribunalRefusal { reason: refusal.reason.code().into(), ..Default::default() };
    flat.detail = match refusal.detail {
        Detail::Tag(tag, holder) => {
            flat.id = from_id(tag);
            (flat.holder, flat.holder_id) = match holder {
                Holder::Code => (TRIBUNAL_HOLDER_CODE, 0),
                Holder::Death => (TRIBUNAL_HOLDER_DEATH, 0),
                Holder::Effect(effect) => (TRIBUNAL_HOLDER_EFFECT, from_id(effect)),
                Holder::Ability(ability) => (TRIBUNAL_HOLDER_ABILITY, from_id(ability)),
                _ => (0, 0),
            };
            TRIBUNAL_DETAIL_TAG
        }
        Detail::MissingTag(tag) => {
            flat.id = from_id(tag);
            TRIBUNAL_DETAIL_MISSING_TAG
        }
        Detail::Condition => TRIBUNAL_DETAIL_CONDITION,
        Detail::TimeLeft(left) => {
            flat.time_left_us = left.micros();
            TRIBUNAL_DETAIL_TIME_LEFT
        }
        Detail::Short(resource, by) => {
            (flat.id, flat.amount) = (from_id(resource), by.to_f64());
            TRIBUNAL_DETAIL_SHORT
        }
        Detail::Param(param) => {
            flat.id = from_id(param);
            TRIBUNAL_DETAIL_PARAM
        }
        Detail::Distance(distance, range) => {
            (flat.amount, flat.limit) = (distance.to_f64(), range.to_f64());
            TRIBUNAL_DETAIL_DISTANCE
        }
        Detail::Limit(limit) => {
            flat.limit = limit.into();
            TRIBUNAL_DETAIL_LIMIT
        }
        Detail::ForInteractor => TRIBUNAL_DETAIL_FOR_INTERACTOR,
        _ => TRIBUNAL_DETAIL_NONE,
    };
    flat
}

pub(crate) fn from_host(rules: &Rules, flat: &TribunalRefusal) -> Call<Refusal> {
    let reason = u8::try_from(flat.reason).ok().and_then(Reason::from_code);
    let reason = reason.ok_or(Fault::Unsupported("refusal.reason", flat.reason))?;
    let amount = || number(flat.amount, "refusal.amount");
    Ok(reason.with(match flat.detail {
        TRIBUNAL_DETAIL_NONE => Detail::None,
        TRIBUNAL_DETAIL_TAG => Detail::Tag(id(rules, flat.id)?, holder(rules, flat)?),
        TRIBUNAL_DETAIL_MISSING_TAG => Detail::MissingTag(id(rules, flat.id)?),
        TRIBUNAL_DETAIL_CONDITION => Detail::Condition,
        TRIBUNAL_DETAIL_TIME_LEFT => Detail::TimeLeft(Time::from_micros(flat.time_left_us)),
        TRIBUNAL_DETAIL_SHORT => Detail::Short(id(rules, flat.id)?, amount()?),
        TRIBUNAL_DETAIL_PARAM => Detail::Param(id(rules, flat.id)?),
        TRIBUNAL_DETAIL_DISTANCE => {
            Detail::Distance(amount()?, number(flat.limit, "refusal.limit")?)
        }
        TRIBUNAL_DETAIL_LIMIT => Detail::Limit(flat.limit as u32),
        TRIBUNAL_DETAIL_FOR_INTERACTOR => Detail::ForInteractor,
        unknown => return Err(Fault::Unsupported("refusal.detail", unknown)),
    }))
}

fn holder(rules: &Rules, flat: &TribunalRefusal) -> Call<Holder> {
    Ok(match flat.holder {
        TRIBUNAL_HOLDER_CODE => Holder::Code,
        TRIBUNAL_HOLDER_DEATH => Holder::Death,
        TRIBUNAL_HOLDER_EFFECT => Holder::Effect(id(rules, flat.holder_id)?),
        TRIBUNAL_HOLDER_ABILITY => Holder::Ability(id(rules, flat.holder_id)?),
        unknown => return Err(Fault::Unsupported("refusal.holder", unknown)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_particular_survives_the_round_trip() {
        let rules = Rules::parse(
            "resources.Health = { max = 1, vital = true }
             effects.Burn.on_apply = [{ damage = 'param.Heat' }]
             abilities.Jump.grants = ['Airborne']",
        )
        .unwrap();
        let tag = rules.find("Airborne").unwrap();
        for detail in [
            Detail::None,
            Detail::Tag(tag, Holder::Code),
            Detail::Tag(tag, Holder::Death),
            Detail::Tag(tag, Holder::Effect(rules.find("Burn").unwrap())),
            Detail::Tag(tag, Holder::Ability(rules.find("Jump").unwrap())),
            Detail::MissingTag(tag),
            Detail::Condition,
            Detail::TimeLeft(Time::from_micros(1_500_001)),
            Detail::Short(rules.find("Health").unwrap(), "0.0001".parse().unwrap()),
            Detail::Param(rules.find("Heat").unwrap()),
            Detail::Distance(301.into(), 300.into()),
            Detail::Limit(256),
            Detail::ForInteractor,
        ] {
            let refusal = Reason::Blocked.with(detail);
            assert_eq!(from_host(&rules, &to_host(refusal)).unwrap(), refusal);
        }
    }
}
