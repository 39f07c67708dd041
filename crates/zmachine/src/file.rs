//! Telling what a story file is, and finding the story in it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::blorb::{self, Blorb};
use crate::story::Story;
use crate::{iff, quetzal};

pub const MAX_FILE_BYTES: usize = 16 << 20;
const MAX_NAME_CHARS: usize = 100;
const MAX_BLURB_CHARS: usize = 2000;

/// How the files of other systems begin, and what those are called.
const OTHER_SYSTEMS: [(&[u8], &str); 4] =
    [(b"Glul", "Glulx"), (b"TADS2 bin", "TADS 2"), (b"T3-image", "TADS 3"), (b"<B\x3f\xc9\x6a\x87\xc2\xcf", "ADRIFT")];
/// The ids that those systems' chunks have in a Blorb file.
const OTHER_CHUNKS: [(&[u8; 4], &str); 6] = [
    (b"GLUL", "Glulx"),
    (b"TAD2", "TADS 2"),
    (b"TAD3", "TADS 3"),
    (b"ADRI", "ADRIFT"),
    (b"HUGO", "Hugo"),
    (b"ALAN", "Alan"),
];

/// What is in a story file, and where. It is stored as JSON, so a field may be added but never changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    /// The title, the author and the blurb are each empty if the file does not give them.
    pub title: String,
    pub author: String,
    /// What the story is about, with a blank line between paragraphs.
    pub blurb: String,
    /// Where the Z-code is in the file.
    pub code: Range<usize>,
    /// The version of the Z-machine that the story is for.
    pub version: u8,
    /// Where the cover is in the file, and whether it is a PNG rather than a JPEG.
    pub cover: Option<(Range<usize>, bool)>,
    /// The length of the whole file.
    pub length: usize,
}

/// Whether a file is a compiled story of any system, or a save, rather than text.
pub fn is_compiled_story(file: &[u8]) -> bool {
    let is_z_code = matches!(file.first(), Some(1..=8));
    let is_blorb = iff::is_form(file, blorb::FORM_TYPE);
    let is_save = iff::is_form(file, quetzal::FORM_TYPE);
    is_z_code || is_blorb || is_save || other_system_of(file).is_some()
}

impl Contents {
    /// Looks a file over, and loads its story too. An error says what the file is instead.
    pub fn of(file: &[u8]) -> Result<(Self, Story), String> {
        if let Some(system) = other_system_of(file) {
            return Err(unsupported_system(system));
        }
        if iff::is_form(file, quetzal::FORM_TYPE) {
            return Err("This is a saved game, not a story. Begin its story, and upload the save there.".into());
        }
        let mut contents = if iff::is_form(file, blorb::FORM_TYPE) {
            Self::of_blorb(file)?
        } else {
            Self { code: 0..file.len(), length: file.len(), ..Self::default() }
        };
        let story = Story::load(&file[contents.code.clone()])?;
        contents.code.end = contents.code.start + story.file_length();
        contents.version = story.version;
        Ok((contents, story))
    }

    fn of_blorb(file: &[u8]) -> Result<Self, String> {
        let blorb = Blorb::read(file).ok_or("This Blorb file is cut off or damaged. Download it again.")?;
        let story = blorb.executable().ok_or("This Blorb file has only pictures or sounds, and no story.")?;
        if &story.id != b"ZCOD" {
            let known = OTHER_CHUNKS.iter().find(|(id, _)| **id == story.id);
            let system = known.map_or("non-Z-code", |(_, system)| system);
            return Err(unsupported_system(system));
        }
        let title = blorb.metadata("title").unwrap_or_default();
        let author = blorb.metadata("author").or_else(|| blorb.author_chunk()).unwrap_or_default();
        let description = blorb.metadata("description").unwrap_or_default();
        Ok(Self {
            title: tidy_name(&title),
            author: tidy_name(&author),
            blurb: tidy_blurb(&description),
            code: story.data,
            cover: blorb.cover().map(|cover| (cover.data, &cover.id == blorb::PNG)),
            length: file.len(),
            ..Self::default()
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
         It plays Z-code: .z3, .z4, .z5, .z7, .z8 and .zblorb."
    )
}
