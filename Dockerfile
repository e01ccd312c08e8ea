FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/croupier \
    && /opt/croupier/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
# Pillow needs FriBiDi to join and order Arabic and other scripts.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 \
    && rm -r /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home croupier \
    && install --directory --owner croupier --group croupier --mode 700 /data
COPY --from=build /opt/croupier /opt/croupier
ENV PATH=/opt/croupier/bin:$PATH CROUPIER_DATA=/data CROUPIER_METRICS_PORT=9480 PYTHONUNBUFFERED=1
USER croupier
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['CROUPIER_METRICS_PORT'])); c.request('GET', '/health'); r = c.getresponse(); print(r.read().decode()); raise SystemExit(r.status != 200)"]
ENTRYPOINT ["croupier"]
