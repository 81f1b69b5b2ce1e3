#pragma once

#include <filesystem>

#include "app/report/totals_table.h"
#include "engine/scene/changes.h"

namespace gnomon {

/// Everything that a study's totals depend on.
struct StudyInputs {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const SceneChanges> changes;
    Study study;
    SunPlace place;
    dvec3 zenith{0};
    Unit unit = Unit::unknown;
    GridChoice grid;

    bool operator==(const StudyInputs&) const = default;
};

struct SunTab {
    struct Totals {
        StudyInputs inputs;
        TotalsTable table;
    };

    std::shared_ptr<const Weather> shown_weather;  ///< the study's, when the tab was last drawn
    std::filesystem::path weather_file;            ///< the last file that the user tried to open
    std::optional<double> weather_shift;           ///< as typed; without one, the shift that fits is taken
    std::string path = "sun-study.html";
    bool up_is_known = false;
    bool has_asked_for_up = false;  ///< for the map or the sun path that is shown now
    std::optional<Totals> totals;
};

}  // namespace gnomon
