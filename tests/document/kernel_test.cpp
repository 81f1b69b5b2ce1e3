// The scene file's [kernel] and [launch] tables.
#include "engine/support/error.h"
#include "tests/document/editing.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;

const std::string parts = "[[model]]\nfile = 'parts.obj'\n";
const std::string glowing = parts + "\n[kernel]\nfile = 'glow.cl'  # mine\nvalues = { gone = 7 }\n";

class KernelTables : public Editing {
protected:
    void slide(const std::string& name, double value) {
        change([&](Settings& changed) { changed.kernel.values[name] = value; });
    }
    void load_kernel() {
        change([&](Settings& changed) {
            changed.kernel.file = glow;
            changed.view = View::kernel;
        });
    }
    Settings on_disk() const { return opened(file).settings(); }

    std::filesystem::path glow = kernel_path(folder / "glow.cl");
};

TEST_F(KernelTables, AKernelIsShownUnlessTheFileNamesAView) {
    open(glowing);
    EXPECT_EQ(std::tie(settings().kernel.file, settings().view), std::tuple(glow, View::kernel));
    open("picture.view = 'depth'\n" + glowing);
    EXPECT_EQ(settings().view, View::depth);
    open("kernel = 'glow.cl'");
    EXPECT_EQ(settings().kernel.file, glow);
    EXPECT_TRUE(editor.scene().models.at(0).builtin);
}

TEST_F(KernelTables, SavingWritesOnlyTheSliderThatWasEdited) {
    open(glowing, [](Scene&, Settings& options) { options.kernel.values["a"] = 1; });
    slide("b", 0.3F);
    EXPECT_EQ(saved(), with(glowing, "gone = 7", "gone = 7, b = 0.3"));
    EXPECT_THAT(reload(), IsEmpty());
    EXPECT_THAT(settings().kernel.values, ElementsAre(Pair("a", 1), Pair("b", 0.3), Pair("gone", 7)));
    editor.undo();
    EXPECT_EQ(saved(), glowing);
}

TEST_F(KernelTables, AnEditedSliderBringsTheKernelThatAnOptionGave) {
    open(parts, [&](Scene&, Settings& options) {
        options.kernel = {glow, {{"a", 1}}};
        options.view = View::watch;
    });
    EXPECT_EQ(saved(), parts);
    slide("b", 2);
    saved();
    EXPECT_EQ(on_disk().kernel, (KernelSettings{glow, {{"b", 2}}}));
    EXPECT_EQ(on_disk().view, View::kernel);
}

TEST_F(KernelTables, ADragIsOneStepAndUndoingAKernelRestoresTheView) {
    open(parts);
    load_kernel();
    for (const double value : {1.0, 2.0, 3.0})
        editor.change([&](Settings& changed) { changed.kernel.values["a"] = value; });
    editor.undo();
    EXPECT_EQ(settings().kernel, KernelSettings{glow});
    editor.undo();
    EXPECT_EQ(std::tie(settings().kernel, settings().view), std::tuple(KernelSettings(), View::shaded));
    EXPECT_FALSE(editor.is_unsaved());
    editor.redo();
    EXPECT_EQ(std::tie(settings().kernel.file, settings().view), std::tuple(glow, View::kernel));
}

TEST_F(KernelTables, AKernelThatIsNotShownIsNotShownOnOpening) {
    for (const char* picture : {"", "picture.samples = 4\n"}) {
        open(picture + parts);
        change([&](Settings& changed) { changed.kernel.file = glow; });
        saved();
        EXPECT_EQ(on_disk().kernel.file, glow);
        EXPECT_EQ(on_disk().view, View::shaded);
    }
}

TEST_F(KernelTables, TheKernelIsFoundAfterSavingInAnotherFolder) {
    std::filesystem::create_directory(folder / "other");
    for (const std::string& text : {glowing, "kernel = 'glow.cl'\n" + parts, std::string()}) {
        open(text.empty() ? parts : text);
        if (text.empty()) {
            editor.open(opened(folder / "parts.obj"));
            load_kernel();
        }
        file = folder / "other" / "moved.toml";
        EXPECT_THAT(saved(), HasSubstr("\"../glow.cl\""));
        EXPECT_EQ(on_disk().kernel, settings().kernel);
        EXPECT_EQ(on_disk().view, View::kernel);
    }
}

TEST_F(KernelTables, EachSliderAndEachPartOfALaunchMergesByItself) {
    open(glowing + "[launch]\nshade = { stack = 'local' }\n");
    slide("a", 1);
    slide("b", 2);
    change([](Settings& changed) { changed.launch.kernels["shade"].group = Size{6, 3}; });
    type_over("gone = 7", "b = 5, c = 3");
    type_over("stack = 'local'", "walk = 'plain'");
    EXPECT_THAT(reload(), ElementsAre("the slider b"));
    EXPECT_THAT(settings().kernel.values, ElementsAre(Pair("a", 1), Pair("b", 2), Pair("c", 3)));
    EXPECT_EQ(settings().launch.kernels.at("shade"), (KernelChoice{Size{6, 3}, {}, TraversalMethod::plain}));
    editor.undo();
    editor.undo();
    EXPECT_EQ(settings().launch.kernels.at("shade"), KernelChoice{.walk = TraversalMethod::plain});
    EXPECT_THAT(settings().kernel.values, ElementsAre(Pair("a", 1), Pair("b", 5), Pair("c", 3)));
}

TEST_F(KernelTables, BothAreRestoredAfterACrash) {
    open(glowing + "[launch]\nshade = { stack = 'local' }\n");
    change([&](Settings& changed) {
        changed.kernel = {kernel_path(folder / "new.cl"), {{"a", 1}}, true};
        changed.launch.kernels = {{"mine", {.group = Size{6, 3}, .macros = {{"N", "f(1, 2)"}}}}};
        changed.launch.every_kernel.walk = TraversalMethod::beam;
    });
    const Settings edited = settings();
    crash_and_restore();
    EXPECT_EQ(settings(), edited);
    EXPECT_THAT(editor.document().conflicts(), IsEmpty());
}

TEST_F(KernelTables, EverySpellingTakesEditsAndLosesThemAgain) {
    const std::vector<std::string> spellings{
        "",
        "kernel = 'glow.cl'\nlaunch = {}\n",
        "kernel = { file = 'glow.cl', values.a = 1 }\nlaunch = { shade = { stack = 'local' } }\n",
        "kernel.values.a = 1\nlaunch.shade.stack = 'local'\n",
        "[kernel]\nvalues.a = 1\n[launch]\nshade.macros.N = 2\n",
        "[kernel.values]\na = 1\n[launch.shade]\nstack = 'local'\n",
        "[launch.shade.macros]\nN = 2\n[launch.develop]\nwork_group = '4X4'\n",
        "[kernel.values]\n\"größe\" = 1\n[kernel]\ntone_mapped = true\n[launch]\n[launch.shade]\n",
    };
    for (const std::string& spelling : spellings) {
        SCOPED_TRACE(spelling);
        open(spelling + parts);
        EXPECT_THAT(editor.scene().warnings, IsEmpty());
        const Settings before = settings();
        change([&](Settings& changed) {
            changed.kernel = {glow, {{"a", 2}, {"höhe", -1e-7}}, true};
            changed.launch.kernels["shade"] = {Size{6, 3}, {}, TraversalMethod::plain, {{"M", "\"x\""}}};
            changed.launch.kernels["mine"].stack = Stack::local_memory;
            changed.launch.every_kernel.group = Size{2, 2};
        });
        const std::string text = saved();
        EXPECT_EQ(on_disk(), settings()) << text;
        EXPECT_THAT(opened(file).scene().warnings, IsEmpty()) << text;
        editor.undo();
        saved();
        EXPECT_EQ(on_disk(), before) << read_file(file);
    }
}

TEST_F(KernelTables, MistakesAreNamedWithTheirLine) {
    const std::map<std::string, std::string> mistakes{
        {"kernel.file = ''", "line 1: kernel.file must name a file"},
        {"kernel.values.a = 'big'", "line 1: values.a must be a number"},
        {"kernel.values.a = nan", "must be finite"},
        {"launch.shade = '8x8'", "launch.shade must be a kernel's table"},
        {"launch.shade.work_group = '8x0'", "shade.work_group must be such as \"8x4\""},
        {"launch.shade.stack = 'shared'", "must be one of \"private\", \"local\""},
        {"launch.shade.macros.N = [1]", "macros.N must be a number or a text"},
    };
    for (const auto& [line, message] : mistakes) {
        const std::string text = line + '\n' + parts;
        EXPECT_THAT([&] { open(text); }, testing::ThrowsMessage<Error>(HasSubstr(message)));
    }
    open("launch.shade.workgroup = '8x8'\n" + parts);
    EXPECT_THAT(editor.scene().warnings, ElementsAre(HasSubstr("the nearest is \"work_group\"")));
    EXPECT_THAT(saved(), Not(HasSubstr("work_group")));
}

}  // namespace
}  // namespace gnomon::test
