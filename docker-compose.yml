# Docker Compose reads these from `.env`:
#
# - `STRATL_DOMAIN`: this server's name, such as `tutor.school.example`. Caddy fetches its certificate,
#   and `STRATL_PUBLIC_URL` follows it. It is needed, unless you use the plain file.
# - `POSTGRES_PASSWORD`: the database's password. It is needed, and Postgres reads it only when its
#   volume is new.
# - `COMPOSE_FILE`: `docker-compose.plain.yml` leaves Caddy out, and serves plain HTTP on port 8000.
# - `STRATL_LISTEN`: with that file, the address to listen on. By default only this machine can connect.
#
# StratL gets the rest of `.env`, but for `STRATL_DATABASE_URL`, `STRATL_DATA_DIR` and `PORT`, which
# the compose file sets. `SSL_CERT_FILE` and `STRATL_FAST_TRACER` name files on the host, which any user
# must be able to read. `HTTPS_PROXY` also serves Caddy and the image's build.

# StratL on the internet, over HTTPS. Settings come from .env. See docs/running.md.
name: stratl

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    environment:
      - STRATL_DOMAIN=${STRATL_DOMAIN:?set it in .env to the name of this server, such as tutor.school.example. With no domain, see Docker in docs/running.md}
      - HTTPS_PROXY
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - app

  app:
    extends:
      file: docker-compose.common.yml
      service: app
    environment:
      - STRATL_PUBLIC_URL=https://${STRATL_DOMAIN:-}
      # Only Caddy reaches it, and Caddy writes each student's address itself.
      - FORWARDED_ALLOW_IPS=*
    depends_on:
      db:
        condition: service_healthy

  db:
    extends:
      file: docker-compose.common.yml
      service: db

volumes:
  certificates:
  data:
  postgres:
