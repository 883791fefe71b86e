//! A match on show: the word, the picture that all share, the vote and the unmasking.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::rules::{Action, Impostor, OwnPart, Phase, Unmasking};
use crate::{
    base::{
        NICKNAME_MARK, Refusal, is_same_name, refuse,
        text::{counted, quoted},
    },
    engine::{Scene, Seat},
    kit::{
        Reading,
        parts::*,
        party::{PartyView, stage as party},
        sheet::{Colour, Pen, Picture, Sheet, in_letters},
        stage::{Event, GameCommand, Keys, Stage, Staged},
    },
    term::Key,
    ui::{Hue, Ink, KeyAction},
};

const LONGEST_GUESS: usize = 40;
const MOST_IN_A_TALLY: usize = 3;

const VOTE: GameCommand =
    GameCommand::new("vote NAME", "vote for the impostor, by name or number", |typed, scene| {
        Ok(Reading::act(Action::Vote(read_suspect(typed, scene)?)))
    })
    .or_bare()
    .by(WordTiles::KEYS);

const GUESS: GameCommand = GameCommand::new(
    "guess TEXT",
    "as the impostor, name the word; only your last guess counts",
    |text, _| Ok(Reading::act(Action::Guess(read_writing(text, LONGEST_GUESS)?.into()))),
)
.keeping_case()
.by(Keys { actions: &[NAME_THE_WORD], ..Keys::NONE });

const NAME_THE_WORD: KeyAction =
    KeyAction::new("impostor.guess", &[Key::Char('g')], "guess", "as the impostor, name the word");

const PICTURE: GameCommand = GameCommand::new(
    "picture [NAME]",
    "the drawing in letters, or one player's strokes",
    |typed, scene| {
        let artist = if typed.is_empty() { None } else { Some(read_suspect(typed, scene)?) };
        let is_hidden = |seat| scene.ignores(seat) || artist.is_some_and(|it| it != seat);
        let picture = scene.public::<Impostor>().game.table.picture_without(is_hidden);
        Ok(Reading::Answer(in_letters(&picture)))
    },
);

fn read_suspect(typed: &str, scene: &Scene) -> Result<Seat, Refusal> {
    let (mut artists, nickname) =
        (scene.public::<Impostor>().game.table.artists.iter(), format!("{NICKNAME_MARK}{typed}"));
    let called =
        |name: &str| artists.clone().find(|(seat, _)| is_same_name(scene.name(*seat), name));
    let found = match typed.parse::<usize>() {
        Ok(number) => artists.nth(number.wrapping_sub(1)),
        Err(_) => called(typed).or_else(|| called(&nickname)),
    };
    match found {
        Some((seat, _)) => Ok(*seat),
        None => refuse!(NotFound: "{name} is nobody in this round", name = quoted(typed)),
    }
}

fn own(scene: &Scene) -> Option<&OwnPart> {
    scene.private::<Impostor>()
}

fn picture(scene: &Scene) -> Picture {
    scene.public::<Impostor>().game.table.picture_without(|seat| scene.ignores(seat))
}

/// The later picture, if nothing else on show has changed.
fn picture_alone(before: &Scene, after: &Scene) -> Option<Picture> {
    let (old, new) = (before.public::<Impostor>(), after.public::<Impostor>());
    (old.steps == new.steps && new.game.table.phase == Phase::Drawing).then(|| picture(after))
}

/// A player's name is in the colour of their strokes.
fn players(scene: &Scene) -> Vec<Player> {
    let PartyView { steps, game } = scene.public::<Impostor>();
    let coloured = |(player, seat)| {
        let colour = game.table.colour_of(seat);
        Player {
            hue: colour.map_or(Hue::Slate, Colour::hue),
            swatch: colour.map(Colour::rgb),
            ..player
        }
    };
    party::players(scene, steps).into_iter().zip(steps.ranked()).map(coloured).collect()
}

fn role(scene: &Scene) -> Prompt {
    match own(scene) {
        Some(OwnPart { word: Some(word), .. }) => {
            let word = scene.text(word);
            Prompt::new(format!("The word:\n{word}"), Hue::Gold).featuring(word, "is the word")
        }
        Some(OwnPart { is_impostor: true, .. }) => {
            Prompt::new("You are the impostor! Blend in.", Hue::Red)
        }
        _ => Prompt::new("One of them does not know the word.", Hue::Red).minor(),
    }
}

fn votes_for(scene: &Scene, seat: Seat) -> usize {
    scene.public::<Impostor>().game.votes.iter().filter(|(_, suspect)| *suspect == seat).count()
}

/// The events give every count to someone who listens.
fn tally(scene: &Scene) -> Note {
    let artists = scene.public::<Impostor>().game.table.artists.iter();
    let mut counts: Vec<_> = artists.map(|&(seat, _)| (seat, votes_for(scene, seat))).collect();
    counts.retain(|&(_, votes)| votes > 0);
    counts.sort_by_key(|&(_, votes)| Reverse(votes));
    counts.truncate(MOST_IN_A_TALLY);
    if counts.is_empty() {
        return Note::new("Nobody voted.", Ink::PLAIN).silent();
    }
    let counts: Vec<_> =
        counts.iter().map(|&(seat, votes)| format!("{} {votes}", scene.name(seat))).collect();
    Note::new("Most votes:", Ink::PLAIN).quoting(&counts.join(", ")).silent()
}

fn suspects(scene: &Scene) -> WordTiles {
    let PartyView { steps, game } = scene.public::<Impostor>();
    let is_voting = party::takes_part(scene, steps);
    let tile = |&(seat, colour): &(Seat, Colour)| WordTile {
        hue: Some(colour.hue()),
        swatch: Some(colour.rgb()),
        is_chosen: is_voting && own(scene).is_some_and(|own| own.vote == Some(seat)),
        is_open: is_voting && !scene.is_mine(seat),
        ..WordTile::new(scene.name(seat))
    };
    WordTiles::new(&VOTE, "The artists", game.table.artists.iter().map(tile))
}

fn fate(result: &Unmasking) -> (&'static str, Hue) {
    if result.is_caught {
        ("was the impostor, and is caught!", Hue::Green)
    } else {
        ("was the impostor, and gets away!", Hue::Red)
    }
}

fn unmasking(stage: Stage, scene: &Scene, result: &Unmasking) -> Stage {
    let (name, word) = (scene.name(result.impostor), scene.text(&result.word));
    let (fate, hue) = fate(result);
    let guess = match result.guess.as_ref().filter(|_| !scene.ignores(result.impostor)) {
        _ if result.has_word => Note::new("The impostor named it!", Ink::WIN),
        Some(guess) => Note::new("The impostor guessed:", Ink::PLAIN).quoting(guess),
        None => Note::new("The impostor did not name it.", Ink::PLAIN),
    };
    let (id, outcome) = ("impostor".into(), Some((fate.into(), hue)));
    let text = name.into();
    stage
        .main(Reveal { id, text, outcome, question: "", detail: String::new(), is_climax: true })
        .note(Note::new("The word was:", Ink::WIN).quoting(word))
        .note(guess)
        .note(tally(scene))
        .aloud(Scores::sentence(&players(scene)))
        .roster(Players(players(scene)))
}

fn voting(mut stage: Stage, scene: &Scene) -> Stage {
    let PartyView { steps, game } = scene.public::<Impostor>();
    if let Some(own) = own(scene).filter(|own| own.is_impostor && scene.playing()) {
        let entry = Entry::new(&GUESS, "what the word is", "guess", LONGEST_GUESS);
        stage = stage.input(entry.taken_up_by(&NAME_THE_WORD));
        if let Some(guess) = &own.guess {
            stage = stage.note(Note::new("Your guess is in:", Hue::Green.ink()).quoting(guess));
        }
    }
    let stage = stage.prompt(role(scene)).for_talking();
    match game.table.phase {
        Phase::Voting => {
            stage.note(party::task(scene, steps, "Who is the impostor?")).roster(suspects(scene))
        }
        _ => stage
            .note(tally(scene))
            .note(Note::new("The votes are in. The impostor is...", Ink::WIN)),
    }
}

fn events(scene: &Scene) -> Vec<Event> {
    let game = &scene.public::<Impostor>().game;
    let event = |&(seat, _): &(Seat, Colour)| {
        let votes = votes_for(scene, seat);
        let text =
            format!("{votes} for {name}.", votes = counted(votes, "vote"), name = scene.name(seat));
        (votes > 0).then(|| Event::new(format!("{} {seat:?}", game.table.round), text).recalled())
    };
    let unmasked = game.unmasking.as_ref().map(|it| {
        Event::new(game.table.round, format!("{} {}", scene.name(it.impostor), fate(it).0))
            .recalled()
    });
    game.table.artists.iter().filter_map(event).chain(unmasked).collect()
}

impl Staged for Impostor {
    const HELP: &'static str = "All but one of you are shown a word. In turn, twice round, add one stroke \
        to the picture: enough to show that you know the word, and too little to give it away. Then vote \
        for the impostor, who tries to name it.\n\n\
        A vote for the impostor is 1 point. The impostor gets 2 unless they alone have most votes, and 2 \
        for the word. You have 15 seconds for a stroke, and 45 to talk and vote.";
    const COMMANDS: &'static [&'static [GameCommand]] =
        &[Sheet::ONE_STROKE_COMMANDS, &[VOTE, GUESS, PICTURE]];

    fn stage(scene: &Scene) -> Stage {
        let PartyView { steps, game } = scene.public::<Self>();
        let table = &game.table;
        // The suspense keeps the vote's moment, or it would empty the impostor's field.
        let moment = steps.number().saturating_sub((table.phase == Phase::Suspense).into());
        let stage = party::stage(scene, steps).at_moment(moment).events(events);
        if scene.outcome.is_some() {
            return stage
                .verdict(Verdict::of(scene))
                .main(Scores::new(party::players(scene, steps)));
        }
        let is_timed = matches!(table.phase, Phase::Drawing | Phase::Voting);
        let stage = stage
            .heading(format!(
                "Round {round} of {rounds}",
                round = table.round,
                rounds = game.rounds
            ))
            .clock(steps.due().filter(|_| is_timed));
        let sheet = Sheet::new(picture(scene), picture_alone);
        let Some((drawer, colour)) = table.drawer() else {
            return match &game.unmasking {
                Some(result) => unmasking(stage, scene, result),
                None if party::is_awaited(scene, steps) => {
                    voting(stage.main(sheet.spelled_out_by(&PICTURE)), scene)
                }
                None => voting(stage.main(sheet), scene),
            };
        };
        let (note, sheet) = if party::is_awaited(scene, steps) {
            let sheet =
                sheet.with_one_stroke(Pen { colour, ..Pen::default() }).spelled_out_by(&PICTURE);
            (Note::new(format!("Your turn: one stroke, in {colour}."), Ink::FOCUS), sheet)
        } else {
            (
                Note::new(
                    format!("{name} draws, in {colour}.", name = scene.name(drawer)),
                    colour.hue().ink(),
                ),
                sheet,
            )
        };
        stage.prompt(role(scene)).main(sheet).note(note).roster(Players(players(scene)))
    }

    fn json(scene: &Scene) -> Value {
        let PartyView { steps, game } = scene.public::<Self>();
        let (table, result) = (&game.table, game.unmasking.as_ref());
        let word = result.map(|it| &it.word).or(own(scene).and_then(|own| own.word.as_ref()));
        let artist = |&(seat, colour): &(Seat, Colour)| json!({ "name": scene.name(seat), "colour": colour });
        let vote = |&(voter, suspect): &(Seat, Seat)| json!({ "by": scene.name(voter), "for": scene.name(suspect) });
        let view = json!({
            "phase": match table.phase {
                Phase::Drawing => "drawing",
                Phase::Voting => "voting",
                Phase::Suspense | Phase::Unmasked => "reveal",
            },
            "round": table.round,
            "rounds": game.rounds,
            "word": word.map(|word| scene.text(word)),
            "is_impostor": own(scene).is_some_and(|own| own.is_impostor),
            "artists": table.artists.iter().map(artist).collect::<Value>(),
            "drawer": table.drawer().map(|(seat, _)| scene.name(seat)),
            "strokes": picture(scene),
            "your_turn": scene.seat().is_some_and(|seat| steps.is_awaited(seat)),
            "your_vote": own(scene).and_then(|own| own.vote).map(|seat| scene.name(seat)),
            "your_guess": own(scene).and_then(|own| own.guess.as_ref()),
            "votes": game.votes.iter().map(vote).collect::<Value>(),
            "impostor": result.map(|it| scene.name(it.impostor)),
            "caught": result.map(|it| it.is_caught),
            "named_word": result.map(|it| it.has_word),
        });
        party::json(scene, steps, view)
    }
}
