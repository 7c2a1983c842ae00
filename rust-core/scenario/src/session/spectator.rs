//! What a session shows to its spectator.

use super::{Session, name};
use crate::{Failure, Spectator};

impl<'h> Session<'h> {
    pub(crate) fn seat_spectator(&mut self, spectator: &'h mut dyn Spectator) {
        self.spectator = Some(spectator);
    }

    pub(crate) fn progress(&self) -> u64 {
        self.progress
    }

    pub(crate) fn show_failure(&mut self, failure: &Failure) {
        if let Some(spectator) = &mut self.spectator {
            spectator.failed(failure, &|handle| name(&self.names, handle));
        }
    }

    /// Hands over what each client has seen since the last time, or else drops it.
    pub(super) fn show_clients(&mut self) {
        // What queued requests have made has no name until their answers are taken.
        let Some(network) = self.network.as_mut().filter(|_| self.answers.is_empty()) else {
            return;
        };
        let name = |handle| name(&self.names, handle);
        for (number, client) in network.clients() {
            client.hand_over((number, self.now), &self.subjects, &name, |frame| {
                self.spectator.iter_mut().for_each(|spectator| spectator.client_played(frame));
            });
        }
    }
}
