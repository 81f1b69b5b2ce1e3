// Runs of a user's kernel, and of instrumented versions of it, on the real device.
#pragma once

#include "engine/render/check/instruments.h"
#include "engine/render/check/sessions.h"

namespace gnomon::checking {

/// A run over the whole picture.
struct TrialImage {
    Sample sample;
    std::vector<vec4> pixels;  ///< of the rows that were done in time
    std::optional<Finding> fault;
    Tile last;  ///< the work-items that ran last
};

/// Counts the pixels that are NaN, infinite or still poisoned.
FilmSummary faults_in(const TrialImage& drawn, Size picture);
/// The first pixel in which two images differ by more than rounding.
std::optional<glm::uvec2> first_difference(const TrialImage& a, const TrialImage& b, Size picture);

class KernelTrials {
public:
    /// The request must outlive it. Throws if the kernel does not compile, or its work-group is refused.
    KernelTrials(const CheckRequest& request, const std::stop_token& stop);

    const PassReport& pass() const { return pass_; }
    /// All work-items, with the padding.
    Tile everything() const { return {0, 0, pass_.plan.padded}; }

    struct Variant {
        const Instrumenter* instrumenter = nullptr;
        std::optional<Size> group;
        uint8_t poison = 0xff;  ///< each byte of the image before the run
    };

    /// Gives up after several times the time limit. A variant that does not compile gives no pixels.
    TrialImage draw(Sample sample, const Variant& variant);
    /// Runs those work-items in order, at most `max_items` at a time, until some print notes. Empty if a fault ends it.
    std::optional<std::vector<Note>> first_notes(const Instrumenter& instrumenter, Sample sample, const Tile& items,
                                                 size_t max_items);
    /// Whether the last work-group of a picture of that size does harm.
    bool fails_at(Size picture, Sample sample);

private:
    Settings settings_for(const Variant& variant) const;
    /// Hands `visit` ever larger pieces of `items`, until it returns false or time is up.
    void in_pieces(const Tile& items, Size group, size_t max_items,
                   const std::function<bool(const Tile&)>& visit) const;

    const CheckRequest& request_;
    TrialDevice device_;
    PassReport pass_;
};

}  // namespace gnomon::checking
