//! The marks that Markdown puts around text, which are no part of any phrase.

use crate::style;

/// The text without fences, front matter, bold marks and the addresses of links.
pub fn remove(text: String, notes: &mut Vec<String>) -> String {
    let skipped = front_matter_lines(&text);
    if skipped > 0 {
        notes.push(format!("Lines 1 to {skipped} were taken as Markdown's front matter."));
    }
    if skipped == 0 && !["```", "**", "](", "]{", "<hr"].iter().any(|mark| text.contains(mark)) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for (index, line) in text.lines().enumerate() {
        let is_markup = index < skipped
            || line.trim_start().starts_with("```")
            || matches!(line.trim(), "<hr>" | "<hr/>" | "<hr />");
        if !is_markup {
            plain.push_str(&without_links(&without_bold(line)));
        }
        plain.push('\n');
    }
    plain
}

/// How many lines of front matter the text begins with, counting the ruled lines around it.
fn front_matter_lines(text: &str) -> usize {
    let Some(rest) = text.strip_prefix("---\n") else { return 0 };
    let Some((matter, _)) = rest.split_once("\n---\n") else { return 0 };
    let first = matter.lines().next().unwrap_or_default();
    let begins_with_key = first.starts_with(char::is_lowercase) && first.contains(':');
    let has_known_key = ["title:", "layout:", "theme:", "date:", "tags:"].iter().any(|key| matter.contains(key));
    if begins_with_key && has_known_key && matter.len() < 1000 { matter.lines().count() + 2 } else { 0 }
}

/// A line that is bold from end to end keeps its marks, since it may be a heading.
fn without_bold(line: &str) -> String {
    let parts: Vec<&str> = line.splitn(100, "**").collect();
    let is_paired = parts.len() % 2 == 1
        && parts.iter().skip(1).step_by(2).all(|bold| style::has_letter(bold) && !bold.starts_with([' ', '*']));
    let is_all_bold = matches!(parts[..], [before, _, after] if before.trim().is_empty() && after.trim().is_empty());
    // Stars inside a word, as in `b**k`, hide its letters.
    let is_in_word = parts.len() > 1 && parts[0].ends_with(char::is_alphanumeric);
    if is_paired && !is_all_bold && !is_in_word { parts.concat() } else { line.into() }
}

fn without_links(line: &str) -> String {
    let mut parts = line.split('[');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_image = plain.ends_with('!');
        match link(part) {
            Some((words, after)) if !is_image => plain.extend([words, after]),
            _ => plain.extend(["[", part]),
        }
    }
    plain
}

/// The words of a link and the text after it, given what follows an opening bracket.
fn link(text: &str) -> Option<(&str, &str)> {
    [("](", ')'), ("]{", '}')].into_iter().find_map(|(open, close)| {
        let (words, rest) = text.split_once(open)?;
        let (address, after) = rest.split_once(close)?;
        address.contains(['#', '/', '.']).then_some((words, after))
    })
}
