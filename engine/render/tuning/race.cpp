#include "engine/render/tuning/race.h"

#include <algorithm>
#include <numeric>

namespace gnomon {

void Race::start_round(std::vector<Entrant> entrants, std::string only) {
    entrants_ = std::move(entrants);
    only_ = std::move(only);
    tolerance_.reset();
    times_.assign(entrants_.size(), {});
    band_ = {};
}

void Race::start_comparing(const Entrant& incumbent, const Entrant& challenger, float tolerance) {
    start_round({incumbent, challenger});
    tolerance_ = tolerance;
    difference_ = {};
}

KernelTimes Race::draw(size_t entrant) {
    const Size picture = config_.picture;
    if (!tolerance_) return timer_.time(entrants_[entrant], picture, band_, only_);
    KernelTimes times = entrant == 0 ? timer_.draw_reference(entrants_[0], picture, band_)
                                     : timer_.draw_to_compare(entrants_[entrant], picture, band_);
    if (waiting_.empty() && timer_.completes_film(picture, band_)) difference_.add(timer_.compare(*tolerance_));
    return times;
}

void Race::start_band() {
    // A band is at least one row of the incumbent's work-groups, unless those are taller than any default's.
    constexpr uint32_t tallest_default_group = 32;
    const Size picture = config_.picture;
    const uint32_t step = timer_.row_step(entrants_.front());
    const double min_pixels = static_cast<double>(picture.width) * std::min(step, tallest_default_group);
    const double pixels = std::min(std::max(config_.band_ms / config_.ms_per_pixel, min_pixels),
                                   static_cast<double>(timer_.max_pixels()));
    const uint32_t rows_left = picture.height - band_.end();
    const bool takes_the_rest = pixels >= static_cast<double>(picture.width) * rows_left;
    band_ = {band_.end(), takes_the_rest ? rows_left : rows_within(static_cast<uint64_t>(pixels), picture.width, step)};

    // Each band's times raise the estimate at once, but it only halves from one band to the next: cheap rows, such as
    // the sky's, are often followed by costly ones.
    config_.ms_per_pixel /= 2;
    waiting_.resize(entrants_.size());
    std::iota(waiting_.begin(), waiting_.end(), 0);
    std::shuffle(waiting_.begin(), waiting_.end(), random_);
}

bool Race::step() {
    if (waiting_.empty()) start_band();
    const size_t entrant = waiting_.back();
    waiting_.pop_back();
    const KernelTimes times = draw(entrant);
    for (const auto& [kernel, ms] : times) times_[entrant][kernel] += ms;
    const double pixels = static_cast<double>(config_.picture.width) * band_.count;
    config_.ms_per_pixel = std::max({config_.ms_per_pixel, total_of(times) / pixels, 1e-12});
    return !waiting_.empty() || band_.end() < config_.picture.height;
}

}  // namespace gnomon
