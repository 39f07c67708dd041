//! The memory that reading some XML can take, worked out from its bytes before any parser is given them.
//!
//! A parser holds the tag or the text that it is at, and the names of the elements that are open. Its caller may
//! gather all the text. Wherever the markup is anything but plain tags, all the rest is taken for one text.

/// What has been seen of one part so far.
#[derive(Default)]
pub struct XmlCost {
    place: Place,
    previous: u8,
    /// How many elements have been opened.
    elements: usize,
    all_bytes: usize,
    text_bytes: usize,
    depth: usize,
    deepest: usize,
    /// The length of the present tag so far.
    tag_bytes: usize,
    longest_tag: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Text,
    /// Just after a `<`.
    TagStart,
    Tag(TagKind),
    /// Inside an attribute's value, which ends at this mark.
    Quoted(TagKind, u8),
    /// At or after a comment, a CDATA section, or anything that is no XML.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
enum TagKind {
    Opening,
    Closing,
    /// The `<?xml ?>` at the start.
    Declaration,
}

impl XmlCost {
    /// Takes the part's next bytes.
    pub fn add(&mut self, bytes: &[u8]) {
        self.all_bytes += bytes.len();
        for &byte in bytes {
            self.place = self.after(byte);
            self.previous = byte;
        }
    }

    /// The memory of a reader that keeps the whole part: its text or its attributes, and a value for each element.
    pub fn kept_bytes(&self) -> usize {
        const BYTES_PER_ELEMENT: usize = 32;
        self.text_bytes.max(self.all_bytes / 2) + BYTES_PER_ELEMENT * self.elements
    }

    /// The most that its reader may hold at one time.
    pub fn peak_bytes(&self) -> usize {
        /// The parser's buffer, the text as it is gathered, and a copy of that.
        const COPIES: usize = 3;
        const BYTES_PER_LEVEL: usize = 16;
        let longest_tag = self.longest_tag.max(self.tag_bytes);
        let open_elements = self.deepest.saturating_mul(longest_tag + BYTES_PER_LEVEL);
        open_elements.saturating_add(COPIES * (self.text_bytes + longest_tag))
    }

    fn after(&mut self, byte: u8) -> Place {
        match self.place {
            Place::Text if byte == b'<' => Place::TagStart,
            Place::Text => {
                self.text_bytes += 1;
                Place::Text
            }
            Place::Unknown => {
                self.text_bytes += 1;
                self.elements += usize::from(self.previous == b'<' && byte != b'/');
                Place::Unknown
            }
            _ if byte == b'<' => Place::Unknown,
            Place::TagStart => match byte {
                b'/' => Place::Tag(TagKind::Closing),
                b'?' if self.elements == 0 => Place::Tag(TagKind::Declaration),
                b'?' | b'!' | b'>' | b'"' | b'\'' => Place::Unknown,
                _ => Place::Tag(TagKind::Opening),
            },
            Place::Tag(kind) if byte == b'>' => self.end_tag(kind),
            Place::Tag(kind) | Place::Quoted(kind, _) => {
                self.tag_bytes += 1;
                match self.place {
                    Place::Tag(_) if matches!(byte, b'"' | b'\'') => Place::Quoted(kind, byte),
                    Place::Quoted(_, mark) if byte == mark => Place::Tag(kind),
                    place => place,
                }
            }
        }
    }

    fn end_tag(&mut self, kind: TagKind) -> Place {
        self.longest_tag = self.longest_tag.max(std::mem::take(&mut self.tag_bytes));
        match kind {
            TagKind::Declaration if self.previous != b'?' => return Place::Unknown,
            TagKind::Declaration => {}
            TagKind::Closing => self.depth = self.depth.saturating_sub(1),
            TagKind::Opening => {
                self.elements += 1;
                self.depth += usize::from(self.previous != b'/');
                self.deepest = self.deepest.max(self.depth);
            }
        }
        Place::Text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The peak for a thousand repeats of something, after a start.
    fn peak(start: &str, repeated: &str) -> usize {
        let mut cost = XmlCost::default();
        cost.add(start.as_bytes());
        cost.add(repeated.repeat(1000).as_bytes());
        cost.peak_bytes()
    }

    #[test]
    fn plain_tags_cost_little_however_many_there_are() {
        assert!(peak("<?xml version=\"1.0\"?><sheet>", "<c r='a>b'><v/></c>") < 200);
    }

    #[test]
    fn whatever_a_parser_would_gather_is_counted_whole() {
        for start in ["<a><!--", "<a><![CDATA[", "<a b='", "<a b=\">", "<?a >", "<a><?a ?", "<?xml '?><!--'?>"] {
            assert!(peak(start, "<b/>") >= 3 * 3990, "{start}");
        }
        assert!(peak("<is>", "<r><t>four</t></r>") >= 3 * 4000);
        assert!(peak("", "<a>") >= 16_000);
    }
}
