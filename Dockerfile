FROM rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /installed

# SQLite and the root certificates are compiled in.
FROM debian:bookworm-slim
RUN useradd --uid 10001 --no-create-home sawbones && install -d -o sawbones -m 700 /data
COPY --from=build /installed/bin/sawbones /usr/local/bin/
USER sawbones
WORKDIR /data
VOLUME /data
ENTRYPOINT ["sawbones"]
