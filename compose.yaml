# A hosted Earned. Settings go in `.env` beside this file: see docs/hosting.md.
name: earned

x-earned: &earned
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["models:/models"]
  env_file: .env
  environment:
    EARNED_PUBLIC_URL: ${EARNED_PUBLIC_URL:?set it in .env, as docs/hosting.md shows}
    EARNED_OIDC_CLIENT_ID: ${EARNED_OIDC_CLIENT_ID:?set it in .env}
    EARNED_OIDC_CLIENT_SECRET: ${EARNED_OIDC_CLIENT_SECRET:?set it in .env}
    EARNED_DATABASE_URL: postgresql://earned:${POSTGRES_PASSWORD:?set it in .env}@postgres/earned
    EARNED_REDIS_URL: redis://redis:6379
    EARNED_QUEUE: postgresql
    EARNED_TRUSTED_PROXIES: 172.29.240.2
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *earned
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    deploy: { replicas: 2 }

  worker:
    <<: *earned
    command: [worker]
    stop_grace_period: 30s
    healthcheck: { disable: true } # It listens on nothing, and exits if it loses the database.

  mcp:
    <<: *earned
    command: [mcp, --transport, http, --host, 0.0.0.0, --port, "8000"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: earned
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, earned]
      interval: 3s
      retries: 20

  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""] # It holds only the last minute's request counts.

  # The only service with a published port. It gets its own certificate.
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    networks:
      default: { ipv4_address: 172.29.240.2 }
    volumes: ["certificates:/data"]
    configs: [{ source: routes, target: /etc/caddy/Caddyfile }]

configs:
  routes:
    content: |
      ${EARNED_PUBLIC_URL} {
        reverse_proxy /mcp mcp:8000
        reverse_proxy {
          dynamic a web 8000 {
            refresh 5s
          }
          lb_try_duration 5s
        }
      }

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.240.0/24, ip_range: 172.29.240.128/25 }]

volumes:
  certificates:
  database:
  models:
