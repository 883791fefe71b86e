//! What the system can ask of a running arcade.

pub enum HostSignal {
    Stop,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has a signal for it"))]
    Reload,
}

#[cfg(unix)]
pub use self::unix::Signals;

#[cfg(unix)]
mod unix {
    use std::{
        fs::File,
        io::{IsTerminal, stderr, stdin, stdout},
        time::Duration,
    };

    use tokio::{
        signal::unix::{Signal, SignalKind, signal},
        time::{Instant, sleep_until},
    };

    use super::HostSignal;

    /// Its number on Linux, macOS and the BSDs.
    const FILE_SIZE_EXCEEDED: i32 = 25;
    /// Some terminals send SIGHUP just before they close.
    const TIME_TO_CLOSE: Duration = Duration::from_secs(1);

    fn has_terminal() -> bool {
        File::open("/dev/tty").is_ok()
    }

    /// `nohup` takes the output away from the terminal, and on Linux the input too.
    fn is_detached() -> bool {
        let reads_terminal = cfg!(target_os = "linux") && stdin().is_terminal();
        !(reads_terminal || stdout().is_terminal() || stderr().is_terminal())
    }

    pub struct Signals {
        terminate: Signal,
        interrupt: Signal,
        hang_up: Signal,
        began_in_terminal: bool,
        /// When to look again whether the last SIGHUP was from a terminal that was closing.
        second_look: Option<Instant>,
    }

    impl Signals {
        /// Listens from this moment, so that a signal just after "listening" is not missed.
        pub fn listen() -> std::io::Result<Self> {
            // Once it is caught, a limit on file size fails the write as a full disk does.
            let _ = signal(SignalKind::from_raw(FILE_SIZE_EXCEEDED))?;
            Ok(Self {
                terminate: signal(SignalKind::terminate())?,
                interrupt: signal(SignalKind::interrupt())?,
                hang_up: signal(SignalKind::hangup())?,
                began_in_terminal: has_terminal() && !is_detached(),
                second_look: None,
            })
        }

        fn has_lost_its_terminal(&self) -> bool {
            self.began_in_terminal && !has_terminal()
        }

        /// Safe to cancel.
        pub async fn next(&mut self) -> HostSignal {
            loop {
                let second_look = sleep_until(self.second_look.unwrap_or_else(Instant::now));
                let is_hang_up = tokio::select! {
                    _ = self.terminate.recv() => return HostSignal::Stop,
                    _ = self.interrupt.recv() => return HostSignal::Stop,
                    _ = self.hang_up.recv() => true,
                    () = second_look, if self.second_look.is_some() => false,
                };
                self.second_look = is_hang_up.then(|| Instant::now() + TIME_TO_CLOSE);
                if self.has_lost_its_terminal() {
                    return HostSignal::Stop;
                } else if is_hang_up {
                    return HostSignal::Reload;
                }
            }
        }
    }
}

#[cfg(windows)]
pub use self::windows::Signals;

#[cfg(windows)]
mod windows {
    use tokio::signal::windows::{CtrlC, CtrlClose, ctrl_c, ctrl_close};

    use super::HostSignal;

    pub struct Signals {
        interrupt: CtrlC,
        close: CtrlClose,
    }

    impl Signals {
        pub fn listen() -> std::io::Result<Self> {
            Ok(Self { interrupt: ctrl_c()?, close: ctrl_close()? })
        }

        pub async fn next(&mut self) -> HostSignal {
            tokio::select! {
                _ = self.interrupt.recv() => HostSignal::Stop,
                _ = self.close.recv() => HostSignal::Stop,
            }
        }
    }
}
