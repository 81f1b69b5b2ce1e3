// From a user's kernel to the text that is compiled. The user's lines keep their numbers.
#pragma once

#include "engine/user_kernel/user_kernel.h"

namespace gnomon {

/// Gives the prefix gnomon_ to every function, type and macro that Gnomon's own headers define, and to the parameters
/// that their *_PARAMETERS macros list. A user's kernel can then use those names for its own things. Macros that may be
/// set from outside, and so stand under #ifndef, keep theirs.
std::string with_hidden_names(std::string_view headers);

/// The kernel that writes the size of each `local` argument's element to a buffer of `uint`.
inline constexpr std::string_view local_sizes_kernel = "gnomon_local_sizes";

/// The user's source, with the launcher's parameters added to its kernel, which is renamed to `name`. With
/// `is_watched`, every function is also handed the work-item's log, and the watched calls write to it. With
/// `guards_image`, the subscripts of the image in the kernel's body are tested.
/// kernels/user/plain_kernel.h must come before it.
std::string launchable_text(const UserKernel& kernel, std::string_view name, bool is_watched, bool guards_image);

}  // namespace gnomon
