//! The marks that Markdown puts around text, which are no part of any phrase.

use crate::style;

/// The text without fences, front matter, bold marks and the addresses of links.
pub fn remove(text: String, notes: &mut Vec<String>) -> String {
    let front_matter = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).map(|(matter, _)| matter);
    let skipped = front_matter.filter(|matter| matter.contains("title:")).map_or(0, |it| it.lines().count() + 2);
    if skipped > 0 {
        notes.push(format!("Lines 1 to {skipped} were taken as Markdown's front matter."));
    } else if !["```", "**", "__", "](", "]{"].iter().any(|mark| text.contains(mark)) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for (index, line) in text.lines().enumerate() {
        if index >= skipped && !line.trim_start().starts_with("```") {
            plain.push_str(&without_links(&without_bold(&without_bold(line, "**"), "__")));
        }
        plain.push('\n');
    }
    plain
}

/// A line that is bold from end to end keeps its stars, since it may be a heading.
fn without_bold(line: &str, mark: &str) -> String {
    let parts: Vec<&str> = line.splitn(100, mark).collect();
    let is_bold = |part: &&str| style::has_letter(part) && !part.starts_with([' ', '*', '_']);
    let is_paired = parts.len() % 2 == 1 && parts.iter().skip(1).step_by(2).all(is_bold);
    let is_all_bold = matches!(parts[..], [before, _, after] if before.trim().is_empty() && after.trim().is_empty());
    // Stars inside a word, as in `b**k`, hide its letters.
    let is_kept = parts[0].ends_with(char::is_alphanumeric) || (is_all_bold && mark == "**");
    if is_paired && !is_kept { parts.concat() } else { line.into() }
}

fn without_links(line: &str) -> String {
    let mut parts = line.split('[');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let link = [("](", ')'), ("]{", '}')].into_iter().find_map(|(open, close)| {
            let (words, rest) = part.split_once(open)?;
            let (address, after) = rest.split_once(close)?;
            address.contains(['#', '/', '.']).then_some([words, after])
        });
        let is_image = plain.ends_with('!');
        plain.extend(link.filter(|_| !is_image).unwrap_or(["[", part]));
    }
    plain
}
