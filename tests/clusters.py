"""A Ray cluster on loopback, and a run that loses one of its nodes."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from handmade import COMMAND

LOOPBACK = "127.0.0.1"


@contextmanager
def local_cluster():
    """Of one node, with one core. Its home is short, since Ray keeps sockets there."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        pytest.MonkeyPatch.context() as patch,
    ):
        for name in [name for name in os.environ if name.startswith("RAY_")]:
            patch.delenv(name)
        for name, value in {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this keeps Ray to loopback
        }.items():
            patch.setenv(name, value)
        from ray.cluster_utils import Cluster

        # Even with statistics and the dashboard off, this process calls ray.io and the clouds' metadata.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        quick_to_notice = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}
        head = {"node_ip_address": LOOPBACK, "no_monitor": True, "_system_config": quick_to_notice}
        cluster = Cluster(initialize_head=True, head_node_args=head)
        try:
            yield cluster
        finally:
            cluster.shutdown()


def run_losing_a_node(cluster, arguments, is_due):
    """Adds a node, and once `is_due()` kills it and all its processes, in the middle of a document."""
    node = cluster.add_node(node_ip_address=LOOPBACK)
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    command = [*COMMAND, "extract", *map(str, arguments), "--ray", cluster.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:
        while not (is_due() and any(map(_is_reading, raylet.children(recursive=True)))):
            assert run.poll() is None, f"the run ended before the node was lost: {run.stdout.read()}"
            time.sleep(0.05)
        for process in [raylet, *raylet.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        cluster.remove_node(node, allow_graceful=False)
        output = run.communicate()[0]
    return run.returncode, output


def _is_reading(process):
    with suppress(psutil.Error):
        return "gridlift.batch.worker" in process.cmdline() and process.status() == psutil.STATUS_RUNNING
