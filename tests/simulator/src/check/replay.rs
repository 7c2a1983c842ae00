//! The same calls give the same match, however it is cut into frames, stored or recorded.

use tribunal_core::{Event, Peer, Player, Time, World};

use super::{Checker, Verdict, demand};
use crate::Observation;
use crate::call::{Call, Reply};
use crate::chance::Chance;
use crate::observation::Scene;

pub fn snapshots_lose_nothing(seen: &Observation) -> Verdict {
    if let Reply::Stored(Err(error)) = &seen.reply {
        return Err(format!("what the world itself wrote was refused: {error}"));
    }
    if matches!(seen.call, Call::Restore | Call::Migrate) {
        demand!(seen.events.is_empty(), "restoring raised {:?}", seen.events);
        demand!(*seen.before == seen.scene, "{:?} came back as {:?}", seen.before, seen.scene);
    }
    Ok(())
}

pub fn recording(seen: &Observation) -> Verdict {
    let Some(file) = &seen.extras.recording else { return Ok(()) };
    let mut player = Player::open(file).map_err(|error| error.to_string())?;
    while let Some(step) = player.step().map_err(|error| error.to_string())? {
        demand!(step.difference.is_none(), "{:?}: {:?}", step.call, step.difference);
    }
    demand!(Scene::of(player.world()) == seen.scene, "it ends in another world");
    Ok(())
}

/// A second world that gets the same calls at the same times, in frames of its own. It is never
/// snapshotted or polled for updates, and is looked at only when a call is made, so it also shows
/// that none of that changes anything.
pub struct Replay {
    world: World,
    frame: Time,
    /// Whether requests or intents wait for the clock's next move, which fixes when that must be.
    has_queue: bool,
    /// Whether the first world's clock has moved since this one's did.
    is_behind: bool,
    /// The first world's events since the two were last compared.
    expected: Vec<Event>,
}

impl Replay {
    pub fn new(origin: &World, seed: u64) -> Self {
        let frame = Time::from_micros(Chance::new(seed).pick(&[1_000, 16_667, 250_000, u64::MAX]));
        Self { world: origin.clone(), frame, has_queue: false, is_behind: false, expected: vec![] }
    }

    fn catch_up(&mut self, time: Time) {
        // A long wait is taken in longer frames.
        let frame = self.frame.max(Time::from_micros((time - self.world.now()).micros() / 500));
        while self.is_behind {
            self.is_behind = self.world.advance_to((self.world.now() + frame).min(time)) < time;
        }
    }
}

impl Checker for Replay {
    fn check(&mut self, seen: &Observation) -> Verdict {
        self.expected.extend(&seen.events);
        match seen.call {
            Call::Restore | Call::Migrate | Call::Look => return Ok(()),
            Call::Advance(_) | Call::AdvanceUntilRespawn(_) if !self.has_queue => {
                self.is_behind = true;
                return Ok(());
            }
            _ => self.catch_up(seen.now),
        }
        // Polled first, since a reload would give waiting events the ids of the new rules.
        let mut events: Vec<_> = std::iter::from_fn(|| self.world.poll_event()).collect();
        let reply = seen.call.make(&mut self.world);
        events.extend(std::iter::from_fn(|| self.world.poll_event()));
        self.has_queue |= matches!(seen.call, Call::Enqueue(_) | Call::Receive(..));
        self.has_queue &= reply != Reply::Advanced(true);

        let frame = self.frame;
        demand!(reply == seen.reply, "in frames of {frame}, {:?} gave {reply:?}", seen.call);
        let expected = std::mem::take(&mut self.expected);
        for place in 0..expected.len().max(events.len()) {
            let (first, second) = (expected.get(place), events.get(place));
            demand!(first == second, "in frames of {frame}, {first:?} is {second:?}");
        }
        let scene = Scene::of(&self.world);
        demand!(scene == seen.scene, "in frames of {frame}, {:?} is {scene:?}", seen.scene);
        Ok(())
    }
}
