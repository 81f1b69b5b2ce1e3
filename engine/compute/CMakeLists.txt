find_package(OpenCL REQUIRED)

gnomon_library(gnomon_compute context.cpp device.cpp opencl.cpp)
target_link_libraries(gnomon_compute PUBLIC gnomon_support OpenCL::OpenCL)
