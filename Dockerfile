FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/earned
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN /opt/earned/bin/pip install --no-cache-dir -c constraints.txt '.[hosting]'

FROM python:3.11-slim
# Noto covers the names and scripts that the bundled typefaces lack.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home earned \
    && install -d -o earned -g earned /models
COPY --from=build /opt/earned /opt/earned
ENV PATH=/opt/earned/bin:$PATH HF_HOME=/models EARNED_HOME=/tmp/earned PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/earned
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["earned"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
