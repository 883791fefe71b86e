//! What every stage must be, in every medium. Each match is played only by what its stages offer,
//! with the most players and the longest names.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::layout::{Rect, Size};
use serde_json::{Value, json};

use super::{
    Coverage,
    secrets::{LANGUAGES, Watch},
};
use crate::{
    base::RefusalKind,
    engine::{
        Budget, Input, Match, MatchTime, Nameplate, PlayerKind, Rng, RoomConfig, Scene, Seat, Seed,
    },
    fuzz::{configs, opening, scene},
    kit::Ruleset,
    kit::stage::{Response, Screen},
    term::{Colours, Glyphs, Key},
    ui::{Canvas, Drawing, FrameBuffer, Ink, Keymap, Look, Press, Theme},
};

/// A larger hall looks no different.
const MOST_PLAYERS: usize = 16;
const SEED: u64 = 7;
const MOST_TURNS: usize = 260;
/// What a match has of 40x26, 80x24 and 160x48, less the header, the footer and the chat's column.
const WINDOWS: [(i32, i32); 3] = [(40, 24), (80, 22), (120, 45)];
/// The room's own lines, and its chat, have these rows unless the match needs them.
const ROOMS_ROWS: i32 = 7;
/// These let a poor move be tried, and refuse it with the reason that it loses.
const TEACHERS: [&str; 2] = ["notakto-course", "notakto-puzzle"];
const KEY_WORDS: [&str; 9] =
    ["press", "type", "enter", "esc", "tab", "arrow", "arrows", "keyboard", "click"];

const COLOURFUL: Look =
    Look { theme: Theme::Arcade, colours: Colours::True, glyphs: Glyphs::Unicode, motion: false };
const BARE: Look = Look { colours: Colours::None, glyphs: Glyphs::Ascii, ..COLOURFUL };

fn draw(size: (i32, i32), look: Look, draw: impl FnOnce(&mut Canvas)) -> FrameBuffer {
    let size = Size::new(size.0 as u16, size.1 as u16);
    FrameBuffer::draw(size, &[Rect::from(size)], look, Keymap::default(), None, draw)
}

fn text_of(sheet: &FrameBuffer) -> String {
    let row = |(x, _, cell): (u16, u16, &ratatui::buffer::Cell)| {
        format!("{}{}", if x == 0 { "\n" } else { "" }, cell.symbol())
    };
    sheet.cells().map(row).collect()
}

fn html_of(drawing: &Drawing) -> String {
    [&drawing.above, &drawing.board, &drawing.below].map(|region| &*region.0).concat()
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// The name and the value of each button that can be tapped.
fn buttons(html: &str) -> Vec<(&str, &str)> {
    let tags = html.split("<button").skip(1).filter_map(|rest| rest.split('>').next());
    let usable = tags.filter(|tag| !tag.contains("disabled"));
    usable.filter_map(|tag| attribute(tag, "name").zip(attribute(tag, "value"))).collect()
}

fn names_a_key(sentence: &str) -> bool {
    let words = sentence.split(|c: char| !c.is_alphabetic());
    words.map(str::to_lowercase).any(|word| KEY_WORDS.contains(&&*word))
}

struct Performance {
    ruleset: Ruleset,
    title: String,
    game: Box<dyn Match>,
    kinds: Vec<PlayerKind>,
    now: MatchTime,
    rng: Rng,
}

impl Performance {
    fn new(ruleset: Ruleset, config: &RoomConfig) -> Self {
        Self::with(config.most_people.min(MOST_PLAYERS), ruleset, config)
    }

    fn with(people: usize, ruleset: Ruleset, config: &RoomConfig) -> Self {
        let opening = opening(config, people, SEED);
        Self {
            ruleset,
            title: format!("{} {}", config.rules, config.options),
            game: (ruleset.rules.start)(&config.options, &opening).unwrap(),
            kinds: opening.entrants.iter().map(|entrant| entrant.kind).collect(),
            now: MatchTime(0),
            rng: opening.seed.rng("conformance", 0),
        }
    }

    /// `None` is a watcher's.
    fn scene(&self, seat: Option<Seat>) -> Scene {
        let plate = |number: usize| Nameplate {
            player: None,
            name: format!("~wilhelmina_mum{number:02}").into(),
            away: false,
            outfit: Default::default(),
        };
        Scene {
            own: seat.map(|seat| (seat, self.game.private(seat))),
            roster: (0..self.kinds.len()).map(plate).collect(),
            now: self.now,
            language: LANGUAGES[seat.map_or(self.now.0 as usize, Seat::index) % LANGUAGES.len()],
            ..scene(&*self.game)
        }
    }

    /// As it is for someone who has just come.
    fn screen(&self, scene: &Scene) -> Screen {
        let mut screen = Screen::new(self.ruleset);
        screen.follow(scene);
        screen
    }

    fn check_accepted(&self, seat: Seat, action: &Value, what: &str) {
        let answer = self.game.duplicate().apply(self.now, &Input::Act(seat, action.clone()));
        let is_lesson = TEACHERS.contains(&self.ruleset.rules.id)
            && answer.as_ref().is_err_and(|why| why.kind == RefusalKind::Illegal);
        assert!(
            answer.is_ok() || is_lesson,
            "{}: {what} is offered, but gets {answer:?}",
            self.title
        );
    }

    /// Returns the move that the line makes, which the presses must make too.
    fn check_offer(&self, scene: &Scene, line: &str, presses: &[Press]) -> Option<Value> {
        let (what, mut screen) = (format!("{}: {line}", self.title), self.screen(scene));
        let reading = self.ruleset.understand(line, scene);
        let action = reading.expect(&what).expect(&what).action()?;
        self.check_accepted(scene.seat()?, &action, line);
        let mut response = Response::Ignored;
        for &press in presses {
            let (controls, is_typing) = (self.ruleset.controls(true), screen.is_typing());
            let can_be_pressed = match press {
                _ if is_typing => true,
                Press::Action(action) => controls.actions.contains(&action),
                Press::Typed(key) => {
                    matches!(key, Key::Char(c) if controls.typed_moves.contains(c))
                }
                Press::Pick(_) | Press::Hold(_) => true,
                Press::Steer { .. } | Press::Tab(_) | Press::Turn { .. } => false,
            };
            assert!(can_be_pressed, "{what} needs {press:?}, which is not listened for");
            response = screen.press(press, scene);
        }
        let is_alike = response.action().is_some_and(|pressed| pressed == action);
        assert!(is_alike, "{what} is another move by {presses:?}");
        Some(action)
    }

    /// Whatever is picked can be clicked and tapped, and whatever can be tapped is accepted.
    fn check_pointers(&self, scene: &Scene, offers: &[(String, Vec<Press>)]) {
        let mut screen = self.screen(scene);
        let html = html_of(&screen.html(scene));
        let (buttons, sheet) =
            (buttons(&html), draw((160, 48), COLOURFUL, |it| screen.draw(it, scene)));
        for (line, presses) in offers {
            let [press @ Press::Pick(number)] = presses[..] else { continue };
            assert!(sheet.clickable.contains(&press), "{}: {line} cannot be clicked", self.title);
            let is_button = buttons.contains(&("pick", &number.to_string()));
            assert!(is_button, "{}: {line} cannot be tapped", self.title);
        }
        let actions = self.ruleset.controls(true).actions;
        for (name, value) in buttons {
            let press = match actions.iter().find(|action| action.name == value) {
                Some(&action) => Press::Action(action),
                None => Press::Pick(value.parse().expect("a button's action is listened for")),
            };
            match (self.screen(scene).press(press, scene), scene.seat()) {
                (Response::Act(action), Some(seat)) => self.check_accepted(seat, &action, value),
                (Response::Steer(steer), Some(seat)) => {
                    self.check_accepted(seat, &steer.action(), value)
                }
                (Response::Refuse(why), _) => panic!("{}: {name} {value} gets: {why}", self.title),
                _ => {}
            }
        }
    }

    fn check_cells(&self, scene: &Scene) {
        for ((width, most_rows), look) in
            WINDOWS.into_iter().flat_map(|it| [(it, COLOURFUL), (it, BARE)])
        {
            let mut screen = self.screen(scene);
            let needs = screen.needs(width);
            assert!(needs.width <= width && needs.height <= most_rows, "{}: {needs:?}", self.title);
            let rows = needs.comfortable_height.clamp(most_rows - ROOMS_ROWS, most_rows);
            let sheet = draw((width, rows), look, |canvas| screen.draw(canvas, scene));
            let (text, faults) = (text_of(&sheet), &sheet.faults);
            let is_whole =
                faults.is_empty() && !text.contains('…') && !text.contains("larger window");
            assert!(is_whole, "{} in {width}x{rows}: {faults:?}{text}", self.title);
        }
    }

    /// Makes the next thing happen. Returns whether a player's offer was taken.
    fn play_on(&mut self, turn: usize) -> bool {
        let awaited = self.game.awaited();
        let anyone = Seat::at(self.rng.below(self.kinds.len()));
        let seat = self.rng.pick(&awaited).filter(|_| !turn.is_multiple_of(8)).unwrap_or(anyone);
        let (scene, is_bot) = (self.scene(Some(seat)), self.kinds[seat.index()] == PlayerKind::Bot);
        let offers = if is_bot { Vec::new() } else { self.screen(&scene).offers() };
        let action = match offers.get(self.rng.below(offers.len().max(1))) {
            Some((line, presses)) => self.check_offer(&scene, line, presses),
            None if is_bot => {
                let choice = self.game.bot(&scene.public, seat, &mut self.rng, &mut Budget::none());
                choice.map(|choice| choice.action)
            }
            None => None,
        };
        let is_taken = action.is_some() && !is_bot;
        // A game that waits for nobody moves on by itself.
        let is_idle = action.is_none() || awaited.is_empty() || turn % 24 == 23;
        if let Some(action) = action {
            let _ = self.game.apply(self.now, &Input::Act(seat, action));
        }
        if let Some(due) = self.game.deadline().filter(|_| is_idle) {
            self.now = self.now.max(due);
            self.game.apply(self.now, &Input::Tick).unwrap();
        }
        is_taken
    }

    fn give_up(&mut self) {
        for seat in (0..self.kinds.len()).rev().map(Seat::at) {
            let _ = self.game.apply(self.now, &Input::Leave(seat));
        }
    }
}

/// The fullest of each kind of stage, as the messages that would bring it to a browser.
#[derive(Default)]
struct Samples(BTreeMap<String, (usize, Value)>);

impl Samples {
    /// Returns whether it is of a new kind, or fuller than the others of its kind.
    fn add(&mut self, rules: &str, scene: &Scene, drawing: &Drawing) -> bool {
        let html = html_of(drawing);
        let blocks = html
            .split('<')
            .filter(|tag| ["div", "form", "ol", "ul"].iter().any(|it| tag.starts_with(it)));
        let mut kinds: Vec<_> =
            blocks.filter_map(|tag| attribute(tag, "class")?.split(' ').next()).collect();
        kinds.sort();
        kinds.dedup();
        let viewer = if scene.own.is_some() { "player" } else { "watcher" };
        let groups = html.matches("role=\"group\"").count();
        // A crowd is shown smaller, so the most that are not one may need more room.
        let company = if html.contains(" crowd") { "crowd" } else { "few" };
        let name = format!("{rules} {viewer} {company} {groups} {}", kinds.join(" "));
        // Markup differs a little from one move to the next, which is not worth another look.
        if self.0.get(&name).is_some_and(|(length, _)| html.len() < length + length / 16) {
            return false;
        }
        let marks: String = drawing.marks.iter().map(|mark| &*mark.0).collect();
        let regions =
            [("above", &drawing.above.0), ("board", &drawing.board.0), ("below", &drawing.below.0)];
        self.0.insert(name, (html.len(), json!({ "regions": regions, "marks": (0, marks) })));
        true
    }
}

/// Returns how many offers were taken.
fn perform(ruleset: Ruleset, config: &RoomConfig, samples: &mut Samples) -> usize {
    let (mut show, mut taken) = (Performance::new(ruleset, config), 0);
    for turn in 0.. {
        let seats = [Some(Seat(0)), show.game.awaited().last().copied(), None];
        let scenes = seats.map(|seat| show.scene(seat));
        for scene in &scenes {
            let mut screen = show.screen(scene);
            if samples.add(ruleset.rules.id, scene, &screen.html(scene)) || turn % 32 == 0 {
                show.check_cells(scene);
                if scene.playing() && show.kinds[scene.seat().unwrap().index()] != PlayerKind::Bot {
                    show.check_pointers(scene, &screen.offers());
                }
            }
        }
        if show.game.outcome().is_some() {
            break;
        } else if turn < MOST_TURNS {
            taken += usize::from(show.play_on(turn));
        } else {
            show.give_up();
        }
        for sentence in ruleset.announce(&scenes[0], &show.scene(seats[0])) {
            assert!(!names_a_key(&sentence), "{}: a phone is told: {sentence}", show.title);
        }
    }
    taken
}

/// Random keys seldom get far into a party game. This plays one to its end, and looks at every step.
pub fn play_party_games_with_secrets_checked(coverage: &mut Coverage) {
    let mut played = BTreeSet::new();
    for (ruleset, config) in configs() {
        if !ruleset.rules.properties.is_moderated() || !played.insert(ruleset.rules.id) {
            continue;
        }
        let mut show = Performance::with(config.fewest_people, ruleset, &config);
        let watch = Watch { ruleset, seats: show.kinds.len(), seed: Seed::numbered(SEED) };
        for turn in 0.. {
            let before = show.game.duplicate();
            show.play_on(turn);
            if show.game.outcome().is_some() {
                break;
            } else if (before.awaited(), before.deadline())
                != (show.game.awaited(), show.game.deadline())
            {
                watch.check(
                    &*show.game,
                    &*before,
                    Seat::at(turn % watch.seats),
                    &mut show.rng,
                    coverage,
                );
            }
        }
    }
}

/// With `STAGES` set to a file, it leaves the samples there for `tests/browser/stages.test.js`.
#[test]
fn every_stage_fits_and_all_that_it_offers_is_accepted_alike_in_every_medium() {
    let (mut samples, mut taken) = (Samples::default(), BTreeMap::new());
    let mut openings = BTreeSet::new();
    for (ruleset, config) in configs() {
        // Many options change nothing that is shown.
        let show = Performance::new(ruleset, &config);
        let scene = show.scene(Some(Seat(0)));
        let length = html_of(&show.screen(&scene).html(&scene)).len();
        if openings.insert((ruleset.rules.id, show.kinds.len(), length / 200)) {
            *taken.entry(ruleset.rules.id).or_insert(0) += perform(ruleset, &config, &mut samples);
        }
    }
    taken.retain(|_, count| *count == 0);
    assert_eq!(taken, BTreeMap::new(), "these never offered a move");
    if let Ok(path) = std::env::var("STAGES") {
        let frames: BTreeMap<_, _> = samples.0.into_iter().map(|(name, it)| (name, it.1)).collect();
        std::fs::write(path, json!(frames).to_string()).unwrap();
    }
}

#[test]
fn text_that_is_cut_or_overprinted_and_a_key_that_is_named_are_found() {
    let faults = |texts: &[(i32, i32, &str)]| {
        let paint = |canvas: &mut Canvas| {
            texts.iter().for_each(|&(x, y, text)| _ = canvas.text(x, y, text, Ink::PLAIN));
        };
        draw((10, 2), COLOURFUL, paint).faults.len()
    };
    assert_eq!(faults(&[(0, 0, "ten letter"), (0, 1, "12"), (2, 1, "34")]), 0);
    assert_eq!([faults(&[(8, 0, "123")]), faults(&[(0, 2, "below")])], [1, 1]);
    assert_eq!(faults(&[(0, 0, "word"), (3, 0, "12")]), 1);
    assert!(names_a_key("Marked: type bingo!") && !names_a_key("A typed letter was entered."));
}
