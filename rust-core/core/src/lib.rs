//! The gameplay core.
