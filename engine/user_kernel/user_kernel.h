#pragma once

#include <memory>

#include "engine/user_kernel/includes.h"
#include "engine/user_kernel/signature.h"

namespace gnomon {

enum class CallKind : uint8_t { watch, print, ray };

/// A call whose results the probe lists: WATCH, printf, or a function of gnomon.h that casts a ray.
struct WatchedCall {
    CallKind kind = CallKind::watch;
    SourceLine where;
    std::string text;  ///< the expression of a watch, or else the function's name
    size_t token = 0;  ///< the index of the call's name among the source's tokens
};

/// One version of a kernel that a user wrote. It never changes; a new save gives a new object.
struct UserKernel {
    InlinedSource source;
    Signature signature;
    std::vector<WatchedCall> calls;  ///< in the order of the source

    const std::filesystem::path& file() const { return source.files.front(); }
    /// The indices of the calls that are watches.
    std::vector<uint32_t> watches() const;
};

/// Throws an `Error` with the file and the line if the source breaks the contract of a user's kernel. Whether it
/// compiles is not known yet.
std::shared_ptr<const UserKernel> parse_user_kernel(InlinedSource source);
std::shared_ptr<const UserKernel> read_user_kernel(const std::filesystem::path& file);

}  // namespace gnomon
