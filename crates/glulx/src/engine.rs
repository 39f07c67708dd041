//! A story of Glulx, as a reading runs it.

use parlour_core::dice::{Dice, Seed};
use parlour_core::stored::Damaged;
use parlour_reading::stored::FrozenReading;
use parlour_reading::{
    Action, Context, Engine, Fault, Outcome, PictureFile, Resources, Resumed, Screen, Status, Vocabulary, Waiting,
};

use crate::glk::{Event, GlkState};
use crate::heap::Heap;
use crate::machine::{Generator, Machine, Settings, Stop, UndoState};
use crate::story::Story;
use crate::{quetzal, stored};

/// How many of the first words of RAM are taken to be variables. Inform puts its globals there.
const GLOBALS: usize = 1024;
/// How often a timer is fired for a key, when the story is waiting for nothing but the timer.
const MAX_TIMERS_SKIPPED: usize = 200;

/// A machine between two turns, apart from its memory.
#[derive(Clone, Debug)]
pub struct Resting {
    /// As the specification lays it out. It is empty once the story has ended.
    pub(crate) stack: Vec<u32>,
    /// Where the story wants its next event.
    pub(crate) event_address: u32,
    pub(crate) heap: Heap,
    pub(crate) settings: Settings,
    pub(crate) glk: GlkState,
}

#[derive(Clone, Debug)]
pub struct Lasting {
    pub(crate) generator: Generator,
    /// What the story last kept with `saveundo`, as a delta from the present memory.
    pub(crate) story_undo: Option<UndoState>,
}

impl Story {
    /// Where a picture is in the story's file.
    pub fn picture(&self, number: u32) -> Option<&PictureFile> {
        self.resources.picture(number)
    }
}

impl Engine for Story {
    type Machine = Resting;
    type Lasting = Lasting;

    const LATEST_FORMAT: i64 = 1;
    const MAX_HISTORY_BYTES: usize = 96 << 10;
    const HAS_DATA_FILES: bool = true;

    fn load(code: Vec<u8>, resources: Resources) -> Result<Self, String> {
        Self::of_code(code, resources)
    }

    fn loaded_bytes(&self) -> usize {
        let data_bytes: usize = self.resources.data.iter().map(|(_, bytes)| bytes.len()).sum();
        self.rom().len() + self.initial_ram().len() + data_bytes + self.max_spare_bytes()
    }

    fn initial_memory(&self) -> &[u8] {
        self.initial_ram()
    }

    fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| self.read_vocabulary())
    }

    fn new_lasting(seed: Seed) -> Lasting {
        Lasting { generator: Generator { dice: Dice::new(seed), seeded: None }, story_undo: None }
    }

    fn forget_undo(lasting: &mut Lasting) {
        lasting.story_undo = None;
    }

    fn start(&self, mut context: Context<Self>) -> Result<Outcome<Self>, Fault> {
        Self::forget_undo(&mut context.lasting);
        let mut machine = Machine::new(self, self.initial_ram(), GlkState::default(), &context)?;
        let stop = machine.start();
        finish(self, machine, stop, None)
    }

    fn resume(&self, from: Resumed<Self>, action: Action, context: Context<Self>) -> Result<Outcome<Self>, Fault> {
        let mut machine = Machine::new(self, from.memory, from.machine.glk.clone(), &context)?;
        machine.heap = from.machine.heap.clone();
        machine.settings = from.machine.settings.clone();
        let stop = match action {
            Action::Restore => machine.restore_unasked(context.save.unwrap_or_default()),
            _ => act(&mut machine, from.machine, action),
        };
        finish(self, machine, stop, Some(&from))
    }

    fn is_valid(&self, machine: &Resting, memory_bytes: usize) -> bool {
        self.may_have_ram_of(memory_bytes) && machine.glk.is_valid()
    }

    fn screen(machine: &Resting) -> Screen {
        machine.glk.screen()
    }

    fn stored_bytes(machine: &Resting) -> usize {
        size_of_val(&machine.stack[..]) + size_of_val(&machine.heap.blocks[..]) + machine.glk.stored_bytes()
    }

    fn tidy_save(&self, file: &[u8]) -> Result<Vec<u8>, &'static str> {
        quetzal::read(self, file).map(|state| quetzal::write(self, &state, None))
    }

    fn pack(reading: &FrozenReading<Self>) -> Vec<u8> {
        stored::write(reading)
    }

    fn unpack(format: i64, state: &[u8]) -> Result<FrozenReading<Self>, Damaged> {
        stored::read(format, state)
    }
}

fn act(machine: &mut Machine, resting: &Resting, action: Action) -> Result<Stop, Fault> {
    machine.load_stack(&resting.stack)?;
    let event = match action {
        Action::Line(line) => machine.glk.enter_line(line, &mut machine.memory)?,
        Action::Key(key) => machine.glk.press_key(key),
        Action::Link(value) => machine.glk.follow_link(value),
        Action::Timer | Action::Restore => Some(Event::TIMER),
    };
    if let Some(event) = event {
        return machine.deliver(event, resting.event_address);
    }
    // A key hurries through an animation, so that it can be passed without JavaScript too.
    let mut stop = Stop::Select(resting.event_address);
    for _ in 0..MAX_TIMERS_SKIPPED {
        let Stop::Select(address) = stop else { break };
        if !machine.glk.state.waits_for_timer_alone() {
            break;
        }
        stop = machine.deliver(Event::TIMER, address)?;
    }
    Ok(stop)
}

fn finish(
    story: &Story,
    mut machine: Machine,
    stop: Result<Stop, Fault>,
    from: Option<&Resumed<Story>>,
) -> Result<Outcome<Story>, Fault> {
    let stopped = stop.and_then(|stop| match stop {
        Stop::Select(address) => Ok((machine.glk.state.waiting(), address, machine.lay_out_stack()?)),
        Stop::Quit => Ok((Waiting::Ended, 0, Vec::new())),
    });
    let story_undo = machine.lasting_undo();
    let Machine { code, memory, heap, settings, generator, mut glk, has_restarted, has_restored, saved, .. } = machine;
    story.return_code(code);
    let (waiting, event_address, stack) = stopped?;
    if waiting == Waiting::Ended {
        glk.cancel_requests();
    }

    let reply = glk.take_reply();
    let last = from.filter(|_| !has_restarted);
    Ok(Outcome {
        waiting,
        timer_millis: glk.state.timer_millis(),
        reply,
        status: read_status(&glk.state, &memory.ram, last),
        has_cleared: glk.has_cleared,
        has_restarted,
        has_restored,
        has_missed_save: glk.files.has_missed_save,
        saved,
        files: glk.files.into_changed()?,
        machine: Resting { stack, event_address, heap, settings, glk: glk.state },
        memory: memory.ram,
        lasting: Lasting { generator, story_undo },
    })
}

fn read_status(glk: &GlkState, ram: &[u8], last: Option<&Resumed<Story>>) -> Status {
    let rows = glk.status_rows();
    let last_rows = last.map(|last| last.machine.glk.status_rows()).unwrap_or_default();
    let globals = Vec::from_iter(ram.as_chunks().0.iter().take(GLOBALS).map(|&word| i32::from_be_bytes(word)));
    let turn_label = last.and_then(|last| last.status.turn_label.as_deref());
    Status::read(&rows, &globals, &last_rows, turn_label)
}
