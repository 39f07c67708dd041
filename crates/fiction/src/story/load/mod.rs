//! From a file to a [`Story`], gathering every mistake on the way.

mod conditions;
mod effects;
mod mistakes;
mod numbers;
mod people;
mod places;
mod rules;
mod secrets;
mod shape;
mod source;
mod syntax;
mod texts;
mod things;
mod triggers;
mod verbs;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use parlour_core::budget::{Allowance, Budget, Exhausted};
use serde::Deserialize;
use toml::de::{DeTable, Deserializer};

use super::{
    Attribute, Condition, Flag, Note, Number, NumberId, Occasion, Place, Rule, STOCK, State, Story, Thing, ThingId,
    Tick, Verb, layout,
};
use crate::words;
use source::{Line, StorySource};
use texts::reflow;

/// The largest story file.
pub const MAX_STORY_BYTES: usize = 512 << 10;
/// The most commands, conditions or effects in one rule, stops in one route, and ways to say one verb.
const MAX_CLAUSES: usize = 50;
const MAX_LABEL_CHARS: usize = 100;
const MAX_ID_BYTES: usize = 60;
/// The most memory that reading a byte of a file takes: a file of `[],` or of one-letter names comes near it.
const PEAK_BYTES_PER_BYTE: usize = 128;
/// Each dot of a key such as `a.b.c` makes a table, which takes this much more memory.
const PEAK_BYTES_PER_TABLE: usize = 400;
const STEPS_PER_BYTE: usize = 100;
/// Words that conditions, effects and commands give a meaning of their own.
const RESERVED: [&str; 12] =
    ["player", "nowhere", "here", "everywhere", "anything", "not", "has", "wearing", "is", "win", "lose", "back"];
const RESERVED_IN_FORMAT_2: [&str; 2] = ["or", "anyword"];

/// Where something stands in the file, in bytes.
type Span = Range<usize>;

/// What has been read of a file so far, and the mistakes that have been found in it.
struct Loader<'a> {
    file: &'a str,
    budget: &'a Budget,
    format: u32,
    line_ends: Vec<usize>,
    mistakes: Vec<Note>,
    place_ids: IndexSet<String>,
    /// A name that several bits of scenery share names none of them.
    thing_ids: IndexMap<String, Option<ThingId>>,
    flag_ids: IndexSet<String>,
    number_ids: IndexSet<String>,
    ending_ids: IndexSet<String>,
    ending_number: Option<NumberId>,
    /// Each person's topics, by the names that rules use.
    topic_ids: HashMap<ThingId, IndexMap<String, ThingId>>,
    things: Vec<Thing>,
    changeable: usize,
    verbs: Vec<Verb>,
    numbers: Vec<Number>,
    alternatives: Vec<Vec<Vec<Condition>>>,
    secrets: IndexSet<Vec<String>>,
    talks: Vec<Talk>,
    joined_names: HashSet<[String; 2]>,
    varying_texts: usize,
    has_random_text: bool,
}

/// A conversation that some condition asks about.
struct Talk {
    span: Span,
    person: ThingId,
    topic: Option<String>,
    flag: Flag,
}

impl Story {
    /// Reads a story file, or lists its mistakes.
    pub fn load(file: &str) -> Result<Self, Vec<Note>> {
        Self::load_within(file, &Budget::new(Allowance::UNLIMITED)).expect("an unlimited budget is never spent")
    }

    /// Reads a story file or lists its mistakes, unless that takes more than the budget.
    pub fn load_within(file: &str, budget: &Budget) -> Result<Result<Self, Vec<Note>>, Exhausted> {
        if file.len() > MAX_STORY_BYTES {
            return Ok(Err(vec![Note::new(1, &format!("A story can be {} KB at most.", MAX_STORY_BYTES >> 10))]));
        }
        let tables = file.split('.').filter(|after| !after.is_empty() && !after.starts_with(' ')).count();
        budget.check_available(file.len() * PEAK_BYTES_PER_BYTE + tables * PEAK_BYTES_PER_TABLE)?;
        budget.spend(file.len() * STEPS_PER_BYTE)?;
        let mut loader = Loader::new(file, budget);
        let story = loader.read();
        budget.check()?;
        loader.mistakes.sort_by_key(|mistake| mistake.line);
        loader.mistakes.dedup();
        match story {
            Some(story) if loader.mistakes.is_empty() => Ok(Ok(story)),
            _ => Ok(Err(loader.mistakes)),
        }
    }

    /// About how much memory a story keeps once it is loaded, from the length of its file.
    pub fn kept_bytes(file_bytes: usize) -> usize {
        (64 << 10) + 32 * file_bytes
    }
}

fn rules_by_verb(rules: &[Rule], verb_count: usize) -> Vec<Vec<usize>> {
    let mut by_verb = vec![Vec::new(); verb_count];
    for (index, rule) in rules.iter().enumerate() {
        for trigger in &rule.triggers {
            if by_verb[trigger.verb].last() != Some(&index) {
                by_verb[trigger.verb].push(index);
            }
        }
    }
    by_verb
}

fn first_noun_bits(rule: &Rule) -> u64 {
    rule.triggers.iter().fold(0, |bits, trigger| bits | trigger.slots[0].bits())
}

impl<'a> Loader<'a> {
    fn new(file: &'a str, budget: &'a Budget) -> Self {
        Self {
            file,
            budget,
            format: 1,
            line_ends: file.match_indices('\n').map(|(offset, _)| offset).collect(),
            mistakes: Vec::new(),
            place_ids: IndexSet::new(),
            thing_ids: IndexMap::new(),
            flag_ids: IndexSet::new(),
            number_ids: IndexSet::new(),
            ending_ids: IndexSet::new(),
            ending_number: None,
            topic_ids: HashMap::new(),
            things: Vec::new(),
            changeable: 0,
            verbs: STOCK.verbs.clone(),
            numbers: Vec::new(),
            alternatives: Vec::new(),
            secrets: IndexSet::new(),
            talks: Vec::new(),
            joined_names: HashSet::new(),
            varying_texts: 0,
            has_random_text: false,
        }
    }

    fn read(&mut self) -> Option<Story> {
        let (mut table, faults) = DeTable::parse_recoverable(self.file);
        let mut unreadable = IndexMap::new();
        for fault in &faults {
            let line = self.line(fault.span().map_or(0, |span| span.start).min(self.file.trim_end().len()));
            if unreadable.len() < MAX_CLAUSES && !unreadable.contains_key(&line) {
                let text = self.file.lines().nth(line - 1).unwrap_or_default();
                unreadable.insert(line, Note::new(line, syntax::explain(fault.message(), text)));
            }
        }
        let mut story = None;
        if !faults.iter().any(|fault| syntax::spoils_the_rest(fault.message())) {
            self.shape(table.get_mut());
            match StorySource::deserialize(Deserializer::from(table)) {
                Ok(source) => story = self.story(&source),
                Err(fault) => self.mistake(&fault.span().unwrap_or(0..0), "", syntax::explain("", "").into()),
            }
        }
        // Whatever else seems wrong with such a line follows from its being misread.
        self.mistakes.retain(|mistake| !unreadable.contains_key(&mistake.line));
        self.mistakes.extend(unreadable.into_values());
        story
    }

    fn story(&mut self, source: &StorySource) -> Option<Story> {
        let title = self.label(&source.title, "A title");
        let author = self.label(&source.author, "An author's name");
        if !self.check_size(source) {
            return None;
        }
        self.place_ids = source.places.keys().map(|id| id.get_ref().clone()).collect();
        self.thing_ids = source.things.keys().zip(0..).map(|(id, index)| (id.get_ref().clone(), Some(index))).collect();
        self.changeable = source.things.len();
        self.check_names(source);
        self.add_numbers(source);
        self.gather_flags(source);
        self.add_things(source);
        let mut backdrop = self.add_scenery(&source.scenery, Attribute::Scenery);
        backdrop.extend(self.add_player(&source.player));
        let mut places: Vec<Place> = source.places.iter().map(|(id, place)| self.place(id, place)).collect();
        for place in &mut places {
            place.scenery.extend(&backdrop);
        }
        self.add_verbs(&source.verbs);
        let mut rules: Vec<_> = source.rules.iter().map(|rule| self.rule(rule)).collect();
        rules.extend(self.exchanges(source));
        self.merge_thank_into_hug(&mut rules);
        self.mark_secrets(&places, &rules);

        let rules_by_verb = rules_by_verb(&rules, self.verbs.len());
        let voice = self.voice(&source.voice);
        let remembered = self.remembered();
        let start = source.start.as_ref().and_then(|start| self.place_id(&start.span(), start.get_ref()))?;
        // Finding a free cell for each place means looking at many, each against all that are taken.
        self.budget.spend(places.len().pow(3)).ok()?;
        let walks = (0..self.changeable).filter(|&thing| self.things[thing].movement.is_some()).map(Tick::Walk);
        let timers = (0..rules.len()).filter(|&rule| rules[rule].timer().is_some()).map(Tick::Rule);
        let nameable = self.things.iter().filter(|thing| !thing.is(Attribute::Topic));
        Some(Story {
            title,
            author,
            format: self.format,
            blurb: reflow(&source.blurb),
            intro: reflow(&source.intro),
            voice,
            start,
            cells: layout::cells(&places, start),
            places,
            changeable: self.changeable,
            backdrop,
            flag_count: self.changeable * State::COUNT + self.flag_ids.len(),
            endings: self
                .ending_number
                .map(|number| (source.endings.values().map(|name| reflow(name)).collect(), number)),
            remembered,
            varying_texts: self.varying_texts,
            has_random_text: self.has_random_text,
            ticks: walks.chain(timers).collect(),
            first_nouns: rules.iter().map(first_noun_bits).collect(),
            automatic: (0..rules.len()).filter(|&rule| rules[rule].occasion == Occasion::Automatic).collect(),
            rules,
            rules_by_verb,
            vocabulary: nameable.flat_map(|thing| thing.words.clone()).collect(),
            joined_names: std::mem::take(&mut self.joined_names),
            numbers: std::mem::take(&mut self.numbers),
            alternatives: std::mem::take(&mut self.alternatives),
            secrets: self.secrets.drain(..).collect(),
            verbs: std::mem::take(&mut self.verbs),
            things: std::mem::take(&mut self.things),
        })
    }

    fn label(&mut self, source: &Line, what: &str) -> String {
        let Some(source) = source else { return String::new() };
        let label = source.get_ref();
        if label.trim().is_empty() || label.chars().count() > MAX_LABEL_CHARS || label.contains(char::is_control) {
            self.mistake(&source.span(), "", format!("{what} is one line of 1 to {MAX_LABEL_CHARS} characters."));
        }
        label.trim().to_owned()
    }

    /// Reports each limit that a story is over, and says whether it is within them all.
    fn check_size(&mut self, source: &StorySource) -> bool {
        let scenery = source.places.values().map(|place| place.scenery.len() + source.scenery.len()).sum();
        let topics = source.things.values().map(|thing| thing.topics.len()).sum();
        let exchanges: usize = source.things.values().map(|thing| thing.takes.len() + thing.gives.len()).sum();
        let sizes = [
            (source.places.len(), 200, "places"),
            (source.things.len(), 300, "things"),
            (source.rules.len() + exchanges, 1000, "rules"),
            (source.verbs.len(), 200, "verbs"),
            (source.numbers.len(), 100, "numbers"),
            (source.endings.len(), 100, "endings"),
            (scenery, 5000, "bits of scenery, counted in each place"),
            (topics, 1000, "topics"),
        ];
        for (count, limit, what) in sizes.iter().filter(|(count, limit, _)| count > limit) {
            self.mistake(&(0..0), "", format!("A story can have {limit} {what}; this has {count}."));
        }
        sizes.iter().all(|(count, limit, _)| count <= limit)
    }

    fn check_names(&mut self, source: &StorySource) {
        for id in source.places.keys().chain(source.things.keys()).chain(source.endings.keys()) {
            self.check_name(&id.span(), id.get_ref());
        }
        for id in source.things.keys().filter(|id| source.places.contains_key(*id)) {
            self.mistake(&id.span(), "", format!("`{id}` is already a place. Call one of them something else."));
        }
    }

    /// Reports a name that rules could not use.
    fn check_name(&mut self, span: &Span, id: &str) {
        let is_allowed = |c: char| c.is_alphanumeric() && !c.is_uppercase() || c == '_';
        let is_reserved_in_format_2 = self.format > 1 && RESERVED_IN_FORMAT_2.contains(&id);
        if RESERVED.contains(&id) || words::is_reserved(id) || is_reserved_in_format_2 {
            self.mistake(span, id, format!("`{id}` is a reserved word. Choose another, such as `{id}_1`."));
        } else if id.is_empty() || id.len() > MAX_ID_BYTES || !id.chars().all(is_allowed) {
            self.mistake(
                span,
                id,
                format!("Write the name `{id}` in up to {MAX_ID_BYTES} small letters, digits and `_`."),
            );
        }
    }
}
