//! Worlds and replicas, and what passes between them.

use crate::{TribunalHandle, TribunalId, TribunalPoint};

/// No view or batch of cues is longer, in this version of the library.
pub const TRIBUNAL_MAX_VIEW_BYTES: u32 = 900;
/// No intent or handshake is longer, in this version of the library.
pub const TRIBUNAL_MAX_INTENT_BYTES: u32 = 128;
/// On a replica, a death whose time lies further back than this is old news.
pub const TRIBUNAL_OLD_NEWS_US: u64 = 2_000_000;

/// Which side of the network a peer is.
pub type TribunalPeerKind = u32;
/// The authority: a server, or a game with no network.
pub const TRIBUNAL_PEER_WORLD: TribunalPeerKind = 0;
/// A client's copy of what it is told.
pub const TRIBUNAL_PEER_REPLICA: TribunalPeerKind = 1;

/// Bits of `TribunalPeerOptions.flags`.
pub type TribunalPeerFlags = u32;
/// Remembers events for `tribunal_listen`, and makes `tribunal_poll_event` work in passes.
pub const TRIBUNAL_WITH_LISTENERS: TribunalPeerFlags = 1;

/// How to make a peer.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalPeerOptions {
    pub size: u32,
    pub kind: TribunalPeerKind,
    /// Of a world's random numbers.
    pub seed: u64,
    pub flags: TribunalPeerFlags,
    pub reserved: u32,
}

/// A peer at this moment.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalPeerInfo {
    pub size: u32,
    pub kind: TribunalPeerKind,
    /// The server's clock, or a replica's estimate of it.
    pub now_us: u64,
    /// The entity that a replica controls.
    pub controlled: TribunalHandle,
}

/// Bits for `tribunal_advance`.
pub type TribunalAdvanceFlags = u32;
/// A world stops right after a respawn falls due, so that the avatar is attached at that very time.
pub const TRIBUNAL_STOP_AT_RESPAWN: TribunalAdvanceFlags = 1;

/// Where one character is, for `tribunal_set_positions`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalPosition {
    pub size: u32,
    pub reserved: u32,
    pub entity: TribunalHandle,
    pub point: TribunalPoint,
}

/// Who an update is for, and how it travels.
pub type TribunalChannel = u32;
/// A view for every client to which the subject is relevant. Only the latest matters.
pub const TRIBUNAL_CHANNEL_PUBLIC: TribunalChannel = 1;
/// A view for the client that controls the subject. Only the latest matters.
pub const TRIBUNAL_CHANNEL_OWNER: TribunalChannel = 2;
/// Cues for every client to which the subject is relevant. Sent once, and may be lost.
pub const TRIBUNAL_CHANNEL_CUES: TribunalChannel = 3;

/// The speed of one step of a character that a client moves. The client plans each move, and sends
/// `speed` and `repaid` with it. The server judges it, and sends the latest `owed` back.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalMove {
    pub size: u32,
    /// The attribute that is its speed.
    pub attribute: TribunalId,
    pub entity: TribunalHandle,
    pub duration_us: u64,
    /// In the attribute's units.
    pub speed: f64,
    /// All that the client has given back so far, this move included, in speed times seconds.
    pub repaid: f64,
    /// The client goes slower until `repaid` has reached this.
    pub owed: f64,
}

/// The address on bytes that a world wants carried to its clients.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalUpdate {
    pub size: u32,
    pub channel: TribunalChannel,
    /// The entity or pickup that they are about.
    pub subject: TribunalHandle,
    /// 0, or the number of a page of the view: see `tribunal_world_enable_pages`.
    pub page: u64,
}
