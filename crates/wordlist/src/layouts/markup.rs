//! The marks that Markdown puts around text, which are no part of any phrase.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::marks::may_be_heading;
use super::{html, markdown};
use crate::markers::without_marker;

/// Stands after the bold text that a line begins with, until the text is cut. Unicode keeps it for such uses.
pub const END_OF_BOLD: char = '\u{fdd0}';
/// Marks that are seldom found outside Markdown.
const SIGNS: [&str; 5] = ["```", "## ", "]{#", "**", "]("];
/// A longer line is left as it is, which bounds the parser's work.
const LONGEST_LINE: usize = 4000;

/// The text without fences, front matter, emphasis and the addresses of links.
pub fn remove(text: String, notes: &mut Vec<String>) -> String {
    let front_matter = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).map(|(matter, _)| matter);
    let skipped = front_matter.filter(|matter| matter.contains("title:")).map_or(0, |it| it.lines().count() + 2);
    if skipped > 0 {
        notes.push(format!("Lines 1 to {skipped} were taken as Markdown's front matter."));
    } else if !is_markdown(&text) {
        return text;
    }
    let is_kept = |index: usize, line: &str| index >= skipped && !line.trim_start().starts_with("```");
    text.lines()
        .enumerate()
        .map(|(index, line)| if is_kept(index, line) { as_seen(line) + "\n" } else { "\n".into() })
        .collect()
}

fn is_markdown(text: &str) -> bool {
    // Two underscores that open a word are bold. Any others are a gap to fill.
    let opens_bold = |word: &str| word.strip_prefix("__").is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let has_sign = SIGNS.iter().any(|sign| text.contains(sign));
    let has_bold = text.contains("__") && text.split_whitespace().any(opens_bold);
    let is_anki_html = text.contains("#html:true");
    !is_anki_html && (has_sign || has_bold || markdown::has_table(text))
}

/// A line as it is displayed, unless it is a heading in bold, which is known by its stars.
fn as_seen(line: &str) -> String {
    let bold = line.trim().strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let is_heading = bold.is_some_and(|inside| !inside.contains("**") && may_be_heading(inside));
    // Marks inside a word or a sum, as in b**k, l`eau and 2*3*4, are no markup.
    let has_inner_mark = line.split_once(['*', '`']).is_some_and(|(before, _)| before.ends_with(char::is_alphanumeric));
    if is_heading || has_inner_mark || line.len() > LONGEST_LINE || !line.contains(['*', '_', '`', '[', '<']) {
        return line.to_owned();
    }
    // Pandoc's anchors are read as links.
    let line = if line.contains("]{#") { &line.replace("]{#", "](#").replace('}', ")") } else { line };
    // A word at each end makes the line a paragraph, which keeps its indent, its bullet and its empty cells.
    let paragraph = format!("x {} x", line.replace("\\|", "\\\\|"));
    let mut seen = String::new();
    let mut begins_in_bold = false;
    for event in Parser::new(&paragraph) {
        match event {
            // A tag that is never closed may be what the list is about.
            Event::InlineHtml(tag) if line.contains("</") => seen.push_str(&html::to_text(&tag)),
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => seen.push_str(&text),
            Event::Start(Tag::Strong) => begins_in_bold = without_marker(seen[1..].trim_start()).is_empty(),
            Event::End(TagEnd::Strong) if begins_in_bold => seen.push(END_OF_BOLD),
            _ => {}
        }
    }
    seen.strip_prefix("x ").and_then(|rest| rest.strip_suffix(" x")).unwrap_or(line).to_owned()
}
