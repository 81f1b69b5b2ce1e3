#include "engine/compute/sources.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <vector>

#include "engine/support/embedded.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {

std::span<const EmbeddedFile> embedded_kernels();

namespace {

namespace fs = std::filesystem;

std::string base_name(std::string_view path) {
    return std::string(path.substr(path.rfind('/') + 1));
}

/// The kernel file that a line includes with quotes, or nothing.
std::string included_by(std::string_view line) {
    for (const std::string_view token : {"#", "include", "\""}) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        if (!line.starts_with(token)) return "";
        line.remove_prefix(token.size());
    }
    line = line.substr(0, line.find('"'));
    return line.starts_with("engine/") ? "" : base_name(line);
}

struct Expansion {
    const std::map<std::string, std::string>& files;
    std::set<std::string> seen;
    std::string text;

    void add(const std::string& file) {
        if (!seen.insert(file).second) return;
        std::istringstream lines(files.at(file));
        text += fmt::format("#line 1 \"{}\"\n", file);
        int number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            if (number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
            const std::string other = included_by(line);
            if (files.contains(other)) {
                add(other);
                text += fmt::format("#line {} \"{}\"\n", number + 1, file);
            } else {  // what is not a kernel file is either for the host only, or an error that the compiler reports
                text += line.starts_with("#pragma once") ? "\n" : line + '\n';
            }
        }
    }
};

}  // namespace

KernelSources::KernelSources() {
    for (const EmbeddedFile& file : embedded_kernels()) files_.emplace(base_name(file.name), file.bytes);
}

KernelSources::KernelSources(const std::filesystem::path& folder) : KernelSources() {
    // Far more than any folder of kernels holds. The window looks through it four times a second.
    constexpr size_t max_entries = 10'000;
    std::map<std::string, std::vector<fs::path>> found;
    std::error_code error;
    size_t count = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
        if (++count > max_entries)
            fail("{} holds over {} files; give the kernels a folder of their own", folder.string(), max_entries);
        const fs::path& path = entry->path();
        const std::string name = path.filename().string();
        const std::string extension = lower_extension(path);
        std::error_code unknown;
        if (name.starts_with('.')) {
            entry.disable_recursion_pending();
        } else if ((extension == ".cl" || extension == ".h") && entry->is_regular_file(unknown)) {
            found[name].push_back(path);
        }
    }
    if (error) fail("cannot read the kernels in {}: {}", folder.string(), error.message());
    for (auto& [name, paths] : found) {
        // A file at the top is the one that is meant, whatever copies lie in the folders below it.
        if (const fs::path top = folder / name; std::count(paths.begin(), paths.end(), top) > 0) paths = {top};
        if (paths.size() > 1 && files_.contains(name))
            fail("{} and {} have the same name; remove one", paths[0].string(), paths[1].string());
        // Any other name matters only if a kernel includes it, and then the compiler reports this line.
        constexpr const char* ambiguous = "#error \"Several files in the folder have this name; remove all but one\"\n";
        files_[name] = paths.size() > 1 ? ambiguous : read_file(paths.front());
        folder_files_.insert(name);
    }
}

void KernelSources::require_mentioned(const MacroChoices& macros) const {
    for (const auto& macro : macros) {
        if (std::none_of(files_.begin(), files_.end(),
                         [&](const auto& file) { return mentions(file.second, macro.first); }))
            fail("no kernel mentions the macro {}", macro.first);
    }
}

std::set<std::string> KernelSources::edited_files() const {
    const KernelSources built_in;
    std::set<std::string> names;
    for (const auto& [name, text] : files_) {
        const auto own = built_in.files_.find(name);
        if (own == built_in.files_.end() || own->second != text) names.insert(name);
    }
    return names;
}

std::set<std::string> KernelSources::files_in(const std::string& file) const {
    Expansion expansion{files_, {}, {}};
    if (files_.contains(file)) expansion.add(file);
    return std::move(expansion.seen);
}

std::string KernelSources::expand(const std::string& file) const {
    if (!files_.contains(file)) fail("there is no kernel file {}", file);
    Expansion expansion{files_, {}, {}};
    expansion.add(file);
    return std::move(expansion.text);
}

}  // namespace gnomon
