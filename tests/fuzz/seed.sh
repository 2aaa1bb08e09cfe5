#!/bin/sh
# usage: seed.sh AGGCHECK FOLDER
# Fills FOLDER/TARGET with first inputs for each target. The program makes the certificates.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
root=$here/../..
aggcheck=$1
folder=$2

mkdir -p "$folder/net" "$folder/expectations" "$folder/certificate"
cp -R "$here/seeds/." "$folder"
find "$root/examples" "$root/tests/cases" -name '*.pbn' -exec cp {} "$folder/net" \;
find "$root/examples" "$root/tests/cases" -name '*.mln' -exec cp {} "$folder/model" \;

# One entry to a file, since short inputs are tried faster.
awk -v folder="$folder/expectations" '
  /^[a-z]/ { close(file); file = folder "/" NR }
  file { print > file }' "$root/examples/rewrites.expect"

# A model that is undecided, or needs flags, gives none.
for model in "$folder"/model/*.mln; do
  "$aggcheck" check "$model" --certificate "$folder/certificate/${model##*/}.json" \
    >/dev/null 2>&1 || true
done
"$aggcheck" equiv --formulas '!(EXIST x A(x))' 'FORALL x !A(x)' \
  --certificate "$folder/certificate/formulas.json" >/dev/null
