# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM golang:1.26 AS build
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /acta ./cmd/acta

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates tini chromium fonts-noto-cjk \
    tesseract-ocr tesseract-ocr-chi-sim tesseract-ocr-spa tesseract-ocr-rus virtuoso-opensource-7-bin \
  && rm -rf /var/lib/apt/lists/* && useradd --create-home acta && install -d -o acta /home/acta/library
COPY --from=build /acta /usr/local/bin/acta
USER acta
WORKDIR /home/acta
# An embedded library must outlive its container.
VOLUME /home/acta/library
EXPOSE 8080
# tini reaps the processes that Chromium leaves behind.
ENTRYPOINT ["tini", "--", "acta"]
CMD ["serve", "--listen", ":8080"]
