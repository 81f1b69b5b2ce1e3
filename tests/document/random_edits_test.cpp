// Runs of random edits, on one scene in the many ways that TOML can spell it.
#include <fmt/format.h>

#include "engine/scene/time_zones.h"
#include "tests/document/editing.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

const std::vector<std::string> spellings{
    "# first\n[[model]]\nfile = 'parts.obj'\nlast = 1",
    R"(# first

environment = 0.5
ground = true
camera = { eye = [0, 2, 6], note = "é } ,", fov = 60 }
sphere = [{ center = [2, 1, 0], metallic = 0 }, { transmission = 1 }]
light = [
  { kind = "sun", place.latitude = 48, place.longitude = 11 },  # a, comment
  { kind = "spot", name = "é", position = [0, 9, 0], outer_angle = 50 }
]
object = { name = "post", casts_shadow = false }
model = [{ file = "parts.obj", last = 1 }]
)",
    R"(# first
zenith = [0, 0, 1]
environment.color = [0.1, 0.2,
                     0.3]
light = []
[camera]
eye = [0, 2, 6]
[ground]
[object]
name = "gone"
hidden = true
[[sphere]]
[[material]]
name = "Sphere 1"
alpha = 0.5
[[model]]
file = "parts.obj"
last = 1
)",
    "\xEF\xBB\xBF# first\r\nenvironment = 'sky'\r\n[[light]]\r\nkind = 'sun'\r\nintensity = "
    "700\r\n[light.place]\r\nlatitude = 40\r\n"
    "longitude = -3\r\nzone = 'Europe/Madrid'\r\n[[object]]\r\nname = 'post#2'\r\nhidden = true\r\n[[light]]\r\nkind = "
    "'point'\r\n"
    "position = [1, 5, 1]\r\n[render]\r\nbounces = 2\r\n[[model]]\r\nfile = 'parts.obj'\r\nlast = 1\r\n"};

constexpr std::array skies{EnvironmentKind::sky, EnvironmentKind::uniform, EnvironmentKind::physical};

class RandomEdits : public Editing {
protected:
    size_t below(size_t end) { return static_cast<size_t>(dice.unit() * static_cast<double>(end)); }
    /// Often a default, since going back to one is a case of its own.
    float any_fraction() { return below(2) == 0 ? static_cast<float>(below(2)) : static_cast<float>(dice.unit()); }

    void edit_light(Light& light) {
        switch (below(6)) {
            case 0: light.position = dice.in_cube(9); return;
            case 1: light.direction = dice.direction(); return;
            case 2: light.intensity = dice.between(0, 50); return;
            case 3: light.outer_angle = light.inner_angle + dice.between(0, 9); return;
            case 4: light.place.reset(); return;
            default:
                if (light.kind != LightKind::sun) return;
                light.place = light.place.value_or(SunPlace{});
                light.place->hour = dice.between(0, 24);
                light.place->clock = static_cast<Clock>(2 * below(2));
                light.place->zone.clear();
                set_clock(*light.place);
        }
    }

    void edit_material(Material& material) {
        const std::array members{&Material::metallic, &Material::roughness, &Material::specular, &Material::alpha,
                                 &Material::transmission};
        material.*members.at(below(members.size())) = any_fraction();
    }

    void edit_view(Settings& settings) {
        Camera& camera = settings.camera;
        switch (below(also_looks ? 6 : 4)) {
            case 0: camera.aperture = any_fraction(); return;
            case 1:
                settings.look.exposure = any_fraction();
                settings.look.auto_exposure = false;
                return;
            case 2: settings.floor = !settings.floor; return;
            case 3: settings.unit = static_cast<Unit>(below(3)); return;
            case 4: camera.section = below(2) == 0 ? Section{} : Section{dice.in_cube(3), dvec3(0, 1, 0)}; return;
            default: camera.orthographic = any_fraction();
        }
    }

    void edit_cameras(std::vector<NamedCamera>& cameras) {
        if (cameras.empty() || below(3) == 0)
            return cameras.push_back({fmt::format("\"View\" {}", ++names), settings().camera});
        const auto chosen = cameras.begin() + static_cast<ptrdiff_t>(below(cameras.size()));
        switch (below(3)) {
            case 0: chosen->name = fmt::format("平面 {}", ++names); return;
            case 1: chosen->camera.eye.x += 1; return;
            default: cameras.erase(chosen);
        }
    }

    void edit() {
        const Scene& scene = editor.scene();
        const auto index = static_cast<uint32_t>(below(scene.objects.size()));
        const auto material_index = static_cast<uint32_t>(below(scene.materials.size()));
        Object object = scene.objects[index];
        Material material = scene.materials[material_index];
        editor.change([&](Settings& changed) { edit(changed, object, material); });
        Edit of_scene;
        of_scene.add_changes(index, scene.objects[index], object);
        of_scene.add_changes(material_index, scene.materials[material_index], material);
        editor.apply(of_scene);
    }

    void edit(Settings& settings, Object& object, Material& material) {
        Lighting& lighting = settings.lighting;
        std::vector<Light>& lights = lighting.lights;
        switch (below(16)) {
            case 0:
                return lights.push_back(
                    default_light(static_cast<LightKind>(below(5)), editor.bounds(), lighting.zenith));
            case 1:
                if (!lights.empty()) lights.erase(lights.begin() + static_cast<ptrdiff_t>(below(lights.size())));
                return;
            case 2:
            case 3: return lights.empty() ? void() : edit_light(lights[below(lights.size())]);
            case 4: lighting.environment.kind = skies.at(below(skies.size())); return;
            case 5: lighting.environment.color = vec3(any_fraction()); return;
            case 6:
                lighting.ground =
                    below(3) == 0
                        ? std::nullopt
                        : std::optional(Ground{lighting.ground.value_or(Ground{}).height, vec3(any_fraction())});
                return;
            case 7: lighting.zenith = settings.camera.up = below(2) == 0 ? dvec3(0, 0, 1) : dvec3(0, 1, 0); return;
            case 8:
            case 9: return edit_view(settings);
            case 10: settings.transport.bounces = 7 + below(3); return;
            case 11: object.hidden = object.name != "wall" && !object.hidden; return;
            case 12: object.offset = dvec3(0, 0, -9 * any_fraction()); return;
            case 13:
            case 14: return edit_cameras(settings.cameras);
            default: return edit_material(material);
        }
    }

    Dice dice{1};
    size_t names = 0;
    /// How the scene is looked at is saved, but is no edit.
    bool also_looks = false;
};

bool are_the_same(const Document& a, const Document& b) {
    return std::tie(a.settings(), a.scene().objects, a.scene().materials) ==
           std::tie(b.settings(), b.scene().objects, b.scene().materials);
}

TEST_F(RandomEdits, UndoneGiveBackEachEarlierDocumentAndRedoneEachLater) {
    for (const std::string& text : spellings) {
        open(text);
        const Document& document = editor.document();
        std::vector<Document> steps{document};
        while (steps.size() < 100) {
            for (size_t left = 1 + below(3); left > 0; --left) edit();
            editor.end_step();
            if (!are_the_same(document, steps.back())) steps.push_back(document);
        }
        for (size_t step = steps.size() - 1; step-- > 0;) {
            editor.undo();
            ASSERT_TRUE(are_the_same(document, steps[step])) << step;
        }
        EXPECT_FALSE(editor.is_unsaved());
        EXPECT_TRUE(editor.undo().empty());
        for (size_t step = 1; step < steps.size(); ++step) {
            editor.redo();
            ASSERT_TRUE(are_the_same(document, steps[step])) << step;
        }
        EXPECT_TRUE(editor.is_unsaved());
    }
}

TEST_F(RandomEdits, SavedAndReopenedGiveTheSameDocumentAndKeepWhatIsNotOurs) {
    also_looks = true;
    for (size_t run = 0; run < 160; ++run) {
        std::string text = spellings[run % spellings.size()];
        open(text);
        for (int save = 0; save < 3; ++save) {
            for (size_t left = 1 + below(4); left > 0; --left) edit();
            if (below(8) == 0) change([](Settings& changed) { changed.view = View::depth; });
            if (below(8) == 0) change([](Settings& changed) { changed.camera.eye.x += 1; });
            if (below(8) == 0) editor.undo();
            const std::string before = std::exchange(text, saved());
            SCOPED_TRACE(fmt::format("from\n{}\nto\n{}", before, text));
            // A save spells out an exposure that would otherwise follow the lights, and it then no longer adapts.
            Document reopened = opened(file);
            Settings read = reopened.settings();
            if (settings().look.auto_exposure) read.look = settings().look;
            reopened.change(read);
            ASSERT_TRUE(are_the_same(reopened, editor.document()));
            ASSERT_THAT(text, testing::AllOf(testing::HasSubstr("# first"), testing::HasSubstr("last = 1")));
        }
    }
}

}  // namespace
}  // namespace gnomon::test
