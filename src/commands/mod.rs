//! `ssh HOST COMMAND`: answers for a shell or a script, and games in line mode.

mod access;
mod admin;
mod answers;
mod browse;
mod console;
mod export;
mod grammar;
mod groups;
mod help;
mod json_answers;
mod json_evening;
mod json_lines;
mod leaderboard;
mod line_mode;
mod progress;
mod reply;
mod room_answers;
mod room_words;

#[cfg(any(test, fuzzing))]
pub use self::room_words::{RoomLine, understand};
pub use self::{
    answers::answer,
    browse::browse,
    console::{Console, ConsoleInput},
    export::export,
    grammar::{Failure, Invocation, OutputStyle, options_of, parse, parse_words},
    leaderboard::leaderboard_queries,
    line_mode::{play, replay},
    reply::Reply,
};
