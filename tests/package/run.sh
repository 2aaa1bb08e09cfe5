#!/bin/sh
# Uses the project from outside its checkout. Usage: run.sh installed|deb|fetched|wheel SOURCE BUILD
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

# A repository of its own, so that uncommitted changes are tested too.
repository_of() {
  git init -q -b main repository
  (cd "$source" && cp -R CMakeLists.txt cmake formulas proofs engine "$@" "$scratch/repository")
  git -C repository add -A
  git -C repository -c user.name=test -c user.email=test commit -qm "Copy the sources"
}

# With these, ccache has every object already.
build_flags() {
  sed -nE 's/^((CMAKE_BUILD_TYPE|AGGCHECK_WERROR|AGGCHECK_SMALL_UNITS):.*)/-D\1/p' \
    "$build/CMakeCache.txt"
}

# Installs the Python package into the new environment $1; the rest goes to pip.
pip_install() {
  environment=$1
  shift
  python3 -m venv --without-pip "$environment"
  python3 -m pip wheel -q --no-build-isolation --no-index -w "$environment/wheels" "$@"
  python3 -m pip --python "$environment/bin/python" install -q --no-index "$environment"/wheels/*.whl
}

use_package='
import aggcheck, importlib.metadata, importlib.resources, pathlib
proof = pathlib.Path("proof.json")
assert aggcheck.check("B <=> EXIST x A(x).", certificate=proof) and aggcheck.verify(proof)
assert aggcheck.version() == importlib.metadata.version("aggcheck")
assert (importlib.resources.files("aggcheck") / "py.typed").is_file()'

case $way in
  installed)
    cmake --install "$build" --prefix "$scratch/prefix"
    run_from prefix
    build_consumer -DCMAKE_PREFIX_PATH="$scratch/prefix"
    # The name under which programs that were linked against the first release ask for the library.
    readelf -d consumer/consumer | grep -F "[libaggcheck.so.0.1]"
    ;;
  deb)
    cpack --config "$build/CPackConfig.cmake" -B "$scratch"
    dpkg-deb --field aggcheck_*.deb Depends | grep libginac
    dpkg-deb --extract aggcheck_*.deb root
    run_from root/usr
    ;;
  fetched)
    repository_of
    build_consumer -G Ninja -DAGGCHECK_URL="file://$scratch/repository" $(build_flags)
    ;;
  wheel)
    # python3 must have pip and scikit-build-core.
    repository_of reports cli python pyproject.toml README.md
    # scikit-build-core would call the compiler by another name, and ccache would miss.
    CXX=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$build/CMakeCache.txt")
    export CXX
    CMAKE_ARGS=$(build_flags | xargs) pip_install bundled "git+file://$scratch/repository"
    PATH=/nowhere bundled/bin/python -c "$use_package"
    bundled/bin/aggcheck-verify proof.json
    pip_install bare ./repository --config-settings wheel.cmake=false
    PATH=/nowhere bare/bin/python -c "$use_package" 2>&1 | grep "none on PATH"
    PATH=$build bare/bin/python -c "$use_package"
    ;;
esac
