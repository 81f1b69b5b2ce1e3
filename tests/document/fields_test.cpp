// What follows from a row of the table of fields, for every row that there is.
#include "tests/document/editing.h"

namespace gnomon::test {
namespace {

/// Another value that the field allows.
FieldValue other_than(const FieldValue& value, const Field& field) {
    const auto other_number = [&](double number) {
        const double candidate = field.type == FieldType::count ? number + 1 : number + 0.25;
        return field.range.allows(candidate) ? candidate : number - 0.25;
    };
    if (const auto* flag = std::get_if<bool>(&value)) return !*flag;
    if (const auto* number = std::get_if<double>(&value)) return other_number(*number);
    if (const auto* pair = std::get_if<dvec2>(&value)) return dvec2(other_number(pair->x), pair->y);
    if (const auto* vector = std::get_if<dvec3>(&value)) return dvec3(other_number(vector->x), vector->y, vector->z);
    const std::string& text = std::get<std::string>(value);
    if (field.type == FieldType::text) return text + " too";
    return std::string(field.choices()[field.choices()[0] == text ? 1 : 0]);
}

TEST_F(Editing, EveryFieldIsSavedMergedAndUndoneAsItsRowSays) {
    const std::string text = "exposure = 0\nenvironment = 'sky'\nground = { height = -1 }\n" + terrace +
                             "[[named_camera]]\nname = 'door'\neye = [1, 1, 1]\n";
    size_t checked = 0;
    for (const OwnerId& owner :
         {OwnerId{OwnerKind::settings}, OwnerId{OwnerKind::light, 1}, OwnerId{OwnerKind::named_camera},
          OwnerId{OwnerKind::object}, OwnerId{OwnerKind::material}}) {
        for (FieldPath path{owner}; path.row < row_count(owner.kind); ++path.row) {
            const Field& field = field_of(path);
            if (field.has_custom_syntax || field.table() == "place") continue;
            SCOPED_TRACE(field.key);
            open(text);
            const auto value = [&] { return editor.document().content().get(path); };
            const FieldValue before = value();
            editor.apply({{{path, other_than(before, field)}}});
            const FieldValue edited = value();
            ASSERT_NE(edited, before);
            EXPECT_EQ(editor.is_unsaved(), field.is_undoable);

            type_at_end("# from another program\n");
            reload();
            EXPECT_EQ(value(), edited);
            saved();
            EXPECT_EQ(opened(file).content().get(path), edited);
            editor.undo();
            EXPECT_EQ(value(), field.is_undoable ? before : edited);
            ++checked;
        }
    }
    EXPECT_GT(checked, 60);
}

TEST_F(Editing, UnitNorthAndFloorMarkTheFileAndAreUndone) {
    open(terrace);
    const Settings before = settings();
    change([](Settings& changed) { changed.unit = Unit::inch; });
    change([](Settings& changed) { changed.north = 30; });
    change([](Settings& changed) { changed.floor = true; });
    change([](Settings& changed) { changed.camera.target.x = 2; });
    for (int step = 0; step < 3; ++step) {
        EXPECT_TRUE(editor.is_unsaved());
        editor.undo();
    }
    EXPECT_FALSE(editor.is_unsaved());
    EXPECT_EQ(std::tie(settings().unit, settings().north, settings().floor),
              std::tie(before.unit, before.north, before.floor));
    EXPECT_EQ(settings().camera.target.x, 2) << "flying is not undone";
}

TEST(History, DropsItsOldestStepsToStayWithinItsMemory) {
    constexpr uint32_t objects = 1000;
    constexpr size_t step_bytes = objects * sizeof(FieldEdit);
    Document document({.objects = std::vector<Object>(objects)}, {});
    History history(10 * step_bytes);
    for (int step = 1; step <= 25; ++step) {
        Edit edit;
        for (uint32_t index = 0; index < objects; ++index)
            edit.add_changes(index, document.scene().objects[index], {.offset = dvec3(step)});
        history.record(document.apply(edit));
        history.end_step(document.content());
        ASSERT_LE(history.bytes(), 10 * step_bytes);
    }
    while (!history.undo([&](const Edit& edit) { return document.apply(edit); }).empty()) {
    }
    EXPECT_EQ(document.scene().objects.back().offset.x, 15);
}

}  // namespace
}  // namespace gnomon::test
