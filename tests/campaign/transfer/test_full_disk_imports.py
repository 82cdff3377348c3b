"""An import that runs out of room on SQLite takes none of it for good."""

import errno
import io
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from campaign.db import space
from campaign.models import Campaign, User
from campaign.transfer import importing

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]

MEGABYTE = 1024 * 1024
EXPORT = next((Path(__file__).parents[2] / "fixtures" / "format-2").glob("fate*.json"))


def taken():
    file = Path(connection.settings_dict["NAME"])
    return sum(each.stat().st_size for each in file.parent.glob(f"{file.name}*"))


@pytest.fixture
def import_campaign():
    """Imports 12 MB."""
    document, user = json.loads(EXPORT.read_bytes()), User.objects.create_user("greta")
    entry = document["log"][0]
    event = entry["events"][0] | {"gm_params": {"extra": "reeds " * 20_000}}
    document["log"] = [entry | {"id": f"n{n}", "events": [event | {"id": f"n{n}"}]} for n in range(100)]
    space.make_shrinkable()
    space.give_back()
    before = taken()
    yield lambda: importing.import_campaign(user, io.BytesIO(json.dumps(document).encode()))
    assert not Campaign.objects.exists()
    assert taken() < before + MEGABYTE // 10


def test_it_stops_before_the_disk_is_quite_full(import_campaign, monkeypatch):
    disk, left = taken() + 12 * MEGABYTE, []

    def disk_usage(_folder):
        left.append(disk - taken())
        return SimpleNamespace(free=left[-1])

    monkeypatch.setattr(space.shutil, "disk_usage", disk_usage)
    with pytest.raises(OSError, match="No space") as failure:
        import_campaign()
    assert failure.value.errno == errno.ENOSPC
    assert 2 * MEGABYTE < min(left) < 8 * MEGABYTE


def test_it_cleans_up_when_sqlite_itself_is_full(import_campaign):
    most = space.pragma("max_page_count")
    space.pragma(f"max_page_count = {space.pragma('page_count') + 1000}")
    try:
        with pytest.raises(OperationalError, match="full"):
            import_campaign()
    finally:
        space.pragma(f"max_page_count = {most}")
