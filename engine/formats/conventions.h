#pragma once

#include "engine/formats/model.h"

namespace gnomon {

/// Where a model's up axis points after a transform. It follows only onto another axis, because a mere tilt does not
/// tilt the world.
dvec3 turned_zenith(const dvec3& zenith, const dmat3& linear);

/// The up axis and the unit that one of a scene file's models states, and how it is placed.
struct Conventions {
    std::string name;
    std::optional<dvec3> zenith;  ///< a model that states none counts as Y up
    Unit unit = Unit::unknown;    ///< a model that states none counts as in metres
    dmat3 placement{1};
};

/// The world's up for a scene file that gives no `zenith`: an axis that a model states, and that is up for every model,
/// either as it is placed or as its file has it. If the models disagree it is empty, with a warning.
std::optional<dvec3> shared_zenith(const std::vector<Conventions>& models, Warnings& warnings);

/// The first unit that an unscaled model states and that fits every model, either as it is scaled or as its file has
/// it.
Unit shared_unit(const std::vector<Conventions>& models);

}  // namespace gnomon
