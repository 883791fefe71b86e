//! Pages as data, with nothing drawn.

use std::time::Duration;

use serde_json::json;

use super::{
    account::AccountPage,
    hall_of_fame,
    keys::KeysPage,
    leaderboard::LeaderboardsPage,
    lobby::LobbyPage,
    people::PeoplePage,
    profile::{self, ProfilePage},
    room::RoomPage,
    rooms::RoomsPage,
    saves::SavesPage,
    settings::SettingsPage,
    setup::SetupPage,
    today::TodayPage,
    trophies::AchievementsPage,
    welcome::WelcomePage,
    *,
};
use crate::{
    base::{Day, Month, PlayerId},
    engine::{CatalogForRooms, TournamentFormat},
    hub::{Destination, HallOfFameEntry, RoomSession, joining},
    rooms::{ClientMode, Command, Verb},
    store::Champion,
    testing::{Arcade, play},
    ui::keys::CONFIRM,
};

fn honour(board: &str, rank: u32, name: &str) -> HallOfFameEntry {
    let champion = Champion {
        month: Month::of(Day(20_000)),
        game: "snake".into(),
        board: board.into(),
        bots: false,
        rank,
        player: PlayerId(1),
        name: name.into(),
        score: 9,
        details: Default::default(),
    };
    HallOfFameEntry { champion, board: board.into(), record: "9".into() }
}

#[tokio::test]
async fn every_page_offers_only_its_own_actions_and_fills_its_columns() {
    let arcade = Arcade::new();
    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    let _games = (play(&ada, "notakto --local").await, play(&bob, "bingo").await);
    let models: [Box<dyn Model>; 11] = [
        Box::new(AccountPage::new(ada.clone())),
        Box::new(LeaderboardsPage::new(ada.clone(), None).await.unwrap()),
        Box::new(PeoplePage::new(ada.clone())),
        Box::new(ProfilePage::new(ada.player(), ada.clone())),
        Box::new(RoomsPage::new(ada.clone())),
        Box::new(SavesPage::new(ada.clone())),
        Box::new(SettingsPage(ada.clone())),
        Box::new(SetupPage::of_game(ada.clone(), 0).await.unwrap()),
        Box::new(TodayPage::new(ada.clone())),
        Box::new(AchievementsPage::new(ada.player(), ada.clone())),
        Box::new(WelcomePage(ada.clone())),
    ];
    for mut model in models {
        let page = model.view().await.unwrap();
        let offers = page.rows().iter().flat_map(|row| &row.offers).chain(&page.offers);
        for action in offers.flat_map(|offer| offer.actions) {
            assert!(
                *action == CONFIRM || page.actions.contains(action),
                "{}: {action:?}",
                page.title
            );
        }
        let list = page.list().unwrap();
        assert!(
            list.rows.iter().all(|row| row.cells.len() == list.columns.len().max(1)),
            "{}",
            page.title
        );
        assert!(!list.rows.is_empty() || !list.when_empty.is_empty(), "{}", page.title);
    }
}

#[tokio::test]
async fn snakes_setup_has_one_choice_of_length_and_states_a_ghosts_own_box() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut setup = SetupPage::of_game(ada.clone(), 2).await.unwrap();
    let advice_on_race = |page: Page| format!("{:?}", page.rows()[2].detail);
    assert!(advice_on_race(setup.view().await.unwrap()).contains("no run by anyone"));
    play(&ada, "snake --level hard").await.send(Verb::Resign.into()).await.unwrap();
    assert!(advice_on_race(setup.view().await.unwrap()).contains("10 by 10"));

    let daily = play(&ada, "snake --daily").await;
    let run = daily.view().play.clone().unwrap();
    let side = ada.catalog().ruleset(run.rules).view_in_json(&run.scene)["width"].clone();
    let page = setup.view().await.unwrap();
    for row in [1, 3] {
        assert!(format!("{:?}", page.rows()[row].detail).contains(&format!("{side} by {side}")));
    }

    let (row, page) = (5, setup.view().await.unwrap());
    let fields = &page.rows()[row].options;
    let labels: Vec<_> = fields.iter().map(|field| field.label).collect();
    assert_eq!(labels, ["Speed", "Length", "House bots", "Bot level"]);
    let value = fields[1].values.iter().position(|length| length == "5 rounds").unwrap();
    setup.update(Intent::Set { row, option: 1, value }).await.unwrap();
    let Ok(Step::Go(Destination::Play(request))) = setup.update(Intent::Choose(row)).await else {
        panic!("nothing is played");
    };
    assert_eq!(request.config.options["most_rounds"], 5);
}

#[tokio::test]
async fn a_setups_options_decide_what_is_played() {
    let arcade = Arcade::new();
    let visitor = arcade.account("ada").await;
    let mut setup = SetupPage::of_game(visitor.clone(), 1).await.unwrap();
    let page = setup.view().await.unwrap();
    let row = page.rows().iter().position(|row| row.cells[0] == "With a friend").unwrap();
    setup.update(Intent::Set { row, option: 0, value: 0 }).await.unwrap();
    assert_eq!(setup.view().await.unwrap().rows()[row].options[0].value(), "1");
    let Ok(Step::Go(Destination::Play(request))) = setup.update(Intent::Choose(row)).await else {
        panic!("it led nowhere");
    };
    assert_eq!(visitor.catalog().title(&request.config, None), "1 board, with a friend");
}

#[test]
fn the_hall_of_fame_has_a_row_for_each_board_with_its_champion_first() {
    let honours = [
        honour("Best run", 1, "ada"),
        honour("Best run", 3, "cyd"),
        honour("Battles won", 2, "bob"),
    ];
    let page = Page::new("", "", hall_of_fame::blocks(&honours));
    let rows: Vec<_> = page.rows().iter().map(|row| &row.cells[1..]).collect();
    assert_eq!(
        rows,
        [["★ ada", "Best run", "9", "", "cyd, 9"], ["", "Battles won", "", "bob, 9", ""]]
    );
}

#[tokio::test]
async fn a_profile_sums_up_its_seasons_by_the_best_place() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut profile = crate::hub::profile::read(&ada, ada.player(), 1).await.unwrap();
    profile.honours = vec![honour("Battles won", 3, "ada"), honour("Best run", 1, "ada")];
    let Block::Facts(career) = &profile::blocks(&profile)[0] else { panic!("it has no career") };
    assert!(career.facts.contains(&("Seasons", "1st in Best run, and 1 more".into())));
}

fn labels(page: &Page) -> Vec<&str> {
    page.offers.iter().map(|offer| offer.label).collect()
}

/// Views the page after each change, until it is as wanted.
async fn view_until(model: &mut dyn Model, is_wanted: impl Fn(&Page) -> bool) -> Page {
    let views = async {
        loop {
            let page = model.view().await.unwrap();
            if is_wanted(&page) {
                return page;
            }
            model.changed().await.unwrap();
        }
    };
    tokio::time::timeout(Duration::from_secs(60), views).await.expect("it never was")
}

/// Ada's page of a room for Notakto, and the others who are there.
async fn room_of(arcade: &Arcade, names: &[&str]) -> (RoomPage, Vec<RoomSession>) {
    let ada = arcade.account("ada").await;
    let session = play(&ada, "notakto --friend").await;
    let (code, mut others) = (session.view().room.code, Vec::new());
    for name in names {
        let (visitor, room) =
            (arcade.account(name).await, Destination::Room { code, watch: false });
        others.push(joining::join(&visitor, room, ClientMode::Plain).await.unwrap());
    }
    (RoomPage::new(ada, session), others)
}

#[tokio::test]
async fn a_room_invites_then_shows_its_match_then_its_standings() {
    let arcade = Arcade::new();
    let (mut alone, _) = room_of(&arcade, &[]).await;
    let page = alone.view().await.unwrap();
    assert!(find!(page, Invitation).unwrap().is_pressing && page.board().is_none());
    assert_eq!(labels(&page), ["invite", "other game", "menu", "talk"]);

    let arcade = Arcade::new();
    let (mut room, mut others) = room_of(&arcade, &["bob"]).await;
    let page = view_until(&mut room, |page| page.board().is_some()).await;
    assert!(page.layout == Layout::Match && find!(page, Invitation).is_none());
    others[0].send(Verb::Resign.into()).await.unwrap();
    let page = view_until(&mut room, |page| find!(page, People).unwrap().has_points()).await;
    assert_eq!(find!(page, People).unwrap().line(99), "ada 1 (+1), bob 0");
    let status = find!(page, Status).unwrap();
    assert_eq!((&status.text, &status.tally), (&None, &None), "the board says who won");
    assert_eq!(status.standings_line(99).unwrap(), "Standings: ada 1 (+1), bob 0.");
    assert_eq!(status.standings_line(24).unwrap(), "ada 1 (+1), bob 0.");
    assert_eq!(labels(&page)[..2], ["play again", "review"]);
}

#[tokio::test]
async fn the_room_keeps_the_last_showdown_in_suspense() {
    let arcade = Arcade::new();
    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    let first = play(&ada, "liars-dice --friend --dice 1").await;
    let room = Destination::Room { code: first.view().room.code, watch: false };
    let second = joining::join(&bob, room, ClientMode::Plain).await.unwrap();
    let mut pages = [RoomPage::new(ada, first), RoomPage::new(bob, second)];
    for command in [Verb::Start.into(), Verb::Ready.into()] {
        // Whether there is a briefing to end is no matter here.
        let _ = pages[0].update(Intent::Command(command)).await;
    }
    for (page, action) in pages.iter_mut().zip([json!({"bid": [2, 6]}), json!("liar")]) {
        view_until(page, |page| page.board().is_some()).await;
        page.update(Intent::Command(Command::Act(action))).await.unwrap();
    }

    let mut celebrations = 0;
    for model in &mut pages {
        let page = view_until(model, |page| page.board().unwrap().scene.outcome.is_some()).await;
        assert!(!find!(page, People).unwrap().has_points() && find!(page, Celebration).is_none());
        assert!(*find!(page, Status).unwrap() == RoomStatus::default());
        assert!(!labels(&page).contains(&"play again"));
        let page = view_until(model, |page| find!(page, People).unwrap().has_points()).await;
        celebrations += usize::from(find!(page, Celebration).is_some());
    }
    assert_eq!(celebrations, 1);
}

#[tokio::test]
async fn a_move_changes_only_the_board() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut room = RoomPage::new(ada.clone(), play(&ada, "snake").await);
    room.update(Intent::Command(Command::Act("up".into()))).await.unwrap();
    let first_steps = [room.changed().await, room.changed().await];
    assert!(matches!(first_steps[1], Ok(Step::Scene(_))));
}

#[tokio::test]
async fn a_rooms_menu_asks_twice_for_what_cannot_be_undone_and_leads_back_with_a_command() {
    let arcade = Arcade::new();
    let (mut room, _others) = room_of(&arcade, &["bob"]).await;
    view_until(&mut room, |page| page.board().is_some()).await;
    let Ok(Step::Open(mut menu)) = room.update(Intent::Act(room_actions::MENU, None)).await else {
        panic!("no menu opened");
    };
    let page = menu.view().await.unwrap();
    let row = |label| page.rows().iter().position(|row| row.cells[0] == label).unwrap();
    let asks_twice = |label| page.rows()[row(label)].offers[0].confirmation.is_some();
    assert!(asks_twice("Resign") && !asks_twice("Lock the room"));
    assert_eq!(page.list().unwrap().second_part, Some((row("ada (host)"), "People")));
    let step = menu.update(Intent::Choose(row("Lock the room"))).await;
    assert!(matches!(step, Ok(Step::ToRoom(Some(Command::Verb(Verb::Lock, _))))));
}

#[tokio::test]
async fn a_knockout_of_three_has_a_bye_and_marks_the_viewer() {
    let arcade = Arcade::new();
    let (mut room, _others) = room_of(&arcade, &["bob", "cyd"]).await;
    view_until(&mut room, |page| find!(page, People).unwrap().count() == 3).await;
    let knockout = crate::kit::Catalog::new(&Default::default())
        .tournament_of(TournamentFormat::Knockout, "notakto", None, &[])
        .unwrap();
    room.update(Intent::Command(Command::switch_to(knockout))).await.unwrap();
    let view = room.session().unwrap().view();
    let tournament = TournamentSummary::of(view.room.tournament.as_ref().unwrap(), view.you.id);
    let TournamentChart::Bracket { rounds, .. } = tournament.chart else {
        panic!("it is no bracket")
    };
    assert_eq!(rounds.iter().map(Vec::len).collect::<Vec<_>>(), [4, 2, 1]);
    assert!(rounds[0].contains(&Tone::Quiet.line("(bye)")));
    assert!(rounds[0].contains(&Tone::Own.line("ada")));
}

#[tokio::test]
async fn the_lobby_offers_a_waiting_game() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let code = play(&ada, "notakto --local").await.view().room.code;
    let mut lobby = LobbyPage::new(ada);
    lobby.load().await.unwrap();
    let page = lobby.view().await.unwrap();
    let contents = find!(page, Lobby).unwrap();
    assert_eq!(contents.overview.to_continue.as_deref(), Some("Notakto"));
    let news = contents.panel(super::PanelKind::News);
    assert_eq!(
        (news.wanted(), news.entries(1)[0].parts[0].text.as_str()),
        (1, "Unfinished: Notakto")
    );
    let step = lobby.update(Intent::Act(lobby_actions::CONTINUE, None)).await;
    assert!(matches!(step, Ok(Step::Go(Destination::Room { code: to, .. })) if to == code));
}

#[tokio::test]
async fn a_key_is_bound_through_a_prompt_which_refuses_a_clash() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut keys = KeysPage::new(ada.clone());
    let Ok(Step::Open(mut prompt)) = keys.update(Intent::Choose(2)).await else {
        panic!("no prompt")
    };
    assert!(prompt.update(Intent::Submit(vec!["p".into()])).await.is_err());
    assert!(matches!(prompt.update(Intent::Submit(vec!["i".into()])).await, Ok(Step::Back)));
    assert_eq!(keys.view().await.unwrap().rows()[2].cells[0], "*i ↑");
}
