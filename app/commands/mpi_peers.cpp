#include "app/commands/mpi_peers.h"

#if GNOMON_HAS_MPI
#include <mpi.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <exception>

namespace gnomon {
namespace {

bool has_several_ranks() {
    constexpr std::array variables{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"};
    return std::any_of(variables.begin(), variables.end(), [](const char* name) {
        const char* count = std::getenv(name);
        return count != nullptr && std::atoi(count) > 1;
    });
}

#if GNOMON_HAS_MPI

/// MPI's default error handler ends all ranks on any error, so no call's result is checked.
class MpiPeers : public Peers {
public:
    MpiPeers() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &count_);
    }

    /// A rank that has failed skips MPI_Finalize, which waits for the other ranks while they may be waiting for this
    /// one. Its exit ends them.
    ~MpiPeers() override {
        if (std::uncaught_exceptions() == 0) MPI_Finalize();
    }

    MpiPeers(const MpiPeers&) = delete;
    MpiPeers& operator=(const MpiPeers&) = delete;

    uint32_t rank() const override { return static_cast<uint32_t>(rank_); }
    uint32_t count() const override { return static_cast<uint32_t>(count_); }

    uint32_t all_reduce_min(uint32_t value) override {
        MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_UINT32_T, MPI_MIN, MPI_COMM_WORLD);
        return value;
    }

    void all_reduce_sum(std::span<float> values) override {
        constexpr size_t max_at_once = size_t{1} << 24U;
        for (size_t first = 0; first < values.size(); first += max_at_once) {
            const auto count = static_cast<int>(std::min(max_at_once, values.size() - first));
            MPI_Allreduce(MPI_IN_PLACE, &values[first], count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
        }
    }

private:
    int rank_ = 0;
    int count_ = 1;
};

#endif

}  // namespace

std::unique_ptr<Peers> join_peers() {
    if (!has_several_ranks()) return nullptr;
#if GNOMON_HAS_MPI
    return std::make_unique<MpiPeers>();
#else
    fail(
        "this Gnomon was built without MPI, so each rank would render the whole picture. Install libopenmpi-dev, and "
        "build with -DGNOMON_MPI=ON.");
#endif
}

}  // namespace gnomon
