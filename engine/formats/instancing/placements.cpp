#include "engine/formats/instancing/placements.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/support/error.h"

namespace gnomon {
namespace {

/// Baking may add this many triangles, which take about 250 MB and a second or two. Beyond that, two-level tracing
/// pays.
constexpr uint64_t max_baked_copy_triangles = 2'000'000;

bool is_animated_placement(const Placement& placement) {
    return placement.motion || placement.prototype->deformer;
}

dmat4 default_pose_matrix(const Placement& placement) {
    const dmat4 outer(placement.transform);
    return placement.motion ? outer * placement.motion->attachment.default_pose : outer;
}

/// Counts a model's triangles or positions, including those of every placement, with memoisation.
class PlacedCounter {
public:
    template <class Own>
    uint64_t of(const Model& model, const Own& own) {
        if (const auto known = known_.find(&model); known != known_.end()) return known->second;
        uint64_t count = own(model);
        for (const Placement& placement : model.placements) count += of(*placement.prototype, own);
        return known_[&model] = count;
    }

private:
    std::unordered_map<const Model*, uint64_t> known_;
};

size_t own_triangles(const Model& model) {
    return model.triangles.size();
}

size_t own_positions(const Model& model) {
    return model.positions.size();
}

/// The number of static instances of each prototype, at any depth.
using Uses = std::unordered_map<const Model*, uint64_t>;

void count_uses(const Model& model, Uses& uses) {
    for (const Placement& placement : model.placements) {
        if (is_animated_placement(placement)) continue;
        ++uses[placement.prototype.get()];
        count_uses(*placement.prototype, uses);
    }
}

/// A copy of the prototype's own triangles, vertices and placements, transformed and renumbered.
Model copy_of(const Placement& placement, bool is_last) {
    Model copy = is_last ? std::move(*placement.prototype) : *placement.prototype;
    copy.scene = {};
    transform(copy, dmat4(placement.transform));
    for (Part& part : copy.parts) {
        part.object += placement.first_object;
        part.material += placement.first_material;
    }
    for (Placement& inner : copy.placements) {
        inner.first_object += placement.first_object;
        inner.first_material += placement.first_material;
    }
    return copy;
}

/// Copies are appended, and the triangles are then put back in the file's order.
void bake_one_level(Model& model, const std::function<bool(const Placement&)>& is_baked) {
    const std::vector<Part> own_parts = std::exchange(model.parts, {});
    std::vector<Placement> placements = std::exchange(model.placements, {});
    const std::vector<uvec3> triangles = std::exchange(model.triangles, {});
    const std::vector<SmoothingGroup> own_smoothing = std::exchange(model.smoothing, {});
    Model baked;
    std::swap(baked.positions, model.positions);
    for_each_attribute([](auto& to, auto& from, auto) { std::swap(to, from); }, baked, model);

    auto part = own_parts.begin();
    uint32_t done = 0;
    const auto catch_up = [&](size_t end) {
        while (done < end) {
            const auto stop = static_cast<uint32_t>(std::min<size_t>(end, part->first_triangle + part->triangle_count));
            if (!own_smoothing.empty()) {
                baked.smoothing.resize(baked.triangles.size(), smooth_by_crease);
                baked.smoothing.insert(baked.smoothing.end(), own_smoothing.begin() + done,
                                       own_smoothing.begin() + stop);
            }
            baked.triangles.insert(baked.triangles.end(), triangles.begin() + done, triangles.begin() + stop);
            close_part(baked, part->object, part->material);
            done = stop;
            if (done == part->first_triangle + part->triangle_count) ++part;
        }
    };
    for (Placement& each : placements) {
        Placement placement = std::move(each);
        catch_up(placement.triangles_before);
        if (is_baked(placement)) {
            append(baked, copy_of(placement, placement.prototype.use_count() == 1));
        } else {
            place(baked, std::move(placement));
        }
    }
    catch_up(triangles.size());
    if (!baked.smoothing.empty()) baked.smoothing.resize(baked.triangles.size(), smooth_by_crease);

    for_each_attribute([](auto& to, auto& from, auto) { std::swap(to, from); }, model, baked);
    std::tie(model.positions, model.triangles, model.smoothing, model.parts, model.placements) =
        std::tuple(std::move(baked.positions), std::move(baked.triangles), std::move(baked.smoothing),
                   std::move(baked.parts), std::move(baked.placements));
}

/// Traverses the triangles or the positions of a model and its placements, and visits only every `step`-th.
class Sampler {
public:
    using Own = size_t (*)(const Model&);
    /// Receives the prototype, the index within it, and a function that gives a vertex's position in the world.
    using Visit = std::function<void(const Model&, size_t, const std::function<dvec3(uint32_t)>&)>;

    Sampler(Own own, uint64_t step, Visit visit) : own_(own), step_(step), visit_(std::move(visit)) {}

    void traverse(const Model& model, const dmat4& matrix) {
        if (const uint64_t count = counts_.of(model, own_); skip_ >= count) {
            skip_ -= count;
            return;
        }
        const animation::Deformation default_pose =
            model.deformer ? model.deformer->default_pose() : animation::Deformation();
        const std::function<dvec3(uint32_t)> position = [&](uint32_t vertex) {
            const dvec3& rest = model.positions[vertex];
            return transformed(matrix, model.deformer ? model.deformer->position(vertex, rest, default_pose) : rest);
        };
        size_t done = 0;
        const auto catch_up = [&](size_t end) {
            for (; skip_ < end - done; skip_ += step_) visit_(model, done + skip_, position);
            skip_ -= end - done;
            done = end;
        };
        for (const Placement& placement : model.placements) {
            catch_up(std::min<size_t>(placement.triangles_before, own_(model)));
            traverse(*placement.prototype, matrix * default_pose_matrix(placement));
        }
        catch_up(own_(model));
    }

private:
    Own own_;
    uint64_t step_;
    Visit visit_;
    PlacedCounter counts_;
    uint64_t skip_ = 0;
};

}  // namespace

void bake_placements(Model& model, Instancing instancing) {
    Uses uses;
    count_uses(model, uses);
    uint64_t stored = 0;
    uint64_t triangles = 0;
    uint64_t vertices = 0;
    for (const auto& [prototype, count] : uses) {
        stored += prototype->triangles.size();
        triangles += count * prototype->triangles.size();
        vertices += count * prototype->positions.size();
    }
    const bool bakes_all = instancing == Instancing::bake ||
                           (instancing == Instancing::automatic && triangles - stored <= max_baked_copy_triangles);
    try {
        if (bakes_all) require_within_limits(model.triangles.size() + triangles, model.positions.size() + vertices);
    } catch (const Error& error) {
        fail("with its instances baked, {}; leave the instancing to `auto`", error.what());
    }
    const auto is_baked = [&](const Placement& placement) {
        return !is_animated_placement(placement) && (bakes_all || uses[placement.prototype.get()] == 1);
    };
    while (std::any_of(model.placements.begin(), model.placements.end(), is_baked)) bake_one_level(model, is_baked);
}

uint64_t placed_triangles(const Model& model) {
    return PlacedCounter().of(model, own_triangles);
}

void for_each_triangle(const Model& model, uint64_t step,
                       const std::function<void(const std::array<dvec3, 3>&)>& visit) {
    Sampler(own_triangles, step, [&](const Model& owner, size_t triangle, const auto& position) {
        const uvec3& corners = owner.triangles[triangle];
        visit({position(corners.x), position(corners.y), position(corners.z)});
    }).traverse(model, dmat4(1));
}

void for_each_position(const Model& model, const std::function<void(const dvec3&)>& visit) {
    const uint64_t placed = PlacedCounter().of(model, own_positions) - model.positions.size();
    Sampler(own_positions, 1 + placed / max_baked_copy_triangles,
            [&](const Model&, size_t vertex, const auto& position) { visit(position(static_cast<uint32_t>(vertex))); })
        .traverse(model, dmat4(1));
}

}  // namespace gnomon
