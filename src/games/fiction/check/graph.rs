//! Every world that can be reached, and the moves between them.

use std::collections::VecDeque;

use indexmap::IndexSet;

use super::freedom::involved;
use super::moves::Moves;
use crate::games::fiction::scene::Scene;
use crate::games::fiction::story::{Action, Deed, Outcome, ThingId};
use crate::games::fiction::turn::Turn;
use crate::games::fiction::world::World;

/// The most worlds in one search.
pub const MAX_WORLDS: usize = 400_000;
const MAX_EDGES: usize = 4_000_000;
/// And the most cells in all of them, for stories whose worlds are large.
const MAX_CELLS: usize = 32_000_000;

/// Why a search stopped short.
pub enum Halt {
    /// It reached its limit.
    Limit,
    /// This automatic rule would not stop firing.
    Runaway(usize),
}

/// What is left of the work that a check may do.
pub struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.0 = self.0.checked_sub(work).ok_or(Halt::Limit)?;
        Ok(())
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
}

impl Graph {
    pub fn explore(moves: &Moves, budget: &mut Budget) -> Result<Self, Halt> {
        let story = moves.story;
        let (worlds, needs, fired) = (IndexSet::new(), IndexSet::new(), vec![false; story.rules.len()]);
        let mut graph = Self { worlds, needs, fired, edges: Vec::new(), first_edges: vec![0], parents: Vec::new() };
        let mut opening = Turn::silent(story, World::of(story));
        opening.settle();
        graph.reach(opening, 0)?;
        let limit = MAX_WORLDS.min(MAX_CELLS / (story.changeable + story.flag_count / 16 + 2));
        let (cost, mut known_needs) = (moves.cost(), std::collections::HashMap::new());
        let mut next = 0;
        while let Some(world) = graph.worlds.get_index(next).cloned() {
            let actions = if world.ending().is_none() { moves.candidates(&world) } else { Vec::new() };
            budget.spend(cost * (actions.len() + 4))?;
            for action in actions {
                let turn = moves.play(&world, action);
                budget.spend(turn.effort)?;
                let to = if turn.world == world && turn.runaway.is_none() { next } else { graph.reach(turn, next)? };
                if to != next {
                    let key = (world.place(), action);
                    let needs = *known_needs
                        .entry(key)
                        .or_insert_with(|| graph.needs.insert_full(needs_of(moves, &world, action)).0);
                    graph.edges.push(Edge { to: to as u32, needs: needs as u32 });
                }
                if graph.worlds.len() > limit || graph.edges.len() > MAX_EDGES {
                    return Err(Halt::Limit);
                }
            }
            graph.first_edges.push(graph.edges.len());
            next += 1;
        }
        Ok(graph)
    }

    pub fn edges(&self, from: usize) -> &[Edge] {
        &self.edges[self.first_edges[from]..self.first_edges[from + 1]]
    }

    pub fn size(&self) -> usize {
        self.worlds.len() + self.edges.len()
    }

    pub fn nearest_win(&self) -> Option<usize> {
        self.worlds.iter().position(|world| world.ending() == Some(Outcome::Won))
    }

    /// The nearest world that is not an ending and from which no win can be reached.
    pub fn nearest_dead_end(&self) -> Option<usize> {
        let mut sources = vec![Vec::new(); self.worlds.len()];
        for from in 0..self.worlds.len() {
            self.edges(from).iter().for_each(|edge| sources[edge.to as usize].push(from as u32));
        }
        let mut can_win: Vec<bool> = self.worlds.iter().map(|world| world.ending() == Some(Outcome::Won)).collect();
        let mut waiting: VecDeque<usize> = (0..can_win.len()).filter(|&world| can_win[world]).collect();
        while let Some(world) = waiting.pop_front() {
            let earlier = sources[world].iter().map(|&source| source as usize);
            waiting.extend(earlier.filter(|&source| !std::mem::replace(&mut can_win[source], true)));
        }
        (0..can_win.len()).find(|&world| !can_win[world] && self.worlds[world].ending().is_none())
    }

    /// The fewest commands that lead from the start to a world.
    pub fn commands_to(&self, moves: &Moves, goal: usize) -> Vec<String> {
        let mut trail: Vec<usize> =
            std::iter::successors(Some(goal), |&it| (it > 0).then(|| self.parents[it] as usize)).collect();
        trail.reverse();
        let command = |pair: &[usize]| {
            let (world, next) = (&self.worlds[pair[0]], &self.worlds[pair[1]]);
            let action =
                moves.candidates(world).into_iter().find(|&action| moves.play(world, action).world == *next)?;
            Some(Scene { story: moves.story, world }.command(action))
        };
        trail.windows(2).filter_map(command).collect()
    }

    fn reach(&mut self, turn: Turn, from: usize) -> Result<usize, Halt> {
        turn.runaway.map_or(Ok(()), |rule| Err(Halt::Runaway(rule)))?;
        turn.fired.iter().for_each(|&rule| self.fired[rule] = true);
        let (index, is_new) = self.worlds.insert_full(turn.world);
        self.parents.extend(is_new.then_some(from as u32));
        Ok(index)
    }
}

fn needs_of(moves: &Moves, world: &World, action: Action) -> Needs {
    let mut maybe = involved(moves.story, world.place(), action);
    maybe.retain(|&thing| moves.is_free(thing));
    let is_plain_locking = moves.story.deed(action) == Deed::Lock && moves.story.rules_for(action).next().is_none();
    Needs { maybe, surely: action.nouns[1].filter(|_| is_plain_locking) }
}
