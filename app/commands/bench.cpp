#include "app/commands/commands.h"
#include "app/commands/engine.h"
#include "app/commands/json_output.h"
#include "engine/render/benchmark.h"

namespace gnomon {
namespace {

struct TreeFigures {
    std::string_view builder;
    double build_ms = 0;
    size_t bytes = 0;
    std::vector<RaySpeed> speeds;
};

TreeFigures measure_tree(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats) {
    SceneTracer& tracer = renderer.tracer();
    return {builder_names.at(static_cast<size_t>(tracer.trees().built_by())), warm_build_ms(tracer),
            tracer.tree().nodes.size() * sizeof(uint32_t) + tracer.tree().leaves.size() * sizeof(shared::Leaf),
            time_rays(renderer, settings, size, repeats)};
}

Json json_of(const TreeFigures& tree) {
    Json::Fields speeds;
    for (const RaySpeed& speed : tree.speeds) speeds.emplace_back(speed.kind, speed.mrays_per_s);
    return Json::object({{"builder", tree.builder},
                         {"build_ms", tree.build_ms},
                         {"bytes", tree.bytes},
                         {"mrays_per_s", Json::object(speeds)}});
}

void print(const FrameReport& frame, const std::vector<TreeFigures>& trees) {
    fmt::print("\n{:<20}{:>10.3f} ms\n", fmt::format("Frame at {}x{}", frame.size.width, frame.size.height),
               frame.frame_ms);
    for (const PassTime& pass : frame.passes) fmt::print("  {:<18}{:>10.3f} ms\n", pass.name, pass.ms);
    fmt::print("\n{:<8}{:>12}{:>10}", "Tree", "build ms", "MB");
    for (const RaySpeed& speed : trees.front().speeds) fmt::print("{:>10}", speed.kind);
    fmt::print("  Mrays/s\n");
    for (const TreeFigures& tree : trees) {
        fmt::print("{:<8}{:>12.2f}{:>10.1f}", tree.builder, tree.build_ms, static_cast<double>(tree.bytes) / 1e6);
        for (const RaySpeed& speed : tree.speeds) fmt::print("{:>10.1f}", speed.mrays_per_s);
        fmt::print("\n");
    }
}

void bench(Engine& engine, const Options& options, const Scene& scene, const Settings& settings) {
    Renderer& renderer = engine.renderer;
    const uint32_t repeats = options.repeat.value_or(9);

    const FrameReport frame = time_frames(renderer, settings, options.picture(), repeats);
    std::vector<TreeFigures> trees{measure_tree(renderer, settings, options.picture(), repeats)};
    if (options.builder == Builder::automatic) {
        renderer.tracer().set_builder(Builder::device);
        renderer.tracer().rebuild_tree();
        trees.push_back(measure_tree(renderer, settings, options.picture(), repeats));
    }

    const std::string& device = engine.context.device().name;
    if (!options.json) {
        fmt::print("{} triangles and {} spheres on {}\n", scene.geometry->triangles.size(), scene.spheres.size(),
                   device);
        return print(frame, trees);
    }
    Json::Fields kernels;
    for (const PassTime& pass : frame.passes) kernels.emplace_back(pass.name, pass.ms);
    print_json({{"device", device},
                {"triangles", scene.geometry->triangles.size()},
                {"size", frame.size},
                {"frame_ms", frame.frame_ms},
                {"kernel_ms", Json::object(kernels)},
                {"trees", json_list(trees, json_of)}});
}

}  // namespace

void run_bench(const Options& options) {
    const Scene scene = open_scene(options);
    const Settings settings = settings_from(options, scene);
    with_engine(options, scene, [&](Engine& engine) { bench(engine, options, scene, settings); });
}

}  // namespace gnomon
