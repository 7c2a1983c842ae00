//! Two copies of the world with other secrets, and a client that pries into both.

use std::rc::Rc;

use tribunal_core::{
    AbilityId, Act, Action, Activate, AttributeId, BaseOp, Entity, Handle, Id, Intent, Num, Peer,
    Point, Reason, Request, Time, Visibility, World,
};

use super::Match;
use super::client::{Client, forget_owner};
use super::requests::RequestGenerator;
use crate::Fault;
use crate::call::Call;
use crate::design::{BULK, HANDICAP, MANA, PRIVATE, SECRET, SHIELD};
use crate::observation::{Extras, Scene, Twin};

const PROBES: usize = 8;

impl Match<'_> {
    pub(super) fn compare_twins(&mut self) -> Result<(), Fault> {
        let Some(spy) = self.any_entity() else { return Ok(()) };
        let mut world = self.referee.world.clone();
        world.stop_recording();
        let mut client = self.new_client();
        let connection = world.connect(&client.replica.hello()).expect("it has the same rules");
        world.control(connection, Some(spy)).expect("the entity is there");
        client.set_control(Some(spy), &self.views);
        let mut worlds = [world.clone(), world];
        for requests in self.secrets(spy) {
            for (world, request) in worlds.iter_mut().zip(requests) {
                world.execute(&request).ok();
            }
        }

        let (mut views, mut twins) = (self.views.clone(), Vec::new());
        forget_owner(&mut views, spy);
        for _ in 0..PROBES {
            let now = worlds[0].now() + Time::from_millis(self.chance.pick(&[10, 10, 160]));
            let mut frames = worlds.each_mut().map(|world| play_frame(world, now, &client, spy));
            for (stream, bytes) in &frames[0].sent {
                client.offer(&mut self.chance, now, *stream, bytes);
                views.insert(*stream, bytes.clone());
            }
            client.receive((&mut self.chance, self.referee.coverage), now, &views)?;
            self.pry(&mut client, now);
            while let Some(bytes) = client.next_intent(&mut self.chance, now) {
                worlds.iter_mut().for_each(|world| _ = world.receive_intent(connection, &bytes));
            }
            // A target's view tells where it is. The client knows the handles of those on other
            // characters, but they count as no longer relevant to it.
            for Twin { scene, sent, .. } in &mut frames {
                let borne = |subject: Handle| scene.targets.get(&subject.cast()?)?.bearer;
                sent.retain(|((subject, ..), _)| borne(*subject).is_none());
            }
            twins.push(frames);
        }
        self.referee.call_with(Call::Look, Extras { twins, ..Extras::default() }).map(drop)
    }

    /// Requests in pairs, which leave the copies unlike only in what the client of `spy` is not
    /// told. They may leave it far from the others and short of mana, so that it is refused.
    fn secrets(&mut self, spy: Entity) -> Vec<[Request; 2]> {
        let (game, scene) = (self.referee.game.clone(), self.referee.scene.clone());
        let (reach, is_poor) = (self.chance.pick(&[0, 500]), self.chance.one_in(2));
        let mut pairs = Vec::new();
        for (&entity, character) in &scene.characters {
            let act = |action| Request::from(Act::new(action, entity));
            let places = [HANDICAP, SECRET, PRIVATE]
                .into_iter()
                .filter(|it| *it != PRIVATE || entity != spy);
            for attribute in places.filter_map(|place| game.rules.id_at::<AttributeId>(place)) {
                let more =
                    if attribute.index() == HANDICAP { Num::ONE } else { Num::from(123_456_789) };
                pairs.push(
                    [Num::ONE, Num::ONE + more]
                        .map(|it| act(Action::ChangeBase(attribute, BaseOp::Override, it))),
                );
            }
            for place in [MANA, SHIELD] {
                let Some((resource, pool)) =
                    game.rules.id_at(place).zip(character.resources[place])
                else {
                    continue;
                };
                let most = if is_poor { (pool.value - Num::ONE).max(Num::ZERO) } else { Num::ZERO };
                let is_secret = game.design.resources[place].visible == Visibility::Server;
                let more = if is_secret { Num::from_steps(137) } else { Num::ZERO };
                pairs.push(
                    [most + Num::STEP, most + Num::STEP + more]
                        .map(|it| act(Action::Drain(resource, it))),
                );
            }
            if entity != spy {
                let (x, y) = (self.chance.amount(100) + reach.into(), self.chance.amount(100));
                pairs.push([x, x + Num::ONE].map(|x| Request::Move(entity, Point::new(x, y, 0))));
                // A public change, so that the public view is sent.
                pairs.push([(); 2].map(|()| Request::SetTeam(entity, character.team + 3)));
            }
        }
        pairs
    }

    /// Presses an ability, or else anything.
    fn pry(&mut self, client: &mut Client, now: Time) {
        let Some(own) = client.replica.controlled() else { return };
        let granted = client.replica.entity(own).into_iter().flat_map(|it| it.abilities());
        let designed = |ability: AbilityId| &self.referee.game.design.abilities[ability.index()];
        let plain = granted.map(|it| it.ability).filter(|it| !designed(*it).name.starts_with(BULK));
        let ability = self.chance.among(plain);
        let mut generator = RequestGenerator { chance: &mut self.chance, peer: &client.replica };
        let intent = match (generator.chance.below(4), ability) {
            (0, _) => generator.press(own).map(Intent::Interact),
            (1.., Some(ability)) => Some(generator.aimed(own, ability, designed(ability).target)),
            _ => generator.intent(own),
        };
        intent.map(|intent| client.send(&mut self.chance, now, intent));
    }
}

fn play_frame(world: &mut World, now: Time, client: &Client, spy: Entity) -> Twin {
    while world.advance_to(now) < now {}
    let events = std::iter::from_fn(|| world.poll_event()).collect();
    let next =
        || world.poll_update().map(|it| ((it.subject, it.channel, it.page), Rc::from(it.bytes)));
    let sent = std::iter::from_fn(next).filter(|(stream, _)| client.is_for_it(*stream)).collect();
    let is_too_dear = |ability: &AbilityId| {
        let refusal = world.can_activate(&Activate::new(spy, *ability)).err();
        refusal.is_some_and(|it| it.reason == Reason::CannotAfford)
    };
    let too_dear = world.rules().ids().filter(is_too_dear).collect();
    Twin { events, scene: Scene::of(world), too_dear, sent }
}
