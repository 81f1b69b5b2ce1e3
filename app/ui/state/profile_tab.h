#pragma once

#include <memory>

#include "app/viewport/profile_images.h"
#include "app/viewport/profile_state.h"

namespace gnomon {

/// An image that is made again only when its profile or its `Choice` changes.
template <class Image, class Choice>
struct CachedImage {
    std::shared_ptr<const ProfileResult> result;
    Choice choice{};
    Image image;
    uint32_t texture = 0;  ///< lasts as long as the window's GL context

    /// Returns whether the image has to be made again.
    bool takes(const std::shared_ptr<const ProfileResult>& next, Choice next_choice) {
        const bool is_new = next != result || next_choice != choice;
        result = next;
        choice = next_choice;
        return is_new;
    }
};

/// What the window shows of the chosen kernel's profile.
struct ProfileTab {
    bool measures = false;  ///< the map and the timeline need it
    ProfileMap map = ProfileMap::none;
    bool timeline_shown = false;
    uint64_t repeats = 0;

    std::optional<uint32_t> hovered;  ///< the group under the pointer, in the picture or in the timeline
    std::optional<uint32_t> hovered_bar;
    CachedImage<MapImage, ProfileMap> drawn_map;
    CachedImage<TimelineImage, Size> drawn_timeline;

    ProfileRequest request(const std::string& kernel) const {
        return {measures, kernel, map == ProfileMap::steps || map == ProfileMap::imbalance, repeats};
    }
};

}  // namespace gnomon
