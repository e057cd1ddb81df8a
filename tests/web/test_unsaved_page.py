"""The way out of a failed disk, on a GM's page."""

from stakelight.storage import archive
from stakelight.storage.folder import Folder


def test_the_unsaved_sign_offers_the_download(box, visit, monkeypatch):
    def refuse(*_):
        raise OSError("Read-only file system")

    monkeypatch.setattr(Folder, "prepare", refuse)
    box.restart()
    box.tap("plus")
    page = visit(box, "phone")
    with page.expect_download() as download:
        page.locator(".warning", has_text="UNSAVED").get_by_role("link", name="Download the campaign").click()
    assert archive.unpack(download.value.path().read_bytes()).head.state == box.table.state
