#pragma once

#include "engine/render/settings.h"
#include "engine/scene/sun.h"
#include "engine/study/days.h"

namespace gnomon {

class RenderDevice;

/// A sun-path diagram: the sky as one point of a surface sees it, and the sun's course through it.
struct SunPath {
    struct Blocker {
        uint32_t object = 0;
        std::string name;
        double hours = 0;         ///< of sun that removing this object alone gives back, over the study's days
        double shared_hours = 0;  ///< those of `SunPath::shared_hours` in which this object is in the way
        double sky = 0;           ///< what removing it alone adds to the `sky` view
    };

    /// What the point sees in one direction.
    struct Sight {
        bool faces_away = false;
        std::optional<size_t> blocker;    ///< the closest opaque one, or else the closest that dims the light
        bool lets_light_through = false;  ///< enough to count as sun

        bool is_lit() const { return !faces_away && (!blocker || lets_light_through); }
        bool operator==(const Sight&) const = default;
    };

    struct SunSpell {
        TimeInterval spell;
        Sight sight;
    };

    /// A range of elevations at one azimuth that is not open sky. Angles are in degrees.
    struct Patch {
        double azimuth = 0;  ///< of its centre
        double low = 0;
        double high = 0;
        Sight sight;
    };
    static constexpr double patch_width = 2;

    Days days;
    double hours = 0;  ///< of direct sun over those days
    double hours_facing_away = 0;
    double shared_hours = 0;        ///< of shade that no one object's removal ends
    std::vector<Blocker> blockers;  ///< sorted by hours, shared hours and sky, largest first
    std::vector<Patch> skyline;     ///< by azimuth, and then from the bottom up

    SunPlace place;                ///< on the sun's date if that is among `days`, and else on the first day
    std::vector<SunSpell> spells;  ///< from sunrise to sunset on that date
};

/// The settings must have a sun with a geographic place, and the normal must be of unit length.
SunPath sun_path_at(RenderDevice& device, const Settings& settings, const dvec3& position, const dvec3& normal);

/// The indices of the blockers that have shared hours, from the most to the fewest.
std::vector<size_t> sharing_blockers(const SunPath& path);

/// Such as "lit", "faces away", "behind Tower" or "through Pane".
std::string sight_text(const SunPath& path, const SunPath::Sight& sight);

}  // namespace gnomon
