#include "engine/render/integrators/path_integrator.h"

#include <algorithm>

#include "engine/compute/list_launcher.h"
#include "engine/render/device/emitters.h"
#include "engine/render/integrators/shadow_catcher.h"

namespace gnomon {
namespace {

static_assert(static_cast<int>(Sampling::lights) == SAMPLING_LIGHTS &&
              static_cast<int>(Sampling::bsdf) == SAMPLING_BSDF);

/// Rays are incoherent after a bounce, and each costs about as much as this many camera rays.
constexpr double incoherent_ray_cost = 3;

uint32_t albedo_layers_for(const Scene& scene) {
    uint32_t layers = 0;
    for (const Material& material : scene.materials) {
        if (material.transmission > 0) return FIRST_GLASS_LAYER + GLASS_LAYERS;
        if (material.specular + material.metallic + material.coat > 0 || material.sheen != vec3(0))
            layers = FIRST_GLASS_LAYER;
    }
    return layers;
}

uint32_t bounces_of(const FrameTile& tile) {
    return std::min(tile.settings.transport.bounces, max_bounces);
}

}  // namespace

uint64_t PathIntegrator::max_pixels() const {
    constexpr uint64_t enough_to_fill_a_gpu = uint64_t{1} << 23U;
    static_assert(enough_to_fill_a_gpu <= 1U << PATH_INDEX_BITS);
    constexpr uint64_t bytes_per_path = 3 * sizeof(shared::RayRecord) + 2 * sizeof(shared::Path) + 4 * sizeof(vec4);
    const Device& device = device_.compute().context.device();
    // A CPU gains nothing from long queues, and shares its memory with the user's other programs.
    return std::min({device.max_allocation / sizeof(shared::RayRecord), device.global_memory / 8 / bytes_per_path,
                     device.kind == DeviceKind::cpu ? enough_to_fill_a_gpu / 64 : enough_to_fill_a_gpu});
}

uint32_t PathIntegrator::last_depth(const FrameTile& tile) const {
    return bounces_of(tile) + 1 + (has_glass() ? MAX_FREE_VERTICES : 0);
}

Steps PathIntegrator::steps(const FrameTile& tile, const Film& film) {
    update_scene();
    const Size queue{static_cast<uint32_t>(std::min<uint64_t>(tile.size.area() * tile.samples, max_pixels())), 1};
    // A path's last vertex only looks for emission and queues no ray, which ends the loop.
    const auto repeats = [this] {
        ++depth_;
        return queued_.paths > 0;
    };
    Steps steps{.first = {start(tile), extend(tile, queue, pass::trace_from_eye)},
                .loop = {scatter(tile, queue), connect(tile, queue), gather(tile, queue),
                         extend(tile, queue, pass::extend_paths)},
                .repeats = repeats,
                .last = {finish(tile, film)}};
    if (film.has.aovs) steps.first.push_back(write_aovs(tile, film));
    if (catches_shadows(tile, film)) steps.first.push_back(catch_shadows(device_, lighting_, tile, film, hits_));
    return steps;
}

std::vector<PathRecord> PathIntegrator::record_path(const FrameTile& tile) {
    const auto first_of = [&](const auto& buffer) {
        device_.launcher().settle();
        return buffer.read(1).front();
    };
    const auto first_hit = [&] {
        device_.launcher().settle();
        return device_.read_hits(hits_, 1).front();
    };
    const Film no_film;
    Steps path = steps(tile, no_film);
    path.last.clear();
    std::vector<PathRecord> records;
    path.launch([&](const Step& step) {
        // The step that queues the next bounce also swaps the queues, so the rays that it shaded are now in `next_`.
        if (step.writes.has(Resource::next_bounce))
            records.push_back(
                {first_of(next_.rays), first_hit(), depth_ == 0 ? vec4(1) : first_of(next_.paths).throughput});
        // A bounce is complete once a step has used the results of its shadow rays.
        if (!step.pass->reads.has(Resource::blockers)) return;
        if (queued_.shadows > 0) {
            records.back().shadow_ray = first_of(shadow_rays_);
            records.back().blocker = first_hit();
        }
        records.back().radiance = first_of(radiance_);
    });
    return records;
}

void PathIntegrator::poison_buffers() {
    constexpr uint8_t all_ones = 0xff;
    hits_.fill(all_ones);
    radiance_.fill(all_ones);
}

void PathIntegrator::update_scene() {
    if (scene_version_ == device_.version()) return;
    const Scene& scene = device_.scene();
    const Emitters emitters = emitters_of(scene, device_.device_scene());
    emitters_ = {device_.compute().context, emitters.list, "the emissive surfaces"};
    emitter_cdf_ = {device_.compute().context, emitters.cdf, "the emissive surfaces"};
    emitter_tree_ = {device_.compute().context, emitters.tree, "the emissive surfaces"};
    emitter_count_ = static_cast<uint32_t>(emitters.list.size());
    needed_albedo_layers_ = albedo_layers_for(scene);
    scene_version_ = device_.version();
}

void PathIntegrator::tabulate_albedo() {
    const uint32_t layers = needed_albedo_layers_;
    if (layers <= albedo_layers_) return;
    albedo_layers_ = 0;
    Compute& compute = device_.compute();
    albedos_.reserve(compute.context, size_t{layers} * ALBEDO_SIDE * ALBEDO_SIDE, "the albedo table");
    constexpr uint32_t samples = 256;
    constexpr double samples_per_ray_cost = 16;
    compute.launcher.launch(compute.kernels.get({"tabulate_albedo.cl", "tabulate_albedo"}),
                            {{ALBEDO_SIDE, layers * ALBEDO_SIDE}, {ALBEDO_SIDE, 1}, 1, samples / samples_per_ray_cost},
                            samples, albedos_);
    compute.launcher.settle();
    albedo_layers_ = layers;
}

void PathIntegrator::reserve_queues(const FrameTile& tile) {
    const Context& context = device_.compute().context;
    const auto reserve = [&](auto&... buffers) {
        (buffers.reserve(context, tile.size.area() * tile.samples, "the paths"), ...);
    };
    reserve(queue_.rays, queue_.paths, next_.rays, next_.paths, hits_, shadow_rays_, pending_light_, radiance_);
    if (has_glass()) reserve(shadow_media_);
    static const std::array<shared::QueueLengths, max_bounces + MAX_FREE_VERTICES + 2> empty{};
    lengths_.reserve(context, empty.size(), "the queues' lengths");
    lengths_.write(std::span(empty).first(last_depth(tile) + 1));
}

Step PathIntegrator::prepare_pixels(const Pass& pass, const FrameTile& tile) {
    Step step = device_.prepare(pass, tile.settings.launch, tile.size);
    step.work.weight *= tile.samples;
    return step;
}

Step PathIntegrator::start(const FrameTile& tile) {
    return prepare_pixels(pass::start_paths, tile).with([this, &tile](const Step& step) {
        tabulate_albedo();
        reserve_queues(tile);
        depth_ = 0;
        queued_ = {.paths = tile.pixels() * tile.samples};
        device_.launch(step, tile.frame, tile.samples, queue_.rays);
    });
}

Step PathIntegrator::extend(const FrameTile& tile, Size queue, const Pass& pass) {
    const LaunchSettings& settings = tile.settings.launch;
    const bool is_first = pass.rays == RayKind::camera;
    const auto launch = [this, is_first](const Step& step) {
        if (queued_.paths == 0) return;
        device_.launch_rays(step.for_list(queued_.paths, is_first ? 1 : incoherent_ray_cost),
                            {queue_.rays, hits_, {queued_.paths, 1}});
    };
    RayKernel kernel{&pass, device_.device_scene().has_blends()};
    if (is_first) kernel.coherence = tile.camera_coherence();
    return device_.prepare_rays(queue, RayQuery::nearest, device_.traversal_for(settings), settings, kernel)
        .with(launch);
}

Step PathIntegrator::write_aovs(const FrameTile& tile, const Film& film) {
    return prepare_pixels(pass::aovs, tile).with([this, &tile, &film](const Step& step) {
        device_.launch(step, tile.frame, hits_, tile.samples, film.aovs);
    });
}

Step PathIntegrator::scatter(const FrameTile& tile, Size queue) {
    const auto launch = [this, &tile](const Step& step) {
        const Transport& transport = tile.settings.transport;
        const DeviceMap& map = lighting_.map();
        const shared::Bounce bounce{.map_cells = {map.grid.width, map.grid.height},
                                    .size = {tile.size.width, tile.size.height},
                                    .samples = tile.samples,
                                    .map_luminance = map.mean_luminance,
                                    .depth = depth_,
                                    .bounces = bounces_of(tile),
                                    .sampling = static_cast<uint32_t>(transport.sampling),
                                    .clamp = transport.clamp > 0 ? transport.clamp : HUGE_VALF,
                                    .emitter_count = emitter_count_};
        const auto sources = std::tuple_cat(lighting_.arguments(),
                                            std::tie(emitters_, emitter_tree_, emitter_cdf_, map.texels, map.cdf));
        const auto incoming = std::tie(queue_.rays, queue_.paths, hits_);
        const auto outgoing = std::tie(next_.rays, next_.paths, shadow_rays_, shadow_media_, pending_light_, lengths_);
        device_.launch(step.for_list(queued_.paths, 1 + tile.frame.light_count / 8.0), tile.frame, bounce, sources,
                       albedos_, incoming, outgoing, radiance_);
        std::swap(queue_, next_);
        queued_ = depth_ == last_depth(tile) ? shared::QueueLengths{}
                                             : ListLauncher(device_.compute()).read(lengths_, depth_);
    };
    const Defines defines = DeviceLighting::defines_for(tile.settings)
                                .with("PICKS_LAMPS", lighting_.has_lamps())
                                .with("HAS_EMITTERS", emitter_count_ > 0);
    return device_.prepare(pass::scatter_paths, tile.settings.launch, queue, defines).with(launch);
}

Step PathIntegrator::connect(const FrameTile& tile, Size queue) {
    const LaunchSettings& settings = tile.settings.launch;
    if (has_glass()) {
        return device_.prepare(pass::connect_through_glass, settings, queue).with([this](const Step& step) {
            if (queued_.shadows == 0) return;
            device_.launch(step.for_list(queued_.shadows, 2 * incoherent_ray_cost), shadow_rays_, shadow_media_, hits_,
                           pending_light_);
        });
    }
    const auto launch = [this](const Step& step) {
        if (queued_.shadows == 0) return;
        device_.launch_rays(step.for_list(queued_.shadows, incoherent_ray_cost),
                            {shadow_rays_, hits_, {queued_.shadows, 1}});
    };
    const RayKernel kernel{&pass::connect_paths, device_.device_scene().has_blends()};
    return device_.prepare_rays(queue, RayQuery::any_blocker, device_.traversal_for(settings), settings, kernel)
        .with(launch);
}

Step PathIntegrator::gather(const FrameTile& tile, Size queue) {
    return device_.prepare(pass::gather_light, tile.settings.launch, queue).with([this](const Step& step) {
        if (queued_.shadows == 0) return;
        device_.launch(step.for_list(queued_.shadows), hits_, pending_light_, radiance_);
    });
}

Step PathIntegrator::finish(const FrameTile& tile, const Film& film) {
    return prepare_pixels(pass::finish_paths, tile).with([this, &tile, &film](const Step& step) {
        device_.launch(step, tile.frame, tile.samples, radiance_, film.pixels, uint32_t{film.has.aovs}, film.aovs);
    });
}

}  // namespace gnomon
