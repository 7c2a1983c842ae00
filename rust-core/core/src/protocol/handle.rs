//! Handles: 64-bit generational ids. A stale one is an error, never somebody else.

use std::fmt;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU16, Ordering};

use serde::{Deserialize, Serialize};

// From the top: 4 bits of kind, 12 of salt, 20 of slot index and 28 of serial.
const SERIAL_BITS: u32 = 28;
const INDEX_BITS: u32 = 20;
const SALT_BITS: u32 = 12;
const SALT_SHIFT: u32 = SERIAL_BITS + INDEX_BITS;
const KIND_SHIFT: u32 = SALT_SHIFT + SALT_BITS;

/// The greatest serial a handle can carry.
pub(crate) const MAX_SERIAL: u32 = (1 << SERIAL_BITS) - 1;

/// The host's own number for an engine object, such as an actor. 0 is none. The core only hands it
/// back.
pub type HostId = u64;

/// Tells one world's handles from another's, since an editor runs several in one process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Salt(u16);

impl Salt {
    pub(crate) fn fresh() -> Self {
        static NEXT: AtomicU16 = AtomicU16::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed) % (1 << SALT_BITS))
    }
}

/// A handle of any type. Typed handles come from it by checked casts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle(NonZeroU64);

impl Handle {
    /// The handle with these bits; `None` for 0.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    /// Its bits, never 0.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// This handle as a `T`, if it is one.
    #[inline]
    pub fn cast<T: TryFrom<Handle>>(self) -> Option<T> {
        T::try_from(self).ok()
    }

    #[inline]
    fn new(kind: u64, salt: Salt, index: u32, serial: u32) -> Self {
        let index = u64::from(index) & ((1 << INDEX_BITS) - 1);
        let bits = kind << KIND_SHIFT | index << SERIAL_BITS | u64::from(serial & MAX_SERIAL);
        Self(NonZeroU64::new(bits).unwrap_or(NonZeroU64::MAX)).resalted(salt)
    }

    #[inline]
    pub(crate) fn kind(self) -> u64 {
        self.to_bits() >> KIND_SHIFT
    }

    #[inline]
    pub(crate) fn salt(self) -> Salt {
        Salt((self.to_bits() >> SALT_SHIFT) as u16 % (1 << SALT_BITS))
    }

    #[inline]
    pub(crate) fn index(self) -> u32 {
        (self.to_bits() >> SERIAL_BITS) as u32 % (1 << INDEX_BITS)
    }

    #[inline]
    pub(crate) fn serial(self) -> u32 {
        self.to_bits() as u32 & MAX_SERIAL
    }

    /// A handle of the same type and world that is nothing's.
    pub(crate) fn staled(self) -> Self {
        Self::new(self.kind(), self.salt(), u32::MAX, 0)
    }

    /// The same thing, as another world would call it.
    #[inline]
    pub(crate) fn resalted(self, salt: Salt) -> Self {
        let mask = ((1 << SALT_BITS) - 1) << SALT_SHIFT;
        let bits = self.to_bits() & !mask | (u64::from(salt.0) << SALT_SHIFT) & mask;
        Self::from_bits(bits).unwrap_or(self)
    }
}

impl fmt::Display for Handle {
    /// Leaves the salt out, so that a server and its clients print the same.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}.{}", self.index(), self.serial())
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A handle of another type than the one wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the handle is of another type")]
#[non_exhaustive]
pub struct WrongHandleType;

/// A typed handle, as the core's own storage sees it.
pub(crate) trait Typed: Copy + Into<Handle> {
    fn new(salt: Salt, index: u32, serial: u32) -> Self;

    /// One for something that `holder` has.
    #[inline(always)]
    fn held_by(holder: Entity, serial: u32) -> Self {
        Self::new(holder.0.salt(), holder.index(), serial)
    }

    #[inline]
    fn index(self) -> u32 {
        self.into().index()
    }

    #[inline]
    fn serial(self) -> u32 {
        self.into().serial()
    }
}

macro_rules! typed_handles {
    ($($(#[$doc:meta])* $name:ident = $kind:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(Handle);

        impl $name {
            /// The handle with these bits, if it is of this type.
            #[inline]
            pub fn from_bits(bits: u64) -> Option<Self> {
                Handle::from_bits(bits)?.cast()
            }

            /// Its bits, never 0.
            #[inline]
            pub fn to_bits(self) -> u64 {
                self.0.to_bits()
            }
        }

        impl Typed for $name {
            #[inline]
            fn new(salt: Salt, index: u32, serial: u32) -> Self {
                Self(Handle::new($kind, salt, index, serial))
            }
        }

        impl From<$name> for Handle {
            #[inline]
            fn from(typed: $name) -> Self {
                typed.0
            }
        }

        impl TryFrom<Handle> for $name {
            type Error = WrongHandleType;

            #[inline]
            fn try_from(handle: Handle) -> Result<Self, WrongHandleType> {
                if handle.kind() == $kind { Ok(Self(handle)) } else { Err(WrongHandleType) }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

typed_handles! {
    /// A character: a player or an enemy.
    Entity = 1;
    /// A pickup placed in the world.
    Pickup = 2;
    /// One instance of an effect on one entity.
    EffectInstance = 3;
    /// One use of an ability, from its commit to its end.
    Activation = 4;
    /// A launched projectile, blast or chain.
    Payload = 5;
    /// A client, as the server knows it.
    Connection = 6;
    /// Something placed in the world to interact with.
    Target = 7;
}
