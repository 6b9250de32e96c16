# shellcheck shell=bash
# Sourced by the other scripts: installs missing packages, and builds. It prints only to stderr and
# never reads stdin, since those belong to the command that the user asked for.

set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)

# Each Debian package, with a program or a header that shows it to be there.
readonly packages_to_run=(
  libc6-dev:stdio.h binutils:ar ninja-build:ninja z3:z3 cvc5:cvc5 mona:mona
  gnuplot-nox:gnuplot libtbb-dev:oneapi/tbb.h libboost-dev:boost/version.hpp
  libfmt-dev:fmt/format.h nlohmann-json3-dev:nlohmann/json.hpp libcli11-dev:CLI/CLI.hpp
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

# is_at_least VERSION LEAST
is_at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

has_toolchain() {
  is_present "${CXX:-c++}" && is_present cmake && is_at_least "$("${CXX:-c++}" -dumpversion)" 16 &&
    is_at_least "$(cmake --version | sed -n 's/^cmake version //p')" 4.4
}

# No Debian release has both yet, so where they are missing they come from conda-forge.
find_toolchain() {
  has_toolchain && return
  local own=$root/build/toolchain name
  unset CXX
  export PATH=$own/bin:$PATH LD_RUN_PATH=$own/gcc/lib
  mkdir -p "$own/bin" || fail "cannot create $own"
  (
    exec </dev/null >&2 9<"$own"
    flock 9
    has_toolchain && exit
    is_present micromamba ||
      fail "Cairn needs GCC 16 and CMake 4.4: install them, or micromamba, which can fetch them"
    echo "cairn: installing GCC 16 and CMake 4.4 with micromamba, in $own"
    # They are kept apart, so that CMake's own libraries are not taken for Debian's.
    for name in gcc:gxx=16 cmake:cmake=4.4; do
      micromamba create --yes --quiet --override-channels --channel conda-forge \
        --prefix "$own/${name%:*}" "${name#*:}" || fail "could not install ${name#*:}"
    done
    # These would write the toolchain's path into every program, even one that is installed.
    rm -f "$own"/gcc/lib/gcc/*/*/{specs,conda.specs}
    for name in c++ g++; do
      printf '#!/usr/bin/env bash\nexec %q --sysroot=/ "$@"\n' "$own/gcc/bin/g++" >"$own/bin/$name"
      chmod +x "$own/bin/$name"
    done
    ln -sf ../cmake/bin/{cmake,cpack,ctest} "$own/bin"
  )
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
  # A checkout that was copied, or has another compiler, is configured anew. Other options only
  # change what they must.
  local basis
  basis="$root $(type -P "${CXX:-c++}")"
  local settings="$basis $*" earlier=
  local -a anew=()
  [[ ! -f $folder/settings ]] || earlier=$(<"$folder/settings")
  if [[ $earlier != "$settings" ]]; then
    [[ $earlier == "$basis "* ]] || anew=(--fresh)
    rm -f "$folder/settings"
    cmake "${anew[@]}" --log-level=WARNING -G Ninja -S "$root" -B "$folder" "$@" ||
      fail "could not configure the build in $folder"
    echo "$settings" >"$folder/settings"
  fi
  ninja -C "$folder" -j "$(nproc)" "$target" |
    sed -u -E '/^ninja: (Entering|no work)|Re-checking globbed/d' || fail "the build in $folder failed"
)

build_program() {
  find_toolchain
  install_missing "${packages_to_run[@]}"
  build "$root/build" cairn
}

# build_for_developers FOLDER TARGET [CMAKE-OPTION...]
build_for_developers() {
  find_toolchain
  install_missing "${packages_to_run[@]}" "${packages_to_develop[@]}"
  build "$@" -DCAIRN_DEVELOPER=ON
}

# What follows the names of Clang's tools.
clang=${CAIRN_CLANG_SUFFIX--22}

# Sets `with_gcc_library` to the option that gives Clang the standard library of our GCC.
install_clang() {
  find_toolchain
  with_gcc_library=--gcc-install-dir=$(dirname -- "$(realpath -- "$(g++ -print-libgcc-file-name)")")
  install_missing "clang$clang:clang++$clang" "llvm$clang:llvm-symbolizer$clang"
  local runtime
  runtime=$("clang++$clang" -print-resource-dir)/lib
  install_missing "libclang-rt$clang-dev:${runtime#/}"
}

# build_sanitized FOLDER TARGET [CMAKE-OPTION...]
build_sanitized() {
  install_clang
  build_for_developers "$@" "-DCMAKE_CXX_COMPILER=clang++$clang" -DCAIRN_SANITIZE=ON \
    "-DCMAKE_CXX_FLAGS='$with_gcc_library'"
}
