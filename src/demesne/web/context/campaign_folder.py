"""The folder of campaigns that the app serves."""

import tempfile
from pathlib import Path

from demesne.campaign.campaign import Campaign
from demesne.campaign.storage import store
from demesne.engine.state import free_id
from demesne.errors import Refusal
from demesne.exchange.campaign_json import is_campaign, read_campaign
from demesne.exchange.file_kinds import refuse_other_than_campaign
from demesne.exchange.sources import Source
from demesne.web.context.campaign_cache import CampaignCache

SUFFIX = ".demesne"
LONGEST_STEM = 50


class CampaignFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._caches: dict[str, CampaignCache] = {}

    def paths(self) -> dict[str, Path]:
        """By name. A name from a request is only ever looked up here, so it cannot lead out of the folder."""
        return {path.stem: path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file()}

    def cache(self, name: str) -> CampaignCache | None:
        path = self.paths().get(name)
        return self._caches.setdefault(name, CampaignCache(path)) if path else None

    def free_path(self, title: str) -> Path:
        taken = {name.casefold() for name in self.paths()}
        return self.folder / (free_id(title[:LONGEST_STEM], taken) + SUFFIX)

    def take_in(self, filename: str, contents: bytes) -> Path:
        """Add an uploaded campaign, if it is sound. Whatever seats it had stay behind."""
        if is_campaign(source := Source(filename, contents)):
            return read_campaign(source, self.free_path(source.stem)).path
        refuse_other_than_campaign(contents, filename)
        with tempfile.TemporaryDirectory() as folder:
            upload, vetted = Path(folder, "upload"), Path(folder, "vetted")
            upload.write_bytes(contents)
            try:
                store.copy(upload, vetted)
                if problems := Campaign(vetted).check():
                    raise Refusal(f"{filename} is damaged: {'; '.join(problems)}.")
                Campaign(vetted).view().sheet()
            except Refusal as refusal:
                raise Refusal(str(refusal).replace(str(upload), filename).replace(str(vetted), filename)) from None
            path = self.free_path(Path(filename).stem)
            store.copy(vetted, path)
        return path


def copy_of(path: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        store.copy(path, Path(folder, "copy"))
        return Path(folder, "copy").read_bytes()
