//! The runner's requests, spelled as a C host would spell them.

use std::fmt::Debug;

use tribunal_core::{
    Act, Action, Aim, BaseOp, Choice, Entity, Handle, Hit, Id, Intent, Interact, Modifier,
    ModifierOp, Num, Params, Point, Request, Spawn, Stop, TargetChange, TargetPart, Visit, Weapon,
};
use tribunal_ffi_types::*;
use tribunal_scenario::{HostError, HostResult};

/// A request, and the values that it will point to.
pub struct Flat {
    fields: TribunalRequest,
    values: Vec<TribunalValue>,
    bytes: Vec<u8>,
}

impl Flat {
    pub fn of(request: &Request) -> HostResult<Self> {
        let mut flat = Self::new();
        flat.spell(request)?;
        Ok(flat)
    }

    pub fn of_intent(entity: Entity, intent: &Intent) -> HostResult<Self> {
        let mut flat = Self::new();
        flat.entity(entity);
        match *intent {
            Intent::Activate(choice, aim) => {
                flat.kind(TRIBUNAL_REQUEST_ACTIVATE).choice(choice)?.aim(aim)?
            }
            Intent::Release(choice) => flat.kind(TRIBUNAL_REQUEST_RELEASE).choice(choice)?,
            Intent::Cancel(choice) => flat.kind(TRIBUNAL_REQUEST_CANCEL).choice(choice)?,
            Intent::Respawn => flat.kind(TRIBUNAL_REQUEST_RESPAWN),
            Intent::Interact(press) => flat.press(press),
            Intent::ReleaseInteraction => flat.kind(TRIBUNAL_REQUEST_RELEASE_INTERACTION),
            Intent::CancelInteraction => flat.kind(TRIBUNAL_REQUEST_CANCEL_INTERACTION),
            _ => return Err(unspellable(intent)),
        };
        Ok(flat)
    }

    /// Valid while `self` is.
    pub fn request(&self) -> TribunalRequest {
        let (values, value_count) = (self.values.as_ptr(), self.values.len() as u32);
        let (bytes, byte_count) = (self.bytes.as_ptr(), self.bytes.len() as u32);
        TribunalRequest { values, value_count, bytes, byte_count, ..self.fields }
    }

    fn new() -> Self {
        Self { fields: TribunalRequest::sized(), values: Vec::new(), bytes: Vec::new() }
    }

    fn spell(&mut self, request: &Request) -> HostResult<&mut Self> {
        Ok(match *request {
            Request::Spawn(ref spawn) => self.spawn(spawn),
            Request::Despawn(entity) => self.kind(TRIBUNAL_REQUEST_DESPAWN).entity(entity),
            Request::Move(entity, to) => {
                self.fields.point = point(to);
                self.kind(TRIBUNAL_REQUEST_MOVE).entity(entity)
            }
            Request::SetTeam(entity, team) => {
                self.fields.team = team;
                self.kind(TRIBUNAL_REQUEST_SET_TEAM).entity(entity)
            }
            Request::AttachAvatar(entity, avatar) => {
                self.kind(TRIBUNAL_REQUEST_ATTACH_AVATAR).entity(entity).host(avatar)
            }
            Request::DetachAvatar(entity) => {
                self.kind(TRIBUNAL_REQUEST_DETACH_AVATAR).entity(entity)
            }
            Request::Respawn(entity) => self.kind(TRIBUNAL_REQUEST_RESPAWN).entity(entity),
            Request::Act(ref act) => self.act(act)?,
            Request::RemoveInstance(instance) => {
                self.kind(TRIBUNAL_REQUEST_REMOVE_INSTANCE).handle(instance)
            }
            Request::Activate(ref activate) => {
                self.kind(TRIBUNAL_REQUEST_ACTIVATE).entity(activate.entity);
                self.choice(activate.choice)?.aim(activate.aim)?.params(&activate.params)
            }
            Request::Stop(entity, choice, how) => self.stop(how)?.entity(entity).choice(choice)?,
            Request::StopActivation(activation, how) => self.stop(how)?.handle(activation),
            Request::Hit(ref hit) => self.hit(hit)?,
            Request::EndPayload(payload) => self.kind(TRIBUNAL_REQUEST_END_PAYLOAD).handle(payload),
            Request::Place(ref place) => {
                self.kind(TRIBUNAL_REQUEST_PLACE).id(place.pickup).host(place.host)
            }
            Request::Collect(ref collect) => {
                self.kind(TRIBUNAL_REQUEST_COLLECT).entity(collect.by).handle(collect.pickup);
                self.params(&collect.params)
            }
            Request::RemovePickup(pickup) => {
                self.kind(TRIBUNAL_REQUEST_REMOVE_PICKUP).handle(pickup)
            }
            Request::Enter(visit) => self.kind(TRIBUNAL_REQUEST_ENTER).visit(visit),
            Request::Leave(visit) => self.kind(TRIBUNAL_REQUEST_LEAVE).visit(visit),
            Request::PlaceTarget(ref place) => {
                self.fields.entity = place.bearer.map_or(0, Entity::to_bits);
                (self.fields.point, self.bytes) = (point(place.at), place.save_id.clone().into());
                self.kind(TRIBUNAL_REQUEST_PLACE_TARGET).id(place.kind).host(place.host)
            }
            Request::ChangeTarget(target, ref change) => self.change(change)?.handle(target),
            Request::RemoveTarget(it) => self.kind(TRIBUNAL_REQUEST_REMOVE_TARGET).handle(it),
            Request::Interact(entity, press) => self.entity(entity).press(press),
            Request::StopInteraction(entity, how) => self.entity(entity).kind(match how {
                Stop::Release => TRIBUNAL_REQUEST_RELEASE_INTERACTION,
                Stop::Cancel => TRIBUNAL_REQUEST_CANCEL_INTERACTION,
                _ => TRIBUNAL_REQUEST_FAIL_INTERACTION,
            }),
            _ => return Err(unspellable(request)),
        })
    }

    fn change(&mut self, change: &TargetChange) -> HostResult<&mut Self> {
        Ok(match *change {
            TargetChange::Enable(part, only) => self.kind(TRIBUNAL_REQUEST_ENABLE).part(part, only),
            TargetChange::Disable(part, only) => {
                self.kind(TRIBUNAL_REQUEST_DISABLE).part(part, only)
            }
            TargetChange::Cooldown(part, only, length) => {
                self.fields.time_us = length.micros();
                self.kind(TRIBUNAL_REQUEST_SET_COOLDOWN).part(part, only)
            }
            TargetChange::Switch(at, variant) => {
                (self.fields.target_point, self.fields.id) = (id_of(at), variant.map_or(0, id_of));
                self.kind(TRIBUNAL_REQUEST_SWITCH_VARIANT)
            }
            TargetChange::Move(at, to) => {
                (self.fields.target_point, self.fields.point) = (at.map_or(0, id_of), point(to));
                self.kind(TRIBUNAL_REQUEST_MOVE_TARGET)
            }
            TargetChange::Allow(ref allowed) => {
                self.bytes = allowed.iter().flat_map(|it| it.to_bits().to_ne_bytes()).collect();
                self.kind(TRIBUNAL_REQUEST_ALLOW)
            }
            TargetChange::SaveId(ref save_id) => {
                self.bytes = save_id.clone().into();
                self.kind(TRIBUNAL_REQUEST_SET_SAVE_ID)
            }
            _ => return Err(unspellable(change)),
        })
    }

    fn part(&mut self, part: TargetPart, only: Option<Entity>) -> &mut Self {
        self.fields.target_point = part.point().map_or(0, id_of);
        self.fields.command = part.command().map_or(0, id_of);
        self.fields.entity = only.map_or(0, Entity::to_bits);
        self
    }

    fn press(&mut self, press: Interact) -> &mut Self {
        (self.fields.target_point, self.fields.command) =
            (id_of(press.point), id_of(press.command));
        self.fields.layout = press.layout.unwrap_or(0);
        if let Some(from) = press.from {
            self.flag(TRIBUNAL_HAS_POINT).fields.point = point(from);
        }
        self.kind(TRIBUNAL_REQUEST_INTERACT).handle(press.target)
    }

    fn spawn(&mut self, spawn: &Spawn) -> &mut Self {
        self.fields.team = spawn.team;
        self.fields.point = point(spawn.at);
        self.fields.owner = spawn.owner;
        self.kind(TRIBUNAL_REQUEST_SPAWN)
            .id(spawn.archetype)
            .amount(spawn.level)
            .host(spawn.avatar);
        self.values(TRIBUNAL_KIND_ATTRIBUTE, &spawn.attributes);
        self.values(TRIBUNAL_KIND_RESOURCE, &spawn.resources)
    }

    fn act(&mut self, act: &Act) -> HostResult<&mut Self> {
        if let Some(activation) = act.activation {
            self.handle(activation);
        }
        if let Some(hit_id) = act.hit_id {
            self.flag(TRIBUNAL_HAS_HIT_ID).fields.hit_id = hit_id;
        }
        self.entity(act.target).source(act.source).host(act.causer).params(&act.params);
        self.action(&act.action)
    }

    fn action(&mut self, action: &Action) -> HostResult<&mut Self> {
        Ok(match *action {
            Action::Damage(amount, damage_type) => {
                self.fields.id = damage_type.map_or(0, id_of);
                self.kind(TRIBUNAL_REQUEST_DAMAGE).amount(amount)
            }
            Action::Restore(id, amount) => {
                self.kind(TRIBUNAL_REQUEST_RESTORE).id(id).amount(amount)
            }
            Action::Overfill(id, amount) => {
                self.kind(TRIBUNAL_REQUEST_OVERFILL).id(id).amount(amount)
            }
            Action::Drain(id, amount) => self.kind(TRIBUNAL_REQUEST_DRAIN).id(id).amount(amount),
            Action::Spend(ref cost) => {
                self.kind(TRIBUNAL_REQUEST_SPEND).values(TRIBUNAL_KIND_RESOURCE, cost)
            }
            Action::Apply(effect) => self.kind(TRIBUNAL_REQUEST_APPLY).id(effect),
            Action::ApplyWith(effect, ref modifiers) => {
                modifiers.iter().try_for_each(|modifier| self.modifier(modifier))?;
                self.kind(TRIBUNAL_REQUEST_APPLY).id(effect)
            }
            Action::Remove(removal) => {
                if let Some(stacks) = removal.stacks {
                    self.flag(TRIBUNAL_HAS_STACKS).fields.stacks = stacks;
                }
                if removal.from_source {
                    self.flag(TRIBUNAL_ONLY_FROM_SOURCE);
                }
                self.kind(TRIBUNAL_REQUEST_REMOVE).id(removal.effect)
            }
            Action::Dispel(tag) => self.kind(TRIBUNAL_REQUEST_DISPEL).id(tag),
            Action::ChangeBase(attribute, op, value) => {
                self.fields.op = match op {
                    BaseOp::Add => TRIBUNAL_OP_ADD,
                    BaseOp::Multiply => TRIBUNAL_OP_MULTIPLY,
                    BaseOp::Override => TRIBUNAL_OP_OVERRIDE,
                    _ => return Err(unspellable(op)),
                };
                self.kind(TRIBUNAL_REQUEST_CHANGE_BASE).id(attribute).amount(value)
            }
            Action::Cue(cue) => self.kind(TRIBUNAL_REQUEST_CUE).id(cue),
            Action::AddTag(tag) => self.kind(TRIBUNAL_REQUEST_ADD_TAG).id(tag),
            Action::RemoveTag(tag) => self.kind(TRIBUNAL_REQUEST_REMOVE_TAG).id(tag),
            Action::SetLevel(level) => self.kind(TRIBUNAL_REQUEST_SET_LEVEL).amount(level),
            Action::Grant(id, None) => self.kind(TRIBUNAL_REQUEST_GRANT).id(id),
            Action::Grant(id, Some(rank)) => self.kind(TRIBUNAL_REQUEST_GRANT).id(id).amount(rank),
            Action::Revoke(ability) => self.kind(TRIBUNAL_REQUEST_REVOKE).id(ability),
            Action::Revive(vitality) => self.kind(TRIBUNAL_REQUEST_REVIVE).amount(vitality),
            Action::Launch(payload, aim) => {
                self.kind(TRIBUNAL_REQUEST_LAUNCH).id(payload).aim(aim)?
            }
            Action::ReduceCooldown(ability, time) => {
                self.fields.time_us = time.micros();
                self.kind(TRIBUNAL_REQUEST_REDUCE_COOLDOWN).id(ability)
            }
            Action::Perform(action) => self.kind(TRIBUNAL_REQUEST_PERFORM).id(action),
            _ => return Err(unspellable(action)),
        })
    }

    fn hit(&mut self, hit: &Hit) -> HostResult<&mut Self> {
        self.kind(TRIBUNAL_REQUEST_HIT).entity(hit.target).host(hit.causer).params(&hit.params);
        Ok(match hit.with {
            Weapon::Ability(owner, ability) => self.source(Some(owner)).id(ability),
            Weapon::Activation(activation) => self.handle(activation),
            Weapon::Payload(payload) => self.handle(payload),
            Weapon::Launched(owner, payload) => {
                self.kind(TRIBUNAL_REQUEST_HIT_LAUNCHED).source(Some(owner)).id(payload)
            }
            other => return Err(unspellable(other)),
        })
    }

    fn stop(&mut self, how: Stop) -> HostResult<&mut Self> {
        Ok(self.kind(match how {
            Stop::Release => TRIBUNAL_REQUEST_RELEASE,
            Stop::Cancel => TRIBUNAL_REQUEST_CANCEL,
            Stop::Interrupt => TRIBUNAL_REQUEST_INTERRUPT,
            Stop::Fail => TRIBUNAL_REQUEST_FAIL,
            _ => return Err(unspellable(how)),
        }))
    }

    fn visit(&mut self, visit: Visit) -> &mut Self {
        self.entity(visit.entity).id(visit.zone).source(visit.source).host(visit.area)
    }

    fn choice(&mut self, choice: Choice) -> HostResult<&mut Self> {
        match choice {
            Choice::Ability(ability) => self.fields.id = id_of(ability),
            Choice::Input(input) => self.fields.input = id_of(input),
            _ => return Err(unspellable(choice)),
        }
        Ok(self)
    }

    fn aim(&mut self, aim: Aim) -> HostResult<&mut Self> {
        let flat = &mut self.fields.aim;
        match aim {
            Aim::None => {}
            Aim::Entity(at) => (flat.kind, flat.entity) = (TRIBUNAL_AIM_ENTITY, at.to_bits()),
            Aim::At(at) => (flat.kind, flat.point) = (TRIBUNAL_AIM_POINT, point(at)),
            _ => return Err(unspellable(aim)),
        }
        Ok(self)
    }

    fn modifier(&mut self, modifier: &Modifier) -> HostResult<()> {
        let op = match modifier.op {
            ModifierOp::Add => TRIBUNAL_OP_ADD,
            ModifierOp::Multiply => TRIBUNAL_OP_MULTIPLY,
            ModifierOp::Override => TRIBUNAL_OP_OVERRIDE,
            ModifierOp::MultiplyAdditive => TRIBUNAL_OP_MULTIPLY_ADDITIVE,
            ModifierOp::DivideAdditive => TRIBUNAL_OP_DIVIDE_ADDITIVE,
            ModifierOp::AddFinal => TRIBUNAL_OP_ADD_FINAL,
            other => return Err(unspellable(other)),
        };
        let plain = value(TRIBUNAL_KIND_ATTRIBUTE, (modifier.attribute, modifier.value));
        self.values.push(TribunalValue { op, ..plain });
        Ok(())
    }

    fn params(&mut self, params: &Params) -> &mut Self {
        self.values(TRIBUNAL_KIND_PARAM, params.all())
    }

    fn values(&mut self, kind: TribunalKind, pairs: &[(impl Id, Num)]) -> &mut Self {
        self.values.extend(pairs.iter().map(|pair| value(kind, *pair)));
        self
    }

    fn kind(&mut self, kind: TribunalRequestKind) -> &mut Self {
        self.fields.kind = kind;
        self
    }

    fn entity(&mut self, entity: Entity) -> &mut Self {
        self.fields.entity = entity.to_bits();
        self
    }

    fn source(&mut self, source: Option<Entity>) -> &mut Self {
        self.fields.source = source.map_or(0, Entity::to_bits);
        self
    }

    fn handle(&mut self, handle: impl Into<Handle>) -> &mut Self {
        self.fields.handle = handle.into().to_bits();
        self
    }

    fn host(&mut self, host: TribunalHostId) -> &mut Self {
        self.fields.host = host;
        self
    }

    fn id(&mut self, id: impl Id) -> &mut Self {
        self.fields.id = id_of(id);
        self
    }

    fn amount(&mut self, amount: Num) -> &mut Self {
        self.fields.amount = amount.to_f64();
        self.flag(TRIBUNAL_HAS_AMOUNT)
    }

    fn flag(&mut self, flag: TribunalRequestFlags) -> &mut Self {
        self.fields.flags |= flag;
        self
    }
}

pub fn id_of(id: impl Id) -> TribunalId {
    id.index() as TribunalId + 1
}

fn value(kind: TribunalKind, (id, value): (impl Id, Num)) -> TribunalValue {
    TribunalValue { kind, id: id_of(id), value: value.to_f64(), ..SizedStruct::sized() }
}

fn point(at: Point) -> TribunalPoint {
    let [x, y, z] = [at.x, at.y, at.z].map(Num::to_f64);
    TribunalPoint { x, y, z }
}

fn unspellable(what: impl Debug) -> HostError {
    HostError(format!("this host cannot put {what:?} to the C ABI"))
}
