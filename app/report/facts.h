// All that a study's numbers depend on, in words.
#pragma once

#include "engine/scene/scene.h"
#include "engine/study/readings.h"

namespace gnomon {

struct Fact {
    std::string name;
    std::vector<std::string> lines;
};

/// The place, the orientation, the days, the sensors and the weather.
std::vector<Fact> study_facts(const StudyResult& result, const Scene& scene, Unit unit);

/// The scene's models, and every way in which it differs from their files: edits, the pose, and what could not be read.
/// No folder is named, because the report is given to other people.
std::vector<Fact> model_facts(const Scene& scene, Unit unit);

}  // namespace gnomon
