//! Making, changing and deleting phrase lists.

use futures_util::TryStreamExt;
use parlour_core::budget::{Allowance, Budget};
use parlour_hangman::{Alphabet, Figure, Language, Phrase};
use parlour_wordlist::{self as import, Import, MAX_PHRASES, Options, Reading, Skipped};
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::{Lists, RowEdit};
use crate::base::failure::{CHANGED_MEANWHILE, Failure, Kind, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::work::{Held, Lane, SHORT_JOB};
use crate::base::{rates, text};
use crate::hangman::schemas;
use crate::hangman::store::lists::{EditionRow, ListEdit, ListRow, NewEdition};
use crate::hangman::store::renaming::CHALLENGE_FROM;

/// The longest that a list's name may be.
pub const MAX_LIST_NAME_CHARS: usize = 100;
/// How many of a file's phrases a preview has.
const SAMPLE: usize = 50;
/// The size of a file bounds the time that it takes, so only memory is counted.
const IMPORT_ALLOWANCE: Allowance = Allowance { steps: u64::MAX, bytes: Lane::LONG_BYTES };

/// What a new list is, apart from its phrases.
#[derive(Default)]
pub struct NewList {
    /// Without one, it takes the title that its file gives.
    pub name: Option<String>,
    /// The figure that everyone must play it with.
    pub figure: Option<Figure>,
}

/// Changes to a list. What is left out stays as it is.
#[derive(Clone, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Week 2"}))]
pub struct ListChange {
    /// A new name.
    pub name: Option<String>,
    /// A new language.
    #[schema(value_type = Option<String>)]
    pub language: Option<Language>,
    /// The figure that everyone must play with, or null to let each player choose.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<Option<schemas::Figure>>)]
    pub figure: Option<Option<Figure>>,
    /// Phrases to replace the old ones. If any cannot be played, nothing changes.
    #[schema(value_type = Option<Vec<schemas::Phrase>>)]
    pub phrases: Option<Vec<Phrase>>,
    /// The line that each of those was typed on. Without these, they are numbered from 1.
    #[serde(skip)]
    pub lines: Vec<usize>,
    /// Refuses the phrases unless the list still has this edition.
    #[serde(skip)]
    pub based_on: Option<String>,
}

/// Tells a field that is null from one that is absent.
fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<Figure>>, D::Error> {
    Option::deserialize(field).map(Some)
}

/// What was found in a file.
pub struct Preview {
    /// How many distinct phrases it has.
    pub count: usize,
    pub language: Language,
    /// The first fifty phrases.
    pub sample: Vec<Phrase>,
    /// The first thousand entries that were left out.
    pub skipped: Vec<Skipped>,
    /// How many were left out in all.
    pub skipped_count: usize,
    /// How the file was understood.
    pub reading: Reading,
}

impl Preview {
    fn of(import: &Import) -> Self {
        Self {
            count: import.phrases.len(),
            language: import.alphabet.language(),
            sample: import.phrases.iter().take(SAMPLE).cloned().collect(),
            skipped: import.skipped.clone(),
            skipped_count: import.skipped_count,
            reading: import.reading.clone(),
        }
    }
}

/// A file's bytes, which a job takes with it.
pub trait File: AsRef<[u8]> + Send + 'static {}
impl<Bytes: AsRef<[u8]> + Send + 'static> File for Bytes {}

impl Lists {
    /// Reads a file, and saves nothing.
    pub async fn preview(&self, asker: Owner, file: impl File, options: Options) -> Result<Preview> {
        self.limiter.spend(&rates::FILES.to_player(asker))?;
        let read =
            move |budget: &Budget| import::read(file.as_ref(), &options, budget).map(|import| Preview::of(&import));
        Ok(self.work.run_growing(asker, IMPORT_ALLOWANCE, read).await?.release()?)
    }

    /// Reads a file, and saves it as a new list.
    pub async fn create(
        &self,
        player: &Player,
        new: NewList,
        file: impl File,
        options: Options,
    ) -> Result<(ListRow, Preview)> {
        player.require_uploader()?;
        let given_name = match new.name.as_deref() {
            Some(name) if !name.trim().is_empty() => Some(list_name(name)?),
            _ => None,
        };
        self.limiter.spend(&rates::FILES.to_player(player.owner()))?;
        let read = move |budget: &Budget| {
            let import = import::read(file.as_ref(), &options, budget)?;
            Ok((Preview::of(&import), encode(import)?))
        };
        let read = self.work.run_growing(player.owner(), IMPORT_ALLOWANCE, read).await?.transpose()?;
        let (preview, edition) = &*read;
        let title = preview.reading.title.as_deref().and_then(|title| shortened_list_name(title).ok());
        let name = given_name.or(title).unwrap_or_else(|| "My list".into());
        let list = self.new_row(player, name, &new, edition);
        self.put(player, &list, edition).await?;
        let (preview, _edition) = read.release();
        Ok((list, preview))
    }

    /// Saves a few phrases that have been played before as a new list. A name that is too long is cut short.
    pub async fn create_from(
        &self,
        player: &Player,
        new: NewList,
        phrases: Vec<Phrase>,
        language: Option<Language>,
    ) -> Result<ListRow> {
        player.require_uploader()?;
        let name = shortened_list_name(new.name.as_deref().unwrap_or_default())?;
        self.limiter.spend(&rates::FILES.to_player(player.owner()))?;
        let import = import::accept(phrases.into_iter().zip(1..), language)?;
        let edition = encode(import)?;
        let list = self.new_row(player, name, &new, &edition);
        self.put(player, &list, &edition).await?;
        Ok(list)
    }

    /// Saves one phrase for a friend to try.
    pub async fn create_challenge(
        &self,
        player: &Player,
        phrase: Phrase,
        language: Option<Language>,
    ) -> Result<ListRow> {
        player.require_uploader()?;
        let import = import::accept([(phrase, 1)].into_iter(), language)?;
        let edition = encode(import)?;
        self.limiter.spend(&rates::CHALLENGES.to_player(player.owner()))?;
        let name = if player.guest { "A challenge".into() } else { format!("{CHALLENGE_FROM}{}", player.name) };
        let list = ListRow { challenge: true, ..self.new_row(player, name, &NewList::default(), &edition) };
        self.put(player, &list, &edition).await?;
        Ok(list)
    }

    /// Changes a list as `parse` says, which reads a text that is `bytes` long. Games under way are not affected.
    pub async fn change(
        &self,
        player: &Player,
        list: &ListRow,
        bytes: usize,
        parse: impl Fn() -> Result<ListChange> + Send + 'static,
    ) -> Result<ListRow> {
        player.require_uploader()?;
        let old_language = Language::find(&list.edition.language);
        let read = move |budget: &Budget| {
            import::charge(budget, bytes, MAX_PHRASES.min(bytes / 2))?;
            check_change(parse()?, old_language)
        };
        let checked = self.work.run_growing(player.owner(), IMPORT_ALLOWANCE, read).await?.transpose()?;
        self.save_change(player, list, checked).await
    }

    /// Changes a list's settings, and some of its rows.
    pub async fn change_rows(
        &self,
        player: &Player,
        list: &ListRow,
        change: ListChange,
        edit: RowEdit,
    ) -> Result<ListRow> {
        player.require_uploader()?;
        let old_language = Language::find(&list.edition.language);
        let added_bytes = edit.added.len();
        let rewrite = move |phrases, budget: &Budget| {
            let (phrases, lines) = edit.apply_to(phrases, budget)?;
            check_change(ListChange { phrases: Some(phrases), lines, ..change }, old_language)
        };
        let checked = self.rewrite(player, list, added_bytes, rewrite).await?;
        self.save_change(player, list, checked).await
    }

    async fn save_change(&self, player: &Player, list: &ListRow, checked: Held<CheckedChange>) -> Result<ListRow> {
        let change = checked.change.clone();
        let mut edit = ListEdit {
            name: change.name.as_deref(),
            figure: change.figure.map(|figure| figure.map(Figure::id)),
            edition: None,
            based_on: change.based_on.as_deref(),
        };
        if checked.edition.is_none()
            && let Some(language) = change.language
            && Some(language) != Language::find(&list.edition.language)
        {
            // The memory that this job holds is given back before the next job asks for its own.
            drop(checked);
            let translate = move |phrases, _: &Budget| typed_edition(phrases, Vec::new(), Some(language));
            let edition = self.rewrite(player, list, 0, translate).await?;
            edit.edition = Some(&edition);
            edit.based_on = Some(&list.edition.edition_id);
            return self.apply(player, list, edit).await;
        }
        edit.edition = checked.edition.as_ref();
        self.apply(player, list, edit).await
    }

    /// Deletes one of the player's lists. Games under way go on.
    pub async fn delete(&self, player: &Player, id: &str) -> Result<()> {
        let list = self.own(player, id).await?;
        Ok(self.store.delete_list(&list.id).await?)
    }

    /// Gives all of a list's phrases to a job, which has room to add a text of `added_bytes` to them.
    async fn rewrite<T: Send + 'static>(
        &self,
        player: &Player,
        list: &ListRow,
        added_bytes: usize,
        job: impl FnOnce(Vec<Phrase>, &Budget) -> Result<T> + Send + 'static,
    ) -> Result<Held<T>> {
        /// The most that a phrase takes with its hint and category, as it is read and as it is stored.
        const BYTES_PER_PHRASE: usize = 7000;
        const BYTES_PER_ADDED_BYTE: usize = 200;
        let bytes = list.edition.count as usize * BYTES_PER_PHRASE + added_bytes * BYTES_PER_ADDED_BYTE;
        let (lane, allowance) =
            if bytes <= SHORT_JOB.bytes { (Lane::Short, SHORT_JOB) } else { (Lane::Long, IMPORT_ALLOWANCE) };
        let reservation = self.work.admit(player.owner(), lane, allowance.bytes).await?;
        let phrases = self.phrases(list).try_collect().await?;
        reservation.run(allowance, move |budget| job(phrases, budget)).await?.transpose()
    }

    async fn apply(&self, player: &Player, list: &ListRow, edit: ListEdit<'_>) -> Result<ListRow> {
        if let Some(edition) = edit.edition {
            if list.challenge && edition.row.count > 1 {
                return Err(Failure::invalid("A challenge has just one phrase."));
            }
            self.limiter.spend(&rates::FILES.to_player(player.owner()))?;
            self.charge_for_size(player, edition)?;
        }
        let guest_address = player.guest_address();
        if let Some(edited) = self.store.edit_list(list, edit, guest_address.as_deref(), self.quota()).await? {
            return Ok(edited);
        }
        // The list has either gone, which this reports, or has been given other phrases.
        self.own(player, &list.id).await?;
        Err(Failure::new(Kind::Conflict, CHANGED_MEANWHILE, "The list's phrases were changed meanwhile. Try again."))
    }

    async fn put(&self, player: &Player, list: &ListRow, edition: &NewEdition) -> Result<()> {
        self.charge_for_size(player, edition)?;
        Ok(self.store.put_list(list, edition, player.guest_address().as_deref(), self.quota()).await?)
    }

    fn charge_for_size(&self, player: &Player, edition: &NewEdition) -> Result<()> {
        let kilobytes = (edition.bytes() >> 10) as i64;
        let mut charge = rates::LIST_KILOBYTES.to(player.owner().share());
        charge.count = kilobytes;
        self.limiter.spend(&[charge])
    }

    fn new_row(&self, owner: &Player, name: String, new: &NewList, edition: &NewEdition) -> ListRow {
        ListRow {
            id: text::new_id(),
            owner_id: Some(owner.id),
            name,
            challenge: false,
            figure: new.figure.map(|figure| figure.id().to_owned()),
            created_at: self.store.clock.now(),
            result_count: 0,
            edition: edition.row.clone(),
        }
    }
}

/// A change whose name and phrases have been found usable. The phrases have been taken out of it, into `edition`.
struct CheckedChange {
    change: ListChange,
    edition: Option<NewEdition>,
}

/// If both the name and the phrases are wrong, the refusal tells of both.
fn check_change(mut change: ListChange, old_language: Option<Language>) -> Result<CheckedChange> {
    let lines = std::mem::take(&mut change.lines);
    let language = change.language.or(old_language);
    let edition = change.phrases.take().map(|phrases| typed_edition(phrases, lines, language)).transpose();
    let name = change.name.as_deref().map(list_name).transpose();
    match (name, edition) {
        (Ok(name), Ok(edition)) => Ok(CheckedChange { change: ListChange { name, ..change }, edition }),
        (Err(bad_name), Err(bad_phrases)) => {
            let detail = format!("{bad_name} {bad_phrases}");
            Err(Failure { detail, mistakes: bad_phrases.mistakes, ..bad_name })
        }
        (Err(failure), _) | (_, Err(failure)) => Err(failure),
    }
}

fn shortened_list_name(name: &str) -> Result<String> {
    let shortened: String = name.chars().take(MAX_LIST_NAME_CHARS).collect();
    list_name(&shortened)
}

fn list_name(typed: &str) -> Result<String> {
    text::label(typed, "A list's name", MAX_LIST_NAME_CHARS).map_err(|failure| failure.about("name"))
}

/// An edition of phrases that their owner has typed, every one of which must be playable.
fn typed_edition(phrases: Vec<Phrase>, lines: Vec<usize>, language: Option<Language>) -> Result<NewEdition> {
    let unit = if lines.is_empty() { "Phrase" } else { "Line" };
    // Phrases that were not typed on lines are numbered from 1.
    let numbers = lines.into_iter().chain(1..);
    let import = import::accept(phrases.into_iter().zip(numbers), language)?;
    if let Some(Skipped { line, text, reason }) = import.skipped.first() {
        let others = match import.skipped_count - 1 {
            0 => String::new(),
            count => format!(" Nor can {count} more."),
        };
        let refusal = Failure::invalid(format!("{unit} {line} (“{text}”) cannot be used: {reason}.{others}"));
        return Err(Failure { mistakes: import.skipped.iter().map(super::mistake).collect(), ..refusal });
    }
    encode(import)
}

fn encode(import: Import) -> Result<NewEdition> {
    edition_of(text::new_id(), &import.alphabet, import.phrases)
}

pub(super) fn edition_of(edition_id: String, alphabet: &Alphabet, phrases: Vec<Phrase>) -> Result<NewEdition> {
    let language = alphabet.language().code().to_owned();
    let keyboard = alphabet.keys().to_owned();
    Ok(NewEdition::of(EditionRow { edition_id, language, keyboard, count: phrases.len() as i64 }, phrases)?)
}
