# shellcheck shell=bash
# Sourced by the other scripts: installs missing packages, and builds. It prints only to stderr and
# never reads stdin, since those belong to the command that the user asked for.

set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)

# Each Debian package, with a program or a header that shows it to be there.
readonly packages_to_run=(
  g++:c++ cmake:cmake ninja-build:ninja z3:z3 cvc5:cvc5 mona:mona gnuplot-nox:gnuplot
  libtbb-dev:oneapi/tbb.h libboost-dev:boost/version.hpp libfmt-dev:fmt/format.h
  nlohmann-json3-dev:nlohmann/json.hpp libcli11-dev:CLI/CLI.hpp
  libtomlplusplus-dev:toml++/toml.h
)
readonly packages_to_develop=(
  libgtest-dev:gtest/gtest.h libgmock-dev:gmock/gmock.h librapidcheck-dev:rapidcheck.h
  libbenchmark-dev:benchmark/benchmark.h coq:coqc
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
  # A checkout that was copied is configured anew. Other options only change what they must.
  local settings="$root $*" earlier=
  local -a anew=()
  [[ ! -f $folder/settings ]] || earlier=$(<"$folder/settings")
  if [[ $earlier != "$settings" ]]; then
    [[ $earlier == "$root "* ]] || anew=(--fresh)
    rm -f "$folder/settings"
    cmake "${anew[@]}" --log-level=WARNING -G Ninja -S "$root" -B "$folder" "$@" ||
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

# What follows the names of Clang's tools: nothing, except on Debian 12, whose default is too old.
# Set CAIRN_CLANG_SUFFIX to choose another version, such as -19.
if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
  clang=${CAIRN_CLANG_SUFFIX--16}
else
  clang=${CAIRN_CLANG_SUFFIX-}
fi

install_clang() {
  install_missing "clang$clang:clang++$clang" "llvm$clang:llvm-symbolizer$clang"
  local runtime
  runtime=$("clang++$clang" -print-resource-dir)/lib
  install_missing "libclang-rt$clang-dev:${runtime#/}"
}

# build_sanitized FOLDER TARGET [CMAKE-OPTION...]
build_sanitized() {
  install_clang
  build_for_developers "$@" "-DCMAKE_CXX_COMPILER=clang++$clang" -DCAIRN_SANITIZE=ON
}
