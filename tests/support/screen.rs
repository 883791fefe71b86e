use std::num::NonZeroU16;

use base64::{Engine, prelude::BASE64_STANDARD};
use russh::{Channel, client::Msg};
use tokio::time::Instant;

use super::{Connection, Output, PATIENCE};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const ENTER: &str = "\r";
/// Leaves a code that is shown once, which Enter alone does only after a moment.
pub const COPY_AND_GO_ON: &str = "c\r";
pub const ESC: &str = "\x1b";

/// A full-screen session, read through a terminal emulator.
pub struct Emulator {
    pub channel: Channel<Msg>,
    pub terminal: vt100::Parser,
    pub output: Output,
    pub connection: Connection,
}

impl Emulator {
    pub fn new(channel: Channel<Msg>, connection: Connection, columns: u32, rows: u32) -> Self {
        let side = |asked: u32, usual| {
            NonZeroU16::new(asked.min(400) as u16).or(NonZeroU16::new(usual)).unwrap()
        };
        Self {
            channel,
            terminal: vt100::Parser::new(side(rows, 24), side(columns, 80), 0),
            output: Output::default(),
            connection,
        }
    }

    pub async fn press(&self, keys: &str) {
        let _ = self.channel.data_bytes(keys.to_owned()).await;
    }

    pub async fn resize(&mut self, columns: u16, rows: u16) {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.channel.window_change(columns.into(), rows.into(), 0, 0).await.unwrap();
    }

    /// A row to a line, whether or not the emulator thinks that it wrapped.
    pub fn text(&self) -> String {
        self.terminal.screen().rows(0, u16::MAX).map(|row| row + "\n").collect()
    }

    pub async fn receive(&mut self) -> bool {
        let seen = self.output.stdout.len();
        let open = self.output.receive(&mut self.channel).await;
        self.terminal.process(&self.output.stdout[seen..]);
        open
    }

    pub async fn wait_until(&mut self, what: &str, holds: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        while !holds(&self.text()) {
            let open = self.receive().await && Instant::now() < deadline;
            assert!(open, "never saw {what} on:\n{}{}", self.text(), self.output.stderr);
        }
        self.text()
    }

    pub async fn sees(&mut self, text: &str) -> String {
        self.wait_until(text, |screen| screen.contains(text)).await
    }

    /// Presses keys, and waits for what they should bring.
    pub async fn step(&mut self, keys: &str, text: &str) -> String {
        self.press(keys).await;
        self.sees(text).await
    }

    /// Ends this player's briefing, which would otherwise hold the match up for 20 seconds.
    pub async fn skip_briefing(&mut self) {
        self.sees(": How to play").await;
        self.press(ENTER).await;
    }

    /// What the terminal was last asked to put on its clipboard.
    pub fn clipboard(&self) -> String {
        let output = String::from_utf8_lossy(&self.output.stdout);
        let (_, last) = output.rsplit_once("\x1b]52;c;").expect("nothing was copied");
        String::from_utf8(BASE64_STANDARD.decode(last.split('\x07').next().unwrap()).unwrap())
            .unwrap()
    }

    /// Chooses a line of the menu that is open.
    pub async fn choose(&mut self, label: &str) {
        self.click(label).await;
        self.sees(&format!("► {label}")).await;
        self.press(ENTER).await;
    }

    /// Moves down a list to the row that has this text, and chooses it.
    pub async fn choose_row(&mut self, text: &str) {
        let current =
            |screen: &str| screen.lines().find(|row| row.contains("│ ►")).map(String::from);
        while !current(&self.text()).is_some_and(|row| row.contains(text)) {
            let before = current(&self.text());
            self.press(DOWN).await;
            self.wait_until("the next row", |screen| current(screen) != before).await;
        }
        self.press(ENTER).await;
    }

    /// The word that follows `before` on the screen.
    pub async fn word_after(&mut self, before: &str) -> String {
        let screen = self.sees(before).await;
        screen.split_once(before).unwrap().1.split_whitespace().next().unwrap().into()
    }

    pub async fn click(&mut self, text: &str) {
        let screen = self.sees(text).await;
        let place = |(row, line): (usize, &str)| {
            Some((line.split_once(text)?.0.chars().count() + 1, row + 1))
        };
        let (column, row) = screen.lines().enumerate().find_map(place).unwrap();
        self.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")).await;
    }

    /// Reads to the end, and checks that the terminal was given back. Returns the status and the
    /// parting line.
    pub async fn end(mut self) -> (Option<u32>, String) {
        while self.receive().await {}
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(
            (screen.mouse_protocol_mode(), screen.fgcolor()),
            (vt100::MouseProtocolMode::None, vt100::Color::Default)
        );
        (self.output.status, format!("{}{}", self.text().trim(), self.output.stderr.trim()))
    }
}
