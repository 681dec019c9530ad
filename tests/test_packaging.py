import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_a_wheel_holds_all_that_a_campaign_needs(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = (
        "import demesne; c = demesne.new('kingdom', 'k'); c.apply(demesne.Play(auto=True)); print(demesne.__file__)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    played = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert Path(played.stdout.strip()).is_relative_to(tmp_path), played.stderr
    assert "kingdom = demesne.systems.kingdom" in next(tmp_path.glob("site/*/entry_points.txt")).read_text()
