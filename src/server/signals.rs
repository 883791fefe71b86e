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
    use tokio::signal::unix::{Signal, SignalKind, signal};

    use super::HostSignal;

    /// Its number on Linux, macOS and the BSDs.
    const FILE_SIZE_EXCEEDED: i32 = 25;

    pub struct Signals {
        terminate: Signal,
        interrupt: Signal,
        hang_up: Signal,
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
            })
        }

        pub async fn next(&mut self) -> HostSignal {
            tokio::select! {
                _ = self.terminate.recv() => HostSignal::Stop,
                _ = self.interrupt.recv() => HostSignal::Stop,
                _ = self.hang_up.recv() => HostSignal::Reload,
            }
        }
    }
}

#[cfg(not(unix))]
pub struct Signals;

#[cfg(not(unix))]
impl Signals {
    pub fn listen() -> std::io::Result<Self> {
        Ok(Self)
    }

    pub async fn next(&mut self) -> HostSignal {
        let _ = tokio::signal::ctrl_c().await;
        HostSignal::Stop
    }
}
