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
