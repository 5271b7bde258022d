FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY mappings mappings
COPY indexer indexer
COPY paperfacet paperfacet
COPY webapp webapp
RUN python -m venv /opt/paperfacet \
    && /opt/paperfacet/bin/pip install --no-cache-dir --constraint constraints.txt '.[semantic]'

FROM python:3.13-slim
RUN useradd --uid 1000 --create-home paperfacet \
    && install -d -o paperfacet -g paperfacet /data
COPY --from=build /opt/paperfacet /opt/paperfacet
ENV PATH=/opt/paperfacet/bin:$PATH \
    PAPERFACET_HOME=/data \
    HF_HOME=/data/huggingface \
    PYTHONUNBUFFERED=1
USER 1000
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["paperfacet"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
