//! What a client's terminal can show, judged from what the client says of it.

use crate::base::{Language, word_enum};

word_enum! {
    pub enum Colours {
        None = "none",
        Ansi16 = "16",
        Ansi256 = "256",
        True = "24-bit",
    }
}

word_enum! {
    pub enum Glyphs {
        Ascii = "ascii",
        /// For a terminal that draws box characters and the like two cells wide: ASCII, but for
        /// the letters of other scripts.
        Cjk = "cjk",
        /// What the fonts of the Linux console have: letters, thin lines and whole blocks.
        Console = "console",
        Unicode = "unicode",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub colours: Colours,
    pub glyphs: Glyphs,
    pub mouse: bool,
}

impl Glyphs {
    /// What a terminal can show, if one box character took this many columns of it.
    pub fn measured(columns: u16) -> Self {
        match columns {
            2 => Self::Cjk,
            // One for each of its bytes, so it does not read UTF-8.
            3 => Self::Ascii,
            _ => Self::Unicode,
        }
    }
}

/// The little that is kept of the variables a client sends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Environment {
    no_colour: bool,
    true_colour: bool,
    /// The client's keys come from a pipe. Whatever its terminal reports is then printed on the screen.
    pub is_piped: bool,
    /// Whether `LC_ALL`, `LC_CTYPE` and `LANG` name UTF-8, in their order of precedence.
    utf8: [Option<bool>; 3],
    /// What `LC_ALL`, `LC_MESSAGES` and `LANG` name, in their order of precedence.
    languages: [Option<Language>; 3],
}

impl Environment {
    pub fn set(&mut self, name: &str, value: &str) {
        let value = value.to_ascii_lowercase();
        let utf8 = (!value.is_empty()).then(|| value.contains("utf-8") || value.contains("utf8"));
        match name {
            "NO_COLOR" => self.no_colour = !value.is_empty(),
            "COLORTERM" => self.true_colour = value == "truecolor" || value == "24bit",
            "LC_ALL" => self.utf8[0] = utf8,
            "LC_CTYPE" => self.utf8[1] = utf8,
            "LANG" => self.utf8[2] = utf8,
            _ => {}
        }
        if let Some(at) = ["LC_ALL", "LC_MESSAGES", "LANG"].iter().position(|it| *it == name) {
            self.languages[at] = value.parse().ok();
        }
    }

    pub fn language(&self) -> Option<Language> {
        self.languages.into_iter().flatten().next()
    }

    /// `None` if the terminal cannot move its cursor, and so needs line mode.
    pub fn abilities(&self, term: &str) -> Option<Abilities> {
        let term = term.to_ascii_lowercase();
        let is = |names: &[&str]| names.iter().any(|name| term.contains(name));
        // Terminfo parts a name's features with dashes: `xterm-256color-m`.
        let parts = || term.split(['-', '.', '+']);
        let model = parts().find_map(|part| {
            let rest = part.strip_prefix("vt")?;
            rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
        });
        if is(&["dumb", "unknown", "glasstty"]) || model.is_some_and(|number| number < 100) {
            return None;
        }
        let hardware = model.is_some();
        let monochrome = parts().skip(1).any(|part| ["m", "mono", "m1", "m2"].contains(&part));
        let colours = if self.no_colour || hardware || monochrome {
            Colours::None
        } else if self.true_colour || is(&["direct", "truecolor", "kitty", "ghostty", "wezterm"]) {
            Colours::True
        } else if is(&["linux", "ansi", "cons25", "-8color", "-16color", "-color"]) {
            Colours::Ansi16
        } else {
            Colours::Ansi256
        };
        let utf8 = self.utf8.into_iter().flatten().next().unwrap_or(true);
        let glyphs = if !utf8 || hardware {
            Glyphs::Ascii
        } else if is(&["linux"]) {
            Glyphs::Console
        } else {
            Glyphs::Unicode
        };
        Some(Abilities { colours, glyphs, mouse: !hardware && !self.is_piped })
    }
}

#[cfg(test)]
mod tests {
    use super::{Colours::*, Glyphs::*, *};

    fn judged(term: &str, variables: &[(&str, &str)]) -> Option<(Colours, Glyphs)> {
        let mut environment = Environment::default();
        variables.iter().for_each(|(name, value)| environment.set(name, value));
        environment.abilities(term).map(|abilities| (abilities.colours, abilities.glyphs))
    }

    #[test]
    fn abilities_follow_what_the_client_says() {
        assert_eq!(judged("xterm", &[]), Some((Ansi256, Unicode)));
        assert_eq!(judged("xterm", &[("COLORTERM", "truecolor")]), Some((True, Unicode)));
        assert_eq!(judged("xterm-kitty", &[("NO_COLOR", "1")]), Some((None, Unicode)));
        assert_eq!(judged("linux", &[("NO_COLOR", "")]), Some((Ansi16, Console)));
        assert_eq!(judged("VT100", &[("LANG", "C.UTF-8")]), Some((None, Ascii)));
        let locale = [("LANG", "en_GB.UTF-8"), ("LC_ALL", "C")];
        assert_eq!(judged("tmux-256color", &locale), Some((Ansi256, Ascii)));
        for term in ["dumb", "vt52", "vt52-basic", "vt61"] {
            assert_eq!(judged(term, &[]), Option::None, "{term}");
        }
        for term in ["vt520", "vt525-w", "vt220d", "putty-vt100"] {
            assert_eq!(judged(term, &[]), Some((None, Ascii)), "{term}");
        }
        for term in ["xterm-256color-m", "xterm-mono", "screen-m-bce", "putty-m1"] {
            assert_eq!(judged(term, &[]), Some((None, Unicode)), "{term}");
        }
        assert_eq!(judged("vte-256color", &[]), Some((Ansi256, Unicode)));
    }
}
