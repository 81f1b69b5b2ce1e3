#pragma once

#include <functional>

namespace gnomon {

struct Input;

/// Lets a system without fork start this program anew for `trial_import`. Call it first in `main`. In such a process it
/// never returns.
void enable_trial_imports(int argc, const char* const* argv);

/// Runs `import` in a child process first, and throws if it crashes there, as assimp does on some damaged files and on
/// a cycle of COLLADA nodes. A large file is not worth reading twice, so it is not checked.
void trial_import(const Input& input, const std::function<void()>& import);

}  // namespace gnomon
