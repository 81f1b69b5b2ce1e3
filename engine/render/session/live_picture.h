#pragma once

#include <string>
#include <vector>

#include "engine/render/film/blocker_counts.h"
#include "engine/render/film/target.h"
#include "engine/render/integrators/renderer.h"
#include "engine/render/session/frame_report.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// The picture in a window. It follows the settings at once, at a lower resolution if need be, and is refined
/// progressively while they do not change.
class LivePicture {
public:
    /// The renderer must outlive the picture.
    explicit LivePicture(Renderer& renderer) : renderer_(renderer) {}

    /// Does a few tens of milliseconds of work at most, and says whether the display got a new picture. It notices
    /// changes of the settings, the viewport and the renderer's scene by itself.
    bool step(const Settings& settings, Size viewport, Display& display);

    /// Traces and shows one whole sample at full size, however long it takes. It traces every pixel of every view, even
    /// if the picture is already finished, so its time is that of a real frame.
    void full_frame(const Settings& settings, Size viewport, Display& display);

    /// Whether `step` has nothing more to do until something changes.
    bool finished() const { return has_all_samples() && !needs_blocker_counts_ && is_exposed(); }
    /// The counts of the `blocker` view, from the last time that the picture was finished.
    const BlockerCounts& blockers() const { return blockers_; }
    const FrameReport& report() const { return report_; }

private:
    bool has_all_samples() const { return samples_ >= report_.target_samples && report_.size == viewport_; }
    bool is_exposed() const { return is_metered_ && report_.adaptation == adaptation_; }
    /// Eases the auto-exposure toward the metered value, or with `at_once` jumps to it.
    void update_exposure(bool at_once);
    /// Takes over the settings, and returns whether accumulation has to restart.
    bool take_settings(const Settings& settings, Size viewport);
    void keep_history(const Settings& settings, uint64_t scene_version);
    void update_blocker_counts();
    void restart(Size size);
    Size preview_size() const;
    double predicted_ms(size_t pixels) const { return ms_per_pixel_ * static_cast<double>(pixels); }
    bool refine(Display& display);
    /// Adds `samples` to the next `rows` rows, and shows the film if those are its last rows.
    bool advance(uint32_t rows, uint32_t samples, Display& display, bool retraces_constant_views = false);
    void show(uint32_t samples, Display& display);
    void record_times(double wall_ms, size_t pixels, uint32_t samples);

    Renderer& renderer_;
    Settings settings_;
    Size viewport_;
    uint64_t scene_version_ = 0;
    bool look_is_shown_ = true;

    Film film_;
    uint32_t samples_ = 0;  ///< the number that every row has
    uint32_t next_row_ = 0;
    /// While the camera moves, each frame starts at a new sample index. Otherwise the denoiser's history would only
    /// repeat the same noise.
    uint32_t first_sample_ = 0;
    double ms_per_pixel_ = 0;  ///< 0 until something has been traced
    const Geometry* timed_geometry_ = nullptr;
    FrameReport next_report_;
    FrameReport report_;
    BlockerCounts blockers_;
    bool needs_blocker_counts_ = false;
    bool is_metered_ = false;
    float adaptation_ = 0;  ///< as last metered
    std::optional<Stopwatch> since_metered_;
    double metering_ms_ = 0;
};

}  // namespace gnomon
