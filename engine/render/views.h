// The views that are maps of a sun study.
#pragma once

#include "engine/settings/view.h"

namespace gnomon {

/// Whether the view sums over the days of a study.
inline bool sums_days(View view) {
    return view == View::sun_hours || view == View::irradiation;
}

inline bool is_study_map(View view) {
    return sums_days(view) || view == View::sky;
}

}  // namespace gnomon
