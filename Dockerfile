FROM python:3.11-bookworm AS build
WORKDIR /src
COPY requirements/run.txt requirements/
RUN python -m venv /opt/letter-soup \
    && /opt/letter-soup/bin/pip install --no-cache-dir -r requirements/run.txt
COPY pyproject.toml setup.py MANIFEST.in README.md LICENSE ./
COPY service service
# The image must not fall back to the interpreted kernel.
RUN /opt/letter-soup/bin/pip install --no-cache-dir --no-deps --no-build-isolation . \
    && /opt/letter-soup/bin/python -I -c "from service.solver import kernel; assert kernel.COMPILED"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/letter-soup /opt/letter-soup
ENV PATH="/opt/letter-soup/bin:$PATH"
# A new volume takes its owner from this folder. `serve` keeps its file in the working folder.
RUN install -d -m 700 -o 10001 -g 10001 /data
VOLUME /data
WORKDIR /data
USER 10001:10001
EXPOSE 8000
# Unlike urllib, http.client ignores any http_proxy in the container's environment.
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s \
    CMD ["python", "-c", "import http.client; c = http.client.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["letter-soup"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
