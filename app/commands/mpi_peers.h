#pragma once

#include <memory>

#include "engine/render/session/still.h"

namespace gnomon {

/// Joins the other ranks if mpirun started this process as one of several, and else returns null. Throws if there are
/// several ranks but MPI was not built in.
std::unique_ptr<Peers> join_peers();

}  // namespace gnomon
