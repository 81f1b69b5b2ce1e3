#pragma once

#include <string>
#include <string_view>

namespace gnomon {

enum class Recording : uint8_t { times, lanes, steps };

/// A program's whole text, ours or a user's, with the hooks of kernels/profile/hooks.h in each of its kernels. `hooks`
/// is that file's text. Each kernel gets one more parameter, for the records.
std::string instrumented_source(std::string_view hooks, std::string_view source, Recording recording);

}  // namespace gnomon
