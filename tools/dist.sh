# shellcheck shell=bash
# Writes dist/. docs/shipping.md describes what comes out.

dist_site() {
  local site=dist/site
  mkdir -p $site
  cp -R "${SITE_FILES[@]/#/www/}" www/sw.js www/lang $site/
  minify $site/{index.html,*.js}
  assemble $site
  # English stays, to explain a failure to load anything else.
  find $site/lang -type f -not -name en.js -delete
}

dist_package() {
  local folder=target/npm field value
  rm -rf $folder
  mkdir -p $folder
  cp www/pkg/fourfall* tools/npm/* LICENSE $folder/
  for field in version description license; do
    value=$(extract "/^$field = /{s/^[^\"]*\"\(.*\)\"$/\1/p;q;}" Cargo.toml)
    npm pkg set --prefix $folder "$field=$value"
  done
  npm pack --silent --pack-destination dist ./$folder >/dev/null
}

dist() {
  need_node
  need_npm_packages
  need_wasm_opt
  build
  rm -rf dist
  dist_site
  node tools/one-file.js dist/site dist/fourfall.html
  dist_package
  say "wrote" dist/*
}
