//! What a `postgres://` URL and the `PG*` variables say together. The URL wins where both speak.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use sqlx::ConnectOptions;
use sqlx::any::AnyConnectOptions;
use sqlx::postgres::PgConnectOptions;

/// The keys that are about TLS. Each has its libpq name first, and then any others that `sqlx` gives it.
const SSL_MODE: &[&str] = &["sslmode", "ssl-mode"];
const ROOT_CERTIFICATE: &[&str] = &["sslrootcert", "ssl-root-cert", "ssl-ca"];
const CLIENT_CERTIFICATE: &[&str] = &["sslcert", "ssl-cert"];
const CLIENT_KEY: &[&str] = &["sslkey", "ssl-key"];
const LOGIN: &[&str] = &["host", "hostaddr", "port", "dbname", "user", "password", "application_name"];
/// These have no effect, since Parlour has deadlines of its own and pings a connection that has been idle.
const TIMEOUTS: &[&str] = &[
    "connect_timeout",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "tcp_user_timeout",
];

/// What `sslrootcert` says to trust the system's authorities.
const SYSTEM_ROOTS: &str = "system";

#[derive(Clone, Copy, PartialEq)]
pub enum SslMode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

pub enum Endpoint {
    Tcp { address: String, port: u16 },
    Socket(PathBuf),
}

pub struct Settings {
    pub endpoint: Endpoint,
    /// The name that the server's certificate must have.
    pub host: String,
    pub ssl_mode: SslMode,
    /// Without it, the system's authorities are trusted.
    pub root_certificate: Option<PathBuf>,
    pub client_certificate: Option<PathBuf>,
    pub client_key: Option<PathBuf>,
    pub application_name: Option<String>,
    /// The keys and values that `sqlx` still needs: who signs in, to which database, and with what options.
    pub session: Vec<(String, String)>,
}

impl Settings {
    pub fn read(url: &str) -> Result<Self, String> {
        let parsed: AnyConnectOptions = url.parse().map_err(|error: sqlx::Error| error.to_string())?;
        let pairs: Vec<(String, String)> = parsed.database_url.query_pairs().into_owned().collect();
        for (key, value) in &pairs {
            check_key(key, value)?;
        }
        let setting = |keys: &[&str], variable: &str| {
            let in_url = pairs.iter().rfind(|(key, _)| keys.contains(&key.as_str())).map(|(_, value)| value.clone());
            in_url.or_else(|| std::env::var(variable).ok()).filter(|value| !value.is_empty())
        };

        let root_certificate = setting(ROOT_CERTIFICATE, "PGSSLROOTCERT");
        let ssl_mode = ssl_mode(setting(SSL_MODE, "PGSSLMODE"), root_certificate.as_deref())?;
        let options = PgConnectOptions::try_from(&parsed).map_err(|error| error.to_string())?;
        let host = options.get_host().trim_matches(['[', ']']).to_owned();
        let mut session = login(&options);
        session.extend(pairs.iter().filter(|(key, _)| is_session_option(key)).cloned());
        Ok(Self {
            endpoint: endpoint(&options, &host, setting(&["hostaddr"], "PGHOSTADDR")),
            host,
            ssl_mode,
            root_certificate: root_certificate.filter(|name| name != SYSTEM_ROOTS).map(PathBuf::from),
            client_certificate: setting(CLIENT_CERTIFICATE, "PGSSLCERT").map(PathBuf::from),
            client_key: setting(CLIENT_KEY, "PGSSLKEY").map(PathBuf::from),
            application_name: options.get_application_name().map(str::to_owned),
            session,
        })
    }
}

fn is_session_option(key: &str) -> bool {
    key == "options" || key.starts_with("options[") || key == "statement-cache-capacity"
}

/// A misspelt key must not be passed over, since it may be the one that asks for a certificate to be checked.
fn check_key(key: &str, value: &str) -> Result<(), String> {
    let groups = [SSL_MODE, ROOT_CERTIFICATE, CLIENT_CERTIFICATE, CLIENT_KEY, LOGIN, TIMEOUTS];
    if is_session_option(key) || groups.iter().any(|keys| keys.contains(&key)) {
        return Ok(());
    }
    // Anything but a plain word with a value may be part of a password.
    let is_a_word = key.chars().all(|character| character.is_ascii_alphabetic() || "_-".contains(character));
    if is_a_word && !value.is_empty() {
        Err(format!("its URL has the key `{key}`, which Parlour does not know; correct it or leave it out"))
    } else {
        Err("what follows the ? in its URL must be keys and values, such as sslmode=require".into())
    }
}

fn ssl_mode(given: Option<String>, root_certificate: Option<&str>) -> Result<SslMode, String> {
    let mode = match given.map(|mode| mode.to_ascii_lowercase()).as_deref() {
        None if root_certificate == Some(SYSTEM_ROOTS) => SslMode::VerifyFull,
        None | Some("prefer") => SslMode::Prefer,
        Some("disable") => SslMode::Disable,
        Some("allow") => SslMode::Allow,
        Some("require") if root_certificate.is_some() => SslMode::VerifyCa,
        Some("require") => SslMode::Require,
        Some("verify-ca") => SslMode::VerifyCa,
        Some("verify-full") => SslMode::VerifyFull,
        Some(_) => return Err("sslmode must be disable, allow, prefer, require, verify-ca or verify-full".into()),
    };
    // Anybody can get a certificate that the system trusts, so only the name in it proves anything.
    if root_certificate == Some(SYSTEM_ROOTS) && mode != SslMode::VerifyFull {
        return Err("sslrootcert=system needs sslmode=verify-full".into());
    }
    Ok(mode)
}

fn endpoint(options: &PgConnectOptions, host: &str, host_address: Option<String>) -> Endpoint {
    let port = options.get_port();
    let socket_in = |folder: &Path| Endpoint::Socket(folder.join(format!(".s.PGSQL.{port}")));
    match (options.get_socket(), host_address) {
        (_, Some(address)) => Endpoint::Tcp { address, port },
        (Some(folder), None) => socket_in(folder),
        (None, None) if host.starts_with('/') => socket_in(Path::new(host)),
        (None, None) => Endpoint::Tcp { address: host.to_owned(), port },
    }
}

fn login(options: &PgConnectOptions) -> Vec<(String, String)> {
    // `sqlx` gives the password, which may be from `.pgpass`, only as part of a URL. Plain names keep that URL valid.
    let url = options.clone().username("user").host("host").to_url_lossy();
    let password = percent_decode_str(url.password().unwrap_or_default()).decode_utf8_lossy();
    let mut login = vec![("user".into(), options.get_username().into()), ("password".into(), password.into())];
    if let Some(database) = options.get_database() {
        login.push(("dbname".into(), database.into()));
    }
    login
}
