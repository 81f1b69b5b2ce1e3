#include "engine/formats/fbx/clips.h"

#include <algorithm>

#include "engine/formats/fbx/blend_channel.h"
#include "engine/formats/fbx/node_transform.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon::fbx {
namespace {

/// The properties that change a node's pose, but that a clip cannot animate here.
constexpr std::array<std::string_view, 6> fixed_properties{
    "GeometricTranslation", "GeometricRotation", "GeometricScaling", "RotationOrder", "RotationActive", "InheritType"};

/// The DeformPercent of a blend channel, or one axis of a node's property, as one layer animates it.
struct Component {
    const Object& owner;
    std::string_view property;
    int axis;
    std::shared_ptr<const Curve> curve;
    bool has_keys;

    /// The value that changes nothing.
    double neutral() const { return property == "Lcl Scaling" || property == "GeometricScaling" ? 1 : 0; }
    bool keeps_rest_value() const {
        const bool is_channel = owner.type() == "Deformer";
        return curve->is_constant_at(is_channel ? deform_percent(owner)
                                                : owner.vector(property, dvec3(neutral()))[axis]);
    }
};

class ClipReader {
public:
    ClipReader(const Document& document, Warnings& warnings) : document_(document), warnings_(warnings) {}

    /// Returns nothing if the stack has no keys that pose anything.
    std::optional<Clip> read(const Object& stack, const std::string& name) {
        clip_ = {.name = name, .ticks_per_second = document_.ticks_per_second()};
        keyed_range_.reset();
        const std::vector<const Object*> layers = stack.children("AnimationLayer");
        for (const Object* layer : layers) {
            if (layer->number("Mute") != 0) continue;
            for (const Object* curve_node : layer->children("AnimationCurveNode")) {
                for (const Component& component : components_of(*curve_node)) {
                    if (layer == layers.front()) {
                        add(component);
                    } else if (changes_pose(*layer, component)) {
                        fail("it blends the layer {} over another; merge or bake the layers", excerpt(layer->name()));
                    }
                }
            }
        }
        if (!keyed_range_) return std::nullopt;
        clip_.start = stack.number("LocalStart");
        clip_.stop = stack.number("LocalStop");
        if (!std::isfinite(clip_.seconds()) || clip_.stop <= clip_.start)
            std::tie(clip_.start, clip_.stop) = *keyed_range_;
        return std::move(clip_);
    }

private:
    static bool changes_pose(const Object& layer, const Component& component) {
        const bool is_additive = layer.number("BlendMode") == 0;
        return component.property != "Visibility" &&
               !(is_additive && component.curve->is_constant_at(component.neutral()));
    }

    static bool is_of_interest(const Object& owner, std::string_view property) {
        if (owner.type() == "Deformer") return property == "DeformPercent";
        const auto is_in = [&](const auto& names) { return std::count(names.begin(), names.end(), property) > 0; };
        return owner.type() == "Model" &&
               (is_in(transform_properties) || is_in(fixed_properties) || property == "Visibility");
    }

    /// A curve node has a curve for each axis, or else a constant.
    std::vector<Component> components_of(const Object& curve_node) {
        std::vector<Component> components;
        for (const auto& [owner, property] : curve_node.destinations) {
            if (!is_of_interest(*owner, property)) continue;
            const std::array<std::string, 4> names{"d|X", "d|Y", "d|Z", fmt::format("d|{}", property)};
            for (size_t index = 0; index < names.size(); ++index) {
                std::shared_ptr<const Curve> curve = keyed_curve(curve_node, names[index]);
                const bool has_keys = curve != nullptr;
                const double constant = curve_node.number(names[index], std::numeric_limits<double>::infinity());
                if (!has_keys && std::isfinite(constant)) curve = std::make_shared<Curve>(constant);
                if (curve) components.push_back({*owner, property, static_cast<int>(index % 3), curve, has_keys});
            }
        }
        return components;
    }

    std::shared_ptr<const Curve> keyed_curve(const Object& curve_node, std::string_view name) {
        for (const auto& [source, property] : curve_node.sources) {
            if (property != name || source->type() != "AnimationCurve") continue;
            std::shared_ptr<const Curve>& known = curves_[source->id];
            if (!known && !(*source)["KeyTime"].integers().empty()) known = std::make_shared<Curve>(document_, *source);
            return known;
        }
        return nullptr;
    }

    void add(const Component& component) {
        const auto& [owner, property, axis, curve, has_keys] = component;
        const auto found = std::find(transform_properties.begin(), transform_properties.end(), property);
        const bool is_played = found != transform_properties.end() || property == "DeformPercent";
        if ((!is_played || !has_keys) && component.keeps_rest_value()) return;
        if (property == "Visibility") {
            if (has_keys && !curve->is_constant_at(1))
                warnings_.push_back(fmt::format("the clip {} plays without its visibility keys", excerpt(clip_.name)));
            return;
        }
        if (!is_played) fail("it animates the {} of {}", property, excerpt(owner.name()));
        if (property == "Lcl Rotation" && has_keys && owner.number("QuaternionInterpolate") != 0)
            fail("{} interpolates its rotation as a quaternion; resample it as Euler angles", excerpt(owner.name()));
        clip_.tracks[owner.id].push_back({static_cast<size_t>(found - transform_properties.begin()), axis, curve});
        if (!has_keys) return;
        const auto [first, last] = keyed_range_.value_or(std::pair(curve->first_time(), curve->last_time()));
        keyed_range_ = {std::min(first, curve->first_time()), std::max(last, curve->last_time())};
    }

    const Document& document_;
    Warnings& warnings_;
    std::unordered_map<int64_t, std::shared_ptr<const Curve>> curves_;
    Clip clip_;
    std::optional<std::pair<double, double>> keyed_range_;
};

}  // namespace

double Clip::time_at(double elapsed) const {
    // Round to a whole tick, so that a step at 0.1 s has been taken at 0.1 s.
    return std::clamp(std::round(start + elapsed * ticks_per_second), start, stop);
}

std::span<const Track> Clip::tracks_of(int64_t id) const {
    const auto found = tracks.find(id);
    if (found == tracks.end()) return {};
    return found->second;
}

std::vector<Clip> read_clips(const Document& document, const std::string& obstacle, Warnings& warnings) {
    std::vector<Clip> clips;
    ClipReader reader(document, warnings);
    size_t number = 0;
    for (const Object* stack : document.all("AnimationStack")) {
        const std::string name =
            stack->name().empty() ? fmt::format("Animation {}", number) : std::string(stack->name());
        ++number;
        try {
            std::optional<Clip> clip = reader.read(*stack, name);
            if (clip && !obstacle.empty()) throw Error(obstacle);
            if (clip) clips.push_back(std::move(*clip));
        } catch (const Error& error) {
            warnings.push_back(fmt::format("the clip {} is left out: {}", excerpt(name), error.what()));
        }
    }
    if (!clips.empty() && !document.all("Constraint").empty())
        warnings.emplace_back("constraints are ignored, so clips play only what is baked into their keys");
    return clips;
}

}  // namespace gnomon::fbx
