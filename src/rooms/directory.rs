//! Finds rooms, wakes them, and brings strangers together.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::sync::{broadcast, mpsc, oneshot};
use tokio_util::task::TaskTracker;

use super::{
    Presence, RoomHandle, Session,
    ghosts::HouseRuns,
    handle::{Asking, Recipient, ReplyReceiver, RoomMessage},
    live::{BotTurn, fault},
    party::ViewerId,
    replays::OpenLogs,
    room::{Arrival, Games, Request},
    task,
    thinker::Thinker,
    view::{Listing, RoomView, listing},
};
use crate::{
    base::{Metrics, Refusal, RoomCode},
    engine::{CatalogForRooms, MeetingPoint, RoomConfig, Rules},
    store::{self, NewRecord, Store},
};

const RECORDS_KEPT: usize = 16;

struct Door {
    messages: mpsc::UnboundedSender<RoomMessage>,
    /// How many visitors hold a `Pass`. The room stays awake while any do.
    passes: usize,
    /// Counted here and not by the room, so that two who arrive at once cannot overfill it.
    seat_seekers: usize,
}

#[derive(Default)]
struct Directory {
    doors: HashMap<RoomCode, Door>,
    public: BTreeMap<MeetingPoint, BTreeMap<RoomCode, Listing>>,
    last_viewer: u64,
}

pub(super) struct Shared {
    directory: Mutex<Directory>,
    tasks: TaskTracker,
    pub logs: OpenLogs,
    pub house_runs: HouseRuns,
    pub(super) thinker: Thinker,
    pub records: broadcast::Sender<NewRecord>,
    pub presence: Arc<Presence>,
    pub store: Store,
    pub games: Games,
    pub metrics: Metrics,
}

#[derive(Clone)]
pub struct Rooms(pub(super) Arc<Shared>);

/// Keeps a room awake for one visitor.
pub(super) struct Pass {
    rooms: Rooms,
    pub code: RoomCode,
    pub viewer: ViewerId,
    seeks_seat: bool,
    messages: mpsc::UnboundedSender<RoomMessage>,
}

impl Pass {
    pub fn tell(&self, message: RoomMessage) {
        let _ = self.messages.send(message);
    }

    pub async fn ask(&self, request: Request, recipient: Option<Recipient>) -> Result<(), Refusal> {
        self.post(request, recipient).await.unwrap_or_else(|_| Err(fault()))
    }

    pub fn post(&self, request: Request, recipient: Option<Recipient>) -> ReplyReceiver {
        let (reply, answer) = oneshot::channel();
        self.tell(RoomMessage::Request(Asking { request, recipient, reply }.into()));
        answer
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut directory = self.rooms.0.directory.lock();
        if let Some(door) = directory.doors.get_mut(&self.code) {
            door.passes -= 1;
            door.seat_seekers -= usize::from(self.seeks_seat);
        }
        self.tell(RoomMessage::Departed(self.viewer));
    }
}

impl Rooms {
    pub fn new(
        store: Store,
        games: Games,
        presence: Arc<Presence>,
        metrics: Metrics,
    ) -> std::io::Result<Self> {
        Ok(Self(Arc::new(Shared {
            directory: Mutex::default(),
            tasks: TaskTracker::new(),
            logs: OpenLogs::default(),
            house_runs: HouseRuns::default(),
            thinker: Thinker::start()?,
            records: broadcast::Sender::new(RECORDS_KEPT),
            presence,
            store,
            games,
            metrics,
        })))
    }

    /// Wakes the room if it sleeps. If it does not exist, `config` founds it.
    fn pass(
        &self,
        directory: &mut Directory,
        code: RoomCode,
        config: Option<RoomConfig>,
        seeks_seat: bool,
    ) -> Pass {
        let door = directory.doors.entry(code).or_insert_with(|| {
            let (messages, inbox) = mpsc::unbounded_channel();
            self.0.tasks.spawn(task::run(self.clone(), code, config, inbox));
            self.0.metrics.rooms.inc();
            Door { messages, passes: 0, seat_seekers: 0 }
        });
        door.passes += 1;
        door.seat_seekers += usize::from(seeks_seat);
        let messages = door.messages.clone();
        directory.last_viewer += 1;
        let viewer = ViewerId(directory.last_viewer);
        Pass { rooms: self.clone(), code, viewer, seeks_seat, messages }
    }

    /// `None` if no room has the code. `hall` is the config of the hall that has it, if one does.
    pub async fn enter(
        &self,
        code: RoomCode,
        hall: Option<RoomConfig>,
        arrival: Arrival,
        session: Arc<Session>,
    ) -> Result<Option<(RoomHandle, RoomView)>, Refusal> {
        if hall.is_none() && !self.exists(code).await? {
            return Ok(None);
        }
        let pass = self.pass(&mut self.0.directory.lock(), code, hall, !arrival.spectator);
        RoomHandle::enter(pass, arrival, session).await.map(Some)
    }

    pub async fn exists(&self, code: RoomCode) -> Result<bool, Refusal> {
        let awake = self.0.directory.lock().doors.contains_key(&code);
        Ok(awake || self.0.store.read(move |db| store::rooms::party(db, code)).await?.is_some())
    }

    /// Enters a room that follows the config: a public one with a free seat, or else a new one.
    pub async fn open(
        &self,
        config: RoomConfig,
        arrival: Arrival,
        session: Arc<Session>,
    ) -> Result<(RoomHandle, RoomView), Refusal> {
        let pass = loop {
            let fresh = RoomCode::random();
            if !config.access.is_hall() && self.exists(fresh).await? {
                continue;
            }
            let mut directory = self.0.directory.lock();
            if !directory.doors.contains_key(&fresh) {
                let code = directory.choose(&config, fresh, arrival.rating, &*self.0.games.catalog);
                break self.pass(&mut directory, code, Some(config), true);
            }
        };
        RoomHandle::enter(pass, arrival, session).await
    }

    /// The rules that a config's next match will follow.
    pub fn rules_of(&self, config: &RoomConfig) -> Result<Rules, Refusal> {
        self.0.games.rulebook.newest(&config.rules)
    }

    /// Wakes the room if it sleeps.
    pub async fn ask(&self, code: RoomCode, request: Request) -> Result<(), Refusal> {
        let pass = self.pass(&mut self.0.directory.lock(), code, None, false);
        pass.ask(request, None).await
    }

    pub async fn ask_all_awake(&self, request: Request) {
        let codes: Vec<RoomCode> = self.0.directory.lock().doors.keys().copied().collect();
        for code in codes {
            let _ = self.ask_if_awake(code, request.clone()).await;
        }
    }

    /// For a request that a sleeping room does not need: it is stored already, and reads its
    /// members' names and bans as it wakes.
    pub async fn ask_if_awake(&self, code: RoomCode, request: Request) -> Result<(), Refusal> {
        let pass = {
            let mut directory = self.0.directory.lock();
            if !directory.doors.contains_key(&code) {
                return Ok(());
            }
            self.pass(&mut directory, code, None, false)
        };
        pass.ask(request, None).await
    }

    /// The public rooms that follow a config. A hall is listed even when it is empty.
    pub fn listings_of(&self, config: &RoomConfig) -> Vec<Listing> {
        let Some(point) = config.access.meeting_point() else { return Vec::new() };
        if let Some(awake) = self.0.directory.lock().public.get(&point) {
            return awake.values().cloned().collect();
        }
        let empty = |code| Listing::of_empty(code, config, &*self.0.games.catalog);
        Vec::from_iter(config.access.hall_code().map(empty))
    }

    /// These halls, and then every other public room.
    pub fn listings(&self, halls: &[RoomConfig], most: usize) -> Vec<Listing> {
        let mut listings: Vec<_> = halls.iter().flat_map(|hall| self.listings_of(hall)).collect();
        let halls: Vec<_> = halls.iter().filter_map(|hall| hall.access.meeting_point()).collect();
        let directory = self.0.directory.lock();
        let others = directory.public.iter().filter(|(point, _)| !halls.contains(point));
        listings.extend(others.flat_map(|(_, rooms)| rooms.values().cloned()).take(most));
        listings.truncate(most);
        listings
    }

    /// The public rooms that a person could join, and in which someone is alone.
    pub fn with_one_player(&self) -> Vec<Listing> {
        let directory = self.0.directory.lock();
        let for_people = directory.public.iter().filter(|(point, _)| !point.for_programs);
        let rooms = for_people.flat_map(|(_, rooms)| rooms.values());
        rooms.filter(|room| room.players == 1 && room.open).cloned().collect()
    }

    /// New all-time records, each as soon as it is stored.
    pub fn watch_records(&self) -> broadcast::Receiver<NewRecord> {
        self.0.records.subscribe()
    }

    /// Updates a room's listing, and brings together two players who wait in different rooms.
    pub(super) fn list(&self, meeting_point: MeetingPoint, listing: Listing) {
        let Directory { doors, public, .. } = &mut *self.0.directory.lock();
        let rooms = public.entry(meeting_point).or_default();
        // A connection that has been put out of a room counts against its seats until it goes.
        let has_space = |code| doors.get(&code).is_some_and(|door| door.seat_seekers < 2);
        let mover = listing::who_moves(&listing, rooms.values(), has_space);
        rooms.insert(listing.room, listing);
        if let Some(code) = mover
            && let (Some(listing), Some(door)) = (rooms.get_mut(&code), doors.get(&code))
        {
            (listing.seeker, listing.open) = (None, false);
            let _ = door.messages.send(RoomMessage::OpponentElsewhere);
        }
    }

    /// Has a bot choose its move, which reaches the room as a message.
    pub(super) fn think(&self, code: RoomCode, turn: Box<BotTurn>) {
        if let Some(door) = self.0.directory.lock().doors.get(&code) {
            self.0.thinker.ask(turn, door.messages.clone());
        }
    }

    /// Removes a room from the directory, unless someone is on the way in.
    pub(super) fn close_door(&self, code: RoomCode) -> bool {
        let mut directory = self.0.directory.lock();
        if directory.doors.get(&code).is_some_and(|door| door.passes > 0) {
            return false;
        }
        directory.doors.remove(&code);
        directory.public.retain(|_, rooms| {
            rooms.remove(&code);
            !rooms.is_empty()
        });
        self.0.metrics.rooms.dec();
        true
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.0.tasks.is_closed()
    }

    /// From now on rooms that empty are kept as they are. Resolves once all have saved and slept.
    pub fn stop(&self) -> impl Future<Output = ()> {
        self.0.tasks.close();
        self.0.tasks.wait()
    }
}

impl Directory {
    fn choose(
        &mut self,
        config: &RoomConfig,
        fresh: RoomCode,
        rating: u32,
        catalog: &dyn CatalogForRooms,
    ) -> RoomCode {
        let Some(point) = config.access.meeting_point() else { return fresh };
        let has_space = |code: &RoomCode| {
            self.doors.get(code).is_none_or(|door| door.seat_seekers < config.most_people)
        };
        let rooms = self.public.entry(point.clone()).or_default();
        let code = if config.access.is_hall() {
            (0..).map(|twin| RoomCode::of_hall(&point.name, twin)).find(has_space)
        } else {
            let open = rooms.values().filter(|listing| listing.open && has_space(&listing.room));
            listing::nearest(open, rating).map(|listing| listing.room)
        };
        let code = code.unwrap_or(fresh);
        rooms.entry(code).or_insert_with(|| Listing::of_empty(code, config, catalog));
        code
    }
}
