# What docker-compose.yml and docker-compose.plain.yml share. It publishes no port.
services:
  app:
    build:
      context: .
      args: [HTTP_PROXY, HTTPS_PROXY, NO_PROXY]
    init: true
    restart: unless-stopped
    # Longer than replies under way get to finish.
    stop_grace_period: 35s
    env_file:
      - path: .env
        required: false
    environment:
      # These belong to the container, whatever .env says.
      - PORT=8000
      - STRATL_DATA_DIR=/data
      - STRATL_DATABASE_URL=postgresql://stratl@db/stratl
      # Kept out of the URL, so that it may hold any character.
      - PGPASSWORD=${POSTGRES_PASSWORD:?choose one in .env. If this server has run before, see Upgrading from port 8000 in CHANGELOG.md}
      # Where one of these names a file, the container gets it by another path.
      - SSL_CERT_FILE${SSL_CERT_FILE:+=/mnt/authorities.pem}
      - STRATL_FAST_TRACER${STRATL_FAST_TRACER:+=/mnt/tracer.npz}
      # These may also come from the shell.
      - OPENAI_API_KEY
      - OPENAI_BASE_URL
      - STRATL_MODEL
      - STRATL_REPLY_TIMEOUT
      - STRATL_TRACER_TIMEOUT
      - STRATL_MAX_MODEL_CALLS
      - STRATL_MAX_CHATS
      - STRATL_METRICS_TOKEN
      - STRATL_LOG_LEVEL
      - STRATL_REQUIRE_SECOND_FACTOR
      - HTTP_PROXY
      - HTTPS_PROXY
      - NO_PROXY
    volumes:
      - data:/data
      - type: bind
        source: ${SSL_CERT_FILE:-/dev/null}
        target: /mnt/authorities.pem
        read_only: true
      - type: bind
        source: ${STRATL_FAST_TRACER:-/dev/null}
        target: /mnt/tracer.npz
        read_only: true

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stratl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the first start runs a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "stratl"]
      interval: 5s
      retries: 12
