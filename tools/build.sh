# shellcheck shell=bash
# Builds www/pkg/. docs/shipping.md describes what comes out.

STAGE=target/web
MODULES=(api page bot embed)
# What a page loads from beside pkg/.
SITE_FILES=(index.html boot.js icon.svg icons app.webmanifest)
# Each after those that it imports.
HOST_MODULES=(site language markup part-order parts first-screen read-file main)
# full; plain, for want of tools; or quick.
EFFORT=full
# Data follow the stack, and an address below 1 MiB is a byte shorter.
PAGE_STACK_BYTES=$((768 * 1024))
BOT_MEMORY_BYTES=$((128 * 1000 * 1000 / 65536 * 65536))

# digest: a short name for standard input.
digest() { "${SHA256[@]}" | cut -c 1-12; }

# checksums PATH...: of every file below them.
checksums() { find "$@" -type f -not -name '.*' | LC_ALL=C sort | xargs "${SHA256[@]}"; }

# compile PROFILE FEATURE FOLDER NAME [RUSTC_FLAG...]: one Cargo feature as NAME.js and NAME_bg.wasm.
compile() {
  local profile=$1 feature=$2 folder=$3 name=$4
  shift 4
  # Panic messages name source files, and must not give away the builder's home folder.
  CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
    cargo rustc --locked --lib --crate-type cdylib --target "$WASM_TARGET" --profile "$profile" \
    --no-default-features --features "$feature" -- "$@" >&2
  cp "${CARGO_TARGET_DIR:-target}/$WASM_TARGET/$profile/fourfall.wasm" "$folder/linked.wasm"
  wasm-bindgen --target web --no-demangle --out-dir "$folder" --out-name "$name" "$folder/linked.wasm"
}

# optimise FILE FLAG...
optimise() {
  local file=$1
  shift
  [ "$EFFORT" != full ] || wasm-opt "$file" --output "$file" --strip-debug --strip-producers "$@"
}

# minify FILE...: in place.
minify() { [ "$EFFORT" != full ] || node tools/shrink/text.js "$@"; }

profile_or_quick() { if [ "$EFFORT" = quick ]; then echo quick; else echo "$1"; fi; }

build_api() {
  local types=$1/fourfall.d.ts lines
  compile "$(profile_or_quick small)" api "$1" fourfall
  optimise "$1/fourfall_bg.wasm" -Oz
  # The module's raw exports are no part of the API, and the only place where `any` appears.
  lines=$(extract '/^export interface InitOutput/,/^}/{/^ *readonly /{/ memory:/!=;};}' "$types")
  {
    echo '/// <reference lib="esnext.disposable" />'
    # The types of the DOM go too, since a program for Node alone has none.
    sed "${lines//$'\n'/d;}d" "$types" |
      sed 's/= .*WebAssembly\.Module;/= string | object;/;s/WebAssembly\.Memory/{ readonly buffer: ArrayBuffer }/'
  } >"$1/out/fourfall.d.ts"
  # Inside the module, the error of a freed game would leak some of the stack each time.
  extract '/= wasm\..*(this\.__wbg_ptr/p' "$1/fourfall.js" >/dev/null
  {
    sed '/wasm\./s/(this\.__wbg_ptr/(pointerOf(this)/' "$1/fourfall.js"
    cat tools/pointer-of.js
  } >"$1/out/fourfall.js"
  cp "$1/fourfall_bg.wasm" "$1/out/"
  # Or Node would have to guess what kind of script fourfall.js is.
  echo '{ "type": "module" }' >"$1/out/package.json"
}

# build_small NAME FOLDER: the page's module, or the embedded board's.
build_small() {
  local flags=(-Clink-arg=--emit-relocs "-Clink-arg=-zstack-size=$PAGE_STACK_BYTES")
  if [ "$EFFORT" = full ]; then
    # A value is then moved by one instruction, and not word by word. LLVM 22 is the first to offer that.
    if rustc -Cllvm-args=--help-list-hidden | grep max-store-memcpy >/dev/null; then
      flags+=(-Cllvm-args=-max-store-memcpy=1)
    fi
    compile small "$1" "$2" "$1" "${flags[@]}"
    node "tools/shrink/$1.js" "$2"
  else
    compile "$(profile_or_quick small)" "$1" "$2" "$1"
    cp "$2/$1.js" "$2/$1_bg.wasm" "$2/out/"
  fi
}

build_page() { build_small page "$1"; }

build_embed() { build_small embed "$1"; }

build_bot() {
  compile "$(profile_or_quick release)" worker "$1" bot \
    -Ctarget-feature=+simd128 -Clink-arg=--max-memory=$BOT_MEMORY_BYTES
  optimise "$1/bot_bg.wasm" -O3
  cp "$1/bot.js" "$1/bot_bg.wasm" "$1/out/"
}

# Cargo keeps one module for each profile, and would compile api and page over each other each time.
fingerprint() {
  local unused
  case $1 in
    page) unused='api|cli|embed|public|server' ;;
    embed) unused='api|app|cli|page|picture|public|review|rooms|server|worker' ;;
    api) unused='app|board|cli|dom|embed|learn|page|picture|review|rooms|scene|server|worker' ;;
    bot) unused='app|board|cli|dom|embed|page|server' ;;
  esac
  {
    echo "$EFFORT $BINARYEN" && rustc --version
    checksums Cargo.* tools/{build.sh,pointer-of.js,shrink} www/host/part-order.js src |
      grep -v -E " src/(($unused)/|.*/tests(/|\.rs$))"
  } | digest
}

build_module() {
  local folder=$STAGE/$1 wanted
  wanted=$(fingerprint "$1")
  [ "$(cat "$folder/fingerprint" 2>/dev/null)" != "$wanted" ] || return 0
  say "building the $1 module (up to two minutes on two cores)"
  rm -rf "$folder"
  mkdir -p "$folder/out"
  "build_$1" "$folder"
  echo "$wanted" >"$folder/fingerprint"
}

# languages SITE: what is in its lang/, as JavaScript.
languages() {
  local file code name
  for file in "$1"/lang/*.js; do
    code=$(basename "$file" .js)
    if [[ ! $code =~ ^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-[0-9]{3})?$ ]]; then
      say "$file must be named by a language tag, such as pt, pt-BR or sr-Latn" && return 1
    fi
    name=$(extract 's/^ *"language\.name": *\(".*"\),*$/\1/p' "$file") || return 1
    printf '{code:"%s",name:%s},' "$code" "$name"
  done
}

# What a page needs from the start, in the order in which www/css/first.css imports it.
first_style() { extract 's|^@import "\(.*\)";$|www/css/\1|p' www/css/first.css | xargs cat; }

# markup_in_slots ATTRIBUTES: the files for the slots of index.html that have these after their names.
markup_in_slots() {
  extract "s|^ *<slot name=\"\([^\"]*\)\"$1>.*|screens/\1.html|p" www/index.html
}

# with_styles: the markup that standard input names, and the sheets that it links to.
with_styles() {
  local file
  while read -r file; do
    echo "$file"
    sed -n 's|^<link .*href="\(.*\)">$|\1|p' "www/$file"
  done | LC_ALL=C sort -u
}

# joined: the files that standard input names, each after a form feed and a line with its path.
joined() {
  local file
  while read -r file; do
    printf '\f%s\n' "$file"
    cat "www/$file"
  done
}

# write_markup FOLDER: that of the first download, that of the rest of play, and all the rest.
write_markup() {
  local first play
  first=$(markup_in_slots "")
  play=$(markup_in_slots ' data-part="play"' | with_styles)
  joined <<<"$first" >"$1/first.txt"
  joined <<<"$play" >"$1/play.txt"
  (cd www && find screens -name '*.html') | with_styles |
    grep -v -x -F "$first"$'\n'"$play" | joined >"$1/menus.txt"
}

# The modules of www/host/ as one script, for which they must not share a name.
host_script() {
  local name
  echo '(() => {'
  for name in "${HOST_MODULES[@]}"; do
    sed '/^import .*;$/d;/^import {$/,/;$/d;s/^export //' "www/host/$name.js"
  done
  echo '})();'
}

# pack_embed FOLDER: <fourfall-board>, and the script of embed.html.
pack_embed() {
  if have node && [ -e node_modules/@gfx/zopfli ]; then
    node tools/pack-embed.js $STAGE/embed/out "$1/embed.js"
    cp www/embed/frame.js "$1/embed-frame.js"
  else
    say "without Node.js there is no pkg/embed.js, so boards cannot be embedded from this site"
  fi
}

# assemble SITE: writes SITE/pkg/. What a page may ask for after it has loaded lies in a folder
# named by the build's hash, so that it cannot come from another build. Markup there ends in .txt,
# because a host may add to a file that it knows for HTML, which would then fail its checksum.
assemble() {
  local site=$1 pkg=$1/pkg hash offered part is_split=false
  offered=$(languages "$site")
  rm -rf "$pkg"
  mkdir -p "$pkg/unnamed"
  cp -R $STAGE/{page,bot}/out/* "$site/lang" www/worker.js "$pkg/unnamed/"
  host_script >"$pkg/host.js"
  first_style >"$pkg/page.css"
  write_markup "$pkg/unnamed"
  minify "$pkg"/{*.js,*.css,unnamed/*.{js,txt},unnamed/lang/*.js}
  mkdir "$pkg"/unnamed/{first,play}
  for part in first play; do cp -R "$pkg/unnamed/lang" "$pkg/unnamed/$part/"; done
  [ "$EFFORT" != full ] || node tools/shrink/strings.js "$site/index.html" "$pkg/unnamed"
  [ ! -e "$pkg/unnamed/play.wasm" ] || is_split=true
  cp "$site/index.html" "$pkg/unnamed/index.txt"
  hash=$(cd "$site" && checksums "${SITE_FILES[@]}" pkg | digest)
  mv "$pkg/unnamed" "$pkg/$hash"
  {
    echo "globalThis.fourfallBuild={hash:\"$hash\",isSplit:$is_split,languages:[$offered],"
    echo "markup:\`$(cat "$pkg/$hash/first.txt")\`};"
    cat "$pkg/host.js"
  } >"$pkg/build.js"
  rm "$pkg/host.js" "$pkg/$hash/first.txt"
  # For the service worker.
  (cd "$site" && echo "$hash" && checksums "${SITE_FILES[@]}" pkg | grep -v ' index\.html$' &&
    echo end) >"$pkg.txt"
  mv "$pkg.txt" "$pkg/files.txt"
  pack_embed "$pkg"
}

assemble_www() {
  assemble www
  cp $STAGE/api/out/* www/pkg/
}

need_build_tools() {
  need_rust
  need_wasm_bindgen
  [ "$EFFORT" != quick ] || return 0
  if ! { want_node && want_npm_packages && want_wasm_opt; }; then
    say "Node.js or wasm-opt $BINARYEN is not to be had, so this build is larger"
    EFFORT=plain
  fi
}

build() {
  local module
  need_build_tools
  for module in "${MODULES[@]}"; do build_module "$module"; done
  assemble_www
}

# build_quickly [MODULE...]: these modules without optimising, and the others as they were.
build_quickly() {
  local module
  for module in "$@"; do
    [[ " ${MODULES[*]} " == *" $module "* ]] || refuse "unknown module: $module"
  done
  EFFORT=quick
  need_build_tools
  for module in "${MODULES[@]}"; do
    if [[ " ${*:-page} " == *" $module "* ]] || [ ! -e "$STAGE/$module/fingerprint" ]; then
      build_module "$module"
    fi
  done
  assemble_www
}
