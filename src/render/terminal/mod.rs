//! A page in cells. The cursor and whatever is being typed belong here, and not to the page.

mod form;
mod list;
mod marquee;
pub mod podium;
mod qr_code;
mod setup;
pub mod shelf;
mod stack;
mod view;

pub use self::{
    form::{draw_form, form_controls},
    list::sign,
    marquee::{draw_banner, draw_marquee},
    qr_code::QrCode,
    view::{HANDOUT, PageView, Reaction},
};

/// Clicks on a page's tabs are numbered from here, clear of those on rows.
const FIRST_TAB: usize = 10_000;
/// Those on a row's options are numbered from here, two to each: one for each arrow.
const FIRST_OPTION: usize = 20_000;
