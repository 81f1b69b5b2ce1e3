#pragma once

#include <filesystem>
#include <new>

#include "engine/support/error.h"

namespace gnomon {

/// Runs `work`, and puts the file's name before the message of any error, so that parsers need only give place and
/// cause.
template <class Work>
auto in_file(const std::filesystem::path& file, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        fail("{}: {}", file.string(), error.what());
    } catch (const std::bad_alloc&) {
        fail("{}: there is not enough memory to load it", file.string());
    }
}

}  // namespace gnomon
