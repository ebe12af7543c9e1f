"""Records what a release answers and stores. Never edit a recording.

The data of every release is kept. Only the last release's answers and spec are.

Copy this folder into a checkout of the release, and run there:
python -m tests.compatibility.record 1.2
"""

import asyncio
import base64
import json
import sys
from pathlib import Path

import redis

from scripts import servers
from service.app import create_app
from tests.compatibility.filling import fill
from tests.compatibility.tour import tour


def commands_that_restore(redis_url):
    def shown(value):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return {"base64": base64.b64encode(value).decode()}

    with redis.Redis.from_url(redis_url, protocol=2) as client:
        for key in sorted(client.keys()):
            match client.type(key):
                case b"string":
                    command = [b"SET", key, client.get(key)]
                case b"list":
                    command = [b"RPUSH", key, *client.lrange(key, 0, -1)]
                case b"set":
                    command = [b"SADD", key, *client.smembers(key)]
                case b"hash":
                    pairs = client.hgetall(key).items()
                    command = [b"HSET", key, *(part for pair in pairs for part in pair)]
                case b"zset":
                    scored = client.zrange(key, 0, -1, withscores=True, score_cast_func=bytes)
                    command = [b"ZADD", key, *(part for pair in scored for part in pair[::-1])]
            yield list(map(shown, command))
            if (lifetime := client.pttl(key)) > 0:
                yield ["PEXPIRE", shown(key), lifetime]


def record(release):
    folder = Path(__file__).with_name(release)
    folder.mkdir()

    def write(name, items):
        lines = ",\n".join(json.dumps(item, ensure_ascii=False) for item in items)
        (folder / name).write_text(f"[\n{lines}\n]\n", "utf-8")

    write("exchanges.json", asyncio.run(tour()))
    with servers.redis() as server:
        write("redis_reads.json", asyncio.run(fill(server.url)))
        write("redis_data.json", commands_that_restore(server.url))
    spec = json.dumps(create_app().openapi(), ensure_ascii=False)
    (folder / "openapi.json").write_text(spec + "\n", "utf-8")


if __name__ == "__main__":
    record(sys.argv[1])
