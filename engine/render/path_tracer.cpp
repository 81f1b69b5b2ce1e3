#include "engine/render/path_tracer.h"

#include <algorithm>

#include "engine/compute/list_launcher.h"
#include "engine/render/emitters.h"

namespace gnomon {
namespace {

static_assert(static_cast<int>(Sampling::lights) == SAMPLING_LIGHTS &&
              static_cast<int>(Sampling::bsdf) == SAMPLING_BSDF);

/// Rays that have bounced go all ways, and cost about this many of the eye's.
constexpr double scattered_weight = 3;

uint32_t albedo_layers_for(const Scene& scene) {
    uint32_t layers = 0;
    for (const Material& material : scene.materials) {
        if (material.transmission > 0) return FIRST_GLASS_LAYER + GLASS_LAYERS;
        if (material.specular + material.metallic + material.coat > 0 || material.sheen != vec3(0))
            layers = FIRST_GLASS_LAYER;
    }
    return layers;
}

uint32_t bounces_of(const Band& band) {
    return std::min(band.settings.transport.bounces, most_bounces);
}

}  // namespace

uint64_t PathTracer::most_pixels() const {
    constexpr uint64_t enough_to_fill_a_gpu = uint64_t{1} << 22U;
    constexpr uint64_t all_bytes = 3 * sizeof(shared::RayRecord) + 2 * sizeof(shared::Path) + 4 * sizeof(vec4);
    const Device& device = tracer_.compute().context.device();
    // A CPU gains nothing from long queues, and its memory is the user's.
    return std::min({device.max_allocation / sizeof(shared::RayRecord), device.global_memory / 8 / all_bytes,
                     device.kind == DeviceKind::cpu ? enough_to_fill_a_gpu / 32 : enough_to_fill_a_gpu});
}

std::vector<Step> PathTracer::steps(const Band& band, bool with_guides) {
    follow_scene();
    const LaunchSettings& launch = band.settings.launch;
    const Traversal traversal = tracer_.traversal_for(launch);
    const Size queue{static_cast<uint32_t>(std::min<uint64_t>(band.size.area(), most_pixels())), 1};
    std::vector<Step> steps{
        tracer_.prepare(pass::start_paths, launch, band.size),
        tracer_.prepare_rays(queue, Seek::nearest, traversal, launch, ray_kernel(pass::extend_paths)),
        scatter_step(band, queue.width),
        has_glass()
            ? tracer_.prepare(pass::connect_through_glass, launch, queue)
            : tracer_.prepare_rays(queue, Seek::any_blocker, traversal, launch, ray_kernel(pass::connect_paths)),
        tracer_.prepare(pass::gather_light, launch, queue),
        tracer_.prepare(pass::finish_paths, launch, band.size)};
    if (with_guides) steps.push_back(tracer_.prepare(pass::guides, launch, band.size));
    return steps;
}

void PathTracer::add_band(const Band& band, const Film& film) {
    const LaunchSettings& launch = band.settings.launch;
    start(band);
    // The last ray only looks for light, and queues nothing.
    auto count = static_cast<uint32_t>(band.size.area());
    for (uint32_t depth = 0; count > 0; ++depth) {
        extend(band, depth, count);
        if (depth == 0 && film.has_guides) {
            tracer_.launch<pass::guides.kind>(tracer_.prepare(pass::guides, launch, band.size), band.frame, hits_, 1U,
                                              film.guides);
        }
        const shared::QueueLengths lengths = scatter(band, depth, count);
        connect(band, lengths.shadows);
        count = lengths.paths;
    }
    tracer_.launch<pass::finish_paths.kind>(tracer_.prepare(pass::finish_paths, launch, band.size), band.frame,
                                            gathered_, film.pixels, uint32_t{film.has_guides}, film.guides);
}

std::vector<PathRecord> PathTracer::follow(const Band& band) {
    const auto first_of = [&](const auto& buffer) {
        tracer_.launcher().settle();
        return buffer.read(1).front();
    };
    std::vector<PathRecord> records;
    start(band);
    for (uint32_t depth = 0, count = 1; count > 0; ++depth) {
        extend(band, depth, 1);
        PathRecord record{first_of(queue_.rays), first_of(hits_), first_of(queue_.paths).throughput};
        const shared::QueueLengths lengths = scatter(band, depth, 1);
        connect(band, lengths.shadows);
        if (lengths.shadows > 0) {
            record.shadow_ray = first_of(shadow_rays_);
            record.blocker = first_of(hits_);
        }
        record.gathered = first_of(gathered_);
        records.push_back(record);
        count = lengths.paths;
    }
    return records;
}

void PathTracer::scramble() {
    constexpr uint8_t all_ones = 0xff;
    hits_.fill(all_ones);
    gathered_.fill(all_ones);
}

void PathTracer::follow_scene() {
    if (scene_version_ == tracer_.version()) return;
    const Scene& scene = tracer_.scene();
    const Emitters emitters = emitters_of(scene);
    emitters_ = {tracer_.compute().context, emitters.primitives, "the glowing surfaces"};
    emitter_totals_ = {tracer_.compute().context, emitters.totals, "the glowing surfaces"};
    glow_ = emitters.glow;
    blends_ = std::any_of(scene.materials.begin(), scene.materials.end(),
                          [](const Material& material) { return material.alpha_mode == AlphaMode::blend; });
    needed_albedo_layers_ = albedo_layers_for(scene);
    scene_version_ = tracer_.version();
}

void PathTracer::tabulate_albedo() {
    const uint32_t layers = needed_albedo_layers_;
    if (layers <= albedo_layers_) return;
    albedo_layers_ = 0;
    Compute& compute = tracer_.compute();
    albedos_.reserve(compute.context, size_t{layers} * ALBEDO_SIDE * ALBEDO_SIDE, "the albedo table");
    constexpr uint32_t samples = 256;
    constexpr double samples_for_a_ray = 16;
    compute.launcher.launch(compute.kernels.get({"tabulate_albedo.cl", "tabulate_albedo"}),
                            {{ALBEDO_SIDE, layers * ALBEDO_SIDE}, {ALBEDO_SIDE, 1}, 1, samples / samples_for_a_ray},
                            samples, albedos_);
    compute.launcher.settle();
    albedo_layers_ = layers;
}

void PathTracer::start(const Band& band) {
    follow_scene();
    tabulate_albedo();
    const Context& context = tracer_.compute().context;
    const auto make_room = [&](auto&... buffers) { (buffers.reserve(context, band.size.area(), "the paths"), ...); };
    make_room(queue_.rays, queue_.paths, next_.rays, next_.paths, hits_, shadow_rays_, pending_, gathered_);
    if (has_glass()) make_room(shadow_media_);
    static const std::array<shared::QueueLengths, most_bounces + 2> empty{};
    lengths_.reserve(context, empty.size(), "the queues' lengths");
    lengths_.write(std::span(empty).first(bounces_of(band) + 2));
    tracer_.launch<pass::start_paths.kind>(tracer_.prepare(pass::start_paths, band.settings.launch, band.size),
                                           band.frame, queue_.rays, queue_.paths);
}

RayKernel PathTracer::ray_kernel(const Pass& pass, double weight) const {
    return {.pass = &pass, .blends = blends_, .weight = weight};
}

void PathTracer::extend(const Band& band, uint32_t depth, uint32_t count) {
    const LaunchSettings& launch = band.settings.launch;
    tracer_.launch_rays({queue_.rays, hits_, {count, 1}}, Seek::nearest, tracer_.traversal_for(launch), launch,
                        ray_kernel(pass::extend_paths, depth == 0 ? 1 : scattered_weight));
}

Step PathTracer::scatter_step(const Band& band, uint32_t count) {
    Step step = tracer_.prepare(pass::scatter_paths, band.settings.launch, {count, 1},
                                DeviceLighting::defines_for(band.settings));
    step.work.weight = 1 + band.frame.light_count / 8.0;
    return step;
}

shared::QueueLengths PathTracer::scatter(const Band& band, uint32_t depth, uint32_t count) {
    const Transport& transport = band.settings.transport;
    const DeviceMap& map = lighting_.map();
    const shared::Bounce bounce{.glow = glow_,
                                .map_cells = {map.grid.width, map.grid.height},
                                .map_luminance = map.mean_luminance,
                                .width = band.size.width,
                                .depth = depth,
                                .bounces = bounces_of(band),
                                .sampling = static_cast<uint32_t>(transport.sampling),
                                .clamp = transport.clamp > 0 ? transport.clamp : HUGE_VALF};

    tracer_.launch<pass::scatter_paths.kind>(scatter_step(band, count), band.frame, bounce, lighting_.lights(),
                                             emitters_, emitter_totals_, map.texels, map.totals, albedos_, queue_.rays,
                                             queue_.paths, hits_, next_.rays, next_.paths, shadow_rays_, shadow_media_,
                                             pending_, lengths_, gathered_);
    std::swap(queue_, next_);
    if (depth > bounce.bounces) return {};
    return ListLauncher(tracer_.compute()).read(lengths_, depth);
}

void PathTracer::connect(const Band& band, uint32_t count) {
    if (count == 0) return;
    const LaunchSettings& launch = band.settings.launch;
    if (has_glass()) {
        Step step = tracer_.prepare(pass::connect_through_glass, launch, {count, 1});
        step.work.weight = 2 * scattered_weight;
        tracer_.launch<pass::connect_through_glass.kind>(step, shadow_rays_, shadow_media_, hits_, pending_);
    } else {
        tracer_.launch_rays({shadow_rays_, hits_, {count, 1}}, Seek::any_blocker, tracer_.traversal_for(launch), launch,
                            ray_kernel(pass::connect_paths, scattered_weight));
    }
    tracer_.launch<pass::gather_light.kind>(tracer_.prepare(pass::gather_light, launch, {count, 1}), hits_, pending_,
                                            gathered_);
}

}  // namespace gnomon
