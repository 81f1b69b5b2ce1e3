// The built-in rows of the table of passes.
#pragma once

#include "engine/render/device/pass.h"

namespace gnomon::pass {

// Direct lighting and the debugging views.
extern const Pass& primary;
extern const Pass& shadows;
extern const Pass& shade;
extern const Pass& trace_and_shade;
extern const Pass& transmittance;
extern const Pass& inspect;

// Lists of rays, for the exhaustive tracer, the views, the probe and studies.
extern const Pass& list_primary_rays;
extern const Pass& list_shadow_rays;
extern const Pass& list_probe_rays;
extern const Pass& rays;
extern const Pass& cast_rays;
extern const Pass& recast_rays;
extern const Pass& exhaustive;
extern const Pass& trace_blockers;
extern const Pass& trace_past;
extern const Pass& mark_blocked;
extern const Pass& log_traversal;
extern const Pass& sensors;
extern const Pass& occluders;

// The stages of the wavefront path tracer.
extern const Pass& start_paths;
extern const Pass& trace_from_eye;
extern const Pass& extend_paths;
extern const Pass& scatter_paths;
extern const Pass& connect_paths;
extern const Pass& connect_through_glass;
extern const Pass& gather_light;
extern const Pass& finish_paths;

// From a user's kernel to the film.
extern const Pass& add_picture;

// The film's other layers, in either mode.
extern const Pass& aovs;
extern const Pass& catch_shadows;
extern const Pass& outline_section;

// From the film to the picture that is shown.
extern const Pass& reproject;
extern const Pass& estimate_variance;
extern const Pass& filter_light;
extern const Pass& summarize_film;
extern const Pass& develop;

}  // namespace gnomon::pass
