# Put POSTGRES_PASSWORD (letters and digits) in .env, and the site's settings in site.env, without
# quotes. They are apart because Compose parses .env itself, and reads a $ there as a variable.
services:
  site:
    build: .
    restart: unless-stopped
    env_file:
      # It must exist, even if it is empty. The raw format needs Compose 2.30.
      - path: site.env
        format: raw
    environment:
      BASEDND_DATA_DIR: /data
      DATABASE_URL: postgres://basednd:${POSTGRES_PASSWORD:?set it in .env}@database/basednd
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - site:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: basednd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=basednd]
      interval: 5s
      retries: 12

volumes:
  site:
  database:
