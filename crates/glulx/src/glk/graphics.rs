//! Pictures in the text, and graphics windows. Those keep what was drawn on them as a list of rectangles.

use parlour_reading::{Fault, Paint, Picture, PictureFile, Placement, Run, Shape};

use super::windows::{Content, SCREEN};
use super::{Glk, Id};

const WHITE: u32 = 0xff_ffff;
/// Past this many, the oldest are dropped.
const MAX_SHAPES: usize = 10_000;
/// A picture counts as this many characters of a turn's text.
const CHARS_PER_PICTURE: usize = 200;
const MAX_SIDE: u64 = 1 << 15;
/// One, as a ratio is given.
const WHOLE: u64 = 1 << 16;

// How `glk_image_draw_scaled_ext` is told what a width and a height mean.
const WIDTH_RULE: u32 = 0b0011;
const FIXED_WIDTH: u32 = 0b0010;
const HEIGHT_RULE: u32 = 0b1100;
const FIXED_HEIGHT: u32 = 0b1000;
pub const FIXED_SIZE: u32 = FIXED_WIDTH | FIXED_HEIGHT;

// Where a picture goes in the text.
const LEFT_MARGIN: u32 = 4;
const RIGHT_MARGIN: u32 = 5;

#[derive(Clone, Debug)]
pub struct Drawing {
    pub background: u32,
    pub shapes: Vec<Shape>,
}

/// How large a picture is to be drawn.
#[derive(Clone, Copy, Default)]
pub struct Scale {
    pub width: u32,
    pub height: u32,
    /// With no rule for its width or its height, it has its own.
    pub rules: u32,
}

impl Default for Drawing {
    fn default() -> Self {
        let mut drawing = Self { background: WHITE, shapes: Vec::new() };
        drawing.clear();
        drawing
    }
}

impl Drawing {
    pub fn clear(&mut self) {
        let paint = Paint::Colour(self.background);
        self.shapes = vec![Shape { left: 0, top: 0, width: SCREEN.width, height: SCREEN.height, paint }];
    }

    /// Adds a shape, and forgets those that it hides. Returns how many it had to look at.
    fn draw(&mut self, shape: Shape, is_opaque: bool) -> usize {
        /// Some stories draw a pixel at a time, and looking under each would be slow.
        const LEAST_AREA_TO_HIDE: u64 = 100;

        let mut looked_at = 0;
        if u64::from(shape.width) * u64::from(shape.height) >= LEAST_AREA_TO_HIDE {
            looked_at = self.shapes.len();
            self.shapes.retain(|old| *old != shape && !(is_opaque && covers(shape, *old)));
        }
        if self.shapes.len() >= MAX_SHAPES {
            looked_at += MAX_SHAPES;
            self.shapes.drain(..MAX_SHAPES / 10);
        }
        self.shapes.push(shape);
        looked_at
    }
}

fn covers(shape: Shape, other: Shape) -> bool {
    let right = |shape: Shape| i64::from(shape.left) + i64::from(shape.width);
    let bottom = |shape: Shape| i64::from(shape.top) + i64::from(shape.height);
    shape.left <= other.left && shape.top <= other.top && right(shape) >= right(other) && bottom(shape) >= bottom(other)
}

impl Scale {
    fn size_of(self, picture: &PictureFile, window_width: u32) -> [u32; 2] {
        let own_width = u64::from(picture.width).clamp(1, MAX_SIDE);
        let own_height = u64::from(picture.height).min(MAX_SIDE);
        let width = match self.rules & WIDTH_RULE {
            FIXED_WIDTH => self.width.into(),
            WIDTH_RULE => u64::from(window_width) * u64::from(self.width) / WHOLE,
            _ => own_width,
        };
        let width = width.min(MAX_SIDE);
        let height = match self.rules & HEIGHT_RULE {
            FIXED_HEIGHT => self.height.into(),
            HEIGHT_RULE => width * own_height * u64::from(self.height) / (own_width * WHOLE),
            _ => own_height,
        };
        [width as u32, height.min(MAX_SIDE) as u32]
    }
}

impl Glk<'_> {
    /// Returns whether it could. In a text buffer, `x` says how the picture is aligned.
    pub(super) fn draw_picture(&mut self, [window, number, x, y]: [u32; 4], scale: Scale) -> Result<bool, Fault> {
        let Some(file) = self.resources.picture(number) else { return Ok(false) };
        let Some(window) = self.state.windows.get_mut(&window) else { return Ok(false) };
        let [width, height] = scale.size_of(file, window.area.width);
        match &mut window.content {
            Content::Buffer(_) | Content::Graphics(_) if width == 0 || height == 0 => {}
            Content::Buffer(runs) => {
                let placement = match x {
                    LEFT_MARGIN => Placement::Left,
                    RIGHT_MARGIN => Placement::Right,
                    _ => Placement::Inline,
                };
                let picture = Some(Picture { number, width, height, placement });
                runs.push(Run { text: String::new(), style: window.style, link: window.link, picture });
                self.count_printed(CHARS_PER_PICTURE)?;
            }
            Content::Graphics(drawing) => {
                let shape = Shape { left: x as i32, top: y as i32, width, height, paint: Paint::Picture(number) };
                // A PNG may be transparent in places.
                let steps = drawing.draw(shape, !file.is_png);
                self.spend(steps)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Fills a rectangle with a colour, or else with its window's background.
    pub(super) fn fill(
        &mut self,
        window: Id,
        colour: Option<u32>,
        [x, y, width, height]: [u32; 4],
    ) -> Result<(), Fault> {
        let Some(drawing) = self.drawing(window).filter(|_| width > 0 && height > 0) else { return Ok(()) };
        let paint = Paint::Colour(colour.unwrap_or(drawing.background) & WHITE);
        let [width, height] = [width, height].map(|side| side.min(MAX_SIDE as u32));
        let steps = drawing.draw(Shape { left: x as i32, top: y as i32, width, height, paint }, true);
        self.spend(steps)
    }

    pub(super) fn set_background(&mut self, window: Id, colour: u32) {
        if let Some(drawing) = self.drawing(window) {
            drawing.background = colour & WHITE;
        }
    }

    fn drawing(&mut self, window: Id) -> Option<&mut Drawing> {
        match &mut self.state.windows.get_mut(&window)?.content {
            Content::Graphics(drawing) => Some(drawing),
            _ => None,
        }
    }
}
