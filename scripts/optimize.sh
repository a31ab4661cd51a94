# shellcheck shell=bash
# Builds the engine with profile-guided optimisation. Sourced by `./x`, after setup.sh.
#
# An engine that counts its branches runs the benchmarks and the package tests, and the counts guide a second build.
# Each stage leaves a file in the cache, so an interrupted run goes on where it stopped.

# Arguments: the archive to make, and the compiler's flags.
build_tuned_engine() {
  MOZ_SECURITY_HARDENING='' MOZ_OPTIMIZE_FLAGS=$2 MOZJS_FROM_SOURCE=1 build_engine "$1"
}

# Putting the counters' support code inside the engine spares rebuilding every crate with another linker flag.
# That code saves the counts in an exit handler, which gyre's `_exit` would skip.
add_profile_runtime() {
  local work
  work=$(mktemp -d)
  tar -xzf "$1" -C "$work"
  "clang-$LLVM" -r -nostdlib -o "$work/profile.o" -x c - -x none \
    -Wl,--whole-archive "$("clang-$LLVM" -print-resource-dir)/lib/linux/libclang_rt.profile-$(uname -m).a" <<'C'
#include <sys/syscall.h>
#include <unistd.h>
int __llvm_profile_write_file(void);
void _exit(int status) { __llvm_profile_write_file(); for (;;) syscall(SYS_exit_group, status); }
C
  "llvm-ar-$LLVM" qs "$work/js/src/build/libjs_static.a" "$work/profile.o"
  tar -czf "$2" -C "$work" .
  rm -r "$work"
}

# Arguments: the counting engine, and the profile to make.
train() {
  local counts workload
  counts=$(mktemp -d)
  say "running the benchmarks on an engine that counts"
  (
    export LLVM_PROFILE_FILE="$counts/%m.profraw"
    MOZJS_ARCHIVE=$1 cargo build --locked --release
    for workload in bench/{engine,runtime,modules}/*.js; do "$gyre" "$workload" 0.3; done
    for workload in bench/pages/*.html; do "$gyre" "$workload"; done
    cd tests/cases/packages
    for workload in *.js; do "$gyre" "$workload"; done
  ) >/dev/null
  "llvm-profdata-$LLVM" merge --output "$2" "$counts"
  rm -r "$counts"
}

optimize_engine() {
  local stem=${engine_archive%.tar.gz}
  stem=${stem%-optimized}
  [ ! -f "$stem-optimized.tar.gz" ] || return 0
  install_missing "/usr/share/doc/libclang-rt-$LLVM-dev=libclang-rt-$LLVM-dev"
  install_packages bench
  install_packages tests/cases/packages
  if [ ! -f "$stem.profdata" ]; then
    [ -f "$stem-counting.tar.gz" ] || build_tuned_engine "$stem-counting.tar.gz" "-O3 -fprofile-generate"
    add_profile_runtime "$stem-counting.tar.gz" "$stem-training.tar.gz"
    train "$stem-training.tar.gz" "$stem.profdata"
  fi
  build_tuned_engine "$stem-optimized.tar.gz" "-O3 -fprofile-use=$stem.profdata -w"
  rm -f "$stem"-{counting,training}.tar.gz "$stem.profdata"
}
