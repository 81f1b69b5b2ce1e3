#include "engine/render/integrators/shadow_catcher.h"

#include <algorithm>

#include "engine/render/device/frame_setup.h"

namespace gnomon {
namespace {

/// 1 - cos(9°), which widens a sun to about the size of a photographer's soft box.
constexpr float floor_softness = 0.0123F;
/// The rays toward each light, summed over all samples. This many leave no visible noise.
constexpr uint32_t total_rounds = 64;
constexpr uint32_t max_rounds = 8;

shared::Catcher catcher_for(const FrameTile& tile) {
    const Settings& settings = tile.settings;
    const bool is_floor = shows_floor(settings);
    const bool blocks_sky =
        is_floor || traces_paths(settings) || settings.transport.environment_shadows == EnvironmentShadows::on;
    // While the camera moves the picture has only one sample, which must be smooth by itself.
    const uint32_t rounds = tile.frame.through_pixel_center != 0
                                ? max_rounds
                                : std::clamp(total_rounds / target_samples(settings, View::shaded), 1U, max_rounds);
    return {.rounds = rounds,
            .blocks_sky = blocks_sky,
            // A user who has given the sun a geographic place wants its true shadow.
            .softness = is_floor && placed_sun(settings) == nullptr ? floor_softness : 0,
            .queued_samples = traces_paths(settings) ? tile.samples : 0};
}

}  // namespace

Step catch_shadows(RenderDevice& device, const DeviceLighting& lighting, const FrameTile& tile, const Film& film,
                   const Buffer<shared::Hit>& hits) {
    const Settings& settings = tile.settings;
    FrameTile caught = tile;
    lighting.set_direct_lights(caught.frame, settings);
    if (shows_floor(settings)) {
        const dvec3 up = glm::normalize(settings.lighting.zenith);
        caught.frame.environment.has_ground = 1;
        caught.frame.environment.ground.w = static_cast<float>(ground_under(device.bounds(), up).height -
                                                               glm::dot(device.scene().geometry->origin, up));
    }
    const shared::Catcher catcher = catcher_for(tile);
    const Defines defines = DeviceLighting::defines_for(settings).with("PICKS_LAMPS", caught.frame.picked_lamps > 0);
    Step prepared = device.prepare(pass::catch_shadows, settings.launch, tile.size, defines);
    prepared.work.weight *= tile.samples * catcher.rounds * (caught.frame.light_count + 1);
    return std::move(prepared).with([&device, &lighting, &film, &hits, caught, catcher](const Step& step) {
        device.launch(step, caught.frame, catcher, lighting.arguments(), lighting.map().texels, hits, film.shadows);
    });
}

}  // namespace gnomon
