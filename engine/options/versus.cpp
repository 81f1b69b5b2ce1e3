#include "engine/options/versus.h"

#include "engine/options/session.h"
#include "engine/options/study_options.h"
#include "engine/scene/file_settings.h"
#include "engine/scene/units.h"

namespace gnomon {
namespace {

/// What the new design covers is part of its loss. What both designs cover does not count.
void drop_always_covered(StudyResult& result) {
    std::vector<bool> kept;
    size_t count = 0;
    for (const Sensor& sensor : result.sensors.all) {
        const size_t index = kept.size();
        kept.push_back(!sensor.is_covered || result.without[index].sky > result.with[index].sky + 0.01);
        if (!kept.back()) continue;
        result.with[count] = result.with[index];
        result.without[count++] = result.without[index];
    }
    result.with.resize(count);
    result.without.resize(count);
    keep_only(kept, result.sensors);
}

}  // namespace

std::optional<Scene> read_versus(const Options& options, const Scene& scene, const Settings& settings) {
    if (options.versus.empty()) return std::nullopt;
    if (!options.without.empty())
        throw UsageError("--versus and --without both say what to compare with; give one of them");
    // The options that edit and pose objects are for the first scene.
    Options plain;
    plain.scene = options.versus;
    plain.instancing = options.instancing;
    plain.output = options.output;
    plain.report = options.report;
    Scene before = read_scene(plain);
    const Unit unit = unit_of(before, plain_settings(*before.stated));
    if (unit != Unit::unknown && scene.unit != Unit::unknown && unit != unit_of(scene, settings)) {
        fail("{} is in {} and {} in {}; give one of them a `scale` in a scene file", before.file.string(),
             symbol_of(unit), scene.file.string(), symbol_of(unit_of(scene, settings)));
    }
    const std::optional<dvec3>& up = before.stated->zenith;
    if (up && glm::distance(glm::normalize(*up), glm::normalize(settings.lighting.zenith)) > 1e-6 &&
        !options.zenith()) {
        fail("{} has another up than {}; `rotate` one of them in a scene file, or give --up for both",
             before.file.string(), scene.file.string());
    }
    return before;
}

StudyResult run_study_versus(const std::optional<Scene>& before, const Options& options, RenderSession& session,
                             Settings settings, Sensors sensors, const StudyProgress& progress) {
    if (!before) return run_study(session.render_device(), settings, std::move(sensors), progress);
    settings.study.without.clear();
    sensors.keeps_covered = true;
    const auto half = [&](double start) {
        return [&progress, start](double fraction) { progress(start + fraction / 2); };
    };
    StudyResult result = run_study(session.render_device(), settings, std::move(sensors), half(0));
    // As points, the sensors keep the sides that the first scene gave them.
    const Sensors points{result.sensors.all, result.sensors.names};
    with_session(std::array{session.device()}, *before, session_config(options), [&](RenderSession& other) {
        StudyResult earlier = run_study(other.render_device(), settings, points, half(0.5));
        result.without = std::move(earlier.with);
        result.trace_ms += earlier.trace_ms;
    });
    drop_always_covered(result);
    result.versus = before->file;
    return result;
}

}  // namespace gnomon
