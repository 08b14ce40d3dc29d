"""Packing over an archive, and updating one."""

import itertools
import random
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from archives import FORSAKEN_WORLD, PERFECT_WORLD, archive, plant, read_archive, tree

OWN_KEYS = (1, 2, 3, 4)
OLD = {b"gfx\\a.txt": b"old" * 99, b"gfx\\b.txt": b"kept" * 99}


@pytest.mark.parametrize("action", ["pack", "update"])
@pytest.mark.parametrize("minor, scrambled", [(1, True), (2, False), (3, True)])
def test_keys_version_and_scrambling_stay(cantrip, tmp_path, action, minor, scrambled):
    plant(tmp_path, {"a.pck": archive(OLD.items(), minor, FORSAKEN_WORLD, scrambled)})
    cantrip("pck", "extract", "a.pck", "--out", "work")
    cantrip("pck", action, "work", "--out", "a.pck")
    assert read_archive(tmp_path / "a.pck", FORSAKEN_WORLD) == (minor, scrambled, OLD)


@pytest.mark.parametrize("options, keys, minor, scrambled", [
    (["--keys", 0], PERFECT_WORLD, 3, True), (["--format", "2.1"], FORSAKEN_WORLD, 1, True),
    (["--no-scramble"], FORSAKEN_WORLD, 3, False)])
def test_an_option_changes_only_what_it_names(cantrip, tmp_path, options, keys, minor, scrambled):
    plant(tmp_path, {"a.pck": archive(OLD.items(), 3, FORSAKEN_WORLD, True), "work/c": b"new"})
    cantrip("pck", "update", "work", "--out", "a.pck", *options)
    assert read_archive(tmp_path / "a.pck", keys) == (minor, scrambled, {**OLD, b"c": b"new"})


def test_unknown_keys_must_be_given_even_with_force(cantrip, tmp_path):
    plant(tmp_path, {"a.pck": archive([(b"c", b"old")], 3, OWN_KEYS), "work/c": b"new"})
    assert "--keys" in cantrip("pck", "pack", "work", "--out", "a.pck", "--force", status=1).stderr
    cantrip("pck", "pack", "work", "--out", "a.pck", "--keys", "1,2,3,5", status=1)
    assert read_archive(tmp_path / "a.pck", OWN_KEYS)[2] == {b"c": b"old"}
    cantrip("pck", "pack", "work", "--out", "a.pck", "--keys", "1,2,3,4")
    assert read_archive(tmp_path / "a.pck", OWN_KEYS) == (3, False, {b"c": b"new"})


@pytest.mark.parametrize("cut, cause", [(None, '1 of its 2 entries, such as "gfx/b.txt"'),
                                        (-1, "cut off")])
def test_losing_entries_needs_force(cantrip, tmp_path, cut, cause):
    plant(tmp_path, {"a.pck": archive(OLD.items())[:cut], "work/GFX/A.txt": b"new"})
    before = tree(tmp_path)
    said = cantrip("pck", "pack", "work", "--out", "a.pck", status=1).stderr
    assert cause in said and "--force" in said and tree(tmp_path) == before
    cantrip("pck", "pack", "work", "--out", "a.pck", "--force")
    assert read_archive(tmp_path / "a.pck", PERFECT_WORLD)[2] == {b"GFX\\A.txt": b"new"}


def test_update_needs_an_archive(cantrip, tmp_path):
    plant(tmp_path, {"work/a": b"new"})
    assert "a.pck" in cantrip("pck", "update", "work", "--out", "a.pck", "--force", status=1).stderr
    assert not (tmp_path / "a.pck").exists()


@pytest.mark.parametrize("seed", range(6))
def test_update_gives_the_folders_files_and_all_other_entries(cantrip, tmp_path, seed):
    dice = random.Random(seed)

    def some_files():
        return {f"火球/{i}.x": dice.randbytes(dice.choice([0, 3, 300])) * dice.choice([1, 50])
                for i in dice.sample(range(12), 6)}

    def as_stored(files):
        return {name.replace("/", "\\").encode("gbk"): data for name, data in files.items()}

    old, new = some_files(), some_files()
    unpackable = {b"..\\out": b"1", b"c:x": b"2", b"half\x81": b"3", b".git\\x": b"4",
                  b"x.pck": b""}
    entries, minor, scrambled = {**as_stored(old), **unpackable}, seed % 3 + 1, seed > 2
    plant(tmp_path, {"a.pck": archive(entries.items(), minor, scrambled=scrambled)})
    plant(tmp_path / "work", new)
    both = len(old.keys() & new.keys())
    assert cantrip("pck", "update", "work", "--out", "a.pck").stdout == (
        f"replaced {both}, added {6 - both} and kept {11 - both} files\n")
    assert read_archive(tmp_path / "a.pck", PERFECT_WORLD) == (
        minor, scrambled, {**entries, **as_stored(new)})


def test_updates_at_once_each_keep_the_files_of_the_others(cantrip, tmp_path):
    dice = random.Random(2)
    new = {f"{i}.x": dice.randbytes(300_000) for i in range(6)}
    plant(tmp_path, {"game/a.pck": archive(OLD.items())})
    plant(tmp_path / "work", {f"{name}/{name}": data for name, data in new.items()})
    with ThreadPoolExecutor(len(new)) as pool:
        list(pool.map(lambda n: cantrip("pck", "update", f"work/{n}", "--out", "game/a.pck"), new))
    assert read_archive(tmp_path / "game/a.pck", PERFECT_WORLD)[2] == {
        **OLD, **{name.encode(): data for name, data in new.items()}}
    assert list(tree(tmp_path / "game")) == ["a.pck"]


def test_updating_the_shipped_archive_changes_one_file(cantrip, corpus, tmp_path):
    shutil.copyfile(corpus / "archives/configs.pck", tmp_path / "a.pck")
    cantrip("pck", "extract", "a.pck", "--out", "before")
    change = {"configs/item_ext_desc.txt": b"mine"}
    plant(tmp_path / "work", change)
    cantrip("pck", "update", "work", "--out", "a.pck")
    cantrip("pck", "extract", "a.pck", "--out", "after")
    assert tree(tmp_path / "after") == {**tree(tmp_path / "before"), **change}


@pytest.mark.parametrize("old_minor, old_parts, minor, parts", [
    (2, 2, 2, 2), (2, 1, 2, 2), (2, 2, 2, 1), (1, 2, 1, 2), (1, 1, 1, 2), (1, 2, 1, 1),
    (3, 4, 3, 2), (3, 2, 3, 4), (3, 3, 1, 1), (1, 2, 3, 3)])
def test_a_kill_at_any_step_leaves_one_whole_version(cantrip, traced, tmp_path, old_minor,
                                                     old_parts, minor, parts):
    dice = random.Random(1)
    old, new = ({b"a": dice.randbytes(3000), b"b": dice.randbytes(n)} for n in (100, 200))
    whole = archive(old.items(), old_minor)
    # The last part holds only the end of the trailer.
    cuts = [0, *range(len(whole) - 99 * (old_parts - 1), len(whole) + 1, 99)]
    names = ["a.pck", "a.pkx", "a.pkx1", "a.pkx2"]
    plant(tmp_path / "work", {name.decode(): data for name, data in new.items()})
    command = ["pck", "pack", "work", "--out", "game/a.pck", "--format", f"2.{minor}",
               "--part-size", 4000 // parts]
    kills = 0
    for call in ("rename", "unlink"):
        for step in itertools.count(1):
            shutil.rmtree(tmp_path / "game", ignore_errors=True)
            plant(tmp_path / "game", {n: whole[a:b] for n, a, b in zip(names, cuts, cuts[1:])})
            status, _ = traced(call, *command, inject=f"signal=KILL:when={step}")
            found = read_archive(tmp_path / "game/a.pck", PERFECT_WORLD)
            assert found in [(old_minor, False, old), (minor, False, new)]
            assert len(cantrip("pck", "list", "game/a.pck").stdout.splitlines()) == 2
            if status != 0:
                assert status == -signal.SIGKILL
                kills += 1
                cantrip(*command)
            assert read_archive(tmp_path / "game/a.pck", PERFECT_WORLD) == (minor, False, new)
            assert sorted(tree(tmp_path / "game")) == names[:parts]
            if status == 0:
                break
    assert kills >= max(old_parts, parts)
