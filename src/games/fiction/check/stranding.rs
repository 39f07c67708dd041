//! Finds where a free thing could be put down and then not fetched again.
//!
//! A thing is safe in a spot while the player can go there, pick it up, and come back to the very same world.

use indexmap::IndexSet;

use super::graph::{Edge, Graph};
use super::moves::{Drops, Moves};
use crate::games::budget::Exhausted;
use crate::games::fiction::scene::Scene;
use crate::games::fiction::story::Spot;
use crate::games::fiction::story::{Deed, Story, ThingId};
use crate::games::fiction::world::World;

/// A set of spots: a bit for each of a story's 200 places and 300 things.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Spots([u64; 8]);

impl Spots {
    fn add(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    fn has(self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn spots(self, story: &Story) -> impl Iterator<Item = Spot> {
        let places = story.places.len();
        let bits = (0..places + story.changeable).filter(move |&bit| self.has(bit));
        bits.map(move |bit| if bit < places { Spot::Place(bit) } else { Spot::Thing(bit - places) })
    }

    /// Where a thing could be picked up from, without a step.
    fn at_hand(scene: Scene) -> Self {
        let (story, world, mut spots) = (scene.story, scene.world, Self::default());
        if scene.is_lit() {
            spots.add(world.place());
        }
        for holder in scene.changeable().filter(|&thing| scene.thing(thing).is_holder()) {
            if scene.can_see(holder) && !scene.is_shut(holder) && scene.barrier(holder).is_none() {
                spots.add(story.places.len() + holder);
            }
        }
        spots
    }
}

/// Each free thing with each spot where it is not safe.
pub fn unsafe_drops(moves: &Moves, graph: &Graph) -> Result<Drops, Exhausted> {
    let (story, budget) = (moves.story, moves.budget);
    // Things are fetched in this order, and fetching one may use those before it. Keys go first, as the most useful.
    let mut order: Vec<ThingId> = (0..story.changeable).filter(|&thing| moves.is_free(thing)).collect();
    order.sort_by_key(|&thing| !story.things.iter().any(|lock| lock.key == Some(thing)));
    // Few worlds differ in what is at hand, so each holds only the number of its set.
    let (mut sets, mut at_hand) = (IndexSet::new(), Vec::new());
    for world in graph.worlds.iter().filter(|_| !order.is_empty()) {
        budget.make_sure_of(2 * size_of::<Spots>() * sets.len())?;
        at_hand.push(sets.insert_full(Spots::at_hand(moves.scene(world))).0 as u32);
    }
    let (mut drops, mut is_fetched) = (Drops::new(), vec![false; story.changeable]);
    for &thing in &order {
        budget.spend(8 * graph.size() + graph.needs.iter().map(|needs| needs.maybe.len()).sum::<usize>())?;
        let is_usable: Vec<bool> =
            graph.needs.iter().map(|needs| needs.maybe.iter().all(|&it| is_fetched[it])).collect();
        is_fetched[thing] = true;
        let (circuit, count) = circuits(graph, |edge| is_usable[edge.needs as usize]);
        budget.make_sure_of(size_of::<Spots>() * (count + 2 * sets.len()))?;
        let mut safe = vec![Spots::default(); count];
        at_hand.iter().zip(&circuit).for_each(|(&set, &circuit)| safe[circuit as usize].merge(sets[set as usize]));

        let is_carried = |world: &World| world.is_in_hand(thing) && world.ending().is_none();
        let mut lost = Spots::default();
        for (from, world) in graph.worlds.iter().enumerate().filter(|(_, world)| is_carried(world)) {
            let safe_here = safe[circuit[from] as usize];
            if !safe_here.has(world.place()) && !moves.play(world, Deed::Drop.on(thing))?.world.is_in_hand(thing) {
                lost.add(world.place());
            }
            for edge in graph.edges(from).iter().filter(|edge| circuit[edge.to as usize] != circuit[from]) {
                if graph.needs[edge.needs as usize].surely != Some(thing) && is_carried(&graph.worlds[edge.to as usize])
                {
                    lost.merge(safe_here.without(safe[circuit[edge.to as usize] as usize]));
                }
            }
        }
        drops.extend(lost.spots(story).map(|spot| (thing, spot)));
    }
    Ok(drops)
}

/// Numbers the strongly connected components by Tarjan's method, with a stack of its own since the graph is deep.
fn circuits(graph: &Graph, is_usable: impl Fn(&Edge) -> bool) -> (Vec<u32>, usize) {
    const UNSET: u32 = u32::MAX;
    let size = graph.worlds.len();
    let (mut circuit, mut order, mut lowest) = (vec![UNSET; size], vec![UNSET; size], vec![UNSET; size]);
    let (mut open, mut visits, mut count) = (Vec::new(), 0, 0);
    for root in 0..size {
        let mut trail = if order[root] == UNSET { vec![(root, 0)] } else { Vec::new() };
        while let Some((world, edge)) = trail.pop() {
            if edge == 0 {
                (order[world], lowest[world], visits) = (visits, visits, visits + 1);
                open.push(world);
            }
            if let Some(next) = graph.edges(world).get(edge) {
                trail.push((world, edge + 1));
                let to = next.to as usize;
                if is_usable(next) && order[to] == UNSET {
                    trail.push((to, 0));
                } else if is_usable(next) && circuit[to] == UNSET {
                    lowest[world] = lowest[world].min(order[to]);
                }
            } else if lowest[world] == order[world] {
                let start = open.iter().rposition(|&member| member == world).unwrap_or(0);
                open.drain(start..).for_each(|member| circuit[member] = count);
                count += 1;
            } else if let Some(&(parent, _)) = trail.last() {
                lowest[parent] = lowest[parent].min(lowest[world]);
            }
        }
    }
    (circuit, count as usize)
}
