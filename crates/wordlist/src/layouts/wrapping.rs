//! The marks that Markdown puts around text, which are no part of any phrase.

use crate::style;

/// The text without fences, front matter, bold marks and the addresses of links.
pub fn remove(text: String, notes: &mut Vec<String>) -> String {
    let body = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).map(|(matter, _)| matter);
    let front_matter = body.filter(|matter| {
        matter.lines().next().is_some_and(|it| it.starts_with(char::is_lowercase) && it.contains(':'))
            && matter.len() < 1000
            && ["title:", "layout:", "theme:", "date:", "tags:"].iter().any(|key| matter.contains(key))
    });
    let skipped = front_matter.map_or(0, |matter| matter.lines().count() + 2);
    notes.extend(front_matter.map(|_| format!("Lines 1 to {skipped} were taken as Markdown's front matter.")));
    if skipped == 0 && !["```", "**", "](", "]{", "<hr"].iter().any(|mark| text.contains(mark)) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for (index, line) in text.lines().enumerate() {
        let is_wrapping = index < skipped
            || line.trim_start().starts_with("```")
            || matches!(line.trim(), "<hr>" | "<hr/>" | "<hr />");
        if !is_wrapping {
            plain.push_str(&without_links(&without_bold(line)));
        }
        plain.push('\n');
    }
    plain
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
        let link = [("](", ')'), ("]{", '}')].iter().find_map(|&(open, close)| {
            let (words, rest) = part.split_once(open)?;
            rest.split_once(close)
                .filter(|(address, _)| address.contains(['#', '/', '.']) && !plain.ends_with('!'))
                .map(|(_, after)| [words, after])
        });
        plain.extend(link.unwrap_or(["[", part]));
    }
    plain
}
