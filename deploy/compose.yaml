# Set PGPASSWORD and ACTA_ADMIN_PASSWORD, put acta.yaml with its rules and register in ./config, and run:
# docker compose up --scale worker=3
x-acta: &acta
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  depends_on: {database: {condition: service_healthy}}
  volumes: ["./config:/home/acta/config:ro"]
  working_dir: /home/acta/config
  # Requests get 10 s to end, and jobs 20 s more to go back to the queue.
  stop_grace_period: 45s
  # Chromium's sandbox needs user namespaces, which Docker's default profile forbids; see docs/deployment.md.
  # security_opt: ["seccomp=./seccomp.json"]
  environment:
    ACTA_LIBRARY: postgres://acta@database/acta
    PGPASSWORD: ${PGPASSWORD:?}
    ACTA_ADMIN_PASSWORD: ${ACTA_ADMIN_PASSWORD:?}

services:
  database:
    image: postgres:15
    restart: unless-stopped
    command: [-c, shared_buffers=2GB]
    shm_size: 1gb
    healthcheck: {test: [CMD, pg_isready, -h, localhost, -U, acta], interval: 5s, start_period: 1m}
    environment: {POSTGRES_USER: acta, POSTGRES_PASSWORD: "${PGPASSWORD:?}"}
    volumes: ["database:/var/lib/postgresql/data"]
  web:
    <<: *acta
    ports: ["127.0.0.1:8080:8080"]
  worker:
    <<: *acta
    command: [worker]

volumes:
  database:
