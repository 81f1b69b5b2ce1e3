"""Keeps the LLVM of conda-forge's PoCL apart from that of a GL driver, by editing its libraries' symbols.

    isolate_llvm.py LIBRARY...

With two LLVMs in a process, each may take the other's inline functions, vtables and static tables, and crash.
So inline functions and vtables become hidden, unless another of these libraries needs them. GNU-unique symbols, which a
process holds once whatever their version, become ordinary weak ones.
"""

import struct
import sys
from collections.abc import Iterator
from pathlib import Path

SHT_DYNSYM = 11
STB_WEAK = 2
STB_GNU_UNIQUE = 10
STT_FUNC = 2
STV_HIDDEN = 2


def symbols_in(data: bytearray) -> Iterator[tuple[int, bytes, bool]]:
    """Of a 64-bit ELF file: where each dynamic symbol is, its name, and whether it is defined."""
    sections, section_bytes, count = struct.unpack_from("<Q10xHH", data, 0x28)
    headers = [struct.unpack_from("<4xI16xQQI12xQ", data, sections + i * section_bytes) for i in range(count)]
    for kind, start, size, link, symbol_bytes in headers:
        for place in range(start, start + size, symbol_bytes) if kind == SHT_DYNSYM else ():
            name, section = struct.unpack_from("<I2xH", data, place)
            name += headers[link][1]
            yield place, bytes(data[name : data.index(0, name)]), section != 0


def isolate(data: bytearray, needed: set[bytes]) -> None:
    for place, name, is_defined in symbols_in(data):
        binding, kind = divmod(data[place + 4], 16)
        if binding == STB_GNU_UNIQUE:
            data[place + 4] = STB_WEAK << 4 | kind
        if is_defined and binding == STB_WEAK and name not in needed and (kind == STT_FUNC or name.startswith(b"_ZTV")):
            data[place + 5] = STV_HIDDEN


def main() -> None:
    libraries = {Path(name).resolve(): bytearray(Path(name).read_bytes()) for name in sys.argv[1:]}
    needed = {name for data in libraries.values() for _, name, is_defined in symbols_in(data) if not is_defined}
    for path, data in libraries.items():
        isolate(data, needed)
        # A new file, since conda links the old one from its cache.
        part = path.with_name(path.name + ".part")
        part.write_bytes(data)
        part.chmod(path.stat().st_mode)
        part.replace(path)


if __name__ == "__main__":
    main()
