use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{NICKNAME_MARK, Nickname, Refusal, code, is_same_name, refuse, text::quoted};

/// Chosen before anything is stored, so that a guest who only looks around costs no write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

impl PlayerId {
    pub fn from_bytes(bytes: [u8; 8]) -> Self {
        Self(i64::from_le_bytes(bytes) & i64::MAX)
    }

    pub fn random() -> Self {
        Self::from_bytes(rand::random())
    }
}

/// A name that an account may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    pub const LONGEST: usize = 16;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.trim();
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        if !(3..=Self::LONGEST).contains(&text.len()) || !text.chars().all(allowed) {
            refuse!(Invalid: "A name is 3 to 16 ASCII letters, digits, _ or -, and {name} is not", name = quoted(text));
        }
        let stem = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        if stem.eq_ignore_ascii_case("guest") || stem.eq_ignore_ascii_case("bot") {
            refuse!(Invalid: "The name {text} is reserved for guests and bots");
        }
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Someone at the arcade, as others see them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: Arc<str>,
    pub guest: bool,
}

impl Player {
    pub fn guest(id: PlayerId) -> Self {
        let tag = code::spell(id.0.unsigned_abs(), 6).to_lowercase();
        Self { id, name: format!("guest-{tag}").into(), guest: true }
    }

    /// An account if there is a name, else a guest.
    pub fn new(id: PlayerId, name: Option<&str>) -> Self {
        name.map_or_else(|| Self::guest(id), |name| Self { id, name: name.into(), guest: false })
    }

    /// A guest with this nickname, or with none. An account keeps its name.
    pub fn going_by(&self, nickname: Option<&Nickname>) -> Self {
        match nickname {
            _ if !self.guest => self.clone(),
            Some(nickname) => Self { name: nickname.to_string().into(), ..*self },
            None => Self::guest(self.id),
        }
    }

    pub fn nickname(&self) -> Option<Nickname> {
        self.name.strip_prefix(NICKNAME_MARK)?.parse().ok()
    }

    /// A guest with a nickname also answers to their tag, since nicknames need not be unique.
    pub fn is_called(&self, name: &str) -> bool {
        let has_nickname = self.name.starts_with(NICKNAME_MARK);
        is_same_name(&self.name, name)
            || (has_nickname && is_same_name(&Self::guest(self.id).name, name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_the_rule() {
        for good in ["ada", " Ada_L-1 ", "bottle", "guestbook", "sixteen_letters_"] {
            assert_eq!(good.parse::<Name>().unwrap().as_str(), good.trim());
        }
        let guest = Player::guest(PlayerId(7)).name;
        for bad in ["ab", "seventeen_letters", "a b c", "adä", "Guest", "guest7", "BOT-x", &guest]
        {
            assert!(bad.parse::<Name>().is_err(), "{bad}");
        }
    }
}
