//! Replay, explain, report and balance: as commands of `tribunal`, which read and write files, and
//! as a [`Study`] of what is in memory, for the C ABI.

mod balance;
mod explain;
mod html;
mod overwrite;
mod playback;
mod replay;
mod report;
mod study;

pub use balance::{Balance, Format};
pub use explain::Explain;
pub use playback::Trouble;
pub use replay::Replay;
pub use report::Report;
pub use study::{Part, Study};
