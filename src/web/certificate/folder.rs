//! What is kept in `keys/acme`: the account's key, and the certificate with its key.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use rustls::{
    pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer, pem::PemObject},
    sign::CertifiedKey,
};
use sha2::{Digest, Sha256};

use crate::base::{files, https};

pub struct Certificate {
    /// The key, and then the chain.
    pem: Vec<u8>,
    pub key: Arc<CertifiedKey>,
    /// After two thirds of its life.
    pub renew_at: SystemTime,
}

impl Certificate {
    pub fn from_pem(pem: Vec<u8>) -> Result<Self> {
        let chain = CertificateDer::pem_slice_iter(&pem).collect::<Result<_, _>>()?;
        let private_key = PrivateKeyDer::from_pem_slice(&pem)?;
        let key = CertifiedKey::from_der(chain, private_key, &https::crypto())?;
        let (_, own) = x509_parser::parse_x509_certificate(key.end_entity_cert()?)?;
        let start = SystemTime::from(own.validity().not_before.to_datetime());
        let end = SystemTime::from(own.validity().not_after.to_datetime());
        let renew_at = end - end.duration_since(start)? / 3;
        Ok(Self { pem, key: key.into(), renew_at })
    }
}

pub struct Folder {
    account_key: PathBuf,
    certificate: PathBuf,
}

/// A file is named after what it is for, so that another name or authority gets a file of its own.
fn file_name(kind: &str, subject: Option<&str>, directory: &str) -> String {
    let subject = subject.map(|subject| format!("{subject}\0")).unwrap_or_default();
    format!("cached_{kind}_{}", BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(subject + directory)))
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let bytes = files::may_exist(path).then(|| fs::read(path)).transpose();
    bytes.with_context(|| format!("cannot read {path}", path = path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = files::create_whole::<io::Error>(path, |draft| fs::write(draft, bytes));
    written.with_context(|| format!("cannot write {path}", path = path.display()))
}

impl Folder {
    pub fn new(path: &Path, name: &str, contact: Option<&str>, directory: &str) -> Self {
        Self {
            account_key: path.join(file_name("account", contact, directory)),
            certificate: path.join(file_name("cert", Some(name), directory)),
        }
    }

    pub fn account_key(&self) -> Result<Option<PrivatePkcs8KeyDer<'static>>> {
        Ok(read(&self.account_key)?.map(Into::into))
    }

    pub fn keep_account_key(&self, key: &PrivatePkcs8KeyDer) -> Result<()> {
        write(&self.account_key, key.secret_pkcs8_der())
    }

    pub fn certificate(&self) -> Result<Option<Certificate>> {
        let certificate = read(&self.certificate)?.map(Certificate::from_pem).transpose();
        certificate.with_context(|| format!("{path} is damaged", path = self.certificate.display()))
    }

    pub fn keep_certificate(&self, certificate: &Certificate) -> Result<()> {
        write(&self.certificate, &certificate.pem)
    }
}
