//! Gets a certificate, and renews it, by answering the authority's challenge on the https port.

use std::{io, path::PathBuf, sync::Arc, time::Duration};

use futures::{StreamExt, future::BoxFuture};
use rustls::{ClientConfig, RootCertStore, ServerConfig};
use rustls_acme::{
    AcmeConfig, EventError, EventOk, OrderError, acme::ACME_TLS_ALPN_NAME, caches::DirCache,
    futures_rustls::TlsAcceptor,
};

use crate::base::{https, text};

pub struct Acme {
    pub name: String,
    pub directory: String,
    /// An email address.
    pub contact: Option<String>,
    /// Where the certificate and the account's key are kept.
    pub folder: PathBuf,
    /// Nothing is asked for until this resolves.
    pub when_reachable: BoxFuture<'static, ()>,
}

/// Authorities allow only a few failed challenges an hour, so each wait is twice the last, within these.
const FIRST_WAIT: Duration = Duration::from_mins(2);
const LONGEST_WAIT: Duration = Duration::from_mins(30);
const VERSIONS: &str = "ring has the usual versions of TLS";

fn explain(error: &EventError<io::Error, io::Error>, name: &str) -> String {
    let (cause, cure) = match error {
        EventError::Order(OrderError::BadAuth(authorization)) => {
            let problems =
                authorization.challenges.iter().filter_map(|it| it.error.as_ref()?.detail.clone());
            (
                problems.collect(),
                format!("{name} must point here, with its port 443 leading to the arcade"),
            )
        }
        EventError::Order(why @ OrderError::Acme(_)) => (
            why.to_string(),
            "Check acme_directory and acme_contact, and that this machine is online".into(),
        ),
        EventError::Order(why) => (
            why.to_string(),
            format!("{name} must point here, with its port 443 leading to the arcade"),
        ),
        why => (why.to_string(), "Check the folder keys/acme".into()),
    };
    format!("no certificate for {name}: {}. {cure}. Trying again", text::clean(&cause, 400))
}

impl Acme {
    /// The acceptor has a certificate for as long as the future is polled.
    pub(super) fn start(self) -> (TlsAcceptor, impl Future<Output = ()>) {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(https::ROOTS.iter().cloned());
        let client = ClientConfig::builder_with_provider(https::crypto())
            .with_safe_default_protocol_versions();
        let client = client.expect(VERSIONS).with_root_certificates(roots).with_no_client_auth();
        let mut events = AcmeConfig::new_with_client_config([&self.name], client.into())
            .directory(self.directory)
            .contact(self.contact.map(|email| format!("mailto:{email}")))
            .cache(DirCache::new(self.folder))
            .state();

        let server = ServerConfig::builder_with_provider(https::crypto())
            .with_safe_default_protocol_versions();
        let mut server =
            server.expect(VERSIONS).with_no_client_auth().with_cert_resolver(events.resolver());
        server.alpn_protocols = vec![b"http/1.1".into(), ACME_TLS_ALPN_NAME.into()];
        let (name, mut last_said) = (self.name, String::new());
        let (when_reachable, mut wait) = (self.when_reachable, FIRST_WAIT);
        let keep_up = async move {
            when_reachable.await;
            while let Some(event) = events.next().await {
                match event {
                    Ok(EventOk::DeployedNewCert) => {
                        tracing::info!(name, "got a certificate");
                        (wait, last_said) = (FIRST_WAIT, String::new());
                    }
                    Ok(_) => {}
                    Err(error) => {
                        let words = explain(&error, &name);
                        if words != last_said {
                            tracing::warn!("{words}");
                        }
                        last_said = words;
                        if matches!(error, EventError::Order(why) if !matches!(why, OrderError::Acme(_)))
                        {
                            tokio::time::sleep(wait).await;
                            wait = LONGEST_WAIT.min(wait * 2);
                        }
                    }
                }
            }
        };
        (Arc::new(server).into(), keep_up)
    }
}
