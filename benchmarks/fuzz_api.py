"""Run schemathesis on the OpenAPI specification of a throwaway site.

    python -m benchmarks.fuzz_api [--schemathesis PATH] [--examples 100] [--postgres]

Install schemathesis in a virtual environment of its own, and give the path of its command.
"""

import argparse
import subprocess
import sys
from contextlib import ExitStack

from benchmarks.installations import new_site
from tests.servers import Site, postgres_server

# No schema can say which strings are scrolls, mantras or languages, so valid-looking input is
# rightly refused. Some routes take "5" for 5, on purpose.
UNSUITABLE_CHECKS = "positive_data_acceptance,negative_data_rejection"


def configuration(site: Site, token: str) -> str:
    """Give the routes real ids, without which they would only ever answer 404."""

    def made(route: str, **body: object) -> str:
        return site.request("POST", f"/api/v1/{route}", body, token=token).json()["id"]

    mantra = site.request("POST", "/api/v1/mantras/encode", {}).json()["mantra"]
    scroll = made("scrolls", text="north")
    ids = {
        "scrolls": scroll,
        "links": made(f"scrolls/{scroll}/links", mode="puzzle"),
        "mantras": made("mantras", mantra=mantra),
        "dungeons": made("dungeons", seed=1, rooms=3),
    }
    return "".join(
        f"""
        [[operations]]
        include-path-regex = "^/api/v1/{kind}/.id."
        parameters = {{ id = "{value}", area_id = "1-2" }}
        """
        for kind, value in ids.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--schemathesis", default="schemathesis", metavar="PATH")
    parser.add_argument("--examples", default="100", help="for each operation")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--postgres", action="store_true", help="instead of SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        database_url = stack.enter_context(postgres_server())() if options.postgres else ""
        site = stack.enter_context(new_site(DATABASE_URL=database_url))
        stack.enter_context(site.serving())
        token = site.add_user("fuzzer")
        command = [
            options.schemathesis,
            "run",
            f"http://127.0.0.1:{site.port}/api/v1/openapi.json",
            f"--header=Authorization: Bearer {token}",
            "--checks=all",
            f"--exclude-checks={UNSUITABLE_CHECKS}",
            f"--max-examples={options.examples}",
            f"--seed={options.seed}",
            "--request-timeout=30",
        ]
        status = subprocess.run(command, cwd=site.folder, timeout=1800).returncode
        # Again, for the routes that take an id. A deletion would leave the ids naming nothing.
        (site.folder / "schemathesis.toml").write_text(configuration(site, token))
        command += [
            "--include-path-regex=[{]",
            "--exclude-method=DELETE",
            "--phases=coverage,fuzzing",
        ]
        status |= subprocess.run(command, cwd=site.folder, timeout=1800).returncode
        if "ERROR" in (log := site.log.read_text()):
            sys.exit(log)
    sys.exit(status)


if __name__ == "__main__":
    main()
