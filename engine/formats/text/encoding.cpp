#include "engine/formats/text/encoding.h"

#include <bit>
#include <cstdint>

namespace gnomon {
namespace {

void append_utf8(std::string& text, uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const uint32_t tail = 1 + static_cast<uint32_t>(code >= 0x800) + static_cast<uint32_t>(code >= 0x10000);
    text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (uint32_t left = tail; left-- > 0;) text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](size_t at) {
        const uint32_t first = static_cast<uint8_t>(bytes[at]);
        const uint32_t second = static_cast<uint8_t>(bytes[at + 1]);
        return big_endian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
        uint32_t code = unit(at);
        if (code >> 10U == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
        }
        append_utf8(text, code);
    }
    return text;
}

/// The length of the well-formed sequence of several bytes that `text` starts with, or 0.
size_t sequence_length(std::string_view text) {
    const auto lead = static_cast<uint8_t>(text[0]);
    const auto length = static_cast<size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    uint32_t code = lead & (0x7FU >> length);
    for (size_t at = 1; at < length; ++at) code = code << 6U | (static_cast<uint8_t>(text[at]) & 0x3FU);
    std::string shortest;
    append_utf8(shortest, code);
    const bool is_character = code <= 0x10FFFF && code >> 11U != 0x1B;
    return is_character && shortest == text.substr(0, length) ? length : 0;
}

}  // namespace

std::string_view decode_text(std::string_view bytes, std::string& storage) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
    storage = from_utf16(bytes.substr(2), bytes[0] == '\xFE');
    return storage;
}

std::string readable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const size_t length = sequence_length(text);
        const auto byte = static_cast<uint8_t>(text[0]);
        if (length > 0) {
            result += text.substr(0, length);
        } else {
            append_utf8(result, (byte & 0x7FU) < 0x20 || byte == 0x7F ? ' ' : byte);
        }
        text.remove_prefix(length > 0 ? length : 1);
    }
    return result;
}

std::string excerpt(std::string_view text) {
    constexpr size_t longest = 60;
    return '"' + readable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

}  // namespace gnomon
