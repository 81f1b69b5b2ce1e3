#include "engine/render/session/live_picture.h"

#include "engine/render/device/frame_setup.h"
#include "engine/render/session/exposure_meter.h"

namespace gnomon {
namespace {

/// The longest that the device may take over a frame while the camera moves, or over a step of refinement.
constexpr double step_budget_ms = 30;
/// A fast device batches as many samples as fit in this time between two refreshes of the screen.
constexpr double burst_ms = 8;

bool is_exhaustive(const Settings& settings) {
    return settings.launch.traversal == Traversal::exhaustive || shows(settings, View::disagree);
}

uint64_t placed_primitives(const Scene& scene) {
    return placed_triangles(*scene.geometry) + scene.spheres.size();
}

bool has_unlit(const Scene& scene) {
    return std::any_of(scene.materials.begin(), scene.materials.end(), [](const Material& each) { return each.unlit; });
}

/// Whether the kernel runs once for a picture, however many samples a step adds.
bool runs_once(std::string_view kernel) {
    const Pass* pass = find_pass(kernel);
    return pass != nullptr && !pass->is_per_sample;
}

}  // namespace

bool LivePicture::step(const Settings& settings, Size viewport, Display& display) {
    if (viewport.area() == 0) return false;
    const bool has_changed = take_settings(settings, viewport);
    update_exposure(!has_changed && has_all_samples());
    if (has_changed) {
        restart(preview_size());
        return advance(film_.rows.count, 1, display);
    }
    if (film_.picture != viewport) restart(viewport);
    if (!has_all_samples() && refine(display)) return true;
    if (has_all_samples()) update_blocker_counts();
    if (look_is_shown_ || samples_ == 0) return false;
    renderer_.device().launcher().run([&] { show(samples_, display); });
    return true;
}

void LivePicture::full_frame(const Settings& settings, Size viewport, Display& display) {
    if (viewport.area() == 0) return;
    if (take_settings(settings, viewport) || film_.picture != viewport || next_row_ != 0) restart(viewport);
    update_exposure(true);
    advance(viewport.height, 1, display, true);
    update_blocker_counts();
}

void LivePicture::update_blocker_counts() {
    if (!std::exchange(needs_blocker_counts_, false)) return;
    blockers_.clear();
    count_blockers(settings_, film_, film_.rows, blockers_);
}

void LivePicture::update_exposure(bool at_once) {
    // While the camera moves, the meter gets a tenth of the time at most.
    const bool is_first = !since_metered_ || !settings_.look.auto_exposure;
    if (!is_metered_ && (at_once || is_first || since_metered_->ms() > std::clamp(10 * metering_ms_, 200.0, 1000.0))) {
        const Stopwatch watch;
        adaptation_ = metered_adaptation(renderer_, settings_, viewport_);
        metering_ms_ = watch.ms();
        since_metered_.emplace();
        is_metered_ = true;
    }
    const float gap = adaptation_ - report_.adaptation;
    if (gap == 0) return;
    report_.adaptation = next_report_.adaptation =
        at_once || is_first || std::abs(gap) < 0.05F ? adaptation_ : report_.adaptation + gap / 4;
    // If samples are still to come, the next one shows the new exposure anyway.
    if (has_all_samples()) look_is_shown_ = false;
}

bool LivePicture::take_settings(const Settings& settings, Size viewport) {
    if (settings.look != settings_.look) look_is_shown_ = false;
    if (settings.look.exposure != settings_.look.exposure ||
        settings.look.auto_exposure != settings_.look.auto_exposure)
        is_metered_ = false;
    // The denoiser cannot work on a film that has no AOVs.
    const bool lacks_aovs = denoises(settings) && !film_.has.aovs;
    const RenderDevice& render_device = renderer_.device();
    const bool rescales_unlit =
        unlit_scale(settings, render_device.bounds()) != unlit_scale(settings_, render_device.bounds()) &&
        has_unlit(render_device.scene());
    settings_.look = settings.look;
    settings_.samples = settings.samples;
    settings_.cameras = settings.cameras;
    settings_.unit = settings.unit;
    settings_.grid = settings.grid;
    report_.target_samples = next_report_.target_samples = target_samples(settings);

    const uint64_t version = depends_on_bvh(settings) ? render_device.tree_version() : render_device.version();
    const bool same =
        !lacks_aovs && !rescales_unlit && settings == settings_ && viewport == viewport_ && version == scene_version_;
    // While the first full-size sample is under way there is no film to show under a new look.
    if (same && (look_is_shown_ || samples_ > 0)) return false;
    // A new scene may be far slower than the last.
    if (renderer_.device().scene().geometry.get() != timed_geometry_) ms_per_pixel_ = 0;
    // So may path tracing, and the exhaustive tracer.
    if (traces_paths(settings) != traces_paths(settings_)) ms_per_pixel_ = 0;
    if (settings.kernel.source != settings_.kernel.source ||
        shows_user_kernel(settings) != shows_user_kernel(settings_))
        ms_per_pixel_ = 0;
    if (is_exhaustive(settings) != is_exhaustive(settings_)) {
        ms_per_pixel_ = is_exhaustive(settings)
                            ? 1e-5 * (static_cast<double>(placed_primitives(renderer_.device().scene())) + 100)
                            : 0;
    }
    if (traces_paths(settings) != traces_paths(settings_)) since_metered_.reset();
    is_metered_ = false;
    keep_history(settings, version);
    timed_geometry_ = renderer_.device().scene().geometry.get();
    settings_ = settings;
    viewport_ = viewport;
    scene_version_ = version;
    return true;
}

void LivePicture::keep_history(const Settings& settings, uint64_t scene_version) {
    constexpr uint32_t cycle = 4096;
    const bool has_moved = settings.camera != settings_.camera;
    settings_.camera = settings.camera;
    if (has_moved && denoises(settings) && settings == settings_ && scene_version == scene_version_) {
        first_sample_ = (first_sample_ + std::max(samples_, 1U)) % cycle;
    } else {
        first_sample_ = 0;
        renderer_.denoiser().reset_history();
    }
}

void LivePicture::restart(Size size) {
    renderer_.denoiser().advance_history();
    samples_ = 0;
    next_row_ = 0;
    needs_blocker_counts_ = shows(settings_, View::blocker);
    film_.reset(renderer_.device().compute().context, size, {0, size.height}, layers_for(settings_));
}

Size LivePicture::preview_size() const {
    constexpr double first_try = 128 * 72;
    const double affordable = ms_per_pixel_ > 0 ? step_budget_ms / ms_per_pixel_ : first_try;
    const double scale = std::sqrt(affordable / static_cast<double>(viewport_.area()));
    if (scale >= 0.9) return viewport_;
    // The scale moves in quarter octaves, so that the picture does not shimmer with every change of speed.
    const double stepped = std::exp2(std::floor(4 * std::log2(scale)) / 4);
    const auto side = [&](uint32_t full) { return static_cast<uint32_t>(std::ceil(full * stepped)); };
    return {side(viewport_.width), side(viewport_.height)};
}

bool LivePicture::refine(Display& display) {
    const double whole_ms = predicted_ms(viewport_.area());
    if (next_row_ == 0 && whole_ms <= step_budget_ms) {
        const double left = report_.target_samples - samples_;
        return advance(viewport_.height, static_cast<uint32_t>(std::clamp(burst_ms / whole_ms, 1.0, left)), display);
    }
    const double affordable = step_budget_ms / predicted_ms(viewport_.width);
    auto rows = static_cast<uint32_t>(std::clamp<double>(affordable, 1, viewport_.height));
    const uint32_t step = renderer_.row_step(settings_);
    const bool shows_groups = shows(settings_, View::imbalance);
    if (rows > step || shows_groups) rows = std::max(rows - rows % step, step);
    return advance(std::min(rows, viewport_.height - next_row_), 1, display);
}

bool LivePicture::advance(uint32_t rows, uint32_t samples, Display& display, bool retraces_constant_views) {
    Launcher& launcher = renderer_.device().launcher();
    const bool completes = next_row_ + rows == film_.rows.count;
    const bool starts_centered = !is_noisy(settings_) || report_.target_samples == 1;
    const Sample next{first_sample_ + samples_, samples_ == 0 && starts_centered, first_sample_,
                      retraces_constant_views};
    launcher.clear_times();
    const Stopwatch watch;
    launcher.run([&] {
        renderer_.add_sample(settings_, film_, {next_row_, rows}, next, samples);
        if (completes) show(samples_ + samples, display);
    });
    record_times(watch.ms() + renderer_.device().take_change_ms(), size_t{rows} * film_.picture.width, samples);

    next_row_ = completes ? 0 : next_row_ + rows;
    if (!completes) return false;
    samples_ += samples;
    next_report_.size = film_.picture;
    next_report_.samples = samples_;
    std::swap(report_, next_report_);
    return true;
}

void LivePicture::show(uint32_t samples, Display& display) {
    display.draw(film_.picture, {[&](const Target& target) {
                                     renderer_.resolve(settings_, film_, samples, target, report_.adaptation);
                                 },
                                 [&] { renderer_.device().launcher().settle(); }});
    report_.summary = next_report_.summary = renderer_.summary();
    look_is_shown_ = true;
}

void LivePicture::record_times(double wall_ms, size_t pixels, uint32_t samples) {
    const Launcher& launcher = renderer_.device().launcher();
    const double measured = std::max(launcher.total_ms(), 1e-3) / static_cast<double>(pixels * samples);
    ms_per_pixel_ = ms_per_pixel_ > 0 ? (ms_per_pixel_ + measured) / 2 : measured;

    if (next_row_ == 0) {
        next_report_.frame_ms = 0;
        next_report_.passes.clear();
    }
    next_report_.frame_ms += wall_ms / samples;
    std::vector<PassTime>& passes = next_report_.passes;
    for (const KernelTime& time : launcher.times()) {
        auto pass =
            std::find_if(passes.begin(), passes.end(), [&](const PassTime& each) { return each.name == time.name; });
        if (pass == passes.end()) pass = passes.insert(pass, {std::string(time.name)});
        const double runs = runs_once(time.name) ? 1 : samples;
        pass->ms += time.ms / runs;
        pass->rays += static_cast<double>(time.tally) / runs;
    }
}

}  // namespace gnomon
