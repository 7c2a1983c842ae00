//! The structs and numbers of the C ABI. They are apart from its functions, so that a Rust program
//! can load the shared library without linking a second copy of it.
//!
//! cbindgen reads these files as text and expands no macros, so every item is written out. Their
//! comments become the header's. `kinds.rs` is generated from the core's tables.

#![allow(missing_docs, reason = "a number or field without a comment means what it is called")]

mod basic;
mod claim;
mod event;
mod explain;
mod info;
mod interaction;
mod kinds;
mod log;
mod peer;
mod refusal;
mod request;
mod rules;
mod study;

pub use basic::*;
pub use claim::*;
pub use event::*;
pub use explain::*;
pub use info::*;
pub use interaction::*;
pub use kinds::*;
pub use log::*;
pub use peer::*;
pub use refusal::*;
pub use request::*;
pub use rules::*;
pub use study::*;

/// A struct that starts with its size, has no padding, and is valid whatever its bits.
pub trait SizedStruct: Copy + Default + private::Sealed {
    /// Its name in the header.
    const NAME: &'static str;

    /// Every field zero, but for `size`.
    fn sized() -> Self;
}

mod private {
    pub trait Sealed {}
}

macro_rules! sized_structs {
    ($($name:ident),* $(,)?) => {$(
        impl private::Sealed for $name {}

        impl SizedStruct for $name {
            const NAME: &'static str = stringify!($name);

            #[inline]
            fn sized() -> Self {
                Self { size: size_of::<Self>() as u32, ..Self::default() }
            }
        }
    )*};
}

sized_structs!(
    TribunalAbilityInfo,
    TribunalActivationInfo,
    TribunalClaim,
    TribunalDefinition,
    TribunalDiagnostic,
    TribunalEffectInfo,
    TribunalEntityInfo,
    TribunalEvent,
    TribunalFocus,
    TribunalGaze,
    TribunalImpact,
    TribunalInteractionInfo,
    TribunalListenOptions,
    TribunalLogLine,
    TribunalLogOptions,
    TribunalMove,
    TribunalName,
    TribunalOutcome,
    TribunalPartInfo,
    TribunalPayloadInfo,
    TribunalPeerInfo,
    TribunalPeerOptions,
    TribunalPickupInfo,
    TribunalPosition,
    TribunalPromptLine,
    TribunalPromptQuery,
    TribunalQuestion,
    TribunalRequest,
    TribunalStudy,
    TribunalTargetInfo,
    TribunalUpdate,
    TribunalValue,
    TribunalWindowInfo,
);
