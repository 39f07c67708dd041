//! Every world that can be reached, and the moves between them.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use indexmap::IndexSet;

use super::freedom::involved;
use super::moves::Moves;
use crate::games::budget::Exhausted;
use crate::games::fiction::story::{Action, Deed, Outcome, ThingId};
use crate::games::fiction::turn::Turn;
use crate::games::fiction::world::World;

/// The most worlds in one search.
pub const MAX_WORLDS: usize = 400_000;
/// Finding a world among a great many, which misses the processor's cache.
const STEPS_PER_EDGE: usize = 80;
/// An edge, with room for its vector to grow and for the edge that leads back.
const BYTES_PER_EDGE: usize = 14;
/// What is kept of each distinct action in each place.
const BYTES_PER_NEED: usize = 160;
/// The longest win or dead end that a report spells out.
const MAX_COMMANDS: usize = 5000;

/// Why a search stopped short.
pub enum Halt {
    /// It reached its limit.
    Limit,
    /// This automatic rule would not stop firing.
    Runaway(usize),
}

impl From<Exhausted> for Halt {
    fn from(Exhausted: Exhausted) -> Self {
        Self::Limit
    }
}

/// What a move has to do with the free things.
#[derive(PartialEq, Eq, Hash)]
pub struct Needs {
    /// Those that it may need at hand.
    pub maybe: Vec<ThingId>,
    /// One that it certainly needs in hand.
    pub surely: Option<ThingId>,
}

/// A move from one world to another.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: u32,
    /// An index into [`Graph::needs`].
    pub needs: u32,
}

/// Worlds are numbered breadth first, so a lower number is never further from the start.
pub struct Graph {
    pub worlds: IndexSet<World>,
    pub needs: IndexSet<Needs>,
    /// The rules that some move has fired.
    pub fired: Vec<bool>,
    edges: Vec<Edge>,
    first_edges: Vec<usize>,
    parents: Vec<u32>,
    /// The memory that it has been charged for.
    bytes: usize,
}

impl Graph {
    /// Plays every move in every world, from the opening on.
    pub fn explore(moves: &Moves) -> Result<Self, Halt> {
        let story = moves.story;
        let mut graph = Self {
            worlds: IndexSet::new(),
            needs: IndexSet::new(),
            fired: vec![false; story.rules.len()],
            edges: Vec::new(),
            first_edges: vec![0],
            parents: Vec::new(),
            bytes: 0,
        };
        let mut opening = Turn::silent(story, World::of(story), moves.budget);
        opening.settle();
        moves.budget.check()?;
        graph.reach(moves, opening, 0)?;
        let mut known_needs = HashMap::new();
        let mut next = 0;
        while let Some(world) = graph.worlds.get_index(next).cloned() {
            for action in moves.candidates(&world)? {
                let turn = moves.play(&world, action)?;
                if turn.world == world && turn.runaway.is_none() {
                    continue;
                }
                let to = graph.reach(moves, turn, next)?;
                let needs = match known_needs.entry((world.place(), action)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(unknown) => {
                        let needs = needs_of(moves, &world, action);
                        graph.allocate(moves, BYTES_PER_NEED + size_of_val(&needs.maybe[..]))?;
                        *unknown.insert(graph.needs.insert_full(needs).0)
                    }
                };
                graph.allocate(moves, BYTES_PER_EDGE)?;
                graph.edges.push(Edge { to: to as u32, needs: needs as u32 });
            }
            graph.first_edges.push(graph.edges.len());
            next += 1;
        }
        Ok(graph)
    }

    /// Frees the graph, and gives its memory back to the budget.
    pub fn release(self, moves: &Moves) {
        moves.budget.release(self.bytes);
    }

    /// The moves out of a world.
    pub fn edges(&self, from: usize) -> &[Edge] {
        &self.edges[self.first_edges[from]..self.first_edges[from + 1]]
    }

    /// How many worlds and moves there are.
    pub fn size(&self) -> usize {
        self.worlds.len() + self.edges.len()
    }

    /// The winning world that takes the fewest commands.
    pub fn nearest_win(&self) -> Option<usize> {
        self.worlds.iter().position(|world| world.ending() == Some(Outcome::Won))
    }

    /// The nearest world that is not an ending and from which no win can be reached.
    pub fn nearest_dead_end(&self) -> Option<usize> {
        let mut worlds = self.worlds.iter().zip(self.distances_to_win());
        worlds.position(|(world, distance)| distance.is_none() && world.ending().is_none())
    }

    /// For each world, the fewest commands that win from it, if any do.
    pub fn distances_to_win(&self) -> Vec<Option<u32>> {
        // The edges turned round, as one list in which each world's sources end where the next one's begin.
        let mut starts = vec![0_u32; self.worlds.len() + 1];
        self.edges.iter().for_each(|edge| starts[edge.to as usize] += 1);
        (1..starts.len()).for_each(|world| starts[world] += starts[world - 1]);
        let mut sources = vec![0_u32; self.edges.len()];
        for from in 0..self.worlds.len() {
            for edge in self.edges(from) {
                starts[edge.to as usize] -= 1;
                sources[starts[edge.to as usize] as usize] = from as u32;
            }
        }
        let is_won = |world: &World| world.ending() == Some(Outcome::Won);
        let mut distances: Vec<Option<u32>> = self.worlds.iter().map(|world| is_won(world).then_some(0)).collect();
        let mut waiting: VecDeque<usize> = (0..distances.len()).filter(|&world| distances[world].is_some()).collect();
        while let Some(world) = waiting.pop_front() {
            for &source in &sources[starts[world] as usize..starts[world + 1] as usize] {
                if distances[source as usize].is_none() {
                    distances[source as usize] = distances[world].map(|distance| distance + 1);
                    waiting.push_back(source as usize);
                }
            }
        }
        distances
    }

    /// The fewest commands that lead from the start to a world.
    pub fn commands_to(&self, moves: &Moves, goal: usize) -> Result<Vec<String>, Halt> {
        let trail: Vec<usize> =
            std::iter::successors(Some(goal), |&it| (it > 0).then(|| self.parents[it] as usize)).collect();
        if trail.len() > MAX_COMMANDS {
            return Err(Halt::Limit);
        }
        let mut commands = Vec::new();
        for pair in trail.windows(2).rev() {
            let (next, world) = (&self.worlds[pair[0]], &self.worlds[pair[1]]);
            for action in moves.candidates(world)? {
                if moves.play(world, action)?.world == *next {
                    commands.push(moves.scene(world).command(action));
                    break;
                }
            }
        }
        Ok(commands)
    }

    fn allocate(&mut self, moves: &Moves, bytes: usize) -> Result<(), Exhausted> {
        self.bytes += bytes;
        moves.budget.allocate(bytes)
    }

    fn reach(&mut self, moves: &Moves, turn: Turn, from: usize) -> Result<usize, Halt> {
        turn.runaway.map_or(Ok(()), |rule| Err(Halt::Runaway(rule)))?;
        turn.fired.iter().for_each(|&rule| self.fired[rule] = true);
        moves.budget.charge(STEPS_PER_EDGE);
        if let Some(known) = self.worlds.get_index_of(&turn.world) {
            return Ok(known);
        }
        if self.worlds.len() >= MAX_WORLDS {
            return Err(Halt::Limit);
        }
        self.allocate(moves, moves.bytes_per_world())?;
        self.parents.push(from as u32);
        Ok(self.worlds.insert_full(turn.world).0)
    }
}

fn needs_of(moves: &Moves, world: &World, action: Action) -> Needs {
    let mut maybe = involved(moves.scene(world), action);
    maybe.retain(|&thing| moves.is_free(thing));
    maybe.sort_unstable();
    maybe.dedup();
    maybe.shrink_to_fit();
    let is_plain_locking = moves.story.deed(action) == Deed::Lock && !moves.scene(world).has_rule(action);
    Needs { maybe, surely: action.nouns[1].filter(|_| is_plain_locking) }
}
