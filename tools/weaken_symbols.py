"""Turns the GNU-unique symbols of 64-bit ELF libraries into ordinary weak ones.

    weaken_symbols.py LIBRARY...

A process holds each unique symbol once, whatever its version. conda-forge's PoCL and a GL driver may each bring an LLVM
that GCC has built. The two then share tables, and crash. Weak symbols stay apart, as they do where Clang builds LLVM.
"""

import struct
import sys
from pathlib import Path

SHT_DYNSYM = 11
STB_WEAK = 2
STB_GNU_UNIQUE = 10


def weaken(library: Path) -> None:
    data = bytearray(library.read_bytes())
    if not data.startswith(b"\x7fELF\x02\x01"):
        return
    sections, section_bytes, count = struct.unpack_from("<Q10xHH", data, 0x28)
    for header in range(sections, sections + count * section_bytes, section_bytes):
        kind, start, size, symbol_bytes = struct.unpack_from("<4xI16xQQ16xQ", data, header)
        if kind != SHT_DYNSYM:
            continue
        for info in range(start + 4, start + size, symbol_bytes):
            if data[info] >> 4 == STB_GNU_UNIQUE:
                data[info] = STB_WEAK << 4 | data[info] & 15
    # A new file, since conda links the old one from its cache.
    part = library.with_name(library.name + ".part")
    part.write_bytes(data)
    part.chmod(library.stat().st_mode)
    part.replace(library)


if __name__ == "__main__":
    for path in {Path(name).resolve() for name in sys.argv[1:]}:
        weaken(path)
