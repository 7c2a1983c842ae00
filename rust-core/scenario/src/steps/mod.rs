//! Reads steps. Each kind is one [`StepKind`]: its keys, which serve the error messages and the
//! schema too, and a function that reads them. To add a step, name it in its row of the core's
//! tables, or else add one to a module's `STEPS`.

mod ability;
mod action;
mod claim;
mod expect;
mod expect_target;
mod impact;
mod network;
mod plain;
mod reader;
mod stored;
mod target;
mod world;

use std::ops::Range;

pub use expect::{Expectation, Seen};
pub use network::{NETWORK, conditions};
pub use reader::Reader;
use tribunal_core::{Entity, Handle, Reason, Request, Time};
use tribunal_rules::syntax::Fields;
use tribunal_rules::syntax::keys::{Form, Key, Noun, Shape, key};

use crate::{HostResult, Session};

/// Every kind of step.
pub fn kinds() -> impl Iterator<Item = &'static StepKind> {
    [
        world::STEPS,
        plain::REQUESTS,
        action::STEPS,
        plain::ACTIONS,
        ability::STEPS,
        claim::STEPS,
        expect::STEPS,
        network::STEPS,
        target::STEPS,
        stored::STEPS,
    ]
    .into_iter()
    .flatten()
}

pub struct StepKind {
    /// Its first key names it.
    pub shape: Shape,
    /// Gives `None` after an error, or while there are no rules yet. It reads every key before it
    /// gives up, so that all errors are told at once.
    read: ReadStep,
}

type ReadStep = fn(&mut Reader<'_>, &Fields) -> Option<What>;

impl StepKind {
    pub fn verb(&self) -> &'static str {
        self.shape.keys[0].name
    }
}

const REFUSED: Key = key("refused", Form::Other("reason"), "The reason it must be refused for.")
    .naming(&[Noun::Refusal]);

const CLIENT: Key = key("client", Form::Other("whole"), "Makes it this client's intent.");

/// The keys that every request takes.
const REQUEST: &[Key] = &[REFUSED, CLIENT];

const fn request(keys: &'static [Key], read: ReadStep) -> StepKind {
    StepKind { shape: Shape { keys, shared: REQUEST }, read }
}

const fn step(keys: &'static [Key], read: ReadStep) -> StepKind {
    StepKind { shape: Shape { keys, shared: &[] }, read }
}

pub struct Step {
    pub span: Range<usize>,
    /// Its first key and that key's value, such as `activate Slash`.
    pub title: String,
    pub refused: Option<Reason>,
    /// The client that asks or is looked at; `None` is the server.
    pub client: Option<usize>,
    pub what: What,
}

pub enum What {
    Ask(Ask),
    /// A step with a number that no request can carry. It is refused as `invalid_number`.
    BadNumber,
    Together(Vec<Step>),
    Wait(Time),
    Expect(Expectation),
    /// Something done to the session, which cannot be refused.
    Change(Box<Change>),
    Load(Box<stored::Loaded>),
}

type Change = dyn Fn(&mut Session<'_>, &Handles) -> HostResult<()>;

/// A request, less the handles, which are known only once the scenario plays.
pub struct Ask {
    /// Gives `None` if it names something whose making was refused.
    pub build: Box<Build>,
    /// Who the new entity or pickup is.
    pub binds: Option<Actor>,
}

type Build = dyn Fn(&Handles) -> Option<Request>;

impl Ask {
    fn new(build: impl Fn(&Handles) -> Option<Request> + 'static) -> Self {
        Self { build: Box::new(build), binds: None }
    }
}

fn ask(build: impl Fn(&Handles) -> Option<Request> + 'static) -> Option<What> {
    Some(What::Ask(Ask::new(build)))
}

/// An entity, pickup or target that a scenario names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor(pub usize);

/// The handle of each actor that has been made.
pub struct Handles(pub Vec<Option<Handle>>);

impl Handles {
    pub fn get<T: TryFrom<Handle>>(&self, actor: Actor) -> Option<T> {
        self.0[actor.0]?.cast()
    }

    /// For a key that may be absent: `None` only if it is given and has no handle.
    fn optional(&self, actor: Option<Actor>) -> Option<Option<Entity>> {
        actor.map_or(Some(None), |actor| self.get(actor).map(Some))
    }
}
