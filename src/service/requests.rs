//! What a front end can ask for, outside a game's own moves. A new kind is a variant of [`Request`], the variant of
//! [`Reply`] with the same name, and an arm of [`Service::plan`]. The page's `connection.ask` then knows its types.

use anyhow::bail;
use rand::Rng;
use serde::{Deserialize, Deserializer, Serialize};

use super::cube::{self, Errand, Painting, Seen, Shortest};
use super::games::{Export, FriendRequest, HistoryPage, Lobby, Reading, Replay};
use super::study::{Posed, PuzzleChoice, Reviewed, Study, Tried, Values};
use super::{Found, Service, Work};
use crate::board::{Cell, Goal, Placement, Shape, Side};
use crate::cube::Size;
use crate::cube::scan::Rgb;
use crate::engine::Weights;
use crate::play::study::{Hint, Step};
use crate::play::{GameId, Letter, Record, Setup, Visitor};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// Its outcome comes as a snapshot. It is refused if the cube is changed before it is ready.
    CubeErrand {
        seen: Seen,
        errand: Errand,
    },
    /// Deletes the newest solve that took this long.
    DeleteTime {
        size: Size,
        millis: u32,
    },
    /// The link to an algorithm and the visitor's cube as its set-up.
    AlgorithmLink {
        text: String,
    },
    ReadAlgorithm {
        text: String,
        size: Size,
    },
    /// Gives the stickers of a typed state, even an impossible one.
    ReadState {
        text: String,
    },
    /// Gives its fault, if it has one.
    CheckPainting {
        stickers: String,
    },
    /// Looks for one face of a real cube, of this size if one is expected, and weighs it against those already taken.
    FindFace {
        picture: cube::Frame,
        size: Option<Size>,
        others: Vec<Option<Vec<Rgb>>>,
    },
    /// Takes a colour for each sticker, in a state's order.
    DecideColours {
        colours: Vec<Rgb>,
    },
    /// Streams the search for a shortest solution of the visitor's cube. `without_table` spares the memory of the big one.
    Shortest {
        #[serde(default)]
        without_table: bool,
    },
    /// Streams the shortest ways from some stickers to a goal.
    Find {
        query: cube::Query,
    },
    Friends {
        request: FriendRequest,
    },
    History {
        page: u32,
    },
    Export {
        game: GameId,
    },
    /// Gives the number of games.
    Import {
        text: String,
    },
    Replay {
        game: GameId,
    },
    /// Changes nothing.
    OpenLink {
        link: String,
    },
    /// Begins a copy of a link's game, after this many of its moves.
    PlayOn {
        link: String,
        moves: usize,
    },
    /// Begins a new series, whatever the visitor was playing.
    Begin {
        setup: Setup,
    },
    Resume {
        game: GameId,
    },
    /// Begins a game by correspondence, on this side. X starts.
    Correspond {
        shape: Shape,
        goal: Goal,
        #[serde(default, rename = "gravity")]
        placement: Placement,
        #[serde(default)]
        fair: bool,
        side: Side,
    },
    /// Takes what follows `#turn=`, and gives a notice if there is one.
    Receive {
        link: String,
    },
    Delete {
        game: GameId,
    },
    /// `None` resets the learner's weights.
    SetWeights {
        weights: Option<Weights>,
    },
    /// Reads a position, a record or a link. With `branch`, keeps only so many of its moves, and makes one more.
    Explore {
        text: String,
        branch: Option<(usize, Cell)>,
    },
    /// Streams the values after this many of a link's moves.
    Analyse {
        link: String,
        moves: usize,
        deep: bool,
    },
    Explain {
        link: String,
        moves: usize,
        cell: Cell,
    },
    /// Streams too.
    Review {
        link: String,
        player: Option<Side>,
        deep: bool,
    },
    /// Like `PlayOn`, but as this side, against the computer.
    TryAgain {
        link: String,
        moves: usize,
        side: Side,
    },
    Hint,
    Puzzle {
        choice: PuzzleChoice,
    },
    TryPuzzle {
        puzzle: String,
        played: Vec<Cell>,
        cell: Option<Cell>,
        /// Whether any of the moves played was given away.
        #[serde(default)]
        shown: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", content = "value", rename_all = "kebab-case")]
pub enum Reply {
    CubeErrand(()),
    DeleteTime(()),
    AlgorithmLink(String),
    ReadAlgorithm(cube::Reading),
    ReadState(String),
    CheckPainting(Option<Painting>),
    FindFace(Option<cube::Sighting>),
    DecideColours(cube::Scanned),
    Shortest(Shortest),
    Find(cube::Findings),
    Friends(Lobby),
    History(HistoryPage),
    Export(Export),
    Import(usize),
    Replay(Replay),
    OpenLink(Replay),
    PlayOn(()),
    Begin(()),
    Resume(()),
    Correspond(()),
    Receive(Option<&'static str>),
    Delete(()),
    SetWeights(()),
    Explore(Replay),
    Analyse(Values),
    Explain(Vec<Step>),
    Review(Reviewed),
    TryAgain(()),
    Hint(Hint),
    Puzzle(Box<Posed>),
    TryPuzzle(Tried),
    /// Any of those, as a worker has already spelt it out.
    #[serde(untagged)]
    #[cfg_attr(test, ts(skip))]
    Spelt(serde_json::Value),
}

impl<'de> Deserialize<'de> for Reply {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Reply, D::Error> {
        serde_json::Value::deserialize(deserializer).map(Reply::Spelt)
    }
}

pub enum Plan {
    Reply(Reply),
    Work(Work),
}

impl Plan {
    pub(super) fn soon(reply: impl FnOnce() -> anyhow::Result<Reply> + Send + 'static) -> Plan {
        Plan::Work(Work::chore(|| reply().map(Found::Reply)))
    }
}

impl Service {
    /// Every game waits while this runs, so whatever is long becomes work. An error's text is for the player.
    pub(super) fn plan(&mut self, visitor: Visitor, request: Request) -> anyhow::Result<Plan> {
        let read = |reading: Reading| Ok(Plan::Work(Work::chore(|| reading.read())));
        let study = |study| Ok(Plan::Work(Work::Study(study)));
        let cube = |work| Ok(Plan::Work(Work::Cube(work)));
        let scan = |work| Ok(Plan::Work(Work::Scan(work)));
        Ok(Plan::Reply(match request {
            Request::CubeErrand { seen, errand } => return self.plan_errand(visitor, seen, errand),
            Request::DeleteTime { size, millis } => Reply::DeleteTime(self.delete_time(visitor, size, millis)?),
            Request::AlgorithmLink { text } => return self.plan_algorithm_link(visitor, text),
            Request::ReadAlgorithm { text, size } => {
                return Ok(Plan::soon(move || Ok(Reply::ReadAlgorithm(cube::Reading::of(&text, size)))));
            }
            Request::ReadState { text } => {
                return Ok(Plan::soon(move || cube::stickers_in(&text).map(Reply::ReadState)));
            }
            Request::CheckPainting { stickers } => {
                return Ok(Plan::soon(move || Painting::fault(&stickers).map(Reply::CheckPainting)));
            }
            Request::FindFace { picture, size, others } => return scan(cube::ScanWork::Face { picture, size, others }),
            Request::DecideColours { colours } => return scan(cube::ScanWork::Colours(colours)),
            Request::Shortest { without_table } => return cube(self.plan_shortest(visitor, without_table)?),
            Request::Find { query } => {
                return cube(cube::CubeWork::Find { query, is_owners: visitor == Visitor::Owner });
            }
            Request::Friends { request } => Reply::Friends(self.lobby(visitor, request)?),
            Request::History { page } => Reply::History(HistoryPage::read(self.store(), visitor, page)?),
            Request::Export { game } => Reply::Export(Export::of(&self.record(visitor, game)?)),
            Request::Import { text } => return read(Reading::Import(text)),
            Request::Replay { game } => return read(Reading::Saved(Box::new(self.store().game(visitor, game)?))),
            Request::OpenLink { link } => return read(Reading::Link(link)),
            Request::PlayOn { link, moves } => {
                let record = self.read_game(&link)?.until(moves);
                if Side::BOTH.into_iter().any(|side| record.bot(side).is_some()) {
                    self.check_fair(visitor, &record)?;
                }
                Reply::PlayOn(self.play_on(visitor, record)?)
            }
            Request::Begin { setup } => {
                Reply::Begin(self.check_setup(visitor, setup).map(|()| self.begin(visitor, setup))?)
            }
            Request::Resume { game } => Reply::Resume(self.resume(visitor, game)?),
            Request::Correspond { shape, goal, placement, fair, side } => {
                let setup = Setup { shape, goal, placement, fair, ..Setup::default() }.normalised();
                self.check_board(setup)?;
                let start = setup.start(Side::X, self.seeds.next_u64());
                let letter = Letter::first(self.new_id(), side, Record::at(start));
                Reply::Correspond(self.receive(visitor, letter).map(drop)?)
            }
            Request::Receive { link } => {
                Reply::Receive(self.receive(visitor, Letter::read(&link).map_err(anyhow::Error::msg)?)?)
            }
            Request::Delete { game } => Reply::Delete(self.delete(visitor, game)?),
            Request::SetWeights { weights } => Reply::SetWeights(self.set_weights(visitor, weights)?),
            Request::Explore { text, branch } => return read(Reading::Pasted { text, branch }),
            Request::Analyse { link, moves, deep } => {
                return study(Study::Analyse { position: self.position_to_study(visitor, &link, moves)?, deep });
            }
            Request::Explain { link, moves, cell } => {
                let position = self.position_to_study(visitor, &link, moves)?;
                position.clone().play(cell)?;
                return study(Study::Explain(position, cell));
            }
            Request::Review { link, player, deep } => {
                let record = self.read_game(&link)?;
                self.check_fair(visitor, &record)?;
                return study(Study::Review { record, player, deep });
            }
            Request::TryAgain { link, moves, side } => {
                let record = self.read_game(&link)?.until(moves).against_computer(side)?;
                self.check_fair(visitor, &record)?;
                Reply::TryAgain(self.play_on(visitor, record)?)
            }
            Request::Hint => return study(Study::Hint(self.position_to_hint(visitor)?)),
            Request::Puzzle { choice } => return study(self.choose_puzzle(visitor, choice)?),
            Request::TryPuzzle { puzzle, played, cell, shown } => {
                return study(Study::Judge(self.attempt(visitor, &puzzle, &played, cell, shown)?));
            }
        }))
    }

    /// Does what is left of a request when its work has come back.
    pub(super) fn conclude(&mut self, visitor: Visitor, found: Found) -> anyhow::Result<Reply> {
        Ok(match found {
            Found::Reply(reply) => reply,
            Found::Import(records) => Reply::Import(self.import(visitor, records)?),
            Found::Puzzle(puzzle, moves) => Reply::Puzzle(Box::new(self.pose(visitor, &puzzle, &moves)?)),
            Found::Attempt(attempt) => Reply::TryPuzzle(self.mark(visitor, *attempt)?),
            Found::Cube(seen, prepared) => self.end_errand(visitor, seen, *prepared)?,
            Found::Move(..) => bail!("a move answers no request"),
        })
    }
}
