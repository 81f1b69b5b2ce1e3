#pragma once

#include "app/present/presenter.h"

namespace gnomon {

// Each throws an `Error` with the reason if its route is unavailable.

// These check only the extensions that the drivers report, so they cannot crash a driver.
void require_sharing(const Device& device);
void require_external(const Device& device);

std::unique_ptr<Presenter> open_sharing(const Device& device);
std::unique_ptr<Presenter> open_external(const Device& device);
std::unique_ptr<Presenter> open_copy(const Device& device);

/// Sends test pictures down the route and reads them back in the window's GL context, which is the one that has to show
/// them. Throws if a pixel differs.
void verify(Presenter& presenter, const PictureReader& read_in_window);

}  // namespace gnomon
