//! Files, none of which is on any disk. Nobody is asked for a file's name: its purpose says which it is.

use std::borrow::Cow;

use parlour_reading::{DataFiles, Fault};

use super::{Glk, Id, MAX_OBJECTS};

// The purposes of a file.
const DATA: u32 = 0;
const SAVED_GAME: u32 = 1;
const PURPOSE: u32 = 0x0f;
const IS_TEXT: u32 = 0x100;

const MAX_NAME_CHARS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum FilePlace {
    /// One of the reader's data files for this story.
    Named(String),
    /// A file that lasts as long as the game.
    Temporary(String),
    /// The save that the reader is making, or going back to.
    Save,
    /// A transcript or a record of commands. Parlour keeps its own, so what is written here is dropped.
    Nowhere,
}

#[derive(Clone, Debug)]
pub struct File {
    pub place: FilePlace,
    pub is_text: bool,
}

#[derive(Clone, Debug)]
pub struct FileReference {
    pub rock: u32,
    pub file: File,
}

/// The files that come from outside the game.
pub struct Files<'a> {
    given: &'a DataFiles,
    named: Cow<'a, DataFiles>,
    save: Option<Cow<'a, [u8]>>,
    pub has_missed_save: bool,
}

impl<'a> Files<'a> {
    pub fn new(given: &'a DataFiles, save: Option<&'a [u8]>) -> Self {
        Self { given, named: Cow::Borrowed(given), save: save.map(Cow::Borrowed), has_missed_save: false }
    }

    /// All the data files, if any has changed.
    pub fn into_changed(self) -> Result<Option<DataFiles>, Fault> {
        match self.named {
            Cow::Owned(files) if files.bytes() > DataFiles::MAX_BYTES => Err(Fault::FilesFull),
            Cow::Owned(files) if files != *self.given => Ok(Some(files)),
            _ => Ok(None),
        }
    }
}

impl Glk<'_> {
    pub(super) fn add_reference(&mut self, place: FilePlace, usage: u32, rock: u32) -> Id {
        if self.state.references.len() >= MAX_OBJECTS {
            return 0;
        }
        let id = self.state.new_id();
        self.state.references.insert(id, FileReference { rock, file: File { place, is_text: usage & IS_TEXT != 0 } });
        id
    }

    pub(super) fn refer_to_temporary(&mut self, usage: u32, rock: u32) -> Id {
        let name = self.state.new_id().to_string();
        self.add_reference(FilePlace::Temporary(name), usage, rock)
    }

    /// The name is tidied as Glk recommends, so that the same names mean the same file as they do elsewhere.
    pub(super) fn refer_by_name(&mut self, usage: u32, name: &str, rock: u32) -> Id {
        let is_allowed = |character: &char| !character.is_control() && !"/\\<>:\"|?*".contains(*character);
        let stem = name.chars().take_while(|&character| character != '.').filter(is_allowed).take(MAX_NAME_CHARS);
        let stem = String::from_iter(stem);
        let extension = match usage & PURPOSE {
            DATA => "glkdata",
            SAVED_GAME => "glksave",
            _ => "txt",
        };
        let name = format!("{}.{extension}", if stem.is_empty() { "null" } else { &stem });
        self.add_reference(FilePlace::Named(name), usage, rock)
    }

    pub(super) fn refer_by_prompt(&mut self, usage: u32, is_to_read: bool, rock: u32) -> Id {
        match usage & PURPOSE {
            DATA => self.refer_by_name(usage, "chosen", rock),
            SAVED_GAME if is_to_read && self.files.save.is_none() => {
                self.files.has_missed_save = true;
                0
            }
            SAVED_GAME => self.add_reference(FilePlace::Save, usage, rock),
            _ if is_to_read => 0,
            _ => self.add_reference(FilePlace::Nowhere, usage, rock),
        }
    }

    /// A file's bytes, if it exists.
    pub(super) fn file(&self, place: &FilePlace) -> Option<&[u8]> {
        match place {
            FilePlace::Named(name) => self.files.named.0.get(name).map(Vec::as_slice),
            FilePlace::Temporary(name) => self.state.temporary_files.0.get(name).map(Vec::as_slice),
            FilePlace::Save => self.files.save.as_deref(),
            FilePlace::Nowhere => Some(&[]),
        }
    }

    /// A file to write to, which is made if need be. There is none if it is nowhere, or there are too many.
    pub(super) fn file_mut(&mut self, place: &FilePlace) -> Option<&mut Vec<u8>> {
        let (files, name) = match place {
            FilePlace::Named(name) => (&mut self.files.named.to_mut().0, name),
            FilePlace::Temporary(name) => (&mut self.state.temporary_files.0, name),
            FilePlace::Save => return Some(self.files.save.get_or_insert_default().to_mut()),
            FilePlace::Nowhere => return None,
        };
        if !files.contains_key(name) && files.len() < DataFiles::MAX_FILES {
            files.insert(name.clone(), Vec::new());
        }
        files.get_mut(name)
    }

    pub(super) fn delete_file(&mut self, reference: Id) {
        match self.state.references.get(&reference).map(|reference| &reference.file.place) {
            Some(FilePlace::Named(name)) => drop(self.files.named.to_mut().0.remove(name)),
            Some(FilePlace::Temporary(name)) => drop(self.state.temporary_files.0.remove(name)),
            _ => {}
        }
    }
}
