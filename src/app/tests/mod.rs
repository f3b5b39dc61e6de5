//! The page without a browser: `harness` stands in for one, and plays the app's effects out.

mod backups;
mod bot;
mod devices;
mod harness;
mod home;
mod kept;
mod keys;
mod learning;
mod links;
mod nothing_lost;
mod opening;
mod phases;
mod preferences;
mod records;
mod released;
mod released_v1;
mod released_v2;
mod rules;
mod saves;
mod screens;
mod sound;
mod studying;
mod truth;
mod whole_games;

use harness::{Browser, COUNTDOWN_MS, Service, Tab, fixture};

use super::Message;
use super::context::{Focus, KeyPress, Notice};
use super::play::Command;
use super::screens::{Destination, Screen, ScreenMessage};
