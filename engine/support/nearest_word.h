#pragma once

#include <span>
#include <string_view>

namespace gnomon {

/// The known word that `typed` is most likely a typo of, or an empty string if none is close.
std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> known);

}  // namespace gnomon
