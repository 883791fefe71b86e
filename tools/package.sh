#!/usr/bin/env bash
# Builds a static Linux binary for this machine's architecture, as an archive and a .deb in target/dist-files.
# Usage: tools/package.sh [PROFILE]
set -euo pipefail
umask 022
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
docs=$deb/usr/share/doc/ssh-arcade
maintainer=${DEBEMAIL:-"The ssh-arcade developers <ssh-arcade@maintainers.invalid>"}
install -D "$binary" "$deb/usr/bin/arcade"
cat LICENSE docs/SCOWL-NOTICE | install -Dm644 /dev/stdin "$docs/copyright"
install -Dm644 deploy/arcade.service "$deb/lib/systemd/system/arcade.service"
sed -i 's|/usr/local/bin/|/usr/bin/|' "$deb/lib/systemd/system/arcade.service"
install -Dm644 deploy/debian/lintian-overrides "$deb/usr/share/lintian/overrides/ssh-arcade"
install -Dt "$deb/DEBIAN" deploy/debian/{postinst,prerm,postrm}
gzip -9n <CHANGELOG.md >"$docs/NEWS.gz"
gzip -9n >"$docs/changelog.gz" <<END
ssh-arcade ($version) stable; urgency=medium

  * NEWS.gz says what has changed, and what to do about it.

 -- $maintainer  $(date -Ru)
END
cat >"$deb/DEBIAN/control" <<END
Package: ssh-arcade
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk "$deb" | cut -f1)
Section: net
Priority: optional
Description: games with friends, over ssh or in a browser
 A server for party games, Bingo, Snake and more. Players need only ssh or
 a link. Start it with: systemctl enable --now arcade
END
dpkg-deb --root-owner-group -Zgzip --build "$deb" "$out"
