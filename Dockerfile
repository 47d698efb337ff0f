FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/basednd \
    && /opt/basednd/bin/pip install -c /source/constraints.txt "/source[postgres,redis]"

FROM python:3.11-slim
COPY --from=build /opt/basednd /opt/basednd
RUN useradd --create-home basednd && install -d -o basednd -m 700 /data
USER basednd
WORKDIR /data
VOLUME /data
ENV PATH=/opt/basednd/bin:$PATH BASEDND_DATA_DIR=/data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["basednd", "serve", "--server", "gunicorn", "--bind", "0.0.0.0:8000"]
