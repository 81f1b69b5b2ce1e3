#include "python/core/scene_builder.h"

#include <algorithm>

#include "app/commands/options/option_table.h"
#include "engine/support/files.h"
#include "engine/support/nearest_word.h"

namespace gnomon::python {

Options options_from(const Words& words, uint32_t topics) {
    // They are about files and the terminal.
    constexpr auto of_commands =
        std::to_array<std::string_view>({"--output", "--report", "--legend", "--sequence", "--count"});
    std::vector<const OptionInfo*> known;
    std::vector<std::string_view> names;
    for (const OptionInfo& option : all_options()) {
        if ((option.topics & topics) == 0 || std::count(of_commands.begin(), of_commands.end(), option.long_name()) > 0)
            continue;
        known.push_back(&option);
        names.push_back(option.long_name());
    }
    Options options;
    for (const auto& [name, text] : words) {
        const auto find = [&](std::string_view wanted) -> const OptionInfo* {
            const auto found = std::find(names.begin(), names.end(), wanted);
            return found == names.end() ? nullptr : known[static_cast<size_t>(found - names.begin())];
        };
        const OptionInfo* option = find(name);
        if (option == nullptr) {
            const std::string_view nearest = nearest_word(name, names);
            throw UsageError(fmt::format("there is no option {} here.{}", name,
                                         nearest.empty() ? "" : fmt::format(" Did you mean {}?", nearest)));
        }
        try {
            if (option->value.empty() && text != "on" && text != "off") fail("it must be True or False");
            if (option->value.empty() && text == "off") option = find("--no-" + name.substr(2));
            if (option != nullptr) option->store(options, text);
        } catch (const Error& error) {
            throw UsageError(fmt::format("{}: {}", name, error.what()));
        }
    }
    return options;
}

SceneBuilder::SceneBuilder(const std::filesystem::path& file, const Words& words)
    : options_(options_from(words, topic::objects | topic::pose)) {
    // It may be read again after the program has changed its folder.
    if (!file.empty()) options_.scene = std::filesystem::absolute(expand_home(file));
    if (file.empty()) objects_in_file_ = 0;
}

size_t SceneBuilder::add_mesh(const Rows& vertices, const Rows& faces, const vec3& color) {
    const auto mesh = std::make_shared<GivenMesh>(GivenMesh{.color = color});
    if (vertices.count() > INT32_MAX) throw UsageError("vertices has over 2^31 rows");
    mesh->positions.reserve(vertices.count());
    mesh->triangles.reserve(faces.count());
    for (size_t row = 0; row < vertices.count(); ++row) {
        if (!(glm::length(mesh->positions.emplace_back(vertices.vector(row))) < 1e30))
            vertices.refuse(row, "is NaN, infinite or over 1e30");
    }
    bool has_area = false;
    for (size_t row = 0; row < faces.count(); ++row) {
        const dvec3 indices = faces.vector(row);
        for (int corner = 0; corner < 3; ++corner) {
            const double index = indices[corner];
            if (!(index >= 0 && index < static_cast<double>(vertices.count()) && index == std::floor(index)))
                faces.refuse(row,
                             fmt::format("names vertex {}, and there are {}, counted from 0", index, vertices.count()));
        }
        const uvec3& at = mesh->triangles.emplace_back(indices);
        const dvec3& first = mesh->positions[at.x];
        has_area = has_area || glm::cross(mesh->positions[at.y] - first, mesh->positions[at.z] - first) != dvec3(0);
    }
    if (!has_area) throw UsageError("faces has no triangle with an area");
    const std::lock_guard lock(mutex_);
    meshes_.push_back(mesh);
    return meshes_.size() - 1;
}

void SceneBuilder::add_objects(size_t mesh, const std::vector<std::string>& names, const Rows& columns) {
    if (columns.count() != 4 * names.size()) throw UsageError("there must be a name for each transform");
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; i < names.size(); ++i) {
        const glm::dmat4x3 transform(columns.vector(4 * i), columns.vector(4 * i + 1), columns.vector(4 * i + 2),
                                     columns.vector(4 * i + 3));
        objects_.push_back({names[i], meshes_.at(mesh), dmat4(transform)});
    }
    is_built_ = false;
}

std::shared_ptr<const Scene> SceneBuilder::scene(Control& control) {
    const std::lock_guard lock(mutex_);
    if (is_built_) return scene_;
    const auto hook = [&](double share, std::string_view) {
        control.share = share;
        return !control.cancelled;
    };
    const bool is_empty = options_.scene.empty() && objects_.empty();
    Scene scene = is_empty ? Scene() : assemble_scene(options_.scene, objects_, hook, load_options(options_));
    // The numbers that were handed out must hold.
    if (!objects_in_file_) objects_in_file_ = scene.objects.size() - objects_.size();
    if (scene.objects.size() != *objects_in_file_ + objects_.size())
        fail("an object is too small for single precision beside the others, or the scene's file has changed");
    scene_ = std::make_shared<Scene>(with_edits(options_, std::move(scene)));
    is_built_ = true;
    return scene_;
}

}  // namespace gnomon::python
