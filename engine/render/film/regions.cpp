#include "engine/render/film/regions.h"

#include <algorithm>

namespace gnomon {

Tile inset_in(Size picture) {
    const uint32_t side = std::min(picture.width, picture.height) / 3;
    return {picture.width - side, picture.height - side, {side, side}};
}

Regions::Regions(const Settings& settings, Size picture, Rows rows) {
    const Tile whole{0, 0, picture};
    const auto add = [&](View view, uint32_t left, uint32_t right, uint32_t top, uint32_t bottom, const Tile& canvas) {
        top = std::max(top, rows.first);
        bottom = std::min(bottom, rows.end());
        if (left < right && top < bottom)
            regions_.at(count_++) = {view, {left, top, {right - left, bottom - top}}, canvas};
    };
    const double split_fraction = settings.compare ? std::clamp(settings.split, 0.0, 1.0) : 1;
    const auto split = static_cast<uint32_t>(std::lround(split_fraction * picture.width));
    const auto add_views = [&](uint32_t right, uint32_t top, uint32_t bottom) {
        add(settings.view, 0, std::min(split, right), top, bottom, whole);
        add(settings.compare.value_or(settings.view), split, right, top, bottom, whole);
    };
    if (!settings.light_inset || settings.lighting.lights.empty()) {
        add_views(picture.width, 0, picture.height);
        return;
    }
    const Tile inset = inset_in(picture);
    add_views(picture.width, 0, inset.y);
    add_views(inset.x, inset.y, picture.height);
    add(View::light, inset.x, picture.width, inset.y, picture.height, inset);
}

}  // namespace gnomon
