# shellcheck shell=bash
# Makes the profile that guides a build of the engine. Sourced by `./x`, after setup.sh.
#
# An engine that counts its branches runs the benchmarks and the package tests. Code that never runs is left out of
# the profile, so it is compiled as it would be without one.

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

train_engine() {
  local counting=$engine_stem-counting.tar.gz training=$engine_stem-training.tar.gz counts workload
  install_missing "/usr/share/doc/libclang-rt-$LLVM-dev=libclang-rt-$LLVM-dev"
  install_packages bench
  install_packages tests/cases/packages
  [ -f "$counting" ] || build_engine "$counting" -fprofile-generate
  add_profile_runtime "$counting" "$training"
  counts=$(mktemp -d)
  say "running the benchmarks on an engine that counts"
  (
    export LLVM_PROFILE_FILE="$counts/%m.profraw"
    MOZJS_ARCHIVE=$training cargo build --locked --release
    for workload in bench/{engine,runtime,modules}/*.js; do "$gyre" "$workload" 0.3; done
    for workload in bench/pages/*.html; do "$gyre" "$workload"; done
    cd tests/cases/packages
    for workload in *.js; do "$gyre" "$workload"; done
  ) >/dev/null
  "llvm-profdata-$LLVM" merge --sparse --text --output - "$counts" | grep -v '^#' | gzip --best --no-name >"$ENGINE_PROFILE"
  rm -r "$counts" "$counting" "$training"
  rm -f "$engine_stem-optimized.tar.gz"
}
