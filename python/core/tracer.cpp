#include "python/core/tracer.h"

#include "engine/options/kernel_options.h"
#include "engine/options/option_table.h"
#include "engine/options/session.h"
#include "engine/options/study_options.h"
#include "engine/options/versus.h"
#include "engine/render/integrators/stated_launch.h"
#include "engine/results/kernel_results.h"
#include "engine/results/pixel_findings.h"
#include "engine/results/sun.h"
#include "engine/study/weather.h"

namespace gnomon::python {
namespace {

constexpr uint32_t picture_topics =
    topic::camera | topic::lights | topic::objects | topic::transport | topic::launch | topic::picture | topic::study;

const Options no_options;

}  // namespace

Sensors sensors_at(const Rows& points, const Rows& normals) {
    if (points.count() == 0) throw UsageError("points is empty");
    Sensors sensors{.names = {""}};
    for (size_t row = 0; row < points.count(); ++row) {
        try {
            add_point(points.vector(row), normals.vector(row), 0, sensors);
        } catch (const Error& error) {
            (std::isnormal(glm::length(normals.vector(row))) ? points : normals)
                .refuse(row, fmt::format("will not do: {}", error.what()));
        }
    }
    return sensors;
}

Tracer::Tracer(const SharedScene& scene, const Words& words) {
    const Options options = options_from(words, topic::tracing);
    candidates_ = candidates_for(list_devices(), options);
    require_known_macros(options, *scene);
    config_ = session_config(options);
    isolation_ = isolation_from(options);
    config_.warn = [this](std::string_view, std::string_view text) { warn(text); };
    Control control;
    run(scene, no_options, control, [] {});
}

void Tracer::warn(std::string_view text) {
    const std::lock_guard lock(notes_mutex_);
    warnings_.emplace_back(text);
}

std::vector<std::string> Tracer::take_warnings() {
    const std::lock_guard lock(notes_mutex_);
    return std::exchange(warnings_, {});
}

std::string Tracer::device_name() {
    const std::lock_guard lock(notes_mutex_);
    return device_name_;
}

void Tracer::abandon() {
    static_cast<void>(stream_.release());
    static_cast<void>(session_.release());
}

void Tracer::open(const Device& device, const Scene& scene) {
    stream_.reset();
    session_.reset();
    session_ = std::make_unique<RenderSession>(device, scene, config_);
    stream_ = std::make_unique<RayStream>(session_->render_device());
    const std::lock_guard notes(notes_mutex_);
    device_name_ = device.name;
}

void Tracer::isolate_for(const Settings& settings) {
    if (config_.isolation || !shows_user_kernel(settings)) return;
    config_.isolation = isolation_;
    open(Device(session_->device()), *uploaded_);
}

void Tracer::run(const SharedScene& scene, const Options& options, Control& control,
                 const std::function<void()>& work) {
    struct Caller {
        explicit Caller(std::atomic<int>& all) : count(all) { ++count; }
        ~Caller() { --count; }
        std::atomic<int>& count;
    } const caller(callers_);
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(20))) control.report(0);
    const SharedScene wanted =
        options.edits.empty() && !options.no_edits ? scene : std::make_shared<Scene>(with_edits(options, *scene));
    const auto on = [&](const Device& device) {
        if (!session_ || session_->device().index != device.index) {
            open(device, *wanted);
        } else if (wanted != uploaded_) {
            session_->set_scene(*wanted);
        }
        uploaded_ = wanted;
        try {
            work();
        } catch (const BuildError& error) {
            if (!config_.isolation) throw;
            throw Error(error.what());  // a user's mistake is no reason to fall back to another device
        }
    };
    try {
        on_first_that_builds(candidates_, on, [this](std::string_view why) { warn(why); });
    } catch (const DeviceError&) {
        // The worker may be gone, so the next call starts another.
        if (config_.isolation) {
            stream_.reset();
            session_.reset();
        }
        throw;
    }
    while (candidates_.front().index != session_->device().index) candidates_.erase(candidates_.begin());
}

void Tracer::cast(const SharedScene& scene, const RayArrays& rays, const HitArrays& hits, Control& control) {
    run(scene, no_options, control, [&] { cast_rays(*stream_, session_->render_device(), rays, hits, control); });
}

void Tracer::occluded(const SharedScene& scene, const RayArrays& rays, bool* answers, Control& control) {
    run(scene, no_options, control,
        [&] { find_occluded(*stream_, session_->render_device(), rays, answers, control); });
}

Still Tracer::render(const SharedScene& scene, const Words& words, StillForm form, Control& control) {
    const Options options = options_from(words, picture_topics | topic::render);
    Still still;
    run(scene, options, control, [&] {
        Settings settings = settings_to_render(options, *uploaded_, [this](std::string_view text) { warn(text); });
        isolate_for(settings);
        for (const std::string& text : drop_refused_launches(session_->renderer(), options.picture(), settings))
            warn(text);
        // An array has no legend that could state it.
        if (const Weather* weather = settings.study.weather.get();
            weather != nullptr && !weather->given_shift && weather->shift != 0)
            warn("the weather is " + shift_text(*weather));
        still = render_still(session_->renderer(), settings, options.picture(), form,
                             {[&](double fraction_done) { control.fraction_done = fraction_done; }, options.seconds,
                              &control.cancelled});
    });
    for (const std::string& warning : still.warnings) warn(warning);
    for (const std::string& sentence : still.summary.sentences()) warn(sentence);
    return still;
}

std::string Tracer::probe(const SharedScene& scene, const Words& words, Control& control) {
    const Options options = options_from(words, picture_topics | topic::probe);
    require_pixel_within(options);
    std::string json;
    run(scene, options, control, [&] {
        Settings settings = settings_from(options, *uploaded_);
        isolate_for(settings);
        Renderer& renderer = session_->renderer();
        for (const std::string& text : drop_refused_launches(renderer, options.picture(), settings)) warn(text);
        json = text_of(shows_user_kernel(settings)
                           ? json_of(examine_work_item(renderer, options, settings), options, settings)
                           : json_of(examine_pixel(renderer, options, settings, LightsListed::all), options, settings));
    });
    return json;
}

std::pair<StudyResult, std::string> Tracer::study(const SharedScene& scene, const Words& words,
                                                  const std::optional<Sensors>& points, Control& control) {
    const Options options = options_from(words, topic::objects | topic::study | topic::sun);
    if (points && (options.grid || !options.on.empty() || options.facing))
        throw UsageError("points and a grid both say where the sensors are; give one of them");
    std::pair<StudyResult, std::string> answer;
    run(scene, options, control, [&] {
        const Settings settings = settings_to_study(options, *uploaded_);
        StudyResult result = run_study_versus(read_versus(options, *uploaded_, settings), options, *session_, settings,
                                              points ? *points : sensors_from(options, *uploaded_, settings, false),
                                              [&](double fraction_done) { control.report(fraction_done); });
        answer.second =
            text_of(json_of(result, totals_of(result, settings.grid.threshold), settings, session_->device().name));
        answer.first = std::move(result);
    });
    return answer;
}

}  // namespace gnomon::python
