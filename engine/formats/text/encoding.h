#pragma once

#include <string>
#include <string_view>

namespace gnomon {

/// A text file without its byte-order mark. UTF-16 is turned into UTF-8, which is then held by `storage`.
std::string_view decode_text(std::string_view bytes, std::string& storage);

/// Valid UTF-8 without control characters. Bytes that are not UTF-8 are read as Latin-1.
std::string readable(std::string_view text);

/// In quotes and cut short, for a message.
std::string excerpt(std::string_view text);

}  // namespace gnomon
