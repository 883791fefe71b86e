//! The Enter key of the terminal that the arcade runs in.

use std::io::{IsTerminal, stdin};

#[cfg(unix)]
pub use self::unix::enter_is_pressed;
#[cfg(windows)]
pub use self::windows::enter_is_pressed;

/// Tells the host how to have the relay dialled at once, after they have added the arcade's key.
pub fn how_to_redial() -> String {
    let id = std::process::id();
    match (stdin().is_terminal(), cfg!(unix)) {
        (true, true) => format!("Then press Enter here, or run: kill -HUP {id}"),
        (true, false) => "Then press Enter here".into(),
        (false, true) => format!("Then run: kill -HUP {id}"),
        (false, false) => "Then start the arcade again".into(),
    }
}

#[cfg(unix)]
mod unix {
    use std::{io::stdin, time::Duration};

    use rustix::{io, process::getpgrp, termios::tcgetpgrp};

    const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

    /// It looks before it reads, since a job in the background is stopped for reading its terminal.
    /// Safe to cancel.
    pub async fn enter_is_pressed() {
        loop {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            let is_in_front = tcgetpgrp(stdin()).is_ok_and(|group| group == getpgrp());
            // Several presses count as one.
            let mut has_line = false;
            while is_in_front && io::ioctl_fionread(stdin()).is_ok_and(|bytes| bytes > 0) {
                let Ok(1..) = io::read(stdin(), &mut [0; 1024]) else { break };
                has_line = true;
            }
            if has_line {
                return;
            }
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::{
        io::{IsTerminal, stdin},
        sync::Once,
    };

    use tokio::sync::Notify;

    /// Safe to cancel.
    pub async fn enter_is_pressed() {
        static PRESSED: Notify = Notify::const_new();
        static READER: Once = Once::new();
        READER.call_once(|| {
            std::thread::spawn(|| {
                while stdin().is_terminal()
                    && stdin().read_line(&mut String::new()).is_ok_and(|n| n > 0)
                {
                    PRESSED.notify_waiters();
                }
            });
        });
        PRESSED.notified().await;
    }
}
