#pragma once

#include <span>

#include "app/ui/state/command.h"
#include "app/ui/state/file_status.h"
#include "app/ui/state/workspace.h"
#include "app/viewport/frame_history.h"

namespace gnomon {

/// The context that a panel is given. A panel reads the state through it, and emits commands that run after the frame.
struct Ui {
    const Scene& scene;
    const Settings& settings;
    Camera shown_camera;               ///< differs from the settings' camera during a glide
    const Bounds& bounds;              ///< of the scene
    const std::set<uint32_t>& masked;  ///< the objects that are hidden, or cast no shadow
    const ViewStatus& status;
    const FrameHistory& history;
    const FileStatus& files;
    std::span<const Device> devices;
    Size picture;                ///< lies at the left, under the menu bar, and may be empty
    std::string_view waits_for;  ///< what the picture is waiting for, if anything
    Workspace& workspace;
    std::vector<Command>& commands;

    void emit(Command command) const;
    /// The same context with other settings, which must outlive it.
    Ui with(const Settings& other) const;

    /// Emits a change of any settings.
    void change(std::function<void(Settings&)> change) const { emit(ChangeSettings{std::move(change)}); }
    /// Emits a change of one member, if the value differs from the current one.
    template <class Value>
    void set(Value Settings::*member, const std::type_identity_t<Value>& value) const {
        if (settings.*member != value) change([=](Settings& changed) { changed.*member = value; });
    }
    template <class Value>
    void set(Value Lighting::*member, const std::type_identity_t<Value>& value) const {
        if (settings.lighting.*member != value) change([=](Settings& changed) { changed.lighting.*member = value; });
    }
    // These functions emit an edit only if the new value differs from the document's.
    void edit_light(size_t index, const Light& light) const;
    void edit_object(uint32_t index, const Object& object) const;
    void show_object(uint32_t index, bool shown, bool casts_shadow) const;
    void edit_objects(const Selection& objects, const std::function<void(Object&)>& change) const;

    /// The symbol of the length unit, such as "mm", or empty.
    std::string_view unit() const;
    std::string length_text(double length, int digits = 4) const;

    const Device& device() const { return devices[status.choice.device]; }
    /// The probe's result, which is empty unless a pixel is pinned.
    const ProbeResult& probe() const;
    /// The pass that the Tuning tab describes, or null if it is not in `passes`.
    const PassReport* shown_pass(const std::vector<PassReport>& passes) const;
};

/// The name of the scene's file.
std::string scene_name(const Scene& scene);
/// The light's own name, or else its kind and number.
std::string light_name(const Settings& settings, size_t index);
/// Such as "16×8".
std::string shape_text(Size shape);

/// Applies the change and updates the place's clock. On an error, leaves the place as it was and returns the message.
std::string edit_place(SunPlace& place, const std::function<void(SunPlace&)>& change);

}  // namespace gnomon
