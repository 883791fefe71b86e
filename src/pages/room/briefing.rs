//! What a room shows before its first match of a game.

use crate::{
    base::Refusal,
    hub::Visitor,
    kit,
    pages::{Block, BriefingCard, Mark, Offer, RoomStatus, TextLine, Tone},
    rooms::{RoomView, Verb},
};

pub fn blocks(view: &RoomView, visitor: &Visitor) -> Result<Vec<Block>, Refusal> {
    let (room, mut players) = (&view.room, Vec::new());
    for member in room.players() {
        let mark = if room.waits.unready.contains(&member.id()) { Mark::ToDo } else { Mark::Done };
        let tone = if member.id() == view.you.id { Tone::Own } else { Tone::Plain };
        players.push(TextLine { mark: Some(mark), ..tone.line(&*member.player.name) });
    }
    players.sort_by_key(|line| line.mark == Some(Mark::Done));
    let info = visitor.catalog().find(&room.config.game)?;
    let words = match view.display {
        Some(_) => kit::Briefing { goal: info.briefing.goal, ..Default::default() },
        None => info.briefing,
    };
    let keymap = visitor.settings().keys;
    let last_key = words.action.map(|it| {
        format!(" Press {key} to {meaning}.", key = keymap.name(it), meaning = it.meaning)
    });
    let briefing = BriefingCard {
        name: info.name,
        hue: info.hue,
        goal: words.goal,
        keys: format!("{}{}", words.keys, last_key.unwrap_or_default()),
        touch: words.touch,
        preview: info.preview_in_html(&room.config).0,
        config: room.config.clone(),
        players,
    };
    let status = RoomStatus {
        prompt: view.suggests(Verb::Ready).then_some(Offer::primary("")),
        ..RoomStatus::of(view)
    };
    Ok(vec![Block::Briefing(briefing.into()), Block::Status(status)])
}
