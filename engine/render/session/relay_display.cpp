#include "engine/render/session/relay_display.h"

namespace gnomon {

void RelayDisplay::draw(Size picture, const Drawing& drawing) {
    if (!staged_ || developed_.size() < picture.area()) {
        staged_.reset();
        developed_.reserve(isolated_, picture.area(), "the picture");
        staged_.emplace(local_, developed_.size() * sizeof(Rgba8));
    }
    drawing.enqueue({developed_.handle()});
    drawing.read_back();
    const std::span<Rgba8> pixels = staged_->as<Rgba8>(picture.area());
    developed_.read(pixels);
    real_.draw(picture, {[&](const Target& target) { write_pixels(local_.queue(), target, picture, pixels); }});
}

}  // namespace gnomon
