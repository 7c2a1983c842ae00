//! Intents from a hostile client, and views from a hostile server.

use std::sync::LazyLock;

use tribunal_core::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::fight::Fight;
use crate::game::ms;
use crate::input::{Input, join};
use crate::usage;

const CHECKSUM_BYTES: usize = 4;

pub static FIGHT: LazyLock<Fight> = LazyLock::new(Fight::new);

/// A message as one who has the rules can forge it. The handshake ends in their hash.
pub fn seal(hello: &[u8], body: &[u8]) -> Vec<u8> {
    let hash = hello.last_chunk().copied().map_or(0, u64::from_le_bytes);
    [body, &xxh3_64_with_seed(body, hash).to_le_bytes()[..CHECKSUM_BYTES]].concat()
}

fn unsealed(messages: &[Vec<u8>]) -> Vec<u8> {
    join(messages.iter().map(|bytes| &bytes[..bytes.len() - CHECKSUM_BYTES]))
}

/// An empty piece is a frame.
pub fn intents(bytes: &[u8]) -> bool {
    let (mut world, mut client) = (FIGHT.world.clone(), FIGHT.client.clone());
    let (mut input, hello, mut took_any) = (Input(bytes), client.hello(), false);
    world.connect(bytes).ok();
    for _ in 0..200 {
        match input.piece() {
            [] => assert!(usage::frame(&mut world, &mut client, 70), "the answer does not decode"),
            body => took_any |= world.receive_intent(FIGHT.connection, &seal(&hello, body)).is_ok(),
        }
        if input.is_spent() {
            break;
        }
    }
    assert!(usage::frame(&mut world, &mut client, 300), "the answer does not decode");
    if took_any {
        usage::look_at(&mut world);
        usage::look_at(&mut client);
    }
    took_any
}

pub fn intent_seeds() -> Vec<Vec<u8>> {
    let hero = FIGHT.client.controlled().expect("it is in control");
    let sent = |intents: &[Intent]| {
        let mut client = FIGHT.client.clone();
        intents.iter().for_each(|intent| _ = client.intend(hero, intent));
        let messages = std::iter::from_fn(|| client.poll_intent().map(<[u8]>::to_vec));
        unsealed(&messages.collect::<Vec<_>>())
    };
    let all = usage::intents(&FIGHT.client, hero);
    all.chunks(1).chain([&all[..]]).map(sent).filter(|seed| !seed.is_empty()).collect()
}

/// An empty piece is a frame in which the player presses everything.
pub fn views(bytes: &[u8]) -> bool {
    let (mut client, mut now) = (FIGHT.client.clone(), FIGHT.world.now());
    let (mut input, hello, mut took_any) = (Input(bytes), client.hello(), false);
    let mut play_a_frame = |client: &mut Replica| {
        if let Some(entity) = client.controlled() {
            for intent in usage::intents(client, entity) {
                client.intend(entity, &intent).ok();
            }
        }
        while client.poll_intent().is_some() {}
        now = now + ms(900);
        client.advance_to(now);
        usage::look_at(client);
    };
    for _ in 0..20 {
        match input.piece() {
            [] if took_any => play_a_frame(&mut client),
            body => took_any |= client.apply(&seal(&hello, body)).is_ok(),
        }
        if input.is_spent() {
            break;
        }
    }
    if took_any {
        play_a_frame(&mut client);
        client.release_control();
    }
    took_any
}

pub fn view_seeds() -> Vec<Vec<u8>> {
    let mut world = World::from_snapshot(&FIGHT.world.snapshot()).expect("its own snapshot");
    let mut messages = Vec::new();
    for removes_all in [false, false, true] {
        if removes_all {
            let pickups = world.pickups().into_iter().map(|it| Request::RemovePickup(it.pickup));
            for request in world.entities().into_iter().map(Request::Despawn).chain(pickups) {
                world.execute(&request).expect("it is there");
            }
        }
        world.advance_to(world.now() + ms(400));
        messages.extend(std::iter::from_fn(|| world.poll_update().map(|it| it.bytes.to_vec())));
    }
    messages.chunks(1).chain(messages.chunks(6)).map(unsealed).collect()
}
