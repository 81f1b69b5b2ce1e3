#include "engine/formats/find_file.h"

#include <algorithm>
#include <charconv>

#include "engine/support/encoding.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

std::string case_folded(const fs::path& name) {
    return lower_case(readable(name.string()));
}

std::unordered_map<std::string, fs::path> list_folder(const fs::path& folder) {
    std::unordered_map<std::string, fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path name = entry->path().filename();
        fs::path& known = entries[case_folded(name)];
        if (known.empty() || name < known) known = name;
    }
    return entries;
}

}  // namespace

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (size_t at = 0; at < text.size(); ++at) {
        const char* digits = text.data() + at + 1;
        uint8_t code = 0;
        const bool escape =
            text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        bytes += escape ? static_cast<char>(code) : text[at];
        at += escape ? 2 : 0;
    }
    return bytes;
}

bool leaves_its_folder(std::string_view name) {
    if (name.starts_with('"')) name.remove_prefix(1);
    return name.starts_with('/') || name.starts_with('\\') || name.starts_with("..") || name.starts_with('~') ||
           name.find(':') != std::string_view::npos;
}

std::optional<fs::path> FileFinder::resolve_ignoring_case(const fs::path& folder, const fs::path& relative) {
    fs::path at = folder;
    for (const fs::path& step : relative) {
        if (step == ".") continue;
        if (std::error_code error; fs::exists(at / step, error)) {
            at /= step;
            continue;
        }
        const auto [listing, is_new] = listings_.try_emplace(at);
        if (is_new) listing->second = list_folder(at);
        const auto entry = listing->second.find(case_folded(step));
        if (entry == listing->second.end()) return std::nullopt;
        at /= entry->second;
    }
    return at;
}

std::optional<fs::path> FileFinder::file_at(const fs::path& folder, const fs::path& relative) {
    const std::optional<fs::path> found = resolve_ignoring_case(folder, relative);
    std::error_code error;
    return found && fs::is_regular_file(*found, error) ? found : std::nullopt;
}

std::optional<fs::path> FileFinder::search_elsewhere(const fs::path& folder, const std::string& path) {
    // Try ever shorter suffixes of the path, down to the bare file name.
    for (size_t start = 0; (start = path.find_first_not_of('/', start)) != std::string::npos;) {
        if (auto found = file_at(folder, path.substr(start))) return found;
        start = path.find('/', start);
    }
    for (const char* texture_folder : {"textures", "texture", "tex", "maps", "images", "../textures"}) {
        if (auto found = file_at(folder, texture_folder / fs::path(path).filename())) return found;
    }
    return std::nullopt;
}

std::optional<FileFinder::Found> FileFinder::search(const fs::path& referrer, std::string_view name) {
    if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
    if (name.size() > 4096) return std::nullopt;
    // A path on Windows must be Unicode. A file whose own name is Latin-1 is still found, by `case_folded`.
    std::string path = readable(name);
    std::replace(path.begin(), path.end(), '\\', '/');
    std::vector<fs::path> folders{referrer.parent_path()};
    if (const fs::path target = link_target(referrer); target != referrer) folders.push_back(target.parent_path());

    for (const fs::path& folder : folders) {
        // Two slashes name a network share on Windows, which a model must not make us contact.
        if (path.starts_with("//")) break;
        if (std::error_code error; fs::is_regular_file(folder / path, error)) return Found{folder / path};
        if (const auto found = file_at(folder, expand_home(path))) return Found{*found};
    }
    for (const fs::path& folder : folders) {
        if (const auto found = search_elsewhere(folder, path)) return Found{*found, false};
    }
    return std::nullopt;
}

}  // namespace gnomon
