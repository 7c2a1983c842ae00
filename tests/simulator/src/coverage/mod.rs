//! How often each path was reached, so that a simulator that has stopped reaching one is noticed.

mod mechanics;

use std::collections::BTreeMap;
use std::fmt;

use tribunal_core::{Ending, Event, EventKind, NetError, Warning};

use crate::call::{Call, Reply};
use crate::check::secrecy::outcome;
use crate::observation::Observation;

/// Counts, by group and path.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage(BTreeMap<(&'static str, &'static str), u64>);

fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Completed => "completed",
        Ending::Canceled => "canceled",
        Ending::Interrupted => "interrupted",
        _ => "failed",
    }
}

fn path_of(event: &Event) -> Option<(&'static str, &'static str)> {
    use EventKind as Kind;
    Some(match event.kind {
        Kind::Died { .. } => ("life", "died"),
        Kind::Respawned => ("life", "respawned"),
        Kind::Revived => ("life", "revived"),
        Kind::Despawned => ("life", "despawned"),
        Kind::EffectStacked { .. } => ("effect", "stacked"),
        Kind::EffectRemoved { expired: true, .. } => ("effect", "expired"),
        Kind::EffectRemoved { .. } => ("effect", "removed"),
        Kind::Ended { ending, .. } => ("activation", ending_name(ending)),
        Kind::InteractionEnded { reason: Some(why), .. } => ("interaction failed", why.name()),
        Kind::InteractionEnded { ending, .. } => ("interaction", ending_name(ending)),
        Kind::Collected { .. } => ("pickup", "collected"),
        Kind::PayloadEnded { .. } => ("payload", "ended"),
        Kind::IntentRefused { refusal, .. } => ("intent refused", refusal.reason.name()),
        Kind::ActionRefused { refusal, .. } | Kind::RequestDone { outcome: Err(refusal), .. } => {
            ("refused", refusal.reason.name())
        }
        Kind::Confirmed { .. } => ("prediction", "confirmed"),
        Kind::RolledBack { .. } => ("prediction", "rolled back"),
        Kind::Warning(Warning::DividedByZero) => ("warning", "divided by zero"),
        Kind::Warning(Warning::ChainTooDeep) => ("warning", "chain too deep"),
        Kind::Warning(Warning::TooManyActions) => ("warning", "too many actions"),
        Kind::Warning(Warning::TooManyEffects) => ("warning", "too many effects"),
        Kind::Warning(Warning::EffectFlickers(_)) => ("warning", "an effect flickers"),
        Kind::Warning(Warning::HeldTooLong) => ("warning", "held too long"),
        _ => return None,
    })
}

impl Coverage {
    /// How often a path was reached.
    pub fn count(&self, group: &'static str, path: &'static str) -> u64 {
        self.0.get(&(group, path)).copied().unwrap_or(0)
    }

    /// Adds the counts of `other` to these.
    pub fn add(&mut self, other: &Self) {
        for (key, count) in &other.0 {
            *self.0.entry(*key).or_default() += count;
        }
    }

    pub(crate) fn reach(&mut self, group: &'static str, path: &'static str) {
        self.reach_often(group, path, 1);
    }

    pub(crate) fn reach_often(&mut self, group: &'static str, path: &'static str, times: usize) {
        if times > 0 {
            *self.0.entry((group, path)).or_default() += times as u64;
        }
    }

    pub(crate) fn note(&mut self, seen: &Observation) {
        self.reach("all", "calls");
        self.note_mechanics(seen);
        self.reach_often("all", "server events", seen.events.len());
        match (&seen.call, &seen.reply) {
            (_, Reply::Outcome(Err(refusal)) | Reply::Intent(Err(refusal))) => {
                self.reach("refused", refusal.reason.name());
            }
            (_, Reply::Net(Err(error))) => self.reach("bytes refused", error_name(*error)),
            (Call::AdvanceUntilRespawn(_), Reply::Advanced(false)) => {
                self.reach("host", "stopped for a respawn");
            }
            (Call::Restore | Call::Migrate, _) => self.reach("host", "snapshot restored"),
            (Call::ImportCharacter(..) | Call::ImportInteractions(_), _) => {
                self.reach("host", "save imported");
            }
            (Call::Disconnect(_), _) => self.reach("network", "disconnected"),
            _ => {}
        }
        for (group, path) in seen.events.iter().filter_map(path_of) {
            self.reach(group, path);
        }
        for report in &seen.extras.reports {
            let paths = report.events.iter().filter_map(path_of);
            for (group, path) in
                paths.filter(|(group, _)| ["prediction", "warning"].contains(group))
            {
                self.reach(group, path);
            }
            let characters = report.scene.iter().flat_map(|scene| scene.characters.values());
            self.reach_often("network", "view cut", characters.filter(|it| it.is_partial).count());
            self.reach_often("network", "client compared", report.scene.iter().count());
        }
        let outcome = |twin| outcome(twin, &seen.game.design);
        for [first, _] in seen.extras.twins.iter().take_while(|[a, b]| outcome(a) == outcome(b)) {
            self.reach("twins", "frames compared");
            let paths = first.events.iter().filter_map(path_of);
            paths
                .filter(|(group, _)| *group == "intent refused")
                .for_each(|(_, why)| self.reach("twins refused", why));
        }
        self.reach_often("host", "recording played", seen.extras.recording.iter().count());
    }
}

fn error_name(error: NetError) -> &'static str {
    match error {
        NetError::Malformed => "malformed",
        NetError::OutOfOrder => "out of order",
        NetError::NotControlling => "not controlling",
        NetError::Limit => "limit",
        _ => "stale handle",
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|((group, path), count)| writeln!(f, "{count:>12}  {group}: {path}"))
    }
}
