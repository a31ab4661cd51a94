# shellcheck shell=bash
# Gets what a machine lacks. Sourced by `./x`, from the root of the checkout.

readonly CACHE=${GYRE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gyre}
readonly LLVM=19
# How often each branch of the engine is taken. `./x train` makes it.
readonly ENGINE_PROFILE=scripts/engine-profile.txt.gz
# How many object files a build of the engine makes, for the progress line.
readonly ENGINE_OBJECTS=611

say() { printf '\033[1mx:\033[0m %s\n' "$*" | if [ -t 2 ] && [ -z "${NO_COLOR-}" ]; then cat; else sed 's/\x1b\[[0-9]*m//g'; fi >&2; }
fail() { say "$@"; exit 1; }

# Each argument is COMMAND_OR_FILE=DEBIAN_PACKAGE.
install_missing() {
  local pair packages=() sudo=()
  for pair in "$@"; do
    command -v "${pair%%=*}" >/dev/null || [ -e "${pair%%=*}" ] || packages+=("${pair#*=}")
  done
  [ ${#packages[@]} -gt 0 ] || return 0
  command -v apt-get >/dev/null || fail "install what Debian calls: ${packages[*]}"
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  say "installing ${packages[*]} (about a minute)"
  # The first step mends an installation that was interrupted.
  "${sudo[@]}" dpkg --configure -a >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${packages[@]}" >&2
}

download_engine() {
  local url="https://github.com/servo/mozjs/releases/download/mozjs-sys-v$1/libmozjs-$2.tar.gz"
  say "looking for the engine's prebuilt archive (17 MB)"
  curl --fail --location --connect-timeout 10 --progress-bar --output "$3" "$url" && gzip --test "$3"
}

show_engine_progress() {
  local pause=30 end='\n'
  [ ! -t 2 ] || { pause=2; end='\r'; }
  while sleep "$pause"; do
    local objects
    objects=$(find "$1"/release/build/mozjs_sys -name '*.o' 2>/dev/null | wc -l) || true
    printf "   %3d of %d files compiled, %d:%02d elapsed$end" "$objects" "$ENGINE_OBJECTS" $((SECONDS / 60)) $((SECONDS % 60)) >&2
  done
}

install_engine_tools() {
  install_missing "clang-$LLVM=clang-$LLVM" "/usr/lib/llvm-$LLVM/lib/libclang.so=libclang-$LLVM-dev" \
    "llvm-objdump-$LLVM=llvm-$LLVM" make=make m4=m4 python3=python3
}

# Arguments: the archive to make, and the compiler's flags. Profiles name a file without its folder.
# The work folder outlives an interruption, so the next run goes on from where this one stopped.
build_engine() {
  local work="$1.work" progress status=0
  install_engine_tools
  say "building the engine from source, once for this machine: about $((26 / $(nproc) + 2)) minutes on $(nproc) cores"
  mkdir -p "$work"
  show_engine_progress "$work" 9>&- &
  progress=$!
  trap 'kill "$progress" 2>/dev/null' EXIT
  CC="clang-$LLVM" CXX="clang++-$LLVM" LIBCLANG_PATH="/usr/lib/llvm-$LLVM/lib" PATH="/usr/lib/llvm-$LLVM/bin:$PATH" \
    MOZ_OPTIMIZE_FLAGS="-O3 $2 -mllvm -static-func-full-module-prefix=false" MOZ_SECURITY_HARDENING='' \
    MOZ_DEBUG_FLAGS=-g0 MOZJS_FROM_SOURCE=1 MOZJS_CREATE_ARCHIVE=1 CARGO_BUILD_BUILD_DIR="$work" \
    cargo build --locked --release --package mozjs_sys --target-dir "$work" >"$work/log" 2>&1 || status=$?
  kill "$progress"
  trap - EXIT
  [ "$status" = 0 ] || { tail -n 30 "$work/log" >&2; fail "the engine did not build; the whole log is $work/log"; }
  mv "$work"/release/libmozjs-*.tar.gz "$1.part"
  mv "$1.part" "$1"
  rm -rf "$work"
}

build_optimized_engine() {
  local profile=$engine_stem.profdata
  install_engine_tools
  gzip --decompress <"$ENGINE_PROFILE" >"$profile"
  "llvm-profdata-$LLVM" merge --output "$profile" "$profile"
  build_engine "$engine_stem-optimized.tar.gz" "-fprofile-use=$profile -w"
  rm "$profile"
}

# With the argument `optimized`, the makers' archive will not do.
# An archive gets its name only when it is whole, and the lock keeps two checkouts from both making it.
get_engine() {
  local version host
  version=$(sed -n '/^name = "mozjs_sys"$/{n;s/version = "\(.*\)"/\1/p}' Cargo.lock)
  host=$(rustc -vV | sed -n 's/^host: //p')
  engine_stem=$CACHE/libmozjs-$version-$host
  local plain=$engine_stem.tar.gz engine_archive=$engine_stem-optimized.tar.gz
  mkdir -p "$CACHE"
  (
    flock --nonblock 9 || { say "waiting for another checkout to get the engine"; flock 9; }
    [ ! -f "$engine_archive" ] || exit 0
    if [ "${1-}" != optimized ]; then
      [ ! -f "$plain" ] || exit 0
      ! download_engine "$version" "$host" "$plain.part" || exec mv "$plain.part" "$plain"
    fi
    build_optimized_engine
  ) 9>"$CACHE/lock"
  [ -f "$engine_archive" ] || engine_archive=$plain
  local settings="MOZJS_ARCHIVE = \"$engine_archive\""
  grep -qsxF "$settings" .cargo/engine.toml || printf '[env]\n%s\n' "$settings" >.cargo/engine.toml
}

prepare_build() {
  command -v cargo >/dev/null || fail "Rust 1.100 or later is needed: see https://rustup.rs"
  install_missing c++=g++ curl=curl /etc/ssl/certs/ca-certificates.crt=ca-certificates
  get_engine "$@"
}

# Installs a folder's npm packages, unless they are there for this lock file.
install_packages() {
  ! cmp -s "$1/package-lock.json" "$1/node_modules/.installed-lock" || return 0
  install_missing npm=npm
  say "installing the npm packages of $1"
  (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund >&2 && cp package-lock.json node_modules/.installed-lock)
}
