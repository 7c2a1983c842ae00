//! Plays one match, in the role of the engine, its game code and its players.

mod client;
mod drills;
mod greedy;
mod network;
mod requests;
mod twins;

use std::rc::Rc;

use client::{Client, Views};
use requests::{Memory, RequestGenerator, may_be_queued};
use tribunal_core::{EventKind, Keep, Peer, Request, Time};

use crate::call::{Call, Reply};
use crate::chance::Chance;
use crate::observation::{Extras, Observation};
use crate::referee::{Referee, load};
use crate::{Coverage, Design, Fault};

const MOVES: usize = 400;
/// Rules that run away end a match early, so that no seed takes long.
const MOST_EVENTS: usize = 20_000;

struct Match<'a> {
    chance: Chance,
    referee: Referee<'a>,
    memory: Memory,
    clients: Vec<Client>,
    clients_so_far: usize,
    views: Views,
    /// The latest save of a character and of the targets, perhaps from under other rules.
    saves: [Option<Vec<u8>>; 2],
    /// Most matches keep their rules, under which the checkers can be strictest.
    reloads: bool,
    /// What its recording keeps, if it has one. Half of those forget all but the last second.
    keep: Option<Keep>,
    /// Whether the host carries pages. One written for the first release does not.
    has_pages: bool,
}

pub fn play(
    seed: u64,
    coverage: &mut Coverage,
    watch: &mut dyn FnMut(&mut Observation),
) -> Result<(), Fault> {
    let mut chance = Chance::new(seed);
    let game = load(Design::random(&mut chance), None)?;
    let mut keep = Keep::default();
    if seed % 2 == 1 {
        keep.time = Time::from_millis(1_000);
    }
    let mut game = Match {
        reloads: chance.one_in(3),
        keep: chance.one_in(6).then_some(keep),
        has_pages: !chance.one_in(5),
        chance,
        referee: Referee::new(game, seed, coverage, watch),
        memory: Memory::default(),
        clients: Vec::new(),
        clients_so_far: 0,
        views: Views::new(),
        saves: [None, None],
    };
    game.open()?;
    for _ in 0..MOVES {
        if game.referee.events_so_far > MOST_EVENTS {
            game.referee.coverage.reach("all", "matches cut short by runaway rules");
            return game.close();
        }
        game.make_a_move()?;
    }
    game.heal()?;
    game.close()
}

impl Match<'_> {
    fn open(&mut self) -> Result<(), Fault> {
        if let Some(keep) = self.keep {
            self.referee.world.start_recording(keep);
        }
        self.enable_pages();
        // Reloading the same rules does nothing, but it puts them in the log.
        self.referee.call(Call::Reload(self.referee.game.rules.clone()))?;
        let Design { is_format_2, is_large, .. } = self.referee.game.design;
        self.referee.coverage.reach_often("all", "matches begun in format 2", is_format_2.into());
        self.referee.coverage.reach_often(
            "all",
            "matches begun with large characters",
            is_large.into(),
        );
        self.open_network()
    }

    fn enable_pages(&mut self) {
        if self.has_pages {
            self.referee.world.enable_pages();
        }
    }

    fn make_a_move(&mut self) -> Result<(), Fault> {
        match self.chance.below(400) {
            0..172 => self.request(),
            172..180 => self.drill(),
            180..250 => self.press(),
            250..265 => self.intend_locally(),
            265..268 => self.be_greedy(),
            268..375 => {
                let length = self.frame_length();
                self.frame(length)
            }
            375..390 => self.disturb_network(),
            390 => self.heal(),
            391..394 => self.compare_twins(),
            394..396 => self.restore(),
            396..398 => self.use_saves(),
            _ if self.reloads => self.reload(),
            _ => Ok(()),
        }
    }

    fn frame_length(&mut self) -> Time {
        match self.chance.below(16) {
            0 => Time::from_micros(self.chance.below(3) as u64),
            1..5 => Time::from_micros(16_667),
            5 => self.chance.span(1_500),
            _ => self.chance.span(150),
        }
    }

    /// Makes a call, and answers its events as game code would, or nearly always would.
    fn call(&mut self, call: Call) -> Result<Reply, Fault> {
        let reply = self.referee.call(call)?;
        for event in std::mem::take(&mut self.referee.events) {
            let Some(entity) = event.entity else { continue };
            let answer = match event.kind {
                EventKind::RespawnDue { .. } => {
                    Request::AttachAvatar(entity, self.memory.new_host_id())
                }
                EventKind::RemovalDue => Request::Despawn(entity),
                EventKind::Despawned => {
                    self.memory.despawned.push(entity);
                    continue;
                }
                _ => continue,
            };
            if !self.chance.one_in(8) {
                self.call(Call::Execute(answer))?;
            }
        }
        Ok(reply)
    }

    fn request(&mut self) -> Result<(), Fault> {
        let mut generator =
            RequestGenerator { chance: &mut self.chance, peer: &self.referee.world };
        let Some(request) = generator.request(&self.referee.scene, &mut self.memory) else {
            return Ok(());
        };
        let is_queued = may_be_queued(&request) && self.chance.one_in(5);
        self.call(if is_queued { Call::Enqueue(request) } else { Call::Execute(request) }).map(drop)
    }

    /// A press of a listen server's own player.
    fn intend_locally(&mut self) -> Result<(), Fault> {
        let mut generator =
            RequestGenerator { chance: &mut self.chance, peer: &self.referee.world };
        let made = generator
            .entity()
            .and_then(|entity| Some(Call::Intend(entity, generator.intent(entity)?)));
        made.map_or(Ok(()), |call| self.call(call).map(drop))
    }

    fn frame(&mut self, length: Time) -> Result<(), Fault> {
        self.deliver_intents()?;
        let goal = self.referee.world.now() + length;
        let advance = if self.chance.one_in(2) { Call::Advance } else { Call::AdvanceUntilRespawn };
        while self.call(advance(goal))? != Reply::Advanced(true) {}
        self.replicate()
    }

    fn restore(&mut self) -> Result<(), Fault> {
        let stays = self.keep.is_some() || self.chance.one_in(2);
        self.call(if stays { Call::Restore } else { Call::Migrate })?;
        self.enable_pages();
        Ok(())
    }

    fn use_saves(&mut self) -> Result<(), Fault> {
        let characters: Vec<_> = self.referee.scene.characters.keys().copied().collect();
        let (from, to) = (self.chance.among(&characters), self.chance.among(&characters));
        let world = &self.referee.world;
        let fresh = [
            from.and_then(|it| world.export_character(*it).ok()),
            Some(world.export_interactions()),
        ];
        let [character, targets] = std::mem::replace(&mut self.saves, fresh);
        if let Some((entity, save)) = to.zip(character) {
            self.call(Call::ImportCharacter(*entity, save))?;
        }
        targets.map_or(Ok(()), |save| self.call(Call::ImportInteractions(save)).map(drop))
    }

    /// Swaps the rules for others that share only their names, and has clients connect again.
    fn reload(&mut self) -> Result<(), Fault> {
        self.referee.coverage.reach("host", "rules reloaded");
        let game = load(Design::random(&mut self.chance), Some(self.referee.world.now()))?;
        let call = Call::Reload(game.rules.clone());
        self.referee.game = Rc::new(game);
        self.call(call)?;
        self.open_network()
    }

    /// Removes everything, after which nothing may happen.
    fn close(&mut self) -> Result<(), Fault> {
        let recording = self.referee.world.recording();
        self.referee.call_with(Call::Look, Extras { recording, ..Extras::default() })?;
        self.referee.world.stop_recording();

        self.frame(Time::ZERO)?;
        let scene = self.referee.scene.clone();
        let characters = scene.characters.keys().map(|it| Request::Despawn(*it));
        let pickups = scene.pickups.iter().map(|it| Request::RemovePickup(it.pickup));
        let targets = scene.targets.keys().map(|it| Request::RemoveTarget(*it));
        for request in characters.chain(pickups).chain(targets) {
            self.call(Call::Execute(request))?;
        }
        self.heal()?;
        self.frame(Time::from_millis(2_000))?;

        let tomorrow = self.referee.world.now() + Time::from_millis(86_400_000);
        let deserted = Extras { is_deserted: true, ..Extras::default() };
        self.referee.call_with(Call::Advance(tomorrow), deserted)?;
        self.referee.call(Call::Finish).map(drop)
    }
}
