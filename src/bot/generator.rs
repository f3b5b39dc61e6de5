//! Every placement that a piece can reach. A plane holds all the centres of one orientation, so
//! they are shifted, dropped and kicked together. Each kind gets code of its own, in which shapes
//! and kicks are constants.

use super::field::{ALL_ROWS, Field, SKYLINE};
use super::geometry::{ORIENTATIONS, Offset, POSES, TURNS, spawn};
use super::placement::Placement;
use super::plane::{Plane, below, top};
use crate::blocks::spin::LAST_QUARTER_KICK;
use crate::blocks::{Kind, Point, Spin, Turn};

/// Over a stack no higher, a new piece can turn every way and pass over every column.
const OPEN_HEIGHT: u8 = SKYLINE - 3;
const T: usize = Kind::T as usize;
/// Clockwise from the top left, so a T in orientation n points between corners n and n + 1.
const CORNERS: [Offset; 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

/// Centres, by orientation.
type Planes = [Plane; ORIENTATIONS];

/// Runs a block once for each number, as a constant.
macro_rules! unrolled {
    ($name:ident in [$($number:literal),*] $body:block) => {
        $({ const $name: usize = $number; $body })*
    };
}

/// Placements on the same cells are listed once for each spin that they can have.
#[derive(Clone, Debug)]
pub(crate) struct Placements {
    kind: Kind,
    plain: Planes,
    /// Mini and full.
    spun: Option<[Planes; 2]>,
}

impl Placements {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.planes().map(|(.., plane)| plane.len() as usize).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.planes().all(|(.., plane)| plane.is_empty())
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Placement> {
        let kind = self.kind;
        self.planes().flat_map(move |(spin, orientation, plane)| {
            plane.iter().map(move |centre| Placement { kind, orientation, centre, spin })
        })
    }

    pub(crate) fn contains(&self, placement: Placement) -> bool {
        self.iter().any(|listed| listed == placement)
    }

    #[inline]
    fn planes(&self) -> impl Iterator<Item = (Spin, u8, &Plane)> {
        let spun = [Spin::Mini, Spin::Full].into_iter().zip(self.spun.iter().flatten());
        let outlines = outlines(self.kind as usize);
        [(Spin::None, &self.plain)].into_iter().chain(spun).flat_map(move |(spin, planes)| {
            (0..).zip(&planes[..outlines]).map(move |(facing, plane)| (spin, facing, plane))
        })
    }
}

/// Where a new piece of this kind can lock. Nowhere, if its spawn is blocked.
#[inline]
pub(crate) fn placements(field: &Field, kind: Kind) -> Placements {
    match kind {
        Kind::I => generate::<{ Kind::I as usize }>(field),
        Kind::J => generate::<{ Kind::J as usize }>(field),
        Kind::L => generate::<{ Kind::L as usize }>(field),
        Kind::O => generate::<{ Kind::O as usize }>(field),
        Kind::S => generate::<{ Kind::S as usize }>(field),
        Kind::T => generate::<T>(field),
        Kind::Z => generate::<{ Kind::Z as usize }>(field),
    }
}

/// The number of ways to place the pieces in order, without hold.
pub(crate) fn perft(field: &Field, queue: &[Kind]) -> u64 {
    match *queue {
        [] => 1,
        [last] => placements(field, last).len() as u64,
        [first, ref rest @ ..] => {
            let after = |placement| {
                let mut field = *field;
                field.lock(placement);
                perft(&field, rest)
            };
            placements(field, first).iter().map(after).sum()
        }
    }
}

/// How many orientations of a kind differ in outline. They come first.
#[inline]
const fn outlines(kind: usize) -> usize {
    POSES[kind][ORIENTATIONS - 1].twin.0 + 1
}

#[inline(never)]
fn generate<const KIND: usize>(field: &Field) -> Placements {
    let kind = Kind::ALL[KIND];
    let free = field.0.map(|column| !column & ALL_ROWS);
    let (mut fits, mut rests) = ([Plane::EMPTY; ORIENTATIONS], [Plane::EMPTY; ORIENTATIONS]);
    let mut under_cover = 0;
    unrolled!(FACING in [0, 1, 2, 3] {
        if FACING < outlines(KIND) {
            let [a, b, c, d] = const { POSES[KIND][FACING].cells };
            fits[FACING] = free.seen_at(a) & free.seen_at(b) & free.seen_at(c) & free.seen_at(d);
            rests[FACING] = fits[FACING] & !fits[FACING].moved((0, 1));
            // All but the lowest in each column.
            under_cover |= rests[FACING].map(|column| column & column.wrapping_sub(1)).rows();
        }
    });
    let is_open = field.0.rows() <= below(OPEN_HEIGHT);
    let cornered = if KIND == T { cornered(free) } else { Plane::EMPTY };
    let may_spin =
        KIND == T && !(cornered & (rests[0] | rests[1] | rests[2] | rests[3])).is_empty();
    if is_open && under_cover == 0 && !may_spin {
        return Placements { kind, plain: rests, spun: None };
    }

    let mut flood = Flood::<KIND> { fits, reached: [Plane::EMPTY; ORIENTATIONS] };
    let mut start = Plane::EMPTY;
    if is_open {
        flood.drop_from_the_sky();
    } else if !field.blocks_spawn(kind) {
        let stepped = Point { y: spawn(kind).y - 1, ..spawn(kind) };
        start.insert(if fits[0].contains(stepped) { stepped } else { spawn(kind) });
        flood.reached[0] = spread(start, fits[0]);
    }
    // A spin may start from mid-air, so then every position counts.
    let wanted = if may_spin { &fits } else { &rests };
    if !flood.covers(wanted) {
        flood.turn_until_it_covers(wanted, is_open);
    }
    for (facing, rest) in rests.iter_mut().enumerate().take(outlines(KIND)) {
        *rest = *rest & flood.by_outline(facing);
    }
    let spun = may_spin.then(|| flood.spins(&mut rests, free, cornered, start));
    Placements { kind, plain: rests, spun }
}

/// The cells with at least three of their corners filled, or outside the field.
#[inline(always)]
fn cornered(free: Plane) -> Plane {
    let corner = |index: usize| !free.seen_at(CORNERS[index]);
    let (a, b, c, d) = (corner(0), corner(1), corner(2), corner(3));
    a & b & (c | d) | c & d & (a | b)
}

/// Where one shift or one step down leads.
#[inline(always)]
fn stepped(from: Plane) -> Plane {
    from.moved((-1, 0)) | from.moved((1, 0)) | from.moved((0, -1))
}

/// All that shifts and drops reach.
#[inline]
fn spread(mut reached: Plane, fits: Plane) -> Plane {
    loop {
        let new = stepped(reached) & fits & !reached;
        if new.is_empty() {
            return reached;
        }
        reached = reached | new;
    }
}

struct Flood<const KIND: usize> {
    fits: Planes,
    reached: Planes,
}

impl<const KIND: usize> Flood<KIND> {
    #[inline(always)]
    fn drop_from_the_sky(&mut self) {
        for facing in 0..outlines(KIND) {
            let fits = self.fits[facing];
            let sky = fits.map(|column| column & !below(top(!column & below(SKYLINE))));
            self.reached[facing] = spread(sky, fits);
        }
    }

    /// What any orientation with this outline has reached.
    #[inline(always)]
    fn by_outline(&self, facing: usize) -> Plane {
        let mut reached = self.reached[facing];
        unrolled!(OTHER in [2, 3] {
            let (twin, offset) = const { POSES[KIND][OTHER].twin };
            if outlines(KIND) == 2 && twin == facing {
                reached = reached | self.reached[OTHER].moved(offset);
            }
        });
        reached
    }

    #[inline(always)]
    fn covers(&self, wanted: &Planes) -> bool {
        (0..outlines(KIND)).all(|facing| (wanted[facing] & !self.by_outline(facing)).is_empty())
    }

    /// Or until no turn leads anywhere new.
    #[inline(never)]
    fn turn_until_it_covers(&mut self, wanted: &Planes, is_open: bool) {
        if outlines(KIND) == 1 {
            return;
        }
        unrolled!(FACING in [2, 3] {
            let (twin, offset) = const { POSES[KIND][FACING].twin };
            if twin != FACING {
                self.fits[FACING] = self.fits[twin].seen_at(offset);
                // In the open a piece can face either way before it drops.
                if is_open {
                    self.reached[FACING] = self.reached[twin].seen_at(offset);
                }
            }
        });
        let mut is_new = [true; ORIENTATIONS];
        while is_new.contains(&true) {
            unrolled!(FROM in [0, 1, 2, 3] {
                if std::mem::take(&mut is_new[FROM]) {
                    unrolled!(TURN in [0, 1, 2] {
                        is_new[(FROM + TURNS[TURN] as usize) % ORIENTATIONS] |=
                            self.extend::<FROM, TURN>();
                    });
                }
            });
            if self.covers(wanted) {
                return;
            }
        }
    }

    /// True if the turn led anywhere new.
    #[inline(always)]
    fn extend<const FROM: usize, const TURN: usize>(&mut self) -> bool {
        let to = (FROM + TURNS[TURN] as usize) % ORIENTATIONS;
        let missing = self.fits[to] & !self.reached[to];
        if missing.is_empty() {
            return false;
        }
        let [usual, last] = self.turned::<FROM, TURN>();
        let new = (usual | last) & missing;
        if new.is_empty() {
            return false;
        }
        self.reached[to] = spread(self.reached[to] | new, self.fits[to]);
        true
    }

    /// Where a turn leads: by any other kick, and by the last kick of a quarter turn.
    #[inline(never)]
    #[expect(unused_assignments, reason = "the last kick is unrolled like the others")]
    fn turned<const FROM: usize, const TURN: usize>(&self) -> [Plane; 2] {
        let fits = self.fits[(FROM + TURNS[TURN] as usize) % ORIENTATIONS];
        let mut unturned = self.reached[FROM];
        let mut landed = [Plane::EMPTY; 2];
        unrolled!(KICK in [0, 1, 2, 3, 4, 5] {
            if let Some(offset) = const { POSES[KIND][FROM].kicks[TURN][KICK] } {
                let is_last = KIND == T && TURNS[TURN] != Turn::Half && KICK == LAST_QUARTER_KICK;
                let (list, kicked) = (usize::from(is_last), unturned & fits.seen_at(offset));
                landed[list] = landed[list] | kicked.moved(offset);
                unturned = unturned & !kicked;
            }
        });
        landed
    }

    /// The mini and the full spins among `rests`, which keeps what can be reached without a spin.
    fn spins(&self, rests: &mut Planes, free: Plane, cornered: Plane, start: Plane) -> [Planes; 2] {
        let [mut mini, mut full] = [[Plane::EMPTY; ORIENTATIONS]; 2];
        unrolled!(TO in [0, 1, 2, 3] {
            let slots = rests[TO] & cornered;
            if !slots.is_empty() {
                let faced = !(free.seen_at(CORNERS[TO]) | free.seen_at(CORNERS[(TO + 1) % 4]));
                unrolled!(TURN in [0, 1, 2] {
                    const FROM: usize = (TO + ORIENTATIONS - TURNS[TURN] as usize) % ORIENTATIONS;
                    let [usual, last] = self.turned::<FROM, TURN>();
                    mini[TO] = mini[TO] | slots & usual & !faced;
                    full[TO] = full[TO] | slots & (usual & faced | last);
                });
                let spawned = if TO == 0 { start } else { Plane::EMPTY };
                rests[TO] = rests[TO] & (!cornered | stepped(self.reached[TO]) | spawned);
            }
        });
        [mini, full]
    }
}
