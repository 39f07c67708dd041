//! The pages of `docs` as the site serves them. `src/server/pages/manual.rs` includes the result.

use std::{fs, io};

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, html};

/// The page that is served as the manual's front page.
const INDEX: &str = "README";
/// These are for people who have the source, and link into it.
const FOR_DEVELOPERS: [&str; 2] = ["developing", "performance"];

/// A Rust expression for the slice of all the pages.
pub fn pages_as_rust() -> io::Result<String> {
    let mut pages = Vec::new();
    for entry in fs::read_dir("docs")? {
        let path = entry?.path();
        let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md")) else { continue };
        if FOR_DEVELOPERS.contains(&name) {
            continue;
        }
        let markdown = fs::read_to_string(&path)?;
        let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
        let html = to_html(&markdown, name == INDEX);
        let name = if name == INDEX { "" } else { name };
        pages.push(format!("Page {{ name: {name:?}, title: {title:?}, html: {html:?} }}"));
    }
    // A folder's order varies, and a build should not.
    pages.sort();
    Ok(format!("&[{}]", pages.join(",\n")))
}

fn to_html(markdown: &str, is_index: bool) -> String {
    let mut events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    for index in 0..events.len() {
        let (event, following) = events[index..].split_first_mut().expect("the index is in range");
        match event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(following).into()),
            Event::Start(Tag::Link { dest_url, .. }) => *dest_url = link_on_site(dest_url, is_index),
            _ => {}
        }
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    // What is too wide for a phone scrolls sideways, and a keyboard must be able to reach it to do so.
    page.replace("<table>", r#"<div class="scroll" tabindex="0"><table>"#)
        .replace("</table>", "</table></div>")
        .replace("<pre>", r#"<pre tabindex="0">"#)
}

/// The id of the heading whose text these events begin with. It is the one that GitHub gives, so links work in both.
fn anchor(events: &[Event]) -> String {
    let mut heading = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => heading.push_str(text),
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    heading.retain(|sign| sign.is_alphanumeric() || " -_".contains(sign));
    heading.to_lowercase().replace(' ', "-")
}

/// Makes `hangman.md#rules` a link to that page. It stays relative, since the site may stand under a path.
fn link_on_site(link: &str, is_from_index: bool) -> CowStr<'static> {
    let Some((page, fragment)) = link.split_once(".md").filter(|_| !link.contains("://")) else {
        return link.to_owned().into();
    };
    // The front page is `/manual`, and the others are one level down.
    let folder = if is_from_index { "manual" } else { "../manual" };
    match page {
        INDEX => format!("{folder}{fragment}").into(),
        _ => format!("{folder}/{page}{fragment}").into(),
    }
}
