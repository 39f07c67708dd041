//! Asking for input, and being given it.

use parlour_reading::{Fault, Key, Waiting};
use unicode_normalization::UnicodeNormalization;

use super::windows::{Content, Window};
use super::{Glk, GlkState, Id, write_words};
use crate::memory::Memory;
use crate::stack::Values;

// The types of event.
const NO_EVENT: u32 = 0;
const TIMER: u32 = 1;
const KEY: u32 = 2;
const LINE: u32 = 3;
const LINK: u32 = 8;

/// The keys that have no character count down from here.
const UNKNOWN_KEY: u32 = u32::MAX;
const SPECIAL_KEYS: [Key; 7] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Enter, Key::Delete, Key::Escape];

const MAX_LINE_CHARS: usize = 1000;
/// A page asks the server at each interval, so it is made no shorter than this.
const LEAST_TIMER_MILLIS: u32 = 100;
/// No time passes during a turn, so a story that keeps looking for its timer is given it after this many looks.
const POLLS_PER_TIMER: u32 = 100;

#[derive(Clone, Copy, Debug)]
pub struct Event {
    kind: u32,
    window: Id,
    value: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Nothing,
    /// It says whether the story takes Unicode.
    Key(bool),
    Line(LineRequest),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineRequest {
    pub address: u32,
    pub capacity: u32,
    /// How many characters the story has put there already.
    pub prefilled: u32,
    pub is_unicode: bool,
    pub is_echoed: bool,
}

impl Event {
    pub const NONE: Self = Self { kind: NO_EVENT, window: 0, value: 0 };
    pub const TIMER: Self = Self { kind: TIMER, window: 0, value: 0 };

    pub fn write(self, address: u32, memory: &mut Memory, stack: &mut Values) -> Result<(), Fault> {
        write_words(address, &[self.kind, self.window, self.value, 0], memory, stack)
    }
}

/// Whether a reader can send the key that has this code.
pub fn can_be_pressed(code: u32) -> bool {
    let is_special = (1..=SPECIAL_KEYS.len() as u32).contains(&(UNKNOWN_KEY - code));
    is_special || is_printable(code)
}

pub fn is_printable(code: u32) -> bool {
    char::from_u32(code).is_some_and(|character| !character.is_control())
}

impl Window {
    pub fn wants_line(&self) -> bool {
        matches!(self.request, Request::Line(_))
    }

    fn shows_link(&self, value: u32) -> bool {
        match &self.content {
            Content::Buffer(runs) => runs.iter().any(|run| run.link == value),
            Content::Grid(grid) => grid.runs().iter().flatten().any(|run| run.link == value),
            _ => false,
        }
    }
}

impl GlkState {
    /// A story that waits for only a timer or a link is said to want a key. One that waits for nothing has ended.
    pub fn waiting(&self) -> Waiting {
        if self.windows.values().any(Window::wants_line) {
            Waiting::Line
        } else if self.timer > 0 || self.waits_for_reader() {
            Waiting::Key
        } else {
            Waiting::Ended
        }
    }

    pub fn waits_for_timer_alone(&self) -> bool {
        self.timer > 0 && self.windows.values().all(|window| window.request == Request::Nothing)
    }

    pub fn timer_millis(&self) -> Option<u32> {
        (self.timer > 0).then_some(self.timer.max(LEAST_TIMER_MILLIS))
    }

    fn waits_for_reader(&self) -> bool {
        self.windows.values().any(|window| window.request != Request::Nothing || window.takes_links)
    }

    /// The main window if it passes a test, or else the first that does.
    fn window_that(&mut self, test: impl Fn(&Window) -> bool) -> Option<(Id, &mut Window)> {
        let passing = self.windows.iter_mut().filter(|(_, window)| test(window));
        passing.min_by_key(|(id, _)| **id != self.main).map(|(&id, window)| (id, window))
    }
}

impl Glk<'_> {
    pub(super) fn request(&mut self, window: Id, request: Request) {
        let Some(window) = self.state.windows.get_mut(&window) else { return };
        if window.request == Request::Nothing {
            window.request = match request {
                Request::Line(line) => Request::Line(LineRequest { is_echoed: window.echoes_input, ..line }),
                other => other,
            };
        }
    }

    pub(super) fn cancel_key(&mut self, window: Id) {
        if let Some(window) = self.state.windows.get_mut(&window).filter(|window| !window.wants_line()) {
            window.request = Request::Nothing;
        }
    }

    /// What the reader has half typed stays in their browser, so the line has only what the story put in it.
    pub(super) fn cancel_line(&mut self, id: Id) -> Result<Event, Fault> {
        let Some(window) = self.state.windows.get_mut(&id) else { return Ok(Event::NONE) };
        let Request::Line(line) = window.request else { return Ok(Event::NONE) };
        window.request = Request::Nothing;
        if line.is_echoed && matches!(window.content, Content::Buffer(_)) {
            self.show(id, '\n'.into())?;
        }
        Ok(Event { kind: LINE, window: id, value: line.prefilled.min(line.capacity) })
    }

    pub fn cancel_requests(&mut self) {
        self.state.timer = 0;
        for window in self.state.windows.values_mut() {
            window.request = Request::Nothing;
            window.takes_links = false;
        }
    }

    pub(super) fn poll(&mut self) -> Event {
        self.polls = (self.polls + 1) % POLLS_PER_TIMER;
        if self.polls == 0 && self.state.timer > 0 { Event::TIMER } else { Event::NONE }
    }

    /// This and the next two give no event if no window is waiting for one of their kind.
    pub fn enter_line(&mut self, typed: &str, memory: &mut Memory) -> Result<Option<Event>, Fault> {
        let Some((id, window)) = self.state.window_that(Window::wants_line) else { return Ok(None) };
        let Request::Line(line) = std::mem::replace(&mut window.request, Request::Nothing) else { return Ok(None) };
        let stream = window.stream;
        let echo = window.echo;
        let printable = typed.nfc().map(|character| if character.is_control() { ' ' } else { character });
        let text = String::from_iter(printable.take(MAX_LINE_CHARS.min(line.capacity as usize)));
        for (index, character) in (0..).zip(text.chars()) {
            memory.set_character(line.address, index, line.is_unicode, character.into())?;
        }
        // The main window's text is the transcript, which shows each command itself.
        let shown_on = if id == self.state.main { echo } else { stream };
        if line.is_echoed {
            text.chars().chain(['\n']).try_for_each(|character| self.put(shown_on, character.into(), memory))?;
        }
        let event = Event { kind: LINE, window: id, value: text.chars().count() as u32 };
        if !line.is_echoed || id != self.state.main {
            self.unechoed_line = Some(text);
        }
        Ok(Some(event))
    }

    pub fn press_key(&mut self, key: Key) -> Option<Event> {
        let (id, window) = self.state.window_that(|window| matches!(window.request, Request::Key(_)))?;
        let takes_unicode = std::mem::replace(&mut window.request, Request::Nothing) == Request::Key(true);
        let value = match (key, SPECIAL_KEYS.iter().position(|&special| special == key)) {
            (_, Some(index)) => UNKNOWN_KEY - 1 - index as u32,
            (Key::Character(character), _) if takes_unicode || character <= '\u{ff}' => character.into(),
            _ => UNKNOWN_KEY,
        };
        Some(Event { kind: KEY, window: id, value })
    }

    pub fn follow_link(&mut self, value: u32) -> Option<Event> {
        let shows_it = |window: &Window| window.takes_links && window.shows_link(value);
        // The main window's links are in the transcript, and not here.
        let is_shown = self.state.windows.values().any(shows_it);
        let (id, window) =
            self.state.window_that(|window| if is_shown { shows_it(window) } else { window.takes_links })?;
        window.takes_links = false;
        Some(Event { kind: LINK, window: id, value })
    }
}
