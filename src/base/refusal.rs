use std::borrow::Cow;

/// Why something was not done, in words fit to show the player who asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Cow<'static, str>);

impl From<&'static str> for Refusal {
    fn from(reason: &'static str) -> Self {
        Self(reason.into())
    }
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self(reason.into())
    }
}

/// Returns early with a formatted [`Refusal`].
macro_rules! refuse {
    ($($reason:tt)*) => {
        return Err($crate::base::Refusal::from(format!($($reason)*)).into())
    };
}
pub(crate) use refuse;
