//! Server-authoritative attributes, effects, damage, death, abilities, pickups and interactions.
//!
//! This crate never touches a file, a socket, a clock or a thread, and never calls its host. Rules
//! arrive as bytes and time is passed in. A request gets its outcome at once; events are polled.
//! Loads, calls, refusals and warnings are also told to `tracing`, if anything subscribes.
//!
//! ```
//! use tribunal_core::{Act, Action, Entity, Peer, Rules, Spawn, World};
//!
//! let rules = Rules::parse(
//!     r#"
//!     resources.Health = { max = 100, vital = true }
//!     archetypes.Goblin.values = { Health = "max" }
//!     "#,
//! )?;
//! let mut world = World::new(rules.clone(), 1);
//! let spawn = Spawn::new(rules.find("Goblin").unwrap());
//! let goblin: Entity = world.execute(&spawn.into())?.made().unwrap();
//!
//! world.execute(&Act::new(Action::Damage(30.into(), None), goblin).into())?;
//! let health = world.entity(goblin)?.resource(rules.find("Health").unwrap()).unwrap();
//! assert_eq!(health.value, 70.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod gameplay;
mod inspect;
pub mod limits;
mod net;
mod persist;
mod protocol;
mod sim;
mod world;

pub use gameplay::interaction::{
    Diagnosis, Focus, Gaze, InteractionInfo, Interactions, PointInfo, Prompt, PromptLine,
    TargetInfo,
};
pub use inspect::describe::{Inspection, describe_event, describe_refusal, inspect};
pub use inspect::explain::{Explanation, Question, UnknownQuestion};
pub use inspect::read::EntityRef;
pub use net::moves::Move;
pub use net::replica::Replica;
pub use persist::recording::{Call, Finish, Keep, Player, Step};
pub use persist::{Format, StoredError};
pub use protocol::claim::Claim;
pub use protocol::event::{
    Cause, Damage, Ending, Event, EventKind, EventType, IntentNumber, PolledEvents, Rolls, Warning,
};
pub use protocol::handle::{
    Activation, Connection, EffectInstance, Entity, Handle, HostId, Payload, Pickup, Target,
    WrongHandleType,
};
pub use protocol::impact::Impact;
pub use protocol::info::{
    AbilityInfo, ActivationInfo, EffectInfo, Life, PayloadInfo, PickupInfo, ResourceInfo, Role,
    Tally, WindowInfo,
};
pub use protocol::mismatch::{Mismatch, Mismatches};
pub use protocol::refusal::{Detail, Holder, Reason, Refusal};
pub use protocol::request::{
    Act, Action, Activate, Choice, Collect, Done, Hit, Modifier, Outcome, Params, Place, Removal,
    Request, SmallList, Spawn, Stop, TargetChange, Ticket, Visit, Weapon,
};
pub use protocol::skipped::Skipped;
pub use protocol::space::{Aim, Point};
pub use protocol::target::{Interact, PlaceTarget};
pub use protocol::wire::{Channel, Intent, NetError, Update};
pub use tribunal_rules::printable::one_line;
pub use tribunal_rules::{
    AbilityId, ActionId, ArchetypeId, AttributeId, BaseOp, CommandId, CooldownId, DamageTypeId,
    Diagnostic, Diagnostics, EffectId, GroupId, Id, InputId, Kind, ModifierOp, NotANumber,
    NotATime, Num, ParamId, PayloadId, PickupId, PointId, ResourceId, RollId, RuleSources, Rules,
    TagId, TargetPart, TargetTypeId, Time, VariantId, Visibility, WorldValueId, ZoneId,
};
pub use world::World;
pub use world::listen::{Listen, Listener, Listeners, Replay};
pub use world::peer::Peer;
pub use world::recap::Recap;
