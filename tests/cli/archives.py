"""A builder and a reader of archives, written from the format's description."""

import struct
import zlib

PERFECT_WORLD = (0xFDFDFEEE, 0xF00DBEEF, 0xA8937462, 0x59374231)
FORSAKEN_WORLD = (0xA508BDC4, 0x853567C8, 0x21C31A3F, 0x399F3A1A)
HOT_DANCE_PARTY = (0xAB12908F, 0xB3231902, 0x2A63810E, 0x18734563)


def scramble(data):
    whole = len(data) // 4
    words = [w ^ (len(data) + 0x739802AB) for w in struct.unpack(f">{whole}I", data[:whole * 4])]
    swapped = [(w << 16 | w >> 16) & 0xFFFFFFFF for w in words]
    return struct.pack(f">{whole}I", *swapped) + data[whole * 4:]


def unscramble(data):
    whole = len(data) // 4
    words = struct.unpack(f">{whole}I", data[:whole * 4])
    plain = [(w << 16 | w >> 16) & 0xFFFFFFFF ^ (len(data) + 0x739802AB) for w in words]
    return struct.pack(f">{whole}I", *plain) + data[whole * 4:]


def archive(entries, minor=2, keys=PERFECT_WORLD, scrambled=False):
    """Each entry is (stored path, content), and perhaps a false size and stored size."""
    g1, g2, k1, k2 = keys
    start, data, index = {1: 0, 2: 12, 3: 16}[minor], b"", b""
    for number, (path, content, *sizes) in enumerate(entries):
        stored = min(content, zlib.compress(content), key=len)
        sizes += [len(content), len(stored)][len(sizes):]
        record = struct.pack("<260s4xQII8x" if minor == 3 else "<260sIII4x",
                             path, start + len(data), *sizes)
        record = record if number % 2 else zlib.compress(record)
        index += struct.pack("<II", len(record) ^ k1, len(record) ^ k1 ^ k2) + record
        data += scramble(stored) if scrambled else stored
    version = 0x20000 + minor
    wide = k1 | (0xFFFFFFFF << 32 if minor == 3 and k1 >> 31 else 0)
    trailer = struct.pack("<IIQI252sI4xII" if minor == 3 else "<IIII252sIII", g1, version,
                          (start + len(data)) ^ wide, scrambled << 31, b"Angelica File Package",
                          g2, len(entries), version)
    end = start + len(data + index + trailer)
    lead = struct.pack("<IQI" if minor == 3 else "<III", 0x4DCA23EF, end, 0x56A089B7)
    return lead[:start] + data + index + trailer


def stored_paths(whole):
    """Of a Perfect World archive of version 2.2."""
    at = struct.unpack_from("<I", whole, len(whole) - 272)[0] ^ PERFECT_WORLD[2]
    while at < len(whole) - 280:
        size = struct.unpack_from("<I", whole, at)[0] ^ PERFECT_WORLD[2]
        yield zlib.decompress(whole[at + 8:at + 8 + size]).split(b"\0")[0]
        at += 8 + size


def read_archive(path, keys):
    """Its minor version, whether it is scrambled, and its files by their stored paths."""
    whole = path.read_bytes()
    for suffix in [".pkx", *(f".pkx{i}" for i in range(1, 63))]:
        if not path.with_suffix(suffix).exists():
            break
        whole += path.with_suffix(suffix).read_bytes()
    for form in ("<IQI", "<III"):
        start, end, mark = struct.unpack_from(form, whole)
        if (start, mark) == (0x4DCA23EF, 0x56A089B7):
            assert end <= len(whole)
            whole = whole[:end]
    minor = whole[-4]
    form = "<IIQI252sI4xII" if minor == 3 else "<IIII252sIII"
    g1, _, at, flags, _, g2, count, _ = struct.unpack(form, whole[-struct.calcsize(form):])
    assert (g1, g2) == keys[:2]
    at, files = (at ^ keys[2]) & 0xFFFFFFFF, {}
    form = "<260s4xQII8x" if minor == 3 else "<260sIII4x"
    for _ in range(count):
        length = struct.unpack_from("<I", whole, at)[0] ^ keys[2]
        record, at = whole[at + 8:at + 8 + length], at + 8 + length
        name, offset, size, stored = struct.unpack(
            form, record if length == struct.calcsize(form) else zlib.decompress(record))
        data = whole[offset:offset + min(size, stored)]
        data = unscramble(data) if flags >> 31 else data
        files[name.split(b"\0")[0]] = zlib.decompress(data) if stored < size else data
    return minor, bool(flags >> 31), files


def tree(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def plant(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
