# StratL over plain HTTP, for a proxy of your own or a network that you trust. See docs/running.md.
name: stratl

services:
  app:
    extends:
      file: docker-compose.common.yml
      service: app
    ports:
      # Docker opens a published port past the machine's firewall, so by default only to itself.
      - "${STRATL_LISTEN:-127.0.0.1}:8000:8000"
    environment:
      - STRATL_PUBLIC_URL
      - FORWARDED_ALLOW_IPS
    depends_on:
      db:
        condition: service_healthy

  db:
    extends:
      file: docker-compose.common.yml
      service: db

volumes:
  data:
  postgres:
