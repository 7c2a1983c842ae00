//! A host's flat request, understood as the core's. The methods of [`Reader`] that read one value
//! are the slots that the tables of requests and actions name.

use std::convert::identity;

use smallvec::SmallVec;
use tribunal_core::*;
use tribunal_ffi_types::*;

use super::{Named, handle, id, interaction, number, only_flags, optional_handle, point};
use crate::fault::{Call, Fault};
use crate::pointer;

/// A request's `values`, copied. The usual few need no allocation.
pub(crate) type Values = SmallVec<[TribunalValue; 8]>;

/// What `tribunal_check` can answer.
pub(crate) enum Question {
    Activate(Activate),
    Spend(Entity, SmallList<(ResourceId, Num)>),
    Interact(Entity, Interact),
}

const KNOWN_FLAGS: TribunalRequestFlags = TRIBUNAL_HAS_AMOUNT
    | TRIBUNAL_HAS_STACKS
    | TRIBUNAL_HAS_HIT_ID
    | TRIBUNAL_ONLY_FROM_SOURCE
    | TRIBUNAL_HAS_POINT
    | TRIBUNAL_HAS_SUMMONER
    | TRIBUNAL_HAS_IMPACT;

pub(crate) struct Reader<'a> {
    rules: &'a Rules,
    flat: &'a TribunalRequest,
    values: &'a [TribunalValue],
    bytes: &'a [u8],
}

/// An enum whose variants are kinds of request.
trait Numbered: Sized {
    /// Hands `then` the variant to which the table gives the request's kind, if there is one.
    fn read<T>(reader: &Reader<'_>, then: impl FnOnce(Self) -> T) -> Call<Option<T>>;
}

macro_rules! numbered {
    ($enum:ident: $($name:ident($($field:ident: $type:ty => $slot:ident),*) = $code:literal;)*) => {
        impl Numbered for $enum {
            #[inline(always)]
            fn read<T>(reader: &Reader<'_>, then: impl FnOnce(Self) -> T) -> Call<Option<T>> {
                Ok(Some(match reader.flat.kind {
                    $($code => then(Self::$name($(reader.$slot()?),*)),)*
                    _ => return Ok(None),
                }))
            }
        }
    };
}

request_table!(numbered => numbered);
action_table!(numbered => numbered);
target_change_table!(numbered => numbered);

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn new(
        rules: &'a Rules,
        flat: &'a TribunalRequest,
        values: &'a [TribunalValue],
        bytes: &'a [u8],
    ) -> Call<Self> {
        only_flags(flat.flags, KNOWN_FLAGS, "request.flags")?;
        only_flags(flat.reserved, 0, "request.reserved")?;
        only_flags(flat.aim.reserved, 0, "request.aim.reserved")?;
        match values.iter().find(|value| !takes_value(flat.kind, value.kind)) {
            Some(stray) => Err(Fault::Unsupported("request.values.kind", stray.kind)),
            None => Ok(Self { rules, flat, values, bytes }),
        }
    }

    /// An action is built in `place`, since it is large and a copy of it stalls the processor. So
    /// nothing may fail once it is read, but its own fault still comes before the entity's.
    #[inline(always)]
    pub(crate) fn request<'p>(&self, place: &'p mut Option<Request>) -> Call<&'p Request> {
        if !is_action(self.flat.kind) {
            return Ok(place.insert(self.other_request()?));
        }
        let target = self.entity().or_else(|fault| self.action(drop).and(Err(fault)))?;
        let request = self.action(
            #[inline(always)]
            move |action| Option::insert(place, Act::new(action, target).into()),
        )?;
        if let Request::Act(act) = request {
            self.fill_in(act)?;
        }
        Ok(request)
    }

    pub(crate) fn question(&self) -> Call<Question> {
        match self.flat.kind {
            TRIBUNAL_REQUEST_ACTIVATE => self.activate().map(Question::Activate),
            TRIBUNAL_REQUEST_SPEND => Ok(Question::Spend(self.entity()?, self.cost()?)),
            TRIBUNAL_REQUEST_INTERACT => Ok(Question::Interact(self.entity()?, self.press()?)),
            _ => Err(self.unsupported_kind()),
        }
    }

    pub(crate) fn intent(&self) -> Call<(Entity, Intent)> {
        if !self.values.is_empty() {
            return Err(Fault::Unsupported("request.value_count", self.flat.value_count));
        }
        let intent = match self.flat.kind {
            TRIBUNAL_REQUEST_ACTIVATE => Intent::Activate(self.choice()?, self.aim()?),
            TRIBUNAL_REQUEST_RELEASE => Intent::Release(self.choice()?),
            TRIBUNAL_REQUEST_CANCEL => Intent::Cancel(self.choice()?),
            TRIBUNAL_REQUEST_RESPAWN => Intent::Respawn,
            TRIBUNAL_REQUEST_INTERACT => Intent::Interact(self.press()?),
            TRIBUNAL_REQUEST_RELEASE_INTERACTION => Intent::ReleaseInteraction,
            TRIBUNAL_REQUEST_CANCEL_INTERACTION => Intent::CancelInteraction,
            TRIBUNAL_REQUEST_CLAIM => Intent::Claim(self.claim()?),
            _ => return Err(self.unsupported_kind()),
        };
        Ok((self.entity()?, intent))
    }

    #[inline(never)]
    fn other_request(&self) -> Call<Request> {
        let stop_interaction = |how| Ok(Request::StopInteraction(self.entity()?, how));
        match self.flat.kind {
            TRIBUNAL_REQUEST_RELEASE => self.stop(Stop::Release),
            TRIBUNAL_REQUEST_CANCEL => self.stop(Stop::Cancel),
            TRIBUNAL_REQUEST_INTERRUPT => self.stop(Stop::Interrupt),
            TRIBUNAL_REQUEST_FAIL => self.stop(Stop::Fail),
            TRIBUNAL_REQUEST_HIT => self.hit(self.weapon()?),
            TRIBUNAL_REQUEST_HIT_LAUNCHED => self.hit(Weapon::Launched(self.source()?, self.id()?)),
            TRIBUNAL_REQUEST_RELEASE_INTERACTION => stop_interaction(Stop::Release),
            TRIBUNAL_REQUEST_CANCEL_INTERACTION => stop_interaction(Stop::Cancel),
            TRIBUNAL_REQUEST_FAIL_INTERACTION => stop_interaction(Stop::Fail),
            _ => match TargetChange::read(self, identity)? {
                Some(change) => Ok(Request::ChangeTarget(self.handle()?, change)),
                None => Request::read(self, identity)?.ok_or(self.unsupported_kind()),
            },
        }
    }

    #[inline(always)]
    fn fill_in(&self, act: &mut Act) -> Call<()> {
        (act.source, act.causer) = (self.optional_source()?, self.flat.host);
        act.activation = optional_handle(self.flat.handle, "request.handle")?;
        act.hit_id = self.optional(self.flat.hit_id, TRIBUNAL_HAS_HIT_ID);
        if !self.values.is_empty() {
            act.params = self.params()?;
        }
        if let Some(impact) = self.impact()? {
            act.impact = Some(impact);
        }
        Ok(())
    }

    #[inline(always)]
    fn action<T>(&self, then: impl FnOnce(Action) -> T) -> Call<T> {
        match self.flat.kind {
            TRIBUNAL_REQUEST_APPLY => Ok(match self.modifiers()? {
                modifiers if modifiers.is_empty() => then(Action::Apply(self.id()?)),
                modifiers => then(Action::ApplyWith(self.id()?, modifiers)),
            }),
            _ => Action::read(self, then)?.ok_or(self.unsupported_kind()),
        }
    }

    fn removal(&self) -> Call<Removal> {
        let mut removal = Removal::new(self.id()?);
        removal.stacks = self.optional(self.flat.stacks, TRIBUNAL_HAS_STACKS);
        removal.from_source = self.flat.flags & TRIBUNAL_ONLY_FROM_SOURCE != 0;
        Ok(removal)
    }

    fn place(&self) -> Call<Place> {
        let mut place = Place::new(self.id()?);
        place.host = self.flat.host;
        Ok(place)
    }

    fn collect(&self) -> Call<Collect> {
        let mut collect = Collect::new(self.handle()?, self.entity()?);
        collect.params = self.params()?;
        Ok(collect)
    }

    fn place_target(&self) -> Call<PlaceTarget> {
        let at = self.point()?;
        let mut place = PlaceTarget::new(self.id()?, at);
        place.bearer = self.optional_entity()?;
        (place.host, place.save_id) = (self.flat.host, self.text()?);
        Ok(place)
    }

    fn press(&self) -> Call<Interact> {
        interaction::press(self.rules, self.flat)
    }

    fn part(&self) -> Call<TargetPart> {
        let point = self.optional_target_point()?;
        let part = TargetPart::new(point, optional_id(self.rules, self.flat.command)?);
        part.ok_or(Fault::UnknownId("point", 0))
    }

    fn spawn(&self) -> Call<Spawn> {
        let mut spawn = Spawn::new(self.id()?);
        spawn.level = self.optional_amount()?.unwrap_or(spawn.level);
        spawn.team = self.flat.team;
        spawn.at = self.point()?;
        spawn.owner = self.flat.owner;
        spawn.summoner = self.summoner()?;
        spawn.avatar = self.flat.host;
        spawn.attributes = self.pairs(TRIBUNAL_KIND_ATTRIBUTE)?;
        spawn.resources = self.pairs(TRIBUNAL_KIND_RESOURCE)?;
        Ok(spawn)
    }

    fn activate(&self) -> Call<Activate> {
        let mut activate = Activate::new(self.entity()?, self.choice()?).at(self.aim()?);
        activate.params = self.params()?;
        Ok(activate)
    }

    fn stop(&self, how: Stop) -> Call<Request> {
        Ok(match optional_handle(self.flat.handle, "request.handle")? {
            Some(activation) => Request::StopActivation(activation, how),
            None => Request::Stop(self.entity()?, self.choice()?, how),
        })
    }

    fn weapon(&self) -> Call<Weapon> {
        let Some(with) = Handle::from_bits(self.flat.handle) else {
            return Ok(Weapon::Ability(self.source()?, self.id()?));
        };
        let weapon = with.cast().map(Weapon::Activation).or(with.cast().map(Weapon::Payload));
        weapon.ok_or(Fault::WrongHandleType("request.handle", "an activation or a payload"))
    }

    fn hit(&self, with: Weapon) -> Call<Request> {
        let mut hit = Hit::new(with, self.entity()?);
        hit.causer = self.flat.host;
        hit.params = self.params()?;
        hit.impact = self.impact()?;
        Ok(hit.into())
    }

    #[inline]
    fn impact(&self) -> Call<Option<Box<Impact>>> {
        (self.flat.flags & TRIBUNAL_HAS_IMPACT != 0).then(|| impact(self.bytes)).transpose()
    }

    fn claim(&self) -> Call<Claim> {
        let flat: TribunalClaim = pointer::read_from(self.bytes, "request.bytes")?;
        only_flags(flat.flags, TRIBUNAL_CLAIM_OBSTRUCTED, "claim.flags")?;
        only_flags(flat.reserved, 0, "claim.reserved")?;
        let (origin, impact) =
            (point(flat.origin, "claim.origin")?, point(flat.impact, "claim.impact")?);
        let mut claim = Claim::new(self.id()?, self.handle()?, origin, impact);
        (claim.normal, claim.window) = (point(flat.normal, "claim.normal")?, flat.window);
        (claim.is_obstructed, claim.waited) = (flat.flags != 0, self.time_us()?);
        Ok(claim)
    }

    fn height(&self) -> Call<Num> {
        Ok(self.point()?.z)
    }

    fn visit(&self) -> Call<Visit> {
        let mut visit = Visit::new(self.entity()?, self.id()?);
        visit.source = self.optional_source()?;
        visit.area = self.flat.host;
        Ok(visit)
    }

    fn choice(&self) -> Call<Choice> {
        if self.flat.id == 0 && self.flat.input != 0 {
            id(self.rules, self.flat.input).map(Choice::Input)
        } else {
            self.id().map(Choice::Ability)
        }
    }

    fn aim(&self) -> Call<Aim> {
        let aim = &self.flat.aim;
        match aim.kind {
            TRIBUNAL_AIM_NONE => Ok(Aim::None),
            TRIBUNAL_AIM_ENTITY => handle(aim.entity, "request.aim.entity").map(Aim::Entity),
            TRIBUNAL_AIM_POINT => point(aim.point, "request.aim.point").map(Aim::At),
            unknown => Err(Fault::Unsupported("request.aim.kind", unknown)),
        }
    }

    #[inline]
    fn entity(&self) -> Call<Entity> {
        handle(self.flat.entity, "request.entity")
    }

    fn optional_entity(&self) -> Call<Option<Entity>> {
        optional_handle(self.flat.entity, "request.entity")
    }

    fn source(&self) -> Call<Entity> {
        handle(self.flat.source, "request.source")
    }

    #[inline]
    fn optional_source(&self) -> Call<Option<Entity>> {
        optional_handle(self.flat.source, "request.source")
    }

    fn summoner(&self) -> Call<Option<Entity>> {
        let is_given = self.flat.flags & TRIBUNAL_HAS_SUMMONER != 0;
        is_given.then(|| self.source()).transpose()
    }

    fn entities(&self) -> Call<Vec<Entity>> {
        interaction::handles(self.bytes, "request.bytes")
    }

    fn handle<T: Named>(&self) -> Call<T> {
        handle(self.flat.handle, "request.handle")
    }

    #[inline(always)]
    fn id<I: Id>(&self) -> Call<I> {
        id(self.rules, self.flat.id)
    }

    #[inline(always)]
    fn optional_id<I: Id>(&self) -> Call<Option<I>> {
        optional_id(self.rules, self.flat.id)
    }

    fn tag(&self) -> Call<TagId> {
        self.id()
    }

    fn target_point(&self) -> Call<PointId> {
        id(self.rules, self.flat.target_point)
    }

    fn optional_target_point(&self) -> Call<Option<PointId>> {
        optional_id(self.rules, self.flat.target_point)
    }

    fn point(&self) -> Call<Point> {
        point(self.flat.point, "request.point")
    }

    fn team(&self) -> Call<u32> {
        Ok(self.flat.team)
    }

    fn host(&self) -> Call<HostId> {
        Ok(self.flat.host)
    }

    fn time_us(&self) -> Call<Time> {
        Ok(Time::from_micros(self.flat.time_us))
    }

    fn text(&self) -> Call<String> {
        str::from_utf8(self.bytes).map(str::to_owned).map_err(|_| Fault::BadUtf8("request.bytes"))
    }

    fn op(&self) -> Call<BaseOp> {
        match self.flat.op {
            TRIBUNAL_OP_ADD => Ok(BaseOp::Add),
            TRIBUNAL_OP_MULTIPLY => Ok(BaseOp::Multiply),
            TRIBUNAL_OP_OVERRIDE => Ok(BaseOp::Override),
            other => Err(Fault::Unsupported("request.op", other)),
        }
    }

    #[inline(always)]
    fn amount(&self) -> Call<Num> {
        number(self.flat.amount, "request.amount")
    }

    fn optional_amount(&self) -> Call<Option<Num>> {
        self.optional(self.flat.amount, TRIBUNAL_HAS_AMOUNT).map(|_| self.amount()).transpose()
    }

    #[inline]
    fn optional<T: Default + PartialEq>(&self, field: T, has: TribunalRequestFlags) -> Option<T> {
        (field != T::default() || self.flat.flags & has != 0).then_some(field)
    }

    fn cost(&self) -> Call<SmallList<(ResourceId, Num)>> {
        self.pairs(TRIBUNAL_KIND_RESOURCE)
    }

    fn parts(&self) -> Call<SmallList<(DamageTypeId, Num)>> {
        self.pairs(TRIBUNAL_KIND_DAMAGE_TYPE)
    }

    fn world_values(&self) -> Call<SmallList<(WorldValueId, Num)>> {
        self.pairs(TRIBUNAL_KIND_WORLD_VALUE)
    }

    fn params(&self) -> Call<Params> {
        self.pairs(TRIBUNAL_KIND_PARAM)
    }

    fn modifiers(&self) -> Call<Vec<Modifier>> {
        let modifier = |value: &TribunalValue| {
            let (attribute, amount) = self.pair(value)?;
            Ok(Modifier::new(attribute, modifier_op(value.op)?, amount))
        };
        self.values_of(TRIBUNAL_KIND_ATTRIBUTE).map(modifier).collect()
    }

    fn pairs<I: Id, C: FromIterator<(I, Num)>>(&self, kind: TribunalKind) -> Call<C> {
        self.values_of(kind).map(|value| self.pair(value)).collect()
    }

    fn pair<I: Id>(&self, value: &TribunalValue) -> Call<(I, Num)> {
        Ok((id(self.rules, value.id)?, number(value.value, "request.values.value")?))
    }

    fn values_of(&self, kind: TribunalKind) -> impl Iterator<Item = &'a TribunalValue> {
        self.values.iter().filter(move |value| value.kind == kind)
    }

    fn unsupported_kind(&self) -> Fault {
        Fault::Unsupported("request.kind", self.flat.kind)
    }
}

#[inline]
fn is_action(request: TribunalRequestKind) -> bool {
    (100..200).contains(&request)
}

/// A value that a request would ignore is a mistake, and is never dropped in silence.
fn takes_value(request: TribunalRequestKind, value: TribunalKind) -> bool {
    match request {
        TRIBUNAL_REQUEST_SPAWN => matches!(value, TRIBUNAL_KIND_ATTRIBUTE | TRIBUNAL_KIND_RESOURCE),
        TRIBUNAL_REQUEST_SPEND => matches!(value, TRIBUNAL_KIND_PARAM | TRIBUNAL_KIND_RESOURCE),
        TRIBUNAL_REQUEST_DAMAGE_PARTS => {
            matches!(value, TRIBUNAL_KIND_PARAM | TRIBUNAL_KIND_DAMAGE_TYPE)
        }
        TRIBUNAL_REQUEST_SET_WORLD => value == TRIBUNAL_KIND_WORLD_VALUE,
        TRIBUNAL_REQUEST_APPLY => matches!(value, TRIBUNAL_KIND_PARAM | TRIBUNAL_KIND_ATTRIBUTE),
        TRIBUNAL_REQUEST_ACTIVATE
        | TRIBUNAL_REQUEST_HIT
        | TRIBUNAL_REQUEST_HIT_LAUNCHED
        | TRIBUNAL_REQUEST_COLLECT => value == TRIBUNAL_KIND_PARAM,
        _ => is_action(request) && value == TRIBUNAL_KIND_PARAM,
    }
}

#[inline]
fn optional_id<I: Id>(rules: &Rules, flat: TribunalId) -> Call<Option<I>> {
    (flat != 0).then(|| id(rules, flat)).transpose()
}

#[cold]
fn impact(bytes: &[u8]) -> Call<Box<Impact>> {
    let flat: TribunalImpact = pointer::read_from(bytes, "request.bytes")?;
    only_flags(flat.flags, TRIBUNAL_HAS_POINT, "impact.flags")?;
    let location =
        (flat.flags != 0).then(|| point(flat.location, "impact.location")).transpose()?;
    let impact = location.map(Impact::at).unwrap_or_default();
    let impact = impact.with_normal(point(flat.normal, "impact.normal")?);
    Ok(Box::new(impact.with_magnitude(number(flat.magnitude, "impact.magnitude")?)))
}

fn modifier_op(op: TribunalOp) -> Call<ModifierOp> {
    match op {
        TRIBUNAL_OP_ADD => Ok(ModifierOp::Add),
        TRIBUNAL_OP_MULTIPLY => Ok(ModifierOp::Multiply),
        TRIBUNAL_OP_OVERRIDE => Ok(ModifierOp::Override),
        TRIBUNAL_OP_MULTIPLY_ADDITIVE => Ok(ModifierOp::MultiplyAdditive),
        TRIBUNAL_OP_DIVIDE_ADDITIVE => Ok(ModifierOp::DivideAdditive),
        TRIBUNAL_OP_ADD_FINAL => Ok(ModifierOp::AddFinal),
        unknown => Err(Fault::Unsupported("request.values.op", unknown)),
    }
}
