# Several processes that share PostgreSQL, Redis and one data folder, behind a balancer on port 8000.
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
#   docker compose -f compose.cluster.yaml up -d
#   docker compose -f compose.cluster.yaml exec waytable waytable token
name: waytable-cluster

x-waytable: &waytable
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    WAYTABLE_DATABASE_URL: postgresql://waytable:${POSTGRES_PASSWORD:?put it in .env}@postgres/waytable
    WAYTABLE_REDIS_URL: redis://redis
    WAYTABLE_PUBLIC_URL: ${WAYTABLE_PUBLIC_URL:-http://localhost:8000}
    # Docker's own networks: the balancer, and a proxy on this machine in front of it.
    WAYTABLE_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
  volumes:
    - data:/data

services:
  migrate:
    <<: *waytable
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }

  waytable:
    <<: *waytable
    restart: unless-stopped
    deploy:
      replicas: 2
    depends_on:
      migrate: { condition: service_completed_successfully }
      redis: { condition: service_started }

  balancer:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "127.0.0.1:8000:8000"
    volumes:
      - ./Caddyfile.cluster:/etc/caddy/Caddyfile:ro
    depends_on: [waytable]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: waytable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=waytable]
      interval: 2s
      retries: 30

  # It carries only news and counts, so it keeps nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
