//! A world and its replicas, with the test carrying the bytes.

use std::ptr::null_mut;

use tribunal::*;

use crate::support::*;

struct Client {
    game: Game,
    connection: TribunalHandle,
}

/// The first client controls the hero; the second only watches.
struct Match {
    server: Game,
    hero: TribunalHandle,
    clients: [Client; 2],
    now_us: u64,
}

fn connect(server: &Game, client: &Game, connection: &mut TribunalHandle) -> TribunalStatus {
    let hello = list!(0, tribunal_replica_hello(client.peer)).unwrap();
    unsafe { tribunal_world_connect(server.peer, hello.as_ptr(), hello.len(), connection) }
}

fn updates(server: &Game) -> Vec<(TribunalUpdate, Vec<u8>)> {
    let next = || {
        let mut update = sized();
        let bytes = list!(0, tribunal_world_poll_update(server.peer, &mut update));
        Some((update, bytes?))
    };
    std::iter::from_fn(next).collect()
}

impl Client {
    fn local(&self, server_handle: TribunalHandle) -> TribunalHandle {
        let mut local = 0;
        ok(unsafe { tribunal_replica_local(self.game.peer, server_handle, &mut local) });
        local
    }

    fn apply(&self, bytes: &[u8], subject: &mut TribunalHandle) -> TribunalStatus {
        unsafe { tribunal_replica_apply(self.game.peer, bytes.as_ptr(), bytes.len(), subject) }
    }

    fn next_intent(&self) -> Option<Vec<u8>> {
        list!(0, tribunal_replica_poll_intent(self.game.peer))
    }

    fn send(&self, server: &Game, bytes: &[u8]) -> TribunalStatus {
        unsafe {
            tribunal_world_receive_intent(server.peer, self.connection, bytes.as_ptr(), bytes.len())
        }
    }
}

impl Match {
    fn start() -> Self {
        let (server, [hero]) = Game::of(["Hero"]);
        let clients = [(); 2].map(|()| {
            let mut client = Client { game: Game::replica(RULES), connection: 0 };
            ok(connect(&server, &client.game, &mut client.connection));
            client
        });
        ok(unsafe { tribunal_world_control(server.peer, clients[0].connection, hero) });
        let mut started = Self { server, hero, clients, now_us: 0 };
        started.frame();
        started
    }

    fn frame(&mut self) {
        self.now_us += 10_000;
        for client in &self.clients {
            while let Some(intent) = client.next_intent() {
                ok(client.send(&self.server, &intent));
            }
            client.game.advance(self.now_us);
        }
        self.server.advance(self.now_us);
        for (update, bytes) in updates(&self.server) {
            let audience = if update.channel == TRIBUNAL_CHANNEL_OWNER { 1 } else { 2 };
            for client in &self.clients[..audience] {
                let mut subject = 0;
                ok(client.apply(&bytes, &mut subject));
                assert_eq!(subject, client.local(update.subject));
            }
        }
    }

    /// A client, and its handle for the hero.
    fn client(&self, index: usize) -> (&Game, TribunalHandle) {
        (&self.clients[index].game, self.clients[index].local(self.hero))
    }
}

#[test]
fn each_client_reads_what_it_is_told() {
    let mut game = Match::start();
    game.server.run(damage(game.hero, 10.0));
    game.frame();
    for (index, role, mana) in
        [(0, TRIBUNAL_ROLE_OWNER, Some(50.0)), (1, TRIBUNAL_ROLE_OBSERVER, None)]
    {
        let (client, hero) = game.client(index);
        assert_eq!((client.info(hero).role, client.resource(hero, "Health")), (role, 90.0));
        assert_eq!(client.value(hero, TRIBUNAL_READ_RESOURCE, "Mana"), mana);
        assert_eq!(client.value(hero, TRIBUNAL_READ_ATTRIBUTE, "Threat"), None);
        let events = client.events();
        assert_eq!(only(&events, TRIBUNAL_EVENT_READY).entity, hero);
        assert_eq!(only(&events, TRIBUNAL_EVENT_DAMAGED).value, 10.0);

        let mut info = sized();
        ok(unsafe { tribunal_read_peer(client.peer, &mut info) });
        assert_eq!((info.kind, info.controlled), (TRIBUNAL_PEER_REPLICA, [hero, 0][index]));
    }
}

#[test]
fn an_intent_is_predicted_and_then_confirmed() {
    let mut game = Match::start();
    let (client, hero) = game.client(0);
    let number = client.ask(tribunal_intend, client.bolt(hero)).number;
    let started = only(&client.events(), TRIBUNAL_EVENT_ACTIVATED);
    assert_eq!((u64::from(started.intent), started.flags), (number, TRIBUNAL_IS_PREDICTED));
    assert_eq!(
        (client.resource(hero, "Mana"), game.server.resource(game.hero, "Mana")),
        (30.0, 50.0)
    );

    game.frame();
    assert_eq!(game.server.resource(game.hero, "Mana"), 30.0);
    let confirmed = only(&game.client(0).0.events(), TRIBUNAL_EVENT_CONFIRMED);
    assert_eq!((confirmed.intent, confirmed.handle), (started.intent, started.handle));
}

#[test]
fn a_wrong_prediction_is_rolled_back_with_the_servers_refusal() {
    let mut game = Match::start();
    let mana = game.server.id(TRIBUNAL_KIND_RESOURCE, "Mana");
    game.server.run(TribunalRequest {
        id: mana,
        amount: 45.0,
        ..request(TRIBUNAL_REQUEST_DRAIN, game.hero)
    });
    let (client, hero) = game.client(0);
    let bolt = client.bolt(hero);
    client.ask(tribunal_intend, bolt);
    game.frame();

    let events = game.client(0).0.events();
    assert_eq!(only(&events, TRIBUNAL_EVENT_ROLLED_BACK).id, bolt.id);
    let TribunalEvent { id, refusal, .. } = only(&events, TRIBUNAL_EVENT_INTENT_REFUSED);
    assert_eq!((id, refusal.reason), (bolt.id, TRIBUNAL_REASON_CANNOT_AFFORD));
    assert_eq!((refusal.id, refusal.amount), (mana, 15.0));
    assert!(game.client(1).0.events().iter().all(|event| event.refusal.reason == 0));
}

#[test]
fn a_disconnect_interrupts_a_held_ability_and_ends_the_connection() {
    let mut game = Match::start();
    let (client, hero) = game.client(0);
    client.ask(tribunal_intend, client.activation(hero, "Block"));
    game.frame();
    let disconnect =
        || unsafe { tribunal_world_disconnect(game.server.peer, game.clients[0].connection) };
    ok(disconnect());
    assert_eq!(only(&game.server.events(), TRIBUNAL_EVENT_ENDED).code, TRIBUNAL_ENDING_INTERRUPTED);
    fails(disconnect(), TRIBUNAL_ERROR_STALE_HANDLE, "connection");
}

#[test]
fn a_replica_learns_engine_objects_and_forgets_what_is_not_relevant() {
    let game = Match::start();
    let (client, hero) = game.client(1);
    let (at, mut found) = (TribunalPoint { x: 4.0, y: 5.0, z: 6.0 }, 0);
    unsafe {
        ok(tribunal_replica_set_host(client.peer, hero, 8, 9));
        ok(tribunal_replica_set_position(client.peer, hero, &at));
        ok(tribunal_find_entity(client.peer, 9, &mut found));
        assert_eq!((found, client.info(hero).position), (hero, at));
        let nowhere = TribunalPoint { x: f64::NAN, ..at };
        let status = tribunal_replica_set_position(client.peer, hero, &nowhere);
        fails(status, TRIBUNAL_ERROR_INVALID_NUMBER, "position");
        let (point, mut skipped) = (TribunalPoint { x: 7.0, ..at }, 0);
        let frame = [hero + 1, hero].map(|entity| TribunalPosition { entity, point, ..sized() });
        ok(tribunal_set_positions(client.peer, frame.as_ptr(), 2, &mut skipped));
        assert_eq!((skipped, client.info(hero).position), (1, point));
        ok(tribunal_replica_forget(client.peer, hero));
    }
    assert_eq!(only(&client.events(), TRIBUNAL_EVENT_DESPAWNED).entity, hero);
}

#[test]
fn a_client_that_loses_control_becomes_an_observer() {
    let game = Match::start();
    let (client, hero) = game.client(0);
    ok(unsafe { tribunal_replica_release_control(client.peer) });
    assert_eq!(client.info(hero).role, TRIBUNAL_ROLE_OBSERVER);
    assert_eq!(client.value(hero, TRIBUNAL_READ_RESOURCE, "Mana"), None);
}

#[test]
fn an_older_view_is_taken_only_after_a_seek() {
    let game = Match::start();
    let (client, hero) = (&game.clients[1], game.client(1).1);
    let [older, newer] = [(); 2].map(|()| {
        game.server.run(damage(game.hero, 10.0));
        let mut all = updates(&game.server).into_iter();
        all.find(|(update, _)| update.channel == TRIBUNAL_CHANNEL_PUBLIC).unwrap().1
    });
    let health_after = |view: &[u8]| {
        ok(client.apply(view, &mut 0));
        client.game.resource(hero, "Health")
    };
    assert_eq!([health_after(&newer), health_after(&older)], [80.0, 80.0]);
    ok(unsafe { tribunal_replica_seek(client.game.peer) });
    assert_eq!(health_after(&older), 90.0);
}

#[test]
fn each_side_keeps_to_its_own_calls() {
    let game = Match::start();
    let (client, hero) = game.client(0);
    assert_eq!(client.refusal(damage(hero, 1.0)), TRIBUNAL_REASON_NOT_AUTHORITY);
    let poll =
        unsafe { tribunal_world_poll_update(client.peer, &mut sized(), null_mut(), 0, &mut 0) };
    fails(poll, TRIBUNAL_ERROR_WRONG_PEER, "needs a world");
    fails(
        unsafe { tribunal_replica_seek(game.server.peer) },
        TRIBUNAL_ERROR_WRONG_PEER,
        "needs a replica",
    );
    let by_servers_handle = unsafe { tribunal_read_entity(client.peer, game.hero, &mut sized()) };
    fails(by_servers_handle, TRIBUNAL_ERROR_STALE_HANDLE, "another peer's");
}

#[test]
fn a_client_with_other_rules_is_turned_away() {
    let (server, client) = (Game::world(), Game::replica(&RULES.replace("Mana = 20", "Mana = 2")));
    let mut connection = 0;
    fails(connect(&server, &client, &mut connection), TRIBUNAL_ERROR_RULES_MISMATCH, "same rules");
    assert_eq!(connection, 0);
}

#[test]
fn damaged_repeated_and_stolen_bytes_give_a_status() {
    let game = Match::start();
    let (server, [owner, watcher]) = (&game.server, &game.clients);
    for junk in [&[][..], &[0xff; 40], &[0xff; 5_000]] {
        fails(owner.send(server, junk), TRIBUNAL_ERROR_MALFORMED, "damaged");
        fails(owner.apply(junk, &mut 0), TRIBUNAL_ERROR_MALFORMED, "damaged");
        let status =
            unsafe { tribunal_world_connect(server.peer, junk.as_ptr(), junk.len(), &mut 0) };
        fails(status, TRIBUNAL_ERROR_MALFORMED, "damaged");
    }
    owner.game.ask(tribunal_intend, owner.game.bolt(owner.local(game.hero)));
    let intent = owner.next_intent().unwrap();
    fails(watcher.send(server, &intent), TRIBUNAL_ERROR_NOT_CONTROLLING, "does not control");
    ok(owner.send(server, &intent));
    fails(owner.send(server, &intent), TRIBUNAL_ERROR_OUT_OF_ORDER, "repeats");
}

#[test]
fn what_is_received_waits_for_the_clock_or_a_flush() {
    let game = Match::start();
    let (client, hero) = game.client(1);
    let hit = || {
        game.server.run(damage(game.hero, 10.0));
        for (_, bytes) in updates(&game.server) {
            let (at, length, mut subject) = (bytes.as_ptr(), bytes.len(), 0);
            ok(unsafe { tribunal_replica_receive(client.peer, at, length, &mut subject) });
            assert_eq!(subject, hero);
        }
    };
    hit();
    assert_eq!(client.resource(hero, "Health"), 100.0);
    ok(unsafe { tribunal_replica_flush(client.peer, hero) });
    assert_eq!(client.resource(hero, "Health"), 90.0);
    hit();
    client.advance(20_000);
    assert_eq!(client.resource(hero, "Health"), 80.0);
}

#[test]
fn a_character_that_is_to_be_forgotten_soon_stays_for_two_seconds() {
    let game = Match::start();
    let (client, hero) = game.client(1);
    ok(unsafe { tribunal_replica_forget_soon(client.peer, hero) });
    for (time_us, is_gone) in [(2_000_000, false), (2_100_000, true)] {
        client.advance(time_us);
        assert_eq!(client.events().iter().any(|it| it.kind == TRIBUNAL_EVENT_DESPAWNED), is_gone);
    }
}

#[test]
fn an_intent_that_is_due_can_run_before_the_clock_moves() {
    let game = Match::start();
    let ((client, hero), link) = (game.client(0), &game.clients[0]);
    let run_due = || unsafe { tribunal_world_run_due_intent(game.server.peer, link.connection) };
    assert_eq!(run_due(), TRIBUNAL_NONE);
    client.ask(tribunal_intend, client.bolt(hero));
    ok(link.send(&game.server, &link.next_intent().unwrap()));
    assert_eq!(game.server.resource(game.hero, "Mana"), 50.0);
    ok(run_due());
    assert_eq!(game.server.resource(game.hero, "Mana"), 30.0);
}

#[test]
fn a_large_character_is_whole_with_pages_and_without_them_is_cut_with_a_warning() {
    let attribute = |n| format!("attributes.A{n}.default = {n}.5\n");
    let rules = (0..400).map(attribute).collect::<String>()
        + "resources.Health = { max = 9, vital = true }\neffects.Ring.duration = 'infinite'\n\
           archetypes.Hero = { values = { Health = 'max' }, effects = ['Ring'] }";
    for has_pages in [false, true] {
        let server = Game::with(&rules);
        if has_pages {
            ok(unsafe { tribunal_world_enable_pages(server.peer) });
        }
        let (hero, mut own) = (server.spawn("Hero"), 0);
        let mut client = Client { game: Game::replica(&rules), connection: 0 };
        ok(connect(&server, &client.game, &mut client.connection));
        ok(unsafe { tribunal_world_control(server.peer, client.connection, hero) });
        let sent = updates(&server);
        sent.iter().rev().for_each(|(_, bytes)| ok(client.apply(bytes, &mut own)));

        let game = &client.game;
        let told = [(TRIBUNAL_READ_ATTRIBUTE, "A399"), (TRIBUNAL_READ_STACKS, "Ring")];
        let told = told.map(|(what, name)| game.value(own, what, name));
        assert_eq!(told, if has_pages { [Some(399.5), Some(1.0)] } else { [None; 2] });
        assert_eq!(sent.iter().any(|(update, _)| update.page != 0), has_pages);
        assert_eq!(game.info(own).flags & TRIBUNAL_IS_PARTIAL == 0, has_pages);
        let is_warning = |it: &TribunalEvent| {
            (it.kind, it.code) == (TRIBUNAL_EVENT_WARNING, TRIBUNAL_WARNING_VIEW_CUT)
        };
        assert_eq!(game.events().iter().any(is_warning), !has_pages);
    }
}
