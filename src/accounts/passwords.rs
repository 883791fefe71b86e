//! argon2id, on one thread with a short queue. A hash takes 19 MiB and a core, so a crowd of
//! attempts gets that much and no more.

use std::sync::mpsc;

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::sync::oneshot;

use crate::base::{Refusal, RefusalKind, refuse};

pub const LONGEST_PASSWORD: usize = 128;
const SHORTEST_PASSWORD: usize = 6;
const QUEUE: usize = 64;

fn busy() -> Refusal {
    RefusalKind::Unavailable.because("The arcade is busy checking passwords: try again in a moment")
}

pub struct Passwords(mpsc::SyncSender<Box<dyn FnOnce() + Send>>);

impl Passwords {
    pub fn start() -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::sync_channel::<Box<dyn FnOnce() + Send>>(QUEUE);
        std::thread::Builder::new()
            .name("passwords".into())
            .spawn(|| queue.into_iter().for_each(|job| job()))?;
        Ok(Self(jobs))
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        let job = move || {
            if !reply.is_closed() {
                let _ = reply.send(work());
            }
        };
        self.0.try_send(Box::new(job)).map_err(|_| busy())?;
        answer.await.map_err(|_| busy())
    }

    pub async fn hash(&self, password: &str) -> Result<String, Refusal> {
        if !(SHORTEST_PASSWORD..=LONGEST_PASSWORD).contains(&password.chars().count()) {
            refuse!(Invalid: "A password is {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters");
        }
        let password = password.to_owned();
        let hash = self.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        hash.map(|hash| hash.to_string())
            .map_err(|error| RefusalKind::Unavailable.because(format!("Hashing failed: {error}")))
    }

    pub async fn verify(&self, password: &str, hash: &str) -> Result<bool, Refusal> {
        let password: String = password.chars().take(LONGEST_PASSWORD + 1).collect();
        let Ok(hash) = PasswordHash::new(hash) else { return Ok(false) };
        self.run(move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
            .await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn hashes_are_argon2id_and_verify_only_their_password() {
        let passwords = Passwords::start().unwrap();
        let hash = passwords.hash("open sesame").await.unwrap();
        assert!(hash.starts_with("$argon2id$"));
        assert_eq!(passwords.verify("open sesame", &hash).await, Ok(true));
        assert_eq!(passwords.verify("open sesame ", &hash).await, Ok(false));
    }

    #[tokio::test]
    async fn a_crowd_beyond_the_queue_is_refused_at_once() {
        let passwords = Passwords::start().unwrap();
        let (release, held) = mpsc::channel::<()>();
        passwords.0.send(Box::new(move || _ = held.recv())).unwrap();
        (0..QUEUE).for_each(|_| passwords.0.send(Box::new(|| ())).unwrap());
        assert_eq!(passwords.hash("open sesame").await, Err(busy()));
        drop(release);
    }
}
