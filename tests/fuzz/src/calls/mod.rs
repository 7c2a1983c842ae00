//! Sequences of C calls, on a world, a replica and a loader.

#![allow(unsafe_code, reason = "it calls the C ABI")]

mod arguments;

use std::ptr::null_mut;

use arguments::Arguments;
use tribunal::*;

use crate::fight::RULES;
use crate::input::{Input, noise};

/// Calls a function whose last three arguments are a `Room`.
macro_rules! into {
    ($room:expr, $function:ident($($argument:expr),*)) => {{
        let (start, capacity, length) = $room;
        $function($($argument,)* start, capacity, length)
    }};
}

/// Loaded once, since loading has a target of its own.
struct LoadedRules(*mut TribunalRules);

impl LoadedRules {
    fn new() -> Self {
        let (mut loader, mut rules) = (null_mut(), null_mut());
        // SAFETY: every pointer is valid for its length.
        unsafe {
            tribunal_loader_new(&mut loader);
            let (name, text) = (c"r".as_ptr(), RULES.as_ptr());
            tribunal_loader_add(loader, TRIBUNAL_SOURCE_RULES, name, 1, text, RULES.len());
            assert_eq!(tribunal_loader_load(loader, &mut rules), TRIBUNAL_OK);
            tribunal_loader_free(loader);
        }
        Self(rules)
    }
}

impl Drop for LoadedRules {
    fn drop(&mut self) {
        // SAFETY: it is freed once.
        unsafe { tribunal_rules_free(self.0) }
    }
}

thread_local! {
    static LOADED: LoadedRules = LoadedRules::new();
}

struct Host<'a> {
    args: Arguments<'a>,
    rules: *mut TribunalRules,
    loader: *mut TribunalLoader,
    world: *mut TribunalPeer,
    replica: *mut TribunalPeer,
    connection: TribunalHandle,
    now_us: u64,
    /// The latest file, for an import, a restore or a replay to take.
    save: Vec<u8>,
}

pub fn run(bytes: &[u8]) -> bool {
    let args = Arguments { input: Input(bytes), handles: vec![0], blocks: Vec::new() };
    let (rules, none) = (LOADED.with(|it| it.0), null_mut());
    let mut host = Host {
        args,
        rules,
        loader: null_mut(),
        world: none,
        replica: none,
        connection: 0,
        now_us: 0,
        save: Vec::new(),
    };
    let mut took_any = false;
    // SAFETY: `Arguments` keeps the header's contract, and each object is freed once, last.
    unsafe {
        host.open();
        while !host.args.input.is_spent() {
            let status = host.call();
            assert!(status != TRIBUNAL_ERROR_PANIC && status != TRIBUNAL_ERROR_POISONED);
            took_any |= status == TRIBUNAL_OK;
            host.args.blocks.clear();
        }
        tribunal_loader_free(host.loader);
        tribunal_peer_free(host.world);
        tribunal_peer_free(host.replica);
    }
    took_any
}

pub fn seeds() -> Vec<Vec<u8>> {
    (0..8).map(|seed| noise(seed, 600)).collect()
}

#[allow(unsafe_op_in_unsafe_fn, reason = "every line is a call under the contract above")]
impl Host<'_> {
    /// Makes a world with some of everything, and a replica that controls its first character.
    unsafe fn open(&mut self) {
        tribunal_loader_new(&mut self.loader);
        let mut options = TribunalPeerOptions::sized();
        options.flags = (self.args.input.byte() & 1).into();
        tribunal_peer_new(self.rules, &options, &mut self.world);
        options.kind = TRIBUNAL_PEER_REPLICA;
        tribunal_peer_new(self.rules, &options, &mut self.replica);
        let (spawn, place) = (TRIBUNAL_REQUEST_SPAWN, TRIBUNAL_REQUEST_PLACE);
        for (kind, id) in [(spawn, 1), (spawn, 2), (place, 1), (TRIBUNAL_REQUEST_PLACE_TARGET, 1)] {
            let mut outcome = TribunalOutcome::sized();
            let request = TribunalRequest { kind, id, ..TribunalRequest::sized() };
            tribunal_execute(self.world, &request, &mut outcome);
            assert_ne!(outcome.handle, 0, "{outcome:?}");
            self.learn(outcome.handle);
        }
        let (mut hello, mut length) = ([0; 128], 0);
        tribunal_replica_hello(self.replica, hello.as_mut_ptr(), hello.len(), &mut length);
        tribunal_world_connect(self.world, hello.as_ptr(), length, &mut self.connection);
        assert_eq!(
            tribunal_world_control(self.world, self.connection, self.args.handles[1]),
            TRIBUNAL_OK
        );
        self.exchange();
    }

    unsafe fn learn(&mut self, handle: TribunalHandle) {
        let mut local = 0;
        tribunal_replica_local(self.replica, handle, &mut local);
        self.args.handles.extend([handle, local].into_iter().filter(|it| *it != 0));
    }

    /// Carries intents up and updates down.
    unsafe fn exchange(&mut self) -> TribunalStatus {
        let (mut bytes, mut length) = ([0; TRIBUNAL_MAX_VIEW_BYTES as usize], 0);
        let (start, room, mut update) = (bytes.as_mut_ptr(), bytes.len(), TribunalUpdate::sized());
        while tribunal_replica_poll_intent(self.replica, start, room, &mut length) == TRIBUNAL_OK {
            tribunal_world_receive_intent(self.world, self.connection, start, length);
        }
        while tribunal_world_poll_update(self.world, &mut update, start, room, &mut length)
            == TRIBUNAL_OK
        {
            assert_eq!(tribunal_replica_apply(self.replica, start, length, &mut 0), TRIBUNAL_OK);
        }
        tribunal_advance(self.replica, self.now_us, 0)
    }

    unsafe fn call(&mut self) -> TribunalStatus {
        let peer = self.args.input.pick(&[self.world, self.world, self.replica]);
        let peer = if self.args.input.byte() == 255 { null_mut() } else { peer };
        match self.args.input.byte() % 16 {
            0..6 => self.request(peer),
            6 => {
                self.now_us = self.now_us.wrapping_add(self.args.time());
                tribunal_advance(peer, self.now_us, self.args.small())
            }
            7 => self.exchange(),
            8 => self.event_call(peer),
            9 | 10 => self.read(peer),
            11 => self.interaction_read(peer),
            12 | 13 => self.network_call(peer),
            14 => self.save_call(peer),
            _ => self.rules_call(),
        }
    }

    unsafe fn request(&mut self, peer: *mut TribunalPeer) -> TribunalStatus {
        let a = &mut self.args;
        match a.input.byte() % 8 {
            0 => tribunal_enqueue(peer, a.request(), a.blank()),
            1 => tribunal_check(peer, a.request(), a.blank()),
            2 | 3 => tribunal_intend(peer, a.request(), a.blank()),
            4 => tribunal_execute(peer, a.request(), a.blank()),
            _ => {
                let mut outcome = TribunalOutcome::sized();
                let status = tribunal_execute(peer, a.request(), &mut outcome);
                self.learn(outcome.handle);
                status
            }
        }
    }

    unsafe fn event_call(&mut self, peer: *mut TribunalPeer) -> TribunalStatus {
        let a = &mut self.args;
        match a.input.byte() % 6 {
            0 => {
                let mut it = TribunalListenOptions::sized();
                (it.kind, it.entity, it.replay, it.flags) =
                    (a.small(), a.handle(), a.small(), a.small());
                tribunal_listen(peer, a.array(&[it]), a.out())
            }
            1 => tribunal_unlisten(peer, a.small().into()),
            2 => {
                let ((text, length), handle) = (a.text(), a.handle());
                let name =
                    TribunalName { handle, text, length: length as u32, ..SizedStruct::sized() };
                into!(a.room(), tribunal_describe_event(peer, a.array(&[name; 2]), 2))
            }
            3 => into!(a.room(), tribunal_last_error()),
            4 => into!(a.list(), tribunal_poll_events(peer)),
            _ => {
                let event = a.blank();
                (0..=a.input.byte() % 32)
                    .fold(TRIBUNAL_NONE, |_, _| tribunal_poll_event(peer, event))
            }
        }
    }

    unsafe fn read(&mut self, peer: *mut TribunalPeer) -> TribunalStatus {
        let a = &mut self.args;
        let subject = a.handle();
        match a.input.byte() % 24 {
            0 => tribunal_read_peer(peer, a.blank()),
            1 => tribunal_find_entity(peer, a.small().into(), a.out()),
            2 => tribunal_read_entity(peer, subject, a.blank()),
            3 => {
                tribunal_read_value(peer, subject, (a.input.byte() % 10).into(), a.small(), a.out())
            }
            4 => tribunal_read_ability(peer, subject, a.small(), a.blank()),
            5 if a.is_odd() => tribunal_read_ending(peer, subject, a.out()),
            5 => tribunal_read_last_damage(peer, subject, a.blank()),
            6 => tribunal_read_pickup(peer, subject, a.blank()),
            7 => into!(a.room(), tribunal_list_entities(peer)),
            8 => into!(a.room(), tribunal_list_tags(peer, subject)),
            9 => into!(a.list(), tribunal_list_effects(peer, subject)),
            10 => into!(a.list(), tribunal_list_abilities(peer, subject)),
            11 => into!(a.list(), tribunal_list_activations(peer, subject)),
            12 => into!(a.list(), tribunal_list_pickups(peer)),
            13 => into!(a.list(), tribunal_list_payloads(peer)),
            15 => {
                tribunal_read_ability_cost(peer, subject, a.small(), a.small(), a.amount(), a.out())
            }
            16 => tribunal_read_ability_cooldown(peer, subject, a.small(), a.amount(), a.out()),
            17 => {
                let ((key, length), kind, id, rank) = (a.text(), a.small(), a.small(), a.amount());
                into!(a.room(), tribunal_read_text(peer, subject, kind, id, key, length, rank))
            }
            18 => {
                let ((key, length), kind, id, rank) = (a.text(), a.small(), a.small(), a.amount());
                into!(
                    a.room(),
                    tribunal_list_text_values(peer, subject, kind, id, key, length, rank)
                )
            }
            19 => tribunal_read_capsule(peer, subject, a.out(), a.out()),
            20 => into!(a.room(), tribunal_world_claim_path(peer, self.connection)),
            21 => tribunal_world_obstruct_claim(peer, self.connection),
            22 => into!(a.list(), tribunal_list_open_windows(peer, subject)),
            _ => into!(a.room(), tribunal_inspect(peer, subject, a.small())),
        }
    }

    unsafe fn interaction_read(&mut self, peer: *mut TribunalPeer) -> TribunalStatus {
        let a = &mut self.args;
        match a.input.byte() % 8 {
            0 => into!(a.list(), tribunal_list_targets(peer)),
            1 => into!(a.list(), tribunal_list_parts(peer, a.handle())),
            2 => tribunal_read_interaction(peer, a.handle(), a.blank()),
            3 => {
                let mut it = TribunalGaze::sized();
                (it.entity, it.previous_target, it.previous_point) =
                    (a.handle(), a.handle(), a.small());
                (it.position, it.facing) = (a.point(), a.point());
                let candidates = [a.handle(), a.handle()].map(u64::to_ne_bytes).concat();
                tribunal_choose_focus(peer, a.array(&[it]), a.block(&candidates), 2, a.blank())
            }
            4 => into!(a.list(), tribunal_list_prompt(peer, a.query())),
            5 => into!(a.room(), tribunal_prompt_text(peer, a.query(), a.small(), a.small())),
            6 => into!(a.room(), tribunal_list_participants(peer, a.query(), a.small())),
            _ => into!(a.room(), tribunal_diagnose(peer, a.handle(), a.request())),
        }
    }

    unsafe fn network_call(&mut self, peer: *mut TribunalPeer) -> TribunalStatus {
        let a = &mut self.args;
        let ((bytes, length), subject) = (a.text(), a.handle());
        let connection = if a.is_odd() { subject } else { self.connection };
        match a.input.byte() % 17 {
            0 => tribunal_world_connect(peer, bytes, length, a.out()),
            1 => tribunal_world_control(peer, connection, subject),
            2 => tribunal_world_disconnect(peer, connection),
            3 => tribunal_world_receive_intent(peer, connection, bytes, length),
            4 => into!(a.room(), tribunal_world_poll_update(peer, a.blank())),
            5 => into!(a.room(), tribunal_replica_hello(peer)),
            6 => tribunal_replica_apply(peer, bytes, length, a.out()),
            7 => into!(a.room(), tribunal_replica_poll_intent(peer)),
            8 => tribunal_replica_set_host(peer, subject, a.small().into(), a.small().into()),
            9 => tribunal_replica_set_position(peer, subject, &a.point()),
            10 => tribunal_replica_forget(peer, subject),
            11 => tribunal_replica_release_control(peer),
            12 => tribunal_replica_seek(peer),
            which @ (13 | 14) => {
                let [speed, repaid, owed] = [(); 3].map(|()| a.amount());
                let (size, attribute, duration_us) =
                    (TribunalMove::sized().size, a.small(), a.time());
                let entity = subject;
                let step = a.array(&[TribunalMove {
                    size,
                    attribute,
                    entity,
                    duration_us,
                    speed,
                    repaid,
                    owed,
                }]);
                match which {
                    13 => tribunal_replica_plan_move(peer, step),
                    _ => tribunal_world_judge_move(peer, step, a.time()),
                }
            }
            16 => {
                let all = [subject, a.handle()].map(|entity| TribunalPosition {
                    entity,
                    point: a.point(),
                    ..SizedStruct::sized()
                });
                tribunal_set_positions(peer, a.array(&all), all.len(), a.out())
            }
            _ => tribunal_replica_local(peer, subject, a.out()),
        }
    }

    unsafe fn save_call(&mut self, peer: *mut TribunalPeer) -> TribunalStatus {
        let a = &mut self.args;
        let (entity, save, length) = (a.handle(), a.block(&self.save), self.save.len());
        let room = a.room();
        let status = match a.input.byte() % 16 {
            0 => into!(room, tribunal_world_export_character(peer, entity)),
            1 => into!(room, tribunal_world_export_interactions(peer)),
            2 => return tribunal_world_import_character(peer, entity, save, length, a.out()),
            3 => return tribunal_world_import_interactions(peer, save, length, a.out()),
            4 => into!(room, tribunal_world_snapshot(peer)),
            5 => into!(room, tribunal_world_recording(peer)),
            6 => into!(room, tribunal_world_poll_recording(peer)),
            7 => return tribunal_world_start_recording(peer, a.time(), a.time() as usize),
            8 => return tribunal_world_stop_recording(peer),
            9 => return tribunal_world_name_in_recording(peer, entity, save.cast(), length.min(8)),
            10 => return tribunal_replay(save, length, a.out()),
            11 => return tribunal_world_restore(peer, save, length),
            12 => return tribunal_world_reload(peer, self.rules, a.out()),
            13 => {
                let mut rules = null_mut();
                let status = tribunal_peer_rules(peer, &mut rules);
                tribunal_rules_free(rules);
                return status;
            }
            _ => return into!(a.room(), tribunal_world_mismatches(peer)),
        };
        if status == TRIBUNAL_OK {
            self.save = std::slice::from_raw_parts(room.0, room.2.read_unaligned()).to_vec();
        }
        status
    }

    unsafe fn rules_call(&mut self) -> TribunalStatus {
        let (a, rules, loader) = (&mut self.args, self.rules, self.loader);
        let ((text, length), kind) = (a.text(), (a.input.byte() % 20).into());
        match a.input.byte() % 15 {
            0 => tribunal_rules_count(rules, kind, a.out()),
            1 => tribunal_rules_find(rules, kind, text, length, a.out()),
            2 => into!(a.room(), tribunal_rules_name(rules, kind, a.small())),
            3 => tribunal_rules_definition(rules, kind, a.small(), a.blank()),
            4 => into!(a.room(), tribunal_describe_refusal(rules, &a.refusal())),
            5 => {
                let (bytes, count) = a.text();
                tribunal_loader_add(loader, kind % 7, text, length, bytes, count)
            }
            6 => into!(a.room(), tribunal_loader_wanted(loader)),
            7 => into!(a.room(), tribunal_loader_diagnostic(loader, a.small() as usize, a.blank())),
            8 => {
                let mut loaded = null_mut();
                let status = tribunal_loader_load(loader, &mut loaded);
                tribunal_rules_free(loaded);
                status
            }
            10 => into!(a.room(), tribunal_rules_meta(rules, kind, a.small(), text, length)),
            11 => {
                into!(a.room(), tribunal_rules_meta_key(rules, kind, a.small(), a.small() as usize))
            }
            12 => tribunal_replica_reload(self.replica, rules),
            13 => into!(a.room(), tribunal_rules_string_table(rules)),
            14 => {
                let (id, column) = (a.small(), a.small());
                into!(a.room(), tribunal_rules_table_entry(rules, kind, id, text, length, column))
            }
            _ => {
                let options = TribunalPeerOptions {
                    kind: a.small(),
                    flags: a.small(),
                    ..SizedStruct::sized()
                };
                let mut peer = null_mut();
                let status = tribunal_peer_new(rules, a.array(&[options]), &mut peer);
                tribunal_peer_free(peer);
                status
            }
        }
    }
}
