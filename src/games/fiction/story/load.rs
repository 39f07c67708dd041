//! From a file to a [`Story`], gathering every mistake on the way.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use toml::Spanned;

use super::notes::{explain_syntax, suggestion};
use super::source::{ExitSource, GuardedExit, PassageSource, PlaceSource, Prose, StorySource, TextSource};
use super::verbs::STOCK;
use super::{
    Attribute, Exit, Note, Passage, Place, PlaceId, ReplyKey, State, Story, Text, Thing, ThingId, Verb, layout,
};
use crate::games::budget::{Allowance, Budget, Exhausted};
use crate::games::fiction::direction::Direction;
use crate::games::fiction::words;

/// The largest story file.
pub const MAX_STORY_BYTES: usize = 512 << 10;
const FORMAT: u32 = 1;
const MAX_MISTAKES: usize = 50;
/// The most memory that reading a byte of a file takes: a file of `[],` or of one-letter names comes near it.
const PEAK_BYTES_PER_BYTE: usize = 128;
/// On top of that, each dot of a key such as `a.b.c` makes a table.
const PEAK_BYTES_PER_TABLE: usize = 400;
const STEPS_PER_BYTE: usize = 100;
/// Words that conditions, effects and commands give a meaning of their own.
const RESERVED: [&str; 12] =
    ["player", "nowhere", "here", "everywhere", "anything", "not", "has", "wearing", "is", "win", "lose", "back"];

/// Where something stands in the file, in bytes.
pub type Span = Range<usize>;

/// The work in progress.
pub(super) struct Loader<'a> {
    file: &'a str,
    pub budget: &'a Budget,
    line_ends: Vec<usize>,
    mistakes: Vec<Note>,
    pub place_ids: IndexSet<String>,
    /// A name that several bits of scenery share names none of them.
    pub thing_ids: IndexMap<String, Option<ThingId>>,
    pub flag_ids: IndexSet<String>,
    /// Each person's topics, by the names that rules use.
    pub topic_ids: HashMap<ThingId, IndexMap<String, ThingId>>,
    pub things: Vec<Thing>,
    pub changeable: usize,
    pub verbs: Vec<Verb>,
}

impl Story {
    /// Reads a story file, or lists its mistakes.
    pub fn load(file: &str) -> Result<Self, Vec<Note>> {
        Self::load_within(file, &Budget::new(Allowance::UNLIMITED)).expect("an unlimited budget is never spent")
    }

    /// The same, unless it takes more than the budget.
    pub(crate) fn load_within(file: &str, budget: &Budget) -> Result<Result<Self, Vec<Note>>, Exhausted> {
        if file.len() > MAX_STORY_BYTES {
            return Ok(Err(vec![Note::new(1, &format!("A story can be {} KB at most.", MAX_STORY_BYTES >> 10))]));
        }
        let tables = file.split('.').filter(|after| !after.is_empty() && !after.starts_with(' ')).count();
        budget.make_sure_of(file.len() * PEAK_BYTES_PER_BYTE + tables * PEAK_BYTES_PER_TABLE)?;
        budget.spend(file.len() * STEPS_PER_BYTE)?;
        let mut loader = Loader::new(file, budget);
        let story = match toml::from_str(file) {
            Ok(source) => loader.story(&source),
            Err(error) => {
                loader.mistake(&error.span().unwrap_or(0..0), "", explain_syntax(error.message()));
                None
            }
        };
        budget.check()?;
        loader.mistakes.sort_by_key(|mistake| mistake.line);
        loader.mistakes.dedup();
        Ok(story.filter(|_| loader.mistakes.is_empty()).ok_or(loader.mistakes))
    }

    /// About how much memory a story keeps once it is loaded, from the length of its file.
    pub(crate) fn kept_bytes(file_bytes: usize) -> usize {
        (64 << 10) + 32 * file_bytes
    }
}

impl<'a> Loader<'a> {
    fn new(file: &'a str, budget: &'a Budget) -> Self {
        Self {
            file,
            budget,
            line_ends: file.match_indices('\n').map(|(offset, _)| offset).collect(),
            mistakes: Vec::new(),
            place_ids: IndexSet::new(),
            thing_ids: IndexMap::new(),
            flag_ids: IndexSet::new(),
            topic_ids: HashMap::new(),
            things: Vec::new(),
            changeable: 0,
            verbs: STOCK.verbs.clone(),
        }
    }

    fn story(&mut self, source: &StorySource) -> Option<Story> {
        self.check_outline(source)?;
        self.place_ids = source.places.keys().map(|id| id.get_ref().clone()).collect();
        self.thing_ids = source.things.keys().zip(0..).map(|(id, index)| (id.get_ref().clone(), Some(index))).collect();
        self.changeable = source.things.len();
        self.check_names(source);
        self.gather_flags(source);
        self.add_things(source);
        let backdrop = self.add_scenery(&source.scenery, Attribute::Scenery);
        let mut places: Vec<Place> = source.places.iter().map(|(id, place)| self.place(id, place)).collect();
        places.iter_mut().for_each(|place| place.scenery.extend(&backdrop));
        self.add_verbs(&source.verbs);
        let rules: Vec<_> = source.rules.iter().map(|rule| self.rule(rule)).collect();

        let mut rules_by_verb = vec![Vec::new(); self.verbs.len()];
        for (index, rule) in rules.iter().enumerate() {
            rule.triggers.iter().for_each(|trigger| rules_by_verb[trigger.verb].push(index));
        }
        rules_by_verb.iter_mut().for_each(Vec::dedup);
        let (voice, start) = (self.voice(source), self.place_id(&source.start.span(), source.start.get_ref())?);
        // Finding a free cell for each place means looking at many, each against all that are taken.
        self.budget.spend(places.len().pow(3)).ok()?;
        Some(Story {
            title: source.title.get_ref().trim().to_owned(),
            blurb: reflow(&source.blurb),
            intro: reflow(&source.intro),
            voice,
            start,
            cells: layout::cells(&places, start),
            places,
            changeable: self.changeable,
            backdrop,
            flag_count: self.changeable * State::COUNT + self.flag_ids.len(),
            automatic: (0..rules.len()).filter(|&rule| rules[rule].triggers.is_empty()).collect(),
            rules,
            rules_by_verb,
            vocabulary: self
                .things
                .iter()
                .filter(|it| !it.is(Attribute::Topic))
                .flat_map(|it| it.words.clone())
                .collect(),
            verbs: std::mem::take(&mut self.verbs),
            things: std::mem::take(&mut self.things),
        })
    }

    fn check_outline(&mut self, source: &StorySource) -> Option<()> {
        if let Some(format) = source.format.as_ref().filter(|format| *format.get_ref() != FORMAT) {
            self.mistake(&format.span(), "", format!("This version of Parlour reads only `format = {FORMAT}`."));
        }
        let title = source.title.get_ref();
        if title.trim().is_empty() || title.chars().count() > 100 || title.contains(char::is_control) {
            self.mistake(&source.title.span(), "", "A title is one line of 1 to 100 characters.".into());
        }
        let scenery = source.places.values().map(|place| place.scenery.len() + source.scenery.len()).sum();
        let topics = source.things.values().map(|thing| thing.topics.len()).sum();
        for (count, limit, what) in [
            (source.places.len(), 200, "places"),
            (source.things.len(), 300, "things"),
            (source.rules.len(), 1000, "rules"),
            (source.verbs.len(), 200, "verbs"),
            (scenery, 5000, "bits of scenery, counted in each place"),
            (topics, 1000, "topics"),
        ] {
            if count > limit {
                self.mistake(&(0..0), "", format!("A story can have {limit} {what}; this has {count}."));
            }
        }
        self.mistakes.is_empty().then_some(())
    }

    fn check_names(&mut self, source: &StorySource) {
        for id in source.places.keys().chain(source.things.keys()) {
            self.check_name(&id.span(), id.get_ref());
        }
        for id in source.things.keys().filter(|id| source.places.contains_key(*id)) {
            self.mistake(&id.span(), "", format!("`{id}` is already a place. Call one of them something else."));
        }
    }

    /// Reports a name that rules could not use.
    pub fn check_name(&mut self, span: &Span, id: &str) {
        if RESERVED.contains(&id) || words::is_reserved(id) {
            self.mistake(span, id, format!("`{id}` is a reserved word. Choose another, such as `{id}_1`."));
        } else if id.is_empty()
            || id.len() > 60
            || !id.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase() || c == '_')
        {
            self.mistake(span, id, format!("Write the name `{id}` in up to 60 small letters, digits and `_`."));
        }
    }

    fn place(&mut self, id: &Spanned<String>, source: &PlaceSource) -> Place {
        let here = self.place_ids.get_index_of(id.get_ref()).unwrap_or_default();
        Place {
            name: source.name.clone().unwrap_or_else(|| words::capitalised(&id.get_ref().replace('_', " "))),
            description: self.text(&source.description.span(), source.description.get_ref()),
            dark: source.dark,
            exits: source.exits.iter().filter_map(|(way, exit)| self.exit(here, way, exit)).collect(),
            scenery: self.add_scenery(&source.scenery, Attribute::Scenery),
            line: self.line(source.description.span().start),
        }
    }

    fn exit(&mut self, from: PlaceId, way: &Spanned<String>, source: &ExitSource) -> Option<Exit> {
        let span = &way.span();
        let exit = match source {
            ExitSource::Plain(to) => GuardedExit { to: to.clone(), ..GuardedExit::default() },
            ExitSource::Guarded(exit) => (**exit).clone(),
        };
        let door = exit.door.and_then(|door| self.changeable_id(span, &door));
        if let Some(door) = door {
            self.hang_door(door, from, span);
        }
        let [otherwise, say] =
            [exit.otherwise, exit.say].map(|text| text.map(|text| self.text(span, &text)).unwrap_or_default());
        let conditions = exit.conditions.map(|conditions| self.conditions(span, &conditions)).unwrap_or_default();
        let (direction, to) = (self.direction(span, way.get_ref()), self.place_id(span, &exit.to));
        Some(Exit { direction: direction?, to: to?, door, conditions, otherwise, say })
    }

    fn voice(&mut self, source: &StorySource) -> HashMap<ReplyKey, String> {
        let stock = STOCK.voice.iter().filter_map(|(name, words)| Some((ReplyKey::named(name)?, words.clone())));
        let mut voice: HashMap<ReplyKey, String> = stock.collect();
        for (name, reply) in &source.voice {
            let verb =
                self.verbs.iter_mut().find(|verb| verb.name == *name.get_ref() && verb.deed == super::Deed::Reply);
            if let Some(key) = ReplyKey::named(name.get_ref()) {
                voice.insert(key, reflow(reply));
            } else if let Some(verb) = verb {
                verb.reply = Some(reflow(reply));
            } else {
                self.unknown(&name.span(), "reply", name.get_ref(), |_| STOCK.voice.keys().cloned().collect());
            }
        }
        voice
    }

    /// A text that may be left out.
    pub fn prose(&mut self, source: &Prose) -> Text {
        source.as_ref().map(|text| self.text(&text.span(), text.get_ref())).unwrap_or_default()
    }

    /// A text, with its conditions resolved.
    pub fn text(&mut self, span: &Span, source: &TextSource) -> Text {
        let passages = match source {
            TextSource::One(passage) => std::slice::from_ref(passage),
            TextSource::Many(passages) => passages,
        };
        let passage = |source: &PassageSource| match source {
            PassageSource::Plain(say) => Passage { conditions: Vec::new(), say: reflow(say), otherwise: String::new() },
            PassageSource::Conditional(it) => {
                let conditions = self.conditions(span, &it.conditions);
                Passage { conditions, say: reflow(&it.say), otherwise: reflow(&it.otherwise) }
            }
        };
        Text(passages.iter().map(passage).collect())
    }

    /// The direction that a word names, or a mistake.
    pub fn direction(&mut self, span: &Span, word: &str) -> Option<Direction> {
        let known = |_: &Self| Direction::all().map(|direction| direction.name().to_owned()).collect();
        Direction::named(word).or_else(|| self.unknown(span, "direction", word, known).and(None))
    }

    /// The place that a name stands for, or a mistake.
    pub fn place_id(&mut self, span: &Span, id: &str) -> Option<PlaceId> {
        let known = |loader: &Self| loader.place_ids.iter().cloned().collect();
        self.place_ids.get_index_of(id).or_else(|| self.unknown(span, "place", id, known))
    }

    /// Reports a name that is not among the `known` ones. It returns nothing, for the caller to pass on.
    pub fn unknown(
        &mut self,
        span: &Span,
        kind: &str,
        name: &str,
        known: impl Fn(&Self) -> Vec<String>,
    ) -> Option<usize> {
        if self.mistakes.len() < MAX_MISTAKES {
            let advice = suggestion(name, known(self).iter().map(String::as_str)).unwrap_or_else(|| match kind {
                "flag" => format!("Add `set {name}` to a rule's `do`."),
                "place" | "thing" | "verb" => format!("Add it under `[{kind}s]`."),
                _ => "The guide to writing stories lists them.".into(),
            });
            self.mistake(span, name, format!("There is no {kind} called `{name}`. {advice}"));
        }
        None
    }

    /// Reports a mistake in `span`, on the line where `culprit` stands if it is there.
    pub fn mistake(&mut self, span: &Span, culprit: &str, message: String) {
        if self.mistakes.len() < MAX_MISTAKES {
            let within = self.file.get(span.clone()).and_then(|text| text.find(culprit)).unwrap_or(0);
            self.mistakes.push(Note::new(self.line(span.start + within), &message));
        }
    }

    /// The line that a byte of the file is on, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }
}

/// Joins the lines of each paragraph, so that authors can wrap their files as they please.
pub(super) fn reflow(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join(" ").replace(char::is_control, " ")).collect::<Vec<_>>().join("\n\n")
}
