//! Server-authoritative attributes, effects, damage, death, abilities, pickups and interactions.
//!
//! This crate never touches a file, a socket, a clock or a thread, and never calls its host. Rules
//! arrive as bytes and time is passed in. A request gets its outcome at once; events are polled.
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

// What hosts see.
mod describe;
mod event;
mod explain;
mod handle;
mod info;
pub mod limits;
mod listen;
mod peer;
mod read;
mod recording;
mod refusal;
mod replica;
mod request;
mod space;
mod stored;
mod wire;
mod world;

// The features. Each alone writes its part of the state.
mod ability;
mod action;
mod attribute;
mod damage;
mod effect;
mod intent;
mod interaction;
mod life;
mod payload;
mod pickup;
mod resource;
mod tag;
mod zone;

// What the features stand on.
mod context;
mod lazy;
mod lookahead;
mod outbox;
mod pass;
mod settle;
mod sim;
mod slab;
mod state;
mod timer;
mod view;

pub use describe::{Inspection, describe_event, describe_refusal, inspect, one_line};
pub use event::{Cause, Damage, Ending, Event, EventKind, IntentNumber, Rolls, Warning};
pub use explain::{Explanation, Question, UnknownQuestion};
pub use handle::{
    Activation, Connection, EffectInstance, Entity, Handle, HostId, Payload, Pickup, Target,
    WrongHandleType,
};
pub use info::{
    AbilityInfo, ActivationInfo, EffectInfo, Life, PayloadInfo, PickupInfo, ResourceInfo, Role,
    Tally,
};
pub use interaction::{
    Diagnosis, Focus, Gaze, Interact, InteractionInfo, Interactions, PlaceTarget, PointInfo,
    Prompt, PromptLine, TargetChange, TargetInfo,
};
pub use listen::{EventType, Listen, Listener, Listeners, Replay};
pub use peer::Peer;
pub use read::EntityRef;
pub use recording::{Call, Finish, Keep, Player, Step};
pub use refusal::{Detail, Holder, Reason, Refusal};
pub use replica::Replica;
pub use request::{
    Act, Action, Activate, Choice, Collect, Done, Hit, Modifier, Outcome, Params, Place, Removal,
    Request, SmallList, Spawn, Stop, Ticket, Visit, Weapon,
};
pub use space::{Aim, Point};
pub use stored::{Format, Mismatch, Mismatches, StoredError};
pub use tribunal_rules::{
    AbilityId, ActionId, ArchetypeId, AttributeId, BaseOp, CommandId, CooldownId, DamageTypeId,
    Diagnostic, Diagnostics, EffectId, GroupId, Id, InputId, Kind, ModifierOp, NotANumber,
    NotATime, Num, ParamId, PayloadId, PickupId, PointId, ResourceId, RollId, RuleSources, Rules,
    TagId, TargetPart, TargetTypeId, Time, VariantId, Visibility, ZoneId,
};
pub use wire::{Channel, Intent, NetError, Update};
pub use world::World;
