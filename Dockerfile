FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /islet ./cmd/islet

FROM debian:bookworm-slim
# Islet starts its own private PostgreSQL, so Debian's default cluster is not made.
RUN export DEBIAN_FRONTEND=noninteractive \
 && apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates curl postgresql-common tini \
 && echo 'create_main_cluster = false' >> /etc/postgresql-common/createcluster.conf \
 && apt-get install -y --no-install-recommends postgresql-15 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --no-create-home --home-dir /data islet \
 && install -d -o islet -g islet -m 700 /data
COPY --from=build /islet /usr/local/bin/islet
USER 10001
WORKDIR /data
ENV ISLET_DATA_DIR=/data
VOLUME /data
EXPOSE 8787
HEALTHCHECK --start-period=60s --timeout=5s CMD ["curl", "-fsS", "http://127.0.0.1:8787/healthz"]
# tini reaps PostgreSQL's processes after a crash, and passes signals on.
ENTRYPOINT ["tini", "--", "islet"]
CMD ["serve", "--addr", "0.0.0.0:8787"]
