FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/deckodds && /opt/deckodds/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home deckodds && install -d -o deckodds -g deckodds -m 700 /data
COPY --from=build /opt/deckodds /opt/deckodds
ENV PATH=/opt/deckodds/bin:$PATH DECKODDS_DATA=/data PYTHONUNBUFFERED=1
USER deckodds
WORKDIR /data
VOLUME /data
ENTRYPOINT ["deckodds"]
CMD ["run"]
