#include "engine/formats/obj/libraries.h"

#include <algorithm>

#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon::obj {
namespace {

namespace fs = std::filesystem;

/// An mtllib line is one name with spaces in it, or several names. A model that was renamed along with its library
/// still has the old name in that line, so `same_stem_file` is the fallback.
std::vector<fs::path> files_of(const fs::path& file, const LibraryLines& lines,
                               const std::optional<fs::path>& same_stem_file, FileFinder& finder, Warnings& warnings) {
    std::vector<fs::path> found;
    const auto take = [&](const std::string& name, const std::optional<FileFinder::Found>& one) {
        if (one || same_stem_file) found.push_back(one ? one->file : *same_stem_file);
        if (one && (one->is_as_named || leaves_its_folder(name))) return;
        const std::string remedy =
            one || same_stem_file ? "; " + found.back().filename().string() + " is used instead" : "";
        warnings.push_back(fmt::format("the material file {} is missing{}", name, remedy));
    };
    for (const std::string& line : lines) {
        if (const auto whole = finder.search(file, line)) {
            take(line, whole);
            continue;
        }
        std::string name;
        for (TextReader words(line); words.has_word();) {
            name += name.empty() ? "" : " ";
            name += words.word();
            const auto one = finder.search(file, name);
            if (one || !words.has_word() || lower_case(name).ends_with(".mtl")) take(std::exchange(name, ""), one);
        }
    }
    return found;
}

std::string loose_name(std::string_view name) {
    return lower_case(readable(without_comment(name)));
}

}  // namespace

void Libraries::Index::add(const Library& library) {
    for (const auto& [name, material] : library) {
        if (!exact.try_emplace(name, &material).second) continue;
        if (const auto [entry, is_new] = loose.try_emplace(loose_name(name), &material); !is_new)
            entry->second = nullptr;
    }
}

Libraries::Libraries(const fs::path& file, const std::vector<LibraryLines>& runs, FileFinder& finder, Scene& scene) {
    const std::optional<fs::path> same_stem_file = finder.find(file, file.stem().string() + ".mtl");
    for (const LibraryLines& lines : runs) {
        std::vector<fs::path> paths = files_of(file, lines, same_stem_file, finder, scene.warnings);
        if (runs.size() == 1 && lines.empty() && same_stem_file) paths = {*same_stem_file};
        Index& run = runs_.emplace_back();
        for (const fs::path& path : paths) {
            const auto [entry, is_new] = files_.try_emplace(path);
            try {
                if (is_new) scene.sources.push_back(path);
                if (is_new) read_mtl(path, entry->second, scene.warnings);
            } catch (const Error& error) {
                scene.warnings.emplace_back(error.what());
            }
            if (is_new) all_.add(entry->second);
            if (runs.size() > 1) run.add(entry->second);
        }
    }
}

const MtlMaterial* Libraries::find(const MaterialUse& use) const {
    if (!use.name) return all_.exact.size() == 1 ? all_.exact.begin()->second : nullptr;
    for (const Index* index : {&runs_.at(use.libraries), &all_}) {
        if (const auto found = index->exact.find(*use.name); found != index->exact.end()) return found->second;
        const auto found = index->loose.find(loose_name(*use.name));
        if (found != index->loose.end() && found->second != nullptr) return found->second;
    }
    return nullptr;
}

}  // namespace gnomon::obj
