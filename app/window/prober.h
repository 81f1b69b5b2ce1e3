#pragma once

#include "app/window/state.h"

namespace gnomon {

/// Keeps what is known about the pinned pixel, and its lines in the scene, in step with the window's state.
class Prober {
public:
    /// Both must outlive it.
    Prober(Renderer& renderer, WindowState& state) : renderer_(renderer), state_(state) {}

    /// Traces only if something changed. What throws is not tried again until something does.
    void update();

private:
    struct Question {
        Pin pin;
        Lighting lighting;
        std::optional<double> fixed_bias;
        uint64_t scene_version;
        Transport transport;
        uint32_t sample;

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
    void sketch();

    Renderer& renderer_;
    WindowState& state_;
    std::optional<Question> asked_;
    std::optional<Viewpoint> sketched_;
};

}  // namespace gnomon
