//! The page without a browser: `harness` stands in for one, and plays the app's effects out.

mod backups;
mod bot;
mod harness;
mod keys;
mod phases;
mod preferences;
mod records;
mod released;
mod saves;
mod screens;

use harness::{Browser, COUNTDOWN_MS, Service, Tab, fixture};

use super::Message;
use super::context::{Focus, KeyPress};
use super::play::Command;
use super::screens::{Destination, Screen, ScreenMessage};
