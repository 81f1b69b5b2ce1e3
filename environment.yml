# What Gnomon builds with where the system's own packages will not do. ./run makes this environment in build/conda.
name: gnomon
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binutils
  - c-compiler
  - cxx-compiler
  - ccache
  - cmake
  - mold
  - ninja
  - pkg-config

  - ocl-icd
  - ocl-icd-system  # lets the loader see the system's GPU drivers
  - opencl-headers
  - pocl-cpu

  - font-inter
  - freetype
  - glad
  - glfw
  - imgui
  - libegl-devel
  - libgl-devel
  - libvulkan-headers
  - fontconfig
  - libraqm
  - harfbuzz  # with the next two, for the pkg-config files that libraqm's names
  - glib
  - expat

  # stb_image.h has no package. tools/install-packages copies it out of another.
  - assimp
  - cli11
  - draco
  - fast_float
  - fmt
  - glm
  - libabseil
  - libjpeg-turbo
  - libtiff
  - libwebp
  - libzip
  - meshoptimizer
  - nlohmann_json
  - occt=*=novtk*
  - openexr
  - pugixml
  - tbb-devel
  - tomlplusplus
  - tzdata
  - tzfpy
  - utfcpp
  - zlib

  - numpy
  - pybind11
  - python

  # For the tests.
  - embree
  - gmock
  - gtest
  - openmpi
  - pytest
  - rapidcheck
  - xorg-libx11
  - xorg-xorgproto
