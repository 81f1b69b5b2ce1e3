#include "engine/formats/npy.h"

#include <fmt/ranges.h>

#include <charconv>

#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

/// The rest of the header, starting at the value of `key`.
std::string_view value_of(std::string_view header, std::string_view key) {
    const size_t start = header.find_first_not_of(": ", header.find(':', header.find(key)));
    if (start == std::string_view::npos) fail("its header has no {}", key);
    return header.substr(start);
}

Scalar scalar_of(std::string_view description) {
    constexpr std::array<std::string_view, 8> codes{"i1", "u1", "i2", "u2", "i4", "u4", "f4", "f8"};
    const bool plain = description.size() > 4 && description[0] == description[4];
    const auto* code = plain ? std::find(codes.begin(), codes.end(), description.substr(2, 2)) : codes.end();
    if (code == codes.end()) {
        fail("it holds values of type {}; save it as float32", excerpt(description.substr(0, description.find(','))));
    }
    return static_cast<Scalar>(code - codes.begin());
}

std::vector<uint64_t> shape_of(std::string_view text) {
    std::vector<uint64_t> shape;
    text = text.substr(0, text.find(')'));
    for (size_t at = 0; (at = text.find_first_not_of("(, L", at)) != std::string_view::npos;) {
        const auto [stop, error] = std::from_chars(&text[at], text.data() + text.size(), shape.emplace_back());
        if (error != std::errc()) fail("its header gives the shape as {}", excerpt(text));
        at = static_cast<size_t>(stop - text.data());
    }
    return shape;
}

}  // namespace

NpyArray parse_npy(std::string_view bytes) {
    if (!bytes.starts_with(magic) || bytes.size() < 12) fail("it is not a NumPy .npy file; write it with numpy.save");
    const bool first_version = bytes[6] == 1;
    const size_t start = first_version ? 10 : 12;
    const size_t length = first_version ? read_as<uint16_t>(&bytes[8]) : read_as<uint32_t>(&bytes[8]);
    if (length > bytes.size() - start) fail("it is cut short within its header");
    const std::string_view header = bytes.substr(start, length);
    const std::string_view description = value_of(header, "descr");
    NpyArray array{scalar_of(description), description.substr(1).starts_with('>'),
                   value_of(header, "fortran_order").starts_with("True"), shape_of(value_of(header, "shape")),
                   bytes.substr(start + length)};
    auto needed = static_cast<double>(size_of(array.type));
    for (const uint64_t extent : array.shape) needed *= static_cast<double>(extent);
    if (needed > static_cast<double>(array.data.size())) {
        fail("it is cut short: its shape ({}) needs {:.0f} bytes, and it has {}", fmt::join(array.shape, ", "), needed,
             array.data.size());
    }
    return array;
}

void write_npy_file(const std::filesystem::path& file, std::string_view type, const std::vector<uint64_t>& shape,
                    std::string_view data) {
    std::string header = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({}{}), }}", type,
                                     fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    // The data starts on a multiple of 64 bytes.
    header.append(63 - (10 + header.size()) % 64, ' ') += '\n';
    const std::array<uint16_t, 2> version_and_length{1, static_cast<uint16_t>(header.size())};
    write_file(file, {magic, bytes_of<uint16_t>(version_and_length), header, data});
}

}  // namespace gnomon
