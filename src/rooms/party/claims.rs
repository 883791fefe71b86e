//! Guests who have come back as strangers, on their way to the places that they had.

use crate::{base::PlayerId, engine::MatchId};

/// A round of a match in which a seat has something that only it may see.
pub type SecretRound = (MatchId, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub away: PlayerId,
    pub back: PlayerId,
    pub state: ClaimState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClaimState {
    Asked,
    /// The place is handed over once that round ends, since whoever allowed the claim may be the
    /// claimant in another tab.
    Allowed(Option<SecretRound>),
    /// Kept so that the guest is not asked again whether the place is theirs.
    Denied,
}

/// At most one for each claimant, oldest first. They are not stored.
#[derive(Default)]
pub struct Claims {
    list: Vec<Claim>,
    changed: bool,
}

impl Claims {
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn all(&self) -> &[Claim] {
        &self.list
    }

    pub fn is_claimant(&self, player: PlayerId) -> bool {
        self.list.iter().any(|claim| claim.back == player && claim.state != ClaimState::Denied)
    }

    /// Whether someone is here who will have that place once its round is over.
    pub fn is_promised(&self, place: PlayerId) -> bool {
        let is_allowed = |claim: &Claim| matches!(claim.state, ClaimState::Allowed(_));
        self.list.iter().any(|claim| claim.away == place && is_allowed(claim))
    }

    pub fn put(&mut self, claim: Claim) {
        self.retain(|other| other.back != claim.back);
        self.list.push(claim);
        self.changed = true;
    }

    pub fn retain(&mut self, keep: impl FnMut(&Claim) -> bool) {
        let before = self.list.len();
        self.list.retain(keep);
        self.changed |= self.list.len() != before;
    }
}
