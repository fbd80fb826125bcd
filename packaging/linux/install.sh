#!/bin/sh
# Puts Battlemap in this user's application menu, and makes it open .battle files.
# The folder stays where it is; run this again after moving it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/256x256/apps"
cp "$here/battlemap.png" "$data/icons/hicolor/256x256/apps/"
cp "$here/battlemap-mime.xml" "$data/mime/packages/"

# A desktop entry escapes its quoted arguments twice over, and doubles a percent sign.
program=$(printf '%s' "$here/battlemap" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
  grep -v '^Exec=' "$here/battlemap.desktop"
  printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/battlemap.desktop"

for tool in "update-mime-database mime" "update-desktop-database applications"; do
  if command -v "${tool% *}" >/dev/null; then "${tool% *}" "$data/${tool#* }"; fi
done
echo "Battlemap is in the application menu."
