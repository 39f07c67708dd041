//! Finds the line of a place in a text.

/// Where the lines of a text begin.
pub struct LineIndex<'a> {
    text: &'a [u8],
    /// The line on which each block begins. A note of every line would outweigh a text of empty ones.
    first_lines: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    const BLOCK: usize = 128;

    pub fn of(text: &'a str) -> Self {
        let mut line = 1;
        let mut first_lines = vec![line];
        for block in text.as_bytes().chunks(Self::BLOCK) {
            line += Self::breaks(block);
            first_lines.push(line);
        }
        Self { text: text.as_bytes(), first_lines }
    }

    fn breaks(text: &[u8]) -> usize {
        text.iter().filter(|&&byte| byte == b'\n').count()
    }

    pub fn line(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let block = offset / Self::BLOCK;
        self.first_lines[block] + Self::breaks(&self.text[block * Self::BLOCK..offset])
    }
}
