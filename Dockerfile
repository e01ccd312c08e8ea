FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/croupier \
    && /opt/croupier/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home croupier \
    && install --directory --owner croupier --group croupier --mode 700 /data
COPY --from=build /opt/croupier /opt/croupier
ENV PATH=/opt/croupier/bin:$PATH CROUPIER_DATA=/data PYTHONUNBUFFERED=1
USER croupier
WORKDIR /data
VOLUME /data
ENTRYPOINT ["croupier"]
