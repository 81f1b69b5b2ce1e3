// A saved scene and a copied command both give the picture that the window shows.
#include "app/viewer/copy_command.h"
#include "engine/formats/load.h"
#include "engine/formats/save.h"
#include "tests/app/user.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

constexpr Size view_size{48, 32};
const std::string hostile = "-x it's \"$(touch made)\" `touch made` \\ ;*=[a,b]";

class SameView : public User {
protected:
    /// What a user might have made of a scene in the window.
    static Settings worked_on(Scene& scene) {
        Settings settings = settings_for(scene, 1.5);
        settings.samples = 2;
        settings.camera.eye += dvec3(0.1, 1 / 3.0, 0);
        settings.look = {.exposure = -0.7F};
        Lighting& lighting = settings.lighting;
        lighting.lights.at(0).place = SunPlace{.hour = 14.123456, .north = 31};
        for (const LightKind kind : {LightKind::point, LightKind::spot, LightKind::sphere, LightKind::rectangle}) {
            lighting.lights.push_back(default_light(kind, bounds_of(scene), lighting.zenith));
            lighting.lights.back().name = hostile;
        }
        lighting.environment.intensity = 0.3F;
        lighting.ground = ground_under(bounds_of(scene), lighting.zenith);
        scene.objects.at(1).hidden = true;
        scene.objects.at(2).casts_shadow = false;
        scene.objects.at(3).offset = {0.1, 0.7, -0.3};
        return settings;
    }

    Scene far_boxes() const {
        std::vector<Mesh> meshes;
        for (const double x : {0.0, 1.1, 2.2, 3.3})
            meshes.push_back(box(dvec3(0), dvec3(1)).placed(1, x, {5e6 + x, 0, -4e6}));
        return load_scene(folder.write(hostile.substr(0, 22) + ".obj", obj_text(meshes)));
    }

    void expect_saved(Scene scene) const {
        const Settings settings = worked_on(scene);
        save_scene(folder / "saved.toml", scene, settings);
        run("gnomon render saved.toml -o saved.npy --size 48x32");
        EXPECT_EQ(differences(values_in("saved.npy"), Rig(scene).render(settings, view_size)), 0);
    }

    void expect_copied(const Scene& scene, const Settings& settings) const {
        const RenderCommand command = render_command(scene, settings, view_size);
        EXPECT_FALSE(command.needs_saved_scene);
        run(command.line);
        Rig rig(scene);
        EXPECT_EQ(pixels_in("picture.png"), render_still(rig.renderer, settings, view_size, StillForm::for_eye).rgba)
            << command.line;
        EXPECT_FALSE(std::filesystem::exists(folder / "made"));
    }
};

TEST_F(SameView, FromASavedSceneBitForBit) {
    expect_saved(builtin_scene());
    expect_saved(far_boxes());
}

TEST_F(SameView, FromACopiedCommandWhateverTheNames) {
    Scene scene = far_boxes();
    Settings settings = worked_on(scene);
    expect_copied(scene, settings);
    settings.camera.up = {0.2, 1, 0};
    settings.look.tone_map = ToneMap::filmic;
    settings.lighting.environment = {EnvironmentKind::uniform, {0.1F, 0.2F, 0.3F}, 0.7F};
    settings.compare = View::reason;
    settings.split = 0.7;
    settings.light = 2;
    settings.light_inset = true;
    settings.fixed_bias = 0.01;
    expect_copied(scene, settings);

    settings = settings_for(scene, 1.5);
    settings.samples = 1;
    settings.look.auto_exposure = false;
    settings.lighting.environment = {.kind = EnvironmentKind::physical, .turbidity = 5};
    settings.camera.orthographic = 4;
    settings.camera.section = {bounds_of(scene).center(), {0, 1, 0.5}};
    for (const bool floor : {true, false}) {
        settings.floor = floor;
        expect_copied(scene, settings);
    }
}

TEST_F(SameView, FromACopiedCommandThatUndoesWhatTheSceneFileSays) {
    std::string text = "ground = true\nexposure = 2\n[[object]]\nname = 'twin#1'\nhidden = true\n";
    int x = 0;
    for (const std::string& name : {std::string("twin"), std::string("twin"), hostile, std::string("[a,b]")}) {
        text += fmt::format("[[sphere]]\nname = '''{}'''\ncenter = [{}, 0, 0]\n", name, x += 2);
    }
    Scene scene = load_scene(folder.write("balls.toml", text));
    Settings settings = worked_on(scene);
    scene.objects[0].hidden = false;
    scene.objects[3].casts_shadow = false;
    settings.lighting.ground.reset();
    expect_copied(scene, settings);
}

TEST(CopiedCommand, SaysWhenThereAreTooManyEditsForOneLine) {
    Scene scene = sphere_cloud(2000, 1);
    for (Object& object : scene.objects) object.hidden = true;
    const RenderCommand command = render_command(scene, {}, view_size);
    EXPECT_TRUE(command.needs_saved_scene);
    EXPECT_LT(command.line.size(), 1000);
}

}  // namespace
}  // namespace gnomon::test
