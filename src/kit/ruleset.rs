//! A game's rules joined to its stage, for code that cannot name its types.

use serde_json::Value;

use super::{
    Reading,
    stage::{GameCommand, Speech, Stage, Staged},
};
use crate::{
    base::Refusal,
    engine::{Rules, Scene},
    ui::Controls,
};

#[derive(Clone, Copy)]
pub struct Ruleset {
    pub rules: Rules,
    pub help: &'static str,
    pub stage: fn(&Scene) -> Stage,
    json: fn(&Scene) -> Value,
    /// Why the game cannot be followed in sentences, if it cannot.
    pub why_no_plain_lines: Option<&'static str>,
    commands: &'static [&'static [GameCommand]],
}

impl Ruleset {
    pub fn of<G: Staged>() -> Self {
        Self {
            rules: Rules::of::<G>(),
            help: G::HELP,
            stage: G::stage,
            json: G::json,
            why_no_plain_lines: G::UNSPEAKABLE,
            commands: G::COMMANDS,
        }
    }

    /// For the saves and replays that were made under an earlier version.
    pub fn older<G: Staged, const VERSION: u32>() -> Self {
        Self { rules: Rules::older::<G, VERSION>(), ..Self::of::<G>() }
    }

    pub fn commands(&self) -> impl Iterator<Item = &'static GameCommand> + use<> {
        self.commands.iter().copied().flatten()
    }

    /// The commands that the help lists.
    pub fn listed_commands(&self) -> impl Iterator<Item = &'static GameCommand> + use<> {
        self.commands().filter(|command| !command.help.is_empty())
    }

    /// What it listens for from a player, or from a watcher. The room adds its own actions, and a test
    /// finds any that share a key.
    pub fn controls(&self, is_playing: bool) -> Controls {
        let mut controls = Controls::of(&[]);
        for command in self.commands().filter(|command| is_playing || command.keys.is_for_watchers)
        {
            controls = controls.with(command.keys.actions).with(command.key.as_slice());
            if command.keys.typed.len() > controls.typed_moves.len() {
                controls.typed_moves = command.keys.typed;
            }
            if command.keys.advice.len() > controls.advice.len() {
                controls.advice = command.keys.advice;
            }
        }
        controls
    }

    /// `None` if the line is not this game's.
    pub fn understand(&self, line: &str, scene: &Scene) -> Option<Result<Reading, Refusal>> {
        self.commands().find_map(|command| command.read(line, scene))
    }

    /// The `view` of a `state` line.
    pub fn view_in_json(&self, scene: &Scene) -> Value {
        (self.json)(scene)
    }

    fn speech(&self, scene: &Scene) -> Speech {
        Speech::of(&(self.stage)(scene), scene)
    }

    /// The whole state, in sentences.
    pub fn look(&self, scene: &Scene) -> Vec<String> {
        self.speech(scene).whole()
    }

    /// What happened between two scenes of one match, which may be several changes apart.
    pub fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        self.speech(after).since(self.speech(before))
    }

    /// What happened between two scenes, for a browser's screen reader. It is not told what to type.
    pub fn announce(&self, before: &Scene, after: &Scene) -> Vec<String> {
        self.speech(after).without_instructions().since(self.speech(before))
    }

    /// Who won a finished match, in a line or a few.
    pub fn recap(&self, scene: &Scene) -> Vec<String> {
        let result = super::parts::Verdict::of(scene).map(|verdict| verdict.sentence());
        (self.stage)(scene).recap.unwrap_or(Vec::from_iter(result))
    }
}
