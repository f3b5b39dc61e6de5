//! An input as a tag and a few numbers. These numbers are stored, so they never change.

use crate::blocks::{
    self, Action, Block, Edit, Fact, Handling, Kind, MAX_QUEUE_EDIT, MAX_STARTING_LEVEL,
    MOST_GARBAGE, Point, Seat, Side, Spin, Streaks,
};
use crate::engine::{GameMode, Input};
use crate::tiles::{self, LANES, MAX_SPEED};

pub(super) const TAGS: usize = 32;
/// The actions after the first eight, and the releases of all but the first three, take a number.
const PRESS: u8 = 26;
const RELEASE: u8 = 27;
/// Its first number says which fact.
const FACT: u8 = 28;
pub(super) const GARBAGE: u8 = 29;
const RESIGN: u8 = 30;
const FORFEIT: u8 = 31;
/// Of lines, and of the links of a chain or a combo.
const MOST_IN_FACT: u32 = 999;
const MOST_HOLES: u64 = 40;

/// An input as it is stored.
pub(super) struct StoredInput {
    pub(super) board: u8,
    pub(super) tag: u8,
    pub(super) numbers: Vec<u64>,
}

/// 0 is empty, 1 to 7 are the pieces, and 8 is grey.
fn block_number(block: Option<Block>) -> u64 {
    match block {
        None => 0,
        Some(Block::Piece(kind)) => kind as u64 + 1,
        Some(Block::Grey) => 8,
    }
}

fn kind_of(number: u64) -> Option<Kind> {
    Kind::ALL.get((number as usize).checked_sub(1)?).copied()
}

pub(super) fn to_record(input: &Input) -> StoredInput {
    let (tag, numbers) = match input {
        Input::Tiles(tiles::Input::Lane(lane)) => (*lane, vec![]),
        Input::Tiles(tiles::Input::Tap { row, lane }) => (4 + row * LANES + lane, vec![]),
        Input::Tiles(tiles::Input::Speed(speed)) => (24, vec![(*speed).min(MAX_SPEED).into()]),
        Input::Blocks(input) | Input::Seated(_, input) => blocks_record(input),
    };
    let board = if let Input::Seated(seat, _) = *input { seat as u8 } else { 0 };
    StoredInput { board, tag, numbers }
}

fn blocks_record(input: &blocks::Input) -> (u8, Vec<u64>) {
    use blocks::Input::*;
    match *input {
        Press(action) if (action as u8) < 8 => (action as u8, vec![]),
        Press(action) => (PRESS, vec![action as u64]),
        Release(action) if action.repeats() => (8 + action as u8, vec![]),
        Release(action) => (RELEASE, vec![action as u64]),
        ReleaseAll => (11, vec![]),
        Charged(side, time) => (12 + u8::from(side == Side::Right), vec![time]),
        Handling(handling) => (
            14,
            vec![
                handling.das,
                handling.arr,
                handling.dcd,
                handling.guard,
                handling.sdf.unwrap_or(0).into(),
            ],
        ),
        Trainer(is_on) => (15, vec![is_on.into()]),
        Drag(side) => (24 + u8::from(side == Side::Right), vec![]),
        Undo => (16, vec![]),
        Redo => (17, vec![]),
        Level(level) => (18, vec![level.into()]),
        Edit(self::Edit::Paint { at, block, continues_stroke }) => {
            (19 + u8::from(continues_stroke), vec![at.x as u64, at.y as u64, block_number(block)])
        }
        Edit(self::Edit::Wipe) => (21, vec![]),
        Edit(self::Edit::Hold(kind)) => (22, vec![block_number(kind.map(Block::Piece))]),
        Edit(self::Edit::Queue(ref kinds)) => (23, queue_numbers(kinds)),
        Fact(ref fact) => (FACT, fact_numbers(fact)),
        Garbage(lines) => (GARBAGE, vec![lines.into()]),
        Resign => (RESIGN, vec![]),
        Forfeit => (FORFEIT, vec![]),
    }
}

fn queue_numbers(kinds: &[Kind]) -> Vec<u64> {
    kinds.iter().map(|&kind| kind as u64 + 1).chain([0]).collect()
}

fn fact_numbers(fact: &Fact) -> Vec<u64> {
    let count = |count: u32| u64::from(count.min(MOST_IN_FACT));
    match *fact {
        Fact::Place { orientation, centre: Point { x, y }, spin, attack, ref holes } => {
            let place = [0, orientation.into(), x as u64, y as u64, spin as u64, count(attack)];
            let holes = [holes.len() as u64].into_iter().chain(holes.iter().map(|&x| x as u64));
            place.into_iter().chain(holes).collect()
        }
        Fact::Waiting(lines) => vec![1, count(lines)],
        Fact::Pieces(ref kinds) => [vec![2], queue_numbers(kinds)].concat(),
        Fact::Streaks(it) => vec![3, count(it.chain), count(it.clears_in_a_row)],
        Fact::Inexact => vec![4],
        Fact::Lose => vec![5],
        Fact::Presses(presses) => vec![6, count(presses)],
        Fact::Score(score) => vec![7, score.min(u32::MAX.into())],
    }
}

/// `number(max)` reads the next number, if that is at most `max`.
pub(super) fn from_record(
    mode: GameMode,
    (board, tag): (u8, u8),
    number: &mut dyn FnMut(u64) -> Option<u64>,
) -> Option<Input> {
    if mode == GameMode::Tiles {
        return Some(Input::Tiles(match tag {
            0..4 => tiles::Input::Lane(tag),
            4..24 => tiles::Input::Tap { row: tag / LANES - 1, lane: tag % LANES },
            24 => tiles::Input::Speed(number(MAX_SPEED.into())? as u8),
            _ => return None,
        }));
    }
    Some(Input::of(*Seat::ALL.get(usize::from(board))?, read_blocks(tag, number)?))
}

fn read_blocks(tag: u8, number: &mut dyn FnMut(u64) -> Option<u64>) -> Option<blocks::Input> {
    Some(match tag {
        0..8 => blocks::Input::Press(Action::ALL[usize::from(tag)]),
        8..11 => blocks::Input::Release(Action::ALL[usize::from(tag - 8)]),
        11 => blocks::Input::ReleaseAll,
        12 | 13 => blocks::Input::Charged(
            if tag == 12 { Side::Left } else { Side::Right },
            number(u64::MAX)?,
        ),
        14 => blocks::Input::Handling(Handling {
            das: number(Handling::MAX_TIME)?,
            arr: number(Handling::MAX_TIME)?,
            dcd: number(Handling::MAX_TIME)?,
            guard: number(Handling::MAX_TIME)?,
            sdf: Some(number(Handling::MAX_SDF.into())? as u8).filter(|&factor| factor > 0),
        }),
        15 => blocks::Input::Trainer(number(1)? == 1),
        16 => blocks::Input::Undo,
        17 => blocks::Input::Redo,
        18 => blocks::Input::Level(number(MAX_STARTING_LEVEL.into())? as u32),
        24 => blocks::Input::Drag(Side::Left),
        25 => blocks::Input::Drag(Side::Right),
        PRESS | RELEASE => {
            let action = Action::ALL[number(Action::ALL.len() as u64 - 1)? as usize];
            if tag == PRESS { blocks::Input::Press(action) } else { blocks::Input::Release(action) }
        }
        FACT => blocks::Input::Fact(read_fact(number)?),
        GARBAGE => blocks::Input::Garbage(number(MOST_GARBAGE.into())? as u32),
        RESIGN => blocks::Input::Resign,
        FORFEIT => blocks::Input::Forfeit,
        _ => blocks::Input::Edit(read_edit(tag, number)?),
    })
}

fn read_edit(tag: u8, number: &mut dyn FnMut(u64) -> Option<u64>) -> Option<Edit> {
    Some(match tag {
        19 | 20 => Edit::Paint {
            at: Point { x: number(i8::MAX as u64)? as i8, y: number(i8::MAX as u64)? as i8 },
            block: number(8).map(|number| {
                kind_of(number).map(Block::Piece).or((number == 8).then_some(Block::Grey))
            })?,
            continues_stroke: tag == 20,
        },
        21 => Edit::Wipe,
        22 => Edit::Hold(kind_of(number(7)?)),
        23 => Edit::Queue(read_queue(number)?),
        _ => return None,
    })
}

fn read_queue(number: &mut dyn FnMut(u64) -> Option<u64>) -> Option<Vec<Kind>> {
    let mut kinds = Vec::new();
    while let Some(kind) = kind_of(number(if kinds.len() < MAX_QUEUE_EDIT { 7 } else { 0 })?) {
        kinds.push(kind);
    }
    Some(kinds)
}

fn read_fact(number: &mut dyn FnMut(u64) -> Option<u64>) -> Option<Fact> {
    const FARTHEST: u64 = 63;
    let most = MOST_IN_FACT.into();
    Some(match number(7)? {
        0 => Fact::Place {
            orientation: number(3)? as u8,
            centre: Point { x: number(FARTHEST)? as i8, y: number(FARTHEST)? as i8 },
            spin: [Spin::None, Spin::Mini, Spin::Full][number(2)? as usize],
            attack: number(most)? as u32,
            holes: (0..number(MOST_HOLES)?)
                .map(|_| Some(number(FARTHEST)? as i8))
                .collect::<Option<_>>()?,
        },
        1 => Fact::Waiting(number(most)? as u32),
        2 => Fact::Pieces(read_queue(number)?),
        3 => Fact::Streaks(Streaks {
            chain: number(most)? as u32,
            clears_in_a_row: number(most)? as u32,
        }),
        4 => Fact::Inexact,
        5 => Fact::Lose,
        6 => Fact::Presses(number(most)? as u32),
        _ => Fact::Score(number(u32::MAX.into())?),
    })
}
