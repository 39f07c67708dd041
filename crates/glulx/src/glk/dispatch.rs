//! From a selector and its arguments to what Glk does.

use parlour_reading::Fault;

use super::call::{Answer, Call, DONE, change, next_after};
use super::dates::Time;
use super::events::{LineRequest, Request};
use super::graphics::{FIXED_SIZE, Scale};
use super::selectors::*;
use super::streams::READ;
use super::unicode::Conversion;
use super::windows::{Content, Window};
use super::{Glk, read_words, styles};
use crate::memory::{Memory, to_latin_1};
use crate::stack::Values;

const STEPS_PER_CALL: usize = 30;

pub enum Reply {
    Value(u32),
    /// The story waits for an event, to be written at this address.
    Select(u32),
    Exit,
}

impl Glk<'_> {
    pub fn call(
        &mut self,
        selector: u32,
        given: &[u32],
        memory: &mut Memory,
        stack: &mut Values,
    ) -> Result<Reply, Fault> {
        self.spend(STEPS_PER_CALL + given.len())?;
        let arguments = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0));
        match selector {
            EXIT => return Ok(Reply::Exit),
            SELECT => return Ok(Reply::Select(arguments[0])),
            _ => {}
        }
        let mut call = Call { glk: self, memory, stack, selector, arguments };
        let groups = [Call::text, Call::streams, Call::windows, Call::input, Call::graphics, Call::files, Call::dates];
        for group in groups {
            if let Some(value) = group(&mut call)? {
                return Ok(Reply::Value(value));
            }
        }
        // Sound, the mouse and a few others are declined by doing nothing.
        Ok(Reply::Value(0))
    }
}

impl Call<'_, '_, '_> {
    fn text(&mut self) -> Answer {
        let [first, second, third, fourth, ..] = self.arguments;
        let current = self.glk.state.current_stream;
        match self.selector {
            PUT_CHAR => self.glk.put(current, first & 0xff, self.memory).and(DONE),
            PUT_CHAR_UNI => self.glk.put(current, first, self.memory).and(DONE),
            PUT_CHAR_STREAM => self.glk.put(first, second & 0xff, self.memory).and(DONE),
            PUT_CHAR_STREAM_UNI => self.glk.put(first, second, self.memory).and(DONE),
            PUT_STRING | PUT_STRING_UNI => self.put_string(current, first),
            PUT_STRING_STREAM | PUT_STRING_STREAM_UNI => self.put_string(first, second),
            PUT_BUFFER | PUT_BUFFER_UNI => self.put_array(current, first, second, self.selector == PUT_BUFFER_UNI),
            PUT_BUFFER_STREAM => self.put_array(first, second, third, false),
            PUT_BUFFER_STREAM_UNI => self.put_array(first, second, third, true),

            SET_STYLE => self.set_style(current, first),
            SET_STYLE_STREAM => self.set_style(first, second),
            SET_HYPERLINK => change(self.window_of(current), |window| window.link = first),
            SET_HYPERLINK_STREAM => change(self.window_of(first), |window| window.link = second),
            STYLEHINT_SET | STYLEHINT_CLEAR => {
                self.glk.spend(self.glk.state.hints.len())?;
                let value = (self.selector == STYLEHINT_SET).then_some(fourth.cast_signed());
                self.glk.state.set_hint(first, second, third, value);
                DONE
            }
            STYLE_DISTINGUISH => {
                self.of_window(|window| (window.looks.get(second as usize) != window.looks.get(third as usize)).into())
            }
            STYLE_MEASURE => {
                let look = self.window().and_then(|window| window.looks.get(second as usize).copied());
                let measured = look.and_then(|look| styles::measure(look, third));
                self.write(fourth, &[measured.unwrap_or(0)])?;
                Ok(Some(measured.is_some().into()))
            }

            CHAR_TO_LOWER => Ok(Some(Conversion::Lower.apply_to_latin_1(first as u8))),
            CHAR_TO_UPPER => Ok(Some(Conversion::Upper.apply_to_latin_1(first as u8))),
            BUFFER_TO_LOWER_CASE_UNI => self.convert(Conversion::Lower),
            BUFFER_TO_UPPER_CASE_UNI => self.convert(Conversion::Upper),
            BUFFER_TO_TITLE_CASE_UNI => self.convert(Conversion::Title { lowers_rest: fourth != 0 }),
            BUFFER_CANON_DECOMPOSE_UNI => self.convert(Conversion::Decompose),
            BUFFER_CANON_NORMALIZE_UNI => self.convert(Conversion::Compose),
            GESTALT | GESTALT_EXT => self.gestalt().map(Some),
            _ => Ok(None),
        }
    }

    fn streams(&mut self) -> Answer {
        let [first, second, third, fourth, ..] = self.arguments;
        let glk = &mut *self.glk;
        Ok(Some(match self.selector {
            STREAM_ITERATE => return self.iterated(next_after(&self.glk.state.streams, first, |stream| stream.rock)),
            STREAM_GET_ROCK => glk.state.streams.get(&first).map_or(0, |stream| stream.rock),
            STREAM_OPEN_FILE => glk.open_file([first, second, third], false),
            STREAM_OPEN_FILE_UNI => glk.open_file([first, second, third], true),
            STREAM_OPEN_MEMORY => glk.open_memory([first, second, third, fourth], false),
            STREAM_OPEN_MEMORY_UNI => glk.open_memory([first, second, third, fourth], true),
            STREAM_OPEN_RESOURCE => glk.open_resource(first, second, false),
            STREAM_OPEN_RESOURCE_UNI => glk.open_resource(first, second, true),
            STREAM_CLOSE => {
                let counts = glk.close_stream(first);
                return self.write(second, &counts).and(DONE);
            }
            STREAM_SET_POSITION => {
                glk.seek(first, second.cast_signed(), third);
                0
            }
            STREAM_GET_POSITION => glk.position(first),
            STREAM_SET_CURRENT => {
                glk.state.current_stream = first;
                0
            }
            STREAM_GET_CURRENT => glk.state.current_stream,
            GET_CHAR_STREAM => glk.get(first, self.memory)?.map_or(u32::MAX, to_latin_1),
            GET_CHAR_STREAM_UNI => glk.get(first, self.memory)?.unwrap_or(u32::MAX),
            GET_BUFFER_STREAM | GET_BUFFER_STREAM_UNI => {
                self.get_array(self.selector == GET_BUFFER_STREAM_UNI, false)?
            }
            GET_LINE_STREAM | GET_LINE_STREAM_UNI => self.get_array(self.selector == GET_LINE_STREAM_UNI, true)?,
            _ => return Ok(None),
        }))
    }

    fn windows(&mut self) -> Answer {
        let [first, second, third, fourth, fifth, ..] = self.arguments;
        match self.selector {
            WINDOW_ITERATE => self.iterated(next_after(&self.glk.state.windows, first, |window| window.rock)),
            WINDOW_GET_ROOT => Ok(Some(self.glk.state.root)),
            WINDOW_GET_SIBLING => Ok(Some(self.glk.state.sibling(first).unwrap_or(0))),
            WINDOW_GET_ROCK => self.of_window(|window| window.rock),
            WINDOW_GET_TYPE => self.of_window(|window| window.content.window_type()),
            WINDOW_GET_PARENT => self.of_window(|window| window.parent),
            WINDOW_GET_STREAM => self.of_window(|window| window.stream),
            WINDOW_GET_ECHO_STREAM => self.of_window(|window| window.echo),
            WINDOW_SET_ECHO_STREAM => change(self.window(), |window| window.echo = second),
            WINDOW_OPEN => self.glk.open_window([first, second, third, fourth, fifth]).map(Some),
            WINDOW_CLOSE => {
                let counts = self.glk.close_window(first)?;
                self.write(second, &counts).and(DONE)
            }
            WINDOW_GET_SIZE => {
                let size = self.window().map_or([0, 0], |window| window.size());
                self.write_each(&size)
            }
            WINDOW_SET_ARRANGEMENT => self.glk.rearrange(first, second, third, fourth).and(DONE),
            WINDOW_GET_ARRANGEMENT => {
                let split = self.window().and_then(|window| window.split());
                self.write_each(&split.map_or([0; 3], |split| [split.method, split.size, split.key]))
            }
            WINDOW_CLEAR => self.glk.clear_window(first).and(DONE),
            WINDOW_MOVE_CURSOR => {
                if let Some(Window { content: Content::Grid(grid), .. }) = self.window() {
                    grid.column = second;
                    grid.row = third;
                }
                DONE
            }
            SET_WINDOW => {
                self.glk.state.current_stream = self.window().map_or(0, |window| window.stream);
                DONE
            }
            _ => Ok(None),
        }
    }

    fn input(&mut self) -> Answer {
        let [first, second, third, fourth, ..] = self.arguments;
        match self.selector {
            REQUEST_LINE_EVENT | REQUEST_LINE_EVENT_UNI => {
                let is_unicode = self.selector == REQUEST_LINE_EVENT_UNI;
                let line =
                    LineRequest { address: second, capacity: third, prefilled: fourth, is_unicode, is_echoed: true };
                self.glk.request(first, Request::Line(line));
                DONE
            }
            REQUEST_CHAR_EVENT => {
                self.glk.request(first, Request::Key(false));
                DONE
            }
            REQUEST_CHAR_EVENT_UNI => {
                self.glk.request(first, Request::Key(true));
                DONE
            }
            CANCEL_LINE_EVENT => self.glk.cancel_line(first)?.write(second, self.memory, self.stack).and(DONE),
            CANCEL_CHAR_EVENT => {
                self.glk.cancel_key(first);
                DONE
            }
            SET_ECHO_LINE_EVENT => change(self.window(), |window| window.echoes_input = second != 0),
            REQUEST_HYPERLINK_EVENT => change(self.window(), |window| window.takes_links = true),
            CANCEL_HYPERLINK_EVENT => change(self.window(), |window| window.takes_links = false),
            REQUEST_TIMER_EVENTS => {
                self.glk.state.timer = first;
                DONE
            }
            SELECT_POLL => self.glk.poll().write(first, self.memory, self.stack).and(DONE),
            _ => Ok(None),
        }
    }

    fn graphics(&mut self) -> Answer {
        let [first, second, third, fourth, fifth, sixth, seventh, _] = self.arguments;
        let scale = match self.selector {
            IMAGE_DRAW => Scale::default(),
            IMAGE_DRAW_SCALED => Scale { width: fifth, height: sixth, rules: FIXED_SIZE },
            IMAGE_DRAW_SCALED_EXT => Scale { width: fifth, height: sixth, rules: seventh },
            IMAGE_GET_INFO => {
                let size = self.glk.resources.picture(first).map(|picture| [picture.width, picture.height]);
                self.write_each(&size.unwrap_or_default())?;
                return Ok(Some(size.is_some().into()));
            }
            WINDOW_ERASE_RECT => return self.glk.fill(first, None, [second, third, fourth, fifth]).and(DONE),
            WINDOW_FILL_RECT => return self.glk.fill(first, Some(second), [third, fourth, fifth, sixth]).and(DONE),
            WINDOW_SET_BACKGROUND_COLOR => {
                self.glk.set_background(first, second);
                return DONE;
            }
            _ => return Ok(None),
        };
        Ok(Some(self.glk.draw_picture([first, second, third, fourth], scale)?.into()))
    }

    fn files(&mut self) -> Answer {
        let [first, second, third, ..] = self.arguments;
        let references = &self.glk.state.references;
        Ok(Some(match self.selector {
            FILEREF_ITERATE => return self.iterated(next_after(references, first, |reference| reference.rock)),
            FILEREF_GET_ROCK => references.get(&first).map_or(0, |reference| reference.rock),
            FILEREF_CREATE_TEMP => self.glk.refer_to_temporary(first, second),
            FILEREF_CREATE_BY_PROMPT => self.glk.refer_by_prompt(first, second == READ, third),
            FILEREF_CREATE_BY_NAME => {
                let name = String::from_iter(self.string(second)?.into_iter().filter_map(char::from_u32));
                self.glk.refer_by_name(first, &name, third)
            }
            FILEREF_CREATE_FROM_FILEREF => {
                let place = references.get(&second).map(|reference| reference.file.place.clone());
                place.map_or(0, |place| self.glk.add_reference(place, first, third))
            }
            FILEREF_DESTROY => {
                self.glk.state.references.remove(&first);
                0
            }
            FILEREF_DELETE_FILE => {
                self.glk.delete_file(first);
                0
            }
            FILEREF_DOES_FILE_EXIST => {
                references.get(&first).and_then(|reference| self.glk.file(&reference.file.place)).is_some().into()
            }
            _ => return Ok(None),
        }))
    }

    fn dates(&mut self) -> Answer {
        let [first, second, third, ..] = self.arguments;
        match self.selector {
            CURRENT_TIME | CURRENT_SIMPLE_TIME => {
                // A story that watches the clock in a loop must see it move.
                self.glk.now += 1;
                let now = Time::of_millis(self.glk.now);
                if self.selector == CURRENT_TIME {
                    self.write(first, &now.words()).and(DONE)
                } else {
                    Ok(Some(now.simple(first)))
                }
            }
            TIME_TO_DATE_UTC | TIME_TO_DATE_LOCAL => {
                let time = Time::of_words(read_words(first, self.memory, self.stack)?);
                self.write(second, &time.date()).and(DONE)
            }
            SIMPLE_TIME_TO_DATE_UTC | SIMPLE_TIME_TO_DATE_LOCAL => {
                self.write(third, &Time::of_simple(first, second).date()).and(DONE)
            }
            DATE_TO_TIME_UTC | DATE_TO_TIME_LOCAL => {
                let time = Time::of_date(read_words(first, self.memory, self.stack)?);
                self.write(second, &time.words()).and(DONE)
            }
            DATE_TO_SIMPLE_TIME_UTC | DATE_TO_SIMPLE_TIME_LOCAL => {
                Ok(Some(Time::of_date(read_words(first, self.memory, self.stack)?).simple(second)))
            }
            _ => Ok(None),
        }
    }
}
