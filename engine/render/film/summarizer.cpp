#include "engine/render/film/summarizer.h"

#include "engine/render/film/regions.h"

namespace gnomon {

bool Summarizer::may_be_faulty(View view) const {
    return is_users(view) || (info_of(view).needs == Needs::all_lights && device_.compute().kernels.are_edited());
}

Steps Summarizer::steps(const Settings& settings, const Film& film) {
    Steps steps;
    for (const Region& region : Regions(settings, film.picture, film.rows)) {
        if (!may_be_faulty(region.view)) continue;
        const Tile& pixels = region.pixels;
        const auto launch = [this, &film, pixels,
                             wants_range = uint32_t{region.view == View::watch}](const Step& step) {
            const uint32_t start = (pixels.y - film.rows.first) * film.picture.width + pixels.x;
            device_.launch(step, start, film.picture.width, pixels.size.height, wants_range, film.pixels, record_);
        };
        const Size items{pixels.size.width, divide_round_up(pixels.size.height, SUMMARY_ROWS)};
        steps.first.push_back(device_.prepare(pass::summarize_film, settings.launch, items).with(launch));
    }
    return steps;
}

FilmSummary Summarizer::summarize(const Settings& settings, const Film& film) {
    const Steps all = steps(settings, film);
    if (all.first.empty()) return {};
    record_.reserve(device_.compute().context, 1, "the picture's summary");
    record_.fill(0);
    all.launch();
    device_.launcher().settle();
    const shared::SummaryRecord record = record_.read(1).front();

    // A map's hit count holds the two numbers that `log_elements` has packed.
    FilmSummary summary{.channels = record.max_hit_count & 3U, .components = record.max_hit_count >> 2U};
    for (size_t kind = 0; kind < FAULT_KINDS; ++kind) {
        const uint32_t first = ~record.flipped_first[kind];
        if (record.counts[kind] > 0)
            summary.faults.at(kind) = {record.counts[kind],
                                       {first % film.picture.width, film.rows.first + first / film.picture.width}};
    }
    for (int channel = 0; summary.channels > 0 && channel < 3; ++channel) {
        const float low = shared::from_ordered_bits(~record.flipped_low[channel]);
        const float high = shared::from_ordered_bits(record.high[channel]);
        if (low <= high) std::tie(summary.low[channel], summary.high[channel]) = std::pair(low, high);
    }
    return summary;
}

}  // namespace gnomon
