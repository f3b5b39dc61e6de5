//! Stand-in players, on real sockets to a server on this machine.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use tokio::task::{LocalSet, spawn_local};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::rooms::messages::{self, MemberAction, ToClient, ToRoom};
use crate::rooms::{Guest, Request};
use crate::time::Micros;

/// Joins a room for the benchmark of the page, and is ready for every match.
#[derive(clap::Args)]
pub(in crate::cli) struct Guests {
    port: u16,
    code: String,
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..=8))]
    count: u32,
    #[arg(long, default_value_t = 60)]
    seconds: u16,
    /// From one input to the next
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u64).range(20..=10_000))]
    ms: u64,
}

/// When each batch on its way was sent, by room and seat.
type OnTheirWay = Rc<RefCell<[VecDeque<(Instant, usize)>; 8]>>;

#[derive(Clone)]
pub(super) struct Visit {
    pub(super) port: u16,
    pub(super) pace: Duration,
    pub(super) ends: Instant,
}

impl Guests {
    pub(in crate::cli) fn run(self) -> Result<(), String> {
        let ends = Instant::now() + Duration::from_secs(self.seconds.into());
        let visit = Visit { port: self.port, pace: Duration::from_millis(self.ms), ends };
        visit.fill([self.code], self.count, async {}).map(drop)
    }
}

impl Visit {
    /// Gives the time at which each input reached another player, and how long that took.
    pub(super) fn fill<T>(
        &self,
        codes: impl IntoIterator<Item = String>,
        guests_a_room: u32,
        meanwhile: impl Future<Output = T>,
    ) -> Result<(Vec<(Instant, Duration)>, T), String> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        LocalSet::new().block_on(&runtime.map_err(|error| error.to_string())?, async {
            let mut guests = Vec::new();
            for code in codes {
                let batches = OnTheirWay::default();
                for _ in 0..guests_a_room {
                    let number = guests.len() as u32 + 1;
                    guests.push(spawn_local(self.clone().play(
                        code.clone(),
                        number,
                        batches.clone(),
                    )));
                }
            }
            let (played, found) = tokio::join!(try_join_all(guests), meanwhile);
            let played = played.map_err(|error| error.to_string())?.into_iter();
            Ok((played.collect::<Result<Vec<_>, _>>()?.concat(), found))
        })
    }

    async fn play(
        self,
        code: String,
        number: u32,
        batches: OnTheirWay,
    ) -> Result<Vec<(Instant, Duration)>, String> {
        let failed = |error: Error| format!("guest {number}: {error}");
        // People neither come at once nor press their keys in step.
        tokio::time::sleep(Duration::from_micros(1777) * number).await;
        let url = format!("ws://127.0.0.1:{}/rooms/{code}", self.port);
        let mut request = url.into_client_request().map_err(failed)?;
        // As a proxy would say of each, for an address may hold only so much.
        let address = std::net::Ipv4Addr::from_bits(0x7F01_0000 + number).to_string();
        request.headers_mut().insert("x-forwarded-for", address.parse().or(Err("no address"))?);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let connecting = tokio_tungstenite::connect_async_with_config(request, Some(config), true);
        let (mut socket, _) = connecting.await.map_err(failed)?;

        let secret = getrandom::u64().map_err(|error| error.to_string())?.into();
        let mut guest = Guest::new(secret, &format!("Guest {number}"), 0);
        let (opened, mut delays) = (Instant::now(), Vec::new());
        let now = || opened.elapsed().as_micros() as Micros;
        let mut ticks = tokio::time::interval(self.pace);
        guest.client.connect(0);
        guest.client.hear_opened();
        while Instant::now() < self.ends {
            let own_seat = |guest: &Guest| guest.client.game.as_ref()?.own_seat;
            tokio::select! {
                _ = ticks.tick() => guest.play(now()),
                heard = socket.next() => {
                    let bytes = heard.ok_or("the server hung up")?.map_err(failed)?.into_data();
                    match messages::decode(&bytes) {
                        Some(ToClient::Refused(why)) => return Err(format!("refused: {}", why.name())),
                        Some(ToClient::Played(seat, _)) if Some(seat) != own_seat(&guest) => {
                            let batch = batches.borrow_mut()[seat as usize].pop_front();
                            if let Some((sent, inputs)) = batch {
                                delays.extend(vec![(Instant::now(), sent.elapsed()); inputs]);
                            }
                        }
                        Some(ToClient::RoundEnds(_)) => batches.borrow_mut().fill(VecDeque::new()),
                        _ => {}
                    }
                    guest.client.hear(&bytes, now());
                }
            }
            let is_free = guest.client.game.as_ref().is_none_or(|it| it.is_over);
            if is_free && guest.client.you().is_some_and(|it| !it.is_ready) {
                guest.client.act(MemberAction::BeReady(true));
            }
            if let Some(fault) = guest.faults.first() {
                return Err(format!("guest {number}: {}", fault.key()));
            }
            for request in guest.client.take_requests() {
                let Request::Send(bytes) = request else { continue };
                if let (Some(ToRoom::Batch(_, batch)), Some(seat)) =
                    (messages::decode(&bytes), own_seat(&guest))
                {
                    let sent = (Instant::now(), batch.moves.0.len());
                    batches.borrow_mut()[seat as usize].push_back(sent);
                }
                socket.send(Message::binary(bytes)).await.map_err(failed)?;
            }
        }
        let leave = Message::binary(messages::encode(&ToRoom::Action(MemberAction::Leave)));
        socket.send(leave).await.map_err(failed)?;
        while let Some(Ok(_)) = socket.next().await {}
        Ok(delays)
    }
}
