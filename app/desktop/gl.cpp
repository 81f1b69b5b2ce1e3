#include "app/desktop/gl.h"

#include <GLFW/glfw3.h>

#include "engine/platform/user.h"
#include "engine/support/error.h"

namespace gnomon {

void load_gl() {
#if GNOMON_GLAD_MAJOR == 2
    const int loaded = gladLoadGL(glfwGetProcAddress);
#else
    const int loaded =
        gladLoadGLLoader([](const char* name) { return reinterpret_cast<void*>(glfwGetProcAddress(name)); });
#endif
    if (loaded == 0 || GLAD_GL_VERSION_3_3 == 0)
        fail("cannot load the functions of OpenGL 3.3. Install {}.", platform::packages().opengl);
}

}  // namespace gnomon
