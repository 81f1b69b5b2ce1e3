#include "engine/render/session/exposure_meter.h"

#include <algorithm>

#include "engine/render/film/sums.h"

namespace gnomon {
namespace {

/// The meter's picture is cut into square zones of this many pixels a side, which averages out path tracing's noise.
constexpr uint32_t zone_side = 4;
constexpr double zone_count = 144;

// The key is the geometric mean of the zones' luminance. A picture whose key lies between these two is left alone.
constexpr double min_key = 0.035;
constexpr double max_key = 1.5;
/// A picture whose key is a stop or more below `min_key` is brightened to this key.
constexpr double target_key = 0.07;
/// Brightening stops when a tenth of the surfaces reach this luminance, so that a night scene with a lamp stays dark.
constexpr double highlight = 1.2;
constexpr double max_stops = 12;

struct Zone {
    double luminance = 0;
    double coverage = 0;
};

std::vector<Zone> measure_zones(Renderer& renderer, const Settings& settings, Size picture) {
    const double aspect = static_cast<double>(picture.width) / picture.height;
    const auto count = [](double zones) {
        return static_cast<uint32_t>(std::clamp(std::round(zones), 1.0, zone_count));
    };
    const Size zones{count(std::sqrt(zone_count * aspect)), count(std::sqrt(zone_count / aspect))};
    const Size size{zones.width * zone_side, zones.height * zone_side};
    const Settings plain{.camera = settings.camera,
                         .lighting = settings.lighting,
                         .transport = settings.transport,
                         .look = {settings.look.exposure},
                         .launch = settings.launch};
    const uint32_t samples = is_noisy(plain) ? 8 : 1;
    Film film;
    film.reset(renderer.device().compute().context, size, {0, size.height});
    renderer.device().launcher().run([&] { renderer.add_sample(plain, film, film.rows, {0, samples == 1}, samples); });

    const std::vector<vec4> sums = film.pixels.read(size.area());
    const double weight = 1.0 / (zone_side * zone_side * samples);
    std::vector<Zone> measured(zones.area());
    for (size_t pixel = 0; pixel < sums.size(); ++pixel) {
        Zone& zone = measured[pixel / size.width / zone_side * zones.width + pixel % size.width / zone_side];
        zone.luminance += weight * std::exp2(settings.look.exposure) * luminance(sums[pixel]);
        zone.coverage += weight * hit_count_of(sums[pixel]);
    }
    return measured;
}

}  // namespace

float metered_adaptation(Renderer& renderer, const Settings& settings, Size picture) {
    if (!settings.look.auto_exposure || !shows(settings, View::shaded)) return 0;
    double log_sum = 0;
    double lit_zones = 0;
    std::vector<double> surfaces;
    for (const Zone& zone : measure_zones(renderer, settings, picture)) {
        if (!(zone.luminance > 0)) continue;
        log_sum += std::log2(zone.luminance);
        ++lit_zones;
        if (zone.coverage > 0) surfaces.push_back(zone.luminance / zone.coverage);
    }
    if (surfaces.empty()) return 0;
    const double key = log_sum / lit_zones;
    if (key > std::log2(max_key)) return static_cast<float>(std::max(std::log2(max_key) - key, -max_stops));
    std::sort(surfaces.begin(), surfaces.end());
    const double headroom = std::log2(highlight / surfaces[surfaces.size() * 9 / 10]);
    // The first term ramps the correction up from 0 at `min_key`, so that it sets in without a jump.
    const double wanted = std::min(2 * (std::log2(min_key) - key), std::log2(target_key) - key);
    return static_cast<float>(std::clamp(std::min(wanted, headroom), 0.0, max_stops));
}

}  // namespace gnomon
