//! What scenarios cannot show of interactions: focus, paging, diagnoses, files and random play.

mod focus;
mod level;
mod prompts;
mod random;
mod saves;
