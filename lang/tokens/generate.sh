#!/bin/sh
# Writes simplified.txt from OpenCC's TSCharacters table (Debian: opencc).
set -eu
table=$(mktemp)
opencc_dict -i /usr/share/opencc/TSCharacters.ocd2 -f ocd2 -o "$table" -t text
awk '$1 != $2 { print $1 $2 }' "$table" | LC_ALL=C sort > simplified.txt
rm "$table"
