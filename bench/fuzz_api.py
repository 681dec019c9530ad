"""Sends the web API requests made from its own schema, on the loopback, and fails on any server error.

Usage: python bench/fuzz_api.py [SYSTEM [EXAMPLES]]   (needs `schemathesis` on the PATH)
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import demesne


def main(system="kingdom", examples="200"):
    with tempfile.TemporaryDirectory() as folder:
        campaign = demesne.new(system, Path(folder, "fuzzed.demesne"), seed=1)
        campaign.apply(demesne.Play())
        Path(folder, "schemathesis.toml").write_text('[parameters]\n"path.campaign" = "fuzzed"\n')
        serve = [sys.executable, "-m", "demesne", "serve", folder, "--port", "0", "--no-browser", "--json"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
            try:
                site = json.loads(server.stdout.readline())
                fuzz = ["schemathesis", "run", f"{site['address']}/api/v1/openapi.json", "--seed", "1"]
                fuzz += ["--header", f"Authorization: Bearer {site['token']}", "--max-examples", examples]
                fuzz += ["--checks", "not_a_server_error", "--exclude-path-regex", "/events$"]  # a stream never ends
                failed = subprocess.run(fuzz, cwd=folder, check=False).returncode
            finally:
                server.terminate()
        # A rule that raises an error is a refusal to the API, but leaves a report.
        problems = campaign.check() + [report.read_text() for report in Path(folder).glob("*.report.txt")]
    print(*problems or ["Afterwards the campaign is sound, and no rule has failed."], sep="\n")
    return bool(failed or problems)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
