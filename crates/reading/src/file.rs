//! Telling what a story file is, and finding the story in it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::blorb::{self, Blorb};
use crate::engine::{Engine, Resources};
use crate::{iff, quetzal};

pub const MAX_FILE_BYTES: usize = 64 << 20;
/// How long a story of Glulx may be without its pictures and sounds. That much is kept in memory while it is read.
const MAX_LOADED_BYTES: usize = 24 << 20;
/// No version of Z-code has addresses that reach this far, so whatever comes after it is ignored.
const MAX_ZCODE_BYTES: usize = 1 << 20;
const GLULX_SIGNATURE: &[u8] = b"Glul";
const MAX_NAME_CHARS: usize = 100;
const MAX_BLURB_CHARS: usize = 2000;

/// How the files of other systems begin, and what those are called.
const OTHER_SYSTEMS: [(&[u8], &str); 3] =
    [(b"TADS2 bin", "TADS 2"), (b"T3-image", "TADS 3"), (b"<B\x3f\xc9\x6a\x87\xc2\xcf", "ADRIFT")];
/// The ids that those systems' chunks have in a Blorb file.
const OTHER_CHUNKS: [(&[u8; 4], &str); 5] =
    [(b"TAD2", "TADS 2"), (b"TAD3", "TADS 3"), (b"ADRI", "ADRIFT"), (b"HUGO", "Hugo"), (b"ALAN", "Alan")];

/// The machine that a story is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum System {
    #[default]
    Zcode,
    Glulx,
}

/// A picture in a Blorb file, with its size in pixels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PictureFile {
    pub number: u32,
    pub place: Range<usize>,
    /// Otherwise it is a JPEG.
    pub is_png: bool,
    pub width: u32,
    pub height: u32,
}

/// Some data in a Blorb file, for the story to read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DataChunk {
    pub number: u32,
    pub place: Range<usize>,
    pub is_text: bool,
}

/// What is in a story file, and where. It is stored as JSON, so a field may be added but never changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    /// The title, the author and the blurb are each empty if the file does not give them.
    pub title: String,
    pub author: String,
    /// What the story is about, with a blank line between paragraphs.
    pub blurb: String,
    /// Where the story's code is in the file.
    pub code: Range<usize>,
    /// The version of the Z-machine that the story is for, or 0 for Glulx.
    pub version: u8,
    /// Where the cover is in the file, and whether it is a PNG rather than a JPEG.
    pub cover: Option<(Range<usize>, bool)>,
    /// The length of the whole file.
    pub length: usize,
    #[serde(default)]
    pub system: System,
    /// Only Glulx has pictures and data.
    #[serde(default)]
    pub pictures: Vec<PictureFile>,
    #[serde(default)]
    pub data: Vec<DataChunk>,
}

/// Whether a file is a compiled story of any system, or a save, rather than text.
pub fn is_compiled_story(file: &[u8]) -> bool {
    let is_z_code = matches!(file.first(), Some(1..=8));
    let is_blorb = iff::is_form(file, blorb::FORM_TYPE);
    let is_save = iff::is_form(file, quetzal::FORM_TYPE);
    is_z_code || file.starts_with(GLULX_SIGNATURE) || is_blorb || is_save || other_system_of(file).is_some()
}

impl Contents {
    /// Looks a file over. An error says what the file is instead.
    pub fn of(file: &[u8]) -> Result<Self, String> {
        if let Some(system) = other_system_of(file) {
            return Err(unsupported_system(system));
        }
        if iff::is_form(file, quetzal::FORM_TYPE) {
            return Err("This is a saved game, not a story. Begin its story, and upload the save there.".into());
        }
        let mut contents = if iff::is_form(file, blorb::FORM_TYPE) {
            Self::of_blorb(file)?
        } else {
            let system = if file.starts_with(GLULX_SIGNATURE) { System::Glulx } else { System::Zcode };
            Self { code: 0..file.len(), length: file.len(), system, ..Self::default() }
        };
        if contents.system == System::Zcode {
            contents.code.end = contents.code.end.min(contents.code.start + MAX_ZCODE_BYTES);
            contents.version = file[contents.code.clone()].first().copied().unwrap_or(0);
        }
        if contents.loaded_bytes() > MAX_LOADED_BYTES {
            let megabytes = MAX_LOADED_BYTES >> 20;
            return Err(format!("Without its pictures and sounds, a story can be {megabytes} MB at most."));
        }
        Ok(contents)
    }

    /// How much of the file is needed to run the story.
    pub fn loaded_bytes(&self) -> usize {
        self.code.len() + self.data.iter().map(|chunk| chunk.place.len()).sum::<usize>()
    }

    /// Loads the story from the file that these are the contents of.
    pub fn load<E: Engine>(&self, file: &[u8]) -> Result<E, String> {
        let data = self.data.iter().map(|chunk| (chunk.clone(), file[chunk.place.clone()].to_vec())).collect();
        E::load(file[self.code.clone()].to_vec(), Resources { pictures: self.pictures.clone(), data })
    }

    fn of_blorb(file: &[u8]) -> Result<Self, String> {
        let blorb = Blorb::read(file).ok_or("This Blorb file is cut off or damaged. Download it again.")?;
        let story = blorb.executable().ok_or("This Blorb file has only pictures or sounds, and no story.")?;
        let system = match &story.id {
            b"ZCOD" => System::Zcode,
            b"GLUL" => System::Glulx,
            other => {
                let known = OTHER_CHUNKS.iter().find(|(id, _)| *id == other);
                return Err(unsupported_system(known.map_or("an unknown", |(_, system)| system)));
            }
        };
        let has_resources = system == System::Glulx;
        let title = blorb.metadata("title").unwrap_or_default();
        let author = blorb.metadata("author").or_else(|| blorb.author_chunk()).unwrap_or_default();
        let description = blorb.metadata("description").unwrap_or_default();
        Ok(Self {
            title: tidy_name(&title),
            author: tidy_name(&author),
            blurb: tidy_blurb(&description),
            code: story.data,
            version: 0,
            cover: blorb.cover(),
            length: file.len(),
            system,
            pictures: if has_resources { blorb.pictures() } else { Vec::new() },
            data: if has_resources { blorb.data_chunks() } else { Vec::new() },
        })
    }
}

fn tidy_name(text: &str) -> String {
    one_line(text).chars().take(MAX_NAME_CHARS).collect()
}

fn tidy_blurb(text: &str) -> String {
    let paragraphs: Vec<String> = text.split("\n\n").map(one_line).filter(|line| !line.is_empty()).collect();
    paragraphs.join("\n\n").chars().take(MAX_BLURB_CHARS).collect()
}

fn one_line(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ")
}

fn other_system_of(file: &[u8]) -> Option<&'static str> {
    let (_, system) = OTHER_SYSTEMS.iter().find(|(signature, _)| file.starts_with(signature))?;
    Some(system)
}

fn unsupported_system(name: &str) -> String {
    format!(
        "This is a story in {name} format, which Parlour does not play. \
         It plays Z-code and Glulx: .z3, .z4, .z5, .z7, .z8, .zblorb, .ulx and .gblorb."
    )
}
