# From the repository's root: docker compose -f deploy/compose.yaml up -d --build
name: righto

services:
  righto:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379
      RIGHTO_GRACE_SECONDS: "20"
      RIGHTO_HEALTH_PORT: "9090"
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen('http://127.0.0.1:9090/healthz', timeout=4)
      start_period: 30s
    init: true
    restart: unless-stopped
    stop_signal: SIGTERM
    stop_grace_period: 30s
    cap_drop: [ALL]
    networks: [default, storage]

  # It publishes no port, and only Righto shares its network.
  redis:
    image: redis:7.4-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - data:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
      retries: 24
    restart: unless-stopped
    networks: [storage]

networks:
  storage:
    internal: true

volumes:
  data:
