//! All that a rule can test or change, packed small because a search holds a great many of them.

use parlour_core::dice::Seed;
use parlour_core::stored::Freeze;

use crate::story::{Attribute, Flag, NumberId, Outcome, PlaceId, Spot, State, Story, ThingId};

const PLACE: usize = 0;
const ENDING: usize = 1;
const FIRST_SPOT: usize = 2;
const SEED_CELLS: usize = 4;
const ENDINGS: [Option<Outcome>; 4] = [None, Some(Outcome::Won), Some(Outcome::Lost), Some(Outcome::Quit)];

/// The player's place, the ending, each changeable thing's spot, each number less its lowest value, and then the
/// flags from the far end. A story with varying texts has its seed and each text's count of tellings before the flags.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World(pub Box<[u16]>);

/// The cells that differ between two worlds, with their earlier values.
pub type Difference = Vec<(usize, u16)>;

/// One part of a world that changes by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Variable {
    Cell(usize),
    Flag(Flag),
}

impl Variable {
    pub const PLACE: Self = Self::Cell(PLACE);
    pub const ENDING: Self = Self::Cell(ENDING);

    pub fn spot(thing: ThingId) -> Self {
        Self::Cell(FIRST_SPOT + thing)
    }

    /// The thing whose spot or state it is.
    pub fn owner(self, story: &Story) -> Option<ThingId> {
        let thing = match self {
            Self::Cell(cell) => cell.checked_sub(FIRST_SPOT)?,
            Self::Flag(flag) => flag / State::COUNT,
        };
        (thing < story.changeable).then_some(thing)
    }

    pub fn number(story: &Story, number: NumberId) -> Self {
        Self::Cell(FIRST_SPOT + story.changeable + number)
    }
}

impl Spot {
    /// Its value in a world's cell.
    pub fn code(self) -> u16 {
        match self {
            Self::Nowhere => 0,
            Self::Held => 1,
            Self::Worn => 2,
            Self::Home => 3,
            Self::Place(place) => 4 + 2 * place as u16,
            Self::Thing(holder) => 5 + 2 * holder as u16,
        }
    }

    /// The spot that a value in a world's cell stands for.
    pub fn of(code: u16) -> Self {
        match usize::from(code) {
            0 => Self::Nowhere,
            1 => Self::Held,
            2 => Self::Worn,
            3 => Self::Home,
            code if code % 2 == 0 => Self::Place(code / 2 - 2),
            code => Self::Thing(code / 2 - 2),
        }
    }
}

/// An ending's value in a world's cell.
pub fn ending_code(outcome: Outcome) -> u16 {
    outcome as u16 + 1
}

impl World {
    /// The world as its file describes it, before any automatic rule.
    pub fn of(story: &Story) -> Self {
        let mut world = Self(vec![0; Self::cell_count(story)].into());
        world.0[PLACE] = story.start as u16;
        for (id, thing) in story.things[..story.changeable].iter().enumerate() {
            world.set(Variable::spot(id), thing.start.code());
            let is_open = thing.is(Attribute::Open) && !thing.is(Attribute::Locked);
            world.set(Variable::Flag(State::Open.of(id)), is_open.into());
            world.set(Variable::Flag(State::Locked.of(id)), thing.is(Attribute::Locked).into());
            world.set(Variable::Flag(State::On.of(id)), thing.is(Attribute::On).into());
        }
        for (id, number) in story.numbers.iter().enumerate() {
            world.set(Variable::number(story, id), (number.start - number.low) as u16);
        }
        world
    }

    /// How many cells each of a story's worlds has.
    pub fn cell_count(story: &Story) -> usize {
        Self::telling_cells(story).end + story.flag_count.div_ceil(16)
    }

    /// The world less all that only words depend on: tellings, and the turns of timed rules that do nothing but speak.
    pub fn logical_state(&self, story: &Story) -> Self {
        let tellings = Self::telling_cells(story);
        let first_flag_cell = self.0.len() - story.flag_count.div_ceil(16);
        let cells = [&self.0[..tellings.start], &self.0[first_flag_cell..]].concat();
        let mut logical_state = Self(cells.into());
        for rule in &story.rules {
            if let Some(timer) = rule.timer()
                && !rule.has_effects()
            {
                logical_state.set(Variable::number(story, timer), 0);
            }
        }
        logical_state
    }

    /// Whether anything but tellings sets it apart from another.
    pub fn differs_from(&self, other: &Self, story: &Story) -> bool {
        let tellings = Self::telling_cells(story);
        self.0[..tellings.start] != other.0[..tellings.start] || self.0[tellings.end..] != other.0[tellings.end..]
    }

    /// Whether this could be one of a story's worlds: all that it names exists, and nothing is inside itself.
    pub fn fits(&self, story: &Story) -> bool {
        let is_somewhere = |thing| match self.spot(thing) {
            Spot::Place(place) => place < story.places.len(),
            Spot::Thing(holder) => holder < story.changeable,
            _ => true,
        };
        self.0.len() == Self::cell_count(story)
            && self.place() < story.places.len()
            && usize::from(self.0[ENDING]) < ENDINGS.len()
            && (0..story.changeable).all(is_somewhere)
            && (0..story.changeable).all(|thing| self.outward(thing).nth(story.changeable).is_none())
            && story.numbers.iter().enumerate().all(|(id, number)| self.number(story, id) <= number.high)
    }

    /// A variable's value. A flag's is 0 or 1.
    pub fn get(&self, variable: Variable) -> u16 {
        match variable {
            Variable::Cell(cell) => self.0[cell],
            Variable::Flag(flag) => self.0[self.0.len() - 1 - flag / 16] >> (flag % 16) & 1,
        }
    }

    pub fn set(&mut self, variable: Variable, value: u16) {
        match variable {
            Variable::Cell(cell) => self.0[cell] = value,
            Variable::Flag(flag) => {
                let cell = &mut self.0[self.0.len() - 1 - flag / 16];
                *cell = *cell & !(1 << (flag % 16)) | value << (flag % 16);
            }
        }
    }

    pub fn place(&self) -> PlaceId {
        self.0[PLACE].into()
    }

    /// How the playthrough ended, if it has.
    pub fn ending(&self) -> Option<Outcome> {
        ENDINGS[usize::from(self.0[ENDING])]
    }

    /// The name of the ending that it has come to, if that has one.
    pub fn ending_name<'a>(&self, story: &'a Story) -> Option<&'a str> {
        let (names, number) = story.endings.as_ref()?;
        let index = usize::try_from(self.number(story, *number) - 1).ok()?;
        names.get(index).map(String::as_str)
    }

    /// Where a changeable thing is.
    pub fn spot(&self, thing: ThingId) -> Spot {
        Spot::of(self.0[FIRST_SPOT + thing])
    }

    pub fn flag(&self, flag: Flag) -> bool {
        self.get(Variable::Flag(flag)) == 1
    }

    pub fn number(&self, story: &Story, number: NumberId) -> i32 {
        story.numbers[number].low + i32::from(self.get(Variable::number(story, number)))
    }

    /// What its random texts are drawn from.
    pub fn seed(&self, story: &Story) -> Seed {
        let cells = self.0[Self::telling_cells(story)].iter().take(SEED_CELLS);
        Seed::from_bits(cells.rfold(0, |bits, &cell| bits << 16 | u64::from(cell)))
    }

    /// Keeps a seed, if the story has any text that varies.
    pub fn set_seed(&mut self, story: &Story, seed: Seed) {
        let cells = self.0[Self::telling_cells(story)].iter_mut().take(SEED_CELLS);
        for (part, cell) in cells.enumerate() {
            *cell = (seed.freeze() >> (16 * part)) as u16;
        }
    }

    /// How often a varying text has been told.
    pub fn tellings(&self, story: &Story, text: usize) -> usize {
        self.0[Self::telling_cells(story).start + SEED_CELLS + text].into()
    }

    /// Counts one more telling. A full count goes back only part of the way, so that no first time comes again.
    pub fn count_telling(&mut self, story: &Story, text: usize) {
        let count = &mut self.0[Self::telling_cells(story).start + SEED_CELLS + text];
        *count = count.checked_add(1).unwrap_or(u16::MAX / 2);
    }

    /// A thing, then whatever it is in, and so on outward.
    pub fn outward(&self, thing: ThingId) -> impl Iterator<Item = ThingId> {
        std::iter::successors(Some(thing), |&thing| self.spot(thing).holder())
    }

    /// The points of the rules that have fired.
    pub fn score(&self, story: &Story) -> i64 {
        let earned = story.rules.iter().filter_map(|rule| rule.score).filter(|award| self.flag(award.earned));
        earned.map(|award| i64::from(award.points)).sum()
    }

    /// Makes the same changes as led from one world to another.
    pub fn copy_changes(&mut self, story: &Story, before: &Self, after: &Self) {
        let cells = (0..Self::telling_cells(story).start).map(Variable::Cell);
        for variable in cells.chain((0..story.flag_count).map(Variable::Flag)) {
            if before.get(variable) != after.get(variable) {
                self.set(variable, after.get(variable));
            }
        }
    }

    /// What [`revert`](Self::revert) needs to get back to `earlier`.
    pub fn difference_from(&self, earlier: &Self) -> Difference {
        earlier.0.iter().copied().enumerate().filter(|&(cell, value)| self.0[cell] != value).collect()
    }

    pub fn revert(&mut self, difference: &Difference) {
        for &(cell, value) in difference {
            self.0[cell] = value;
        }
    }

    fn telling_cells(story: &Story) -> std::ops::Range<usize> {
        let start = FIRST_SPOT + story.changeable + story.numbers.len();
        let count = if story.varying_texts > 0 { SEED_CELLS + story.varying_texts } else { 0 };
        start..start + count
    }
}
