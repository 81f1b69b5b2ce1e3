#include "app/commands/render/renderers.h"

#include "app/commands/kernel_output.h"
#include "engine/compute/finding.h"
#include "engine/options/session.h"

namespace gnomon {
namespace {

std::optional<double> rays_to_render(const Options& options, const Settings& settings) {
    if (options.seconds || options.sequence || depends_on_bvh(settings)) return std::nullopt;
    const double each = traces_paths(settings)
                            ? 6
                            : 1 + static_cast<double>(std::min(settings.lighting.lights.size(), max_exact_lamps));
    return each * static_cast<double>(options.picture().area()) * target_samples(settings);
}

}  // namespace

void with_renderers(const Options& options, const Scene& scene, Settings& settings,
                    const std::function<void(Renderers&)>& work) {
    SessionConfig config = session_config(options, settings, rays_to_render(options, settings));
    if (!shows_user_kernel(settings)) config.first_frame = &settings;
    const auto work_on = [&](std::span<const Device> devices) {
        Renderers renderers;
        for (const Device& device : devices) {
            try {
                renderers.all.push_back(&renderers.sessions.emplace_back(device, scene, config).renderer());
                renderers.names.push_back(device.name);
            } catch (const KernelFault&) {
                throw;
            } catch (const Error& error) {
                if (renderers.all.empty() && &device == &devices.back()) throw;
                warn(fmt::format("device {} ({}) is left out: {}", device.index, device.name, error.what()));
            }
        }
        for (Renderer* renderer : renderers.all) fit_launches(*renderer, options, settings);
        work(renderers);
    };
    const std::vector<Device> devices = list_devices();
    if (names_several(options.device)) return work_on(choose_devices(devices, options.device));
    const auto work_on_one = [&](const Device& one) { work_on({&one, 1}); };
    on_first_that_builds(candidates_for(devices, options, settings), work_on_one, warn);
}

}  // namespace gnomon
