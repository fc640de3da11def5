# Adds the board, with automatic HTTPS. Put FULDA_PUBLIC_URL in .env, then:
#   docker compose -f deploy/compose.yaml -f deploy/compose.https.yaml --env-file .env up -d --build
services:
  proxy:
    image: caddy:2-alpine
    environment:
      FULDA_PUBLIC_URL: ${FULDA_PUBLIC_URL:?Put it in .env, and add --env-file .env}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - bot
    restart: unless-stopped

volumes:
  certificates:
