#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/render/integrators/renderer.h"
#include "engine/render/tuning/picture_difference.h"

namespace gnomon {

/// Device time in milliseconds, by kernel name.
using KernelTimes = std::map<std::string, double, std::less<>>;

double total_of(const KernelTimes& times);

/// One way to draw the frame. What the pointers point to must outlive it.
struct Entrant {
    Entrant() = default;
    Entrant(LaunchSettings settings) : launch(std::move(settings)) {}  // NOLINT(google-explicit-constructor)

    LaunchSettings launch;
    const KernelSettings* kernel = nullptr;     ///< another version of the user's kernel, or other values for it
    KernelLibrary::Version* version = nullptr;  ///< another version of the built-in kernels
};

/// Draws one sample of the shaded view or of the user's kernel off screen, under any launch settings and at any size.
/// The bands of a user's kernel must come in order.
class FrameTimer {
public:
    /// The renderer must outlive it. Only the camera, lighting, transport, look and kernel are taken from the settings.
    FrameTimer(Renderer& renderer, const Settings& settings);

    RenderDevice& device() { return renderer_.device(); }
    std::vector<PassReport> passes(const Entrant& entrant, Size picture);
    /// Starts compiling the entrant's kernels, without waiting for them.
    void start_compiling(const Entrant& entrant);
    /// See `Renderer::row_step`.
    uint32_t row_step(const Entrant& entrant);
    /// How many pixels the device has memory to draw at once.
    uint64_t max_pixels();
    /// The settings of the last call, which are the ones to suspect if that call crashed.
    const Settings& last_settings() const { return settings_; }

    /// Has each entrant draw the rows, and waits once for all of them. With `only`, just that kernel is launched, on
    /// inputs that are made once. Where its inputs do not last, as in the path tracer's queues, all kernels are.
    std::vector<KernelTimes> time_each(std::span<const Entrant> entrants, Size picture, Rows rows,
                                       std::string_view only = {});
    KernelTimes time(const Entrant& entrant, Size picture, Rows rows, std::string_view only = {}) {
        return time_each({&entrant, 1}, picture, rows, only).front();
    }
    KernelTimes time(const Entrant& entrant, Size picture) { return time(entrant, picture, {0, picture.height}); }

    // These two draw into poisoned buffers, so that a kernel which skips some of its output cannot go unnoticed.
    KernelTimes draw_reference(const Entrant& entrant, Size picture, Rows rows);
    KernelTimes draw_to_compare(const Entrant& entrant, Size picture, Rows rows);
    /// Whether drawing those rows leaves something to compare. A user's kernel has no picture until its last band.
    bool completes_film(Size picture, Rows rows) const { return !is_users_ || rows.end() == picture.height; }
    /// Compares the last of each, on the device.
    PictureDifference compare(float tolerance) { return compare(shot_, tolerance); }
    /// Counts the reference's faulty pixels.
    PictureDifference check_reference() { return compare(reference_, 0); }

private:
    struct Shot {
        Film film;
        Buffer<uint32_t> shown;
    };
    /// The rows whose inputs the buffers between the passes hold, for as long as nothing else is launched.
    struct Inputs {
        Size picture;
        uint32_t first_row = 0;
        uint32_t rows = 0;
        uint64_t launches = 0;

        bool operator==(const Inputs&) const = default;
    };

    const Settings& settings_with(const Entrant& entrant);
    void allocate(Shot& shot, Size picture, Rows rows);
    bool runs_alone(std::string_view kernel, const Entrant& entrant, Size band);
    void enqueue(const Entrant& entrant, const Shot& shot, Rows rows, std::string_view only);
    std::vector<KernelTimes> draw(std::span<const Entrant> entrants, const Shot& shot, Rows rows,
                                  std::string_view only);
    KernelTimes draw_poisoned(const Entrant& entrant, Shot& shot, Size picture, Rows rows);
    PictureDifference compare(const Shot& shot, float tolerance);

    Renderer& renderer_;
    bool is_users_;
    KernelSettings kernel_;
    Settings settings_;
    Shot shot_;
    Shot reference_;
    Buffer<uint32_t> totals_;
    Inputs inputs_;
};

}  // namespace gnomon
