//! The messages between a page and its room. Nothing here is stored. A change to them, or to how
//! inputs play out, raises `VERSION`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::blocks::{self, Seat};
use crate::engine::Input;
use crate::formats::history::GameId;
use crate::formats::replay::Feed;
use crate::time::Micros;

pub(crate) const VERSION: u32 = 1;
/// Of a message to the room.
pub(crate) const MOST_BYTES: usize = 8192;
const LONGEST_CODE: usize = 32;

pub(crate) type MemberId = u32;
/// What holds a seat. Only the room and its member know it.
pub(crate) type Secret = u128;
/// When it starts, on the room's clock.
pub(crate) type RoundId = Micros;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ToRoom {
    /// The first of every connection. In every version it is variant 0, and begins with `version`.
    Hello {
        version: u32,
        secret: Secret,
        name: String,
    },
    /// With the time of the `Pulse` that it answers.
    Echo(Micros),
    Action(MemberAction),
    Batch(RoundId, Batch),
}

/// Only the room's owner may set the terms or a handicap, or remove a member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum MemberAction {
    Rename(String),
    BeReady(bool),
    /// Or else watch.
    Play(bool),
    Leave,
    SetTerms(Terms),
    SetHandicap(MemberId, u8),
    Remove(MemberId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ToClient {
    /// The last of a connection. In every version it is variant 0.
    Refused(Refusal),
    Welcome(Box<Welcome>),
    /// Each second: the room's clock, and the round trip of each member who is there, in ms.
    Pulse {
        now: Micros,
        delays: Vec<(MemberId, u32)>,
    },
    Lobby(Lobby),
    MatchBegins(Box<Snapshot>),
    RoundBegins(RoundId),
    /// What a board has done. Its own player hears it too, as a receipt.
    Played(Seat, AcceptedMoves),
    Garbage(u32),
    /// Why the player has lost the round. Their seat stays theirs.
    Forfeit(Fault),
    /// With the checksum of the replay so far.
    RoundEnds(u32),
    MatchEnds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub(crate) version: u32,
    pub(crate) you: MemberId,
    pub(crate) now: Micros,
    pub(crate) lobby: Lobby,
    /// The one under way, or else the last.
    pub(crate) snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lobby {
    /// In the order that they came.
    pub(crate) members: Vec<Member>,
    pub(crate) owner: MemberId,
    pub(crate) terms: Terms,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) id: MemberId,
    pub(crate) name: String,
    pub(crate) is_player: bool,
    pub(crate) is_ready: bool,
    pub(crate) is_present: bool,
    pub(crate) handicap: u8,
    pub(crate) matches_won: u32,
}

/// What the next match is played by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// As text, with their name.
    pub(crate) rules: String,
    /// The lines of a race. `None` is a battle.
    pub(crate) race: Option<u32>,
    pub(crate) rounds_to_win: u32,
}

/// All that someone who comes in now needs of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) id: GameId,
    /// By seat.
    pub(crate) members: Vec<MemberId>,
    pub(crate) replay: String,
    /// By seat: what each board has done beyond the replay's end.
    pub(crate) ahead: Vec<AcceptedMoves>,
    pub(crate) round: RoundId,
    pub(crate) is_over: bool,
    /// From the recipient's board, in this round.
    pub(crate) batches_taken: u32,
    /// To the recipient's board.
    pub(crate) garbage_owed: Vec<u32>,
    /// What has put the recipient out of this round.
    pub(crate) fault: Option<Fault>,
}

/// A board's inputs since its last batch, and that no other comes before `until`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batch {
    pub(crate) moves: Moves,
    pub(crate) until: Micros,
    /// Of the board as it then stands.
    pub(crate) hash: u32,
}

/// A batch that the room has taken, or several.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AcceptedMoves {
    pub(crate) moves: Moves,
    pub(crate) until: Micros,
    /// The board has ended.
    pub(crate) is_last: bool,
}

/// Inputs, with their times on the board's own clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Feed", into = "Feed")]
pub(crate) struct Moves(pub(crate) Vec<(Micros, blocks::Input)>);

/// Why a connection is dropped. These keep their order in every version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Refusal {
    Version,
    Stopping,
    Nonsense,
    TooLarge,
    Flood,
    Silent,
    SlowReader,
    LongName,
    NotOwner,
    NotSeated,
    Removed,
    Replaced,
    RoomFull,
    ServerFull,
    TooManyConnections,
    OtherOrigin,
}

/// Why a board loses its round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fault {
    Ahead,
    Behind,
    InventedGarbage,
    PutOffGarbage,
    /// Its hash is not that of the room's copy.
    Differs,
    TooManyInputs,
}

impl Refusal {
    /// For the log, and the key of its string.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Version => "version",
            Self::Stopping => "stopping",
            Self::Nonsense => "nonsense",
            Self::TooLarge => "tooLarge",
            Self::Flood => "flood",
            Self::Silent => "silent",
            Self::SlowReader => "slowReader",
            Self::LongName => "longName",
            Self::NotOwner => "notOwner",
            Self::NotSeated => "notSeated",
            Self::Removed => "removed",
            Self::Replaced => "replaced",
            Self::RoomFull => "roomFull",
            Self::ServerFull => "serverFull",
            Self::TooManyConnections => "tooManyConnections",
            Self::OtherOrigin => "otherOrigin",
        }
    }
}

impl Fault {
    /// The key of its string.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Ahead => "fault.ahead",
            Self::Behind => "fault.behind",
            Self::InventedGarbage => "fault.inventedGarbage",
            Self::PutOffGarbage => "fault.putOffGarbage",
            Self::Differs => "fault.differs",
            Self::TooManyInputs => "fault.tooManyInputs",
        }
    }
}

impl TryFrom<Feed> for Moves {
    type Error = &'static str;

    fn try_from(feed: Feed) -> Result<Self, Self::Error> {
        feed.of_one_board().map(Self).ok_or("not the inputs of one board")
    }
}

impl From<Moves> for Feed {
    fn from(Moves(moves): Moves) -> Self {
        let mut feed = Self::default();
        for (time, input) in moves {
            feed.push(time, &Input::Blocks(input));
        }
        feed
    }
}

/// In lower case, because a proxy picks a room's server by the letters of its address.
pub(crate) fn parse_code(text: &str) -> Option<String> {
    let code = text.trim();
    let is_plain = code.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-' || it == b'_');
    (is_plain && (1..=LONGEST_CODE).contains(&code.len())).then(|| code.to_ascii_lowercase())
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    // It fails only for a sequence of unknown length, and these types have none.
    postcard::to_allocvec(message).unwrap_or_default()
}

/// `None` unless the bytes are one message and no more.
pub(crate) fn decode<Message: DeserializeOwned>(bytes: &[u8]) -> Option<Message> {
    postcard::take_from_bytes(bytes).ok().and_then(|(it, rest)| rest.is_empty().then_some(it))
}

/// Whether it is the `Hello` of another version, however the rest of that is laid out.
pub(crate) fn is_foreign_hello(bytes: &[u8]) -> bool {
    matches!(postcard::from_bytes::<(u32, u32)>(bytes), Ok((0, version)) if version != VERSION)
}
