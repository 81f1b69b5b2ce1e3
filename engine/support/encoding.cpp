#include "engine/support/encoding.h"

#include <utf8.h>

#include <algorithm>
#include <cstdint>

namespace gnomon {

std::string_view decode_text(std::string_view bytes, std::string& storage) {
    if (utf8::starts_with_bom(bytes.begin(), bytes.end())) return bytes.substr(3);
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
    const size_t high = bytes[0] == '\xFE' ? 0 : 1;
    std::u16string units;
    for (size_t at = 2; at + 1 < bytes.size(); at += 2)
        units += static_cast<char16_t>(static_cast<uint8_t>(bytes[at + high]) * 256 +
                                       static_cast<uint8_t>(bytes[at + 1 - high]));
    try {
        storage = utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        return bytes;  // the file only starts like UTF-16, as a binary STL file may
    }
    return storage;
}

std::string readable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const size_t valid = std::min(utf8::find_invalid(text), text.size());
        result += text.substr(0, valid);
        if (valid == text.size()) break;
        const auto byte = static_cast<uint8_t>(text[valid]);
        utf8::append(static_cast<char32_t>(byte < 0xA0 ? ' ' : byte), result);
        text.remove_prefix(valid + 1);
    }
    std::replace_if(
        result.begin(), result.end(), [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
    return result;
}

std::u32string code_points(std::string_view text) {
    return utf8::utf8to32(utf8::replace_invalid(text));
}

std::string truncated(std::string_view text, size_t max_characters) {
    const std::u32string all = code_points(text);
    return utf8::utf32to8(all.size() <= max_characters ? all : all.substr(0, max_characters - 1) + U'…');
}

std::string excerpt(std::string_view text) {
    constexpr size_t longest = 60;
    return '"' + readable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

}  // namespace gnomon
