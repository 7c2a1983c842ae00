//! `damage` through the shared library, loaded by path as a game loads it.

use std::ffi::{OsStr, c_void};
use std::ptr::null_mut;

use libloading::Library;
use tribunal_ffi_types::*;
use tribunal_workloads::{HEALTH, RULES, Workload};

type Opaque = *mut c_void;
type Status = TribunalStatus;
type New = unsafe extern "C" fn(*mut Opaque) -> Status;
type Add = unsafe extern "C" fn(Opaque, u32, *const u8, usize, *const u8, usize) -> Status;
type Load = unsafe extern "C" fn(Opaque, *mut Opaque) -> Status;
type NewPeer = unsafe extern "C" fn(Opaque, *const TribunalPeerOptions, *mut Opaque) -> Status;
type Execute = unsafe extern "C" fn(Opaque, *const TribunalRequest, *mut TribunalOutcome) -> Status;
type Poll = unsafe extern "C" fn(Opaque, *mut TribunalEvent, usize, *mut usize) -> Status;
type Read =
    unsafe extern "C" fn(Opaque, TribunalHandle, TribunalRead, TribunalId, *mut f64) -> Status;

/// The only archetype of the rules, and their only resource.
const FIRST: TribunalId = 1;

/// The world lives as long as the benchmark, so it is never freed.
pub struct Damage {
    library: Library,
    execute: Execute,
    poll: Poll,
    world: Opaque,
    units: Vec<TribunalHandle>,
    rounds: i32,
}

/// # Safety
///
/// `F` is the function's type in the header.
unsafe fn find<F: Copy>(library: &Library, name: &str) -> F {
    // SAFETY: the caller's promise.
    *unsafe { library.get::<F>(name.as_bytes()) }.expect("a function of the header")
}

impl Damage {
    pub fn new(path: &OsStr, count: usize) -> Self {
        let (mut loader, mut rules, mut world) = (null_mut(), null_mut(), null_mut());
        let (name, options) = ("rules.toml", TribunalPeerOptions::sized());
        // SAFETY: the types are the header's, and each pointer is ours or came from the call before.
        let mut this = unsafe {
            let library = Library::new(path).expect("the shared library");
            let statuses = [
                find::<New>(&library, "tribunal_loader_new")(&mut loader),
                find::<Add>(&library, "tribunal_loader_add")(
                    loader,
                    TRIBUNAL_SOURCE_RULES,
                    name.as_ptr(),
                    name.len(),
                    RULES.as_ptr(),
                    RULES.len(),
                ),
                find::<Load>(&library, "tribunal_loader_load")(loader, &mut rules),
                find::<NewPeer>(&library, "tribunal_peer_new")(rules, &options, &mut world),
            ];
            assert_eq!(statuses, [TRIBUNAL_OK; 4]);
            let execute = find(&library, "tribunal_execute");
            let poll = find(&library, "tribunal_poll_events");
            Self { library, execute, poll, world, units: Vec::new(), rounds: 0 }
        };
        let spawn =
            TribunalRequest { kind: TRIBUNAL_REQUEST_SPAWN, id: FIRST, ..SizedStruct::sized() };
        let (mut outcome, mut events) = (SizedStruct::sized(), [SizedStruct::sized(); 8]);
        for _ in 0..count {
            this.ask(&spawn, &mut outcome, &mut events);
            this.units.push(outcome.handle);
        }
        this
    }

    /// Makes a request, polls its events, and gives how many there were.
    fn ask(
        &self,
        request: &TribunalRequest,
        outcome: &mut TribunalOutcome,
        events: &mut [TribunalEvent],
    ) -> usize {
        let mut count = 0;
        // SAFETY: the world is alive, and the structs are ours.
        unsafe {
            assert_eq!((self.execute)(self.world, request, outcome), TRIBUNAL_OK);
            (self.poll)(self.world, events.as_mut_ptr(), events.len(), &mut count);
        }
        assert!(count < events.len());
        count
    }
}

impl Workload for Damage {
    fn round(&mut self) -> u64 {
        let kind = TRIBUNAL_REQUEST_DAMAGE;
        let mut request = TribunalRequest { kind, amount: 5.0, ..SizedStruct::sized() };
        let (mut outcome, mut events) = (SizedStruct::sized(), [SizedStruct::sized(); 8]);
        for unit in &self.units {
            request.entity = *unit;
            assert_eq!(self.ask(&request, &mut outcome, &mut events), 2);
        }
        self.rounds += 1;
        self.units.len() as u64
    }

    fn check(&mut self) {
        for unit in &self.units {
            let mut health = 0.0;
            // SAFETY: the type is the header's, and the world is alive.
            unsafe {
                let read = find::<Read>(&self.library, "tribunal_read_value");
                read(self.world, *unit, TRIBUNAL_READ_RESOURCE, FIRST, &mut health);
            }
            assert_eq!(health, f64::from(HEALTH - 5 * self.rounds));
        }
    }
}
