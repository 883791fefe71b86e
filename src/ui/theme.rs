//! Turns inks into a terminal's colours.

use ratatui::style::{Color, Modifier, Style};

use super::{Hue, Ink, ink::Paint};
use crate::{
    base::word_enum,
    term::{Colours, Glyphs},
};

word_enum! {
    #[derive(Default)]
    pub enum Theme {
        /// Mid-tones that read on a dark background and on a light one.
        #[default]
        Arcade = "arcade",
        Neon = "neon",
        Paper = "paper",
        Contrast = "high-contrast",
        ColourBlind = "colour-blind",
    }
}

/// A colour for each hue in order: as 24 bits, and as the xterm colour chosen to stand for it.
/// One with only nine has each of the rest look like its cousin.
type Palette = &'static [(u32, u8)];

#[rustfmt::skip]
const ARCADE: Palette = &[
    (0xf0484f, 197), (0xe06a14, 166), (0xb98a00, 136), (0x1fa64a, 28), (0x0e9fb5, 31),
    (0x4088f5, 33), (0x9d6cf5, 99), (0xe6509f, 169), (0x858a94, 244),
    (0xc8707a, 131), (0xa86f44, 130), (0x8c8c46, 101), (0x6f9a00, 64), (0x0a9c82, 30),
    (0x5f8aa8, 67), (0x6868f0, 62), (0xc845d8, 164),
];
#[rustfmt::skip]
const NEON: Palette = &[
    (0xff5f6b, 203), (0xff9a3d, 215), (0xffdf4d, 221), (0x52f08a, 84), (0x3de8ff, 51),
    (0x6fb0ff, 75), (0xbf94ff, 141), (0xff79d0, 212), (0x9499a6, 246),
    (0xffb0b8, 217), (0xd4a070, 179), (0xb8b870, 143), (0xc0f04a, 155), (0x3ad0b0, 43),
    (0xa8c8d8, 152), (0x8c8cff, 105), (0xf070ff, 207),
];
#[rustfmt::skip]
const PAPER: Palette = &[
    (0xc01c28, 160), (0xae4a00, 130), (0x856400, 94), (0x17742f, 22), (0x00707f, 24),
    (0x1a56c4, 26), (0x6f38c4, 55), (0xb01c74, 125), (0x62666e, 241),
    (0x7a2840, 95), (0x5c3418, 52), (0x44440c, 58), (0x4e7000, 28), (0x004a40, 23),
    (0x3c4c60, 60), (0x282890, 19), (0x9420a4, 90),
];
/// Okabe and Ito's colours for colour-blind readers, with their yellow darkened to read on white.
#[rustfmt::skip]
const COLOUR_BLIND: Palette = &[
    (0xd55e00, 166), (0xc48600, 172), (0xa39400, 136), (0x009e73, 29), (0x3a9ad0, 32),
    (0x2a7fc0, 26), (0xa878c0, 97), (0xcc79a7, 169), (0x858a94, 244),
];
const SIXTEEN: [u8; 9] = [1, 9, 3, 2, 6, 12, 5, 13, 8];

/// Everything that decides how a player's screens look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    pub colours: Colours,
    pub glyphs: Glyphs,
    pub motion: bool,
}

impl Look {
    pub fn has_colour(self) -> bool {
        self.colours != Colours::None && self.theme != Theme::Contrast
    }

    pub fn has_unicode(self) -> bool {
        self.glyphs == Glyphs::Unicode
    }

    pub(super) fn style(self, ink: Ink) -> Style {
        let mut modifier = Modifier::empty();
        modifier.set(Modifier::BOLD, ink.bold);
        modifier.set(Modifier::UNDERLINED, ink.underlined);
        modifier.set(Modifier::REVERSED, ink.reversed);
        let (text, ground) = if self.has_colour() {
            let on_ground = match ink.ground {
                Some(Paint::Named(ground)) => Some(self.text_on(ground)),
                _ => None,
            };
            let colour = |paint| self.colour(paint);
            (ink.text.map(colour).or(on_ground), ink.ground.map(colour))
        } else {
            modifier.set(Modifier::REVERSED, ink.reversed || ink.ground.is_some());
            (None, None)
        };
        Style::reset()
            .fg(text.unwrap_or_default())
            .bg(ground.unwrap_or_default())
            .add_modifier(modifier)
    }

    fn text_on(self, ground: Hue) -> Color {
        match (self.colours, self.theme) {
            // Black cannot be read on the dark blue that such a terminal has.
            (Colours::Ansi16, _) if matches!(ground, Hue::Blue | Hue::Slate) => Color::Indexed(15),
            (Colours::Ansi16, _) => Color::Indexed(0),
            (_, Theme::Paper) => Color::Indexed(231),
            _ => Color::Indexed(16),
        }
    }

    fn colour(self, paint: Paint) -> Color {
        let hue = match paint {
            Paint::Named(hue) => hue,
            Paint::Exact(colour) => return colour,
        };
        let palette = self.theme.palette();
        let (rgb, xterm) = palette[hue as usize % palette.len()];
        match self.colours {
            Colours::True => Color::from_u32(rgb),
            Colours::Ansi256 => Color::Indexed(xterm),
            Colours::Ansi16 | Colours::None => {
                Color::Indexed(SIXTEEN[hue as usize % SIXTEEN.len()])
            }
        }
    }
}

impl Theme {
    fn palette(self) -> Palette {
        match self {
            Self::Arcade | Self::Contrast => ARCADE,
            Self::Neon => NEON,
            Self::Paper => PAPER,
            Self::ColourBlind => COLOUR_BLIND,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Arcade => "Reads on dark and light backgrounds",
            Self::Neon => "Bright, for dark backgrounds",
            Self::Paper => "Deep inks, for light backgrounds",
            Self::Contrast => "Only your terminal's own two colours",
            Self::ColourBlind => "Safe for red-green colour-blindness",
        }
    }
}

#[cfg(test)]
mod tests {
    use anstyle_lossy::{palette::VGA, xterm_to_rgb};

    use super::*;

    /// Relative luminance, as WCAG 2 defines it.
    fn luminance(rgb: [u8; 3]) -> f64 {
        let linear = rgb.map(|c| ((f64::from(c) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    }

    #[test]
    fn each_theme_reads_on_the_backgrounds_it_is_for() {
        let (black, white) = (0.0, 1.0);
        for (theme, backgrounds, least) in [
            (Theme::Arcade, &[black, white][..], 3.0),
            (Theme::ColourBlind, &[black, white], 2.6),
            (Theme::Neon, &[black], 4.5),
            (Theme::Paper, &[white], 4.5),
        ] {
            for &(rgb, xterm) in theme.palette() {
                let [_, r, g, b] = rgb.to_be_bytes();
                let stand_in = xterm_to_rgb(xterm.into(), VGA);
                for ink in [[r, g, b], [stand_in.0, stand_in.1, stand_in.2]].map(luminance) {
                    for &ground in backgrounds {
                        let ratio = (ink.max(ground) + 0.05) / (ink.min(ground) + 0.05);
                        assert!(ratio >= least, "{theme} {rgb:06x}/{xterm}: {ratio:.2}");
                    }
                }
            }
        }
    }
}
