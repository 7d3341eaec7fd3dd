"""Real Redis servers on free loopback ports: one alone, a Sentinel set, or a Cluster."""

import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from righto.store.engine import engines
from tests.fakes.loopback import HOST, PATIENCE, free_port

SLOTS = 16384


def wait_for(is_ready, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(redis.ConnectionError, redis.TimeoutError):
            if is_ready():
                return
        time.sleep(0.01)
    raise AssertionError(f"gave up waiting for {what}")


class Started:
    """Starts on entering a `with` block, and leaves nothing behind."""

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()


class RedisServer(Started):
    """Options are those of redis.conf, with underscores: `maxmemory_policy="allkeys-lru"`."""

    flags = ()

    def __init__(self, **options):
        self.options = {"appendonly": "yes", "save": '""'} | options
        self.port = free_port()
        password = options.get("requirepass")
        self.url = f"redis://{f':{password}@' if password else ''}{HOST}:{self.port}"
        self.client = redis.Redis.from_url(
            self.url, decode_responses=True, socket_timeout=5, retry=Retry(NoBackoff(), 0)
        )
        self.folder = Path(tempfile.mkdtemp(prefix="righto-redis-"))
        self._process = None

    def start(self):
        config, log = self.folder / "redis.conf", self.folder / "log"
        # Sentinel records a failover in this file, and a restart has to keep that.
        if not config.exists():
            options = {"bind": HOST, "port": self.port} | self.options
            config.write_text("".join(f"{k.replace('_', '-')} {v}\n" for k, v in options.items()))
        with log.open("ab") as output:
            command = [next(engines()), config, *self.flags]
            self._process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)

        def answers():
            assert self._process.poll() is None, f"Redis exited:\n{log.read_text()}"
            return self.client.ping()

        wait_for(answers, "Redis to answer")
        return self

    def stop(self):
        self._end(signal.SIGTERM)

    def kill(self):
        self._end(signal.SIGKILL)

    def restart(self):
        """Kill it if it runs, and start it again on the same port and files."""
        self.kill()
        return self.start()

    def pause(self):
        self._process.send_signal(signal.SIGSTOP)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)

    def close(self):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _end(self, how):
        self.client.connection_pool.disconnect()
        if self._process:
            self._process.send_signal(how)
            self.resume()
            self._process.wait(PATIENCE)


class Sentinel(RedisServer):
    flags = ("--sentinel",)

    def __init__(self, service, master):
        super().__init__()
        self.options = {
            "sentinel monitor": f"{service} {HOST} {master.port} 1",
            "sentinel down-after-milliseconds": f"{service} 1000",
            "sentinel failover-timeout": f"{service} 3000",
        }


class Group(Started):
    def close(self):
        for server in self.servers:
            server.close()


class RedisSentinel(Group):
    """A master, its replica, and one Sentinel."""

    service = "righto"

    def __init__(self, **options):
        options = {"repl_diskless_sync_delay": 0} | options
        self.master = RedisServer(**options)
        self.replica = RedisServer(replicaof=f"{HOST} {self.master.port}", **options)
        self.sentinel = Sentinel(self.service, self.master)
        self.servers = [self.master, self.replica, self.sentinel]
        self.url = f"redis+sentinel://{HOST}:{self.sentinel.port}/{self.service}"

    def start(self):
        self.master.start()
        self.replica.start()
        wait_for(self._replicated, "the replica to link up")
        self.sentinel.start()
        return self

    def fail_over(self):
        """Kill the master once the replica has caught up, and wait until that has taken over."""
        wait_for(lambda: self._watched().get("num-slaves"), "Sentinel to find the replica")
        wait_for(self._replicated, "the replica to catch up")
        self.master.kill()
        wait_for(lambda: self._watched()["port"] == self.replica.port, "the failover")
        self.master, self.replica = self.replica, self.master

    def _watched(self):
        return self.sentinel.client.sentinel_master(self.service)

    def _replicated(self):
        written = self.master.client.info("replication")["master_repl_offset"]
        state = self.replica.client.info("replication")
        return state["master_link_status"] == "up" and state["slave_repl_offset"] >= written


class RedisCluster(Group):
    """Three masters that share the slots."""

    def __init__(self, **options):
        self.servers = [
            RedisServer(cluster_enabled="yes", cluster_port=free_port(), **options)
            for _ in range(3)
        ]
        self.url = f"redis+cluster://{HOST}:{self.servers[0].port}"

    def start(self):
        first = self.servers[0]
        for at, server in enumerate(self.servers):
            run = server.start().client.execute_command
            run("CLUSTER", "ADDSLOTSRANGE", SLOTS * at // 3, SLOTS * (at + 1) // 3 - 1)
            run("CLUSTER", "SET-CONFIG-EPOCH", at + 1)
            if server is not first:
                run("CLUSTER", "MEET", HOST, first.port, first.options["cluster_port"])
        wait_for(lambda: all(map(_sees_cluster, self.servers)), "the cluster to form")
        return self


def _sees_cluster(server):
    return server.client.cluster("INFO")["cluster_state"] == "ok"
