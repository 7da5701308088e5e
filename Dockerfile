FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv==0.13.15
WORKDIR /src
ENV UV_PROJECT_ENVIRONMENT=/opt/stratl UV_NO_CACHE=1
# The libraries first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim-bookworm
# The embedded model needs OpenMP.
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 \
  && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home stratl && install -d -o stratl -g stratl /data
COPY --from=build /opt/stratl /opt/stratl
# The cache holds the embedded model, which should be fetched only once.
ENV PATH=/opt/stratl/bin:$PATH STRATL_DATA_DIR=/data XDG_CACHE_HOME=/data/cache
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# With no provider set, the first start fetches a model before it answers.
HEALTHCHECK --interval=15s --timeout=5s --start-period=20m \
  CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.getenv('PORT') or 8000)); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["stratl", "serve", "--host", "0.0.0.0"]
