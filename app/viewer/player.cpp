#include "app/viewer/player.h"

#include <utility>

namespace gnomon {

void Player::toggle() {
    const Scene& scene = state_.editor.scene();
    if (scene.geometry->clips.empty()) return;
    if (!scene.playhead) state_.editor.set_playhead(Playhead());
    state_.workspace.is_playing = !state_.workspace.is_playing;
}

void Player::step() {
    const Scene& scene = state_.editor.scene();
    const double length = scene.playhead ? scene.geometry->clips[scene.playhead->clip].seconds : 0;
    if (length == 0) state_.workspace.is_playing = false;
    // Playback pauses during a sweep, which must time the same frame throughout.
    if (!state_.workspace.is_playing || !scene.playhead || state_.status.sweep_progress) return since_step_.reset();
    const std::optional<Stopwatch> last = std::exchange(since_step_, Stopwatch());
    if (!last) return;
    state_.editor.set_playhead(
        Playhead{scene.playhead->clip, std::fmod(scene.playhead->seconds + last->ms() / 1000, length)});
}

}  // namespace gnomon
