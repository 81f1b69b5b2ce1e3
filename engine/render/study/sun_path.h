#pragma once

#include "engine/render/device/render_device.h"
#include "engine/scene/sun.h"
#include "engine/study/days.h"

namespace gnomon {

/// The sky as one point of a surface sees it, with the sun's way through it.
struct SunPath {
    struct Blocker {
        uint32_t object = 0;
        std::string name;
        double hours = 0;  ///< that it takes over the study's days
        double sky = 0;    ///< the share that it hides, as in the `sky` view
    };

    /// What is in one direction.
    struct Sight {
        bool faces_away = false;
        std::optional<size_t> blocker;  ///< the nearest that stops the light, or else that dims it
        bool lets_light_through = false;

        bool is_lit() const { return !faces_away && (!blocker || lets_light_through); }
        bool operator==(const Sight&) const = default;
    };

    struct SunSpell {
        Spell spell;
        Sight sight;
    };

    /// A stretch of one bearing that is not open sky. Angles are in degrees.
    struct Patch {
        double azimuth = 0;  ///< of its middle
        double low = 0;
        double high = 0;
        Sight sight;
    };
    static constexpr double patch_width = 2;

    Days days;
    double hours = 0;  ///< of direct sun over those
    double hours_facing_away = 0;
    std::vector<Blocker> blockers;  ///< the one that takes the most hours, and then the most sky, comes first
    std::vector<Patch> skyline;     ///< by azimuth, and then from the bottom up

    SunPlace place;                ///< on the sun's date if that is among the days, and else on the first
    std::vector<SunSpell> spells;  ///< from its sunrise to its sunset
};

/// The settings have a placed sun. The normal is of unit length.
SunPath sun_path_at(RenderDevice& device, const Settings& settings, const dvec3& position, const dvec3& normal);

/// Such as "lit", "faces away", "behind Tower" or "through Pane".
std::string sight_text(const SunPath& path, const SunPath::Sight& sight);

}  // namespace gnomon
