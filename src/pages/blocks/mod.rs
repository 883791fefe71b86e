//! What a page is made of: the arcade's own nouns, with no word on where they go.

mod board;
mod chat;
pub mod evening;
mod finale;
mod lobby;
mod parts;
mod people;
mod room;
mod status;
mod tournament;

use tokio::time::Instant;

pub use self::{
    board::*, chat::*, finale::*, lobby::*, parts::*, people::*, room::*, status::*, tournament::*,
};
use crate::ui::Hue;

pub enum Block {
    /// The host's banner, which greets a newcomer.
    Logo,
    /// A word or two in large letters, as decoration.
    Headline(String, Hue),
    Text(TextLine),
    Tabs(Tabs),
    /// First, second and third.
    Podium([Option<Placed>; 3]),
    Facts(Facts),
    Table(DataTable),
    /// A table whose rows can be chosen. A page has at most one. A screen cannot scroll past it,
    /// so what must be seen there comes before it.
    List(DataTable),
    Form(Form),
    Copyable(Copyable),
    /// A sample of the theme's colours.
    Colours,
    /// A browser's own choices of sound and notifications, which only it knows.
    Alerts,
    Lobby(LobbyContents),
    Chat(ChatLog),
    Board(Box<MatchBoard>),
    ScoreCard(Box<ScoreCard>),
    People(People),
    Invitation(JoinDetails),
    Briefing(Box<BriefingCard>),
    Lineup(Lineup),
    Tournament(TournamentSummary),
    Finale(Box<Finale>),
    /// For a browser: an evening's recap as a file and as a picture.
    RecapLinks(RecapLinks),
    Status(RoomStatus),
    /// A question, which the page's offers of yes and no answer.
    Question(String),
    /// The viewer won something at that moment.
    Celebration(Instant),
}
