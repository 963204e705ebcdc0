# docker build -f docker/Dockerfile -t grove .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
RUN apt-get -qq update && apt-get -qq install --no-install-recommends make gcc esbuild libc6-dev \
    libmicrohttpd-dev libjansson-dev libpng-dev libgif-dev libtiff-dev nettle-dev zlib1g-dev libisal-dev
COPY . .
RUN make -j"$(nproc)" install DESTDIR=/image PREFIX=/usr && strip /image/usr/bin/grove && \
    rm -r /image/usr/share
# Debian's libmicrohttpd cannot be linked statically, so the shared libraries come along.
RUN ldd /image/usr/bin/grove | grep -o '/[^ ]*' | xargs cp --parents --dereference -t /image

FROM scratch
COPY --from=build /image /
ENV GROVE_HOST=::
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=2s CMD ["/usr/bin/grove", "--container-health"]
ENTRYPOINT ["/usr/bin/grove"]
