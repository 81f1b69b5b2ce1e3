// The sun study as a part of the document.
#include "engine/formats/epw/epw.h"
#include "tests/document/editing.h"
#include "tests/study/made_up_weather.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class EditingAStudy : public Editing {
protected:
    EditingAStudy() { folder.write("town.epw", MadeUpWeather{.rows_zone = 0, .days = 9}.epw()); }

    void set_all(Settings& changed) const {
        parse_days("2026-01-02", "2026-01-05", {}, changed.study);
        changed.study.step = 7;
        changed.study.weather = load_weather(folder / "town.epw", 60);
        changed.study.without = {0, 2};
        changed.study.map = StudyMap::with;
        changed.grid = {.on = {1}, .spacing = 0.5, .threshold = 3};
    }

    static void expect_all(const Settings& given) {
        const Study& study = given.study;
        EXPECT_EQ(days_text(days_of(study, {})), "2026-01-02 to 2026-01-05");
        EXPECT_EQ(std::tie(study.step, study.map), std::tuple(7, StudyMap::with));
        ASSERT_NE(study.weather, nullptr);
        EXPECT_EQ(std::tuple(study.weather->shift, study.weather->days.size()), std::tuple(60, 9U));
        EXPECT_THAT(study.without, ElementsAre(0, 2));
        EXPECT_EQ(given.grid, (GridChoice{.on = {1}, .spacing = 0.5, .threshold = 3}));
    }
};

TEST_F(EditingAStudy, IsSavedUndoneAndRecovered) {
    open("format = 1\n" + terrace);
    change([&](Settings& changed) { set_all(changed); });
    EXPECT_TRUE(editor.is_unsaved());
    crash_and_restore();
    expect_all(settings());
    EXPECT_THAT(saved(), AllOf(testing::StartsWith("format = 1\n" + terrace + "\n[study]\n"),
                               HasSubstr("weather = \"town.epw\"\n"), HasSubstr(R"(without = ["wall", "post#2"])")));
    expect_all(opened(file).settings());

    editor.undo();
    EXPECT_EQ(settings().grid, GridChoice());
    saved();
    EXPECT_EQ(opened(file).settings().study, (Study{.map = StudyMap::with})) << "what is shown is not undone";
}

TEST_F(EditingAStudy, GoesIntoANewFileAndFollowsItToAnotherFolder) {
    editor.open(opened(folder / "parts.obj"));
    change([&](Settings& changed) { set_all(changed); });
    saved();
    expect_all(opened(file).settings());
    std::filesystem::create_directory(folder / "inner");
    file = folder / "inner/scene.toml";
    EXPECT_THAT(saved(), HasSubstr("weather = \"../town.epw\""));
    expect_all(opened(file).settings());
}

TEST_F(EditingAStudy, KeepsItsObjectsWhenTheModelIsRenumbered) {
    write_model({"wall", "tree", "shed"});
    open(terrace + "[study]\nwithout = 'tr*'\non = ['wall']\n");
    change([](Settings& changed) { changed.study.without = {1, 2}; });
    write_model({"new", "shed", "wall", "tree"});
    crash_and_restore();
    EXPECT_THAT(settings().study.without, ElementsAre(1, 3));
    write_model({"tree", "wall", "new", "other", "shed"});
    EXPECT_THAT(reload(), IsEmpty());
    EXPECT_THAT(settings().study.without, ElementsAre(0, 4));
    EXPECT_THAT(settings().grid.on, ElementsAre(1));
    editor.undo();
    EXPECT_THAT(settings().study.without, ElementsAre(0));
    EXPECT_FALSE(editor.is_unsaved());
}

TEST_F(EditingAStudy, IsMergedFieldByField) {
    open(terrace + "[study]\non = ['wall']  # the facade\ngrid = 1\n");
    change([](Settings& changed) { changed.grid = {.on = {1}, .spacing = 2}; });
    type_over("grid = 1", "grid = 3\nthreshold = 5");
    EXPECT_THAT(reload(), ElementsAre("the grid"));
    EXPECT_THAT(saved(), HasSubstr("on = [\"post#1\"]  # the facade\ngrid = 2\nthreshold = 5\n"));
}

TEST_F(EditingAStudy, OptionsAreSavedOnlyIfAnEditNeedsThem) {
    const auto options = [&](Scene& scene, Settings& changed) {
        changed.camera.up = changed.lighting.zenith = {0, 0, 1};
        place_option(scene, changed);
        set_all(changed);
    };
    open(terrace, options);
    change_object(0, [](Object& object) { object.offset.x = 1; });
    EXPECT_THAT(saved(), AllOf(Not(HasSubstr("study")), Not(HasSubstr("latitude"))));
    reopen(options);
    change([](Settings& changed) { changed.view = View::irradiation; });
    saved();
    const Settings again = opened(file).settings();
    expect_all(again);
    EXPECT_EQ(again.lighting.zenith, dvec3(0, 0, 1));
    ASSERT_EQ(again.lighting.lights.size(), 2U);
    EXPECT_EQ(again.lighting.lights[0].place.value().latitude, 48);
}

TEST_F(EditingAStudy, AMistakeInTheTableIsNamedWithItsLine) {
    const auto load = [&](const std::string& keys) {
        return load_scene(folder.write("scene.toml", "[[model]]\nfile = 'parts.obj'\n[study]\n" + keys));
    };
    for (const auto& [keys, cause] :
         std::vector<std::pair<std::string, std::string>>{{"from = 2026-03-01", "line 3: study.to is missing"},
                                                          {"from = 2026-03-01\nto = 2026-02-01", "comes before"},
                                                          {"weather = 'gone.epw'", "line 4: study.weather names"},
                                                          {"weather = 'parts.obj'", "not an EPW file"},
                                                          {"weather_shift = 30", "study.weather is missing"},
                                                          {"on = [1]", "line 4: study.on must be a list of texts"},
                                                          {"threshold = 25", "from 0 to 24"}}) {
        const auto attempt = [&, text = keys] { load(text); };
        EXPECT_THAT(attempt, testing::ThrowsMessage<std::exception>(HasSubstr(cause)));
    }
    EXPECT_THAT(load("without = ['wal']").warnings, ElementsAre(HasSubstr("line 4: study.without: no object")));
}

}  // namespace
}  // namespace gnomon::test
