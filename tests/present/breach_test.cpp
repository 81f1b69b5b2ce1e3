// Shows that the layer catches each breach of the sharing rules, so that its silence elsewhere means something.
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <gmock/gmock.h>

#include "engine/platform/gl_sharing.h"
#include "tests/present/stage.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// Shares a texture by hand.
class Breach : public testing::Test {
protected:
    static constexpr Size size{8, 8};

    void SetUp() override {
        stage.offer(Route::sharing);
        ASSERT_TRUE(platform::expose_gl());
        context.emplace(pocl_device(), platform::gl_context_properties());
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        specify(GL_RGBA8, size.width);
        ASSERT_EQ(share(*context), CL_SUCCESS);
    }

    static void specify(GLint format, GLsizei side) {
        glTexImage2D(GL_TEXTURE_2D, 0, format, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }

    cl_int share(const Context& with, cl_mem_flags flags = CL_MEM_WRITE_ONLY, GLenum target = GL_TEXTURE_2D,
                 GLint level = 0) {
        cl_int code = CL_SUCCESS;
        image.reset(clCreateFromGLTexture(with.handle(), flags, target, level, texture, &code));
        return code;
    }

    cl_int hand_over(decltype(&clEnqueueAcquireGLObjects) call) const {
        cl_mem memory = image.get();
        return call(context->queue(), 1, &memory, 0, nullptr, nullptr);
    }
    cl_int acquire() const { return hand_over(clEnqueueAcquireGLObjects); }
    cl_int release() const { return hand_over(clEnqueueReleaseGLObjects); }
    cl_int finish() const { return clFinish(context->queue()); }
    void paint(Painter& painter) const { painter.enqueue({image.get(), true}, size); }

    /// The breaches since the last call, one a line.
    std::string caught() {
        const std::vector<std::string> lines = stage.layer().log("breach");
        std::string text;
        for (; seen_ < lines.size(); ++seen_) text += lines[seen_] + '\n';
        return text;
    }

    Stage stage;
    std::optional<Context> context;
    GLuint texture = 0;
    Owned<cl_mem> image;

private:
    size_t seen_ = 0;
};

TEST_F(Breach, MissingAcquireEndsTheProgram) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    stage.layer().set("BREACH", "");
    Painter painter(*context, true);
    EXPECT_DEATH(paint(painter), "uses shared memory that is not acquired");
}

TEST_F(Breach, UseAfterRelease) {
    Painter painter(*context, true);
    acquire();
    paint(painter);
    release();
    finish();
    EXPECT_EQ(caught(), "");
    EXPECT_THROW(paint(painter), DeviceError);
    EXPECT_THAT(caught(), HasSubstr("not acquired"));
    const std::array<size_t, 3> origin{};
    const std::array<size_t, 3> region{1, 1, 1};
    const cl_float4 black{};
    clEnqueueFillImage(context->queue(), image.get(), &black, origin.data(), region.data(), 0, nullptr, nullptr);
    EXPECT_THAT(caught(), HasSubstr("not acquired"));
}

TEST_F(Breach, UnpairedAcquireOrRelease) {
    EXPECT_NE(release(), CL_SUCCESS);
    EXPECT_THAT(caught(), HasSubstr("not acquired is released"));
    EXPECT_EQ(acquire(), CL_SUCCESS);
    EXPECT_NE(acquire(), CL_SUCCESS);
    EXPECT_THAT(caught(), HasSubstr("acquired twice"));
    image.reset();
    EXPECT_THAT(caught(), HasSubstr("destroyed before it was released"));
}

TEST_F(Breach, GlSeesNoPictureUntilTheReleaseIsWaitedFor) {
    Painter painter(*context, true);
    acquire();
    paint(painter);
    release();
    EXPECT_EQ(painter.wrong_pixels(texture), size.area());
    acquire();
    EXPECT_THAT(caught(), HasSubstr("nothing waited"));
    finish();
    EXPECT_EQ(painter.wrong_pixels(texture), 0U);
}

TEST_F(Breach, GlWritesWhileOpenclHasTheTexture) {
    acquire();
    const uint32_t pixel = 0;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 3, 3, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    release();
    finish();
    EXPECT_THAT(caught(), HasSubstr("GL wrote the texture"));
}

TEST_F(Breach, TextureIsRespecifiedOrDeleted) {
    specify(GL_RGBA8, 16);
    acquire();
    EXPECT_THAT(caught(), HasSubstr("deleted or respecified"));
    image.reset();
    EXPECT_THAT(caught(), HasSubstr("deleted or respecified"));
    ASSERT_EQ(share(*context), CL_SUCCESS);
    glDeleteTextures(1, &texture);
    acquire();
    EXPECT_THAT(caught(), HasSubstr("deleted or respecified"));
}

TEST_F(Breach, TextureCannotBeShared) {
    image.reset();
    EXPECT_EQ(share(Context(pocl_device())), CL_INVALID_CONTEXT);
    EXPECT_EQ(share(*context, CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR), CL_INVALID_VALUE);
    EXPECT_EQ(share(*context, CL_MEM_WRITE_ONLY, GL_TEXTURE_3D), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(share(*context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 1), CL_INVALID_MIP_LEVEL);
    for (const GLint format : {GL_RGB8, GL_SRGB8_ALPHA8}) {
        specify(format, 8);
        EXPECT_EQ(share(*context), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    }
    specify(GL_RGBA8, 0);
    EXPECT_EQ(share(*context), CL_INVALID_GL_OBJECT);
    specify(GL_RGBA8, 8);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    EXPECT_EQ(share(*context), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(stage.layer().log("breach").size(), 8U);
}

TEST_F(Breach, WrongContextProperties) {
    const auto open = [&](const std::vector<cl_context_properties>& properties) {
        EXPECT_THROW(Context(pocl_device(), properties), DeviceError);
        return caught();
    };
    const std::vector<cl_context_properties> right = platform::gl_context_properties();
    const cl_context_properties gl = right.at(1);
    const cl_context_properties display = right.at(3);
    EXPECT_THAT(open({CL_GL_CONTEXT_KHR, gl}), HasSubstr("one display"));
    EXPECT_THAT(open({CL_GL_CONTEXT_KHR, gl, CL_GLX_DISPLAY_KHR, display, CL_EGL_DISPLAY_KHR, display}),
                HasSubstr("one display"));
    EXPECT_THAT(open({CL_GL_CONTEXT_KHR, gl, CL_EGL_DISPLAY_KHR, display}), HasSubstr("do not name"));
    EXPECT_THAT(open({CL_GL_CONTEXT_KHR, display, CL_GLX_DISPLAY_KHR, display}), HasSubstr("do not name"));
    EXPECT_THAT(open({CL_GL_CONTEXT_KHR, gl, CL_GLX_DISPLAY_KHR, display, CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE}),
                HasSubstr("USER_SYNC"));
    EXPECT_THAT(open({CL_GL_CONTEXT_KHR, gl, CL_GLX_DISPLAY_KHR, display, CL_CONTEXT_NUM_DEVICES, 1}),
                HasSubstr("no more"));
    stage.layer().set("SHARING", "elsewhere");
    EXPECT_THAT(open(right), HasSubstr("did not name"));
    stage.layer().set("SHARING", "");
    EXPECT_THAT(open(right), HasSubstr("without the extension"));
}

TEST_F(Breach, OpenclContextGoesBeforeItsTexture) {
    context.reset();
    EXPECT_THAT(caught(), HasSubstr("outlives its OpenCL context"));
}

TEST(HiddenGl, IsNotFoundByTheLayer) {
    // Some versions of Mesa put GL there when they start GLX.
    Stage stage(Binding::egl);
    stage.offer(Route::sharing);
    if (dlsym(RTLD_DEFAULT, "glGetString") != nullptr)
        GTEST_SKIP() << "this process has GL in its global scope already";
    EXPECT_THROW(Context(pocl_device(), platform::gl_context_properties()), DeviceError);
    EXPECT_THAT(stage.layer().log("breach"), testing::ElementsAre(HasSubstr("not in the global scope")));
}

TEST_F(Breach, GlContextGoesFirst) {
    glfwDestroyWindow(stage.window());
    acquire();
    EXPECT_THAT(caught(), HasSubstr("GL context is gone"));
    image.reset();
    context.reset();
    EXPECT_THAT(caught(), HasSubstr("outlives its GL context"));
}

}  // namespace
}  // namespace gnomon::test
