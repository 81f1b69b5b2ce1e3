#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace gnomon {

/// Finds the files that a model refers to. It caches folder listings, so use one finder for one load only.
class FileFinder {
public:
    struct Found {
        std::filesystem::path file;
        /// Whether the file is where the name says, apart from quotes, backslashes and letter case.
        bool is_as_named = true;
    };

    /// `name` may have been written on another machine, with folders that do not exist here. The search looks beside
    /// `referrer`, then beside its target if it is a link, and then in the usual texture folders.
    std::optional<Found> search(const std::filesystem::path& referrer, std::string_view name);

    std::optional<std::filesystem::path> find(const std::filesystem::path& referrer, std::string_view name) {
        const std::optional<Found> found = search(referrer, name);
        return found ? std::optional(found->file) : std::nullopt;
    }

private:
    /// Resolves a relative path, ignoring letter case.
    std::optional<std::filesystem::path> resolve_ignoring_case(const std::filesystem::path& folder,
                                                               const std::filesystem::path& relative);
    std::optional<std::filesystem::path> file_at(const std::filesystem::path& folder,
                                                 const std::filesystem::path& relative);
    std::optional<std::filesystem::path> search_elsewhere(const std::filesystem::path& folder, const std::string& path);

    /// For each folder, its entries by their names in lower case.
    std::map<std::filesystem::path, std::unordered_map<std::string, std::filesystem::path>> listings_;
};

/// Decodes a URI's percent escapes, such as %20.
std::string percent_decoded(std::string_view text);

/// Whether a name is an absolute path on some system, or starts by going up out of its folder.
bool leaves_its_folder(std::string_view name);

}  // namespace gnomon
