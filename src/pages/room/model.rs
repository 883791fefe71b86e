//! A room's page: what it shows now, and what a player's intents and the room's changes do to it.

use std::sync::Arc;

use async_trait::async_trait;
use tokio::{sync::watch, time::Instant};

use super::{
    briefing,
    finale::Playing,
    focus::Focus,
    menu::{self, Menu},
    offers::{AfterEvening, Offers},
    pack::{self, PackPage},
    score_card, standings,
    verbs::{Latest, Snapshot, carry_out},
    whole::board,
};
use crate::{
    base::{Refusal, text::listed},
    hub::{Destination, RoomSession, Visitor, links},
    pages::{
        Block, ChatLog, Intent, Layout, Model, Offer, Page, People, Priority, RoomStatus, Step,
        StepResult, Title,
        evening::{self, tournament_title},
        open,
        prompt::CopyPage,
        recap::{RECAP, RecapPage},
        replay::ReplayPage,
        room_actions::*,
        sign_in::{After, TAKE_NAME, name_prompt},
        today::{NEXT_DAILY, SHARE, play_next_daily},
    },
    rooms::{self, Argument, Command, NextStep, Play, RoomQuestion, RoomState, RoomView, Verb},
    scores::LeaderboardPage,
    ui::{KeyAction, keys::*},
};

const HELP: &str = "The menu has inviting, resigning and the host's powers. \
                    Among friends, a match gives a point for everyone that you finish ahead of.";

pub struct RoomPage {
    visitor: Arc<Visitor>,
    session: RoomSession,
    focus: Focus,
    finale: Playing,
    top_ten: Option<Box<LeaderboardPage>>,
    won_at: Option<Instant>,
    suspense: Option<Suspense>,
    is_greeted: bool,
    /// The finished match on show has been looked at for long enough.
    is_done_with_result: bool,
    /// What the last match earned, until that has been shown.
    announcement: Option<String>,
    /// The last of the room's questions that the player said no to.
    waved_away: Option<String>,
    /// Why the player is no longer in the room.
    dismissed: Option<String>,
    /// Keeps the menus that are open over it up to date.
    menus: Option<watch::Sender<Arc<Snapshot>>>,
}

/// A match has ended, and its board has yet to reveal how.
struct Suspense {
    until: Instant,
    /// The room before the result.
    room: Arc<RoomState>,
}

fn announcement(play: &Play) -> Option<String> {
    match play.earned().collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(only.announcement()),
        ref several => Some(format!(
            "Achievements: {titles}",
            titles = listed(several.iter().map(|it| it.title))
        )),
    }
}

impl RoomPage {
    pub fn new(visitor: Arc<Visitor>, session: RoomSession) -> Self {
        session.announce();
        Self {
            visitor,
            focus: Focus::new(session.view()),
            finale: Playing::default(),
            session,
            top_ten: None,
            won_at: None,
            suspense: None,
            is_greeted: false,
            is_done_with_result: false,
            announcement: None,
            waved_away: None,
            dismissed: None,
            menus: None,
        }
    }

    fn offers(&self) -> Offers<'_> {
        let is_on_standings = self.focus.is_on_standings(self.session.view());
        Offers {
            session: &self.session,
            visitor: &self.visitor,
            is_on_standings,
            is_in_finale: self.finale.is_on(),
        }
    }

    /// The room's question, unless the player has waved it away.
    fn question(&self) -> Option<RoomQuestion> {
        self.session.view().question().filter(|it| Some(&it.text) != self.waved_away.as_ref())
    }

    fn layout(&self) -> Layout {
        let view = self.session.view();
        match &view.play {
            _ if view.room.phase == rooms::Phase::Briefing => Layout::Briefing,
            _ if self.focus.is_on_standings(view) && self.session.whole_recap().is_some() => {
                Layout::Finale
            }
            _ if self.focus.is_on_standings(view) => Layout::Standings,
            None => Layout::Waiting,
            Some(_) if self.top_ten.is_some() && self.suspense.is_none() => Layout::ScoreCard,
            Some(_) => Layout::Match,
        }
    }

    fn title(&self) -> Title {
        let view = self.session.view();
        let detail = match (view.room.running_tournament(), self.layout()) {
            (Some(tournament), _) => tournament_title(tournament),
            (_, Layout::Finale) => return view.room.club.as_deref().unwrap_or("Game night").into(),
            (None, Layout::Briefing) => "How to play".into(),
            (None, Layout::Standings) if view.room.next.playlist.is_some() => {
                return "Game night".into();
            }
            (None, _) => self.session.title(),
        };
        Title { name: self.visitor.catalog().name(&view.room.config.game), detail: Some(detail) }
    }

    fn status(&self) -> Vec<String> {
        let view @ RoomView { room, spectator, .. } = self.session.view();
        let code = view.code().filter(|_| room.config.access.is_private());
        let is_on_table = !self.focus.is_on_standings(view) && room.tables.len() > 1;
        let on_show = view.play.as_ref().filter(|_| is_on_table).map(|play| play.id);
        let at = room.tables.iter().position(|table| Some(table.id) == on_show);
        let table = at.map(|at| {
            format!("table {number} of {tables}", number = at + 1, tables = room.tables.len())
        });
        if view.display.is_some() {
            let way_in = code.filter(|_| !room.admission.is_locked).map(|code| {
                let link = links::join_link(&self.visitor, code);
                link.map_or(format!("room {code}"), |link| format!("join at {link}"))
            });
            return table.into_iter().chain(way_in).collect();
        }
        let slow_link = room.member(view.you.id).and_then(|you| you.slow_link_ms());
        let parts = [
            table,
            self.session.is_queueing_elsewhere().then(|| "still looking for an opponent".into()),
            match (room.onlookers.watchers, spectator) {
                (0, _) => None,
                (1, true) => Some("you are watching".into()),
                (watchers, true) => Some(format!("{watchers} watching, with you")),
                (watchers, false) => Some(format!("{watchers} watching")),
            },
            room.config
                .access
                .is_hall()
                .then(|| format!("{count} here", count = room.people.len())),
            room.admission.is_locked.then(|| "locked".into()),
            room.waits.is_relaxed.then(|| "relaxed".into()),
            (room.onlookers.displays > 0).then(|| "on display".into()),
            code.map(|code| format!("room {code}")),
            slow_link.map(|ms| format!("slow link: {ms} ms")),
        ];
        parts.into_iter().flatten().collect()
    }

    fn snapshot(&self) -> Arc<Snapshot> {
        let (visitor, view) = (self.visitor.clone(), self.session.view().clone());
        Arc::new(Snapshot { visitor, view, title: self.title(), status: self.status() })
    }

    fn latest(&mut self) -> Latest {
        let snapshot = self.snapshot();
        self.menus.insert(watch::Sender::new(snapshot)).subscribe()
    }

    /// What goes with a match, or in a public room with the wait for one.
    fn blocks_of_table(&self) -> Result<Vec<Block>, Refusal> {
        let view = self.session.view();
        if let Some(Suspense { room, .. }) = &self.suspense {
            let people = People::new(room, Some(view.you.id));
            return Ok(vec![Block::People(people), Block::Status(RoomStatus::default())]);
        }
        let mut blocks = vec![Block::People(People::of(view))];
        let Some(play) = &view.play else {
            let info = self.visitor.catalog().find(&view.room.config.game)?;
            let prompt = self.session.pastime().map(|_| Offer::of(&PASS_TIME));
            blocks.insert(0, Block::Headline(info.name.into(), info.hue));
            blocks.push(Block::Status(RoomStatus { prompt, ..RoomStatus::of(view) }));
            return Ok(blocks);
        };
        let mut status = RoomStatus::beside(play, view);
        if let Some((top_ten, outcome)) = self.top_ten.as_ref().zip(play.scene.outcome.as_ref()) {
            let card = score_card::score_card(play, outcome, top_ten);
            blocks.push(Block::ScoreCard(card.into()));
            status.result.clear();
        }
        blocks.push(Block::Status(status));
        Ok(blocks)
    }

    /// Decides how little need be done about the room having changed from `old`.
    fn react(&mut self, old: &RoomView) -> Step {
        self.session.catch_up_clock();
        self.menus.take_if(|menus| menus.is_closed());
        let new = self.session.view();
        if let Some(menus) = self.menus.as_ref().filter(|_| !Arc::ptr_eq(&old.room, &new.room)) {
            menus.send_replace(self.snapshot());
        }
        let match_of = |view: &RoomView| view.play.as_ref().map(|play| play.id);
        let is_same_match = match_of(old) == match_of(new);
        let before = old.play.as_ref().filter(|_| is_same_match).map(|play| &play.scene);
        if !is_same_match {
            self.focus.meet_match(new);
            (self.top_ten, self.won_at, self.suspense) = (None, None, None);
        }
        // Another try at a daily may be the next day's, with other scores to beat.
        let is_new_daily = !is_same_match && new.room.config.daily;
        let mut step =
            if is_new_daily || self.announcement.is_some() { Step::Reload } else { Step::Stay };
        if let Some(play) = &new.play {
            let is_same_room = Arc::ptr_eq(&old.room, &new.room)
                && (old.is_idle, &old.you) == (new.is_idle, &new.you);
            match &play.scene.outcome {
                None if is_same_room && before.is_some_and(|it| it.seat() == play.scene.seat()) => {
                    return Step::Scene(play.scene.clone());
                }
                Some(_) if before.is_none_or(|scene| scene.outcome.is_none()) => {
                    // Someone who comes back to a finished match has been told already.
                    self.announcement = before.and_then(|_| announcement(play));
                    let suspense = play.rules.properties.suspense;
                    if before.is_some() && !suspense.is_zero() {
                        let (until, room) = (Instant::now() + suspense, old.room.clone());
                        self.suspense = Some(Suspense { until, room });
                    } else {
                        self.show_result();
                    }
                    step = Step::Reload;
                }
                _ => {}
            }
        }
        let evening = self.session.view().room.evening;
        if evening != old.room.evening {
            self.finale.end();
        }
        if evening != old.room.evening && evening.finished {
            (self.suspense, self.won_at) = (None, None);
            self.focus.turn(true);
            if self.visitor.settings().motion {
                self.finale.begin();
            }
            return Step::Reload;
        }
        step
    }

    fn end_finale(&mut self) {
        self.finale.end();
        self.won_at = Some(Instant::now());
    }

    fn show_result(&mut self) {
        self.suspense = None;
        let view = self.session.view();
        let Some(play) = &view.play else { return };
        let Some(outcome) = &play.scene.outcome else { return };
        let won = play.scene.seat().is_some_and(|seat| outcome.winners.contains(&seat));
        let is_best = !outcome.card.is_empty() && play.is_new_best();
        self.won_at = (won || is_best).then(Instant::now);
        self.focus.meet_result(view);
    }

    fn dismiss(&mut self, why: Refusal) -> Step {
        self.dismissed = Some(why.to_string());
        Step::Home(self.dismissed.clone())
    }

    /// Takes in every view that is waiting, so that the next key meets the match as it is.
    fn catch_up(&mut self) -> Step {
        let mut oldest = None;
        while let Some(old) = self.session.changed_already() {
            match old {
                Ok(old) => oldest = oldest.or(Some(old)),
                Err(why) => return self.dismiss(why),
            }
        }
        oldest.map_or(Step::Quiet, |old| self.react(&old))
    }

    async fn send(&mut self, command: Command) -> StepResult {
        let (verb, pack_to_show) = (command.verb(), pack::shown_after(&command));
        match command {
            Command::Steer(steer) => self.session.steer(steer).await?,
            command => self.session.send(command).await?,
        }
        match (self.catch_up(), verb) {
            (step @ Step::Home(_), _) => Ok(step),
            _ if let Some((kind, left_out)) = pack_to_show => {
                open(PackPage::new(&self.snapshot(), kind, left_out))
            }
            (_, Some(Verb::EditPlaylist)) => open(Menu::playlist(&self.latest())),
            (_, Some(Verb::Skip)) => {
                self.announcement = Some("That game is skipped. It can be added again.".into());
                Ok(Step::Reload)
            }
            (_, Some(Verb::Watch)) => {
                self.focus.turn(false);
                Ok(Step::Reload)
            }
            (step, _) => Ok(step),
        }
    }

    async fn take_step(&mut self, step: NextStep) -> StepResult {
        if let NextStep::FillPack(kind) = step {
            return open(pack::add_to(&self.visitor, kind));
        } else if let Some(config) = self.session.sequel() {
            return Ok(Step::Go(Destination::Play(Box::new(config.into()))));
        }
        self.send(step.verb().into()).await
    }

    async fn answer(&mut self, is_yes: bool) -> StepResult {
        let Some(RoomQuestion { text, yes, no }) = self.question() else { return Ok(Step::Quiet) };
        match if is_yes { Some(yes) } else { no } {
            Some(answer) => self.send(answer).await,
            None => {
                self.waved_away = Some(text);
                Ok(Step::Stay)
            }
        }
    }

    async fn act(&mut self, action: KeyAction) -> StepResult {
        let (offers, room) = (self.offers(), &self.session.view().room);
        match action {
            QUIT if !offers.is_playing() => return Ok(self.leave()),
            CONFIRM if self.session.view().is_idle => return self.send(Command::Activity).await,
            CONFIRM if offers.is_in_finale && offers.is_on_standings => self.end_finale(),
            CONFIRM if let Some(after_evening) = offers.after_evening() => {
                return match after_evening {
                    AfterEvening::ProposeNextWeek => {
                        carry_out(&self.latest(), Verb::SameAgain, Vec::new()).await
                    }
                    AfterEvening::ShowRecap => {
                        open(RecapPage::new(self.visitor.clone(), room.code, None))
                    }
                    AfterEvening::AcceptNextWeek => {
                        self.send(Command::Verb(Verb::Coming, Argument::Choice(true))).await
                    }
                };
            }
            NEW_EVENING
                if room.evening.finished
                    && let Some((step, _)) = offers.on_confirm() =>
            {
                return self.take_step(step).await;
            }
            FINALE if room.evening.finished => {
                self.finale.begin();
                return Ok(Step::Reload);
            }
            RECAP if room.evening.finished => {
                return open(RecapPage::new(self.visitor.clone(), room.code, None));
            }
            CONFIRM if offers.confirming_turns_page() => self.focus.turn(true),
            CONFIRM if let Some((step, _)) = offers.on_confirm() => {
                return self.take_step(step).await;
            }
            _ if let Some(at) = VOTES.iter().position(|it| *it == action)
                && room.ballot().is_some() =>
            {
                return self.send(Command::Verb(Verb::Vote, Argument::Number(at))).await;
            }
            YES | NO => return self.answer(action == YES).await,
            TURN_PAGE => self.focus.turn(!offers.is_on_standings),
            WATCH if offers.can_watch_another() => return self.send(Verb::Watch.into()).await,
            _ if let Some(verb) = offers.verb_for(action) => {
                return carry_out(&self.latest(), verb, Vec::new()).await;
            }
            _ if let Some((_, line)) = REACTIONS.iter().find(|(it, _)| *it == action) => {
                self.session.say(line).await?
            }
            COPY_SUMMARY if room.evening.finished => {
                let summary = evening::summary(room, self.visitor.catalog());
                return open(CopyPage::copied("The evening", summary.join("\n")));
            }
            SHARE if let Some(result) = offers.share() => {
                return open(CopyPage::copied("Your daily", result));
            }
            NEXT_DAILY if offers.has_next_daily() => {
                return play_next_daily(&self.visitor, Some(&room.config.game)).await;
            }
            RACE_FRIENDS if let Some(config) = offers.race() => {
                return Ok(Step::Go(Destination::Play(Box::new(config.into()))));
            }
            PASS_TIME if self.session.pastime().is_some() => {
                let old = self.session.pass_time().await?;
                return Ok(self.react(&old));
            }
            REVIEW => {
                let id = self.session.view().finished_match();
                let id = id.ok_or("A match can be reviewed once it is over")?;
                return open(ReplayPage::review(&self.visitor, id).await?);
            }
            TAKE_NAME if self.session.view().you.guest => {
                return open(name_prompt(&self.visitor, After::Back));
            }
            MENU => return open(menu::main(&self.latest())),
            _ => return Ok(Step::Quiet),
        }
        Ok(Step::Stay)
    }
}

#[async_trait]
impl Model for RoomPage {
    async fn load(&mut self) -> StepResult {
        if self.dismissed.is_some() {
            return Ok(Step::Home(self.dismissed.clone()));
        }
        if std::mem::take(&mut self.is_done_with_result) {
            let has_changed = self.session.move_on().await;
            self.catch_up();
            self.focus.turn(!has_changed);
        }
        self.session.follow_language().await;
        self.top_ten = score_card::top_ten(&self.session, &self.visitor).await?;
        self.session.load_targets().await?;
        self.session.load_recap().await?;
        let is_new = !std::mem::replace(&mut self.is_greeted, true);
        if let Some(text) = self.announcement.take_if(|_| self.suspense.is_none()) {
            return Ok(Step::Announce(text));
        } else if !is_new || self.session.view().spectator || self.visitor.rejoin_line().is_none() {
            return Ok(Step::Quiet);
        }
        let advice = "If you are cut off, your secret way back, in the menu, gets this seat again.";
        Ok(Step::Say(advice.into()))
    }

    async fn view(&mut self) -> Result<Page, Refusal> {
        self.session.catch_up_clock();
        let (view, offers, question) = (self.session.view(), self.offers(), self.question());
        let layout = self.layout();
        let mut blocks = match layout {
            Layout::Briefing => briefing::blocks(view, &self.visitor)?,
            Layout::Standings => standings::blocks(&self.session, &self.visitor),
            Layout::Finale => self.finale.blocks(&self.session, &self.visitor),
            _ => self.blocks_of_table()?,
        };
        blocks.extend(board(&self.session));
        let mut chat = ChatLog::new(view.room.chat.clone(), &self.visitor);
        chat.is_unexpected = (view.room.config.access.is_solo() || view.display.is_some())
            && chat.last_number() == 0;
        blocks.push(Block::Chat(chat));
        blocks.extend(self.won_at.map(Block::Celebration));
        let is_run_over = layout == Layout::ScoreCard || offers.race().is_some();
        let (actions, mut offers) = (offers.actions(), offers.all(question.is_some()));
        if is_run_over && view.you.guest && !view.spectator {
            offers.insert(1.min(offers.len()), Offer::of(&TAKE_NAME));
        }
        // "Play again" would tell that the match is over.
        offers.retain(|offer| self.suspense.is_none() || offer.priority != Priority::Timely);
        blocks.extend(question.map(|question| Block::Question(question.text)));
        blocks.shrink_to_fit();
        offers.shrink_to_fit();
        Ok(Page {
            layout,
            status: self.status(),
            is_on_display: view.display.is_some(),
            rules: self.visitor.ruleset_for(&view.room.config).ok().map(|it| it.help),
            actions,
            offers,
            way_out: Some(Offer::labelled(&BACK, "leave")),
            ..Page::new(self.title(), HELP, blocks)
        })
    }

    /// Every future but a move's is boxed, so that a move need not allocate space for them.
    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Command(command) => self.send(command).await,
            Intent::Say(line) => Box::pin(self.session.say(&line)).await.map(|()| Step::Quiet),
            Intent::Act(action, _) => Box::pin(self.act(action)).await,
            _ => Ok(Step::Quiet),
        }
    }

    async fn changed(&mut self) -> StepResult {
        if self.dismissed.is_some() {
            return Ok(Step::Home(self.dismissed.clone()));
        }
        let due = self.suspense.as_ref().map(|it| it.until);
        let due =
            due.or_else(|| self.finale.next_beat_due(&self.session)).or(self.focus.standings_due());
        let changed = match due {
            // Boxed, so that a step need not allocate space for it.
            Some(due) => Box::pin(tokio::time::timeout_at(due, self.session.changed())).await,
            None => Ok(self.session.changed().await),
        };
        Ok(match changed {
            Ok(Ok(old)) => self.react(&old),
            Ok(Err(why)) => self.dismiss(why),
            Err(_) if self.suspense.is_some() => {
                self.show_result();
                Step::Reload
            }
            Err(_) if self.finale.is_on() => {
                self.finale.advance(&self.session);
                if !self.finale.is_on() {
                    self.end_finale();
                }
                Step::Stay
            }
            Err(_) => {
                self.is_done_with_result = true;
                self.focus.turn(false);
                Step::Reload
            }
        })
    }

    fn leave(&mut self) -> Step {
        Step::Home(None)
    }

    fn session(&mut self) -> Option<&mut RoomSession> {
        Some(&mut self.session)
    }
}
