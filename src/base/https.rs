//! What the arcade's own requests share: whom they trust, and how a failure is put.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use rustls::{crypto::CryptoProvider, pki_types::CertificateDer};
use ureq::{
    Agent,
    tls::{Certificate, TlsConfig},
};

/// The system's roots, which may include a host's own authority, and Mozilla's in case it has none.
pub static ROOTS: LazyLock<Vec<CertificateDer<'static>>> = LazyLock::new(|| {
    let mut roots = rustls_native_certs::load_native_certs().certs;
    roots.extend_from_slice(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    roots
});

#[expect(deprecated, reason = "it has no post-quantum key exchange, but SSH already needs ring")]
pub fn crypto() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// It follows no redirect and no proxy, so it goes only where it is sent.
pub fn agent(patience: Duration) -> Agent {
    let roots = ROOTS.iter().map(|root| Certificate::from_der(root));
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(crypto()).root_certs(roots.into());
    Agent::config_builder()
        .tls_config(tls.build())
        .timeout_global(Some(patience))
        .max_redirects(0)
        .proxy(None)
        .http_status_as_error(false)
        .user_agent("ssh-arcade")
        .build()
        .into()
}

/// What went wrong in TLS, if that is where a request failed.
pub fn tls_error(error: &ureq::Error) -> Option<&rustls::Error> {
    match error {
        ureq::Error::Rustls(error) => Some(error),
        ureq::Error::Io(error) => error.get_ref()?.downcast_ref(),
        _ => None,
    }
}
