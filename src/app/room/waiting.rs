//! A public room before its first match.

use super::{controls::PASS_TIME, layout::status_line, people};
use crate::{
    hub::{RoomSession, Visitor},
    ui::{Canvas, Ink},
};

pub fn draw(canvas: &mut Canvas, session: &RoomSession, visitor: &Visitor) {
    let room = &session.view().room;
    let mut stage = canvas.middle(canvas.width, 20);
    let sign = if stage.height >= 16 { 5 } else { 3 };
    let mut y = sign + 1;
    if let Ok(cabinet) = visitor.catalog().find(&room.config.game) {
        stage.rows(1, sign).large(cabinet.id(), cabinet.hue().ink());
    }
    let mut row = stage.rows(y + 1, 1);
    let mut status = status_line(&mut row, session.view());
    if session.pastime().is_some() {
        status += &format!(" Press {} to play the bot meanwhile.", row.key_for(PASS_TIME));
    }
    y = stage.centred_paragraph(y + 1, &status, Ink::WIN) + 1;
    people::draw(
        &mut stage.part((stage.width - 26).max(0) / 2, y, 40, stage.height - y),
        room,
        visitor.id(),
    );
}
