"""The forms of DDS and TGA that ImageMagick does not read, against Pillow or the specification."""

import struct
import subprocess

import numpy as np
import pytest
from conftest import PROGRAM
from PIL import Image

SIDE = 256


def decode(file):
    return subprocess.run([PROGRAM.parent / "tests/pixels"], input=file, capture_output=True)


def pixels(file):
    result = decode(file)
    assert result.returncode == 0, result.stderr
    assert b"ends before" in decode(file[:-1]).stderr
    return np.frombuffer(result.stdout, "u1").reshape(-1, 4).astype(int)


def dds(form, data, side=1, alpha_mode=0, flags=4, bits=0, masks=(0, 0, 0, 0)):
    """`form` is four characters, or the number of a DXGI format."""
    code, more = form, b""
    if isinstance(form, int):
        code, more = b"DX10", struct.pack("<5I", form, 3, 0, 1, alpha_mode)
    return struct.pack("<4s4I56x2I4s5I20x", b"DDS ", 124, 0x1007, side, side, 32, flags, code, bits,
                       *masks) + more + data


def random_blocks(size):
    return np.random.default_rng(size).integers(0, 256, (SIDE * SIDE // 16, size), "u1")


def by_pillow(mode, blocks, *form):
    image = Image.frombytes(mode, (SIDE, SIDE), blocks.tobytes(), "bcn", *form)
    return np.asarray(image.convert("RGBA")).reshape(-1, 4).astype(int)


@pytest.mark.parametrize("mode", range(8))
def test_bc7_decodes_as_pillow_decodes_it(mode):
    blocks = random_blocks(16)
    blocks[:, 0] = blocks[:, 0] >> mode << mode | 1 << mode
    assert (pixels(dds(98 + mode % 2, blocks.tobytes(), SIDE)) == by_pillow("RGBA", blocks,
                                                                            7)).all()


@pytest.mark.parametrize("forms, mode, size, number", [
    ([71], "RGBA", 8, 1), ([75], "RGBA", 16, 2), ([77], "RGBA", 16, 3),
    ([80, b"ATI1", b"BC4U"], "L", 8, 4), ([83, b"ATI2", b"BC5U"], "RGB", 16, 5)])
def test_bc1_to_bc5_decode_as_pillow_decodes_them(forms, mode, size, number):
    blocks = random_blocks(size)
    for form in forms:
        found = pixels(dds(form, blocks.tobytes(), SIDE))
        assert abs(found - by_pillow(mode, blocks, number)).max() <= 1


def signed_block(first, second, index):
    return struct.pack("<bb6B", first, second, index, *[0] * 5)


@pytest.mark.parametrize("file, expected", [
    (dds(81, signed_block(127, -127, 2)), [218, 218, 218, 255]),
    (dds(b"BC5S", signed_block(0, 5, 0) + signed_block(-128, 5, 6)), [128, 1, 0, 255]),
    (dds(98, bytes(16)), [0, 0, 0, 0]),
    (dds(28, bytes([1, 2, 3, 4])), [1, 2, 3, 4]), (dds(87, bytes([1, 2, 3, 4])), [3, 2, 1, 4]),
    (dds(88, bytes([1, 2, 3, 4])), [3, 2, 1, 255]),
    (dds(28, bytes([10, 20, 51, 51]), alpha_mode=2), [50, 100, 255, 51]),
    (dds(28, bytes([1, 2, 3, 4]), alpha_mode=3), [1, 2, 3, 255]),
    (dds(49, bytes([10, 200])), [10, 200, 0, 255]),
    (dds(51, struct.pack("<bb", 0, 127)), [128, 255, 0, 255]),
    (dds(35, struct.pack("<2H", 0x3333, 0xFFFF)), [51, 255, 0, 255]),
    (dds(34, struct.pack("<2e", 0.2, -1)), [51, 0, 0, 255]),
    (dds(b"\x73", struct.pack("<2f", 7, 0.4)), [255, 102, 0, 255]),
    (dds(11, struct.pack("<4H", 0, 0x3333, 0x6666, 0x9999)), [0, 51, 102, 153]),
    (dds(61, b"\x09"), [9, 9, 9, 255]), (dds(65, b"\x09"), [255, 255, 255, 9]),
    (dds(b"", struct.pack("<bb", -128, 64), flags=0x80000, bits=16, masks=(0xFF, 0xFF00, 0, 0)),
     [0, 192, 0, 255]),
    (dds(b"", bytes([7, 9]), flags=0x20000, bits=16, masks=(0xFF, 0xFF00, 0, 0)), [7, 9, 0, 255]),
    (dds(b"", bytes([7, 9]), flags=0x20001, bits=16, masks=(0xFF, 0, 0, 0xFF00)), [7, 7, 7, 9]),
], ids=range(19))
def test_a_dds_pixel_is_what_its_format_says(file, expected):
    assert pixels(file).tolist() == [expected]


def test_bc6_and_a_cut_dx10_header_are_refused():
    assert b"compression is not read" in decode(dds(95, bytes(16))).stderr
    assert b"ends before" in decode(dds(98, b"")[:140]).stderr


RED, CLEAR_BLUE, BLUE = [255, 0, 0, 255], [0, 0, 255, 0], [0, 0, 255, 255]
WORDS, QUADS = struct.pack("<2H", 0xFC00, 0x001F), bytes([0, 0, 255, 255, 255, 0, 0, 0])


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("data, descriptor, expected", [
    (WORDS, 1, [RED, CLEAR_BLUE]), (WORDS, 0, [RED, BLUE]), (WORDS, 0x11, [CLEAR_BLUE, RED]),
    (QUADS, 8, [RED, CLEAR_BLUE]), (QUADS, 0, [RED, BLUE]), (QUADS, 0x38, [CLEAR_BLUE, RED])],
                         ids=range(6))
def test_a_tga_has_the_alpha_and_the_order_that_it_declares(packed, data, descriptor, expected):
    header = struct.pack("<2xB9x2H2B", 10 if packed else 2, 2, 1, 4 * len(data), descriptor)
    assert pixels(header + b"\x01" * packed + data).tolist() == expected


@pytest.mark.parametrize("descriptor, expected", [(1, [CLEAR_BLUE, RED]), (0, [BLUE, RED])])
def test_a_tga_has_the_alpha_of_its_palette(descriptor, expected):
    header = struct.pack("<3B2HB4x2H2B", 2, 1, 1, 0, 2, 16, 2, 1, 8, descriptor)
    assert pixels(header + b"id" + WORDS + bytes([1, 0])).tolist() == expected
