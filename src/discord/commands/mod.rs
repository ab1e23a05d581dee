//! The slash commands. A handler turns its options into a `Request`, and does nothing more.
//!
//! A handler's doc comment is the description that Discord shows.
#![expect(clippy::too_many_arguments, reason = "poise takes one argument for each option")]

mod campaign;
mod character;
mod clock;
mod injury;
mod npc;
mod play;
mod table;

use super::options::suggest;
use super::respond::{ask, ask_with_file};
use super::{Command, Context, Handled};

pub fn all() -> Vec<Command> {
    vec![
        play::hit(),
        play::heal(),
        play::status(),
        play::roll(),
        play::treat(),
        play::save(),
        play::undo(),
        play::log(),
        play::odds(),
        play::help(),
        character::character(),
        clock::round(),
        clock::time(),
        clock::rest(),
        npc::npc(),
        injury::injury(),
        table::table(),
        campaign::campaign(),
    ]
}
