#pragma once

#include <functional>

#include "engine/scene/scene.h"
#include "engine/study/readings.h"

namespace gnomon {

/// The columns under one title.
struct ColumnGroup {
    size_t first = 0;
    size_t count = 0;
    size_t width = 0;  ///< in letters, with the padding
};

/// A study's totals for people to read, in the terminal, the window and the report alike.
struct TotalsTable {
    /// If the study has too many names, the table lists those with the largest areas, and then the total of all.
    TotalsTable(const StudyResult& result, const Totals& totals, Unit unit, size_t max_rows);

    struct Heading {
        std::string title;
        /// In a study that compares, each title has four: "without" or "before", "with" or "after", "change", "ratio".
        std::string_view part;

        bool starts_title() const { return part.empty() || part == "without" || part == "before"; }
    };

    /// Divides the columns after the names, about evenly, among the fewest tables in which they fit `room` letters.
    std::vector<std::vector<ColumnGroup>> parts_within(size_t room,
                                                       const std::function<size_t(size_t)>& width_of) const;

    std::vector<Heading> headings;
    std::vector<std::vector<std::string>> rows;  ///< each starts with its name
    /// The rows from here on divide the total of all by orientation. The row before them is that total.
    size_t first_orientation_row = 0;
    std::vector<std::string> notes;
};

/// Such as "+Y", for a unit vector.
std::string axis_text(const dvec3& direction);

/// Such as "on a grid of 1 m".
std::string grid_text(const Sensors& grid, Unit unit);

/// What a comparison is with, such as "without Tower" or "in existing.ifc".
std::string before_text(const StudyResult& result, const Scene& scene);

/// The main results, in a few sentences.
std::string finding_text(const StudyResult& result, const Totals& totals, const Scene& scene);

}  // namespace gnomon
