#include "engine/render/study/sun_path.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "engine/render/device/frame_setup.h"
#include "engine/render/device/render_device.h"
#include "engine/render/study/sensor_start.h"
#include "engine/scene/framing.h"
#include "engine/scene/time_zones.h"
#include "engine/study/sky_sources.h"
#include "kernels/common/occluder_types.h"
#include "kernels/common/study_types.h"

namespace gnomon {
namespace {

constexpr int azimuth_steps = static_cast<int>(360 / SunPath::patch_width);
constexpr int elevation_steps = 90;

bool is_sunny(float transmittance) {
    return shared::sunniness(transmittance) > 0;
}

class SkyTracer {
public:
    /// What the rays add to the path's totals.
    enum class Tally : uint8_t { nothing, hours, sky };

    SkyTracer(RenderDevice& device, const vec3& start, const dvec3& normal, SunPath& path)
        : device_(device), start_(start), normal_(normal), path_(path) {}

    /// Returns what the point sees toward each source.
    std::vector<SunPath::Sight> trace(const std::vector<SkySource>& sources, Tally tally) {
        std::vector<shared::RayRecord> rays;
        for (const SkySource& source : sources) {
            if (cosine_to(source) > 0) rays.push_back({vec4(start_, 0), vec4(source.direction, HUGE_VALF)});
        }
        const std::vector<shared::OccluderRecord> records = occluders_on(rays, tally == Tally::hours);
        auto record = records.begin();
        std::vector<SunPath::Sight> sights;
        for (const SkySource& source : sources) {
            SunPath::Sight& sight = sights.emplace_back();
            sight.faces_away = !(cosine_to(source) > 0);
            if (sight.faces_away) {
                if (tally == Tally::hours) path_.hours_facing_away += source.hours;
                continue;
            }
            const shared::OccluderRecord& found = *record++;
            if (found.count > 0) {
                sight.blocker = index_of(found.objects[0]);
                sight.lets_light_through = is_sunny(found.transmittance);
            }
            if (tally == Tally::hours) add_hours(found, source.hours);
            if (tally == Tally::sky) add_sky(found, source.sky * cosine_to(source));
        }
        return sights;
    }

private:
    double cosine_to(const SkySource& source) const { return glm::dot(normal_, source.direction); }

    std::vector<shared::OccluderRecord> occluders_on(const std::vector<shared::RayRecord>& list, bool lists_all) {
        if (list.empty()) return {};
        const auto count = static_cast<uint32_t>(list.size());
        const Context& context = device_.compute().context;
        const Buffer<shared::RayRecord> rays(context, list, "the sun path's rays");
        const Buffer<shared::OccluderRecord> records(context, count, "the sun path's hits");
        device_.launcher().run([&] {
            device_.launch(device_.prepare(pass::occluders, {}, {count, 1}), rays, lists_all ? 1U : 0U, records);
        });
        return records.read(count);
    }

    void add_hours(const shared::OccluderRecord& found, double hours) {
        if (is_sunny(found.transmittance)) {
            path_.hours += hours;
            return;
        }
        bool is_shared = true;
        for (uint32_t i = 0; i < found.count; ++i) {
            if (!is_sunny(found.transmittances_without[i])) continue;
            blocker(found.objects[i]).hours += hours;
            is_shared = false;
        }
        if (!is_shared) return;
        path_.shared_hours += hours;
        for (uint32_t i = 0; i < found.count; ++i) blocker(found.objects[i]).shared_hours += hours;
    }

    void add_sky(const shared::OccluderRecord& found, double sky) {
        for (uint32_t i = 0; i < found.count; ++i) {
            const double gain = found.transmittances_without[i] - found.transmittance;
            if (gain > 0) blocker(found.objects[i]).sky += gain * sky;
        }
    }

    /// The object's index among the path's blockers, to which it is added if it is new.
    size_t index_of(uint32_t object) {
        const auto [entry, is_new] = indices_.try_emplace(object, path_.blockers.size());
        if (is_new) path_.blockers.push_back({object, device_.scene().objects.at(object).name});
        return entry->second;
    }
    SunPath::Blocker& blocker(uint32_t object) { return path_.blockers[index_of(object)]; }

    RenderDevice& device_;
    vec3 start_;
    dvec3 normal_;
    SunPath& path_;
    std::map<uint32_t, size_t> indices_;
};

void count_hours(Study study, const dvec3& zenith, SkyTracer& tracer, const SunPath& path) {
    constexpr size_t batch_size = 65'536;
    std::vector<SkySource> suns;
    study.step = 0;
    for_each_sun(study, path.place, zenith, [&](const SkySource& sun) {
        suns.push_back(sun);
        if (suns.size() == batch_size) tracer.trace(std::exchange(suns, {}), SkyTracer::Tally::hours);
    });
    tracer.trace(suns, SkyTracer::Tally::hours);
}

void find_spells(const dvec3& zenith, SkyTracer& tracer, SunPath& path) {
    std::vector<SkySource> suns;
    for_each_sun({}, path.place, zenith, [&](const SkySource& sun) { suns.push_back(sun); });
    const std::vector<SunPath::Sight> seen = tracer.trace(suns, SkyTracer::Tally::nothing);
    for (size_t i = 0; i < suns.size(); ++i) {
        const TimeInterval step{suns[i].time - suns[i].hours / 2, suns[i].time + suns[i].hours / 2};
        if (path.spells.empty() || path.spells.back().sight != seen[i] ||
            path.spells.back().spell.to < step.from - 1e-6)
            path.spells.push_back({step, seen[i]});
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
    const std::vector<SunPath::Sight> seen = tracer.trace(cells, SkyTracer::Tally::sky);
    for (size_t i = 0; i < seen.size(); ++i) {
        const SunPath::Sight& sight = seen[i];
        if (sight == SunPath::Sight{}) continue;
        const size_t azimuth = i / elevation_steps;
        const auto low = static_cast<double>(i % elevation_steps);
        if (low == 0 || sight != seen[i - 1])
            path.skyline.push_back({(static_cast<double>(azimuth) + 0.5) * SunPath::patch_width, low, low, sight});
        path.skyline.back().high = low + 1;
    }
}

void rank_blockers(SunPath& path) {
    std::vector<size_t> order(path.blockers.size());
    std::iota(order.begin(), order.end(), 0);
    const std::vector<SunPath::Blocker> found = path.blockers;
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
        return std::tie(found[a].hours, found[a].shared_hours, found[a].sky) >
               std::tie(found[b].hours, found[b].shared_hours, found[b].sky);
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

    SkyTracer tracer(device, SensorStart(device, settings)(position, normal), normal, path);
    count_hours(settings.study, zenith, tracer, path);
    find_spells(zenith, tracer, path);
    find_skyline(zenith, tracer, path);
    rank_blockers(path);
    return path;
}

std::vector<size_t> sharing_blockers(const SunPath& path) {
    std::vector<size_t> indices;
    for (size_t index = 0; index < path.blockers.size(); ++index) {
        if (path.blockers[index].shared_hours > 0) indices.push_back(index);
    }
    std::stable_sort(indices.begin(), indices.end(),
                     [&](size_t a, size_t b) { return path.blockers[a].shared_hours > path.blockers[b].shared_hours; });
    return indices;
}

std::string sight_text(const SunPath& path, const SunPath::Sight& sight) {
    if (!sight.blocker) return sight.faces_away ? "faces away" : "lit";
    return (sight.lets_light_through ? "through " : "behind ") + path.blockers.at(*sight.blocker).name;
}

}  // namespace gnomon
