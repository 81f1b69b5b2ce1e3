// The options for a user's kernel.
#pragma once

#include "engine/options/options.h"

namespace gnomon {

/// Stores the "NAME=VALUE" of --set.
void store_slider(std::string_view text, Options& options);

/// Takes the kernel that the options name, or leaves out the scene's, and sets the default view that follows from that.
void choose_kernel(const Options& options, Settings& settings);
/// Reads the kernel if it is shown, and applies the options that depend on its source. Call it once the views are set.
void apply_kernel(const Options& options, Settings& settings);

/// The kernel's file and its headers, as far as they can be read.
std::vector<std::filesystem::path> kernel_files(const Options& options, const Scene& scene);
/// Throws an `Error` if --define names a macro that no kernel mentions, neither Gnomon's nor the user's.
void require_known_macros(const Options& options, const Scene& scene);

/// Warns of the options that do nothing because a kernel draws the picture, or because it does not.
void warn_of_unused_with_kernel(const Options& options, const Settings& settings,
                                const std::function<void(std::string_view)>& warn);

}  // namespace gnomon
