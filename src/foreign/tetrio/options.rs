//! A board's options. A file lists only those that differ from the defaults, which are here.

use serde_json::{Value, json};

use super::file::Object;
use crate::foreign::{Feature, Refusal};

pub(super) const FRAMES_A_SECOND: f64 = 60.0;
pub(super) const INFINITE_SDF: f64 = 41.0;
/// However weak gravity is, a soft drop falls this many rows a frame, times the SDF.
pub(super) const LEAST_SOFT_DROP: f64 = 0.05;
/// Gravity from this on is instant.
pub(super) const FIELD_ROWS: f64 = 20.0;
const ODD_VALUE: Refusal = Refusal::Unsupported(Feature::OddValue);

/// The options that change the game, and that we play at one value only.
#[rustfmt::skip]
fn fixed() -> [(Feature, Value); 11] {
    use Feature::*;
    [
        (Mode, json!({"survivalmode": "none", "zenith": false})),
        (Board, json!({"boardwidth": 10, "boardheight": 20, "boardbuffer": 20, "map": ""})),
        (Lives, json!({"stock": 0})),
        (Kicks, json!({"kickset": "SRS+"})),
        (Bag, json!({"bagtype": "7-bag"})),
        (Timing, json!({
            "are": 0, "lineclear_are": 0, "masterlevels": false, "levelstatic": false,
            "startinglevel": 1,
        })),
        (Controls, json!({
            "allow_harddrop": true, "display_hold": true, "infinite_hold": false, "inverted": false,
            "infinite_movement": false, "can_undo": false, "room_handling": false,
        })),
        (Attack, json!({
            "combotable": "multiplier", "allclears": true, "b2bextras": false, "roundmode": "down",
            "garbageattackcap": 0, "garbagetargetbonus": "none", "allclear_charges": false,
        })),
        (SlowGarbage, json!({"garbageentry": "instant"})),
        (Bombs, json!({"usebombs": false})),
        (Garbage, json!({
            "garbageblocking": "combo blocking", "passthrough": "zero", "garbageholesize": 1,
            "garbagephase": 0, "garbagequeue": false, "garbagecapincrease": 0,
            "garbageabsolutecap": 0, "receivemultiplier": 1, "cancelmultiplier": 1,
            "messiness_nosame": false, "messiness_center": false, "messiness_timeout": 0,
            "garbagefavor": 0,
        })),
    ]
}

pub(super) struct Options {
    pub(super) seed: u64,
    pub(super) handling: Handling,
    /// In rows a frame.
    pub(super) gravity: Rising,
    /// With these, the level sets gravity.
    pub(super) levels: Option<Levels>,
    /// Whether gravity of a whole field a frame lands a piece as it appears or moves.
    pub(super) gravity_may_land: bool,
    /// Whether a piece that locks above the field, and clears nothing, ends the game.
    pub(super) has_lock_out: bool,
    /// An S, Z or O at the head of the first bag goes to its back.
    pub(super) eases_first_piece: bool,
    /// Without it, no attack is counted.
    pub(super) has_garbage: bool,
    pub(super) lock_frames: f64,
    pub(super) lock_resets: u32,
    pub(super) has_half_turns: bool,
    /// After a clear, a new piece may appear higher up.
    pub(super) has_clutch: bool,
    pub(super) spins: SpinRule,
    pub(super) attack: AttackRules,
    pub(super) garbage: GarbageRules,
    /// What ends a solo game, if it says.
    pub(super) goal: Option<Objective>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objective {
    Lines(u32),
    Seconds(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Levels {
    /// A level lasts for five times this many lines, times its number.
    length: f64,
    /// The seconds for a row are this, less `quickening` for each level, to the power of the levels gone by.
    base: f64,
    quickening: f64,
}

/// Times are in frames.
#[derive(Clone, Copy)]
pub(super) struct Handling {
    pub(super) das: f64,
    pub(super) arr: f64,
    pub(super) dcd: f64,
    pub(super) sdf: f64,
    pub(super) has_safe_lock: bool,
    /// Letting go of one side starts the other's wait again.
    pub(super) cancels: bool,
    /// An instant soft drop comes before each sideways step.
    pub(super) prefers_drop: bool,
    /// Whether keys that are down act on a piece as it appears.
    pub(super) turns_early: bool,
    pub(super) holds_early: bool,
}

/// A value that grows by so much a second, after so many frames.
#[derive(Clone, Copy)]
pub(super) struct Rising {
    pub(super) value: f64,
    by: f64,
    after: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpinRule {
    None,
    /// Whether a T, and any other piece, makes a mini spin by being unable to move.
    Corners {
        stuck_t: bool,
        stuck_others: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct AttackRules {
    pub(super) multiplier: Rising,
    /// The back-to-back bonus grows with the chain.
    pub(super) is_chaining: bool,
    /// The chain from which a surge is charged, and the lines that it starts with.
    pub(super) surge: Option<(u32, u32)>,
    pub(super) all_clear_lines: f64,
    pub(super) all_clear_chain: u32,
    /// Whether an all clear's links come on top of that of a spin or a quad.
    pub(super) all_clear_adds: bool,
    /// Whether a clear that only its all clear keeps in the chain gets the back-to-back bonus.
    pub(super) all_clear_earns_bonus: bool,
    pub(super) has_garbage_bonus: bool,
}

#[derive(Clone, Copy)]
pub(super) struct GarbageRules {
    pub(super) wait_frames: u32,
    pub(super) most_at_once: u32,
    /// The chances that the hole moves between two attacks, and within one.
    pub(super) change_between: f64,
    pub(super) change_within: f64,
    pub(super) opening_pieces: u32,
}

impl Levels {
    pub(super) fn lines_of(self, level: u32) -> u32 {
        ((f64::from(level) * self.length * 5.0).ceil() as u32).max(1)
    }

    /// In rows a frame.
    pub(super) fn gravity_at(self, level: u32) -> f64 {
        let before = level - 1;
        let base = (self.base - f64::from(before) * self.quickening).max(0.0);
        (1.0 / FRAMES_A_SECOND / base.powi(before as i32)).min(FIELD_ROWS)
    }
}

impl Rising {
    /// Added up frame by frame, because a product would round differently.
    pub(super) fn reach(&mut self, frame: u32) {
        if f64::from(frame) > self.after {
            self.value += self.by / FRAMES_A_SECOND;
        }
    }
}

/// Reads values, and refuses one of the wrong type or range.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub(super) &'a Object);

impl<'a> Fields<'a> {
    fn get<T>(
        self,
        name: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        self.0.get(name).map(|value| read(value).ok_or(ODD_VALUE)).transpose()
    }

    /// Settings files have some of their numbers as text.
    pub(super) fn amount(self, name: &str, most: f64) -> Result<Option<f64>, Refusal> {
        self.get(name, |value| {
            let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
            number.filter(|number| (0.0..=most).contains(number))
        })
    }

    pub(super) fn switch(self, name: &str) -> Result<Option<bool>, Refusal> {
        self.get(name, Value::as_bool)
    }

    pub(super) fn word(self, name: &str) -> Result<Option<&'a str>, Refusal> {
        self.get(name, Value::as_str)
    }

    pub(super) fn object(self, name: &str) -> Result<Option<Self>, Refusal> {
        self.get(name, |value| value.as_object().map(Self))
    }

    fn number(self, name: &str, default: f64, most: f64) -> Result<f64, Refusal> {
        Ok(self.amount(name, most)?.unwrap_or(default))
    }

    fn count(self, name: &str, default: u32) -> Result<u32, Refusal> {
        Ok(self.number(name, default.into(), 1000.0)? as u32)
    }

    fn rising(self, [value, by, after]: [&str; 3], default: f64) -> Result<Rising, Refusal> {
        Ok(Rising {
            value: self.number(value, default, 100.0)?,
            by: self.number(by, 0.0, 10.0)?,
            after: self.number(after, 0.0, f64::MAX)?,
        })
    }
}

impl Options {
    pub(super) fn read(object: &Object) -> Result<Self, Refusal> {
        let (it, no_handling) = (Fields(object), Object::new());
        let differs = |own: &Value, usual: &Value| {
            own != usual && own.as_f64().is_none_or(|own| Some(own) != usual.as_f64())
        };
        for (feature, options) in fixed() {
            for (name, usual) in options.as_object().into_iter().flatten() {
                if object.get(name).is_some_and(|own| differs(own, usual)) {
                    return Err(Refusal::Unsupported(feature));
                }
            }
        }
        let surge = (it.count("b2bcharge_at", 4)?, it.count("b2bcharge_base", 0)?);
        Ok(Self {
            seed: it.amount("seed", f64::MAX)?.ok_or(ODD_VALUE)? as u64,
            handling: Handling::read(it.object("handling")?.unwrap_or(Fields(&no_handling)))?,
            gravity: it.rising(["g", "gincrease", "gmargin"], 0.02)?,
            levels: (it.switch("levels")? == Some(true)).then_some(Levels {
                length: it.number("levelspeed", 1.0, 100.0)?,
                base: it.number("levelgbase", 0.8, 1.0)?,
                quickening: it.number("levelgspeed", 0.007, 1.0)?,
            }),
            gravity_may_land: it.switch("gravitymay20g")?.unwrap_or(true),
            has_lock_out: it.switch("nolockout")? != Some(true),
            eases_first_piece: it.switch("no_szo")? == Some(true),
            has_garbage: it.switch("hasgarbage")? == Some(true),
            lock_frames: it.number("locktime", 30.0, f64::MAX)?,
            lock_resets: it.count("lockresets", 15)?,
            has_half_turns: it.switch("allow180")? == Some(true),
            has_clutch: it.switch("clutch")?.unwrap_or(true),
            spins: match it.word("spinbonuses")?.unwrap_or("T-spins") {
                "none" => SpinRule::None,
                name @ ("T-spins" | "T-spins+" | "all-mini" | "all-mini+") => SpinRule::Corners {
                    stuck_t: name.ends_with('+'),
                    stuck_others: name.starts_with("all"),
                },
                _ => return Err(Refusal::Unsupported(Feature::Spins)),
            },
            attack: AttackRules {
                multiplier: it
                    .rising(["garbagemultiplier", "garbageincrease", "garbagemargin"], 1.0)?,
                is_chaining: it.switch("b2bchaining")? == Some(true),
                surge: it.switch("b2bcharging")?.and_then(|is_on| is_on.then_some(surge)),
                all_clear_lines: it.number("allclear_garbage", 10.0, 100.0)?,
                all_clear_chain: it.count("allclear_b2b", 0)?,
                all_clear_adds: it.switch("allclear_b2b_dupes")?.unwrap_or(true),
                all_clear_earns_bonus: it.switch("allclear_b2b_sends")? == Some(true),
                has_garbage_bonus: it.switch("garbagespecialbonus")? == Some(true),
            },
            garbage: GarbageRules {
                wait_frames: it.count("garbagespeed", 20)?,
                most_at_once: it
                    .count("garbagecap", 8)?
                    .min(it.count("garbagecapmax", 40)?)
                    .min(40),
                change_between: it.number("messiness_change", 1.0, 1.0)?,
                change_within: it.number("messiness_inner", 0.0, 1.0)?,
                opening_pieces: it.count("openerphase", 0)?,
            },
            goal: match it.word("objective_type")? {
                None | Some("none") => None,
                Some("lines") => Some(Objective::Lines(it.count("objective_count", 40)?)),
                Some("timed") => {
                    let milliseconds = it.number("objective_time", 120_000.0, f64::MAX)?;
                    Some(Objective::Seconds((milliseconds / 1000.0) as u32))
                }
                Some(_) => return Err(Refusal::Unsupported(Feature::Mode)),
            },
        })
    }
}

impl Handling {
    fn read(it: Fields) -> Result<Self, Refusal> {
        Ok(Self {
            das: it.number("das", 10.0, 60.0)?,
            arr: it.number("arr", 2.0, 60.0)?,
            dcd: it.number("dcd", 0.0, 60.0)?,
            sdf: it.number("sdf", 6.0, INFINITE_SDF)?,
            has_safe_lock: it.switch("safelock")?.unwrap_or(true),
            cancels: it.switch("cancel")? == Some(true),
            prefers_drop: it.switch("may20g")?.unwrap_or(true),
            turns_early: it.word("irs")? == Some("hold"),
            holds_early: it.word("ihs")? == Some("hold"),
        })
    }
}
