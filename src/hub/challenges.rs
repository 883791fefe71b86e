//! Challenges that wait for a friend: to a match, or to beat a run.

use super::{Destination, Visitor, race_against};
use crate::{
    base::{Player, PlayerId, Refusal, RefusalKind, refuse, text::quoted},
    engine::{MatchId, RoomConfig},
    rooms::{Invitation, Notice, RoomState},
    scores::Query,
    store::{Happening, InboxItem},
};

fn match_in(room: &RoomState) -> Happening {
    Happening::MatchChallenge { game: room.config.game.clone(), room: room.code }
}

#[derive(Clone, Copy)]
pub struct ChallengeService<'a> {
    pub(super) visitor: &'a Visitor,
}

impl ChallengeService<'_> {
    /// Refuses a player who may not leave a challenge for that one.
    pub(super) fn check_challenger(self, other: &Player) -> Result<(), Refusal> {
        if self.visitor.player().guest || other.guest {
            refuse!(Forbidden: "A challenge can wait only between two accounts");
        } else if !self.visitor.social().friends().contains(&other.id) {
            refuse!(Forbidden: "Only a friend can be challenged: add {} as one first", other.name);
        }
        Ok(())
    }

    pub(super) fn check_slow(self, config: &RoomConfig, other: &Player) -> Result<(), Refusal> {
        let rules = self.visitor.hub.rooms.rules_of(config)?;
        let has_clock = (rules.outline)(&config.options, config.fewest_people).has_clock;
        if has_clock || !config.is_for_two() {
            refuse!(
                "{} is not online, so can be challenged only to a game for two with no clock",
                other.name
            );
        }
        Ok(())
    }

    /// It replaces an earlier one of its kind between the same two.
    async fn leave_challenge(self, other: &Player, challenge: Happening) -> Result<(), Refusal> {
        self.check_challenger(other)?;
        self.visitor.social().allow_speech()?;
        let (me, other) = (self.visitor.id(), other.id);
        if self.visitor.hub.challengers.check_key(&me).is_err() {
            let limit = self.visitor.house().limits.challenges_per_day;
            refuse!(Limit: "You have sent too many challenges: the limit is {limit} a day");
        }
        Ok(self.visitor.hub.store.write(move |db| db.post(other, me, &challenge)).await?)
    }

    /// Returns what to tell the challenger.
    pub(super) async fn challenge_to_match(
        self,
        other: &Player,
        room: &RoomState,
    ) -> Result<String, Refusal> {
        self.check_slow(&room.config, other)?;
        self.leave_challenge(other, match_in(room)).await?;
        Ok(format!(
            "{} will find your challenge when they next come. You need not wait.",
            other.name
        ))
    }

    /// Makes an invitation wait for a friend who is online, since they may reload or be cut off.
    pub(super) async fn keep_invitation(
        self,
        other: &Player,
        room: &RoomState,
    ) -> Result<(), Refusal> {
        if self.check_challenger(other).is_ok() {
            let (me, other, challenge) = (self.visitor.id(), other.id, match_in(room));
            self.visitor.hub.store.write(move |db| db.post(other, me, &challenge)).await?;
        }
        Ok(())
    }

    /// The player's best on the first board whose runs can be raced and that they are on.
    async fn best_run(self) -> Result<MatchId, Refusal> {
        let mut boards = self.visitor.scores().every_leaderboard();
        boards.retain(|query| query.board.raceable);
        let programs = boards.iter().map(|query| Query { bots: true, ..query.clone() });
        let pages = self
            .visitor
            .scores()
            .leaderboards(boards.iter().cloned().chain(programs).collect())
            .await?;
        let best = pages.into_iter().find_map(|page| page.own);
        best.map(|own| own.match_id)
            .ok_or(RefusalKind::NotFound.because("You have no ranked run to be beaten yet"))
    }

    /// `None` is the player's best run. Returns what to tell the challenger.
    pub async fn challenge_to_run(
        self,
        other: &Player,
        run: Option<MatchId>,
    ) -> Result<String, Refusal> {
        self.check_challenger(other)?;
        let run = match run {
            Some(run) => run,
            None => self.best_run().await?,
        };
        let results = self.visitor.read(move |db, _| db.results_of_match(run)).await?;
        let own = results.into_iter().find(|result| {
            let board = self.visitor.hub.catalog.board(&result.game, &result.board);
            result.player == self.visitor.id() && board.is_some_and(|board| board.raceable)
        });
        let Some(own) = own else { refuse!(NotFound: "Match {run} is not a ranked run of yours") };
        let dare = format!("to beat {} in {}", own.score, self.visitor.catalog().name(&own.game));
        self.leave_challenge(
            other,
            Happening::RunChallenge { game: own.game, run, score: own.score },
        )
        .await?;

        let (me, notice) = (
            self.visitor.id(),
            Notice::Text(format!(
                "{} challenges you {dare}. It waits under Today.",
                self.visitor.player().name
            )),
        );
        self.visitor.hub.presence.tell(
            |session| session.belongs_to(other.id) && !session.state().ignored.contains(&me),
            &notice,
        );
        Ok(format!("You have challenged {} {dare}.", other.name))
    }

    /// The newest that is waiting from that player.
    pub async fn challenge_from(self, name: &str) -> Result<InboxItem, Refusal> {
        let inbox = self.visitor.read(|db, id| db.inbox(id)).await?;
        let found = inbox
            .into_iter()
            .find(|item| item.happening.is_challenge() && item.other.is_called(name.trim()));
        found.ok_or_else(|| {
            RefusalKind::NotFound.because(format!("No challenge from {} is waiting", quoted(name)))
        })
    }

    /// Where an item of news leads, if anywhere.
    pub async fn follow_up(self, item: &InboxItem) -> Result<Option<Destination>, Refusal> {
        Ok(match item.happening {
            Happening::MatchChallenge { room, .. } | Happening::Evening { room } => {
                Some(Destination::Room { code: room, watch: false })
            }
            Happening::RunChallenge { run, .. } => {
                let config = race_against(run, &self.visitor.playback(run).await?.config);
                Some(Destination::Play(Box::new(config.into())))
            }
            Happening::Raced { .. }
            | Happening::CalledOff { .. }
            | Happening::Declined
            | Happening::Passed { .. } => None,
        })
    }

    /// Tells the challenger at once if they are online, and under Today in any case.
    async fn decline(
        self,
        challenger: PlayerId,
        item: Option<i64>,
        what: &str,
    ) -> Result<(), Refusal> {
        let (hub, me) = (&self.visitor.hub, self.visitor.player());
        hub.store.write(move |db| db.decline(me.id, challenger, item)).await?;
        hub.presence.tell(
            |session| session.belongs_to(challenger) && !session.state().ignored.contains(&me.id),
            &Notice::Text(format!("{} declined your {what}.", me.name)),
        );
        Ok(())
    }

    pub async fn decline_invitation(self, invitation: &Invitation) -> Result<(), Refusal> {
        let inbox = self.visitor.read(|db, id| db.inbox(id)).await?;
        let kept = inbox.iter().find(|item| {
            item.other.id == invitation.from.id
                && matches!(item.happening, Happening::MatchChallenge { room, .. } if room == invitation.room)
        });
        self.decline(invitation.from.id, kept.map(|item| item.id), "invitation").await
    }

    /// Declines a challenge, or drops any other news.
    pub async fn dismiss(self, item: &InboxItem) -> Result<(), Refusal> {
        if item.happening.is_challenge() {
            return self.decline(item.other.id, Some(item.id), "challenge").await;
        }
        let (me, item) = (self.visitor.id(), item.id);
        Ok(self.visitor.hub.store.write(move |db| db.dismiss(me, item)).await?)
    }
}
