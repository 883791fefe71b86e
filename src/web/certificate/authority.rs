//! One order of a certificate. It spends at most one of the validations that an authority allows.

use std::time::Duration;

use axum::http::{Request, Response, StatusCode};
use bytes::Bytes;
use futures::future::BoxFuture;
use http_body_util::{BodyExt, Full};
use instant_acme::{
    Account, AuthorizationHandle, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType,
    Error, HttpClient, Identifier, Key, NewAccount, NewOrder, Problem, RetryPolicy,
};
use tokio::{task::spawn_blocking, time::sleep};

use super::{
    folder::{Certificate, Folder},
    resolver::Resolver,
};
use crate::base::{Doubling, https};

const TIME_TO_ANSWER: Duration = Duration::from_secs(30);
/// An authority takes some ten seconds to give up on a blocked port.
const WAITS_FOR_VERDICT: Doubling = Doubling::new(Duration::from_secs(1), Duration::from_secs(4));
const MOST_LOOKS_FOR_VERDICT: usize = 30;
const WAITS_FOR_ORDER: RetryPolicy = RetryPolicy::new().timeout(Duration::from_mins(2));

#[derive(Debug, thiserror::Error)]
pub enum AuthorityError {
    #[error("cannot reach the authority ({0})")]
    Unreachable(String),
    #[error("the authority could not reach the arcade ({0})")]
    Challenge(String),
    #[error("the authority refuses ({0})")]
    Refused(String),
    #[error("acme_directory does not answer as an authority does")]
    Garbled,
    #[error("{0:#}")]
    Keys(#[from] anyhow::Error),
}

impl AuthorityError {
    pub fn cure(&self, name: &str) -> String {
        match self {
            Self::Unreachable(_) => "Check acme_directory, and that this machine is online".into(),
            Self::Challenge(_) => {
                format!("{name} must point here, with its port 443 open and leading to the arcade")
            }
            Self::Refused(_) => "Check public_url, acme_contact and acme_directory".into(),
            Self::Garbled => "Check it, unless the authority is out of order".into(),
            Self::Keys(_) => "Check the folder keys/acme".into(),
        }
    }
}

impl From<Error> for AuthorityError {
    fn from(error: Error) -> Self {
        match error {
            Error::Other(why) if why.is::<ureq::Error>() => Self::Unreachable(why.to_string()),
            Error::Json(_) => Self::Garbled,
            Error::KeyRejected => Self::Keys(anyhow::anyhow!("the account's key is damaged")),
            error => Self::Refused(error.to_string()),
        }
    }
}

/// Makes the library's requests as the arcade makes its others.
struct Http(ureq::Agent);

impl HttpClient for Http {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> BoxFuture<'static, Result<BytesResponse, Error>> {
        let (agent, (head, body)) = (self.0.clone(), request.into_parts());
        Box::pin(async move {
            let Ok(body) = body.collect().await;
            let ask = move || {
                let answer = agent.run(Request::from_parts(head, &body.to_bytes()[..]))?;
                let (head, mut body) = answer.into_parts();
                let body = Full::new(Bytes::from(body.read_to_vec()?));
                Ok::<_, ureq::Error>(Response::from_parts(head, body).into())
            };
            let answer = spawn_blocking(ask).await.map_err(|why| Error::Other(why.into()))?;
            answer.map_err(|why| Error::Other(why.into()))
        })
    }
}

pub struct Authority {
    /// The host name to certify.
    pub name: String,
    pub directory: String,
    /// A `mailto:` address.
    pub contact: Option<String>,
}

impl Authority {
    pub async fn order(
        &self,
        folder: &Folder,
        resolver: &Resolver,
    ) -> Result<Certificate, AuthorityError> {
        let account = self.account(folder).await?;
        let names = [Identifier::Dns(self.name.clone())];
        let mut order = account.new_order(&NewOrder::new(&names)).await?;
        let mut authorizations = order.authorizations();
        while let Some(authorization) = authorizations.next().await {
            self.start_challenge(authorization?, resolver).await?;
        }
        let mut authorizations = order.authorizations();
        while let Some(authorization) = authorizations.next().await {
            wait_for_verdict(authorization?).await?;
        }
        order.poll_ready(&WAITS_FOR_ORDER).await?;
        let key = order.finalize().await?;
        let chain = order.poll_certificate(&WAITS_FOR_ORDER).await?;
        Ok(Certificate::from_pem(format!("{key}\n{chain}").into())?)
    }

    async fn account(&self, folder: &Folder) -> Result<Account, AuthorityError> {
        let builder = Account::builder_with_http(Box::new(Http(https::agent(TIME_TO_ANSWER))));
        let directory = self.directory.clone();
        if let Some(kept) = folder.account_key()? {
            let key = (Key::from_pkcs8_der(kept.clone_key())?, kept.into());
            return Ok(builder.create_from_key(key, directory).await?.0);
        }
        let contact = self.contact.as_deref();
        let terms = NewAccount {
            contact: contact.as_slice(),
            terms_of_service_agreed: true,
            only_return_existing: false,
        };
        let (account, credentials) = builder.create(&terms, directory, None).await?;
        folder.keep_account_key(credentials.private_key())?;
        Ok(account)
    }

    async fn start_challenge(
        &self,
        mut authorization: AuthorizationHandle<'_>,
        resolver: &Resolver,
    ) -> Result<(), AuthorityError> {
        if authorization.status != AuthorizationStatus::Pending {
            return Ok(());
        }
        let Some(mut challenge) = authorization.challenge(ChallengeType::TlsAlpn01) else {
            return Err(AuthorityError::Refused("it has no challenge for port 443".into()));
        };
        resolver.answer_challenge(&self.name, challenge.key_authorization().digest().as_ref())?;
        match challenge.set_ready().await {
            // It was started before a restart, and is still being checked.
            Err(Error::Api(problem)) if problem.status == Some(StatusCode::CONFLICT.into()) => {
                Ok(())
            }
            // A quick authority answers with the verdict itself.
            Err(Error::Api(problem)) if is_failed_check(&problem) => {
                Err(challenge_failure(Some(&problem)))
            }
            started => Ok(started?),
        }
    }
}

/// Whether it is of a kind that checking a challenge can give (RFC 8555, 6.7).
fn is_failed_check(problem: &Problem) -> bool {
    let kind = problem.r#type.as_deref().and_then(|urn| urn.rsplit(':').next());
    matches!(kind, Some("connection" | "dns" | "incorrectResponse" | "tls" | "unauthorized"))
}

fn challenge_failure(problem: Option<&Problem>) -> AuthorityError {
    let detail = problem.and_then(|problem| problem.detail.clone());
    AuthorityError::Challenge(detail.unwrap_or("it gave no reason".into()))
}

/// Polls the authorization and not the order, since only the authorization says why it failed.
async fn wait_for_verdict(
    mut authorization: AuthorizationHandle<'_>,
) -> Result<(), AuthorityError> {
    let mut waits = WAITS_FOR_VERDICT;
    for _ in 0..MOST_LOOKS_FOR_VERDICT {
        let state = authorization.refresh().await?;
        match state.status {
            AuthorizationStatus::Valid => return Ok(()),
            AuthorizationStatus::Pending => sleep(waits.next_wait()).await,
            _ => {
                let problem = state.challenges.iter().find_map(|it| it.error.as_ref());
                return Err(challenge_failure(problem));
            }
        }
    }
    Err(AuthorityError::Refused("it has not decided after two minutes".into()))
}
