//! A map that draws itself, from the status line's place and the direction that was typed.
//!
//! It holds only what the reader has been seen to do. Where two places cannot be told apart, it leaves them out.

use crate::status::Status;

const MAX_PLACES: usize = 400;
const MAX_WAYS: usize = 1600;
/// Inform gives this name to every place that has no light.
const DARKNESS: &str = "Darkness";

/// Each direction's name and short name, with the columns and rows that it moves by. The first eight are level.
pub const DIRECTIONS: [(&str, &str, (i32, i32)); 12] = [
    ("north", "n", (0, -1)),
    ("south", "s", (0, 1)),
    ("east", "e", (1, 0)),
    ("west", "w", (-1, 0)),
    ("northeast", "ne", (1, -1)),
    ("southwest", "sw", (-1, 1)),
    ("northwest", "nw", (-1, -1)),
    ("southeast", "se", (1, 1)),
    ("up", "u", (0, -1)),
    ("down", "d", (0, 1)),
    ("in", "inside", (1, 0)),
    ("out", "outside", (-1, 0)),
];
const LEVEL_DIRECTIONS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// In the order that they were found.
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    /// It is `None` if the player is somewhere that the map cannot be sure of.
    pub here: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    /// The story's own number for it, if that is known.
    pub(crate) room: Option<u16>,
    /// Whether it leads to others of the same name, as in a maze.
    pub has_lookalikes: bool,
}

/// A way that the player has gone. It says nothing of the way back.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub from: usize,
    pub to: usize,
    /// An index into [`DIRECTIONS`].
    pub(crate) direction: usize,
}

impl Way {
    pub fn name(&self) -> &'static str {
        DIRECTIONS[self.direction].0
    }

    pub(crate) fn step(&self) -> (i32, i32) {
        DIRECTIONS[self.direction].2
    }

    pub fn is_level(&self) -> bool {
        self.direction < LEVEL_DIRECTIONS
    }
}

impl Atlas {
    /// Finds the player, who has not walked to where they are.
    pub(crate) fn arrive(&mut self, status: &Status) {
        self.here = self.find_or_add(status);
    }

    /// Takes in a command, with its reply and the status line after it.
    pub(crate) fn follow(&mut self, command: &str, reply: &str, status: &Status) {
        // Stories mark a death with stars, and may then bring the player back somewhere else.
        let direction = direction_of(command).filter(|_| !reply.contains("***"));
        let (Some(from), Some(direction)) = (self.here, direction) else { return self.arrive(status) };

        let name = name_of(status);
        if self.places[from].name == name {
            let is_described = reply.lines().any(|line| line.trim() == name);
            let has_moved = self.places[from].room != status.room || is_described;
            if !has_moved {
                return;
            }
            self.places[from].has_lookalikes = true;
        }
        self.here = self.find_or_add(status);
        if let Some(to) = self.here.filter(|&to| to != from) {
            self.add_way(Way { from, to, direction });
        }
    }

    /// Whether every place and way that it names exists.
    pub(crate) fn is_valid(&self) -> bool {
        let exists = |place: usize| place < self.places.len();
        let is_whole = |way: &Way| exists(way.from) && exists(way.to) && way.direction < DIRECTIONS.len();
        self.here.is_none_or(exists) && self.ways.iter().all(is_whole) && self.places.len() <= MAX_PLACES
    }

    fn find_or_add(&mut self, status: &Status) -> Option<usize> {
        let name = name_of(status);
        let is_in_doubt = self.places.iter().any(|place| place.name == name && place.has_lookalikes);
        if name.is_empty() || name == DARKNESS || (is_in_doubt && status.room.is_none()) {
            return None;
        }
        let known = self.places.iter().position(|place| place.name == name && place.room == status.room);
        if known.is_some() || is_in_doubt || self.places.len() >= MAX_PLACES {
            return known;
        }
        self.places.push(Place { name: name.into(), room: status.room, has_lookalikes: false });
        Some(self.places.len() - 1)
    }

    fn add_way(&mut self, way: Way) {
        let earlier = self.ways.iter().position(|other| other.from == way.from && other.direction == way.direction);
        match earlier {
            Some(index) if self.ways[index] == way => {}
            // One way has led to two places, so two places of one name have been taken for one.
            Some(_) if self.places[way.from].room.is_none() => {
                self.places[way.from].has_lookalikes = true;
                self.ways.retain(|other| other.from != way.from);
            }
            Some(index) => self.ways[index] = way,
            None if self.ways.len() < MAX_WAYS => self.ways.push(way),
            None => {}
        }
    }
}

/// The place without what the player is in or on, as in `Kitchen (on the stool)`.
fn name_of(status: &Status) -> &str {
    status.place.split(" (").next().unwrap_or_default()
}

/// The direction of a line that is one command to move.
fn direction_of(command: &str) -> Option<usize> {
    let words: Vec<&str> = command.split_whitespace().collect();
    if command.contains(['.', ',']) || words.iter().any(|word| matches!(*word, "then" | "and")) {
        return None;
    }
    let word = match words[..] {
        ["enter", ..] => "in",
        ["exit" | "leave"] => "out",
        ["go" | "walk" | "run", word] | ["climb", word @ ("up" | "down"), ..] | [word] => word,
        _ => return None,
    };
    DIRECTIONS.iter().position(|&(name, short, _)| word == name || word == short)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each step is a command, the place after it, and its room. A place that is entered is described.
    fn walk(steps: &[(&str, &str, Option<u16>)]) -> Atlas {
        let mut atlas = Atlas::default();
        for &(command, place, room) in steps {
            let (command, reply) = command.split_once(" => ").unwrap_or((command, place));
            atlas.follow(command, reply, &Status { place: place.into(), room, ..Status::default() });
        }
        assert!(atlas.is_valid());
        atlas
    }

    fn ways(atlas: &Atlas) -> Vec<(usize, &str, usize)> {
        atlas.ways.iter().map(|way| (way.from, way.name(), way.to)).collect()
    }

    #[test]
    fn only_a_single_step_that_was_survived_is_drawn_as_a_way() {
        let atlas = walk(&[
            ("", "Hall", None),
            ("w => You can't go that way.", "Hall", None),
            ("go north", "Yard", None),
            ("e. e", "Lane", None),
            ("xyzzy", "Hall (on the stool)", None),
            ("d", "Darkness", None),
            ("u", "Hall", None),
            ("s => *** You have died ***", "Yard", None),
        ]);
        assert_eq!(ways(&atlas), [(0, "north", 1)]);
        assert_eq!((atlas.places.len(), atlas.cells()[1], atlas.here), (3, (0, -1), Some(1)));
    }

    #[test]
    fn a_way_keeps_its_direction_by_making_room_and_a_cellar_is_laid_out_apart() {
        let round = [("", "A"), ("n", "B"), ("e", "C"), ("s", "D"), ("w", "E"), ("d", "F"), ("n", "G")];
        let cells = walk(&round.map(|(command, place)| (command, place, None))).cells();
        assert_eq!(cells, [(-1, 0), (-1, -1), (1, -1), (1, 0), (0, 0), (0, 3), (0, 2)]);
    }

    #[test]
    fn a_maze_gets_one_place_and_the_map_does_not_know_where_in_it_the_player_is() {
        for rooms in [[None; 4], [1, 2, 3, 4].map(Some)] {
            let steps =
                [("", "Hall", rooms[0]), ("w", "Maze", rooms[1]), ("s", "Maze", rooms[2]), ("e", "Maze", rooms[3])];
            let atlas = walk(&steps);
            assert_eq!((ways(&atlas), atlas.here), (vec![(0, "west", 1)], None));
            assert!(atlas.places.len() == 2 && atlas.places[1].has_lookalikes);
        }
    }

    #[test]
    fn two_places_of_one_name_are_kept_apart_by_their_rooms_or_else_put_in_doubt() {
        let steps = |rooms: [Option<u16>; 4]| {
            let [path, west, east, cliff] = rooms;
            let there_and_back = [("", "Path", path), ("w", "Wood", west), ("e", "Path", path)];
            walk(&[&there_and_back[..], &[("e", "Wood", east), ("e", "Cliff", cliff)]].concat())
        };
        assert_eq!(
            ways(&steps([1, 2, 3, 4].map(Some))),
            [(0, "west", 1), (1, "east", 0), (0, "east", 2), (2, "east", 3)]
        );
        let by_name = steps([None; 4]);
        assert!(by_name.places[1].has_lookalikes && by_name.ways.iter().all(|way| way.from != 1));
    }
}
