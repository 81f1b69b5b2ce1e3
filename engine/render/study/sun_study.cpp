#include "engine/render/study/sun_study.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/render/device/frame_setup.h"
#include "engine/render/device/left_out.h"
#include "engine/render/study/counted_faces.h"
#include "engine/render/study/sensor_start.h"
#include "engine/scene/measures.h"
#include "engine/scene/units.h"
#include "engine/study/grid.h"
#include "engine/study/sky_sources.h"
#include "engine/support/stopwatch.h"
#include "kernels/common/study_types.h"

namespace gnomon {
namespace {

/// A work-item traces this many sources in one launch, which keeps a single work-group well within a watchdog's time.
constexpr size_t sources_per_batch = 512;

using SourceList = std::function<void(const SourceVisitor&)>;

template <class Work>
void for_each_sensor(size_t count, const Work& work) {
    tbb::parallel_for(tbb::blocked_range<size_t>(0, count, 8192), [&](const tbb::blocked_range<size_t>& range) {
        for (size_t index = range.begin(); index < range.end(); ++index) work(index);
    });
}

struct Readings {
    std::vector<Reading> with;
    std::vector<Reading> without;

    std::vector<Reading> unobstructed() && { return std::move(without.empty() ? with : without); }
};

/// Traces a ray from every sensor toward every source, in batches of both.
class SensorTracer {
public:
    SensorTracer(RenderDevice& device, const Settings& settings, const StudyProgress& progress)
        : device_(device),
          settings_(settings),
          progress_(progress),
          per_sensor_(settings.study.without.empty() ? 1 : 2) {
        left_out_.update(context(), settings.study.without);
    }

    Readings measure(std::span<const Sensor> sensors, const SourceList& list, float min_transmittance = 0) {
        // Counting the sources also raises any error in the list before tracing starts.
        size_t sources = 0;
        list([&](const SkySource&) {
            if (++sources % 65'536 == 0 && progress_) progress_(0);
        });
        const SensorStart start_of(device_, settings_);
        records_.resize(sensors.size());
        for_each_sensor(sensors.size(), [&](size_t i) {
            const Sensor& sensor = sensors[i];
            records_[i] = {vec4(start_of(sensor.position, sensor.normal), 0), vec4(sensor.normal, min_transmittance)};
        });
        readings_ = {std::vector<Reading>(sensors.size()), std::vector<Reading>((per_sensor_ - 1) * sensors.size())};
        rays_done_ = 0;
        rays_ = static_cast<double>(sources) * static_cast<double>(sensors.size());

        std::vector<shared::SourceRecord> batch;
        list([&](const SkySource& source) {
            batch.push_back(
                {vec4(source.direction, source.vsc), vec4(source.hours, source.sky, source.beam, source.diffuse)});
            if (batch.size() == sources_per_batch) trace(std::exchange(batch, {}));
        });
        if (!batch.empty()) trace(batch);
        for (std::vector<Reading>* readings : {&readings_.with, &readings_.without}) {
            for (Reading& reading : *readings) {
                reading.sky = std::min(reading.sky, 1.0);
                reading.vsc = std::min(reading.vsc, 1.0);
                // Under cloud the horizon band's term is negative, and from under a roof that band may be all that a
                // sensor sees.
                reading.diffuse = std::max(reading.diffuse, 0.0);
            }
        }
        return std::move(readings_);
    }

private:
    const Context& context() const { return device_.compute().context; }

    void trace(const std::vector<shared::SourceRecord>& batch) {
        constexpr double ms_between_reports = 200;
        const size_t max_sensors =
            std::min<size_t>(context().device().max_allocation / (2 * sizeof(shared::SensorSums)), 1U << 19U);
        sources_.reserve(context(), sources_per_batch, "the suns");
        sources_.write(batch);
        for (size_t first = 0; first < records_.size();) {
            const size_t count = std::min({batch_size_, max_sensors, records_.size() - first});
            const Stopwatch watch;
            trace(first, static_cast<uint32_t>(count), static_cast<uint32_t>(batch.size()));
            if (watch.ms() < ms_between_reports / 4 && count == batch_size_) batch_size_ *= 4;
            if (watch.ms() > 2 * ms_between_reports) batch_size_ = std::max<size_t>(batch_size_ / 2, 256);
            first += count;
            rays_done_ += static_cast<double>(count * batch.size());
            if (progress_) progress_(rays_done_ / rays_);
        }
    }

    void trace(size_t first, uint32_t count, uint32_t sources) {
        sensors_.reserve(context(), count, "the sensors");
        sums_.reserve(context(), per_sensor_ * count, "the sensors' readings");
        sensors_.write(std::span(records_).subspan(first, count));
        device_.launcher().run([&] {
            Step step = device_.prepare(pass::sensors, settings_.launch, {count, 1},
                                        Defines().with("EXCLUDES_OBJECTS", per_sensor_ == 2));
            step.work.weight *= sources;
            device_.launch(step, left_out_.arguments(), sensors_, sources_, sources, sums_);
        });
        read_back_.resize(per_sensor_ * count);
        sums_.read(std::span(read_back_));
        const auto add = [](const shared::SensorSums& sums, Reading& to) {
            const vec4& main = sums.received;
            to.add({main.x, main.y, main.z, main.w, sums.more.x, sums.more.y}, 1);
        };
        for_each_sensor(count, [&](size_t i) {
            add(read_back_[per_sensor_ * i], readings_.with[first + i]);
            if (per_sensor_ == 2) add(read_back_[2 * i + 1], readings_.without[first + i]);
        });
    }

    RenderDevice& device_;
    const Settings& settings_;
    const StudyProgress& progress_;
    size_t per_sensor_;         ///< readings: 1, or 2 in a comparison
    size_t batch_size_ = 1024;  ///< sensors in one launch
    double rays_ = 0;
    double rays_done_ = 0;
    std::vector<shared::SensorRecord> records_;
    std::vector<shared::SensorSums> read_back_;
    Readings readings_;
    LeftOut left_out_;
    Buffer<shared::SensorRecord> sensors_;
    Buffer<shared::SourceRecord> sources_;
    Buffer<shared::SensorSums> sums_;
};

}  // namespace

Sensors study_grid(const Scene& scene, const Settings& settings, std::vector<uint32_t> objects, double spacing,
                   bool with_tiles, std::span<const std::string> names) {
    const std::vector<uint32_t>& without = settings.study.without;
    if (objects.empty()) {
        objects = shown_objects(scene);
        std::erase_if(objects,
                      [&](uint32_t object) { return std::binary_search(without.begin(), without.end(), object); });
    }
    std::erase_if(objects, [&](uint32_t object) { return scene.objects.at(object).hidden; });
    Sensors grid = grid_over(scene, objects, spacing, settings.lighting.zenith, with_tiles, names);
    if (settings.grid.facing != dvec3(0)) grid.facing = settings.grid.facing;
    return grid;
}

StudyResult run_study(RenderDevice& device, const Settings& settings, Sensors sensors, const StudyProgress& progress) {
    const Stopwatch watch;
    StudyResult result{settings.study, place_of_sun(settings), settings.lighting.zenith, std::move(sensors)};
    result.unit_metres = metres_in(unit_of(device.scene(), settings));
    const SourceList all = [&](const SourceVisitor& visit) {
        for_each_sky_patch(result.study, result.place, result.zenith, visit);
        for_each_sun(result.study, result.place, result.zenith, visit);
    };
    const StudyProgress no_advance = [&](double) {
        if (progress) progress(0);
    };
    SensorTracer surveyor(device, settings, no_advance);
    const Survey survey(device, settings, [&](std::span<const Sensor> some, std::span<const SkySource> sources) {
        constexpr float without_glass = 0.9999F;
        const SourceList list = [&](const SourceVisitor& visit) { std::ranges::for_each(sources, visit); };
        return surveyor.measure(some, list, without_glass).unobstructed();
    });
    const bool is_grid = result.sensors.is_grid();
    if (is_grid) keep_counted_faces(survey, result.place, result.sensors);
    if (std::optional<Sensors> finer = refined_grid(device.scene(), result.sensors, result.zenith))
        keep_counted_faces(survey, result.place, result.sensors = std::move(*finer));
    const std::vector<Sensor>& own = result.sensors.all;
    SensorTracer tracer(device, settings, progress);
    Readings readings = is_grid ? tracer.measure(own, all) : tracer.measure(lifted_onto_surfaces(survey, own), all);
    for (const Sensor& sensor : own) {
        if (!is_grid || !sensor.is_flipped) continue;
        result.flipped_area += sensor.area;
        result.flipped_names.insert(sensor.name);
    }
    result.with = std::move(readings.with);
    result.without = std::move(readings.without);
    result.trace_ms = watch.ms();
    return result;
}

}  // namespace gnomon
