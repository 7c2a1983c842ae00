//! A scenario's `[network]`, and the steps that change it.

use tribunal_rules::syntax::keys::Form::{self, Flag, Formula, Name, Other};
use tribunal_rules::syntax::keys::{Key, Noun, Shape, key, shape};
use tribunal_rules::syntax::{Field, Fields};

use super::reader::{Part, verb};
use super::{Handles, Reader, StepKind, What, step};
use crate::{Conditions, HostError, HostResult, MAX_CLIENTS, Session};

pub const NETWORK: Shape = shape(&[
    key("clients", Other("whole"), "How many are connected at the start. 1 unless given."),
    key("latency", Form::Time(&[]), "The round trip. 0 unless given."),
    key("jitter", Form::Time(&[]), "Each one-way trip takes up to this much longer."),
    key("loss", Formula, "The share of packets that are lost, such as \"10%\"."),
    key("listen", Flag, "Whether the server has a player of its own, as client 0."),
]);

const WHICH: Key = key("client", Other("whole"), "The client's number.");

pub const STEPS: &[StepKind] = &[
    step(&[key("join", Other("whole"), "Connects the client with this number.")], join),
    step(&[key("disconnect", Other("whole"), "Drops this client.")], |reader, step| {
        let client = reader.remote_client(step.get("disconnect")?)?;
        reader.connected.remove(&client);
        change(move |session, _| session.disconnect(client))
    }),
    step(
        &[
            key("control", Other("character"), "The character that a client controls, or `false`.")
                .naming(&[Noun::Actor]),
            WHICH,
        ],
        control,
    ),
    step(
        &[key("hide", Name, "Makes this irrelevant to a client.").naming(&[Noun::Actor]), WHICH],
        |reader, step| relevancy(reader, step, false),
    ),
    step(
        &[
            key("show", Name, "Makes this relevant to a client again.").naming(&[Noun::Actor]),
            WHICH,
        ],
        |reader, step| relevancy(reader, step, true),
    ),
    step(
        &[key("cut_link", Other("whole"), "Lets nothing reach or leave this client.")],
        |reader, step| {
            let client = reader.remote_client(step.get("cut_link")?)?;
            change(move |session, _| session.set_cut(client, true))
        },
    ),
    step(&[key("heal_link", Other("whole"), "Undoes `cut_link`.")], |reader, step| {
        let client = reader.remote_client(step.get("heal_link")?)?;
        change(move |session, _| session.set_cut(client, false))
    }),
];

/// The `[network]` table.
pub fn conditions(table: &Field) -> Conditions {
    fn read<T>(fields: &Fields, key: &str, parse: fn(&str) -> Result<T, String>) -> Option<T> {
        let field = fields.get(key)?;
        let text = field.as_digits().or(field.as_text()).unwrap_or_default();
        parse(text).map_err(|problem| field.error(problem)).ok()
    }
    let fields = Fields::new(table, &NETWORK);
    Conditions {
        clients: read(&fields, "clients", Conditions::parse_clients).unwrap_or(1),
        latency: read(&fields, "latency", Conditions::parse_delay).unwrap_or_default(),
        jitter: read(&fields, "jitter", Conditions::parse_delay).unwrap_or_default(),
        loss: read(&fields, "loss", Conditions::parse_loss).unwrap_or_default(),
        listen: fields.flag("listen"),
    }
}

impl Reader<'_> {
    /// A client that is connected at this point of the story, or a listen server's own player.
    pub(super) fn client(&self, field: &Field) -> Option<usize> {
        let number = self.client_number(field)?;
        if self.connected.contains(&number) {
            return Some(number);
        }
        let help = match number {
            0 => "clients count from 1; client 0 needs `listen = true` in [network]".to_owned(),
            _ => format!("raise `clients` in [network], or add {{ join = {number} }} before this"),
        };
        field.error_with(format!("client {number} is not connected here"), help);
        None
    }

    fn remote_client(&self, field: &Field) -> Option<usize> {
        let number = self.client(field)?;
        if number == 0 {
            field.error("client 0 is the server itself, and has no link");
        }
        Some(number)
    }

    fn client_number(&self, field: &Field) -> Option<usize> {
        if !self.has_network {
            let help = "add a table such as: network = { clients = 2, latency = \"100ms\" }";
            field.error_with("this scenario has no [network], and so no clients", help);
            return None;
        }
        let number = field.as_digits().and_then(|digits| Conditions::parse_clients(digits).ok());
        number.or_else(|| field.expected(&format!("a client's number, up to {MAX_CLIENTS}")))
    }
}

fn change(change: impl Fn(&mut Session<'_>, &Handles) -> HostResult<()> + 'static) -> Option<What> {
    Some(What::Change(Box::new(change)))
}

fn join(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let field = step.get("join")?;
    let client = reader.client_number(field)?;
    if client == 0 {
        field.error("clients count from 1");
    } else if !reader.connected.insert(client) {
        field.error(format!("client {client} is already connected here"));
    }
    change(move |session, _| session.join(client))
}

fn control(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let named = step.get("control").filter(|field| !field.is_nothing());
    let actor = named.and_then(|field| reader.playing(field, Part::Character));
    let client = reader.client(step.required("client")?)?;
    change(move |session, handles| {
        session.control(client, handles.optional(actor).ok_or_else(unmade)?)
    })
}

fn relevancy(reader: &Reader<'_>, step: &Fields, is_relevant: bool) -> Option<What> {
    let client = step.required("client").and_then(|field| reader.remote_client(field));
    let ((actor, _), client) = reader.actor(step.get(verb(step))?).zip(client)?;
    change(move |session, handles| {
        session.set_relevant(client, handles.get(actor).ok_or_else(unmade)?, is_relevant)
    })
}

pub(super) fn unmade() -> HostError {
    HostError("this names something whose making was refused".to_owned())
}
