#pragma once

#include <functional>

namespace gnomon {

struct Input;

/// Lets `trial_import` run this program as its child process, on a system without fork. Call it at the start of `main`.
/// In that child it never returns.
void enable_trial_imports(int argc, const char* const* argv);

/// Runs `import` in a child process first, and throws if it crashes there, as assimp does on some damaged files and on
/// a cycle of COLLADA nodes. A large file is not worth reading twice, so it is not checked.
void trial_import(const Input& input, const std::function<void()>& import);

}  // namespace gnomon
