#include "app/commands/commands.h"
#include "app/commands/kernel_output.h"
#include "engine/options/kernel_options.h"
#include "engine/options/session.h"
#include "engine/render/session/benchmark.h"
#include "engine/results/profile_results.h"

namespace gnomon {
namespace {

struct TreeFigures {
    std::string_view builder;
    double build_ms = 0;
    size_t bytes = 0;
    std::vector<RaySpeed> speeds;
};

TreeFigures measure_tree(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats) {
    RenderDevice& render_device = renderer.device();
    return {builder_names.at(static_cast<size_t>(render_device.trees().built_by())), warm_build_ms(render_device),
            bytes_in(render_device.tree().nodes, render_device.tree().leaves),
            time_rays(renderer, settings, size, repeats)};
}

Json describe_tree(const TreeFigures& tree) {
    Json speeds = Json::object();
    for (const RaySpeed& speed : tree.speeds) speeds[std::string(speed.kind)] = speed.mrays_per_s;
    return Json::object(
        {{"builder", tree.builder}, {"build_ms", tree.build_ms}, {"bytes", tree.bytes}, {"mrays_per_s", speeds}});
}

void print(const FrameReport& frame, std::optional<double> drag_ms, const std::vector<TreeFigures>& trees) {
    fmt::print("\n{:<20}{:>10.3f} ms\n", fmt::format("Frame at {}x{}", frame.size.width, frame.size.height),
               frame.frame_ms);
    for (const PassTime& pass : frame.passes) fmt::print("  {:<18}{:>10.3f} ms\n", pass.name, pass.ms);
    if (drag_ms) fmt::print("{:<20}{:>10.3f} ms\n", "While one is dragged", *drag_ms);
    if (trees.empty()) return;
    fmt::print("\n{:<8}{:>12}{:>10}", "Tree", "build ms", "MB");
    for (const RaySpeed& speed : trees.front().speeds) fmt::print("{:>10}", speed.kind);
    fmt::print("  Mrays/s\n");
    for (const TreeFigures& tree : trees) {
        fmt::print("{:<8}{:>12.2f}{:>10.1f}", tree.builder, tree.build_ms, static_cast<double>(tree.bytes) / 1e6);
        for (const RaySpeed& speed : tree.speeds) fmt::print("{:>10.1f}", speed.mrays_per_s);
        fmt::print("\n");
    }
}

void print_reasons(const std::vector<ProfiledPass>& profiled, const Device& device) {
    for (const auto& [pass, profile] : profiled) {
        fmt::print(
            "\nWhy {} takes its time in groups of {}x{}{}:\n", pass.name, pass.group.width, pass.group.height,
            profile.has_clock || profile.groups.empty() ? "" : ", going by its steps, since the device has no clock");
        for (const Reason& reason : reasons_for(pass, device, &profile)) {
            const std::string share = reason.kind == ReasonKind::none ? "" : fmt::format("{:.0f}%", 100 * reason.share);
            fmt::print("  {:>4}  {}. {}\n", share, title_of(reason.kind), reason.sentence);
        }
    }
}

void bench(RenderSession& session, const Options& options, const Scene& scene, const Settings& settings) {
    Renderer& renderer = session.renderer();
    const uint32_t repeats = options.repeat.value_or(9);

    const FrameReport frame = time_frames(renderer, settings, options.picture(), repeats);
    const std::vector<ProfiledPass> profiled = profile_frame(renderer, settings, options.picture());
    for (const ProfiledPass& each : profiled) {
        if (!each.profile.failure.empty()) warn(each.profile.failure);
    }
    // With a user's kernel, the BVH and the built-in rays are beside the point.
    const bool measures_bvh = !shows_only_user_kernel(settings);
    std::optional<double> drag_ms;
    if (measures_bvh && !scene.geometry->instances.empty())
        drag_ms = time_drag(renderer, settings, options.picture(), repeats).frame_ms;
    const size_t bytes = renderer.device().device_scene().geometry_bytes() + renderer.device().trees().bytes();
    std::vector<TreeFigures> trees;
    if (measures_bvh) trees.push_back(measure_tree(renderer, settings, options.picture(), repeats));
    if (measures_bvh && options.builder == Builder::automatic) {
        session.set_builder(Builder::device);
        trees.push_back(measure_tree(renderer, settings, options.picture(), repeats));
    }

    const std::string& device = session.device().name;
    if (!options.json) {
        fmt::print("{} triangles and {} spheres on {}, in {:.1f} MB with their trees\n",
                   placed_triangles(*scene.geometry), scene.spheres.size(), device, static_cast<double>(bytes) / 1e6);
        print(frame, drag_ms, trees);
        return print_reasons(profiled, session.device());
    }
    Json kernels = Json::object();
    for (const PassTime& pass : frame.passes) kernels[pass.name] = pass.ms;
    Json profiles = Json::object();
    for (const auto& [pass, profile] : profiled) profiles[pass.name] = json_of(pass, session.device(), profile);
    print_json({{"device", device},
                {"triangles", placed_triangles(*scene.geometry)},
                {"geometry_bytes", bytes},
                {"size", frame.size},
                {"frame_ms", frame.frame_ms},
                {"drag_frame_ms", drag_ms},
                {"kernel", json_of(settings.kernel)},
                {"kernel_ms", kernels},
                {"profiles", profiles},
                {"trees", json_list(trees, describe_tree)}});
}

}  // namespace

void run_bench(const Options& options) {
    const DevicePreload preload = preload_device(options);
    const Scene scene = open_scene(options);
    Settings settings = settings_from(options, scene);
    warn_of_unused_with_kernel(options, settings, warn);
    with_session(options, scene, settings, [&](RenderSession& session) {
        fit_launches(session.renderer(), options, settings);
        print_compiler_warnings(session.renderer(), options, settings);
        bench(session, options, scene, settings);
    });
}

}  // namespace gnomon
