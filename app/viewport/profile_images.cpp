#include "app/viewport/profile_images.h"

#include "engine/render/film/bands.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

/// The colour of a value from 0 to 1.
glm::u8vec4 heat_of(double value) {
    static const std::array<glm::u8vec4, 256> table = [] {
        std::array<glm::u8vec4, 256> colors{};
        for (size_t i = 0; i < colors.size(); ++i) {
            const float place = static_cast<float>(i * (heat_stops.size() - 1)) / static_cast<float>(colors.size());
            const auto stop = static_cast<size_t>(place);
            colors[i] = vec4(glm::mix(heat_stops[stop], heat_stops[stop + 1], glm::fract(place)), 1) * 255.0F;
        }
        return colors;
    }();
    return table[static_cast<size_t>(255 * std::clamp(value, 0.0, 1.0))];
}

/// A ramp ends at a high quantile, so that one interrupted group does not make all the others look alike.
template <class Values, class Read>
double ramp_top(const Values& values, const Read& read) {
    constexpr size_t enough = 20'000;
    std::vector<double> some;
    for (size_t i = 0; i < values.size(); i += (values.size() / enough) | 1U)
        some.push_back(std::invoke(read, values[i]));
    return std::max(quantile(std::move(some), 0.997), 1e-6);
}

template <class Paint>
void for_each_pixel(const Tile& tile, Size size, const Paint& paint) {
    for (uint32_t y = tile.y; y < std::min(tile.y + tile.size.height, size.height); ++y) {
        for (uint32_t x = tile.x; x < std::min(tile.x + tile.size.width, size.width); ++x)
            paint(size_t{y} * size.width + x);
    }
}

/// For each pixel of a timeline, the share of its slots and its time that groups take up.
std::vector<float> timeline_coverage(const LaunchProfile& profile, Size size) {
    std::vector<float> coverage(size.area());
    const float to_pixels = static_cast<float>(size.width) / std::max(profile.span(), 1e-9F);
    const float slot_height = static_cast<float>(size.height) / static_cast<float>(profile.units * profile.slots);
    for (const GroupTime& time : profile.groups) {
        const float from = time.start * to_pixels;
        const float to = std::min(time.end * to_pixels, static_cast<float>(size.width));
        float* row = &coverage[size_t{bar_of(profile, time, size).y} * size.width];
        for (auto x = static_cast<uint32_t>(from); static_cast<float>(x) < to; ++x)
            row[x] += slot_height * (std::min(to, static_cast<float>(x + 1)) - std::max(from, static_cast<float>(x)));
    }
    return coverage;
}

}  // namespace

MapImage map_image(const LaunchProfile& profile, ProfileMap map) {
    MapImage image{profile.items(), ColorRows(profile.items().area(), glm::u8vec4(0)), 1};
    if (map == ProfileMap::steps) {
        image.top = std::max(ramp_top(profile.steps, std::identity()), 2.0);
        std::transform(profile.steps.begin(), profile.steps.end(), image.colors.begin(),
                       [&](uint32_t steps) { return heat_of(steps / image.top); });
        return image;
    }
    if (map == ProfileMap::time) image.top = ramp_top(profile.groups, &GroupTime::duration);
    for (const GroupTime& time : profile.groups) {
        const glm::u8vec4 color =
            heat_of(map == ProfileMap::time ? time.duration() / image.top : profile.imbalance_of(time));
        for_each_pixel({time.x, time.y, profile.group}, image.size, [&](size_t pixel) { image.colors[pixel] = color; });
    }
    return image;
}

Tile bar_of(const LaunchProfile& profile, const GroupTime& time, Size size) {
    const auto between = [](double from, double to, uint32_t pixels, uint32_t gap_from) {
        const uint32_t first = std::min(static_cast<uint32_t>(from * pixels), pixels - 1);
        const uint32_t length = std::clamp(static_cast<uint32_t>(to * pixels), first + 1, pixels) - first;
        return std::pair(first, length >= gap_from ? length - 1 : length);
    };
    const double span = std::max(profile.span(), 1e-9F);
    const double rows = static_cast<double>(profile.units) * profile.slots;
    const double row = static_cast<double>(time.unit) * profile.slots + time.slot;
    const auto [x, width] = between(time.start / span, time.end / span, size.width, 6);
    const auto [y, height] = between(row / rows, (row + 1) / rows, size.height, 3);
    return {x, y, {width, height}};
}

TimelineImage timeline_image(const LaunchProfile& profile, Size size, bool marks_tail) {
    TimelineImage image{size, ColorRows(size.area(), glm::u8vec4(0)),
                        std::vector<uint32_t>(size.area(), TimelineImage::no_group)};
    if (size.area() == 0) return image;
    const double top = ramp_top(profile.groups, &GroupTime::duration);
    for (uint32_t index = 0; index < profile.groups.size(); ++index) {
        const GroupTime& time = profile.groups[index];
        const glm::u8vec4 color = marks_tail && time.is_in_tail ? tail_color : heat_of(time.duration() / top);
        for_each_pixel(bar_of(profile, time, size), size, [&](size_t pixel) {
            uint32_t& shown = image.groups[pixel];
            if (shown != TimelineImage::no_group && profile.groups[shown].duration() >= time.duration()) return;
            shown = index;
            image.colors[pixel] = color;
        });
    }
    const std::vector<float> coverage = timeline_coverage(profile, size);
    const bool shares_rows = profile.units * profile.slots > size.height;
    image.busy.resize(size.width);
    for (size_t pixel = 0; pixel < coverage.size(); ++pixel) {
        image.busy[pixel % size.width] += coverage[pixel] / static_cast<float>(size.height);
        glm::u8vec4& color = image.colors[pixel];
        const float faintest = color == tail_color ? 0.75F : 0.4F;
        if (shares_rows && color.a > 0)
            color.a = static_cast<uint8_t>(255 * std::min(faintest + 0.6F * coverage[pixel], 1.0F));
    }
    return image;
}

}  // namespace gnomon
