//! A session's saves, snapshots and recording.

use tribunal_core::{Entity, Handle, Keep, Peer, Time, World};
use tribunal_rules::{fold, quote};

use super::Session;
use crate::{HostError, HostResult};

/// A scenario is recorded whole, unless it needs more than this.
const MAX_RECORDING_BYTES: usize = 1 << 30;

impl Session<'_> {
    pub(super) fn start_recording(&mut self) -> HostResult<()> {
        let mut keep = Keep::default();
        (keep.time, keep.bytes) = (Time::NEVER, MAX_RECORDING_BYTES);
        self.is_recording = true;
        self.host.storage()?.start_recording(keep)
    }

    /// The recording so far, if the options asked for one.
    pub fn recording(&mut self) -> HostResult<Option<Vec<u8>>> {
        self.is_recording.then(|| self.host.storage()?.recording()).transpose()
    }

    /// Gives something its name in the log and the recording.
    pub(super) fn christen(&mut self, subject: Handle, name: &str) -> HostResult<()> {
        self.names.insert(subject, name.to_owned());
        if self.is_recording {
            self.host.storage()?.name_in_recording(subject, name)
        } else {
            Ok(())
        }
    }

    /// Replaces the world by its own restored snapshot, which must change nothing.
    pub fn pass_through_snapshot(&mut self) -> HostResult<()> {
        let storage = self.host.storage()?;
        let snapshot = storage.snapshot()?;
        storage.restore(&snapshot)
    }

    pub(crate) fn save_character(&mut self, slot: &str, entity: Entity) -> HostResult<()> {
        let save = self.host.storage()?.export_character(entity)?;
        self.saves.insert(fold(slot), save);
        Ok(())
    }

    /// What a step before this saved.
    pub(crate) fn saved(&self, slot: &str) -> HostResult<Vec<u8>> {
        let unsaved = || HostError(format!("no step before this saved {}", quote(slot)));
        self.saves.get(&fold(slot)).cloned().ok_or_else(unsaved)
    }

    /// Gives how many things did not match.
    pub(crate) fn load_character(&mut self, entity: Entity, save: &[u8]) -> HostResult<usize> {
        self.host.storage()?.import_character(entity, save)
    }

    /// Replaces the world by one that has this session's rules.
    pub(crate) fn load_world(&mut self, world: &World, names: &[(Handle, &str)]) -> HostResult<()> {
        if self.has_network {
            return Err(HostError("`load_world` cannot be played with clients".to_owned()));
        }
        self.host.storage()?.restore(&world.snapshot())?;
        let characters = world.entities().into_iter().filter_map(|it| world.entity(it).ok());
        let taken = characters.map(|it| it.owner().max(it.avatar())).max().unwrap_or(0);
        // The host's ids may be addresses; any that are free will do.
        self.last_host_id = self.last_host_id.max(taken.min(u64::MAX / 2));
        self.now = world.now();
        self.progress += 1;
        self.counts.clear();
        names.iter().try_for_each(|(subject, name)| self.christen(*subject, name))
    }
}
