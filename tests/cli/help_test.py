"""Help, suggestions, the man page and completion."""

import re
import subprocess

import pytest


def test_every_command_has_examples_and_all_its_options_are_in_the_man_page(cantrip):
    manual = cantrip("manual").stdout.replace("\\-", "-")
    commands = re.findall(r"^  (\w+)", cantrip("--help").stdout, re.M)
    assert {"pck", "check", "extract"} <= set(commands)
    for command in commands:
        text = cantrip(command, "--help").stdout
        assert f"cantrip {command}" in text.split("Examples:")[1]
        assert all(o in manual for o in re.findall(r"^  (--[\w-]+)", text, re.M) if o != "--help")


@pytest.mark.parametrize("arguments, status, meant", [
    (["chekc"], 2, "check"), (["check", "--jsno"], 2, "--json"), (["pck", "lsit", "x"], 2, "list"),
    (["trace", "firebal"], 1, "fireball")])
def test_a_mistyped_word_gets_a_suggestion(cantrip, arguments, status, meant):
    assert f'did you mean "{meant}"?' in cantrip(*arguments, status=status).stderr


@pytest.mark.parametrize("words, offered", [
    ("ch", "check"), ("pck e", "extract"), ("check x --no", "--no-refs"),
    ("convert --to a", "angelica")])
def test_bash_completes_commands_options_and_choices(cantrip, words, offered):
    script = cantrip("completion", "bash").stdout + (
        f"COMP_WORDS=(cantrip {words}); COMP_CWORD={len(words.split())}; "
        "_cantrip; echo ${COMPREPLY[*]}")
    assert subprocess.check_output(["bash", "-c", script], text=True).strip() == offered


@pytest.mark.parametrize("arguments", [
    ["play", "a.ecm"], ["play", "./a.ecm"], ["play", "A.ECM"], ["trace", "a.ecm"],
    ["play", "fireball", "--caster", "a.ecm"], ["play", "meteor", "--caster", "fireball"],
    ["play", "a", "--assets", "g"]], ids=" ".join)
def test_a_name_that_is_right_gets_no_suggestion(cantrip, put, arguments):
    model = "MOXTVersion: 1\r\nSkinModelPath: gone.smd\r\nComActCount: 0\r\n"
    put({"a.ecm": model, "g/models/a.ecm": model})
    assert "did you mean" not in cantrip(*arguments, status=1).stderr
