#include "engine/render/check/kernel_trials.h"

#include <algorithm>
#include <bit>

#include "engine/support/stopwatch.h"
#include "kernels/film/summary_types.h"

namespace gnomon::checking {
namespace {

glm::uvec2 pixel_numbered(size_t index, Size picture) {
    return {index % picture.width, index / picture.width};
}

Settings showing_only_kernel(Settings settings) {
    settings.view = View::kernel;
    settings.compare.reset();
    settings.light_inset = false;
    return settings;
}

}  // namespace

FilmSummary faults_in(const TrialImage& drawn, Size picture) {
    FilmSummary summary;
    for (size_t i = 0; i < drawn.pixels.size(); ++i) {
        const vec4& pixel = drawn.pixels[i];
        if (!glm::any(glm::isnan(pixel)) && !glm::any(glm::isinf(pixel))) continue;
        const PixelFault fault = glm::any(glm::equal(std::bit_cast<glm::uvec4>(pixel), glm::uvec4(UNWRITTEN)))
                                     ? PixelFault::unwritten
                                 : glm::any(glm::isnan(pixel)) ? PixelFault::nan
                                                               : PixelFault::infinite;
        // A work-item that has not run may be the one that writes it.
        if (fault == PixelFault::unwritten && drawn.pixels.size() < picture.area()) continue;
        FaultyPixels& pixels = summary.faults.at(static_cast<size_t>(fault));
        if (pixels.count++ == 0) pixels.first = pixel_numbered(i, picture);
    }
    return summary;
}

std::optional<glm::uvec2> first_difference(const TrialImage& a, const TrialImage& b, Size picture) {
    if (a.pixels.size() < picture.area() || b.pixels.size() < picture.area()) return std::nullopt;
    const auto is_poison = [](float value) {
        const auto bits = std::bit_cast<uint32_t>(value);
        return bits == (bits & 0xffU) * 0x01010101U && bits != 0;
    };
    for (size_t i = 0; i < picture.area(); ++i) {
        for (int channel = 0; channel < 4; ++channel) {
            const float x = a.pixels[i][channel];
            const float y = b.pixels[i][channel];
            const bool agree = x == y || (std::isnan(x) && std::isnan(y)) || (is_poison(x) && is_poison(y)) ||
                               std::abs(x - y) <= 1e-4F * (1 + std::min(std::abs(x), std::abs(y)));
            if (!agree) return pixel_numbered(i, picture);
        }
    }
    return std::nullopt;
}

KernelTrials::KernelTrials(const CheckRequest& request, const std::stop_token& stop)
    : request_(request),
      device_(request, kernel_for(request.settings, View::kernel)->source.includes_scene ? request.scene : Scene{},
              stop),
      pass_(device_.passes(showing_only_kernel(request.settings)).front()) {}

Settings KernelTrials::settings_for(const Variant& variant) const {
    Settings settings = showing_only_kernel(request_.settings);
    settings.launch.kernels[pass_.name] = {variant.group.value_or(pass_.group), pass_.stack, pass_.method,
                                           pass_.macros};
    if (variant.instrumenter != nullptr)
        settings.kernel.source = with_text(*settings.kernel.source, variant.instrumenter->text());
    return settings;
}

void KernelTrials::in_pieces(const Tile& items, Size group, size_t max_items,
                             const std::function<bool(const Tile&)>& visit) const {
    const double budget_ms = 1000 * std::max(20.0, 10 * request_.time_limit_s);
    constexpr double brief_ms = 100;
    const Size padded{divide_round_up(items.size.width, group.width) * group.width,
                      divide_round_up(items.size.height, group.height) * group.height};
    std::optional<Stopwatch> since_first;  // the first launch may include compiling
    size_t limit = group.area();
    for (std::optional<Tile> piece = next_tile(padded, group, {}, limit); piece;
         piece = next_tile(padded, group, *piece, limit)) {
        const Stopwatch watch;
        if (!visit({items.x + piece->x, items.y + piece->y, piece->size})) return;
        limit = std::min(watch.ms() < brief_ms ? 4 * limit : limit, max_items);
        if (!since_first) since_first.emplace();
        if (since_first->ms() > budget_ms) return;
    }
}

TrialImage KernelTrials::draw(Sample sample, const Variant& variant) {
    const Settings settings = settings_for(variant);
    const Size picture = request_.picture;
    TrialImage drawn{sample};
    const auto work = [&](Renderer& renderer) {
        Buffer<vec4>& image = *renderer.run_kernel(settings, picture, {.keeps_image = true}, sample).image;
        image.fill(variant.poison);
        constexpr size_t min_items = 1024;
        constexpr size_t min_pieces = 128;
        in_pieces({0, 0, picture}, variant.group.value_or(pass_.group),
                  std::max(picture.area() / min_pieces, min_items), [&](const Tile& piece) {
                      drawn.last = piece;
                      renderer.run_kernel(settings, picture, {.pixels = {piece}, .keeps_image = true}, sample);
                      return true;
                  });
        const Tile& last = drawn.last;
        const uint32_t rows = last.y + (last.x + last.size.width >= picture.width ? last.size.height : 0);
        drawn.pixels = image.read(size_t{picture.width} * std::min(rows, picture.height));
    };
    if (variant.instrumenter != nullptr || variant.group) {
        device_.try_to_run(work);
    } else {
        drawn.fault = device_.run(work);
    }
    return drawn;
}

std::optional<std::vector<Note>> KernelTrials::first_notes(const Instrumenter& instrumenter, Sample sample,
                                                           const Tile& items, size_t max_items) {
    const Settings settings = settings_for({&instrumenter});
    std::vector<Note> notes;
    const auto work = [&](Renderer& renderer) {
        renderer.run_kernel(settings, request_.picture, {}, sample);
        in_pieces(items, pass_.group, max_items, [&](const Tile& piece) {
            renderer.run_kernel(settings, request_.picture, {.pixels = {piece}, .keeps_image = true}, sample);
            notes = notes_in(renderer.device().compute().context.take_output());
            return notes.empty();
        });
    };
    return device_.try_to_run(work) ? std::optional(notes) : std::nullopt;
}

bool KernelTrials::fails_at(Size picture, Sample sample) {
    const auto work = [&](Renderer& renderer) {
        renderer.run_kernel(settings_for({}), picture, {.pixels = {{picture.width - 1, picture.height - 1, {1, 1}}}},
                            sample);
    };
    const std::optional<Finding> fault = device_.run(work);
    return fault && fault->kind == FaultKind::out_of_bounds;
}

}  // namespace gnomon::checking
