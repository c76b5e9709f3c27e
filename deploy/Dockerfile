# From the root of the checkout:
#   docker build -f deploy/Dockerfile -t skipbo .
#   docker run -p 7526:7526 -v skipbo:/data -e SKIPBO_PUBLIC_URL=http://192.168.1.20:7526/ skipbo
# Give the address at which players reach this computer: a container cannot find that out.

FROM python:3.13-slim AS build
RUN python -m venv /opt/skipbo
WORKDIR /source
COPY locks/play.txt ./
RUN /opt/skipbo/bin/pip install --no-cache-dir -r play.txt
COPY pyproject.toml README.md LICENSE ./
COPY src ./src
RUN /opt/skipbo/bin/pip install --no-cache-dir ".[postgres,push]"

FROM python:3.13-slim
COPY --from=build /opt/skipbo /opt/skipbo
RUN useradd --system --create-home skipbo && install -d -o skipbo -m 700 /data
USER skipbo
ENV PATH=/opt/skipbo/bin:$PATH SKIPBO_HOST=0.0.0.0 SKIPBO_PORT=7526 SKIPBO_DATA=/data SKIPBO_IN_CONTAINER=1
VOLUME /data
EXPOSE 7526
HEALTHCHECK CMD python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$SKIPBO_PORT/readyz')"
CMD ["skipbo", "serve"]
