#!/usr/bin/env bash
# release.sh VERSION [SYSTEM/ARCH…] builds release archives into dist/.
set -euo pipefail
cd "$(dirname "$0")/.."
version=${1:?usage: release.sh VERSION [SYSTEM/ARCH…]}
shift
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
for target; do
  name="acta-$version-${target/\//-}"
  mkdir -p "dist/$name"
  GOOS=${target%/*} GOARCH=${target#*/} CGO_ENABLED=0 go build -trimpath -o "dist/$name/" \
    -ldflags "-s -w -X github.com/actalib/acta/internal/cli.release=$version" ./cmd/acta
  cp -r README.md LICENSE NOTICE lang/data/LICENSES.md CHANGELOG.md CONTRIBUTING.md docs examples "dist/$name/"
  mkdir -p "dist/$name/deploy"
  cp deploy/acta.service "dist/$name/deploy/"
  tar -C dist -czf "dist/$name.tar.gz" "$name"
  rm -r "dist/$name"
done
