#!/bin/sh
# Adds the Headrace in this folder to the current user's application menu.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
  grep -v -e '^Exec=' -e '^Icon=' "$here/headrace.desktop"
  printf 'Exec="%s/headrace-gui" %%f\nIcon=%s/headrace.png\n' "$here" "$here"
} >"$menu/headrace.desktop"
echo "Added $menu/headrace.desktop"
