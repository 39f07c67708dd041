//! Bounds the open connections, each of which takes about 30 KB.
//!
//! Refusing new ones would shut a school out along with the pupil who holds thousands. So a newcomer is always let in,
//! and a connection of whichever [`Group`] has the most is closed.

use std::any::Any;
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::future::poll_fn;
use std::net::Shutdown;
use std::pin::pin;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use actix_web::dev::Extensions;
use actix_web::rt::net::TcpStream;
use socket2::{SockRef, Socket};

use crate::base::locked;
use crate::base::shares::Owner;

/// Every event stream that a server allows fits, with room for requests beside them.
pub const MAX_CONNECTIONS: usize = 6000;

/// The connections that are counted together. Until a connection has proved a share, its request under way is counted
/// apart, so that no number of silent or idle connections can cut it off.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    /// No request has come on them yet.
    Silent,
    /// They have a request under way, which draws on this share so far.
    Asking(Owner),
    /// They were last answered for this share.
    Answered(Owner),
}

impl Group {
    /// Whether nobody has yet shown whose its connections are.
    fn is_unproven(self) -> bool {
        matches!(self, Self::Silent | Self::Asking(Owner::Address(_)) | Self::Answered(Owner::Address(_)))
    }
}

/// All of a server's connections.
pub struct Connections {
    most: usize,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    /// A second handle on each connection, by which it can be closed. They are numbered as they come.
    sockets: HashMap<Group, BTreeMap<u64, Socket>>,
    count: usize,
    last_number: u64,
}

/// One connection's entry, which goes when the connection does.
pub struct Connection {
    all: Arc<Connections>,
    number: Cell<u64>,
    group: Cell<Group>,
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
            data.insert(Rc::new(self.admit(socket)));
        }
    }

    fn admit(self: &Arc<Self>, socket: Socket) -> Connection {
        let mut table = locked(&self.table);
        if table.count >= self.most {
            table.close_one();
        }
        let number = table.next_number();
        table.insert(Group::Silent, number, socket);
        Connection { all: self.clone(), number: Cell::new(number), group: Cell::new(Group::Silent) }
    }
}

impl Table {
    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    fn insert(&mut self, group: Group, number: u64, socket: Socket) {
        self.sockets.entry(group).or_default().insert(number, socket);
        self.count += 1;
    }

    fn remove(&mut self, group: Group, number: u64) -> Option<Socket> {
        let sockets = self.sockets.get_mut(&group)?;
        let socket = sockets.remove(&number)?;
        if sockets.is_empty() {
            self.sockets.remove(&group);
        }
        self.count -= 1;
        Some(socket)
    }

    fn close_one(&mut self) -> Option<()> {
        let (&group, sockets) = self.sockets.iter().max_by_key(|(_, sockets)| sockets.len())?;
        // An address's newest connections are those of pupils who are on their way in. Any other share's oldest are
        // those of a lesson under way.
        let (&number, _) = if group.is_unproven() { sockets.first_key_value()? } else { sockets.last_key_value()? };
        self.remove(group, number)?.shutdown(Shutdown::Both).ok()
    }
}

impl Connection {
    /// Answers a request on this connection, which follows the request to whichever share it comes to draw on.
    pub async fn during<Work: Future>(&self, answering: Work) -> Work::Output {
        let mut answering = pin!(answering);
        // A connection that has proved a share keeps its place there from one request to the next.
        let is_unproven = self.group.get().is_unproven();
        let answer = poll_fn(|context| {
            let progress = answering.as_mut().poll(context);
            if is_unproven {
                self.move_to(Group::Asking(Owner::current().share()));
            }
            progress
        });
        let answer = answer.await;
        self.move_to(Group::Answered(Owner::current().share()));
        answer
    }

    /// One that leaves an unproven group is the newest in its next.
    fn move_to(&self, group: Group) {
        let earlier = self.group.replace(group);
        if earlier == group {
            return;
        }
        let mut table = locked(&self.all.table);
        let Some(socket) = table.remove(earlier, self.number.get()) else { return };
        if earlier.is_unproven() {
            self.number.set(table.next_number());
        }
        table.insert(group, self.number.get(), socket);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        locked(&self.all.table).remove(self.group.get(), self.number.get());
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;
    use std::io::{Read, Write};
    use std::net::{IpAddr, Ipv4Addr, TcpListener, TcpStream};

    use futures_util::FutureExt;

    use super::*;

    const SCHOOL: Owner = Owner::Address(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)));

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
            let line = Self { client, server, entry };
            if let Some(owner) = owner {
                line.answer(owner);
            }
            line
        }

        fn answer(&self, owner: Owner) {
            owner.during(self.entry.during(async {})).now_or_never().unwrap();
        }

        /// Begins a request from the school, which proves to be this owner's and then waits.
        fn stall(&self, owner: Owner) {
            let request = async {
                owner.make_current();
                pending::<()>().await;
            };
            SCHOOL.during(self.entry.during(request)).now_or_never();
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
        let [asking_again, idle, latest] = [Some(SCHOOL); 3].map(|owner| Line::to(&all, owner));
        asking_again.answer(SCHOOL);
        let newcomer = Line::to(&all, None);
        assert_eq!([&asking_again, &idle, &latest, &newcomer].map(Line::is_open), [true, false, true, true]);
    }

    #[test]
    fn a_request_under_way_outlasts_any_number_of_silent_or_idle_connections() {
        for asker in [SCHOOL, Owner::Room(1)] {
            for idle_owner in [None, Some(SCHOOL), Some(Owner::Room(1))] {
                let all = Connections::new(4);
                let _earlier = [idle_owner; 3].map(|owner| Line::to(&all, owner));
                let asking = Line::to(&all, None);
                asking.stall(asker);
                let _later = [idle_owner; 8].map(|owner| Line::to(&all, owner));
                assert!(asking.is_open(), "{asker:?} among {idle_owner:?}");
            }
        }
    }

    #[test]
    fn a_members_request_outlasts_those_that_strangers_leave_unfinished() {
        let all = Connections::new(3);
        let lines = [Owner::Member(1), SCHOOL, SCHOOL, SCHOOL].map(|owner| {
            let line = Line::to(&all, None);
            line.stall(owner);
            line
        });
        assert_eq!(lines.each_ref().map(Line::is_open), [true, false, true, true]);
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
