# shellcheck shell=bash
# Sourced by the other scripts: installs missing packages, and builds. It prints only to stderr and
# never reads stdin, since those belong to the command that the user asked for.

set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)

# Each Debian package, with a program or a header that shows it to be there.
readonly packages_to_run=(
  g++:c++ cmake:cmake ninja-build:ninja z3:z3 gnuplot-nox:gnuplot
  libtbb-dev:oneapi/tbb.h libboost-dev:boost/version.hpp libfmt-dev:fmt/format.h
  nlohmann-json3-dev:nlohmann/json.hpp libcli11-dev:CLI/CLI.hpp
  libtomlplusplus-dev:toml++/toml.h
)
readonly packages_to_develop=(
  libgtest-dev:gtest/gtest.h libgmock-dev:gmock/gmock.h librapidcheck-dev:rapidcheck.h
  libbenchmark-dev:benchmark/benchmark.h cvc5:cvc5
)

# Exit 1 would mean "refuted".
fail() {
  echo "cairn: $*" >&2
  exit 3
}

is_present() {
  type -P "$1" >/dev/null || [[ -e /usr/include/$1 || -e /usr/local/include/$1 || -e /$1 ]]
}

# install_missing PACKAGE:SIGN...
install_missing() {
  local -a missing=() as_root=()
  local entry
  for entry; do is_present "${entry#*:}" || missing+=("${entry%%:*}"); done
  ((${#missing[@]} > 0)) || return 0
  is_present apt-get ||
    fail "install these (the names are Debian's), then run this again: ${missing[*]}"
  if ((EUID != 0)); then
    is_present sudo || fail "as root, run: apt-get update && apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "cairn: installing with ${as_root[*]/%/ }apt-get: ${missing[*]}" >&2
  # One stale package source makes the update fail, and need not stop the install.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "could not install ${missing[*]}"
}

# build FOLDER TARGET [CMAKE-OPTION...]
build() (
  local folder=$1 target=$2
  shift 2
  exec </dev/null >&2
  mkdir -p "$folder" || fail "cannot create $folder"
  # Both ends of a pipeline may be building.
  exec 9<"$folder"
  flock 9
  # The source path is among the settings, so that a checkout that was copied is configured anew.
  local settings="$root $*"
  if [[ ! -f $folder/settings || $(<"$folder/settings") != "$settings" ]]; then
    rm -f "$folder/settings"
    cmake --fresh --log-level=WARNING -G Ninja -S "$root" -B "$folder" "$@" ||
      fail "could not configure the build in $folder"
    echo "$settings" >"$folder/settings"
  fi
  ninja -C "$folder" -j "$(nproc)" "$target" |
    sed -u -E '/^ninja: (Entering|no work)|Re-checking globbed/d' || fail "the build in $folder failed"
)

build_program() {
  install_missing "${packages_to_run[@]}"
  build "$root/build" cairn
}

# build_for_developers FOLDER TARGET [CMAKE-OPTION...]
build_for_developers() {
  install_missing "${packages_to_run[@]}" "${packages_to_develop[@]}"
  build "$@" -DCAIRN_DEVELOPER=ON
}

# build_sanitized FOLDER TARGET [CMAKE-OPTION...]
build_sanitized() {
  install_missing clang-16:clang++-16 llvm-16:llvm-symbolizer-16 \
    libclang-rt-16-dev:usr/lib/llvm-16/lib/clang/16/lib/linux
  build_for_developers "$@" -DCMAKE_CXX_COMPILER=clang++-16 -DCAIRN_SANITIZE=ON
}
