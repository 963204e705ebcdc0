# docker compose -f docker/compose.yaml up --build
name: grove

services:
  grove:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: grove
    environment:
      - GROVE_TOKEN # Passed on only if it is set. An empty one stops the start.
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 20s
    restart: unless-stopped
    deploy:
      replicas: 3
      resources:
        limits: { cpus: "2", memory: 1G }

  nginx:
    image: nginx:stable-alpine
    depends_on:
      grove:
        condition: service_healthy
    # Docker publishes past the host's firewall. Set GROVE_TOKEN before you widen this.
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    restart: unless-stopped
