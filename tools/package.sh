#!/usr/bin/env bash
# Builds a static Linux binary for this machine's architecture, as an archive and a .deb in target/dist-files.
# Usage: tools/package.sh [PROFILE]
set -euo pipefail
cd "$(dirname "$0")/.."
profile=${1:-dist}
out=target/dist-files
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# The flags go to the last link alone, so the libraries need not be built again.
cargo rustc --locked --profile "$profile" --bin arcade -- -C target-feature=+crt-static -C strip=symbols
binary=target/${profile/#dev/debug}/arcade
if readelf --dynamic "$binary" | grep -q NEEDED; then
    echo "$binary is not static" >&2
    exit 1
fi
version=$("$binary" --version | cut -d' ' -f2)
mkdir -p "$out"

name=ssh-arcade-$version-linux-$(uname -m)
mkdir "$stage/$name"
cp -r "$binary" README.md LICENSE docs deploy/arcade.service "$stage/$name"
tar -czf "$out/$name.tar.gz" --owner=0 --group=0 -C "$stage" "$name"

deb=$stage/deb
install -D "$binary" "$deb/usr/bin/arcade"
install -Dm644 LICENSE "$deb/usr/share/doc/ssh-arcade/copyright"
install -Dm644 deploy/arcade.service "$deb/lib/systemd/system/arcade.service"
sed -i 's|/usr/local/bin/|/usr/bin/|' "$deb/lib/systemd/system/arcade.service"
install -d "$deb/DEBIAN"
cat >"$deb/DEBIAN/control" <<END
Package: ssh-arcade
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The ssh-arcade developers
Section: games
Priority: optional
Description: Games with friends, over ssh or in a browser
END
dpkg-deb --root-owner-group -Zgzip --build "$deb" "$out"
