# Settings come from the shell, or from a .env file beside this one: see docs/hosting.md.
services:
  app:
    build: .
    restart: unless-stopped
    ports:
      # Docker goes around the firewall, so other machines are let in only when asked for.
      - "${TURNKEEPER_PUBLISH:-127.0.0.1:8000}:8000"
    environment:
      DATABASE_URL: postgres://turnkeeper@//var/run/postgresql/turnkeeper
      TURNKEEPER_URL: ${TURNKEEPER_URL:-}
      TURNKEEPER_PROXY: ${TURNKEEPER_PROXY:-}
      TURNKEEPER_OPEN_SIGNUP: ${TURNKEEPER_OPEN_SIGNUP:-}
      TURNKEEPER_RATE_LIMIT: ${TURNKEEPER_RATE_LIMIT:-}
      TURNKEEPER_EXTRA_HOSTS: ${TURNKEEPER_EXTRA_HOSTS:-}
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
      TELEGRAM_API_URL: ${TELEGRAM_API_URL:-}
      TURNKEEPER_PICTURES_MB: ${TURNKEEPER_PICTURES_MB:-}
      TURNKEEPER_DEBUG: ${TURNKEEPER_DEBUG:-}
      SECRET_KEY: ${SECRET_KEY:-}
      EMAIL_URL: ${EMAIL_URL:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
    volumes:
      - data:/data
      # A folder and not a volume, so that `down --volumes` leaves it.
      - ./backups:/data/backups:z
      - socket:/var/run/postgresql
    depends_on:
      db:
        condition: service_healthy
      backups-folder:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      timeout: 5s
      start_period: 30s

  # Docker makes that folder for root, and a backup that is put there belongs to whoever put it.
  backups-folder:
    image: postgres:17
    entrypoint: [chown, --recursive, "10001", /backups]
    network_mode: none
    volumes:
      - ./backups:/backups:z

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnkeeper
      # The image demands a password, but none is ever accepted: the only way in is the socket.
      POSTGRES_PASSWORD: unused
      POSTGRES_HOST_AUTH_METHOD: reject
    # On a network, even an internal one, every user of this machine could reach it.
    network_mode: none
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over TCP, because the first start's temporary server already answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, turnkeeper]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  data:
  database:
  socket:
