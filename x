#!/usr/bin/env bash
# Builds, runs, tests, times and packs gyre, after installing whatever the machine lacks.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: ./x build               build target/release/gyre
       ./x run FILE [ARGS]     build it and run FILE
       ./x test                check format and lints, and run every test
       ./x bench [NAME...]     time gyre beside whichever of Node, Bun and Deno are installed
       ./x dist                make the release archive, in target/dist
       ./x optimize            replace a downloaded engine with a faster one, built from source
       ./x train               make the profile for that build again, after an upgrade of the engine
TEXT
}

caller=$PWD
cd "$(dirname "$0")"
. scripts/setup.sh
. scripts/train.sh
gyre=${CARGO_TARGET_DIR:-$PWD/target}/release/gyre

build() {
  prepare_build
  [ -x "$gyre" ] || say "building gyre: the first time takes about $((10 / $(nproc) + 3)) minutes on $(nproc) cores"
  cargo build --locked --release
}

run_tests() {
  prepare_build
  install_missing openssl=openssl /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf=fonts-dejavu-core chromium=chromium
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 || rustup component add clippy rustfmt
  install_packages .
  install_packages tests/cases/packages
  cargo fmt --check
  node_modules/.bin/biome ci --error-on-warnings
  cargo test --locked --no-fail-fast
  cargo clippy --locked --all-targets -- -D warnings
}

dist() {
  prepare_build optimized
  GYRE_LIVE_JS= build
  local name folder
  name=$("$gyre" --version | tr ' ' -)-$(rustc --print host-tuple)
  folder=${gyre%/release/gyre}/dist/$name
  rm -rf "$folder"
  mkdir -p "$folder"/{bin,share/{bash-completion/completions,fish/vendor_completions.d,zsh/site-functions,doc/gyre}}
  strip -o "$folder/bin/gyre" "$gyre"
  "$gyre" --completions bash >"$folder/share/bash-completion/completions/gyre"
  "$gyre" --completions fish >"$folder/share/fish/vendor_completions.d/gyre.fish"
  "$gyre" --completions zsh >"$folder/share/zsh/site-functions/_gyre"
  cp -r README.md CHANGELOG.md LICENSE-* docs examples "$folder/share/doc/gyre"
  "$gyre" scripts/notices.js >"$folder/share/doc/gyre/THIRD-PARTY-NOTICES"
  tar --create --gzip --file "$folder.tar.gz.part" --sort=name --owner=0 --group=0 --directory "${folder%/*}" "$name"
  mv "$folder.tar.gz.part" "$folder.tar.gz"
  rm -r "$folder"
  echo "$folder.tar.gz"
}

command=${1-}
shift || true
case $command in
  build) build ;;
  run)
    build
    cd "$caller"
    exec "$gyre" "$@"
    ;;
  optimize)
    prepare_build optimized
    build
    ;;
  train)
    prepare_build
    train_engine
    prepare_build optimized
    build
    ;;
  test) run_tests ;;
  dist) dist ;;
  bench)
    build
    install_missing wrk=wrk openssl=openssl /usr/bin/time=time
    install_packages bench
    exec "$gyre" bench/run.js "$@"
    ;;
  -h | --help | help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
