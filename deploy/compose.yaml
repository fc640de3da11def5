# Put the tokens in .env at the repository's root, then: docker compose -f deploy/compose.yaml up -d
name: fulda

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379
      PORT: "8080"
      # Over any in .env, which would hide the port or leave the volume.
      FULDA_HOST: 0.0.0.0
      FULDA_DATA_DIR: /data
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - bot:/data
    depends_on:
      redis:
        condition: service_healthy
    init: true
    restart: unless-stopped
    stop_grace_period: 35s

  redis:
    image: redis:7-alpine
    # Fulda refuses a Redis that keeps no append-only file, or that evicts keys.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 60
    restart: unless-stopped

volumes:
  bot:
  redis:
