"""Run a command on a private PostgreSQL and Redis: `python -m tests.on_servers script/test`."""

import os
import subprocess
import sys

from tests.servers import postgres_server, redis_server

if __name__ == "__main__":
    with postgres_server() as new_database, redis_server() as cache_url:
        servers = {"DATABASE_URL": new_database(), "CACHE_URL": cache_url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | servers).returncode)
