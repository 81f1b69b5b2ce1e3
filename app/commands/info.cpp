#include "app/commands/commands.h"
#include "engine/render/device/frame_setup.h"
#include "engine/results/json.h"
#include "engine/scene/calendar.h"
#include "engine/scene/framing.h"
#include "engine/scene/measures.h"
#include "engine/scene/units.h"
#include "engine/support/encoding.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

Json clip_as_json(const AnimationClip& clip) {
    return Json::object({{"name", clip.name}, {"seconds", clip.seconds}});
}

Json names_as_json(const Scene& scene) {
    const auto group = [](const ObjectGroup& each) {
        return Json::object({{"name", each.name}, {"first_object", each.first_object}, {"objects", each.object_count}});
    };
    return Json::object(
        {{"objects", unique_names(scene)},
         {"groups", json_list(scene.geometry->groups, group)},
         {"materials", unique_material_names(scene)},
         {"cameras", json_list(scene.stated->cameras, [](const NamedCamera& each) { return each.name; })}});
}

/// Prints each name in the form that options accept, with a group's objects indented under it.
void print_names(const Scene& scene) {
    const auto line = [](size_t depth, std::string_view name, std::string_view note = "") {
        fmt::print("{:{}}{}{}\n", "", 2 * std::min<size_t>(depth, 20), readable(name), note);
    };
    const std::vector<std::string> names = unique_names(scene);
    fmt::print("\nObjects:\n");
    std::vector<uint32_t> ends;  // where each group that holds the next object ends
    auto group = scene.geometry->groups.begin();
    for (uint32_t object = 0; object < names.size(); ++object) {
        while (!ends.empty() && ends.back() <= object) ends.pop_back();
        for (; group != scene.geometry->groups.end() && group->first_object == object; ++group) {
            line(1 + ends.size(), group->name, fmt::format("  (a group of {})", group->object_count));
            ends.push_back(object + group->object_count);
        }
        line(1 + ends.size(), names[object]);
    }
    fmt::print("\nMaterials:\n");
    for (const std::string& name : unique_material_names(scene)) line(1, name);
    if (!scene.stated->cameras.empty()) fmt::print("\nCameras:\n");
    for (const NamedCamera& camera : scene.stated->cameras) line(1, camera.name);
}

}  // namespace

void run_info(const Options& options) {
    const Scene scene = with_edits(options, read_scene(options, {Instancing::two_level, true}));
    const Geometry& geometry = *scene.geometry;
    const Pose pose(scene);
    const Bounds found = bounds_in(scene, pose);
    const double area = area_in(geometry, pose, scene.objects);
    const uint64_t dropped = dropped_triangles(geometry);
    const size_t instances = scene.objects.size() - scene.spheres.size();
    const Bounds bounds = found.empty() ? Bounds{dvec3(0), dvec3(0)} : found;
    const size_t lights = scene.stated->lights ? scene.stated->lights->size() : 0;
    const Unit unit = unit_of(scene, plain_settings(*scene.stated));
    const dvec3 zenith = scene.stated->zenith.value_or(Lighting{}.zenith);
    const std::optional<Site>& site = scene.stated->site;
    const SunPlace place = place_of_sun({.north = north_degrees(site, zenith), .site = site});
    if (options.json) {
        Json facts{{"triangles", placed_triangles(geometry)},
                   {"stored_triangles", geometry.triangles.size()},
                   {"instances", instances},
                   {"spheres", scene.spheres.size()},
                   {"area", area},
                   {"bounds", std::vector{bounds.min, bounds.max}},
                   {"textures", geometry.textures.size()},
                   {"dropped_triangles", dropped},
                   {"objects", scene.objects.size()},
                   {"materials", scene.materials.size()},
                   {"lights", lights},
                   {"has_camera", scene.stated->camera.has_value()},
                   {"animations", json_list(geometry.clips, clip_as_json)},
                   {"warnings", scene.warnings},
                   {"unit", unit == Unit::unknown ? Json() : Json(unit_names.at(static_cast<size_t>(unit)))}};
        facts["up"] = zenith;
        facts["north"] = site ? Json(place.north) : Json();
        facts["place"] =
            site && site->place ? Json{{"latitude", place.latitude}, {"longitude", place.longitude}} : Json();
        if (options.names) facts["names"] = names_as_json(scene);
        return print_json(facts);
    }
    const auto row = [](std::string_view name, const auto& value) { fmt::print("{:<11}{}\n", name, value); };
    const auto point = [](const dvec3& p) {
        return fmt::format("{},{},{}", decimal_text(p.x, 9), decimal_text(p.y, 9), decimal_text(p.z, 9));
    };
    row("scene", scene.file.empty() ? "the built-in one" : scene.file.string());
    row("triangles", placed_triangles(geometry));
    if (placed_triangles(geometry) > geometry.triangles.size())
        row("stored", fmt::format("{}, for {} instances", geometry.triangles.size(), instances));
    if (dropped > 0) row("dropped", dropped);
    row("spheres", scene.spheres.size());
    if (unit != Unit::unknown) row("unit", symbol_of(unit));
    row("area", area_text(area, unit, 6));
    row("bounds", point(bounds.min) + " to " + point(bounds.max));
    if (site) row("site", (site->place ? place_text(place) + ", " : "") + north_text(place));
    row("objects", scene.objects.size());
    row("materials", scene.materials.size());
    row("textures", geometry.textures.size());
    row("lights", lights);
    row("camera", scene.stated->camera
                      ? point(scene.stated->camera->eye) + " toward " + point(scene.stated->camera->target)
                      : "none");
    for (size_t clip = 0; clip < geometry.clips.size(); ++clip)
        row(fmt::format("clip {}", clip),
            fmt::format("{}, {:.6g} s", geometry.clips[clip].name, geometry.clips[clip].seconds));
    if (options.names) print_names(scene);
}

}  // namespace gnomon
