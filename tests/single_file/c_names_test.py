"""What the generator of the one-file core takes for a source's own names."""

import subprocess

import c_names
import pytest


@pytest.mark.parametrize("source, names", [
    ("static int tick(int step) { int local = step; return local; }", {"tick"}),
    ("static const float A = 1, B[COUNT] = {OTHER}, *C = &other;", {"A", "B", "C"}),
    ("typedef struct tag { int member; } state;", {"tag", "state"}),
    ("enum { FIRST = OTHER + 1, SECOND };", {"FIRST", "SECOND"}),
    ("typedef void (*visit)(void (*parameter)(int));", {"visit"}),
    ("static void (*const TABLE[])(int parameter) = {other};", {"TABLE"}),
    ("LOOP(move_loop, other(1))\nLOOP(roll_loop, other(2))", {"move_loop", "roll_loop"}),
    ('/* int a; */ #define B int c;\n_Static_assert(D, "int e;");', set()),
])
def test_only_names_at_file_scope_are_declared(source: str, names: set[str]) -> None:
    assert c_names.declared(source, {"LOOP"}) == names


@pytest.mark.parametrize("renamed", [
    "{.step = NEW}; a.step = b->step + NEW(1);",
    "struct s { int step, rows[NEW]; void (*step)(NEW *a); };",
    "offsetof(NEW, step)",
    'FIELD(FLOAT, step, "Its length", .check = NEW)',
    "#define ALL(ROW) ROW(A, step)\n#define CHOICE(type, name) {#name, type}\n",
    "#define ALL(ROW) ROW(A, NEW)\n#define CALL(type, name) name(type)\n",
    '#include "step.h"\n#define RUN NEW("step") /* step */\n',
])
def test_members_text_and_comments_keep_their_spelling(renamed: str) -> None:
    assert c_names.rename(renamed.replace("NEW", "step"), {"step": "NEW"}) == renamed


def test_a_name_that_is_pasted_together_leads_to_its_new_spelling() -> None:
    source = "#define ROW(name) name##_rows\nint a_rows, b; int *c = &ROW(a);"
    renamed = c_names.rename(source, {"a_rows": "x_a_rows", "b": "x_b"})
    expanded = subprocess.check_output(["cc", "-E", "-P", "-"], input=renamed, text=True)
    assert expanded.strip() == "int x_a_rows, x_b; int *c = &x_a_rows;"
