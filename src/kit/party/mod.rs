//! What games of simultaneous steps share. Each supplies a [`Script`], and [`PartyGame`] is then the game.

mod answers;
mod choices;
mod rules;
mod spelling;
pub mod stage;
mod steps;
pub mod teams;
#[cfg(test)]
pub mod testing;
mod word;

pub use self::{
    answers::{Answer, Answers, AnswersView},
    choices::{Defaults, info},
    rules::{Options, PartyGame, PartyView, Script, VERSION},
    spelling::letters_of,
    steps::{Sealed, Steps},
    word::{Nearness, SecretWord},
};
