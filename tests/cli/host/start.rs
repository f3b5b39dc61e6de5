use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use qrcodegen::{QrCode, QrCodeEcc};

use super::{Host, new_site, wait_until};
use crate::{FOURFALL, assert_refused};

#[test]
fn it_prints_its_address_as_a_qr_code_and_says_who_can_reach_it() {
    let host = Host::start("greets");
    let code = QrCode::encode_text(&format!("http://{}/", host.address), QrCodeEcc::Low).unwrap();
    let out = host.stop().out;
    let (words, picture) = out.split_once('\n').unwrap();
    assert!(words.starts_with("Only this computer") && words.contains("--listen 0.0.0.0:"));
    let rows = picture.lines().flat_map(|line| {
        ["▄ ", "▀ "].map(|dark| Vec::from_iter(line.chars().map(|it| dark.contains(it))))
    });
    let (from, to) = (-4, code.size() + 4);
    let row = |y| Vec::from_iter((from..to).map(|x| code.get_module(x, y)));
    assert!(rows.eq((from..=to).map(row)), "{out}");
}

#[test]
fn it_serves_with_its_output_closed() {
    // It cannot say which port it has chosen.
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let (site, closed) = (new_site("closed"), std::io::pipe().unwrap().1);
    let mut command = Command::new(FOURFALL);
    command.args(["host", "--listen", &address, "--site"]).arg(&site);
    let program = command.stdout(closed).stderr(Stdio::piped()).spawn().unwrap();
    let host = Host { program: Some(program), address, site };
    wait_until(|| TcpStream::connect(&host.address).is_ok());
    host.enter("abc", &[]);
    assert_eq!(host.stop().status, Some(0));
}

#[test]
fn a_missing_site_and_a_taken_port_are_named() {
    assert_refused(&["host", "--site", "nowhere"], "nowhere has no index.html");
    let host = Host::start("taken");
    assert_refused(
        &["host", "--listen", &host.address, "--site", host.site.to_str().unwrap()],
        "in use",
    );
}
