//! A list as pages of rows, which its owner edits one page at a time.

use futures_util::{StreamExt, TryStreamExt};
use parlour_core::budget::Budget;
use parlour_hangman::Phrase;
use parlour_wordlist::{self as import, Layout, Options, Separator, Skipped};

use super::Lists;
use crate::base::failure::{Failure, Result};
use crate::base::paging;
use crate::hangman::store::lists::{ListRow, PHRASES_PER_PAGE};

/// Each row is three fields, and a page of them has to fit in one form.
pub const ROWS_PER_PAGE: usize = 80;

/// How to read a box that asks for a word on each line, with any hint after a dash, and shows no preview. A guess could
/// take the first word for a header, or a lone hint for part of its word.
pub fn options_for_typed_words(text: &str) -> Options {
    let is_from_a_table = text.contains('\t');
    if is_from_a_table {
        return Options::default();
    }
    let dash = [" - ", " – ", " — "].into_iter().find(|dash| text.contains(dash));
    let separator = dash.and_then(|dash| Separator::try_from(dash.to_owned()).ok());
    Options { header: Some(false), layout: dash.map(|_| Layout::Pairs), separator, ..Options::default() }
}

/// What the owner has made of one page.
pub struct RowEdit {
    /// The position of the page's first row in the list, from 0.
    pub start: usize,
    /// The rows that take the page's place. One with no word and no hint is deleted.
    pub rows: Vec<Phrase>,
    /// More words for the end of the list, as they were typed or pasted.
    pub added: String,
}

impl RowEdit {
    /// The whole list as it will be, and the line on which the owner saw each phrase.
    pub(super) fn apply_to(self, mut phrases: Vec<Phrase>, budget: &Budget) -> Result<(Vec<Phrase>, Vec<usize>)> {
        let start = self.start.min(phrases.len());
        let end = (start + ROWS_PER_PAGE).min(phrases.len());
        phrases.splice(start..end, self.rows);
        if !self.added.trim().is_empty() {
            let added = import::read(self.added.as_bytes(), &options_for_typed_words(&self.added), budget);
            let added = added.map_err(|error| Failure::from(error).about("text"))?;
            if let Some(Skipped { text, reason, .. }) = added.skipped.first() {
                return Err(Failure::invalid(format!("“{text}” cannot be added: {reason}.")).about("text"));
            }
            phrases.extend(added.phrases);
        }
        let is_filled = |phrase: &Phrase| !phrase.text.trim().is_empty() || phrase.hint.is_some();
        let lines = (1..).zip(&phrases).filter(|(_, phrase)| is_filled(phrase)).map(|(line, _)| line).collect();
        phrases.retain(is_filled);
        Ok((phrases, lines))
    }
}

impl Lists {
    /// The page of rows that begins at a position.
    pub async fn rows_from(&self, list: &ListRow, start: usize) -> Result<Vec<Phrase>> {
        let stored_page = async |page| Ok(self.store.phrases(&list.edition, page).await?);
        let phrases = paging::items(start / PHRASES_PER_PAGE, stored_page);
        phrases.skip(start % PHRASES_PER_PAGE).take(ROWS_PER_PAGE).try_collect().await
    }

    /// The position of the first phrase that begins with some text, whatever its capitals.
    pub async fn position_of(&self, list: &ListRow, beginning: &str) -> Result<Option<usize>> {
        let beginning = beginning.trim().to_lowercase();
        let mut phrases = std::pin::pin!(self.phrases(list).enumerate());
        while let Some((position, phrase)) = phrases.next().await {
            if phrase?.text.to_lowercase().starts_with(&beginning) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
