//! How a document's text looks, from its styles and from its own properties, in Word's terms and OpenDocument's.

use std::collections::HashMap;

use super::xml::Tag;

const MAX_STYLES: usize = 10_000;
/// The elements that have a look of their own.
const SCOPES: [&str; 7] = ["style", "p", "h", "r", "span", "section", "table"];

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub is_heading: bool,
    pub is_item: bool,
    pub is_hidden: bool,
    pub is_bold: bool,
}

#[derive(Default)]
pub struct Looks {
    styles: HashMap<String, Look>,
    /// The look of each scope that is open, from the outermost in.
    open: Vec<Look>,
    /// The id of the style that is being defined.
    style: String,
    /// Word gives the look of a paragraph's invisible last mark among the paragraph's properties.
    is_in_paragraph_properties: bool,
}

impl Looks {
    pub fn present(&self) -> Look {
        self.open.last().copied().unwrap_or_default()
    }

    pub fn open(&mut self, name: &str, tag: &Tag) {
        if SCOPES.contains(&name) {
            // A paragraph in a text box takes nothing from the one that it is anchored to.
            let is_inline = name == "r" || name == "span";
            let is_hidden = self.present().is_hidden || tag.get("display").as_deref() == Some("none");
            self.open.push(if is_inline { self.present() } else { Look { is_hidden, ..Look::default() } });
        }
        let Some(look) = self.open.last_mut() else { return };
        let style = match name {
            "pStyle" | "rStyle" | "basedOn" => tag.get("val"),
            "style" => tag.get("parent-style-name"),
            "p" | "h" | "span" | "table" => tag.get("style-name"),
            _ => None,
        };
        if let Some(inherited) = style.and_then(|id| self.styles.get(&id)) {
            look.is_heading |= inherited.is_heading;
            look.is_item |= inherited.is_item;
            look.is_hidden |= inherited.is_hidden;
            look.is_bold |= inherited.is_bold;
        }
        let value = || tag.get("val").unwrap_or_default().to_lowercase();
        let is_on = || !["0", "false", "off"].contains(&value().as_str());
        match name {
            "style" => self.style = tag.get("styleId").or_else(|| tag.get("name")).unwrap_or_default(),
            "pPr" => self.is_in_paragraph_properties = true,
            "h" => look.is_heading = true,
            // Level 9 is body text.
            "outlineLvl" => look.is_heading = value() != "9",
            // Word's own styles have English names in every language, and need not state their levels.
            "name" | "pStyle" => look.is_heading |= value() == "title" || value().starts_with("heading"),
            "numPr" => look.is_item = true,
            "vanish" if !self.is_in_paragraph_properties => look.is_hidden = is_on(),
            "b" if !self.is_in_paragraph_properties => look.is_bold = is_on(),
            "text-properties" | "table-properties" => {
                look.is_hidden |= matches!(tag.get("display").as_deref(), Some("none" | "false"));
                look.is_bold |= tag.get("font-weight").as_deref() == Some("bold");
            }
            _ => {}
        }
    }

    pub fn close(&mut self, name: &str) {
        if name == "pPr" {
            self.is_in_paragraph_properties = false;
        }
        let closed = if SCOPES.contains(&name) { self.open.pop() } else { None };
        if name == "style" && self.styles.len() < MAX_STYLES {
            self.styles.insert(std::mem::take(&mut self.style), closed.unwrap_or_default());
        }
    }
}
