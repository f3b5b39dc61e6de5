use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::os::unix::fs::symlink;
use std::process::Command;

use flate2::read::GzDecoder;

use super::{Answer, Headers, Host};

const GZIP: Headers = &[("accept-encoding", "br, gzip;q=0.5")];

impl Host {
    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.site.join(path).parent().unwrap()).unwrap();
        fs::write(self.site.join(path), bytes).unwrap();
    }
}

fn unzipped(answer: &Answer) -> String {
    std::io::read_to_string(GzDecoder::new(&answer.body[..])).unwrap()
}

#[test]
fn each_file_has_its_type_and_is_gzipped_for_those_who_take_that() {
    let (host, text) = (Host::start("types"), "text ".repeat(100));
    for (name, kind) in [
        ("index.html", "text/html; charset=utf-8"),
        ("a.js", "text/javascript; charset=utf-8"),
        ("a.css", "text/css; charset=utf-8"),
        ("a.wasm", "application/wasm"),
        ("a.svg", "image/svg+xml"),
        ("a.webmanifest", "application/manifest+json"),
    ] {
        host.put(name, &text);
        let answer = host.get(&format!("/{name}"), GZIP);
        let headers = ["content-type", "content-encoding", "vary"].map(|it| answer.header(it));
        assert_eq!(headers, [kind, "gzip", "Accept-Encoding"].map(Some));
        assert_eq!(unzipped(&answer), text);
    }
    for headers in [&[][..], &[("accept-encoding", "br, gzip; q=0.0")]] {
        let answer = host.get("/?room=abc", headers);
        assert_eq!((answer.header("content-encoding"), &answer.body[..]), (None, text.as_bytes()));
    }
    host.put("tiny.txt", "a");
    assert_eq!(host.get("/tiny.txt", GZIP).body, b"a");
}

#[test]
fn head_gives_the_headers_alone_and_other_methods_are_refused() {
    let host = Host::start("methods");
    let [get, head, post] =
        ["GET", "HEAD", "POST"].map(|it| Answer::read(host.send(it, "/", GZIP)));
    assert_eq!(head.header("content-length"), Some(&*get.body.len().to_string()));
    assert_eq!((head.header("etag"), head.body.len(), post.status), (get.header("etag"), 0, 405));
}

#[test]
fn a_file_is_known_by_its_bytes_and_never_by_its_date() {
    let host = Host::start("tags");
    let date = fs::metadata(&host.site).unwrap().modified().unwrap();
    let deploy = |version: &str| {
        host.put("a.js", version.repeat(100));
        File::open(host.site.join("a.js")).unwrap().set_modified(date).unwrap();
    };
    let since = |last: &Answer| {
        host.get("/a.js", &[GZIP[0], ("if-none-match", last.header("etag").unwrap())])
    };
    deploy("old");
    let old = host.get("/a.js", GZIP);
    assert!(old.header("etag").unwrap().starts_with('"') && old.header("last-modified").is_none());
    assert_ne!(old.header("etag"), host.get("/a.js", &[]).header("etag"));
    let same = since(&old);
    assert_eq!((same.status, same.body.len()), (304, 0));
    for name in ["etag", "vary", "cache-control"] {
        assert_eq!(same.header(name), old.header(name));
    }
    assert_eq!(same.header("content-length"), None);

    deploy("new");
    let new = since(&old);
    assert_eq!(unzipped(&new), "new".repeat(100));
    deploy("old");
    assert_eq!((unzipped(&since(&new)), since(&old).status), ("old".repeat(100), 304));
}

#[test]
fn only_a_hashed_file_that_is_there_is_cached_for_good() {
    let host = Host::start("caching");
    let caching =
        |path| host.get(&format!("/{path}"), &[]).header("cache-control").unwrap().to_owned();
    let hashed = "pkg/0123456789ab/lang/en.js";
    assert_eq!(caching(hashed), "no-cache");
    host.put(hashed, "");
    assert_eq!(caching(hashed), "public, max-age=31536000, immutable");
    for path in ["index.html", "pkg/build.js", "pkg/not-a-digest/a.js", "pkg/add/a.js"] {
        host.put(path, "");
        assert_eq!(caching(path), "no-cache", "{path}");
    }
}

#[test]
fn nothing_is_served_that_is_outside_hidden_or_no_file() {
    let host = Host::start("guards");
    for path in ["../secret", ".hidden", "in/.git/config", "in/open"] {
        host.put(path, "secret");
    }
    for (link, to) in [("out", "../secret"), ("shown", ".hidden"), ("fair", "in/open")] {
        symlink(to, host.site.join(link)).unwrap();
    }
    assert!(Command::new("mkfifo").arg(host.site.join("pipe")).status().unwrap().success());
    let whole = format!("/{}", host.site.with_file_name("secret").display());
    let outside = ["/../secret", "/%2e%2e/secret", "/..%2fsecret", "/out", &whole];
    let others = ["/.hidden", "/in/.git/config", "/shown", "/pipe", "/in", "/in/", "/none"];
    for path in outside.iter().chain(&others) {
        assert_eq!(host.get(path, &[]).status, 404, "{path}");
    }
    assert_eq!(host.get("/fair", &[]).status, 200);
}

#[test]
fn a_file_too_large_to_hold_is_named_in_the_log() {
    let host = Host::start("large");
    File::create(host.site.join("film")).unwrap().set_len(32_000_001).unwrap();
    assert_eq!(host.get("/film", &[]).status, 500);
    assert!(host.stop().log.contains("film: it is over 32 MB"));
}

#[test]
fn rooms_go_on_while_a_file_is_compressed() {
    let host = Host::start("busy");
    let noise = (0..2_000_000u64).flat_map(|it| (it * it % 1_000_003).to_le_bytes());
    host.put("slow.wasm", Vec::from_iter(noise));
    let mut download = host.send("GET", "/slow.wasm", GZIP);
    for code in ["a", "b", "c"] {
        host.enter(code, &[]);
    }
    download.set_nonblocking(true).unwrap();
    assert_eq!(download.read(&mut [0]).map_err(|it| it.kind()), Err(ErrorKind::WouldBlock));
}

#[test]
fn the_page_gives_a_chat_the_whole_address_of_its_picture() {
    let host = Host::start("preview");
    host.put("index.html", r#"<meta content="preview.png">"#);
    let picture = |headers: Headers| {
        let page = String::from_utf8(host.get("/?room=club", headers).body).unwrap();
        page.split('"').nth(1).unwrap().to_owned()
    };
    assert!(picture(&[]).starts_with("http://") && picture(&[]).ends_with("/preview.png"));
    const PROXIED: (&str, &str) = ("x-forwarded-host", "a.example");
    assert_eq!(
        picture(&[PROXIED, ("x-forwarded-for", "192.0.2.7")]),
        "https://a.example/preview.png"
    );
    assert_eq!(
        picture(&[PROXIED, ("x-forwarded-proto", "http"), ("x-forwarded-prefix", "/games/")]),
        "http://a.example/games/preview.png"
    );
    assert_eq!(picture(&[("x-forwarded-host", "a\"><b")]), "preview.png");
}

#[test]
fn other_sites_may_load_the_embedded_board_as_a_module_and_nothing_else() {
    let host = Host::start("embed");
    let allowed = ["pkg/embed.js", "pkg/build.js"].map(|path| {
        host.put(path, "a");
        host.get(&format!("/{path}"), &[]).header("access-control-allow-origin").is_some()
    });
    assert_eq!(allowed, [true, false]);
}
