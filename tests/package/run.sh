#!/bin/sh
# Uses the project from outside its checkout. Usage: run.sh installed|deb|fetched SOURCE BUILD
set -eu
way=$1 source=$2 build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

run_from() {
  "$1/bin/aggcheck" check "$1/share/aggcheck/examples/or.mln" --certificate proof.json
  "$1/bin/aggcheck-verify" proof.json
}

build_consumer() {
  cmake -S "$source/tests/package/consumer" -B consumer "$@"
  cmake --build consumer -j "$(nproc)"
  consumer/consumer
}

case $way in
  installed)
    cmake --install "$build" --prefix "$scratch/prefix"
    run_from prefix
    build_consumer -DCMAKE_PREFIX_PATH="$scratch/prefix"
    ;;
  deb)
    cpack --config "$build/CPackConfig.cmake" -B "$scratch"
    dpkg-deb --field aggcheck_*.deb Depends | grep libginac
    dpkg-deb --extract aggcheck_*.deb root
    run_from root/usr
    ;;
  fetched)
    # A repository of its own, so that uncommitted changes are tested too.
    git init -q -b main repository
    (cd "$source" && cp -R CMakeLists.txt cmake formulas proofs engine "$scratch/repository")
    git -C repository add -A
    git -C repository -c user.name=test -c user.email=test commit -qm "Copy the sources"
    # With the build's own flags, ccache has every object already.
    flags=$(sed -nE 's/^((CMAKE_BUILD_TYPE|AGGCHECK_WERROR|AGGCHECK_SMALL_UNITS):.*)/-D\1/p' \
      "$build/CMakeCache.txt")
    build_consumer -G Ninja -DAGGCHECK_URL="file://$scratch/repository" $flags
    ;;
esac
