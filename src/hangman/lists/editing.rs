//! Making, changing and deleting phrase lists.

use parlour_core::budget::{Allowance, Budget};
use parlour_hangman::{Alphabet, Figure, Language, Phrase};
use parlour_wordlist::{self as import, Import, MAX_PHRASES, Options, Reading, Skipped};
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::Lists;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::work::{Held, Lane, SHORT_JOB};
use crate::base::{rates, text};
use crate::hangman::store::lists::{EditionRow, ListEdit, ListRow, NewEdition};
use crate::hangman::store::renaming::CHALLENGE_FROM;

/// The longest that a list's name may be.
pub const MAX_LIST_NAME_CHARS: usize = 100;
/// The code of a change that was made to phrases which have been replaced since.
pub const CHANGED_MEANWHILE: &str = "changed_meanwhile";
/// How many of a file's phrases a preview has.
const SAMPLE: usize = 50;
/// The size of a file bounds the time that it takes, so only memory is counted.
const LARGEST: Allowance = Allowance { steps: u64::MAX, bytes: Lane::LONG_BYTES };

/// What a new list is, apart from its phrases.
#[derive(Default)]
pub struct NewList {
    /// Without one, it takes the title that its file gives.
    pub name: Option<String>,
    /// The figure that everyone must play it with.
    pub figure: Option<Figure>,
}

/// Changes to a list. What is left out stays as it is.
#[derive(Default, Deserialize, ToSchema)]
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
    pub figure: Option<Option<Figure>>,
    /// Phrases to replace the old ones. If any cannot be played, nothing changes.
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
    /// Their language.
    pub language: Language,
    /// The first fifty of them.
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
        self.limiter.spend(&rates::FILES.to(asker))?;
        let read = move |budget: &Budget| import::read(file.as_ref(), &options, budget).map(|it| Preview::of(&it));
        Ok(self.work.run_growing(asker, LARGEST, read).await?.release()?)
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
        let name = new.name.filter(|name| !name.trim().is_empty()).map(|name| list_name(&name)).transpose()?;
        self.limiter.spend(&rates::FILES.to(player.owner()))?;
        let read = move |budget: &Budget| {
            let import = import::read(file.as_ref(), &options, budget)?;
            Ok((Preview::of(&import), encode(import)?))
        };
        let read = self.work.run_growing(player.owner(), LARGEST, read).await?.transpose()?;
        let (preview, edition) = &*read;
        let title =
            preview.reading.title.as_ref().map(|title| title.chars().take(MAX_LIST_NAME_CHARS).collect::<String>());
        let name = name.or_else(|| list_name(&title?).ok()).unwrap_or_else(|| "My list".into());
        let list =
            ListRow { figure: new.figure.map(|figure| figure.id().to_owned()), ..self.row(player, name, edition) };
        self.put(player, &list, edition).await?;
        Ok((list, read.release().0))
    }

    /// Saves a few phrases that have been played before as a new list. A name that is too long is cut short.
    pub async fn create_from(
        &self,
        player: &Player,
        new: NewList,
        phrases: Vec<Phrase>,
        language: Language,
    ) -> Result<ListRow> {
        player.require_uploader()?;
        let name = list_name(&new.name.unwrap_or_default().chars().take(MAX_LIST_NAME_CHARS).collect::<String>())?;
        self.limiter.spend(&rates::FILES.to(player.owner()))?;
        let edition = encode(import::accept(phrases.into_iter().zip(1..), Some(language))?)?;
        let list =
            ListRow { figure: new.figure.map(|figure| figure.id().to_owned()), ..self.row(player, name, &edition) };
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
        let edition = encode(import::accept([(phrase, 1)].into_iter(), language)?)?;
        self.limiter.spend(&rates::CHALLENGES.to(player.owner()))?;
        let name = if player.guest { "A challenge".into() } else { format!("{CHALLENGE_FROM}{}", player.name) };
        let list = ListRow { challenge: true, ..self.row(player, name, &edition) };
        self.put(player, &list, &edition).await?;
        Ok(list)
    }

    /// Changes a list of the player's as `parse` says, which reads a text of `bytes`. Games under way are not affected.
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
            let mut change = parse()?;
            let lines = std::mem::take(&mut change.lines);
            let edition = change.phrases.take().map(|it| rewrite(it, lines, change.language.or(old_language)));
            match (change.name.as_deref().map(list_name).transpose(), edition.transpose()) {
                (Ok(name), Ok(edition)) => Ok((ListChange { name, ..change }, edition)),
                (Err(name), Err(phrases)) => {
                    Err(Failure { detail: format!("{name} {phrases}"), mistakes: phrases.mistakes, ..name })
                }
                (Err(failure), _) | (_, Err(failure)) => Err(failure),
            }
        };
        let read = self.work.run_growing(player.owner(), LARGEST, read).await?.transpose()?;
        let name = read.0.name.clone();
        let based_on = read.0.based_on.clone();
        let edit = ListEdit {
            based_on: based_on.as_deref(),
            name: name.as_deref(),
            figure: read.0.figure.map(|it| it.map(Figure::id)),
            ..ListEdit::default()
        };
        match (&read.1, read.0.language.filter(|&language| Some(language) != old_language)) {
            (None, Some(language)) => {
                drop(read);
                let edition = self.translate(player, list, language).await?;
                self.apply(
                    player,
                    list,
                    ListEdit { edition: Some(&edition), based_on: Some(&list.edition.edition_id), ..edit },
                )
                .await
            }
            (edition, _) => self.apply(player, list, ListEdit { edition: edition.as_ref(), ..edit }).await,
        }
    }

    /// Deletes one of the player's lists. Games under way go on.
    pub async fn delete(&self, player: &Player, id: &str) -> Result<()> {
        Ok(self.store.delete_list(&self.own(player, id).await?.id).await?)
    }

    /// A list's phrases as an edition in another language.
    async fn translate(&self, player: &Player, list: &ListRow, language: Language) -> Result<Held<NewEdition>> {
        /// The most that a phrase takes with its hint and category, as it is read and as it is stored.
        const BYTES_PER_PHRASE: usize = 7000;
        let is_short = list.edition.count as usize * BYTES_PER_PHRASE <= SHORT_JOB.bytes;
        let (lane, allowance) = if is_short { (Lane::Short, SHORT_JOB) } else { (Lane::Long, LARGEST) };
        let room = self.work.admit(player.owner(), lane, allowance.bytes).await?;
        let phrases = futures_util::TryStreamExt::try_collect(self.phrases(list)).await?;
        room.run(allowance, move |_| rewrite(phrases, Vec::new(), Some(language))).await?.transpose()
    }

    async fn apply(&self, player: &Player, list: &ListRow, edit: ListEdit<'_>) -> Result<ListRow> {
        if let Some(edition) = edit.edition {
            if list.challenge && edition.row.count > 1 {
                return Err(Failure::invalid("A challenge has just one phrase."));
            }
            self.limiter.spend(&rates::FILES.to(player.owner()))?;
            self.charge_for_size(player, edition)?;
        }
        let guest_address = player.guest_address();
        if let Some(edited) = self.store.edit_list(list, edit, guest_address.as_deref(), self.quota()).await? {
            return Ok(edited);
        }
        self.own(player, &list.id).await?;
        Err(Failure::new(Kind::Conflict, CHANGED_MEANWHILE, "The list's phrases were changed meanwhile. Try again."))
    }

    async fn put(&self, player: &Player, list: &ListRow, edition: &NewEdition) -> Result<()> {
        self.charge_for_size(player, edition)?;
        Ok(self.store.put_list(list, edition, player.guest_address().as_deref(), self.quota()).await?)
    }

    fn charge_for_size(&self, player: &Player, edition: &NewEdition) -> Result<()> {
        let kilobytes = (edition.bytes() >> 10) as i64;
        self.limiter.spend(&[rates::LIST_KILOBYTES.to(player.owner().share()).times(kilobytes)])
    }

    fn row(&self, owner: &Player, name: String, edition: &NewEdition) -> ListRow {
        ListRow {
            id: text::new_id(),
            owner_id: Some(owner.id),
            name,
            challenge: false,
            figure: None,
            created_at: self.store.clock.now(),
            result_count: 0,
            edition: edition.row.clone(),
        }
    }
}

fn list_name(typed: &str) -> Result<String> {
    text::label(typed, "A list's name", MAX_LIST_NAME_CHARS).map_err(|failure| failure.about("name"))
}

/// An edition of phrases that their owner has typed, every one of which must be playable.
fn rewrite(phrases: Vec<Phrase>, lines: Vec<usize>, language: Option<Language>) -> Result<NewEdition> {
    let unit = if lines.is_empty() { "Phrase" } else { "Line" };
    let import = import::accept(phrases.into_iter().zip(lines.into_iter().chain(1..)), language)?;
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
