#include "engine/formats/gltf/uri.h"

#include <array>

#include "engine/support/text.h"

namespace gnomon::gltf {
namespace {

std::string base64_decoded(std::string_view text, const Json& uri) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<size_t, 256> digits{};
    for (size_t code = 0; code < digits.size(); ++code) digits[code] = alphabet.find(static_cast<char>(code));
    digits['-'] = digits['+'];
    digits['_'] = digits['/'];

    std::string bytes;
    size_t bits = 0;
    size_t count = 0;
    for (const char letter : text) {
        const auto code = static_cast<uint8_t>(letter);
        if (code <= ' ' || code == '=') continue;
        if (digits[code] >= alphabet.size()) uri.refuse("its base64 holds the byte {:#04x}", code);
        bits = bits << 6U | digits[code];
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    return bytes;
}

}  // namespace

bool is_data_uri(const Json& uri) {
    return lower_case(uri.text().substr(0, 5)) == "data:";
}

std::string bytes_of_data_uri(const Json& uri) {
    const size_t comma = uri.text().find(',');
    if (comma == std::string_view::npos) uri.refuse("the data URI has no comma before its data");
    std::string data = percent_decoded(uri.text().substr(comma + 1));
    return lower_case(uri.text().substr(0, comma)).ends_with(";base64") ? base64_decoded(data, uri) : data;
}

std::string file_name_in(const Json& uri, const std::filesystem::path& referrer, FileFinder& finder) {
    std::string_view text = uri.text();
    if (text.starts_with("file://")) text.remove_prefix(7);
    std::string name = percent_decoded(text);
    return name != text && !finder.find(referrer, name) && finder.find(referrer, text) ? std::string(text) : name;
}

}  // namespace gnomon::gltf
