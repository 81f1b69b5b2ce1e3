#pragma once

#include "app/viewport/request.h"
#include "engine/render/inspect/probe.h"

namespace gnomon {

/// Keeps what is known about the pinned pixel, and its lines in the scene, in step with the requests.
class Prober {
public:
    /// The renderer must outlive it.
    explicit Prober(Renderer& renderer) : renderer_(renderer) {}

    /// Traces only if something changed, and says whether it did. A query that throws is not repeated until something
    /// changes.
    bool update(const ViewRequest& request);
    const ProbeResult& result() const { return result_; }

private:
    struct Query {
        Pin pin;
        Lighting lighting;
        std::optional<double> fixed_bias;
        uint64_t scene_version;
        Transport transport;
        uint32_t sample;
        size_t light;  ///< the chosen light, if there are too many to list them all
        bool floor;
        Unit unit;
        std::optional<Study> study;  ///< if its sun path is wanted
        /// If a user's kernel draws the pixel.
        std::optional<std::pair<KernelSettings, LaunchSettings>> kernel;

        bool operator==(const Query&) const = default;
    };
    struct Viewpoint {
        Camera camera;
        Size picture;
        size_t light;
        std::optional<TraversalReplay> replay;

        bool operator==(const Viewpoint&) const = default;
    };

    void run_query(const Query& query);
    void sketch(const ViewRequest& request);

    Renderer& renderer_;
    ProbeResult result_;
    std::optional<Query> last_query_;
    std::optional<Viewpoint> sketched_;
};

}  // namespace gnomon
