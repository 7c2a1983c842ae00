//! The answers to requests. Each is worked out from the names in the text, and none from loaded
//! rules, so they hold for broken files and never wait for a load.

pub mod completion;
pub mod hover;
pub mod navigation;
pub mod outline;
pub mod quick_fix;
mod redirects;
pub mod rename;

use tribunal_rules::syntax::keys::Noun;

/// The protocol's `CompletionItemKind` and `SymbolKind`, which choose an icon.
fn icons(noun: Noun) -> (u8, u8) {
    match noun {
        Noun::Ability | Noun::Action | Noun::Command => (2, 6),
        Noun::Archetype | Noun::Fighter | Noun::Target => (7, 5),
        Noun::Constant | Noun::Curve => (21, 14),
        Noun::Effect | Noun::Event => (23, 24),
        Noun::Import => (9, 2),
        Noun::Tag | Noun::DamageType | Noun::Variant | Noun::Refusal => (20, 22),
        Noun::Payload | Noun::Pickup | Noun::Zone | Noun::Point => (22, 23),
        _ => (6, 13),
    }
}
