//! Saves, snapshots and recordings. An input's first byte says whether the rest is a body, or edits
//! to a good one.

use std::sync::LazyLock;

use rmpv::Value;
use tribunal_core::{Peer, Player, Rules, World};

use crate::fight::{self, Fight};
use crate::input::{Input, join};
use crate::layout::{self, body, body_bytes, decode, encode, seal};
use crate::messages::FIGHT;
use crate::tree::Tree;
use crate::{crowd, usage};

const AS_IT_IS: u8 = 0;
const EDITS: u8 = 2;

fn body_from(mode: u8, mut input: Input<'_>, good: &Tree) -> Vec<u8> {
    if mode & EDITS == 0 { input.0.to_vec() } else { encode(&good.edited(&mut input)) }
}

/// A character's, and then the targets'.
static SAVES: LazyLock<[(Vec<u8>, Tree); 2]> = LazyLock::new(|| {
    [fight::save(), FIGHT.world.export_interactions()].map(|file| {
        let tree = Tree::new(body(&file));
        (file, tree)
    })
});

pub fn save(bytes: &[u8]) -> bool {
    let mut input = Input(bytes);
    let mode = input.byte();
    let is_character = mode & 1 == 0;
    let (like, tree) = &SAVES[usize::from(!is_character)];
    let (file, mut world) = (seal(like, &body_from(mode, input, tree)), FIGHT.world.clone());
    let import = |world: &mut World, file: &[u8]| match is_character {
        true => world.import_character(FIGHT.hero, file).map(|report| report.to_string()),
        false => world.import_interactions(file).map(|report| report.to_string()),
    };
    import(&mut world, bytes).ok();
    if import(&mut world, &file).is_err() {
        return false;
    }
    let exports =
        [world.export_character(FIGHT.hero).expect("it is there"), world.export_interactions()];
    import(&mut world, &exports[usize::from(!is_character)]).expect("what the world itself wrote");
    assert!(usage::play_on(&mut world), "a client refused what its server sent");
    true
}

pub fn save_seeds() -> Vec<Vec<u8>> {
    let both = |(which, (file, _)): (u8, &(Vec<u8>, Tree))| {
        [[&[AS_IT_IS | which], body_bytes(file)].concat(), vec![EDITS | which]]
    };
    (0..).zip(SAVES.iter()).flat_map(both).collect()
}

struct Snapshot {
    file: Vec<u8>,
    rules: Value,
    world: Tree,
}

static SNAPSHOT: LazyLock<Snapshot> = LazyLock::new(|| {
    // Events are only ever handed out, and would draw most of the edits.
    let mut fight = FIGHT.world.clone();
    while fight.poll_event().is_some() {}
    let file = fight.snapshot();
    let parts = body(&file);
    let world = Tree::new(decode(parts["world"].as_slice().expect("bytes")));
    Snapshot { rules: parts["rules"].clone(), world, file }
});

pub fn snapshot(bytes: &[u8]) -> bool {
    let mut input = Input(bytes);
    let world = body_from(input.byte(), input, &SNAPSHOT.world);
    let parts = vec![("rules".into(), SNAPSHOT.rules.clone()), ("world".into(), world.into())];
    let rules = FIGHT.world.rules();
    let mut world = World::new(rules.clone(), 0);
    if world.restore(&layout::with_body(&SNAPSHOT.file, &Value::Map(parts))).is_err() {
        return false;
    }
    usage::look_at(&mut world);
    usage::play_on(&mut world);
    true
}

pub fn snapshot_seeds() -> Vec<Vec<u8>> {
    let world = encode(&SNAPSHOT.world.edited(&mut Input(&[])));
    vec![[&[AS_IT_IS], &world[..]].concat(), vec![EDITS], vec![EDITS, 0, 0, 7, 0]]
}

struct Recording {
    envelope: Vec<u8>,
    /// Each with its kind as its first byte.
    entries: Vec<Vec<u8>>,
    /// Edits are made to a file of version 2, whose every entry is MessagePack.
    old_envelope: Vec<u8>,
    /// Its entries up to its restore, as pairs of a kind and a value.
    tree: Tree,
    other_rules: Rules,
}

static RECORDING: LazyLock<Recording> = LazyLock::new(|| {
    let mut fight = Fight::recorded();
    for frame in 0..6 {
        crowd::walk(&mut fight.world, &[fight.hero, fight.ogre, fight.hero], frame);
    }
    fight.wait(100);
    fight.world.disconnect(fight.connection).expect("it is connected");
    let file = fight.world.recording().expect("it is being recorded");
    let old = include_bytes!("../../../rust-core/core/tests/samples/0.1.1/fight.recording");
    let pairs = layout::entries(old).into_iter().map(|it| (it[0], decode(&it[1..])));
    let pairs = pairs.take_while(|(_, value)| value["Restore"].is_nil());
    let pairs = pairs.map(|(kind, value)| Value::Array(vec![kind.into(), value]));
    Recording {
        envelope: seal(&file, body_bytes(&file)),
        entries: layout::entries(&file),
        old_envelope: seal(old, body_bytes(old)),
        tree: Tree::new(Value::Array(pairs.collect())),
        other_rules: Rules::parse(&fight::RULES.replace("Burning", "Scorched")).expect("rules"),
    }
});

fn entries_from(mode: u8, mut input: Input<'_>) -> Vec<Vec<u8>> {
    if mode & EDITS == 0 {
        return std::iter::from_fn(|| (!input.is_spent()).then(|| input.piece().to_vec()))
            .collect();
    }
    let entry =
        |pair: &Value| [vec![pair[0].as_u64().unwrap_or(0) as u8], encode(&pair[1])].concat();
    RECORDING.tree.edited(&mut input).as_array().into_iter().flatten().map(entry).collect()
}

pub fn recording(bytes: &[u8]) -> bool {
    let mut input = Input(bytes);
    let mode = input.byte();
    let envelope = if mode & EDITS == 0 { &RECORDING.envelope } else { &RECORDING.old_envelope };
    let file = layout::with_entries(envelope.clone(), entries_from(mode, input));
    let Ok(mut player) = Player::open(&file) else { return false };
    if mode & 1 == 1 {
        player.change_rules(RECORDING.other_rules.clone()).expect("an empty world takes any rules");
    }
    let mut steps = 0;
    while let Ok(Some(_)) = player.step() {
        std::hint::black_box(player.next_time());
        steps += 1;
    }
    usage::look_at(&mut player.world().clone());
    steps > 0
}

pub fn recording_seeds() -> Vec<Vec<u8>> {
    let entries = join(RECORDING.entries.iter().map(Vec::as_slice));
    vec![[&[AS_IT_IS], &entries[..]].concat(), vec![EDITS], vec![EDITS | 1]]
}
