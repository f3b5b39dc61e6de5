//! The page without a browser: `harness` stands in for one, and plays the app's effects out.

mod backups;
mod bot;
mod copies;
mod daily;
mod deleting;
mod devices;
mod harness;
mod home;
mod kept;
mod keys;
mod learning;
mod links;
mod nothing_lost;
mod opening;
mod pasting;
mod phases;
mod places;
mod preferences;
mod presses;
mod records;
mod released_v1;
mod released_v2;
mod rooms;
mod rules;
mod saves;
mod screens;
mod sound;
mod studying;
mod truth;
mod wandering;
mod whole_games;

use harness::{Browser, COUNTDOWN_MS, Party, Service, Tab, fixture};

use super::Message;
use super::context::{Command, Event, Focus, KeyPress, Notice};
use super::screens::bring::Bring;
use super::screens::compose::Composer;
use super::screens::fumen::FumenReader;
use super::screens::history::{GameAction, History};
use super::screens::import::Import;
use super::screens::learn::Learn;
use super::screens::position::PositionEditor;
use super::screens::review::Review;
use super::screens::rules::RulesForm;
use super::screens::settings::SettingsForm;
use super::screens::viewer::Viewer;
