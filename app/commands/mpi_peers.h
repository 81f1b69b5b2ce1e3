#pragma once

#include <memory>

#include "engine/render/session/still.h"

namespace gnomon {

/// The other processes, if mpirun has started this one among several. Throws if it has, and MPI was not built in.
std::unique_ptr<Peers> join_peers();

}  // namespace gnomon
