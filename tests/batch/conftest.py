"""A real S3-compatible server and a real Ray cluster, which reach nothing but loopback."""

import logging
import os
import uuid

import pytest
from clusters import local_cluster

from gridlift.batch.s3 import S3Path


@pytest.fixture(scope="package")
def s3_server():
    from moto.server import ThreadedMotoServer
    from s3fs import S3FileSystem

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_"))]:
            patch.delenv(name)
        for name, value in {
            "ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
            "ACCESS_KEY_ID": "dummy-key-id",
            "SECRET_ACCESS_KEY": "dummy-secret-key",
            "EC2_METADATA_DISABLED": "true",
            "CONFIG_FILE": os.devnull,
            "SHARED_CREDENTIALS_FILE": os.devnull,
        }.items():
            patch.setenv(f"AWS_{name}", value)
        yield S3FileSystem(use_listings_cache=False)
    server.stop()


@pytest.fixture
def bucket(s3_server):
    s3_server.mkdir(name := uuid.uuid4().hex)
    return S3Path(name)


@pytest.fixture(scope="module")
def cluster(s3_server):
    """Its nodes inherit the server's address and keys."""
    with local_cluster() as cluster:
        yield cluster
