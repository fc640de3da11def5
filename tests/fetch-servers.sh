#!/bin/sh
# Fetches the servers that the tests start. With --required, a missing one is an error.
cd "$(dirname "$0")/.." || exit 1

EMULATE=0.12.2 # Exactly this: later versions under that name are an unrelated package.
missing=0

has() { command -v "$1" >/dev/null 2>&1; }
# WAITAOF came in Redis 7.2.
is_recent() { "$1" --version 2>/dev/null | grep -Eq ' v=(7\.[2-9]|[89]\.|[1-9][0-9]\.)'; }
has_redis() { is_recent redis-server || is_recent .tools/redis/bin/redis-server; }
has_emulator() {
    has node && grep -qs "\"version\": *\"$EMULATE\"" .tools/slack/node_modules/emulate/package.json
}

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

[ "$1" != --required ] || exit "$missing"
