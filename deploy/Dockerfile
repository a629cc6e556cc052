# From the project's root: docker build -f deploy/Dockerfile -t waytable .
FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY alembic alembic
COPY app app
COPY rules rules
COPY static static
COPY templates templates
RUN UV_PROJECT_ENVIRONMENT=/opt/waytable uv sync --frozen --no-dev --no-editable --extra cluster --compile-bytecode

FROM python:3.13-slim
COPY --from=build /opt/waytable /opt/waytable
RUN useradd --system --uid 10001 waytable && install -d -o waytable -m 700 /data
USER waytable
ENV PATH=/opt/waytable/bin:$PATH \
    WAYTABLE_DATA=/data \
    WAYTABLE_HOST=0.0.0.0 \
    WAYTABLE_NO_BROWSER=true \
    WAYTABLE_NO_LOGIN_LINK=true
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["waytable"]
CMD ["serve"]
