#include "engine/render/settings.h"

#include <algorithm>

#include "engine/render/sun_steps.h"
#include "engine/scene/light_kinds.h"
#include "engine/user_kernel/user_kernel.h"

namespace gnomon {
namespace {

bool is_soft(const Light& light) {
    return light.kind == LightKind::sun ? light.angle > 0
                                        : info_of(light.kind).has_radius || info_of(light.kind).has_sides;
}

}  // namespace

bool depends_on_bvh(const Settings& settings) {
    const auto counts_steps = [](View view) {
        return info_of(view).needs == Needs::primary_steps || info_of(view).needs == Needs::shadow_steps;
    };
    return counts_steps(settings.view) || counts_steps(settings.compare.value_or(settings.view));
}

std::optional<uint32_t> shown_watch(const Settings& settings) {
    const std::vector<uint32_t> watches =
        settings.kernel.source ? settings.kernel.source->watches() : std::vector<uint32_t>();
    if (watches.empty()) return std::nullopt;
    return watches[std::min<size_t>(settings.kernel.watch, watches.size() - 1)];
}

bool has_many_lamps(const Lighting& lighting) {
    size_t lamps = 0;
    return std::any_of(lighting.lights.begin(), lighting.lights.end(),
                       [&](const Light& light) { return light.kind != LightKind::sun && ++lamps > max_exact_lamps; });
}

uint32_t target_samples(const Settings& settings, View view) {
    const Varies varies = info_of(view).varies;
    const std::vector<Light>& lights = settings.lighting.lights;
    const bool soft = std::any_of(lights.begin(), lights.end(), is_soft);
    if (varies == Varies::nothing || (view == View::shadow && !soft)) return 1;
    if (is_users(view)) {
        const auto takes_sample = [](const std::shared_ptr<const UserKernel>& kernel) {
            return kernel && kernel->signature.takes(ArgumentKind::sample);
        };
        const KernelSettings& kernel = settings.kernel;
        if (!takes_sample(kernel.source) && !(view == View::earlier_kernel && takes_sample(kernel.earlier_source)))
            return 1;
        return settings.samples > 0 ? settings.samples : 64;
    }
    if (sums_days(view)) {
        const Study& study = settings.study;
        const bool is_one_path = view == View::sun_hours && (!study.from || !study.to || study.from == study.to);
        const uint32_t round = is_one_path ? samples_per_day : samples_per_season;
        return round * std::max((settings.samples + suns_per_sample * round - 1) / (suns_per_sample * round), 1U);
    }
    if (settings.samples > 0) return settings.samples;
    if (is_noisy(settings, view == View::light ? View::shaded : view)) return 128;
    return soft || view == View::sky || settings.transport.environment_shadows == EnvironmentShadows::on ? 64 : 16;
}

uint32_t target_samples(const Settings& settings) {
    return std::max(target_samples(settings, settings.view),
                    target_samples(settings, settings.compare.value_or(settings.view)));
}

}  // namespace gnomon
