use serde::{Deserialize, Serialize};

use crate::{
    base::Language,
    term::{Abilities, Colours, Glyphs},
    ui::{Keymap, Look, Theme},
};

/// A player's own choices, kept with their account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    /// `None` goes by what the terminal says of itself.
    pub colours: Option<Colours>,
    pub glyphs: Option<Glyphs>,
    pub motion: bool,
    pub mouse: bool,
    pub bell: bool,
    pub keys: Keymap,
    /// Of the words in play. `None` goes by the browser, or by the locale that ssh sends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            colours: None,
            glyphs: None,
            motion: true,
            mouse: true,
            bell: false,
            keys: Keymap::default(),
            language: None,
        }
    }
}

impl Settings {
    pub fn from_stored(stored: Option<serde_json::Value>) -> Option<Self> {
        serde_json::from_value(stored?).ok()
    }

    pub fn abilities(&self, detected: Abilities) -> Abilities {
        Abilities {
            colours: self.colours.unwrap_or(detected.colours),
            glyphs: self.glyphs.unwrap_or(detected.glyphs),
            mouse: self.mouse && detected.mouse,
        }
    }

    pub fn look(&self, detected: Abilities) -> Look {
        let Abilities { colours, glyphs, .. } = self.abilities(detected);
        Look { theme: self.theme, colours, glyphs, motion: self.motion }
    }
}
