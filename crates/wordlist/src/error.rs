//! Why a file could not be read as a list.

use crate::report::Skipped;

pub type Result<T, E = ImportError> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErrorKind {
    /// An option asks for something that the file does not have, such as a tenth column.
    InvalidOption,
    /// The file is damaged, is in a format that is not read, or holds no phrase that can be played.
    Unreadable,
    TooLarge,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct ImportError {
    pub kind: ErrorKind,
    /// What went wrong and what to do about it, in words for the file's owner.
    pub detail: String,
    /// The entries that were left out, when that is why nothing is left.
    pub skipped: Vec<Skipped>,
}

pub fn invalid_option(detail: impl Into<String>) -> ImportError {
    ImportError { kind: ErrorKind::InvalidOption, detail: detail.into(), skipped: Vec::new() }
}

pub fn too_large(detail: impl Into<String>) -> ImportError {
    ImportError { kind: ErrorKind::TooLarge, detail: detail.into(), skipped: Vec::new() }
}

pub fn unreadable(detail: impl Into<String>) -> ImportError {
    ImportError { kind: ErrorKind::Unreadable, detail: detail.into(), skipped: Vec::new() }
}

pub fn damaged(cause: impl std::fmt::Display) -> ImportError {
    let advice = "Save it again, or copy the words and paste them.";
    unreadable(format!("This file is damaged or incomplete ({cause}). {advice}"))
}
