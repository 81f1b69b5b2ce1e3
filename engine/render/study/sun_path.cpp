#include "engine/render/study/sun_path.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/render/device/frame_setup.h"
#include "engine/render/device/render_device.h"
#include "engine/render/study/sensor_start.h"
#include "engine/scene/framing.h"
#include "engine/scene/time_zones.h"
#include "engine/study/sky_sources.h"

namespace gnomon {
namespace {

constexpr int azimuth_steps = static_cast<int>(360 / SunPath::patch_width);
constexpr int elevation_steps = 90;

class SkyTracer {
public:
    struct Seen {
        SunPath::Sight sight;
        double transmittance = 0;  ///< the fraction of the light that arrives
    };

    SkyTracer(RenderDevice& device, const vec3& start, const dvec3& normal, std::vector<SunPath::Blocker>& blockers)
        : device_(device), start_(start), normal_(normal), blockers_(blockers) {}

    /// Traces a ray toward each source. With `accumulates`, it also adds to each blocker the hours and the sky that it
    /// hides.
    std::vector<Seen> trace(const std::vector<SkySource>& sources, bool accumulates) {
        std::vector<shared::RayRecord> records;
        for (const SkySource& source : sources) records.push_back({vec4(start_, 0), vec4(source.direction, HUGE_VALF)});
        if (records.empty()) return {};
        const auto count = static_cast<uint32_t>(records.size());
        const Context& context = device_.compute().context;
        const Buffer<shared::RayRecord> rays(context, records, "the sun path's rays");
        const Buffer<shared::Hit> blockers(context, count, "the sun path's hits");
        const Buffer<shared::CrossingRecord> crossings(context, count, "the sun path's hits");
        device_.launcher().run([&] {
            device_.launch(device_.prepare(pass::trace_blockers, {}, {count, 1}), rays, blockers, count, 1U, crossings);
        });
        const std::vector<shared::Hit> hits = device_.read_hits(blockers, count);
        const std::vector<shared::CrossingRecord> glass = crossings.read(count);

        std::vector<Seen> seen(count);
        for (size_t i = 0; i < count; ++i) {
            const double cosine = glm::dot(normal_, sources[i].direction);
            SunPath::Sight& sight = seen[i].sight;
            sight.faces_away = cosine <= 0;
            if (sight.faces_away) continue;
            const bool is_stopped = hits[i].primitive >= 0;
            seen[i].transmittance = is_stopped ? 0 : hits[i].u;
            if (!is_stopped && glass[i].hit.primitive < 0) continue;
            sight.blocker = blocker_of(is_stopped ? hits[i] : glass[i].hit);
            sight.lets_light_through = !is_stopped;
            if (!accumulates) continue;
            blockers_[*sight.blocker].hours += (1 - seen[i].transmittance) * sources[i].hours;
            blockers_[*sight.blocker].sky += (1 - seen[i].transmittance) * sources[i].sky * cosine;
        }
        return seen;
    }

private:
    size_t blocker_of(const shared::Hit& hit) {
        const Scene& scene = device_.scene();
        const uint32_t object = part_of(scene, hit.primitive, stored_instance(*scene.geometry, hit.instance)).object;
        const auto [entry, is_new] = places_.try_emplace(object, blockers_.size());
        if (is_new) blockers_.push_back({object, scene.objects[object].name});
        return entry->second;
    }

    RenderDevice& device_;
    vec3 start_;
    dvec3 normal_;
    std::vector<SunPath::Blocker>& blockers_;
    std::map<uint32_t, size_t> places_;
};

void count_hours(Study study, const dvec3& zenith, SkyTracer& tracer, SunPath& path) {
    constexpr size_t batch_size = 65'536;
    std::vector<SkySource> suns;
    const auto count = [&] {
        const std::vector<SkyTracer::Seen> seen = tracer.trace(suns, true);
        for (size_t i = 0; i < suns.size(); ++i) {
            path.hours += seen[i].transmittance * suns[i].hours;
            if (seen[i].sight.faces_away) path.hours_facing_away += suns[i].hours;
        }
        suns.clear();
    };
    study.step = 0;
    for_each_sun(study, path.place, zenith, [&](const SkySource& sun) {
        suns.push_back(sun);
        if (suns.size() == batch_size) count();
    });
    count();
}

void find_spells(const dvec3& zenith, SkyTracer& tracer, SunPath& path) {
    std::vector<SkySource> suns;
    for_each_sun({}, path.place, zenith, [&](const SkySource& sun) { suns.push_back(sun); });
    const std::vector<SkyTracer::Seen> seen = tracer.trace(suns, false);
    for (size_t i = 0; i < suns.size(); ++i) {
        const TimeInterval step{suns[i].time - suns[i].hours / 2, suns[i].time + suns[i].hours / 2};
        if (path.spells.empty() || path.spells.back().sight != seen[i].sight ||
            path.spells.back().spell.to < step.from - 1e-6)
            path.spells.push_back({step, seen[i].sight});
        path.spells.back().spell.to = step.to;
    }
}

void find_skyline(const dvec3& zenith, SkyTracer& tracer, SunPath& path) {
    std::vector<SkySource> cells;
    for (int azimuth = 0; azimuth < azimuth_steps; ++azimuth) {
        const dvec3 horizontal = north_direction(path.place.north + (azimuth + 0.5) * SunPath::patch_width, zenith);
        for (int elevation = 0; elevation < elevation_steps; ++elevation) {
            const double angle = glm::radians(elevation + 0.5);
            cells.push_back({.direction = std::cos(angle) * horizontal + std::sin(angle) * glm::normalize(zenith),
                             .sky = std::cos(angle) * glm::radians(1.0) * 2 / azimuth_steps});
        }
    }
    const std::vector<SkyTracer::Seen> seen = tracer.trace(cells, true);
    for (size_t i = 0; i < seen.size(); ++i) {
        const SunPath::Sight& sight = seen[i].sight;
        if (sight == SunPath::Sight{}) continue;
        const size_t azimuth = i / elevation_steps;
        const auto low = static_cast<double>(i % elevation_steps);
        if (low == 0 || sight != seen[i - 1].sight)
            path.skyline.push_back({(static_cast<double>(azimuth) + 0.5) * SunPath::patch_width, low, low, sight});
        path.skyline.back().high = low + 1;
    }
}

void rank_blockers(SunPath& path) {
    std::vector<size_t> order(path.blockers.size());
    std::iota(order.begin(), order.end(), 0);
    const std::vector<SunPath::Blocker> found = path.blockers;
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
        return std::tie(found[a].hours, found[a].sky) > std::tie(found[b].hours, found[b].sky);
    });
    std::vector<size_t> ranks(order.size());
    for (size_t rank = 0; rank < order.size(); ++rank) {
        path.blockers[rank] = found[order[rank]];
        ranks[order[rank]] = rank;
    }
    const auto renumber = [&](auto& items) {
        for (auto& item : items) {
            if (item.sight.blocker) item.sight.blocker = ranks[*item.sight.blocker];
        }
    };
    renumber(path.spells);
    renumber(path.skyline);
}

}  // namespace

SunPath sun_path_at(RenderDevice& device, const Settings& settings, const dvec3& position, const dvec3& normal) {
    const dvec3& zenith = settings.lighting.zenith;
    const SunPlace place = place_of_sun(settings);
    SunPath path{.days = days_of(settings.study, place), .place = place};
    if (day_of(place) < path.days.first || day_of(place) > path.days.last) path.place = on_day(place, path.days.first);
    // Daylight saving time changes at night, so the clock at noon holds for the whole of the daylight.
    path.place.hour = 12;
    set_clock(path.place);
    path.place.hour = place.hour;

    SkyTracer tracer(device, SensorStart(device, settings)(position, normal), normal, path.blockers);
    count_hours(settings.study, zenith, tracer, path);
    find_spells(zenith, tracer, path);
    find_skyline(zenith, tracer, path);
    rank_blockers(path);
    return path;
}

std::string sight_text(const SunPath& path, const SunPath::Sight& sight) {
    if (!sight.blocker) return sight.faces_away ? "faces away" : "lit";
    return (sight.lets_light_through ? "through " : "behind ") + path.blockers.at(*sight.blocker).name;
}

}  // namespace gnomon
