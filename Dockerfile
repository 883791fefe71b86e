FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --profile dist --path . --root /built

FROM debian:bookworm-slim
RUN useradd --system --uid 10001 arcade && install -d -o arcade -m 700 /arcade
COPY --from=build /built/bin/arcade /usr/local/bin/
COPY LICENSE docs/SCOWL-NOTICE /usr/share/doc/ssh-arcade/
USER arcade
ENV ARCADE_HOME=/arcade ARCADE_WEB=0.0.0.0:8222
VOLUME /arcade
EXPOSE 2222 8222
ENTRYPOINT ["arcade"]
