//! Telling what a story file is, and finding the story in it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::blorb::Blorb;
use crate::iff;
use crate::story::Story;

/// The largest story file.
pub const MAX_FILE_BYTES: usize = 16 << 20;
const MAX_NAME_CHARS: usize = 100;
const MAX_BLURB_CHARS: usize = 2000;

/// How the files of other systems begin, and what those are called.
const OTHER_SYSTEMS: [(&[u8], &str); 4] =
    [(b"Glul", "Glulx"), (b"TADS2 bin", "TADS 2"), (b"T3-image", "TADS 3"), (b"<B\x3f\xc9\x6a\x87\xc2\xcf", "ADRIFT")];
/// The same, by the name of their chunk in a Blorb file.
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
    /// Empty if the file does not say, as are the next two.
    pub title: String,
    /// Who wrote it.
    pub author: String,
    /// What it is about, with a blank line between paragraphs.
    pub blurb: String,
    /// The Z-code.
    pub code: Range<usize>,
    /// Its version.
    pub version: u8,
    /// The cover, and whether that is a PNG rather than a JPEG.
    pub cover: Option<(Range<usize>, bool)>,
    /// The length of the whole file.
    pub length: usize,
}

/// Whether a file is a compiled story of any system, or a save, rather than text.
pub fn is_compiled_story(file: &[u8]) -> bool {
    let is_z_code = matches!(file.first(), Some(1..=8));
    let is_form = [b"IFRS", b"IFZS"].iter().any(|kind| iff::is_form(file, kind));
    is_z_code || is_form || OTHER_SYSTEMS.iter().any(|(start, _)| file.starts_with(start))
}

impl Contents {
    /// Looks a file over, and gives its story too. A refusal says what the file is instead.
    pub fn of(file: &[u8]) -> Result<(Self, Story), String> {
        if let Some((_, system)) = OTHER_SYSTEMS.iter().find(|(start, _)| file.starts_with(start)) {
            return Err(other_system(system));
        }
        if iff::is_form(file, b"IFZS") {
            return Err("This is a saved game, not a story. Begin its story, and upload the save there.".into());
        }
        let bare = Self { code: 0..file.len(), length: file.len(), ..Self::default() };
        let contents = if iff::is_form(file, b"IFRS") { Self::of_blorb(file)? } else { bare };
        let story = Story::load(&file[contents.code.clone()])?;
        let code = contents.code.start..contents.code.start + story.file_length();
        Ok((Self { code, version: story.version, ..contents }, story))
    }

    fn of_blorb(file: &[u8]) -> Result<Self, String> {
        let blorb = Blorb::read(file).ok_or("This Blorb file is cut off or damaged. Download it again.")?;
        let story = blorb.executable().ok_or("This Blorb file has only pictures or sounds, and no story.")?;
        if &story.name != b"ZCOD" {
            let system = OTHER_CHUNKS.iter().find(|(name, _)| **name == story.name);
            return Err(other_system(system.map_or("non-Z-code", |(_, system)| system)));
        }
        let name = |text: Option<String>| one_line(&text.unwrap_or_default()).chars().take(MAX_NAME_CHARS).collect();
        let blurb = blorb.field("description").unwrap_or_default();
        let paragraphs: Vec<String> = blurb.split("\n\n").map(one_line).filter(|it| !it.is_empty()).collect();
        Ok(Self {
            title: name(blorb.field("title")),
            author: name(blorb.field("author").or_else(|| blorb.author_chunk())),
            blurb: paragraphs.join("\n\n").chars().take(MAX_BLURB_CHARS).collect(),
            code: story.data,
            cover: blorb.cover(),
            length: file.len(),
            ..Self::default()
        })
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn other_system(name: &str) -> String {
    format!(
        "This is a story in {name} format, which Parlour does not play. It plays Z-code: .z3, .z4, .z5, .z7, .z8 and .zblorb."
    )
}
