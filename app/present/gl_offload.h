// PRIME render offload. On a laptop with two GPUs, GL runs on the one that drives the built-in panel unless the program
// asks for the other. Only the `copy` route can cross from one GPU to another.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "app/desktop/desktop_window.h"
#include "engine/compute/device.h"
#include "engine/platform/machine.h"

namespace gnomon {

/// The names and values of environment variables.
using OffloadVariables = std::vector<std::pair<const char*, std::string>>;

/// The variables that put GL on the card of `device`. There are none unless that is a laptop's one discrete GPU, or if
/// the environment already chooses a GL.
OffloadVariables offload_variables(const Device& device, std::span<const platform::GraphicsCard> cards);

/// Opens a window whose GL is on `device`, where that takes asking. The variables are set only meanwhile, so no child
/// process inherits them. If that fails, or crashed in an earlier run, the window gets the default GL.
DesktopWindow open_window_for(const Device& device, const std::string& title,
                              std::span<const platform::GraphicsCard> cards = platform::graphics_cards());

}  // namespace gnomon
