//! The tree of windows, and how it divides the screen.

use parlour_reading::runs::paragraphs;
use parlour_reading::{COLUMNS, Fault, Run, Style};

use super::events::Request;
use super::graphics::Drawing;
use super::grid::Grid;
use super::streams::{Stream, StreamKind};
use super::styles::STYLES;
use super::{Glk, GlkState, Id, MAX_OBJECTS};

/// The screen is said to be this size, in pixels. A page scales what is drawn on it to fit.
pub const SCREEN: Area = Area { left: 0, top: 0, width: COLUMNS as u32 * CHARACTER_WIDTH, height: 600 };
const CHARACTER_WIDTH: u32 = 10;
pub const CHARACTER_HEIGHT: u32 = 15;

// The types of window.
const PAIR: u32 = 1;
const BLANK: u32 = 2;
pub const TEXT_BUFFER: u32 = 3;
pub const TEXT_GRID: u32 = 4;
pub const GRAPHICS: u32 = 5;

// The bits of a split's method.
const SIZES_SECOND: u32 = 1;
const IS_VERTICAL: u32 = 2;
const IS_PROPORTIONAL: u32 = 0x20;

/// In pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Debug)]
pub struct Window {
    pub rock: u32,
    pub parent: Id,
    pub stream: Id,
    /// The stream that gets a copy of all that is printed here.
    pub echo: Id,
    pub area: Area,
    pub content: Content,
    /// How each of Glk's styles looks here.
    pub looks: Vec<Style>,
    /// The look and the link of what is printed next.
    pub style: Style,
    pub link: u32,
    pub request: Request,
    pub takes_links: bool,
    pub echoes_input: bool,
}

#[derive(Clone, Debug)]
pub enum Content {
    Blank,
    Pair(Split),
    /// The main window has only this turn's text.
    Buffer(Vec<Run>),
    Grid(Grid),
    Graphics(Drawing),
}

#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// The one to the left or above is first.
    pub children: [Id; 2],
    pub method: u32,
    pub size: u32,
    /// The window in whose units a fixed size is measured.
    pub key: Id,
}

impl Content {
    fn of_type(window_type: u32) -> Option<Self> {
        match window_type {
            BLANK => Some(Self::Blank),
            TEXT_BUFFER => Some(Self::Buffer(Vec::new())),
            TEXT_GRID => Some(Self::Grid(Grid::default())),
            GRAPHICS => Some(Self::Graphics(Drawing::default())),
            _ => None,
        }
    }

    pub fn window_type(&self) -> u32 {
        match self {
            Self::Blank => BLANK,
            Self::Pair(_) => PAIR,
            Self::Buffer(_) => TEXT_BUFFER,
            Self::Grid(_) => TEXT_GRID,
            Self::Graphics(_) => GRAPHICS,
        }
    }

    /// The width and the height of the unit that it is measured in, if it has one.
    fn unit(&self) -> Option<[u32; 2]> {
        match self {
            Self::Buffer(_) | Self::Grid(_) => Some([CHARACTER_WIDTH, CHARACTER_HEIGHT]),
            Self::Graphics(_) => Some([1, 1]),
            Self::Blank | Self::Pair(_) => None,
        }
    }

    pub fn stored_bytes(&self) -> usize {
        match self {
            Self::Blank | Self::Pair(_) => 0,
            Self::Buffer(runs) => runs.iter().map(|run| 4 + run.text.len()).sum(),
            Self::Grid(grid) => grid.cell_count(),
            Self::Graphics(drawing) => 10 * drawing.shapes.len(),
        }
    }
}

impl Window {
    /// Its width and its height, in its own units.
    pub fn size(&self) -> [u32; 2] {
        self.content.unit().map_or([0, 0], |[width, height]| [self.area.width / width, self.area.height / height])
    }

    pub fn split(&self) -> Option<Split> {
        if let Content::Pair(split) = self.content { Some(split) } else { None }
    }

    pub fn is_valid(&self) -> bool {
        let Area { left, top, width, height } = self.area;
        let is_on_screen = left.saturating_add(width) <= SCREEN.width && top.saturating_add(height) <= SCREEN.height;
        is_on_screen && self.looks.len() == STYLES
    }
}

impl Glk<'_> {
    /// Returns zero if the window cannot be opened.
    pub(super) fn open_window(&mut self, [old, method, size, window_type, rock]: [u32; 5]) -> Result<Id, Fault> {
        let state = &mut self.state;
        let has_room = state.windows.len().max(state.streams.len()) + 2 <= MAX_OBJECTS;
        let has_place = if state.root == 0 { old == 0 } else { state.windows.contains_key(&old) };
        let Some(content) = Content::of_type(window_type).filter(|_| has_room && has_place) else { return Ok(0) };
        let new = state.add_window(content, rock);
        if state.root == 0 {
            state.root = new;
        } else {
            let children = if method & SIZES_SECOND == 0 { [new, old] } else { [old, new] };
            let pair = state.add_window(Content::Pair(Split { children, method, size, key: new }), 0);
            state.put_in_place_of(old, pair);
            for child in children {
                state.windows.entry(child).and_modify(|window| window.parent = pair);
            }
        }
        self.arrange()?;
        Ok(new)
    }

    /// Closes a window with all that is inside it, and returns its stream's counts.
    pub(super) fn close_window(&mut self, id: Id) -> Result<[u32; 2], Fault> {
        let Some(window) = self.state.windows.get(&id) else { return Ok([0, 0]) };
        let parent = window.parent;
        let counts = self.state.streams.get(&window.stream).map_or([0, 0], Stream::counts);
        match self.state.sibling(id) {
            Some(sibling) => {
                self.state.put_in_place_of(parent, sibling);
                self.remove_window(parent)?;
            }
            None => self.state.root = 0,
        }
        let mut closing = vec![id];
        while let Some(id) = closing.pop() {
            closing.extend(self.remove_window(id)?.into_iter().flat_map(|split| split.children));
        }
        self.arrange()?;
        Ok(counts)
    }

    /// Returns its split, if it was a pair.
    fn remove_window(&mut self, id: Id) -> Result<Option<Split>, Fault> {
        self.clear_window(id)?;
        let Some(window) = self.state.windows.remove(&id) else { return Ok(None) };
        self.state.remove_stream(window.stream);
        Ok(window.split())
    }

    pub(super) fn clear_window(&mut self, id: Id) -> Result<(), Fault> {
        // Until a turn has ended with it open, no window is known to be the main one.
        let may_be_main = id == self.state.main || !self.state.windows.contains_key(&self.state.main);
        match self.state.windows.get_mut(&id).map(|window| &mut window.content) {
            Some(Content::Buffer(runs)) if may_be_main => {
                self.wiped.extend(paragraphs(&std::mem::take(runs)));
                self.has_cleared = true;
            }
            Some(Content::Buffer(runs)) => runs.clear(),
            Some(Content::Grid(grid)) => *grid = Grid::default(),
            Some(Content::Graphics(drawing)) => drawing.clear(),
            _ => {}
        }
        self.spend(100)
    }

    /// A split can be resized, but cannot be turned from across to down.
    pub(super) fn rearrange(&mut self, pair: Id, method: u32, size: u32, key: Id) -> Result<(), Fault> {
        if let Some(Window { content: Content::Pair(split), .. }) = self.state.windows.get_mut(&pair)
            && (split.method ^ method) & IS_VERTICAL == 0
        {
            *split = Split { method, size, key: if key == 0 { split.key } else { key }, ..*split };
        }
        self.arrange()
    }

    /// Shares the screen out, from the root down.
    fn arrange(&mut self) -> Result<(), Fault> {
        let state = &mut self.state;
        let mut waiting = vec![(state.root, SCREEN)];
        // A damaged tree may have a loop.
        for _ in 0..MAX_OBJECTS {
            let Some((id, area)) = waiting.pop() else { break };
            let Some(window) = state.windows.get_mut(&id) else { continue };
            window.area = area;
            let size = window.size();
            if let Content::Grid(grid) = &mut window.content {
                grid.crop(size);
            }
            if let Some(split) = window.split() {
                let unit = state.windows.get(&split.key).and_then(|key| key.content.unit());
                waiting.extend(split.children.into_iter().zip(split.divide(area, unit)));
            }
        }
        self.spend(100 * self.state.windows.len())
    }
}

impl Split {
    fn divide(self, area: Area, unit: Option<[u32; 2]>) -> [Area; 2] {
        let is_vertical = self.method & IS_VERTICAL != 0;
        let whole = if is_vertical { area.height } else { area.width };
        let wanted = if self.method & IS_PROPORTIONAL != 0 {
            whole * self.size.min(100) / 100
        } else {
            unit.map_or(0, |unit| unit[usize::from(is_vertical)].saturating_mul(self.size).min(whole))
        };
        let first = if self.method & SIZES_SECOND == 0 { wanted } else { whole - wanted };
        if is_vertical {
            [Area { height: first, ..area }, Area { top: area.top + first, height: whole - first, ..area }]
        } else {
            [Area { width: first, ..area }, Area { left: area.left + first, width: whole - first, ..area }]
        }
    }
}

impl GlkState {
    pub(super) fn sibling(&self, id: Id) -> Option<Id> {
        let split = self.windows.get(&self.windows.get(&id)?.parent)?.split()?;
        split.children.into_iter().find(|&child| child != id)
    }

    fn add_window(&mut self, content: Content, rock: u32) -> Id {
        let id = self.new_id();
        let stream = self.new_id();
        self.streams.insert(stream, Stream { can_write: true, ..Stream::new(StreamKind::Window(id), 0, true) });
        let looks = self.looks_for(content.window_type());
        let window = Window {
            rock,
            parent: 0,
            stream,
            echo: 0,
            area: Area::default(),
            content,
            style: looks[0],
            looks,
            link: 0,
            request: Request::Nothing,
            takes_links: false,
            echoes_input: true,
        };
        self.windows.insert(id, window);
        id
    }

    /// Hangs one window in the tree where another is.
    fn put_in_place_of(&mut self, old: Id, new: Id) {
        let parent = self.windows.get(&old).map_or(0, |window| window.parent);
        self.windows.entry(new).and_modify(|window| window.parent = parent);
        match self.windows.get_mut(&parent) {
            Some(Window { content: Content::Pair(split), .. }) => {
                split.children = split.children.map(|child| if child == old { new } else { child });
            }
            _ => self.root = new,
        }
    }
}
