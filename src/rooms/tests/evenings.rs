//! Whole evenings, in which everything happens at once.

use std::collections::BTreeMap;

use super::*;
use crate::blocks::Contest;
use crate::formats::history::GameId;
use crate::rooms::lobby::{Score, Stage};

const SECONDS: u32 = 150;
const ARENA_MINUTES: u32 = 2;
const STAMINA: Micros = 8 * SECOND;

struct Evening {
    network: Network,
    seed: u32,
    /// The index of the guest whose room it is.
    owner: usize,
    /// The index of each guest whose tab is closed, with when they open it again.
    closed: Vec<(usize, Micros)>,
    /// Matches that began before this may have been cut off, or cleared from the standings.
    last_restart: Option<u64>,
    counted_from: u64,
    happenings: BTreeMap<&'static str, u32>,
}

fn contest(session: &Session) -> &Contest {
    session.engine().contest().unwrap()
}

impl Evening {
    fn new(seed: u32) -> Self {
        let weather = Weather { delay: Micros::from(seed % 4) * 100 * MS, drift: 20 };
        let mut network = Network::made_by_first(seed, 3 + seed as usize % 8, weather);
        network.run_for(SECOND);
        network.add(Visitor {
            name: "Bot".to_owned(),
            kind: MemberKind::Bot,
            ..Visitor::default()
        });
        let format =
            [Format::EachAlone, Format::Teams(2), Format::Arena(ARENA_MINUTES)][seed as usize % 3];
        network.order(0, Order::SetTerms(Terms { format, ..terms(None, 1 + seed % 2) }));
        for peer in &mut network.peers {
            peer.guest.stamina = STAMINA;
        }
        let (closed, last_restart, happenings) = Default::default();
        Self { network, seed, owner: 0, closed, last_restart, counted_from: 0, happenings }
    }

    fn date(&self) -> u64 {
        1_700_000_000_000 + self.network.now / MS
    }

    fn is_open(&self, index: usize) -> bool {
        self.closed.iter().all(|it| it.0 != index)
    }

    fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.network.run_for(SECOND);
            let state = &self.network.room.lobby().state;
            if let Stage::ArenaUntil(end) = state.stage {
                self.counted_from = state.opened + end / MS - u64::from(ARENA_MINUTES) * 60_000;
            }
        }
    }

    fn pass_a_second(&mut self) {
        self.wait(1);
        for (index, _) in Vec::from_iter(self.closed.extract_if(.., |it| it.1 <= self.network.now))
        {
            self.network.reopen(index);
        }
        for index in 0..self.network.peers.len() {
            if self.network.random.below(3) == 0 && self.is_open(index) {
                self.network.client(index).be_ready();
            }
        }
    }

    fn close(&mut self, index: usize, longest_seconds: usize) {
        let peer = &self.network.peers[index];
        if let Some(game) = peer.client().game.as_ref().filter(|it| it.own_seat.is_some()) {
            let kept = peer.guest.kept.get(&game.id).map(|it| contest(&it.session));
            let rounds = |it: &Contest| it.round() + u32::from(!it.is_in_round() && it.now() > 0);
            assert!(kept.map_or(0, rounds) >= game.contest().round(), "seed {}", self.seed);
        }
        self.network.close_tab(index);
        let seconds = 1 + self.network.random.below(longest_seconds) as Micros;
        self.closed.push((index, self.network.now + seconds * SECOND));
    }

    fn have_something_happen(&mut self) {
        let count = self.network.peers.len();
        let [index, other, kind] = [count, count, 40].map(|it| self.network.random.below(it));
        let is_person = self.network.peers[index].client().visitor.kind == MemberKind::Person;
        let target = self.network.peers[other].client().you().map_or(0, |it| it.id);
        let order = |order| MemberAction::Order(order);
        let happening = match kind {
            _ if !self.is_open(index) || !is_person => return,
            0 if count < 14 => {
                let newcomer = self.network.add_guest();
                self.network.peers[newcomer].guest.stamina = STAMINA;
                "comes"
            }
            1 => {
                self.network.client(index).leave();
                self.network.step();
                self.close(index, 40);
                "leaves"
            }
            2 => {
                self.network.reload(index);
                "reloads"
            }
            3 => {
                self.close(index, 20);
                "closes the tab"
            }
            4 => {
                let time = self.network.random.below(14_000) as Micros * MS;
                self.network.cut(index, time);
                "loses the connection"
            }
            5 if self.is_open(self.owner) => {
                self.close(self.owner, 90);
                "the owner vanishes"
            }
            6 if self.seed % 2 == 1 && index % 3 == 0 => {
                self.network.restart(3 * SECOND, other % 2 == 0);
                self.last_restart = Some(self.date());
                "the server restarts"
            }
            7..=14 => {
                let actions = [
                    MemberAction::NotReady,
                    MemberAction::Forfeit,
                    MemberAction::WatchTableOf(target),
                    MemberAction::Look(other % 2 == 0),
                    order(Order::Seat(target)),
                    order(Order::Bench(target)),
                    order(Order::SetHandicap(target, -25)),
                    order(Order::Start),
                ];
                self.network.act(index, actions[kind - 7].clone());
                "acts"
            }
            15..=25 => {
                self.network.act(index, MemberAction::Hurry);
                "hurries"
            }
            _ => return,
        };
        *self.happenings.entry(happening).or_default() += 1;
    }

    /// Everyone is back, and all but the owner want to play. Each must get a match.
    fn assert_nobody_waits_for_ever(&mut self) {
        for (index, _) in self.closed.drain(..) {
            self.network.reopen(index);
        }
        self.wait(15);
        // A newcomer who found no server is offered another try.
        for index in 0..self.network.peers.len() {
            if self.network.client(index).connection.finds_no_server() {
                self.network.reload(index);
            }
        }
        self.wait(15);
        let network = &mut self.network;
        assert!(network.peers[self.owner].is_owner(), "seed {}", self.seed);
        for member in network.room.lobby().members.clone() {
            network.act(self.owner, MemberAction::Order(Order::Seat(member.id)));
        }
        network.act(self.owner, MemberAction::NotReady);
        let (from, mut waiting) = (self.date(), Vec::from_iter(1..self.network.peers.len()));
        for _ in 0..600 {
            for &index in &waiting {
                self.network.client(index).be_ready();
                self.network.act(index, MemberAction::Hurry);
            }
            self.network.client(1).be_ready();
            self.network.act(1, MemberAction::Hurry);
            self.wait(1);
            let peers = &self.network.peers;
            waiting.retain(|&index| !peers[index].guest.kept.keys().any(|id| id.date > from));
            if waiting.is_empty() {
                return;
            }
        }
        panic!("seed {}: {waiting:?} have not played", self.seed);
    }

    fn wind_down(&mut self) {
        for index in 0..self.network.peers.len() {
            self.network.peers[index].guest.pilot.wants_to_play = false;
            self.network.act(index, MemberAction::NotReady);
            self.network.act(index, MemberAction::Look(true));
        }
        self.wait(1);
        self.network.run_until(|it| !it.room.lobby().has_match_on());
        self.wait(3);
    }

    /// Gives how many matches were played to their ends.
    fn assert_all_agree(&self) -> usize {
        let (peers, seed, lobby) = (&self.network.peers, self.seed, self.network.room.lobby());
        let mut copies: BTreeMap<GameId, Vec<&Session>> = BTreeMap::new();
        for peer in peers {
            assert_eq!(peer.lobby(), lobby, "seed {seed}");
            assert!(
                peer.guest.faults.iter().all(|&it| it == Fault::Behind),
                "seed {seed}: {:?}",
                peer.guest.faults
            );
            let mut score = Score::default();
            for (id, played) in &peer.guest.kept {
                copies.entry(*id).or_default().push(&played.session);
                let (contest, seat) = (contest(&played.session), played.seat);
                if id.date >= self.counted_from && contest.is_over() {
                    let has_won = contest.winner().is_some_and(|it| contest.are_allies(it, seat));
                    score.add(Score {
                        played: 1,
                        won: has_won.into(),
                        lines: contest.stats(seat).lines,
                    });
                }
            }
            if self.last_restart.is_none() {
                assert_eq!(peer.you().score, score, "seed {seed}");
            }
        }
        for (id, copies) in &mut copies {
            copies.sort_by_key(|it| it.replay().progress());
            let longest = copies[copies.len() - 1];
            assert!(
                copies.iter().all(|it| longest.replay().goes_on_from(&it.replay())),
                "seed {seed}"
            );
            if self.last_restart.is_none_or(|date| id.date > date) {
                let whole = copies.iter().filter(|it| it.replay() == longest.replay());
                assert_eq!(whole.count(), contest(longest).seats().len(), "seed {seed}");
            }
        }
        copies.values().filter(|it| contest(it[it.len() - 1]).is_over()).count()
    }
}

#[test]
fn through_whole_evenings_all_agree_nobody_waits_for_ever_and_every_round_is_kept() {
    let (mut happenings, mut matches) = (BTreeMap::<_, u32>::new(), 0);
    for seed in 0..48 {
        let mut evening = Evening::new(seed);
        for _ in 0..SECONDS {
            evening.have_something_happen();
            evening.pass_a_second();
        }
        evening.assert_nobody_waits_for_ever();
        evening.wind_down();
        matches += evening.assert_all_agree();
        for (happening, count) in evening.happenings {
            *happenings.entry(happening).or_default() += count;
        }
    }
    assert!(
        happenings.len() == 9 && happenings.values().all(|&count| count > 15),
        "{happenings:?}"
    );
    assert!(matches > 250, "{matches}");
}
