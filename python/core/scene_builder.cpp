#include "python/core/scene_builder.h"

#include <algorithm>

#include "engine/formats/limits.h"
#include "engine/options/option_table.h"
#include "engine/support/encoding.h"
#include "engine/support/files.h"
#include "engine/support/nearest_word.h"

namespace gnomon::python {

Options options_from(const Words& words, uint32_t topics) {
    // These options concern files and the terminal, so the module does not offer them.
    constexpr auto command_only_options =
        std::to_array<std::string_view>({"--output", "--report", "--legend", "--sequence", "--count"});
    std::vector<const OptionInfo*> known;
    std::vector<std::string_view> names;
    for (const OptionInfo& option : all_options()) {
        if ((option.topics & topics) == 0 ||
            std::count(command_only_options.begin(), command_only_options.end(), option.long_name()) > 0)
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
    // The path is made absolute, since the file may be read again after the program changes its working directory.
    if (!file.empty()) options_.scene = std::filesystem::absolute(expand_home(file));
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

size_t SceneBuilder::room() {
    const std::lock_guard lock(mutex_);
    return limits::objects - std::min(objects_in_file_ + objects_.size(), limits::objects);
}

size_t SceneBuilder::add_objects(size_t mesh, const std::string& name, const Rows& columns) {
    const std::lock_guard lock(mutex_);
    const size_t first = objects_in_file_ + objects_.size();
    for (size_t row = 0; row + 4 <= columns.count(); row += 4) {
        const glm::dmat4x3 transform(columns.vector(row), columns.vector(row + 1), columns.vector(row + 2),
                                     columns.vector(row + 3));
        objects_.push_back(
            {name.empty() ? fmt::format("Mesh {}", first + row / 4) : name, meshes_.at(mesh), dmat4(transform)});
        meshes_shown_.push_back(mesh);
    }
    is_built_ = false;
    return first;
}

std::optional<size_t> SceneBuilder::mesh_of(size_t object) {
    const std::lock_guard lock(mutex_);
    if (object < objects_in_file_ || object - objects_in_file_ >= objects_.size()) return std::nullopt;
    return meshes_shown_[object - objects_in_file_];
}

std::unique_ptr<SceneBuilder> SceneBuilder::copy() {
    const std::lock_guard lock(mutex_);
    auto other = std::make_unique<SceneBuilder>("", Words());
    std::tie(other->options_, other->meshes_, other->objects_, other->meshes_shown_, other->objects_in_file_,
             other->scene_) = std::tie(options_, meshes_, objects_, meshes_shown_, objects_in_file_, scene_);
    other->is_built_ = is_built_.load();
    return other;
}

Scene SceneBuilder::assemble(Control& control) {
    if (options_.scene.empty() && objects_.empty()) return {};
    const auto hook = [&](double fraction_done, std::string_view) {
        control.fraction_done = fraction_done;
        return !control.cancelled;
    };
    Scene scene = assemble_scene(options_.scene, objects_, hook, load_options(options_));
    if (objects_.empty()) objects_in_file_ = scene.objects.size();
    // The object indices that were already returned to the program must stay valid.
    for (size_t i = 0; i < objects_.size(); ++i) {
        const size_t number = objects_in_file_ + i;
        if (number < scene.objects.size() && readable(scene.objects[number].name) == readable(objects_[i].name))
            continue;
        fail("\"{}\" is too small, or too far from the rest, for single precision{}", objects_[i].name,
             options_.scene.empty() ? "" : ", or else the scene's file has changed");
    }
    return with_edits(options_, std::move(scene));
}

std::shared_ptr<const Scene> SceneBuilder::scene(Control& control) {
    const std::lock_guard lock(mutex_);
    if (is_built_) return scene_;
    try {
        scene_ = std::make_shared<Scene>(assemble(control));
    } catch (const Error& error) {
        const size_t kept = scene_ ? scene_->objects.size() - objects_in_file_ : 0;
        if (kept == objects_.size()) throw;
        objects_.resize(kept);
        meshes_shown_.resize(kept);
        is_built_ = scene_ != nullptr;
        fail("{}. The objects from number {} on have been taken out again", error.what(), objects_in_file_ + kept);
    }
    is_built_ = true;
    return scene_;
}

}  // namespace gnomon::python
