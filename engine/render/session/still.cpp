#include "engine/render/session/still.h"

#include <algorithm>
#include <future>

#include "engine/render/device/frame_setup.h"
#include "engine/render/film/regions.h"
#include "engine/render/session/device_scheduler.h"
#include "engine/render/session/exposure_meter.h"
#include "engine/render/session/still_tile.h"
#include "engine/render/sun_steps.h"

namespace gnomon {
namespace {

/// A view whose samples are all alike is traced only once, so its samples cannot be split among devices.
bool can_split_samples(const Settings& settings, Size size) {
    const Regions regions(settings, size, {0, size.height});
    return std::none_of(regions.begin(), regions.end(),
                        [](const Region& region) { return info_of(region.view).varies == Varies::nothing; });
}

FilmLayers layers_in(StillForm form, const Settings& settings) {
    FilmLayers layers = layers_for(settings);
    layers.aovs = layers.aovs || (form == StillForm::layered && !shows_only_user_kernel(settings));
    // The floor is only for display, and the shadows on a transparent ground need an alpha channel.
    layers.shadows =
        layers.shadows && (form == StillForm::for_eye || (form == StillForm::layered && !shows_floor(settings)));
    layers.outlines = layers.outlines && form == StillForm::for_eye;
    layers.alpha = form == StillForm::layered ? shows_user_kernel(settings) : layers.alpha;
    return layers;
}

class StillMaker {
public:
    StillMaker(DeviceScheduler& scheduler, const Settings& settings, Size size, StillForm form,
               const StillOptions& options)
        : scheduler_(scheduler),
          settings_(settings),
          size_(size),
          form_(form),
          adaptation_(options.adaptation.value_or(0)),
          options_(options),
          splits_samples_(can_split_samples(settings, size)),
          peers_(splits_samples_ ? options.peers : nullptr),
          layers_(layers_in(form, settings)),
          margin_(denoises(settings) ? Denoiser::filter_radius : 0),
          wanted_(target_samples(settings)) {}

    Still make() {
        const bool keeps_picture = options_.peers == nullptr || options_.peers->rank() == 0;
        if (!keeps_picture && !splits_samples_) return {};
        Still still;
        std::future<void> cleared =
            keeps_picture ? start_blank_still(settings_, size_, form_, still) : std::future<void>();
        still.samples = wanted_;
        const uint32_t tile = rows_per_tile();
        for (uint32_t first = 0; first < size_.height; first += tile) {
            const Rows rows{first, std::min(tile, size_.height - first)};
            const uint32_t samples = render(rows, still.samples);
            // Later tiles take no more samples than this one got, so that running out of time leaves no seam.
            still.samples = std::min(still.samples, samples);
            if (keeps_picture && first == 0) {
                still.exposure = expose();
                cleared.get();
            }
            if (keeps_picture)
                finish_tile({scheduler_.lead(), scheduler_.film(), rows, samples}, settings_, form_, still);
        }
        for (std::string& warning :
             keeps_picture ? warnings_among(scheduler_.lead().passes(settings_, size_)) : std::vector<std::string>())
            still.warnings.push_back(std::move(warning));
        still.sampling_ms = sampling_ms_;
        still.samples_by_device = scheduler_.samples_by_device();
        still.warnings.insert(still.warnings.end(), scheduler_.failures().begin(), scheduler_.failures().end());
        return still;
    }

private:
    /// Returns the total exposure, after metering if needed. The samples do not depend on what auto-exposure adds.
    float expose() {
        if (form_ == StillForm::for_eye && !options_.adaptation)
            adaptation_ = metered_adaptation(scheduler_.lead(), settings_, size_);
        return settings_.look.exposure + adaptation_;
    }

    uint32_t rows_per_tile() {
        uint64_t bytes = uint64_t{1} << 30U;
        for (Renderer* renderer : scheduler_.working()) {
            const Device& device = renderer->device().compute().context.device();
            bytes = std::min({bytes, device.max_allocation,
                              device.global_memory /
                                  (layers_.aovs || layers_.shadows || layers_.outlines || layers_.alpha ? 8 : 4)});
        }
        uint32_t rows = rows_within(bytes / (sizeof(vec4) * (layers_.aovs ? AOV_COUNT : 1)), size_.width,
                                    scheduler_.lead().row_step(settings_));
        if (rows < size_.height) rows = rows > 2 * margin_ ? rows - 2 * margin_ : 1;
        return peers_ != nullptr ? peers_->all_reduce_min(rows) : rows;
    }

    uint32_t render(Rows rows, uint32_t max_samples) {
        const uint32_t first = rows.first - std::min(rows.first, margin_);
        Assignment assignment{size_, {first, std::min(rows.end() + margin_, size_.height) - first}, layers_};
        assignment.centered = wanted_ == 1;
        const uint32_t step = peers_ != nullptr ? peers_->count() : 1;
        for (uint32_t i = peers_ != nullptr ? peers_->rank() : 0; i < max_samples; i += step)
            assignment.samples.push_back(i);
        assignment.should_continue = [&, earlier_ms = sampling_ms_](uint32_t done, double ms) {
            sampling_ms_ = earlier_ms + ms;
            double fraction_done = done / static_cast<double>(assignment.samples.size());
            if (options_.seconds && rows.first == 0)
                fraction_done = std::max(fraction_done, ms / 1000 / (*options_.seconds * rows.count / size_.height));
            // Stopping partway through a day's samples would bias the number of hours, and not just leave it noisy.
            if ((sums_days(settings_.view) || sums_days(settings_.compare.value_or(settings_.view))) &&
                done < samples_per_day)
                fraction_done = std::min(fraction_done, static_cast<double>(done) / samples_per_day);
            if (options_.progress)
                options_.progress((rows.first + rows.count * std::min(fraction_done, 1.0)) / size_.height);
            return fraction_done < 1 && (options_.interrupted == nullptr || !*options_.interrupted);
        };
        const uint32_t samples = scheduler_.render(settings_, assignment, !splits_samples_);
        return peers_ != nullptr ? reduce_over_peers(samples) : samples;
    }

    uint32_t reduce_over_peers(uint32_t own_samples) {
        Film& film = scheduler_.film();
        if (own_samples == 0) {
            for (Buffer<vec4>* layer : {&film.pixels, &film.aovs, &film.shadows, &film.outlines, &film.alpha})
                layer->fill(0);
        }
        FilmSums sums = read_sums(film, own_samples);
        auto samples = static_cast<float>(own_samples);
        peers_->all_reduce_sum({&samples, 1});
        sums.samples = static_cast<uint32_t>(samples);
        for (std::vector<vec4>* values : sums.layers()) {
            unpack_counts(*values);
            peers_->all_reduce_sum({reinterpret_cast<float*>(values->data()), 4 * values->size()});
            pack_counts(*values, sums.samples);
        }
        write_sums(sums, film);
        return sums.samples;
    }

    DeviceScheduler& scheduler_;
    const Settings& settings_;
    Size size_;
    StillForm form_;
    float adaptation_;
    const StillOptions& options_;
    bool splits_samples_;
    Peers* peers_;
    FilmLayers layers_;
    uint32_t margin_;
    uint32_t wanted_;
    double sampling_ms_ = 0;
};

}  // namespace

Still render_still(std::span<Renderer* const> renderers, const Settings& settings, Size size, StillForm form,
                   const StillOptions& options) {
    DeviceScheduler scheduler(renderers);
    return render_still(scheduler, settings, size, form, options);
}

Still render_still(DeviceScheduler& scheduler, const Settings& settings, Size size, StillForm form,
                   const StillOptions& options) {
    const std::vector<Renderer*> renderers = scheduler.working();
    // Among several devices, one that refuses the settings fails at its first launch and leaves its share to the
    // others.
    for (const PassReport& pass :
         renderers.size() == 1 ? renderers.front()->passes(settings, size) : std::vector<PassReport>()) {
        if (pass.plan.refusal) throw RefusedLaunch(pass.plan.refusal->reason);
    }
    return StillMaker(scheduler, settings, size, form, options).make();
}

Still render_still(Renderer& renderer, const Settings& settings, Size size, StillForm form,
                   const StillOptions& options) {
    return render_still(std::array{&renderer}, settings, size, form, options);
}

}  // namespace gnomon
