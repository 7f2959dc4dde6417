"""Pictures on faces: which are shown, which are named as faults, and how they travel."""

import io
import zipfile
from base64 import b64decode

import pytest
from PIL import Image

from p2pcards.cli import main
from p2pcards.packs.registry import PackRegistry
from p2pcards.session.describe_view import describe_view
from p2pcards.testing import Tabletop
from tests.support.picture_pack import SVG, write_pack


def raster(kind):
    Image.new("RGB", (2, 2)).save(data := io.BytesIO(), kind)
    return data.getvalue()


def view_of(registry):
    return describe_view(Tabletop(registry.rulebook("zoo").game).view("Ann"))


@pytest.mark.parametrize(
    ("name", "data", "media_type"),
    [
        ("cat.svg", SVG.encode(), "svg+xml"),
        ("cat.svg", f'<?xml version="1.0"?>\r\n{SVG}'.encode("utf-8-sig"), "svg+xml"),
        ("cat.svg", SVG.encode("utf-16"), "svg+xml"),
        ("my pictures/Kätzchen.PNG", raster("png"), "png"),
        ("cat.jpg", raster("jpeg"), "jpeg"),
        ("cat.webp", raster("webp"), "webp"),
    ],
    ids=["svg", "svg from Windows", "svg in UTF-16", "png", "jpeg", "webp"],
)
def test_a_picture_is_in_the_view_as_it_was_saved(name, data, media_type, tmp_path):
    pictures = view_of(PackRegistry(extra=write_pack(tmp_path, name, data))).pictures
    start, _comma, content = pictures[name].partition(",")
    assert (start, b64decode(content)) == (f"data:image/{media_type};base64", data)


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("cat.svg", None, "is missing"),
        ("cat.png", b"\x89PNG" + bytes(2 << 20), "is too large"),
        ("cat.png", b"a cat", "is not an SVG, PNG"),
        ("cat.svg", b"<html><script>1</script></html>", "is not an SVG, PNG"),
        ("cat.svg", SVG.encode()[:-3], "is not an SVG, PNG"),
        ("zoo.py", None, "is not an SVG, PNG"),
        ("../cat.svg", SVG.encode(), "lies outside the pack's folder"),
    ],
    ids=["missing", "large", "text", "html", "cut", "code", "outside"],
)
def test_a_bad_picture_is_named_by_the_check_and_the_game_plays_without_it(
    name, data, problem, tmp_path, capsys
):
    file = write_pack(tmp_path / "pack", name, data)
    assert main(["pack", "check", str(file), "--seconds", "0"]) == 1
    assert f"zoo.py:10: mistake: the picture {name!r} {problem}" in capsys.readouterr().out
    view = view_of(PackRegistry(extra=file))
    assert (view.pictures, view.hand[0].face.label) == ({}, "Cat")


def test_neither_a_whole_path_nor_a_link_leads_out_of_the_folder(tmp_path):
    (secret := tmp_path / "secret.svg").write_text(SVG)
    assert view_of(PackRegistry(extra=write_pack(tmp_path / "a", str(secret), None))).pictures == {}
    file = write_pack(tmp_path / "b", "link.svg", None)
    try:
        file.with_name("link.svg").symlink_to(secret)
    except OSError:
        pytest.skip("this user cannot make links")
    assert view_of(PackRegistry(extra=file)).pictures == {}


def test_laptops_with_different_pictures_can_play_together(tmp_path):
    files = [write_pack(tmp_path / name, "cat.svg", name.encode()) for name in "ab"]
    for file in files:
        file.rename(file.with_name("__init__.py"))
    books = (PackRegistry(extra=file.parent).rulebook("zoo") for file in files)
    assert len({book.fingerprint({}) for book in books}) == 1


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_folder_with_one_file_is_added_with_its_pictures(is_zipped, tmp_path, home):
    given = write_pack(tmp_path / "my zoo", "art/cat.svg", SVG.encode()).parent
    assert main(["simulate", str(given)]) == 0
    if is_zipped:
        with zipfile.ZipFile(tmp_path / "zoo.zip", "w") as archive:
            for file in given.rglob("*.*"):
                archive.write(file, file.relative_to(given))
        given = tmp_path / "zoo.zip"
    assert main(["pack", "add", str(given), "--yes"]) == 0
    assert list(view_of(PackRegistry(home)).pictures) == ["art/cat.svg"]
