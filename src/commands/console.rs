//! Lines in and lines out, with or without a terminal at the other end.

use std::collections::VecDeque;

use tokio::time::{Instant, timeout_at};

use super::room_words::adds_to_pack;
use crate::{
    base::{Limits, Refusal, RefusalKind, list_too_long},
    hub::Farewell,
    term::{Gone, LineError, LineReader, Link, Pace, Received},
};

pub enum ConsoleInput {
    Line(Result<String, Refusal>),
    /// Something came, but not yet a line.
    Activity,
    End,
    Stop(Farewell),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Echo {
    Shown,
    Hidden,
}

pub struct Console {
    pub link: Link,
    terminal: bool,
    limits: Limits,
    reader: LineReader,
    waiting: VecDeque<ConsoleInput>,
    pace: Pace,
    last_input: Instant,
}

impl Console {
    pub fn new(link: Link, terminal: bool, limits: &Limits) -> Self {
        Self {
            link,
            terminal,
            reader: LineReader::new(limits.line_bytes.get() as usize, terminal)
                .with_lists(adds_to_pack),
            waiting: VecDeque::new(),
            pace: Pace::new(limits.inputs_per_second),
            last_input: Instant::now(),
            limits: limits.clone(),
        }
    }

    pub fn has_terminal(&self) -> bool {
        self.terminal
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        if self.terminal { text.replace('\n', "\r\n").into() } else { text.into() }
    }

    pub async fn print(&mut self, lines: &[impl AsRef<str> + Sync]) -> Result<(), Gone> {
        let text: String = lines.iter().flat_map(|line| [line.as_ref(), "\n"]).collect();
        self.write(&text).await
    }

    pub(super) async fn write(&mut self, text: &str) -> Result<(), Gone> {
        if text.is_empty() { Ok(()) } else { self.link.output.write(self.encode(text)).await }
    }

    pub async fn print_error(&mut self, text: &str) -> Result<(), Gone> {
        self.link.output.write_error(self.encode(&format!("{}\n", text.trim_end()))).await
    }

    fn queue(&mut self, line: Result<String, LineError>) {
        let too_long =
            || format!("That line is over {most} bytes, the limit", most = self.limits.line_bytes);
        self.waiting.push_back(match line {
            Ok(line) => ConsoleInput::Line(Ok(line)),
            Err(LineError::TooLong) => {
                ConsoleInput::Line(Err(RefusalKind::Limit.because(too_long())))
            }
            Err(LineError::ListTooLong) => ConsoleInput::Line(Err(list_too_long())),
            Err(LineError::NotUtf8) => ConsoleInput::Line(Err(
                RefusalKind::Invalid.because("That line is not valid UTF-8")
            )),
            Err(LineError::StillTooLong) => ConsoleInput::Activity,
            Err(LineError::Interrupted) => ConsoleInput::Stop(Farewell::Left),
        });
    }

    /// Safe to cancel. Each result must be followed by [`Self::acknowledge`].
    pub async fn next(&mut self) -> ConsoleInput {
        loop {
            if let Some(typed) = self.waiting.pop_front() {
                return typed;
            }
            let idle_at = self.last_input + self.limits.idle();
            let Ok(received) = timeout_at(idle_at, self.link.inbox.next()).await else {
                return ConsoleInput::Stop(Farewell::idle(&self.limits));
            };
            self.last_input = Instant::now();
            match received {
                Received::Bytes(bytes) => {
                    self.reader.feed(&bytes).into_iter().for_each(|line| self.queue(line));
                    return self.waiting.pop_front().unwrap_or(ConsoleInput::Activity);
                }
                Received::End => {
                    self.reader.finish().into_iter().for_each(|line| self.queue(line));
                    self.waiting.push_back(ConsoleInput::End);
                }
                Received::Messages(_) | Received::Resize(_) => self.pace.admit().await,
                Received::Flood => return ConsoleInput::Stop(Farewell::flooded(&self.limits)),
            }
        }
    }

    /// Without a terminal it goes to standard error, away from what a script parses.
    pub async fn print_question(&mut self, question: &str) -> Result<(), Gone> {
        if self.terminal { self.print(&[question]).await } else { self.print_error(question).await }
    }

    /// Reads one whole line. `None` if the input is over, which the next reader is then told too.
    pub async fn read_line(&mut self, echo: Echo) -> Result<Option<String>, Refusal> {
        loop {
            let typed = self.next().await;
            if echo == Echo::Hidden {
                self.reader.take_echo();
            }
            let _ = self.acknowledge().await;
            match typed {
                ConsoleInput::Line(line) => return line.map(Some),
                ConsoleInput::Activity => {}
                ConsoleInput::End | ConsoleInput::Stop(_) => {
                    self.waiting.push_front(typed);
                    return Ok(None);
                }
            }
        }
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.waiting.front(), Some(ConsoleInput::End | ConsoleInput::Stop(_)))
    }

    /// For someone who is busy without typing.
    pub fn put_off_idling(&mut self) {
        self.last_input = Instant::now();
    }

    /// Echoes what was typed, and holds the client to its rate.
    pub async fn acknowledge(&mut self) -> Result<(), Gone> {
        self.pace.admit().await;
        let echo = self.reader.take_echo();
        self.write(&echo).await
    }
}
