//! What scenarios cannot show of interactions: focus, paging, diagnoses, files and random play.

mod changes;
mod focus;
mod level;
mod prompts;
mod random;
mod reloads;
mod routes;
mod saves;
