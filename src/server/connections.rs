//! Bounds the open connections, each of which takes about 30 KB.
//!
//! Refusing new ones would shut a school out along with the pupil who holds thousands. So a newcomer is always let in,
//! and a connection of whichever share has the most is closed.

use std::any::Any;
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::net::Shutdown;
use std::sync::{Arc, Mutex};

use actix_web::dev::Extensions;
use actix_web::rt::net::TcpStream;
use socket2::{SockRef, Socket};

use crate::base::locked;
use crate::base::shares::Owner;

/// Every event stream that a server allows fits, with room for requests beside them.
pub const MAX_CONNECTIONS: usize = 6000;

/// The share that a connection was last answered for. A new one has none.
type Share = Option<Owner>;

/// All of a server's connections.
pub struct Connections {
    most: usize,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    /// A second handle on each connection, by which it can be closed. They are numbered as they come.
    sockets: HashMap<Share, BTreeMap<u64, Socket>>,
    count: usize,
    last_number: u64,
}

/// One connection's entry, which goes when the connection does.
pub struct Connection {
    all: Arc<Connections>,
    number: Cell<u64>,
    share: Cell<Share>,
}

impl Connections {
    pub fn new(most: usize) -> Arc<Self> {
        Arc::new(Self { most, table: Mutex::default() })
    }

    /// Enters a connection that the server has accepted, and gives its requests the entry.
    pub fn on_connect(self: &Arc<Self>, stream: &dyn Any, data: &mut Extensions) {
        let Some(stream) = stream.downcast_ref::<TcpStream>() else { return };
        // This fails only if the process has no more files to open, which bounds the connections too.
        if let Ok(socket) = SockRef::from(stream).try_clone() {
            data.insert(self.admit(socket));
        }
    }

    fn admit(self: &Arc<Self>, socket: Socket) -> Connection {
        let mut table = locked(&self.table);
        if table.count >= self.most {
            table.close_one();
        }
        let number = table.next_number();
        table.insert(None, number, socket);
        Connection { all: self.clone(), number: Cell::new(number), share: Cell::new(None) }
    }
}

impl Table {
    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    fn insert(&mut self, share: Share, number: u64, socket: Socket) {
        self.sockets.entry(share).or_default().insert(number, socket);
        self.count += 1;
    }

    fn remove(&mut self, share: Share, number: u64) -> Option<Socket> {
        let sockets = self.sockets.get_mut(&share)?;
        let socket = sockets.remove(&number)?;
        if sockets.is_empty() {
            self.sockets.remove(&share);
        }
        self.count -= 1;
        Some(socket)
    }

    fn close_one(&mut self) -> Option<()> {
        let (&share, sockets) = self.sockets.iter().max_by_key(|(_, sockets)| sockets.len())?;
        // An address's newest connections are those of pupils who are on their way in. Any other share's oldest are
        // those of a lesson under way.
        let is_unproven = matches!(share, None | Some(Owner::Address(_)));
        let (&number, _) = if is_unproven { sockets.first_key_value()? } else { sockets.last_key_value()? };
        self.remove(share, number)?.shutdown(Shutdown::Both).ok()
    }
}

impl Connection {
    /// A request has come on it. Among an address's connections it now counts as the newest, and is closed last.
    pub fn note_request(&self) {
        let share = self.share.get();
        if !matches!(share, Some(Owner::Address(_))) {
            return;
        }
        let mut table = locked(&self.all.table);
        if let Some(socket) = table.remove(share, self.number.get()) {
            self.number.set(table.next_number());
            table.insert(share, self.number.get(), socket);
        }
    }

    /// Counts it against the share that it has just been answered for.
    pub fn count_against(&self, owner: Owner) {
        let share = Some(owner.share());
        let earlier = self.share.replace(share);
        if earlier == share {
            return;
        }
        let mut table = locked(&self.all.table);
        if let Some(socket) = table.remove(earlier, self.number.get()) {
            table.insert(share, self.number.get(), socket);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        locked(&self.all.table).remove(self.share.get(), self.number.get());
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};

    use super::*;

    /// Both ends of a connection, and its entry.
    struct Line {
        client: TcpStream,
        server: TcpStream,
        entry: Connection,
    }

    impl Line {
        fn to(all: &Arc<Connections>, owner: Option<Owner>) -> Self {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            let (server, _) = listener.accept().unwrap();
            let entry = all.admit(server.try_clone().unwrap().into());
            if let Some(owner) = owner {
                entry.count_against(owner);
            }
            Self { client, server, entry }
        }

        fn is_open(&self) -> bool {
            let was_sent = (&self.server).write_all(b"?").is_ok();
            was_sent && (&self.client).read(&mut [0]).unwrap() == 1
        }
    }

    #[test]
    fn a_newcomer_closes_the_latest_connection_of_the_share_that_has_most() {
        let all = Connections::new(4);
        let owners = [1, 2, 2, 2, 3].map(|id| Some(Owner::Member(id)));
        let lines = owners.map(|owner| Line::to(&all, owner));
        assert_eq!(lines.each_ref().map(Line::is_open), [true, true, true, false, true]);
    }

    #[test]
    fn a_pupil_who_is_half_way_through_joining_is_not_cut_off_for_sharing_an_address() {
        let all = Connections::new(3);
        let school = Some(Owner::Address([192, 0, 2, 1].into()));
        let [asking_again, idle, latest] = [school; 3].map(|owner| Line::to(&all, owner));
        asking_again.entry.note_request();
        let newcomer = Line::to(&all, None);
        assert_eq!([&asking_again, &idle, &latest, &newcomer].map(Line::is_open), [true, false, true, true]);
    }

    #[test]
    fn of_those_that_have_asked_nothing_the_oldest_is_closed_and_one_that_has_gone_leaves_room() {
        let all = Connections::new(3);
        let [lesson, first, second, third] = [Some(Owner::Room(1)), None, None, None].map(|it| Line::to(&all, it));
        assert_eq!([&lesson, &first, &second, &third].map(Line::is_open), [true, false, true, true]);
        drop(third.entry);
        let fourth = Line::to(&all, None);
        assert_eq!([&lesson, &second, &fourth].map(Line::is_open), [true; 3]);
    }
}
