FROM python:3.11-slim AS wheels
# The lab's GriTS library has a dependency that is published as source only.
RUN apt-get update && apt-get install --yes --no-install-recommends g++
# The build of PyTorch to install: cpu, or a CUDA one such as cu130.
ARG TORCH=cpu
RUN python -m venv /opt/venv
WORKDIR /source
COPY constraints.txt ./
RUN /opt/venv/bin/pip install --constraint constraints.txt --index-url "https://download.pytorch.org/whl/${TORCH}" \
    --no-deps torch
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN /opt/venv/bin/pip install --constraint constraints.txt ".[lab,ocr,serve]"

FROM python:3.11-slim
COPY --from=wheels /opt/venv /opt/venv
RUN useradd --uid 1000 gridlift && install --directory --owner gridlift /work /data
# Any user id can write its caches under this home.
ENV PATH=/opt/venv/bin:$PATH HOME=/tmp
USER gridlift
WORKDIR /work
ENTRYPOINT ["gridlift"]
CMD ["--help"]
