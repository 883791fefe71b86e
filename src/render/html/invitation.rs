//! Text that is to be passed on: by the system's share sheet, the clipboard or a QR code.

use maud::{Markup, html};
use qrcode::{Color, EcLevel, QrCode};

use crate::pages::{Copyable, JoinDetails};

/// In modules.
const MARGIN: usize = 3;

fn qr_code(link: &str) -> Markup {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else { return html! {} };
    let (side, modules) = (code.width(), code.to_colors());
    html! {
        svg.qr-code viewBox={ "0 0 " (side + 2 * MARGIN) " " (side + 2 * MARGIN) } role="img" aria-label="A QR code of the link" {
            path d={ @for (y, row) in modules.chunks(side).enumerate() {
                "M" (MARGIN) " " (y + MARGIN) ".5"
                @for run in row.chunk_by(|a, b| a == b) {
                    @if run[0] == Color::Dark { "h" (run.len()) } @else { "m" (run.len()) " 0" }
                }
            } } {}
        }
    }
}

/// The script shows the button for sharing only where the system has a sheet for it.
fn with_buttons(text: &str, copy: &str, can_share: bool) -> Markup {
    html! {
        div.copyable {
            pre dir="auto" { (text) }
            div.buttons {
                @if can_share { button.share data-share { "Share" } }
                button data-copy { (copy) }
            }
        }
    }
}

pub fn copyable(copyable: &Copyable) -> Markup {
    let Copyable { explanation, text, is_qr_code, copies_at_once, .. } = copyable;
    html! {
        section.panel.copy-page {
            p { (explanation) }
            @if *is_qr_code { (qr_code(text)) }
            (with_buttons(text, "Copy", *is_qr_code || *copies_at_once))
        }
    }
}

/// Once play has begun it is only in the room's menu, folded away.
pub fn invitation(invitation: &JoinDetails, is_in_menu: bool) -> Markup {
    let JoinDetails { code, name, name_without_code, caveat, line, link, .. } = invitation;
    let ways_in = html! {
        @if let Some(link) = link { (with_buttons(link, "Copy the link", true)) }
        @if let Some(caveat) = caveat { p.small { (caveat) } }
        div.other-ways {
            @if let Some(link) = link { details { summary { "QR code" } (qr_code(link)) } }
            @if let Some(line) = line { details { summary { "By ssh" } (with_buttons(line, "Copy the line", false)) } }
        }
    };
    html! {
        @if is_in_menu {
            details.panel.invitation {
                summary { @if invitation.is_to_watch { "Let friends watch" } @else { "Invite friends" } }
                (ways_in)
            }
        } @else if invitation.is_pressing && invitation.is_on_display {
            section.panel.way-in {
                @if let Some(link) = link { (qr_code(link)) }
                h2 { bdi { (name_without_code) } " " span.room-code { (code) } }
                @for way in link.iter().chain(line) { p { code { (way) } } }
            }
        } @else if invitation.is_pressing {
            section.panel.invitation {
                h2 { bdi { (name_without_code) } " " span.room-code { (code) } }
                (ways_in)
            }
        } @else { p.lead.small { bdi { (name) } @if invitation.is_locked { " · locked" } } }
    }
}
