use serde::Serialize;
use serde_json::Value;

use crate::{
    base::Refusal,
    engine::{Scene, erased},
};

/// What a line of input turned out to mean.
pub enum Reading {
    Act(Value),
    /// What this player would like from the next match on, and that in words.
    Prefer(Value, String),
    /// A reaction, for the chat.
    Say(&'static str),
    /// A question, and the lines that answer it.
    Answer(Vec<String>),
}

impl Reading {
    pub fn act(action: impl Serialize) -> Self {
        Self::Act(erased(&action))
    }
}

/// A game in line mode: JSON for programs, and sentences to be read aloud.
pub trait Narrator: Send + Sync {
    /// The `view` of a `state` line. Its fields are a public interface.
    fn json(&self, scene: &Scene) -> Value;

    /// `line` is in lower case, with single spaces. `None` if it is not this game's.
    fn read(&self, _line: &str, _scene: &Scene) -> Option<Result<Reading, Refusal>> {
        None
    }

    /// Likewise, and asked first, for a line whose `text` keeps its case. Its first `word` is in lower case.
    fn read_text(&self, _word: &str, _text: &str) -> Option<Result<Reading, Refusal>> {
        None
    }

    /// Each command, and what it does.
    fn commands(&self) -> Vec<(&'static str, &'static str)>;

    /// The whole state.
    fn look(&self, _scene: &Scene) -> Vec<String> {
        Vec::new()
    }

    /// Who won a finished match, in a line or a few.
    fn recap(&self, scene: &Scene) -> Vec<String> {
        match &scene.outcome {
            Some(outcome) if outcome.is_draw() => vec!["A draw.".into()],
            Some(outcome) => vec![format!("{}.", scene.who_wins(&outcome.winners))],
            None => Vec::new(),
        }
    }

    /// What happened between two scenes of one match, which may be several changes apart.
    fn tell(&self, _before: &Scene, _after: &Scene) -> Vec<String> {
        Vec::new()
    }

    /// The same for a browser's screen reader, which is not told what to type.
    fn announce(&self, before: &Scene, after: &Scene) -> Vec<String> {
        self.tell(before, after)
    }

    /// Reads a line as it was typed. `None` if it is not this game's.
    fn understand(&self, line: &str, scene: &Scene) -> Option<Result<Reading, Refusal>> {
        let (word, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let folded = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        self.read_text(&word.to_lowercase(), text).or_else(|| self.read(&folded, scene))
    }
}
