//! A SQLite database's file: making sure that its name means what was intended, and creating it.

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::address::may_hold_password;

/// How other programs begin the address of a database.
const SCHEMES: [&str; 7] = ["sqlite:", "sqlite3:", "file:", "jdbc:", "postgres:", "postgres//", "postgresql//"];
/// How other programs name the parts of such an address.
const KEYS: [&str; 7] = ["host", "hostaddr", "dbname", "user", "service", "server", "data source"];

/// The file's whole path, unless it is new and its name is likely to be a mistake.
pub fn locate(given: &Path) -> Result<PathBuf, String> {
    let path = std::path::absolute(given).map_err(|error| error.to_string())?;
    if holds_data(&path) {
        return Ok(path);
    }
    // Version 0.1 read a path as a URL, so it may have stored the site under the percent-decoded name.
    let decoded = PathBuf::from(&*percent_decode_str(&path.to_string_lossy()).decode_utf8_lossy());
    if is_another_kind_of_address(&given.to_string_lossy()) {
        Err("no file has that name; give a plain path, such as parlour.db, or a postgres:// URL".into())
    } else if holds_data(&decoded) {
        Err(format!("it holds nothing, and {} does; give that path instead", decoded.display()))
    } else {
        Ok(path)
    }
}

/// Creates the file for its owner alone, unless it is there. SQLite gives its journals the same permissions.
pub fn create(path: &Path) -> std::io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)?;
    Ok(())
}

/// The URL by which `sqlx` opens just this file.
pub fn url(path: &Path) -> String {
    format!("sqlite:{}", utf8_percent_encode(&path.to_string_lossy(), NON_ALPHANUMERIC))
}

fn holds_data(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn is_another_kind_of_address(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let has_key = text.split_once('=').is_some_and(|(key, _)| KEYS.contains(&key.trim()));
    has_key || SCHEMES.iter().any(|scheme| text.starts_with(scheme)) || may_hold_password(&text)
}
