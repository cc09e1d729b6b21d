//! Games by link: the rooms that are in memory, their clocks, and who is in them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Context;
use rand::Rng;

use super::{IDLE_MS, Sitting};
use crate::board::{BySide, Side};
use crate::play::friend::{Member, Moment, Room, RoomId, RoomStage, Terms};
use crate::play::{Action, Game, GameId, Visitor};
use crate::service::quota::Excess;
use crate::service::{ClientId, Service};
use crate::store::{Change, GAME_BYTES};

/// How often the clocks are looked at.
const TICK_MS: u64 = 100;
/// How often a running clock is stored. A crash gives the side to move at most this much back.
const CHECKPOINT_MS: u64 = 2000;
const BETWEEN_EXPIRIES_MS: u64 = 60 * 60 * 1000;

/// A room, as one of those in it sees it.
#[derive(Clone, Debug)]
pub struct Company {
    pub room: Arc<Room>,
    /// `None` for a watcher.
    pub side: Option<Side>,
    /// Whether each player has the page open.
    pub present: BySide<bool>,
    pub watchers: usize,
    /// The time, as the room's clock is told it.
    pub now: u64,
}

/// A room that is in memory.
struct Loaded {
    room: Arc<Room>,
    pages: Vec<(ClientId, Member)>,
    last_used: u64,
    /// When its clock was last stored.
    stored: u64,
}

/// A room is read from the store when somebody enters, and leaves memory when it is empty and its clock is still.
#[derive(Default)]
pub struct Rooms {
    loaded: HashMap<RoomId, Loaded>,
    changed: HashSet<RoomId>,
    ticked: u64,
    expired: Option<u64>,
}

impl Rooms {
    pub fn due(&self) -> Option<u64> {
        (!self.loaded.is_empty()).then_some(self.ticked + TICK_MS)
    }

    pub fn watch(&mut self, room: Room, client: ClientId, member: Member, now: u64) {
        self.load(room, now).pages.push((client, member));
    }

    pub fn unwatch(&mut self, id: RoomId, client: ClientId, now: u64) {
        if let Some(loaded) = self.loaded.get_mut(&id) {
            loaded.pages.retain(|&(page, _)| page != client);
            loaded.last_used = now;
            self.changed.insert(id);
        }
    }

    pub fn take_watchers_of_changes(&mut self) -> Vec<ClientId> {
        let rooms = self.changed.drain().filter_map(|id| self.loaded.get(&id));
        rooms.flat_map(|loaded| loaded.pages.iter().map(|&(client, _)| client)).collect()
    }

    pub fn sitting(&self, id: RoomId, member: Member, now: u64) -> Option<Sitting> {
        let Loaded { room, pages, .. } = self.loaded.get(&id)?;
        let sides = || pages.iter().map(|(_, member)| room.side_of(member));
        let company = Company {
            room: Arc::clone(room),
            side: room.side_of(&member),
            present: BySide::from_fn(|side| sides().any(|seat| seat == Some(side))),
            watchers: sides().filter(Option::is_none).count(),
            now,
        };
        let game = Arc::clone(&room.game);
        Some(Sitting {
            game,
            score: room.score(),
            progress: Arc::default(),
            unsaved: None,
            notice: None,
            company: Some(company),
        })
    }

    fn load(&mut self, room: Room, now: u64) -> &mut Loaded {
        let room = Arc::new(room);
        self.changed.insert(room.id);
        let fresh = || Loaded { room: Arc::clone(&room), pages: Vec::new(), last_used: now, stored: now };
        let loaded = self.loaded.entry(room.id).or_insert_with(fresh);
        (loaded.room, loaded.last_used) = (room, now);
        loaded
    }
}

impl Service {
    /// Makes a room, with one seat taken.
    pub fn invite(&mut self, maker: Member, terms: Terms) -> anyhow::Result<RoomId> {
        self.check_free_to_play(maker.visitor)?;
        self.check_server_has_room()?;
        let id = RoomId(self.secrets.next_u64());
        let room = Room::new(id, maker, terms, self.seeds.next_u64());
        self.keep(room, RoomStage::Waiting);
        Ok(id)
    }

    /// The room as it will be with this client in it. That takes no seat.
    pub fn admit(&self, id: RoomId, member: Member, client: ClientId) -> anyhow::Result<Room> {
        let (mut room, most) = (Room::clone(&*self.room(id)?), self.options.limits.watchers);
        let pages = self.rooms.loaded.get(&id).map_or(&[][..], |loaded| &loaded.pages);
        let watchers = pages.iter().filter(|(page, other)| room.side_of(other).is_none() && *page != client);
        match room.side_of(&member) {
            Some(side) => room.welcome(side, self.now.steady),
            None if watchers.count() >= most => Err(Excess::Watchers(most))?,
            None => {}
        }
        Ok(room)
    }

    /// `seen` is the game and the revision that the sender was looking at.
    pub fn act_in(&mut self, id: RoomId, from: Member, seen: (GameId, u32), action: Action) -> anyhow::Result<()> {
        let (before, at) = (self.room(id)?, Moment { now: self.now.steady, seed: self.seeds.next_u64() });
        let room = before.step(from, seen, action, at)?;
        let is_rematch = room.game.id != before.game.id && !before.is_between_games_of_a_match();
        if before.stage() == RoomStage::Waiting && room.stage() == RoomStage::Playing {
            self.check_free_to_play(from.visitor)?;
        } else if is_rematch {
            self.check_free_to_play(from.visitor)?;
            if let Some(friend) = room.side_of(&from).and_then(|side| room.seats[!side]) {
                self.check_free_to_play(friend.visitor).map_err(|_| Excess::Friend)?;
            }
            self.check_server_has_room()?;
        }
        self.keep(room, before.stage());
        Ok(())
    }

    /// The rooms where the visitor waits for a friend or is playing one, the last changed first, and after them those
    /// where a game has just ended. Each is read only when it is reached.
    pub fn rooms_of(&mut self, visitor: Visitor) -> anyhow::Result<impl Iterator<Item = Arc<Room>>> {
        let now = self.now.wall;
        let ids = [self.store().rooms_of(visitor)?, self.store().rooms_just_left(visitor, now)?];
        Ok(ids.into_iter().flatten().filter_map(|id| self.room(id).ok()))
    }

    /// The games that the visitor is playing against friends. No help is to be given with these.
    pub fn friend_games(&mut self, visitor: Visitor) -> Vec<Arc<Game>> {
        let rooms = self.rooms_of(visitor).into_iter().flatten();
        rooms.filter(|room| room.stage() == RoomStage::Playing).map(|room| Arc::clone(&room.game)).collect()
    }

    pub fn room(&self, id: RoomId) -> anyhow::Result<Arc<Room>> {
        match self.rooms.loaded.get(&id) {
            Some(loaded) => Ok(Arc::clone(&loaded.room)),
            None => (self.ledger.store.room(id)?.map(Arc::new))
                .context("there is no such game on this server: its link may have expired"),
        }
    }

    fn check_free_to_play(&mut self, visitor: Visitor) -> anyhow::Result<()> {
        let most = self.options.limits.rooms_each;
        if visitor != Visitor::Owner && self.store().rooms_of(visitor)?.len() >= most {
            return Err(Excess::RoomsEach(most).into());
        }
        Ok(self.check_space(visitor, GAME_BYTES)?)
    }

    fn check_server_has_room(&mut self) -> anyhow::Result<()> {
        let most = self.options.limits.rooms;
        if self.store().count_rooms()? >= most { Err(Excess::Rooms(most).into()) } else { Ok(()) }
    }

    /// Stores a changed room. If its game has just ended, the same commit adds that to the players' histories.
    fn keep(&mut self, room: Room, before: RoomStage) {
        let has_ended = room.stage() == RoomStage::Over && before != RoomStage::Over;
        let copies = if has_ended { room.history_copies() } else { Vec::new() };
        let now = self.now.steady;
        let stored = Room { clock: room.clock.map(|clock| clock.at(now)), ..room.clone() };
        self.ledger.add(Change::Room(Box::new(stored), copies));
        Side::BOTH.into_iter().filter_map(|side| room.seats[side]).for_each(|member| self.spread_news(member.visitor));
        self.rooms.load(room, now).stored = now;
    }

    /// Takes up the room as another server on the same file has stored it.
    pub fn reload_room(&mut self, game: GameId) {
        let id = self.rooms.loaded.values().find(|loaded| loaded.room.game.id == game).map(|loaded| loaded.room.id);
        if let Some(room) = id.and_then(|id| self.ledger.store.room(id).ok()?) {
            self.rooms.load(room, self.now.steady);
        }
    }

    /// Ends the games whose time is up, and stores the running clocks.
    pub fn tick_rooms(&mut self, is_last: bool) {
        let (now, mut flagged) = (self.now.steady, Vec::new());
        if now < self.rooms.ticked + TICK_MS && !is_last {
            return;
        }
        self.rooms.ticked = now;
        for (&id, loaded) in &mut self.rooms.loaded {
            flagged.extend(loaded.room.flagged(now));
            let is_due = is_last || (now - loaded.stored >= CHECKPOINT_MS && self.ledger.trouble().is_none());
            if let Some(clock) = loaded.room.clock.filter(|clock| is_due && clock.running().is_some()) {
                loaded.stored = now;
                self.ledger.add(Change::Clock(id, loaded.room.revision, clock.left(now)));
            }
        }
        flagged.into_iter().for_each(|room| self.keep(room, RoomStage::Playing));
    }

    /// Leaves idle rooms to the store, and has it drop those that have expired.
    pub fn sweep_rooms(&mut self) {
        let (now, is_timed) =
            (self.now.steady, |room: &Room| room.clock.is_some_and(|clock| clock.running().is_some()));
        self.rooms
            .loaded
            .retain(|_, loaded| !loaded.pages.is_empty() || is_timed(&loaded.room) || now - loaded.last_used < IDLE_MS);
        if self.rooms.expired.is_none_or(|at| now - at > BETWEEN_EXPIRIES_MS) {
            self.rooms.expired = Some(now);
            // If that fails they are only kept for longer.
            let _ = self.ledger.store.expire_rooms(self.now.wall);
        }
    }
}
