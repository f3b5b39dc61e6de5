//! The bots that this page has put in the room. One worker runs them all, and the page holds their sockets.

use super::Room;
use crate::app::context::{Context, Effect, Notice, Worker};
use crate::app::storage::rooms as stored;
use crate::blocks::BOT_LEVELS;
use crate::rooms::lobby::Member;
use crate::rooms::messages::{self, MemberAction, Refusal, ToRoom};
use crate::rooms::{Request, SocketEvent};
use crate::time::{self, MS, Micros};
use crate::worker::effort::Effort;
use crate::worker::messages::{self as worker, BotErrand, BotReport, Reply, RoomBot};

const MOST_BOTS: usize = 16;
/// While one thinks, all the others wait.
const TIME_TO_THINK: Micros = 120 * MS;
/// Between two errands, so that each has several things to do.
const SHORTEST_GAP: Micros = 20 * MS;

#[derive(Default)]
pub(super) struct Bots {
    running: Vec<RoomBot>,
    /// Those that the browser had here before come back once the page is in charge.
    has_resumed: bool,
    worker: Worker,
    heard: Vec<(u32, SocketEvent, Micros)>,
    effort: Effort,
    last_sent: Micros,
    /// `None` while the worker is busy, or has nothing to do.
    pub(super) due: Option<Micros>,
}

impl Room {
    pub(crate) fn can_add_bot(&self) -> bool {
        self.client.is_in_charge() && self.bots.running.len() < MOST_BOTS
    }

    pub(super) fn add_bot(&mut self, level: u32, name: String, cx: &mut Context) {
        if self.can_add_bot() && (1..=BOT_LEVELS).contains(&level) {
            self.bots.running.push(RoomBot { tab: (cx.random)(), level, name });
            self.bots.due = Some(0);
            stored::keep_bots(&self.code, &self.bots.running, &mut cx.values);
        }
    }

    /// Those that `is_meant` leave the room. Says whether there were any.
    pub(super) fn dismiss_bots(
        &mut self,
        is_meant: &dyn Fn(&RoomBot) -> bool,
        cx: &mut Context,
    ) -> bool {
        let dismissed = Vec::from_iter(self.bots.running.extract_if(.., |it| is_meant(it)));
        for bot in &dismissed {
            let farewell = Request::Send(messages::encode(&ToRoom::Action(MemberAction::Leave)));
            for request in [farewell, Request::Close] {
                cx.emit(Effect::Socket { room: self.code.clone(), bot: Some(bot.tab), request });
            }
            stored::keep_bots(&self.code, &self.bots.running, &mut cx.values);
        }
        !dismissed.is_empty()
    }

    /// Says whether that member was one of this page's bots.
    pub(super) fn dismiss_bot(&mut self, member: &Member, cx: &mut Context) -> bool {
        let is_of_browser = member.identity.browser == self.client.identity().browser;
        self.dismiss_bots(&|bot| is_of_browser && bot.tab == member.identity.tab, cx)
    }

    pub(super) fn hear_bot_socket(&mut self, tab: u32, event: SocketEvent, now: Micros) {
        self.bots.heard.push((tab, event, now));
        self.bots.due = Some(0);
    }

    pub(super) fn bots_alarm(&self) -> Option<Micros> {
        let Bots { due, last_sent, worker, .. } = &self.bots;
        if worker.is_busy() { None } else { due.map(|due| due.max(last_sent + SHORTEST_GAP)) }
    }

    pub(super) fn run_bots(&mut self, now: Micros, cx: &mut Context) {
        if self.client.is_in_charge() && !std::mem::replace(&mut self.bots.has_resumed, true) {
            self.bots.running = stored::bots(&self.code, &mut cx.values);
            self.bots.running.retain(|bot| (1..=BOT_LEVELS).contains(&bot.level));
            self.bots.running.truncate(MOST_BOTS);
            self.bots.due = Some(0);
        }
        if self.bots.running.is_empty() {
            self.bots = Bots { has_resumed: self.bots.has_resumed, ..Bots::default() };
        } else if self.bots_alarm().is_some_and(|due| due <= now) {
            let bots = &mut self.bots;
            let errand = BotErrand {
                secret: self.client.visitor.secret,
                bots: bots.running.clone(),
                heard: std::mem::take(&mut bots.heard),
                now,
                share: bots.effort.share(),
            };
            (bots.last_sent, bots.due) = (now, None);
            bots.worker.ask(&worker::Request::RunBots(Box::new(errand)), cx, Self::hear_bots);
        }
    }

    fn hear_bots(&mut self, reply: Reply, cx: &mut Context) {
        let Reply::RanBots(BotReport { requests, refused, has_thought, next_due }) = reply else {
            self.dismiss_bots(&|_| true, cx);
            return cx.notices.show(Notice::Text("room.botsFailed"));
        };
        let bots = &mut self.bots;
        if has_thought {
            bots.effort.adapt(cx.now.stamp - time::to_ms(bots.last_sent), TIME_TO_THINK);
        }
        bots.due = bots.due.or(next_due);
        for (tab, request) in requests {
            if bots.running.iter().any(|bot| bot.tab == tab) {
                cx.emit(Effect::Socket { room: self.code.clone(), bot: Some(tab), request });
            }
        }
        for (tab, refusal) in refused {
            match refusal {
                // Another tab of this browser runs it now.
                Refusal::Replaced => self.bots.running.retain(|bot| bot.tab != tab),
                _ => _ = self.dismiss_bots(&|bot| bot.tab == tab, cx),
            }
            if !matches!(refusal, Refusal::Replaced | Refusal::Removed | Refusal::Version) {
                cx.notices.show(Notice::Text("room.botRefused"));
            }
        }
    }
}
