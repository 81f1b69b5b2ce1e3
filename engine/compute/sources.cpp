#include "engine/compute/sources.h"

#include <set>
#include <sstream>

#include "engine/support/embedded.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {

std::span<const EmbeddedFile> embedded_kernels();

namespace {

/// The file that a line includes with quotes, or nothing.
std::string included_by(std::string_view line) {
    for (const std::string_view token : {"#", "include", "\""}) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        if (!line.starts_with(token)) return "";
        line.remove_prefix(token.size());
    }
    if (constexpr std::string_view folder = "kernels/"; line.starts_with(folder)) line.remove_prefix(folder.size());
    return std::string(line.substr(0, line.find('"')));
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
    for (const EmbeddedFile& file : embedded_kernels()) files_.emplace(file.name, file.bytes);
}

KernelSources::KernelSources(const std::filesystem::path& folder) : KernelSources() {
    std::error_code error;
    const std::filesystem::directory_iterator entries(folder, error);
    if (error) fail("cannot read the kernels in {}: {}", folder.string(), error.message());
    for (const auto& entry : entries) {
        const std::string extension = lower_extension(entry.path());
        const std::string name = entry.path().filename().string();
        if ((extension == ".cl" || extension == ".h") && entry.is_regular_file(error) && !name.starts_with('.')) {
            files_[name] = read_file(entry.path());
        }
    }
}

std::string KernelSources::expand(const std::string& file) const {
    if (!files_.contains(file)) fail("there is no kernel file {}", file);
    Expansion expansion{files_, {}, {}};
    expansion.add(file);
    return std::move(expansion.text);
}

}  // namespace gnomon
