#pragma once

#include <string>
#include <string_view>

namespace gnomon {

/// Returns a text file's contents without the byte-order mark. UTF-16 is converted to UTF-8, which `storage` then
/// holds.
std::string_view decode_text(std::string_view bytes, std::string& storage);

/// Sanitises text to valid UTF-8 without control characters. Bytes that are not UTF-8 are read as Latin-1.
std::string readable(std::string_view text);

/// Bytes that are not UTF-8 become the replacement character.
std::u32string code_points(std::string_view text);

/// The text, with an ellipsis in place of its end if it has more characters than that.
std::string truncated(std::string_view text, size_t max_characters);

/// Quotes and truncates a text for a message.
std::string excerpt(std::string_view text);

}  // namespace gnomon
