//! The bounds on everything that could otherwise grow. They may rise in later releases.

use tribunal_rules::Time;

/// Characters in one world; likewise pickups, targets, and payloads in flight.
pub const MAX_ENTITIES: u32 = 1 << 18;
/// Effect instances on one entity.
pub const MAX_EFFECTS: usize = 256;
/// Zones and auras that one entity is inside.
pub const MAX_VISITS: usize = 256;
/// Modifiers that code passes with one effect.
pub const MAX_OWN_MODIFIERS: usize = 64;
/// Times that its `while` resumes an effect instance after one change. Beyond it, it stays paused.
pub const MAX_RESUMES: usize = 8;
/// Characters, pickups and targets whose state is parked.
pub const MAX_PARKED: usize = 1 << 18;

/// Bytes in a target's save id, or in the key of what is parked.
pub const MAX_SAVE_ID_BYTES: usize = 1_024;
/// Damage types in one hit.
pub const MAX_DAMAGE_PARTS: usize = tribunal_rules::defs::MAX_DAMAGE_PARTS;
/// Those who have hurt one character lately. Beyond it, the earliest loses its credit.
pub const MAX_ATTACKERS: usize = 256;
/// Others' activations that one character remembers for `before_ability`. Beyond it, the one that
/// it met longest ago is forgotten.
pub const MAX_ACTIVATIONS_MET: usize = 64;
/// Links in a chain of actions.
pub const MAX_DEPTH: u8 = 16;
/// Further actions that one request or timer sets off.
pub const MAX_ACTIONS: u32 = 1_000;
/// Requests waiting for the next pass.
pub const MAX_QUEUED: usize = 1 << 16;
/// Events that have not been polled. Later ones are dropped and counted.
pub const MAX_EVENTS: usize = 1 << 20;
/// Listeners of one peer.
pub const MAX_LISTENERS: usize = 1 << 16;
/// Events of one frame that a late listener can be told. The oldest are forgotten first.
pub const MAX_FRAME_REPLAY: usize = 1 << 16;
/// Timers that one call to move the clock fires. Then it stops short of its goal.
pub const MAX_TIMERS_PER_ADVANCE: u32 = 1 << 20;
/// Actions that the timers of one such call run. Then it stops short too.
pub const MAX_ACTIONS_PER_ADVANCE: u64 = 1 << 21;
/// How often a value that follows a moving resource is worked out, and how long a comparison stays
/// as a crossing has left it.
pub const DRIFT_STEP: Time = Time::from_millis(100);
/// How soon an ability with `resume` may start again by itself after it last did.
pub const RESUME_GAP: Time = Time::from_millis(100);
/// How long one knockback lasts.
pub const MAX_KNOCKBACK_TIME: Time = tribunal_rules::defs::MAX_KNOCKBACK_TIME;
/// Where the clock stops: after about 140 years.
pub const LAST_MOMENT: Time = Time::from_micros(1 << 52);
/// Hits, heals and deaths that a world remembers for explanations.
pub const MAX_HISTORY: usize = 1 << 20;
/// The latest hits of a world, among which [`last_damage`](crate::EntityRef::last_damage) looks.
pub const RECENT_HITS: usize = 512;
/// Hit ids remembered at once. Beyond it, the oldest is forgotten early.
pub const MAX_HIT_IDS: usize = 1 << 20;
/// How long a hit id is remembered.
pub const HIT_ID_MEMORY: Time = Time::from_millis(10_000);

/// Bytes in one view, page or batch of cues.
pub const MAX_VIEW_BYTES: usize = 900;
/// Bytes in a character's view beyond which it is paged, if the host carries pages.
pub const MAX_UNPAGED_BYTES: usize = 256;
/// Bytes in a view with all its pages. A longer one is cut.
pub const MAX_PAGED_VIEW_BYTES: usize = 1 << 24;
/// Effect instances on others that a client is told of as their source.
pub const MAX_TOLD_TO_SOURCE: usize = 512;
/// Bytes in one intent or handshake.
pub const MAX_INTENT_BYTES: usize = 128;
/// Clients of one world.
pub const MAX_CONNECTIONS: u32 = 4_096;
/// Intents that one client may make in a second, on average.
pub const INTENTS_PER_SECOND: u32 = 60;
/// Intents that one client may make at once, and have waiting on the server.
pub const INTENT_BURST: u32 = 64;
/// Intents that a replica sends before it must hear back.
pub const MAX_UNACKNOWLEDGED: usize = 32;
/// How early an intent may arrive, and wait for its ability to be ready.
pub const EARLY_INTENT_HOLD: Time = Time::from_millis(150);
/// How far before a claim's arrival its target is looked for, whatever the round trip.
pub const MAX_REWIND: Time = Time::from_millis(250);
/// How much more or less than the round trip a claim's target is rewound, for frames and jitter.
pub const REWIND_SLACK: Time = Time::from_millis(50);
/// How long after its window or its shot a claim may arrive, besides the round trip.
pub const CLAIM_GRACE: Time = Time::from_millis(100);
/// Shots of one character that can be claimed at once. Beyond it, the oldest is forgotten.
pub const MAX_OPEN_SHOTS: usize = 256;
/// How long a client's moves may keep a speed that its character has lost.
pub const MAX_MOVE_GRACE: Time = Time::from_millis(1_000);
/// Updates that a replica has received and not applied. One more has them all applied at once.
pub const MAX_RECEIVED: usize = 1 << 16;

/// How long a replica keeps a character whose views nothing carries any more.
pub const RELEVANCY_GRACE: Time = Time::from_millis(2_000);

/// A replica does not play a received cue that has taken this much longer to come than views do.
pub const CUE_LIFETIME: Time = Time::from_millis(1_000);

/// How long a replica holds what it cannot apply yet.
pub const HOLD_TIMEOUT: Time = Time::from_millis(2_000);
