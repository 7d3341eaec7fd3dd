# From the repository's root: docker build -f deploy/Dockerfile -t righto .
FROM python:3.15-slim AS build
# --build-arg EXTRAS=mcp adds the MCP client.
ARG EXTRAS=
WORKDIR /src
COPY requirements.txt ./
RUN python -m venv /opt/righto && /opt/righto/bin/pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml requirements-dev.txt README.md LICENSE ./
COPY bot bot
COPY tools tools
RUN /opt/righto/bin/pip install --no-cache-dir -c requirements-dev.txt ".${EXTRAS:+[$EXTRAS]}"

FROM python:3.15-slim
RUN useradd --uid 10001 --create-home righto
COPY --from=build /opt/righto /opt/righto
ENV PATH=/opt/righto/bin:$PATH
USER 10001
WORKDIR /home/righto
STOPSIGNAL SIGTERM
CMD ["righto", "slack"]
