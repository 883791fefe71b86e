use std::borrow::Cow;

use super::word_enum;

word_enum! {
    /// Programs get these words as an error's `code`, so none ever changes.
    pub enum RefusalKind {
        /// Understood, but the rules do not allow it now.
        Illegal = "illegal",
        /// Not understood.
        Invalid = "invalid",
        NotFound = "not-found",
        /// Not for this player to do.
        Forbidden = "forbidden",
        Limit = "limit",
        /// The arcade's own trouble, such as a full disk. Trying later may work.
        Unavailable = "unavailable",
        /// The session, or the player's stay in a room, is over.
        Ended = "ended",
    }
}

impl RefusalKind {
    pub fn because(self, reason: impl Into<Cow<'static, str>>) -> Refusal {
        Refusal { kind: self, reason: reason.into() }
    }
}

/// Why something was not done, in words fit to show the player who asked. One that is made from
/// words alone is `Illegal`, as nearly all of a game's are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub kind: RefusalKind,
    reason: Cow<'static, str>,
}

impl Refusal {
    /// The reason, to be shown alone. Most are written without a full stop, and get one here.
    pub fn sentence(&self) -> String {
        let reason = self.reason.trim_end();
        if reason.ends_with(['.', '?']) { reason.into() } else { format!("{reason}.") }
    }
}

impl From<&'static str> for Refusal {
    fn from(reason: &'static str) -> Self {
        RefusalKind::Illegal.because(reason)
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        RefusalKind::Illegal.because(reason)
    }
}

/// Returns early with a formatted [`Refusal`]: `refuse!(NotFound: "No room is called {name}")`.
macro_rules! refuse {
    ($kind:ident: $($reason:tt)*) => {
        return Err($crate::base::RefusalKind::$kind.because(format!($($reason)*)).into())
    };
    ($($reason:tt)*) => {
        return Err($crate::base::Refusal::from(format!($($reason)*)).into())
    };
}
pub(crate) use refuse;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_ends_with_one_mark() {
        for (reason, sentence) in [
            ("The room is full", "The room is full."),
            ("Help lists them.\n", "Help lists them."),
            ("'a?.b' is unknown. Did you mean 'ab'?", "'a?.b' is unknown. Did you mean 'ab'?"),
        ] {
            assert_eq!(Refusal::from(reason).sentence(), sentence);
        }
    }
}
