# One process, with SQLite in a volume.
#   docker compose up -d
#   docker compose exec waytable waytable token
name: waytable

services:
  waytable:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      # For a proxy on this machine. "8000:8000" opens it to the network.
      - "127.0.0.1:8000:8000"
    environment:
      # A container cannot tell the address that people use, and links are made from it.
      WAYTABLE_PUBLIC_URL: ${WAYTABLE_PUBLIC_URL:-http://localhost:8000}
      WAYTABLE_TRUSTED_PROXIES: ${WAYTABLE_TRUSTED_PROXIES:-}
    volumes:
      - data:/data

volumes:
  data:
