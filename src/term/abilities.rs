//! What a client's terminal can show, judged from what the client says of it.

use crate::base::word_enum;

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
        Unicode = "unicode",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub colours: Colours,
    pub glyphs: Glyphs,
    pub mouse: bool,
}

/// The little that is kept of the variables a client sends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Environment {
    no_colour: bool,
    true_colour: bool,
    /// Whether `LC_ALL`, `LC_CTYPE` and `LANG` name UTF-8, in their order of precedence.
    utf8: [Option<bool>; 3],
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
    }

    /// `None` if the terminal cannot move its cursor, and so needs line mode.
    pub fn abilities(&self, term: &str) -> Option<Abilities> {
        let term = term.to_ascii_lowercase();
        let is = |names: &[&str]| names.iter().any(|name| term.contains(name));
        if is(&["dumb", "unknown", "vt52"]) {
            return None;
        }
        let hardware = is(&["vt1", "vt2", "vt3", "vt4"]);
        let colours = if self.no_colour || hardware || term.ends_with("-mono") {
            Colours::None
        } else if self.true_colour || is(&["direct", "truecolor", "kitty", "ghostty", "wezterm"]) {
            Colours::True
        } else if is(&["linux", "ansi", "cons25", "-16color", "-color"]) {
            Colours::Ansi16
        } else {
            Colours::Ansi256
        };
        let utf8 = self.utf8.into_iter().flatten().next().unwrap_or(true);
        let glyphs = if utf8 && !hardware { Glyphs::Unicode } else { Glyphs::Ascii };
        Some(Abilities { colours, glyphs, mouse: !hardware })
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
        assert_eq!(judged("linux", &[("NO_COLOR", "")]), Some((Ansi16, Unicode)));
        assert_eq!(judged("VT100", &[("LANG", "C.UTF-8")]), Some((None, Ascii)));
        let locale = [("LANG", "en_GB.UTF-8"), ("LC_ALL", "C")];
        assert_eq!(judged("tmux-256color", &locale), Some((Ansi256, Ascii)));
        assert_eq!(judged("dumb", &[]), Option::None);
    }
}
