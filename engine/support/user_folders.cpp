#include "engine/support/user_folders.h"

#include <cstdlib>

#include "engine/platform/user.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;
using platform::FolderUse;

/// The XDG rules ignore a path that is not absolute.
fs::path folder(const char* variable, FolderUse use) {
    const char* base = std::getenv(variable);
    return base != nullptr && fs::path(base).is_absolute() ? fs::path(base) / "gnomon"
                                                           : platform::conventional_folder(use);
}

}  // namespace

std::string without_home(std::string text) {
    const fs::path home = platform::home_folder();
    const std::string start = home.has_relative_path() ? (home / "").string() : "";
    for (size_t at = 0; !start.empty() && (at = text.find(start, at)) != std::string::npos; at += 2)
        text.erase(at, start.size() - 2)[at] = '~';
    return text;
}

fs::path cache_folder() {
    return folder("XDG_CACHE_HOME", FolderUse::cache);
}

fs::path config_folder() {
    return folder("XDG_CONFIG_HOME", FolderUse::config);
}

fs::path data_folder() {
    return folder("XDG_DATA_HOME", FolderUse::data);
}

fs::path state_folder() {
    return folder("XDG_STATE_HOME", FolderUse::state);
}

}  // namespace gnomon
