"""Reading and packing archives, against an independent builder and reader."""

import hashlib
import json
import random
import resource
import signal
import struct

import pytest
from archives import (FORSAKEN_WORLD, HOT_DANCE_PARTY, PERFECT_WORLD, archive, plant, stored_paths,
                      tree)
from PIL import Image

EFFECT = b'{"kind": "effect", "elements": [{"type": "sprite", "texture": "%s"}]}'


def test_the_shipped_archive_holds_what_an_independent_reader_found(cantrip, corpus, tmp_path):
    cantrip("pck", "extract", corpus / "archives/configs.pck", "--out", "out")
    files = tree(tmp_path / "out")
    assert (len(files), sum(map(len, files.values()))) == (77, 6204669)
    for name, start in {"2.2/skinmodelvs.cfg": "a43ac2566e4b67d4",
                        "item_ext_desc.txt": "c3f1d30573352277",
                        "autofamilyconfigs/parameters/局部纹理/1.ini": "42d27a2c13f123c1"}.items():
        assert hashlib.sha256(files["configs/" + name]).hexdigest().startswith(start)


@pytest.mark.parametrize("minor", [1, 2, 3])
@pytest.mark.parametrize("keys", [PERFECT_WORLD, FORSAKEN_WORLD, HOT_DANCE_PARTY])
@pytest.mark.parametrize("scrambled", [False, True])
def test_every_version_and_game_reads_across_parts(cantrip, tmp_path, minor, keys, scrambled):
    whole = archive([(b".\\a\\\\Old.txt ", b"old"), (b"a\\big", b"xyz" * 999),
                     (b"a/old.txt", b"newer"), (b"empty", b"", 7, 0xFFFFFFFC)],
                    minor, keys, scrambled)
    plant(tmp_path, {"a.pck": whole[:30], "a.pkx": whole[30:-100],
                     "a.pkx1": whole[-100:] + b"dead space" * (minor > 1)})
    cantrip("pck", "extract", "a.pck", "--out", "out")
    assert tree(tmp_path / "out") == {"a/old.txt": b"newer", "a/big": b"xyz" * 999, "empty": b""}


@pytest.mark.parametrize("seed", range(8))
def test_pack_then_extract_gives_the_same_files(cantrip, tmp_path, seed):
    dice = random.Random(seed)
    files = {"/".join(dice.choices(["gfx", "火球", "a b", "乗"], k=dice.randrange(3)) + [f"{i}é.x"]):
             dice.randbytes(dice.choice([0, 1, 5, 300])) * dice.choice([1, 50]) for i in range(20)}
    plant(tmp_path / "in", files)
    options = ["--format", f"2.{seed % 3 + 1}", "--keys", dice.choice([0, 111, 121, 161])]
    options += ["--scramble"] * (seed % 2) + ["--part-size", 999] * (seed % 3 == 2)
    cantrip("pck", "pack", "in", "--out", "a.pck", *options)
    assert (tmp_path / "a.pkx1").exists() == (seed % 3 == 2)
    cantrip("pck", "extract", "a.pck", "--out", "out")
    assert tree(tmp_path / "out") == files
    cantrip("pck", "pack", "in", "--out", "a.pck")
    assert not list(tmp_path.glob("*.pkx*"))


def test_names_come_back_byte_for_byte_even_when_invalid(cantrip, tmp_path):
    names = [b"\x81\\\\\xff.x", b"half\x81", b"\xa8\xa6", b"\xc3\xa9\\\xbb\xf0", b"a\x80\x01"]
    plant(tmp_path, {"a.pck": archive([(name, b"x") for name in names])})
    cantrip("pck", "extract", "a.pck", "--out", "out")
    cantrip("pck", "pack", "out", "--out", "b.pck")
    assert sorted(stored_paths((tmp_path / "b.pck").read_bytes())) == sorted(names)


def test_no_entry_lands_outside_the_folder(cantrip, tmp_path):
    names = [b"..\\x", b"a\\..\\..\\x", bytes(tmp_path / "x"), b"C:\\x", b"c:x", b"", b"good"]
    plant(tmp_path, {"a.pck": archive([(name, b"x") for name in names])})
    result = cantrip("pck", "extract", "a.pck", "--out", "out", status=1)
    assert result.stderr.count("would land outside") == 6
    assert set(tree(tmp_path)) == {"a.pck", "out/good"}


def test_no_reference_reaches_an_entry_that_windows_would_put_outside(cantrip, tmp_path):
    plant(tmp_path, {"a.pck": archive([(b"gfx\\a.effect.json", EFFECT % b".. /.. /.. /x.tga"),
                                       (b"gfx\\textures\\.. \\.. \\.. \\x.tga", b"x")])})
    said = cantrip("extract", "--assets", "a.pck", "a", "--out", "out").stdout
    assert "1 of 1 files; 1 missing" in said


@pytest.mark.parametrize("sizes, cause", [
    ((100,), "inflates past"), ((6000,), "inflates to 5000"), ((1 << 30,), "cannot have"),
    ((9999, 9999), "run past"), ((5000, 9), "damaged")])
def test_a_lying_size_is_refused_by_name_and_stops_nothing(cantrip, tmp_path, sizes, cause):
    plant(tmp_path, {"a.pck": archive([(b"liar", b"x" * 5000, *sizes), (b"good", b"y")])})
    said = cantrip("pck", "extract", "a.pck", "--out", "out", status=1).stderr
    assert said.startswith("a.pck/liar: ") and cause in said
    assert tree(tmp_path / "out") == {"good": b"y"}
    assert "a.pck/liar: error" in cantrip("check", "a.pck", status=1).stdout


def test_a_cut_off_archive_and_a_wrong_key_are_refused_by_name(cantrip, tmp_path):
    plant(tmp_path, {"cut.pck": archive([(b"a", b"x")])[:-1], "empty.pck": b"",
                     "own.pck": archive([(b"a", b"x")], keys=(1, 2, 3, 4))})
    for name, cause in [("cut", "cut off"), ("empty", "no .pck"), ("own", "no known game")]:
        said = cantrip("show", "fireball", "--assets", name + ".pck", status=1).stderr
        assert said.startswith(name + ".pck: ") and cause in said
    assert "keys are wrong" in cantrip("show", "own.pck", "--keys", "1,2,3,5", status=1).stderr
    shown = json.loads(cantrip("show", "own.pck", "--keys", "1,2,3,4", "--json").stdout)
    assert (shown["kind"], shown["entries"][0]["path"]) == ("archive", "a")


def test_patterns_choose_and_nothing_is_overwritten_without_force(cantrip, tmp_path):
    plant(tmp_path, {"out/gfx/a.gfx": b"mine", "a.pck": archive(
        [(b"gfx\\a.gfx", b"1"), (b"gfx\\sgc\\b.sgc", b"2"), (b"sfx\\c.wav", b"3")])})
    assert cantrip("pck", "list", "a.pck", "*.SG?", "sfx").stdout.split()[1::2] == [
        "gfx/sgc/b.sgc", "sfx/c.wav"]
    cantrip("pck", "extract", "a.pck", "gfx", "--out", "out", status=1)
    assert tree(tmp_path / "out") == {"gfx/a.gfx": b"mine", "gfx/sgc/b.sgc": b"2"}
    cantrip("pck", "extract", "a.pck", "a.gfx", "--out", "out", "--force")
    assert (tmp_path / "out/gfx/a.gfx").read_bytes() == b"1"


@pytest.mark.parametrize("action, status", [(signal.SIG_IGN, 1), (signal.SIG_DFL, -signal.SIGXFSZ)])
def test_a_failed_or_killed_pack_leaves_the_old_archive(cantrip, tmp_path, action, status):
    def limit():
        signal.signal(signal.SIGXFSZ, action)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    plant(tmp_path, {"a.pck": b"old", "in/big": random.Random(1).randbytes(50000)})
    cantrip("pck", "pack", "in", "--out", "a.pck", status=status, preexec_fn=limit)
    assert (tmp_path / "a.pck").read_bytes() == b"old"
    cantrip("pck", "pack", "in", "--out", "a.pck")
    plant(tmp_path, {"a.effect.json": EFFECT % b""})
    assert "1 file, 0 errors" in cantrip("check", ".").stdout


@pytest.fixture
def game(tmp_path):
    skill = b'{"kind": "skill", "fly": {"effect": "A.gfx"}, "hit": {"effect": "b.gfx"}}'
    targa = struct.pack("<BBB9xHHBB", 0, 0, 2, 1, 1, 32, 8) + bytes([10, 20, 30, 40])
    plant(tmp_path / "game", {"gfx/b.effect.json": EFFECT % b"loose.tga", "gfx.pck": archive([
        (b"gfx\\sgc\\zap.skill.json", skill), (b"gfx\\a.effect.json", EFFECT % b"t.tga"),
        (b"gfx\\b.effect.json", EFFECT % b"hidden.tga"), (b"gfx\\textures\\t.tga", targa)])})


def test_a_game_folder_mounts_its_archives_and_loose_files_win(cantrip, game):
    for arguments in (["--assets", "game", "zap"], ["game/gfx.pck/gfx/sgc/zap.skill.json"]):
        traced = cantrip("trace", *arguments).stdout
        assert "loose.tga" in traced and traced.count("MISSING") == 1
    assert "hidden.tga" in cantrip("trace", "--assets", "game/gfx.pck", "zap").stdout
    assert cantrip("check", "game").stdout.endswith("4 files, 0 errors, 1 warning\n")
    assert "converted 3 of 3" in cantrip("convert", "game", "out").stdout


def test_an_extracted_skill_stands_alone(cantrip, game, tmp_path):
    said = cantrip("extract", "--assets", "game", "zap", "--out", "a").stdout
    assert "4 of 4 files; 1 missing" in said
    assert "--force" in cantrip("extract", "--assets", "game", "zap", "--out", "a", status=1).stderr
    cantrip("extract", "--assets", "game", "zap", "--out", "b", "--to", "json")
    assert Image.open(tmp_path / "b/gfx/textures/t.tga.png").getpixel((0, 0)) == (30, 20, 10, 40)
    assert cantrip("trace", "b/gfx/sgc/zap.skill.json").stdout.count("MISSING") == 1


def test_any_number_of_threads_gives_the_same_report_by_cause(cantrip, tmp_path):
    plant(tmp_path, {"gfx.pck": archive([
        (b"gfx\\%d.effect.json" % i, EFFECT % (b"%d.dds" % i) if i % 10 else b"{")
        for i in range(400)])})
    one, four = (cantrip("check", "gfx.pck", "--json", "--threads", n, status=1).stdout
                 for n in (1, 4))
    assert one == four
    assert [cause["count"] for cause in json.loads(one)["causes"]] == [360, 40]
    result = cantrip("convert", "gfx.pck", "out", "--threads", 4, status=1)
    assert "By cause" in result.stderr and len(tree(tmp_path / "out/gfx")) == 360
