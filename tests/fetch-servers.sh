#!/bin/sh
# Fetches the servers and the browser that the tests start, and the checkers of the page and of deploy/.
# With --required, a missing one is an error.
cd "$(dirname "$0")/.." || exit 1

EMULATE=0.12.2 # Exactly this: later versions under that name are an unrelated package.
BIOME=2.6.12
TYPESCRIPT=7.1.2
missing=0

has() { command -v "$1" >/dev/null 2>&1; }
# WAITAOF came in Redis 7.2.
is_recent() { "$1" --version 2>/dev/null | grep -Eq ' v=(7\.[2-9]|[89]\.|[1-9][0-9]\.)'; }
has_redis() { is_recent redis-server || is_recent .tools/redis/bin/redis-server; }
has_package() {
    has node && grep -qs "\"version\": *\"$3\"" ".tools/$1/node_modules/$2/package.json"
}
has_emulator() { has_package slack emulate $EMULATE; }
has_checkers() { has_package page @biomejs/biome $BIOME && has_package page typescript $TYPESCRIPT; }
has_compose() { has .tools/compose/bin/docker-compose || has docker-compose; }
has_chromium() { has chromium-headless-shell || has chromium || has chromium-browser; }

if ! has_redis && has micromamba; then
    micromamba create -q -y -p "$PWD/.tools/redis" -c conda-forge 'redis-server>=7.2'
fi
if ! has_redis && ! has redis-server && has apt-get && [ "$(id -u)" = 0 ]; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq redis-server
fi
if ! has_redis && has brew; then
    brew install redis
fi
if ! has_redis; then
    echo "No redis-server 7.2 or later, so some Redis tests cannot run. conda-forge has one." >&2
    missing=1
fi

if ! has_emulator && has npm; then
    mkdir -p .tools/slack
    npm install --prefix .tools/slack --save-exact --no-audit --no-fund "emulate@$EMULATE"
fi
if ! has_emulator; then
    echo "No Slack emulator, so the Slack tests cannot run. It needs Node.js 20 and npm." >&2
    missing=1
fi

if ! has_checkers && has npm; then
    mkdir -p .tools/page
    npm install --prefix .tools/page --save-exact --no-audit --no-fund \
        "@biomejs/biome@$BIOME" "typescript@$TYPESCRIPT"
fi
if ! has_checkers; then
    echo "No Biome or TypeScript, so the page cannot be checked. They need Node.js 20 and npm." >&2
    missing=1
fi

# The headless shell halves the cost of the browser tests. Not every system packages it.
for package in chromium-headless-shell chromium; do
    if ! has chromium-headless-shell && ! has $package && has apt-get && [ "$(id -u)" = 0 ]; then
        apt-get update -qq &&
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $package
    fi
done
if ! has_chromium; then
    echo "No chromium on PATH, so the browser tests cannot run." >&2
    missing=1
fi

if ! has_compose && has micromamba; then
    micromamba create -q -y -p "$PWD/.tools/compose" -c conda-forge docker-compose
fi
if ! has systemd-analyze && has apt-get && [ "$(id -u)" = 0 ]; then
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends systemd
fi
if ! has_compose || ! has systemd-analyze; then
    echo "No docker-compose or no systemd-analyze, so some deploy files cannot be checked." >&2
    missing=1
fi

[ "$1" != --required ] || exit "$missing"
