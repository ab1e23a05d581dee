//! One function for each command or button: check rights, read the options, play, publish.

pub mod board;
pub mod campaign;
pub mod care;
pub mod characters;
pub mod clock;
pub mod export;
pub mod fight;
pub mod help;
pub mod injuries;
pub mod log;
pub mod npcs;
pub mod odds;
pub mod places;
pub mod questions;
pub mod reveal;
pub mod seats;
pub mod status;
pub mod tables;
pub mod transfer;
pub mod undo;
