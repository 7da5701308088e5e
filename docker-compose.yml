# Settings come from the environment or from .env. See docs/running.md.
name: stratl

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    # Longer than replies under way get to finish.
    stop_grace_period: 35s
    ports:
      - "8000:8000"
    environment:
      STRATL_DATABASE_URL: postgresql://stratl@db/stratl
      # Kept out of the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:-stratl}
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
      STRATL_MODEL: ${STRATL_MODEL:-}
      STRATL_REPLY_TIMEOUT: ${STRATL_REPLY_TIMEOUT:-}
      STRATL_TRACER_TIMEOUT: ${STRATL_TRACER_TIMEOUT:-}
      STRATL_MAX_MODEL_CALLS: ${STRATL_MAX_MODEL_CALLS:-}
      STRATL_PUBLIC_URL: ${STRATL_PUBLIC_URL:-}
      STRATL_METRICS_TOKEN: ${STRATL_METRICS_TOKEN:-}
      STRATL_LOG_LEVEL: ${STRATL_LOG_LEVEL:-}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    volumes:
      - data:/data
    depends_on:
      db:
        condition: service_healthy

  # It publishes no port, so other machines cannot reach it.
  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stratl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-stratl}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the first start runs a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "stratl"]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
