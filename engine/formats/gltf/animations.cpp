#include "engine/formats/gltf/animations.h"

#include <algorithm>

#include "engine/formats/gltf/accessor.h"

namespace gnomon::gltf {
namespace {

using animation::Interpolation;
using animation::Path;

// In the order of their enumerations.
constexpr std::array<std::string_view, 4> path_names{"translation", "rotation", "scale", "weights"};
constexpr std::array<std::string_view, 3> interpolation_names{"STEP", "LINEAR", "CUBICSPLINE"};

template <class Enum, size_t Count>
std::optional<Enum> find_among(const std::array<std::string_view, Count>& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace

Animations::Animations(Document& document, const std::vector<PlacedNode>& nodes, bool is_wanted) : document_(document) {
    for (const PlacedNode& placed : nodes) is_wanted = is_wanted || animation::is_collapsed(placed.world);
    const auto guarded = [&](const std::function<void()>& read) {
        try {
            read();
        } catch (const Error& error) {
            document.warnings.push_back(fmt::format("an animation is left out: {}", error.what()));
        }
    };
    guarded([&] {
        const Json list = document.root()["animations"];
        for (size_t number = 0; is_wanted && number < list.size(); ++number)
            guarded([&] { read_clip(list.at(number), number); });
    });
    spaces_ = attach(nodes);
}

animation::Numbers Animations::numbers_of(const Json& index, size_t components) {
    animation::Numbers& known = numbers_[{index.whole(), components}];
    if (known) return known;
    const Accessor accessor = require_shape(read_accessor(document_, index), index, components, 1);
    std::vector<float> numbers(accessor.count * components);
    for (size_t at = 0; at < numbers.size(); ++at) {
        numbers[at] = static_cast<float>(accessor.component(at / components, at % components));
        if (!std::isfinite(numbers[at])) index.refuse("a key is not a finite number");
    }
    return known = std::make_shared<std::vector<float>>(std::move(numbers));
}

animation::Channel Animations::read_channel(const Json& sampler, size_t node, Path path) {
    const Json kind = sampler["interpolation"];
    const auto interpolation = find_among<Interpolation>(interpolation_names, kind ? kind.text() : "LINEAR");
    if (!interpolation) kind.refuse("it is not STEP, LINEAR or CUBICSPLINE");
    const size_t components = path == Path::weights ? 1 : path == Path::rotation ? 4 : 3;
    const animation::Numbers times = numbers_of(sampler["input"], 1);
    const animation::Numbers values = numbers_of(sampler["output"], components);
    if (!std::is_sorted(times->begin(), times->end())) sampler["input"].refuse("its times fall");
    const size_t rows = times->size() * (interpolation == Interpolation::cubic ? 3 : 1);
    if (path == Path::weights ? values->size() % rows != 0 : values->size() != rows * components)
        sampler.refuse("it has {} values for {} keys", values->size() / components, times->size());
    return {static_cast<uint32_t>(node), path, *interpolation, times, values};
}

void Animations::read_clip(const Json& source, size_t number) {
    AnimationClip clip{name_of(source).empty() ? fmt::format("Animation {}", number) : name_of(source)};
    std::vector<animation::Channel> channels;
    const Json samplers = source["samplers"];
    for (const Json& channel : source["channels"].items()) {
        const Json target = channel["target"];
        const std::optional<Path> path = find_among<Path>(path_names, target["path"].text());
        // Any other path belongs to an extension, which already has a warning.
        if (!path || !target["node"]) continue;
        channels.push_back(read_channel(samplers.at(channel["sampler"].index_into(samplers)),
                                        target["node"].index_into(document_.root()["nodes"]), *path));
        clip.seconds = std::max<double>(clip.seconds, channels.back().times->back());
    }
    for (const animation::Channel& channel : channels)
        (channel.path == Path::weights ? morphed_ : moved_).insert(channel.target);
    hierarchy_->add_clip(std::move(channels));
    clip.tracks = {{hierarchy_, hierarchy_->clips.size() - 1}};
    clips_.push_back(std::move(clip));
}

std::vector<animation::Attachment> Animations::attach(const std::vector<PlacedNode>& nodes) {
    std::vector<animation::Attachment> attachments;
    attachments.reserve(nodes.size());
    for (const PlacedNode& placed : nodes) {
        attachments.push_back(hierarchy_->attach_node(
            read_node(document_, placed.index), placed.parent ? attachments[*placed.parent] : animation::Attachment(),
            moved_.contains(placed.index)));
    }
    return attachments;
}

}  // namespace gnomon::gltf
