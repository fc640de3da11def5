# Build from the repository's root: docker build -f deploy/Dockerfile -t fulda .
FROM python:3.11-slim

WORKDIR /src
COPY requirements/runtime.txt ./
RUN pip install --no-cache-dir -r runtime.txt
COPY pyproject.toml README.md LICENSE ./
COPY fulda fulda
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --no-create-home fulda \
    && install -d -o fulda /data

USER fulda
WORKDIR /data
VOLUME /data
ENV FULDA_DATA_DIR=/data FULDA_HOST=0.0.0.0 PORT=8080
EXPOSE 8080
HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "import os, urllib.request as r; r.urlopen('http://127.0.0.1:' + os.environ['PORT'] + '/health', timeout=5)"]
ENTRYPOINT ["fulda"]
CMD ["serve"]
