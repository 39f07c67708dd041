//! Encrypting a connection, and checking the server's certificate as strictly as `sslmode` asks.

use std::path::Path;
use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use tokio_rustls::rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use tokio_rustls::rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_rustls::rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};

use super::settings::{Settings, SslMode};
use super::{Encryption, Stream};

/// The message that asks the server for TLS: its length, and then its code.
const SSL_REQUEST: [u8; 8] = [0, 0, 0, 8, 4, 210, 22, 47];

pub struct Tls {
    connector: TlsConnector,
    host: String,
}

impl Tls {
    /// Reads whichever certificates the settings name.
    pub fn new(settings: &Settings) -> Result<Self, String> {
        #[expect(
            deprecated,
            reason = "the other provider takes minutes to build, for ciphers that PostgreSQL seldom has"
        )]
        let provider = Arc::new(crypto::ring::default_provider());
        let verifier =
            Verifier { trust: Trust::read(settings)?, algorithms: provider.signature_verification_algorithms };
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .map_err(|error| error.to_string())?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let config = match (&settings.client_certificate, &settings.client_key) {
            (None, None) => builder.with_no_client_auth(),
            (Some(certificate), Some(key)) => {
                builder.with_client_cert_resolver(Arc::new(read_identity(certificate, key, &provider)?))
            }
            _ => return Err("sslcert and sslkey must be given together".into()),
        };
        Ok(Self { connector: Arc::new(config).into(), host: settings.host.clone() })
    }

    /// Encrypts a new connection, if that is wanted and the server agrees.
    pub async fn negotiate(&self, mut stream: TcpStream, encryption: Encryption) -> sqlx::Result<Box<dyn Stream>> {
        if let Encryption::Off = encryption {
            return Ok(Box::new(stream));
        }
        stream.write_all(&SSL_REQUEST).await?;
        let is_offered = stream.read_u8().await? == b'S';
        match (is_offered, encryption) {
            (true, _) => self.encrypt(stream).await,
            (false, Encryption::IfOffered) => Ok(Box::new(stream)),
            (false, _) => Err(sqlx::Error::Tls("the server does not offer TLS".into())),
        }
    }

    async fn encrypt(&self, stream: TcpStream) -> sqlx::Result<Box<dyn Stream>> {
        // A host that is given only by `hostaddr` has no name.
        let address = stream.peer_addr()?.ip();
        let name = ServerName::try_from(self.host.clone()).unwrap_or(address.into());
        match self.connector.connect(name, stream).await {
            Ok(encrypted) => Ok(Box::new(encrypted)),
            Err(error) => match error.get_ref().and_then(|cause| cause.downcast_ref()) {
                Some(Error::InvalidCertificate(fault)) => Err(sqlx::Error::Tls(explain(fault).into())),
                _ => Err(sqlx::Error::Tls(error.into())),
            },
        }
    }
}

/// What is wrong with the server's certificate, and what to do about it.
fn explain(fault: &CertificateError) -> String {
    const MAKE_ONE: &str = "make one with `openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=HOST \
        -addext subjectAltName=DNS:HOST -addext basicConstraints=CA:FALSE -keyout server.key -out server.crt`, \
        adding `-CA root.crt -CAkey root.key` if a root is to sign it";
    let cause = match fault {
        CertificateError::UnknownIssuer | CertificateError::BadSignature => {
            return "the server's certificate is not signed by a root that is trusted; \
                give sslrootcert the file of the root that signed it"
                .into();
        }
        CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
            "does not have this host as a subjectAltName".into()
        }
        CertificateError::Expired | CertificateError::ExpiredContext { .. } => "has expired".into(),
        // The checker's own errors can be told apart only by their names.
        other if other.to_string().contains("UnsupportedCertVersion") => "is X.509 version 1, and needs to be 3".into(),
        other if other.to_string().contains("CaUsedAsEndEntity") => "is a root that sslrootcert does not hold".into(),
        other => format!("cannot be used ({other})"),
    };
    format!("the server's certificate {cause}; {MAKE_ONE}")
}

fn read_certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let read = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    match read {
        Ok(certificates) if certificates.is_empty() => Err(format!("{} holds no certificate", path.display())),
        Ok(certificates) => Ok(certificates),
        Err(error) => Err(format!("cannot read the certificate {}: {error}", path.display())),
    }
}

fn read_identity(certificate: &Path, key: &Path, provider: &CryptoProvider) -> Result<SingleCertAndKey, String> {
    let unreadable = |cause: String| format!("cannot read the key {}: {cause}", key.display());
    let secret = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable(error.to_string()))?;
    let signer = provider.key_provider.load_private_key(secret).map_err(|error| unreadable(error.to_string()))?;
    Ok(CertifiedKey::new(read_certificates(certificate)?, signer).into())
}

/// Whose certificates are accepted.
#[derive(Debug)]
struct Trust {
    certificates: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    checks_name: bool,
}

impl Trust {
    /// `None` for the modes that take any certificate.
    fn read(settings: &Settings) -> Result<Option<Self>, String> {
        if !matches!(settings.ssl_mode, SslMode::VerifyCa | SslMode::VerifyFull) {
            return Ok(None);
        }
        let certificates = match &settings.root_certificate {
            Some(path) => read_certificates(path)?,
            None => rustls_native_certs::load_native_certs().certs,
        };
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates.iter().cloned());
        Ok(Some(Self { certificates, roots, checks_name: settings.ssl_mode == SslMode::VerifyFull }))
    }
}

#[derive(Debug)]
struct Verifier {
    /// Without it, nothing about the certificate is looked at, so one of any kind or age will do.
    trust: Option<Trust>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(trust) = &self.trust else { return Ok(ServerCertVerified::assertion()) };
        let parsed = ParsedCertificate::try_from(certificate)?;
        let chain =
            verify_server_cert_signed_by_trust_anchor(&parsed, &trust.roots, intermediates, now, self.algorithms.all);
        // PostgreSQL's manual makes a certificate that is its own root, which the checker objects to once it has
        // found the dates good. It is accepted if it is the very one that is trusted.
        let is_trusted_root = trust.certificates.contains(certificate);
        match chain {
            Err(Error::InvalidCertificate(CertificateError::Other(_))) if is_trusted_root => {}
            chain => chain?,
        }
        if trust.checks_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match self.trust {
            Some(_) => crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms),
            None => Ok(HandshakeSignatureValid::assertion()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match self.trust {
            Some(_) => crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms),
            None => Ok(HandshakeSignatureValid::assertion()),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
