#pragma once

#include <filesystem>

#include "app/report/totals_table.h"
#include "engine/scene/changes.h"

namespace gnomon {

/// Where a study's sensors go.
struct GridChoice {
    std::vector<uint32_t> on;  ///< objects, whose numbers rise; with none, all
    double spacing = 0;        ///< 0 suits it to their area
    double threshold = default_threshold;

    bool operator==(const GridChoice&) const = default;
};

/// All that a study's totals follow from.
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

    GridChoice grid;
    std::filesystem::path weather_file;  ///< the last that was tried
    double weather_shift = 0;
    std::string path = "sun-study.html";
    bool up_is_known = false;
    std::optional<Totals> totals;
};

}  // namespace gnomon
