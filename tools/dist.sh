# shellcheck shell=bash
# Writes dist/. docs/shipping.md describes what comes out.

# What only other sites and chats ask for. It is not kept for offline play.
FILES_FOR_OTHERS=(embed.html preview.png)

dist_site() {
  local site=dist/site
  mkdir -p $site
  cp -R "${SITE_FILES[@]/#/www/}" "${FILES_FOR_OTHERS[@]/#/www/}" www/sw.js www/lang $site/
  minify $site/{*.html,*.js}
  assemble $site
  # English stays, to explain a failure to load anything else.
  find $site/lang -type f -not -name en.js -delete
}

dist_package() {
  local folder=target/npm field value
  rm -rf $folder
  mkdir -p $folder
  cp www/pkg/{fourfall*,embed.js} "$STAGE"/bot/out/* tools/npm/* LICENSE $folder/
  for field in version description license; do
    value=$(extract "/^$field = /{s/^[^\"]*\"\(.*\)\"$/\1/p;q;}" Cargo.toml)
    npm pkg set --prefix $folder "$field=$value"
  done
  npm pack --silent --pack-destination dist ./$folder >/dev/null
}

# program_with_site FILE CARGO_FLAG...: the command line, with dist/site/ inside it.
program_with_site() {
  local program=$1 list=$PWD/target/site-list.rs
  shift
  {
    echo '&['
    (cd dist/site && find . -type f -not -path '*/.*') | LC_ALL=C sort |
      sed 's|^\./\(.*\)|("\1", include_bytes!("../dist/site/\1")),|'
    echo ']'
  } >"$list"
  # These flags reach main.rs alone. With --emit, this program never takes the plain one's place.
  FOURFALL_SITE_LIST=$list cargo rustc --quiet --locked --no-default-features --features server \
    --bin fourfall "$@" -- --cfg site_inside --emit "link=$program"
}

dist_for_the_web() {
  need_node
  need_npm_packages
  need_wasm_opt
  build
  rm -rf dist
  dist_site
  node tools/one-file.js dist/site dist/fourfall.html
  dist_package
}

dist() {
  dist_for_the_web
  say "building the program (up to three minutes on two cores)"
  program_with_site dist/fourfall --release
  say "wrote" dist/*
}
