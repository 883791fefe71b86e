use ratatui::style::Color;

/// A colour by name. The theme decides what it looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hue {
    Red,
    Orange,
    Gold,
    Green,
    Cyan,
    Blue,
    Violet,
    Pink,
    #[default]
    Grey,
    // For a crowd, in which everyone has a colour. Each is a cousin of the one nine places before it.
    Rose,
    Brown,
    Olive,
    Lime,
    Teal,
    Slate,
    Indigo,
    Magenta,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Paint {
    Named(Hue),
    /// As from a host's banner: the same in every theme that has colour.
    Exact(Color),
}

/// How a piece of text is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ink {
    pub(super) text: Option<Paint>,
    pub(super) ground: Option<Paint>,
    pub(super) bold: bool,
    pub(super) underlined: bool,
    pub(super) reversed: bool,
}

impl Ink {
    pub const PLAIN: Self =
        Self { text: None, ground: None, bold: false, underlined: false, reversed: false };
    pub const BOLD: Self = Self::PLAIN.bold();
    pub const QUIET: Self = Hue::Grey.ink();
    /// Keys, and whatever has the cursor.
    pub const FOCUS: Self = Hue::Cyan.ink().bold();
    pub const ERROR: Self = Hue::Red.ink().bold();
    pub const WIN: Self = Hue::Gold.ink().bold();

    /// Black on white in every theme.
    pub const PRINT: Self = Self::exact(0x000000, 0xffffff);

    /// Colours that no theme changes. Each is `0xRRGGBB`.
    pub const fn exact(text: u32, ground: u32) -> Self {
        Self {
            text: Some(Paint::Exact(Color::from_u32(text))),
            ground: Some(Paint::Exact(Color::from_u32(ground))),
            ..Self::PLAIN
        }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn underlined(self) -> Self {
        Self { underlined: true, ..self }
    }

    pub const fn reversed(self) -> Self {
        Self { reversed: true, ..self }
    }

    /// Its colour's class in a browser.
    pub fn class(self) -> &'static str {
        match self.text {
            Some(Paint::Named(hue)) => hue.class(),
            _ => "",
        }
    }

    pub fn class_with_weight(self) -> String {
        let weight = if self.bold { "strong" } else { "" };
        format!("{} {weight}", self.class()).trim().into()
    }

    pub const fn on(self, ground: Hue) -> Self {
        Self { ground: Some(Paint::Named(ground)), ..self }
    }
}

impl Hue {
    pub const RAINBOW: [Self; 6] =
        [Self::Pink, Self::Orange, Self::Gold, Self::Green, Self::Cyan, Self::Violet];

    /// In a browser it sets `--hue`.
    pub fn class(self) -> &'static str {
        [
            "red", "orange", "gold", "green", "cyan", "blue", "violet", "pink", "grey", "rose",
            "brown", "olive", "lime", "teal", "slate", "indigo", "magenta",
        ][self as usize]
    }

    pub const fn ink(self) -> Ink {
        Ink { text: Some(Paint::Named(self)), ..Ink::PLAIN }
    }

    /// A solid patch with readable text on it. Without colour, reverse video.
    pub const fn fill(self) -> Ink {
        Ink::PLAIN.on(self)
    }
}
