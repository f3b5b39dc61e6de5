//! What each move earns under each aim.

use crate::aim::{Aim, POINTS_A_UNIT};

/// What a move earns, in the aim's unit. These state the goal, and the weights are tuned to them.
#[derive(Clone, Copy)]
pub(super) struct Rewards {
    pub(super) attack_line: f32,
    pub(super) point: f32,
    pub(super) dug_row: f32,
    pub(super) piece: f32,
    /// For a piece placed when the field already holds enough cells to finish.
    pub(super) spare_piece: f32,
    /// For a piece put under an overhang, which takes a soft drop.
    pub(super) tuck: f32,
    /// For each hole, after each piece.
    pub(super) hole: f32,
    /// For each row that the stack reaches above `SAFE_HEIGHT`, after each piece.
    pub(super) high_row: f32,
    pub(super) loss: f32,
    /// `None` where reaching the goal sooner is no better.
    pub(super) finish: Option<f32>,
}

pub(super) const SAFE_HEIGHT: u8 = 12;
/// What comes one piece later counts for this much.
pub(super) const DISCOUNT: f32 = 0.96;

const SURVIVAL: Rewards = Rewards {
    attack_line: 0.0,
    point: 0.0,
    dug_row: 0.0,
    piece: 0.0,
    spare_piece: 0.0,
    tuck: 0.0,
    hole: 0.0,
    high_row: -0.1,
    loss: -40.0,
    finish: None,
};

impl Aim {
    pub(super) fn rewards(self) -> &'static Rewards {
        match self {
            Self::Attack => &Rewards { attack_line: 1.0, high_row: -0.05, loss: -20.0, ..SURVIVAL },
            Self::League => &Rewards { attack_line: 1.0, high_row: -0.05, loss: -25.0, ..SURVIVAL },
            Self::Score => &Rewards { point: 1.0 / POINTS_A_UNIT as f32, ..SURVIVAL },
            Self::Sprint => &Rewards {
                spare_piece: -1.0,
                tuck: -0.7,
                hole: -0.4,
                loss: -100.0,
                finish: Some(2.0),
                ..SURVIVAL
            },
            Self::Dig => &Rewards {
                dug_row: 2.0,
                piece: -1.0,
                tuck: -0.3,
                high_row: 0.0,
                finish: Some(2.0),
                ..SURVIVAL
            },
        }
    }
}
