FROM python:3.13-slim-trixie AS build
COPY . /src
RUN python -m venv /opt/turnkeeper \
    && /opt/turnkeeper/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

FROM python:3.13-slim-trixie
# For backups and `turnkeeper restore`. It must be no older than the PostgreSQL in docker-compose.yml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --no-create-home turnkeeper && install -d -o turnkeeper -m 700 /data
COPY --from=build /opt/turnkeeper /opt/turnkeeper
ENV PATH=/opt/turnkeeper/bin:$PATH TURNKEEPER_DATA=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
CMD ["turnkeeper", "serve", "--host", "0.0.0.0", "--port", "8000"]
