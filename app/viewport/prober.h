#pragma once

#include "app/viewport/request.h"

namespace gnomon {

/// Keeps what is known about the pinned pixel, and its lines in the scene, in step with the requests.
class Prober {
public:
    /// The renderer must outlive it.
    explicit Prober(Renderer& renderer) : renderer_(renderer) {}

    /// Traces only if something changed, and says whether it did. What throws is not tried again until something does.
    bool update(const ViewRequest& request);
    const ProbeResult& result() const { return result_; }

private:
    struct Question {
        Pin pin;
        Lighting lighting;
        std::optional<double> fixed_bias;
        uint64_t scene_version;
        Transport transport;
        uint32_t sample;
        size_t light;  ///< the chosen one, where not all are listed
        bool floor;
        Unit unit;
        std::optional<Study> study;  ///< if its sun path is wanted

        bool operator==(const Question&) const = default;
    };
    struct Viewpoint {
        Camera camera;
        Size picture;
        size_t light;
        std::optional<Stepping> walk;

        bool operator==(const Viewpoint&) const = default;
    };

    void ask(const Question& question);
    void sketch(const ViewRequest& request);

    Renderer& renderer_;
    ProbeResult result_;
    std::optional<Question> asked_;
    std::optional<Viewpoint> sketched_;
};

}  // namespace gnomon
